"""What a round or a vehicle meets as it moves."""

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.scalar import at_least, at_most
from rotorwash.base.vector import Vec3
from rotorwash.content.scenery.plants import BUSH
from rotorwash.content.scenery.scenery import WATER, cover_at
from rotorwash.sim.world.solids import blocks_near, ceiling_near_m, in_box_axes, listed_in
from rotorwash.sim.world.trace import AIR, trace
from rotorwash.sim.world.trace import Obstacle as Obstacle
from rotorwash.sim.world.world import World

_SHORT_STEP_M = 100.0
# Half the width of a vehicle.
_ROOM_M = 1.5


@kernel
def first_obstacle(world: World, start: Vec3, end: Vec3, ignoring: int) -> Obstacle:
    """The first solid thing on a step of any length. `ignoring` is a structure that the round is inside."""
    ground, middle = world.scenery.ground, (start + end) * 0.5
    reach_m = at_least(abs(end.x - middle.x), abs(end.y - middle.y))
    if (
        reach_m < _SHORT_STEP_M
        and abs(middle.x) + reach_m < -ground.west_m
        and abs(middle.y) + reach_m < -ground.south_m
        and at_most(start.z, end.z) > ceiling_near_m(world.scenery, middle.x, middle.y, reach_m)
    ):
        return Obstacle(1.0, AIR, -1, 0.0)
    return trace(world, start, end, ignoring)


@kernel
def cover_points(world: World, structure: int) -> float:
    """What its wall, or its rubble, takes off a round that passes through."""
    return world.scenery.structures[structure].material.stops


@kernel
def foliage_points(world: World, foliage_m: float) -> float:
    """What so much foliage takes off a round. It goes by the mean of the trees."""
    total = 0.0
    for tree in range(BUSH):
        total += world.scenery.species[tree].stops_per_metre
    return foliage_m * total / BUSH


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
