"""What an aircraft's warning receivers and crew can tell of those who threaten it."""

from rotorwash.base.kernel import kernel
from rotorwash.protocol.battle import RoundKind, Seeker, ThreatLevel
from rotorwash.sim.combat.arsenal import RADAR, WARNS_LASER, WARNS_LAUNCH, WARNS_RADAR, Arsenal
from rotorwash.sim.combat.perception import IN_SIGHT_S, knowledge_of
from rotorwash.sim.combat.post import post_of, sight_at
from rotorwash.sim.combat.scratch import WARNED, Scratch, note
from rotorwash.sim.state.battle import ELECTRICS, HOMING, SEEKING, BattleState, Shot

_FIRING_S = 3.0
# A warning stays up this long after its cause has gone, so that it does not flicker.
_LINGERS_S = 1.5


@kernel
def receivers_of(arsenal: Arsenal, battle: BattleState, aircraft: int) -> int:
    return arsenal.traits[aircraft].warns if battle.actors[aircraft].damage[ELECTRICS] < 1.0 else 0


@kernel
def is_watched(arsenal: Arsenal, battle: BattleState, aircraft: int, entity: int, now_s: float) -> bool:
    return now_s - knowledge_of(battle, arsenal.traits[aircraft].side, entity).seen_s < IN_SIGHT_S


@kernel
def tracker_level(arsenal: Arsenal, battle: BattleState, aircraft: int, entity: int, now_s: float) -> int:
    """Fire is always noticed. Tracking is, by its radar or by seeing the enemy take aim."""
    actor, doors = battle.actors[entity], arsenal.traits[entity].doors
    for index in range(doors.first, doors.end):
        gun = battle.door_guns[index]
        if gun.sight.target == aircraft and now_s - gun.trigger.fired_s < _FIRING_S:
            return ThreatLevel.FIRING.value
    if actor.sight.target != aircraft or not actor.sight.bands or not actor.alive:
        return 0
    chosen = actor.trigger.weapon
    if now_s - actor.trigger.fired_s < _FIRING_S and arsenal.weapons[chosen].kind != RoundKind.MISSILE.value:
        return ThreatLevel.FIRING.value
    is_heard = actor.sight.bands & (1 << RADAR) and receivers_of(arsenal, battle, aircraft) & WARNS_RADAR
    return (
        ThreatLevel.TRACKING.value if is_heard or is_watched(arsenal, battle, aircraft, entity, now_s) else 0
    )


@kernel
def is_missile_noticed(arsenal: Arsenal, battle: BattleState, shot: Shot, now_s: float) -> bool:
    """By the aircraft that it is after."""
    seeker = arsenal.weapons[shot.weapon].guidance.seeker
    receivers = receivers_of(arsenal, battle, shot.target)
    heard_by = WARNS_LAUNCH | (
        WARNS_RADAR if seeker == Seeker.RADAR.value else WARNS_LASER if seeker == Seeker.LASER.value else 0
    )
    is_coming = shot.steering == HOMING or shot.steering == SEEKING
    return is_coming and (
        receivers & heard_by != 0 or is_watched(arsenal, battle, shot.target, shot.shooter, now_s)
    )


@kernel
def weigh_dangers(
    arsenal: Arsenal, battle: BattleState, scratch: Scratch, aircraft: int, now_s: float
) -> None:
    # `found` holds the worst for each aircraft, as its level × the entities + the entity.
    entities, worst = len(battle.actors), scratch.found
    for index in range(aircraft):
        worst[index] = 0
    for number in range(entities + len(battle.door_guns)):
        target = sight_at(battle, number).target
        if 0 <= target < aircraft:
            entity = post_of(arsenal, number).entity
            level = tracker_level(arsenal, battle, target, entity, now_s)
            worst[target] = max(worst[target], level * entities + entity)
    for index in range(battle.tally[0].flying):
        shot = battle.shots[index]
        if shot.steering and shot.target < aircraft and is_missile_noticed(arsenal, battle, shot, now_s):
            worst[shot.target] = ThreatLevel.MISSILE.value * entities + shot.shooter
    for index in range(aircraft):
        danger, level, entity = battle.actors[index].danger, worst[index] // entities, worst[index] % entities
        if level > danger.level:
            danger.began_s = now_s
            note(scratch, WARNED, index, entity, level)
        if level >= danger.level or now_s - danger.renewed_s > _LINGERS_S:
            danger.level, danger.entity, danger.renewed_s = level, entity, now_s
