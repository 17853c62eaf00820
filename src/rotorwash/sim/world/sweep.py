"""What a round meets as it flies, and what that takes off it."""

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most
from rotorwash.base.vector import Vec3
from rotorwash.content.scenery.plants import BUSH
from rotorwash.sim.world.solids import ceiling_near_m
from rotorwash.sim.world.trace import AIR, Obstacle, trace
from rotorwash.sim.world.world import World

_SHORT_STEP_M = 100.0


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
