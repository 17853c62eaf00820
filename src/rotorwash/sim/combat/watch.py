"""What is compiled of each decision: everyone looks, and ground units drive and choose to fire."""

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.trig import hypot
from rotorwash.base.units import TICK_S, TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.base.vector import length, vec
from rotorwash.protocol.battle import Gate
from rotorwash.sim.combat.arsenal import NEUTRAL, Arsenal
from rotorwash.sim.combat.driving import drive
from rotorwash.sim.combat.gate import SCATTER, gate_of, is_friend_in_the_way
from rotorwash.sim.combat.perception import IN_SIGHT_S, knowledge_of
from rotorwash.sim.combat.scratch import FRIGHTENED, Scratch, note
from rotorwash.sim.combat.search import DECISIONS_A_LOOK, LOOK_S, best_weapon, look
from rotorwash.sim.combat.threats import weigh_dangers
from rotorwash.sim.state.battle import FREE, RETURN_FIRE, Actor, BattleState
from rotorwash.sim.world.world import World

_DECISIONS_A_TRACK = 2
_TRACK_S = _DECISIONS_A_TRACK * TICKS_PER_DECISION / TICKS_PER_SECOND
_WAITS_FOR_A_FRIEND_S = 1.5
_PROVOKED_S = 120.0
_FEARS_WITHIN_M, _STARTLED_S = 1500.0, 3.0
_COVER_AGAIN_S = 60.0


@entry
def watch(
    arsenal: Arsenal, battle: BattleState, scratch: Scratch, world: World, aircraft: int, tick: int
) -> None:
    now_s, decision = tick * TICK_S, tick // TICKS_PER_DECISION
    for entity in range(len(battle.actors)):
        traits, actor = arsenal.traits[entity], battle.actors[entity]
        if not actor.alive or not actor.present or traits.structure >= 0:
            continue
        searches = (decision + entity) % DECISIONS_A_LOOK == 0
        target, tracked_s = actor.sight.target, 0.0
        # What flies, or is seen from the air, comes and goes more quickly.
        if target >= 0 and min(entity, target) < aircraft:
            tracked_s = _TRACK_S * ((decision + entity) % _DECISIONS_A_TRACK == 0)
        elif target >= 0:
            tracked_s = LOOK_S * searches
        if traits.side != NEUTRAL and (searches or tracked_s > 0.0):
            look(arsenal, battle, scratch, world, entity, aircraft, now_s, searches, tracked_s)
        if entity >= aircraft:
            is_fighting = actor.sight.bands != 0 and _engage(arsenal, battle, entity, now_s)
            if traits.top_speed_mps > 0.0:
                if searches and not is_fighting:
                    _take_fright(arsenal, battle, scratch, entity, aircraft, now_s)
                drive(arsenal, battle, world, entity, is_fighting, now_s)
    weigh_dangers(arsenal, battle, scratch, aircraft, now_s)


@kernel
def may_fire(actor: Actor, now_s: float) -> bool:
    """By its rules of engagement."""
    rules = actor.policy.rules
    return rules == FREE or (rules == RETURN_FIRE and now_s - actor.alarmed_s < _PROVOKED_S)


@kernel
def _engage(arsenal: Arsenal, battle: BattleState, entity: int, now_s: float) -> bool:
    """Pulls the trigger when it can, and says whether the unit has a fight on its hands."""
    actor = battle.actors[entity]
    sight, trigger = actor.sight, actor.trigger
    if not may_fire(actor, now_s):
        return False
    range_m = length(vec(battle.actors[sight.target].position_m) - vec(actor.position_m))
    chosen = best_weapon(arsenal, battle, entity, sight.target, range_m, 1.0)
    if chosen < 0:
        return trigger.guiding >= 0
    has_reacted = sight.held_s >= arsenal.skills[actor.policy.skill].reaction_s
    is_free = trigger.left == 0 and trigger.ready_s <= now_s and trigger.guiding < 0
    if has_reacted and is_free and gate_of(arsenal, battle, entity, chosen, now_s) == Gate.READY.value:
        if is_friend_in_the_way(
            arsenal, battle, entity, vec(battle.actors[sight.target].position_m), SCATTER
        ):
            trigger.ready_s = now_s + _WAITS_FOR_A_FRIEND_S
        else:
            trigger.weapon, trigger.left = chosen, arsenal.weapons[chosen].burst
    return True


@kernel
def _take_fright(
    arsenal: Arsenal, battle: BattleState, scratch: Scratch, entity: int, aircraft: int, now_s: float
) -> None:
    """At fire that falls close, or at a hostile helicopter near by that it cannot answer."""
    side, actor = arsenal.traits[entity].side, battle.actors[entity]
    if now_s < actor.driving.next_cover_s:
        return
    feared = -1
    for other in range(aircraft if side != NEUTRAL else 0):
        known = knowledge_of(battle, side, other)
        range_m = hypot(known.position_m.x - actor.position_m.x, known.position_m.y - actor.position_m.y)
        if now_s - known.seen_s < IN_SIGHT_S and range_m < _FEARS_WITHIN_M and not known.destroyed:
            feared = other
    if feared >= 0 or now_s - actor.alarmed_s < _STARTLED_S:
        actor.driving.next_cover_s = now_s + _COVER_AGAIN_S
        note(scratch, FRIGHTENED, entity, feared, 0)
