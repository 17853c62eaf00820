"""Whether one entity's sensors make out another. Both sides go by this one rule."""

import math
from typing import NamedTuple

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, blend, ramp, square
from rotorwash.base.trig import cos, hypot, sin
from rotorwash.base.vector import Vec3, length, vec
from rotorwash.sim.combat.arsenal import AIR, EYES, RADAR, Arsenal, Sensor, Traits
from rotorwash.sim.combat.post import last_fired_s
from rotorwash.sim.state.battle import ELECTRICS, SENSORS, Actor, BattleState, Knowledge
from rotorwash.sim.world.sight import foliage_between
from rotorwash.sim.world.world import World

IN_SIGHT_S = 1.2
FLASH_S = 4.0
# A muzzle's flash shows a target from this many times as far, and movement by a little.
MOST_CONSPICUOUS, _MOVING = 2.0, 1.2
_IN_CLUTTER = 0.35
_FASTEST_FIND = 4.0


class Glimpse(NamedTuple):
    bands: int
    """A bit for each band that shows the target."""
    rate_per_s: float
    """The awareness that it adds."""
    was_traced: bool


@kernel
def knowledge_of(battle: BattleState, side: int, entity: int) -> Knowledge:
    return battle.knowledge[side * len(battle.actors) + entity]


@kernel
def eye_of(traits: Traits, actor: Actor) -> Vec3:
    return vec(actor.position_m) + Vec3(0.0, 0.0, traits.eye_m)


@kernel
def condition_of(sensor: Sensor, actor: Actor) -> float:
    """The share of its reach that damage has left. The crew's own eyes need nothing of the aircraft."""
    if sensor.band == EYES and sensor.zoom == 1.0:
        return 1.0
    is_dead = actor.damage[SENSORS] >= 1.0 or actor.damage[ELECTRICS] >= 1.0
    return 0.0 if is_dead else 1.0 - 0.5 * actor.damage[SENSORS]


@kernel
def deepest_foliage_m(arsenal: Arsenal, entity: int) -> float:
    """This much hides a target from every one of its sensors."""
    sensors, deepest_m = arsenal.traits[entity].sensors, 0.0
    for index in range(sensors.first, sensors.end):
        deepest_m = at_least(deepest_m, arsenal.sensors[index].through_foliage_m)
    return deepest_m


@kernel
def is_masked(arsenal: Arsenal, world: World, looker: int, eye_m: Vec3, target: int, place_m: Vec3) -> bool:
    foliage_m = foliage_between(world, eye_m, place_m, arsenal.traits[target].structure)
    return foliage_m >= deepest_foliage_m(arsenal, looker)


@kernel
def glimpse(
    arsenal: Arsenal, battle: BattleState, world: World, observer: int, target: int, now_s: float
) -> Glimpse:
    """The line of sight is only traced to a target that some sensor could reach."""
    own, its = arsenal.traits[observer], arsenal.traits[target]
    looker, seen = battle.actors[observer], battle.actors[target]
    eye_m = eye_of(own, looker)
    apart_m = vec(seen.position_m) - eye_m
    range_m = at_least(length(apart_m), 1.0)
    ahead = 1.0
    if own.domain == AIR:
        along_m = apart_m.x * sin(looker.heading_rad) + apart_m.y * cos(looker.heading_rad)
        ahead = along_m / at_least(hypot(apart_m.x, apart_m.y), 1.0) + 1e-9
    showing = _MOVING if length(vec(seen.velocity_mps)) > 2.0 else 1.0
    showing = MOST_CONSPICUOUS if now_s - last_fired_s(arsenal, battle, target) < FLASH_S else showing
    bands, rate_per_s, foliage_m = 0, 0.0, -1.0
    for index in range(own.sensors.first, own.sensors.end):
        sensor = arsenal.sensors[index]
        reach_m = sensor.reach_m * its.signature[sensor.band] * condition_of(sensor, looker)
        reach_m = at_most(reach_m * (1.0 if sensor.band == RADAR else showing), sensor.haze_m)
        if its.domain == AIR and sensor.clutter_m > 0.0:
            reach_m *= blend(_IN_CLUTTER, 1.0, ramp(seen.agl_m, 0.0, sensor.clutter_m))
        if ahead < sensor.field_cosine or not sensor.domains & (1 << its.domain):
            reach_m = 0.0
        if foliage_m < 0.0 and range_m < reach_m:
            foliage_m = foliage_between(world, eye_m, vec(seen.position_m), its.structure)
        if foliage_m < math.inf:
            reach_m *= 1.0 - at_least(foliage_m, 0.0) / sensor.through_foliage_m
            if range_m < reach_m:
                bands |= 1 << sensor.band
                ease = at_most(square(0.5 * reach_m / range_m), _FASTEST_FIND)
                rate_per_s = at_least(rate_per_s, ease / sensor.detection_s)
    rate_per_s *= arsenal.skills[looker.policy.skill].searching
    return Glimpse(bands, rate_per_s, foliage_m >= 0.0)
