"""Where a vehicle may go."""

from rotorwash.base.kernel import entry, kernel
from rotorwash.content.scenery.scenery import WATER, cover_at
from rotorwash.sim.world.solids import blocks_near, in_box_axes, listed_in
from rotorwash.sim.world.world import World

# Half the width of a vehicle.
_ROOM_M = 1.5


@kernel
def is_drivable(world: World, x_m: float, y_m: float) -> bool:
    """There is no water, structure or rubble here."""
    scenery = world.scenery
    if cover_at(scenery.cover, x_m, y_m) == WATER:
        return False
    blocks = blocks_near(scenery, x_m, y_m, 2.0 * _ROOM_M)
    for row in range(blocks.south, blocks.north + 1):
        for place in range(listed_in(scenery, blocks.west, row)[0], listed_in(scenery, blocks.east, row)[1]):
            box = scenery.structures[scenery.listed[place]]
            along_m, across_m = in_box_axes(box, x_m - box.x_m, y_m - box.y_m)
            if abs(along_m) < box.half_length_m + _ROOM_M and abs(across_m) < box.half_width_m + _ROOM_M:
                return False
    return True


@entry
def can_drive(world: World, x_m: float, y_m: float) -> bool:
    """`is_drivable`, for Python."""
    return is_drivable(world, x_m, y_m)
