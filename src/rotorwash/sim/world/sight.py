"""The one line of sight, for every side and every sensor."""

import math

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.vector import Vec3
from rotorwash.sim.world.trace import AIR, trace
from rotorwash.sim.world.world import World


@kernel
def foliage_between(world: World, start: Vec3, end: Vec3, ignoring: int) -> float:
    """The metres crossed, or infinity if ground, rubble or a structure but `ignoring` is in the way."""
    obstacle = trace(world, start, end, ignoring)
    return obstacle.foliage_m if obstacle.struck == AIR else math.inf


@entry
def sight_line(world: World, start: Vec3, end: Vec3, ignoring: int) -> float:
    """`foliage_between`, for Python."""
    return foliage_between(world, start, end, ignoring)
