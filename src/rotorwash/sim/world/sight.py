"""The one line of sight, for every side and every sensor."""

import math

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.vector import Vec3
from rotorwash.content.theatres.ground import height_at
from rotorwash.sim.world.trace import AIR, trace
from rotorwash.sim.world.world import World

# Most lines that a hill blocks are well inside it at one of these, which is quicker to see than to trace.
_SOUNDINGS = (0.5, 0.12, 0.88, 0.3, 0.7, 0.04, 0.96)
_WELL_INSIDE_M = 0.01


@kernel
def foliage_between(world: World, start: Vec3, end: Vec3, ignoring: int) -> float:
    """The metres crossed, or infinity if ground, rubble or a structure but `ignoring` is in the way."""
    for share in _SOUNDINGS:
        point_m = start + (end - start) * share
        if point_m.z + _WELL_INSIDE_M < height_at(world.scenery.ground, point_m.x, point_m.y):
            return math.inf
    obstacle = trace(world, start, end, ignoring)
    return obstacle.foliage_m if obstacle.struck == AIR else math.inf


@entry
def sight_line(world: World, start: Vec3, end: Vec3, ignoring: int) -> float:
    """`foliage_between`, for Python."""
    return foliage_between(world, start, end, ignoring)
