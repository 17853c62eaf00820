"""Door gunners choose their own targets and pull their own triggers. `firing` does the rest."""

import math

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.scalar import at_least, clamp
from rotorwash.base.tables import Table
from rotorwash.base.units import DECISION_S, TICK_S, TICKS_PER_DECISION
from rotorwash.base.vector import StoredVec3, Vec3, axes_of, dot, length, out_of, quat, vec
from rotorwash.content.techref.penetration import WORTH_A_DOOR_GUN
from rotorwash.protocol.battle import Gunner
from rotorwash.sim.combat.arsenal import EYES, Arsenal
from rotorwash.sim.combat.ballistics import direction_of
from rotorwash.sim.combat.gate import bears, in_own_axes, is_friend_in_the_way, is_out_of_action
from rotorwash.sim.combat.perception import FLASH_S, glimpse
from rotorwash.sim.combat.post import last_fired_s
from rotorwash.sim.combat.scratch import Scratch
from rotorwash.sim.combat.search import DECISIONS_A_LOOK, LOOK_S, take_in
from rotorwash.sim.combat.watch import may_fire
from rotorwash.sim.state.battle import BattleState, DoorGun
from rotorwash.sim.world.world import World

# A gun on a pintle strays by this share of the range, and a miss carries this far past its target.
_STRAY, _OVERSHOOT_M = 0.025, 30.0
# A target's range is multiplied by these, and the least is taken.
_SHOOTING, _UNARMED, _PRESENT, _BLOCKED = 0.3, 3.0, 0.5, 100.0


class Hazard:
    """What a side's gunners must not hit, besides its entities: all within a radius of a line."""

    side: int
    start_m: StoredVec3
    end_m: StoredVec3
    radius_m: float


@entry
def man_the_doors(
    arsenal: Arsenal, battle: BattleState, scratch: Scratch, world: World, hazards: Table[Hazard], tick: int
) -> None:
    """At each decision. `hazards` may be empty only while no gunner has a target."""
    now_s, decision = tick * TICK_S, tick // TICKS_PER_DECISION
    for index in range(len(battle.door_guns)):
        gun, door = battle.door_guns[index], arsenal.doors[index]
        actor, weapon = battle.actors[door.entity], arsenal.weapons[gun.trigger.weapon]
        if gun.status == Gunner.UNMANNED.value or gun.status == Gunner.HIT.value:
            continue
        if battle.mounts[door.mount].rounds == 0:
            stand_down(gun, Gunner.EMPTY.value)
        elif is_out_of_action(actor, weapon):
            stand_down(gun, Gunner.DAMAGED.value)
        elif not actor.present or not may_fire(actor, now_s):
            stand_down(gun, Gunner.HOLDING.value)
        else:
            searches = (decision + index) % DECISIONS_A_LOOK == 0
            gun.status = _keep_watch(arsenal, battle, scratch, world, hazards, index, searches, now_s)
            if gun.status != Gunner.FIRING.value:
                gun.trigger.left = 0
            elif gun.trigger.left == 0 and gun.trigger.ready_s <= now_s:
                gun.trigger.left = weapon.burst


@kernel
def stand_down(gun: DoorGun, status: int) -> None:
    gun.status, gun.trigger.left = status, 0
    gun.sight.target, gun.sight.bands, gun.sight.held_s = -1, 0, 0.0


