"""Finding and following targets. Each entity does a fixed amount of looking, however many there are."""

import math

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, clamp
from rotorwash.base.trig import hypot
from rotorwash.base.units import TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.base.vector import store, vec
from rotorwash.sim.combat.arsenal import AIR, NEUTRAL, Arsenal
from rotorwash.sim.combat.perception import Glimpse, eye_of, glimpse, is_masked, knowledge_of
from rotorwash.sim.combat.scratch import SPOTTED, Scratch, note
from rotorwash.sim.state.battle import HUNT, BattleState
from rotorwash.sim.world.world import World

DECISIONS_A_LOOK = 5
LOOK_S = DECISIONS_A_LOOK * TICKS_PER_DECISION / TICKS_PER_SECOND
# In one look: how many ground entities are considered, and how many lines of sight are traced to them.
_CONSIDERED, _TRACED_FROM_THE_GROUND, _TRACED_FROM_THE_AIR = 96, 2, 24
_LONGEST_SWEEP_S = 4.0
# What a comrade has only just seen need not be looked for.
_FRESH_S = 0.35
_FORGETTING_PER_S, _FORGETS_AFTER_S, _FULLY_AWARE = 0.1, 1.5, 1.4
_ENGAGES_FROM = 1.25
_WARNED = 3.0
_HUNT_S = 20.0
_LEAST_HARM = 0.02


@kernel
def look(
    arsenal: Arsenal,
    battle: BattleState,
    scratch: Scratch,
    world: World,
    observer: int,
    aircraft: int,
    now_s: float,
    searches: bool,
    tracked_s: float,
) -> None:
    """At its target if `tracked_s` is due, and if it `searches`, at each aircraft and a few on the ground."""
    own, actor = arsenal.traits[observer], battle.actors[observer]
    sight, entities = actor.sight, len(battle.actors)
    target, nearest_m, nearest = sight.target, math.inf, -1
    traces = _TRACED_FROM_THE_AIR if own.domain == AIR else _TRACED_FROM_THE_GROUND
    turns = aircraft + min(_CONSIDERED, entities - aircraft) if searches else 0
    for turn in range(-1 if tracked_s > 0.0 else 0, turns):
        other, looked_s = (target, tracked_s) if turn < 0 else (turn, LOOK_S)
        if turn >= aircraft:
            if traces == 0:
                break
            other, looked_s = _next_on_the_ground(battle, observer, aircraft, now_s), sight.sweep_s
        seen, known = battle.actors[other], knowledge_of(battle, own.side, other)
        range_m = hypot(seen.position_m.x - actor.position_m.x, seen.position_m.y - actor.position_m.y)
        is_wanted = False
        if turn >= 0:
            if (
                arsenal.traits[other].side == own.side
                or other == target
                or not seen.present
                or known.destroyed
            ):
                continue
            _hunt(arsenal, battle, observer, other, now_s)
            if range_m > own.farthest_m or not (seen.alive or known.known):
                continue
            is_wanted = (
                not sight.bands
                and range_m < nearest_m
                and _can_engage(arsenal, battle, observer, other, range_m)
            )
            if now_s - known.seen_s < _FRESH_S and not is_wanted:
                continue
        seeing = glimpse(arsenal, battle, world, observer, other, now_s)
        traces -= turn >= aircraft and seeing.was_traced
        # A warning tells the crew where to look.
        keenness = _WARNED if actor.danger.level and other == actor.danger.entity else 1.0
        is_recognised = take_in(
            battle, scratch, own.side, observer, other, seeing, looked_s * keenness, now_s
        )
        if turn < 0:
            sight.bands, sight.masked = seeing.bands * is_recognised, 0
            if not seeing.bands and own.domain == AIR:
                # The crew can only tell whether the place where it was last seen is hidden.
                eye_m = eye_of(own, actor)
                sight.masked = int(is_masked(arsenal, world, observer, eye_m, other, vec(known.position_m)))
            sight.held_s = sight.held_s + tracked_s if sight.bands else 0.0
            is_at_liberty = own.domain != AIR and actor.trigger.guiding < 0
            if is_at_liberty and not _can_engage(arsenal, battle, observer, other, range_m):
                sight.target, sight.bands = -1, 0
        elif is_wanted and is_recognised:
            nearest_m, nearest = range_m, other
    if nearest >= 0 and actor.trigger.guiding < 0:
        sight.target, sight.held_s = nearest, 0.0


