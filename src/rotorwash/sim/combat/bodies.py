"""Finds the entities near a place, and the first that a round's path meets."""

import math

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, clamp
from rotorwash.base.trig import cos, sin
from rotorwash.base.vector import Vec3, dot, length, vec
from rotorwash.sim.combat.arsenal import Arsenal, Traits
from rotorwash.sim.combat.scratch import GRID, Scratch
from rotorwash.sim.state.battle import Actor, BattleState

_CELL_M = 64.0
# The ellipsoid that stands for a body is this much larger than the one inside its box.
_FULLNESS = 1.15


def largest_body_m(arsenal: Arsenal) -> float:
    """No aircraft or vehicle reaches further than this from its middle."""
    bodies = (each for each in arsenal.traits if each.structure < 0)
    return max(float(max(_FULLNESS * max(vec(each.half_size_m)), each.rotor_m)) for each in bodies)


@kernel
def _cell(metres: float) -> int:
    return math.floor(metres * (1.0 / _CELL_M))


@kernel
def _bucket(column: int, row: int) -> int:
    """The grid repeats, so it serves a map of any size."""
    return (row & (GRID - 1)) * GRID + (column & (GRID - 1))


@kernel
def sort_into_cells(arsenal: Arsenal, battle: BattleState, scratch: Scratch, aircraft: int) -> None:
    for bucket in range(GRID * GRID):
        scratch.first_in_cell[bucket] = -1
    for entity in range(aircraft, len(battle.actors)):
        actor = battle.actors[entity]
        if actor.present and arsenal.traits[entity].structure < 0:
            bucket = _bucket(_cell(actor.position_m.x), _cell(actor.position_m.y))
            scratch.next_in_cell[entity] = scratch.first_in_cell[bucket]
            scratch.first_in_cell[bucket] = entity


@kernel
def gather(battle: BattleState, scratch: Scratch, aircraft: int, centre_m: Vec3, radius_m: float) -> int:
    """Puts in `found` the aircraft and vehicles, wrecks too, whose middles are within a cube."""
    count = 0
    for entity in range(aircraft):
        if _is_within(battle.actors[entity], centre_m, radius_m):
            scratch.found[count], count = entity, count + 1
    south, west = _cell(centre_m.y - radius_m), _cell(centre_m.x - radius_m)
    # Once round the grid finds everything, and a second time would find it twice.
    for row in range(south, south + min(_cell(centre_m.y + radius_m) + 1 - south, GRID)):
        for column in range(west, west + min(_cell(centre_m.x + radius_m) + 1 - west, GRID)):
            entity = int(scratch.first_in_cell[_bucket(column, row)])
            while entity >= 0:
                if _is_within(battle.actors[entity], centre_m, radius_m):
                    scratch.found[count], count = entity, count + 1
                entity = int(scratch.next_in_cell[entity])
    return count


@kernel
def _is_within(actor: Actor, centre_m: Vec3, radius_m: float) -> bool:
    apart_m = vec(actor.position_m) - centre_m
    return abs(apart_m.x) <= radius_m and abs(apart_m.y) <= radius_m and abs(apart_m.z) <= radius_m


@kernel
def _in_body_sizes(traits: Traits, east: float, north: float, v: Vec3) -> Vec3:
    size = traits.half_size_m
    scaled = Vec3((v.x * north - v.y * east) / size.x, (v.x * east + v.y * north) / size.y, v.z / size.z)
    return scaled * (1.0 / _FULLNESS)


@kernel
def meeting(
    traits: Traits, actor: Actor, start_m: Vec3, end_m: Vec3, step_s: float, near_m: float
) -> tuple[float, bool]:
    """The share of the path at which it enters the moving body, or else passes within `near_m` of it.

    The second answer says that it is the body. With neither, the share is infinite.
    """
    from_m = start_m - vec(actor.position_m) + vec(actor.velocity_mps) * step_s
    path_m = end_m - vec(actor.position_m) - from_m
    east, north = sin(actor.heading_rad), cos(actor.heading_rad)
    begin, path = _in_body_sizes(traits, east, north, from_m), _in_body_sizes(traits, east, north, path_m)
    squared = at_least(dot(path, path), 1e-12)
    nearest = -dot(begin, path) / squared
    inside = 1.0 - dot(begin, begin) + nearest * nearest * squared
    if inside >= 0.0:
        half = math.sqrt(inside / squared)
        if nearest + half >= 0.0 and nearest - half <= 1.0:
            return at_least(nearest - half, 0.0), True
    nearest = -dot(from_m, path_m) / at_least(dot(path_m, path_m), 1e-12)
    if (
        near_m > 0.0
        and nearest <= 1.0
        and gap_m(traits, actor, from_m + path_m * at_least(nearest, 0.0)) < near_m
    ):
        return clamp(nearest, 0.0, 1.0), False
    return math.inf, False


@kernel
def gap_m(traits: Traits, actor: Actor, offset_m: Vec3) -> float:
    """From a point, given from the body's middle, to its skin."""
    sizes = length(_in_body_sizes(traits, sin(actor.heading_rad), cos(actor.heading_rad), offset_m))
    return length(offset_m) * at_least(1.0 - 1.0 / at_least(sizes, 1e-9), 0.0)