@kernel
def _keep_watch(
    arsenal: Arsenal,
    battle: BattleState,
    scratch: Scratch,
    world: World,
    hazards: Table[Hazard],
    index: int,
    searches: bool,
    now_s: float,
) -> int:
    """Looks at its target, and then for a better one if it `searches`. Returns how the gunner stands."""
    entity, sight = arsenal.doors[index].entity, battle.door_guns[index].sight
    present, best, least, is_blocked = sight.target, -1, math.inf, False
    for turn in range(-1 if present >= 0 else 0, len(battle.actors) if searches else 0):
        other = present if turn < 0 else turn
        rank = _rank(arsenal, battle, index, other, now_s) * (_PRESENT if turn < 0 else 1.0)
        if rank >= least or turn == present:
            continue
        seeing = glimpse(arsenal, battle, world, entity, other, now_s)
        if not seeing.bands & (1 << EYES):
            continue
        looked_s, side = DECISION_S if turn < 0 else LOOK_S, arsenal.traits[entity].side
        if take_in(battle, scratch, side, entity, other, seeing, looked_s, now_s):
            is_fouled = _is_fouled(arsenal, battle, hazards, index, other)
            weighed = rank * (_BLOCKED if is_fouled else 1.0)
            if weighed < least:
                best, least, is_blocked = other, weighed, is_fouled
    is_new = best != present or best < 0
    sight.target, sight.bands = best, (best >= 0) << EYES
    sight.held_s = 0.0 if is_new else sight.held_s + DECISION_S
    if best < 0:
        return Gunner.WATCHING.value
    if is_blocked:
        return Gunner.BLOCKED.value
    reaction_s = arsenal.skills[battle.actors[entity].policy.skill].reaction_s
    return Gunner.AIMING.value if is_new or sight.held_s < reaction_s else Gunner.FIRING.value


@kernel
def _muzzle_m(arsenal: Arsenal, battle: BattleState, index: int) -> Vec3:
    door = arsenal.doors[index]
    actor, place_m = battle.actors[door.entity], vec(arsenal.hardpoints[door.mount].place_m)
    return vec(actor.position_m) + out_of(axes_of(quat(actor.attitude)), place_m)


@kernel
def _rank(arsenal: Arsenal, battle: BattleState, index: int, other: int, now_s: float) -> float:
    """Infinite for what is no enemy, or is beyond this gun's arc, range or power."""
    door, its, seen = arsenal.doors[index], arsenal.traits[other], battle.actors[other]
    hardpoint = arsenal.hardpoints[door.mount]
    weapon = arsenal.weapons[hardpoint.weapon]
    is_foe = its.side == 1 - arsenal.traits[door.entity].side and seen.alive and seen.present
    if not is_foe or its.structure >= 0 or not weapon.domains & (1 << its.domain):
        return math.inf
    apart_m = vec(seen.position_m) - _muzzle_m(arsenal, battle, index)
    range_m = length(apart_m)
    if (
        not weapon.least_m <= range_m <= weapon.effective_m
        or arsenal.harm[hardpoint.weapon, its.armour] < WORTH_A_DOOR_GUN
        or not bears(weapon, hardpoint, True, in_own_axes(battle.actors[door.entity], direction_of(apart_m)))
    ):
        return math.inf
    if now_s - last_fired_s(arsenal, battle, other) < FLASH_S:
        return _SHOOTING * range_m
    return range_m if its.stores.end > its.stores.first else _UNARMED * range_m


@kernel
def _is_fouled(
    arsenal: Arsenal, battle: BattleState, hazards: Table[Hazard], index: int, target: int
) -> bool:
    entity, muzzle_m = arsenal.doors[index].entity, _muzzle_m(arsenal, battle, index)
    apart_m = vec(battle.actors[target].position_m) - muzzle_m
    way, reach_m = direction_of(apart_m), length(apart_m) + _OVERSHOOT_M
    for row in range(len(hazards)):
        hazard = hazards[row]
        if hazard.side == arsenal.traits[entity].side:
            # Seen along the line of fire, this is the hazard's nearest point to it.
            start_m, span_m = vec(hazard.start_m) - muzzle_m, vec(hazard.end_m) - vec(hazard.start_m)
            across_m = span_m - way * dot(span_m, way)
            share = clamp(-dot(start_m, across_m) / at_least(dot(across_m, across_m), 1e-9), 0.0, 1.0)
            nearest_m = start_m + span_m * share
            along_m = clamp(dot(nearest_m, way), 0.0, reach_m)
            if along_m > 0.0 and length(nearest_m - way * along_m) < hazard.radius_m + _STRAY * along_m:
                return True
    return is_friend_in_the_way(arsenal, battle, entity, muzzle_m + way * reach_m, _STRAY)