@kernel
def _next_on_the_ground(battle: BattleState, observer: int, aircraft: int, now_s: float) -> int:
    sight = battle.actors[observer].sight
    sight.cursor += 1
    if not aircraft <= sight.cursor < len(battle.actors):
        sight.cursor = aircraft
        sight.sweep_s = clamp(now_s - sight.sweep_began_s, LOOK_S, _LONGEST_SWEEP_S)
        sight.sweep_began_s = now_s
    return sight.cursor


@kernel
def take_in(
    battle: BattleState,
    scratch: Scratch,
    side: int,
    observer: int,
    other: int,
    seeing: Glimpse,
    looked_s: float,
    now_s: float,
) -> bool:
    """Adds a glimpse to what the side knows, and says whether that makes the entity out."""
    if not seeing.bands:
        return False
    known, seen = knowledge_of(battle, side, other), battle.actors[other]
    forgotten = _FORGETTING_PER_S * at_least(now_s - known.glimpsed_s - looked_s - _FORGETS_AFTER_S, 0.0)
    # A first glimpse may have begun only this instant, so it earns nothing yet.
    earned = (
        seeing.rate_per_s * looked_s
        if forgotten < known.awareness or known.glimpsed_s > now_s - 2.0 * looked_s
        else 0.0
    )
    known.awareness = at_most(at_least(known.awareness - forgotten, 0.0) + earned, _FULLY_AWARE)
    known.glimpsed_s = now_s
    if known.awareness < 1.0:
        return False
    if not known.known:
        note(scratch, SPOTTED, other, observer, 0)
    known.known, known.destroyed, known.seen_s = 1, 1 - seen.alive, now_s
    store(known.position_m, vec(seen.position_m))
    store(known.velocity_mps, vec(seen.velocity_mps))
    return True


@kernel
def _can_engage(arsenal: Arsenal, battle: BattleState, observer: int, other: int, range_m: float) -> bool:
    """An aircraft's crew choose their own targets, so this is for ground units only."""
    own = arsenal.traits[observer]
    is_foe = battle.actors[other].alive and arsenal.traits[other].side != NEUTRAL
    return (
        bool(is_foe)
        and own.domain != AIR
        and best_weapon(arsenal, battle, observer, other, range_m, _ENGAGES_FROM) >= 0
    )


@kernel
def best_weapon(
    arsenal: Arsenal, battle: BattleState, shooter: int, target: int, range_m: float, stretch: float
) -> int:
    """The first of its weapons that has rounds, reaches, and can hurt the target. With none, −1."""
    own, its = arsenal.traits[shooter], arsenal.traits[target]
    for index in range(own.mounts.first, own.mounts.end):
        chosen = arsenal.hardpoints[index].weapon
        weapon = arsenal.weapons[chosen]
        hurts = arsenal.harm[chosen, its.armour] >= _LEAST_HARM or its.structure >= 0
        suits = (
            weapon.domains & (1 << its.domain) and weapon.least_m <= range_m <= weapon.effective_m * stretch
        )
        if battle.mounts[index].rounds > 0 and hurts and suits:
            return chosen
    return -1


@kernel
def _hunt(arsenal: Arsenal, battle: BattleState, observer: int, other: int, now_s: float) -> None:
    own, its, actor = arsenal.traits[observer], arsenal.traits[other], battle.actors[observer]
    known, driving = knowledge_of(battle, own.side, other), actor.driving
    is_quarry = known.known and its.domain != AIR and its.side != NEUTRAL
    if actor.policy.behaviour == HUNT and is_quarry and driving.detour_until_s < now_s:
        driving.detour_x_m, driving.detour_y_m = known.position_m.x, known.position_m.y
        driving.detour_until_s = now_s + _HUNT_S
