"""Reads the battle into the tables of a frame."""

from collections import Counter
from operator import attrgetter

import numpy as np

from rotorwash.base.kernel import always_alike, entry, kernel, put
from rotorwash.base.tables import Table, dtype_of
from rotorwash.base.trig import atan2, bearing, hypot
from rotorwash.base.units import TICK_S
from rotorwash.base.vector import Vec3, length, vec
from rotorwash.protocol.battle import (
    ROWS,
    Battle,
    Burst,
    Contact,
    Entity,
    Gunner,
    Round,
    RoundKind,
    Station,
    Threat,
    ThreatLevel,
)
from rotorwash.protocol.messages import PLAYER
from rotorwash.sim.combat.arsenal import ENEMY, FRIENDLY, RADAR, STEP_TICKS, WARNS_RADAR, Arsenal
from rotorwash.sim.combat.ballistics import sky_of
from rotorwash.sim.combat.gunnery import read_gunnery
from rotorwash.sim.combat.impact import is_known_to_the_player
from rotorwash.sim.combat.perception import IN_SIGHT_S, eye_of, knowledge_of
from rotorwash.sim.combat.threats import is_missile_noticed, is_watched, receivers_of, tracker_level
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.battle import BattleState
from rotorwash.sim.state.external import Person
from rotorwash.sim.world.sight import foliage_between
from rotorwash.sim.world.world import World

_DTYPES = tuple(dtype_of(row) for row in ROWS)
_BURSTS_SHOWN_TICKS = 480
_FLASH_S = 0.1
_WHERE_AND_HOW = attrgetter("aircraft", "health")


class Pictures:
    """Of one simulation, whose tables keep their types."""

    def __init__(self) -> None:
        self._read = always_alike(read_battle)

    def of(
        self,
        arsenal: Arsenal,
        battle: BattleState,
        world: World,
        fleet: Table[Aircraft],
        people: list[Person],
        tick: int,
    ) -> Battle:
        entities, flying = len(battle.actors), int(battle.tally[0].flying)
        sizes = (
            entities,
            entities,
            flying,
            len(battle.blasts),
            len(battle.mounts),
            len(fleet),
            entities + flying,
        )
        tables = Battle(*map(np.empty, sizes, _DTYPES))
        counts = self._read(arsenal, battle, world, fleet, tick, tables)
        tables = Battle(*[table[:count] for table, count in zip(tables, counts, strict=True)])
        for (aircraft, health), count in Counter(map(_WHERE_AND_HOW, people)).items():
            if aircraft >= 0:
                tables.gunnery[health][aircraft] = count
        for table in tables:
            table.setflags(write=False)
        return tables


@entry
def read_battle(
    arsenal: Arsenal, battle: BattleState, world: World, fleet: Table[Aircraft], tick: int, out: Battle
) -> tuple[int, ...]:
    """Returns the rows that it has filled of each. Between steps, things are carried on at their speeds."""
    now_s, ahead_s = tick * TICK_S, (tick % STEP_TICKS) * TICK_S
    contacts = bursts = stations = 0
    for entity in range(len(battle.actors)):
        put(out.entities, entity, _entity(arsenal, battle, world, entity, now_s, ahead_s))
        known = knowledge_of(battle, FRIENDLY, entity)
        if known.known:
            age_s = now_s - known.seen_s
            in_sight = age_s < IN_SIGHT_S
            x_m, y_m, z_m = vec(known.position_m) + vec(known.velocity_mps) * min(age_s, IN_SIGHT_S)
            east_mps, north_mps = known.velocity_mps.x, known.velocity_mps.y
            put(
                out.contacts,
                contacts,
                Contact(entity, x_m, y_m, z_m, east_mps, north_mps, age_s, in_sight, known.destroyed),
            )
            contacts += 1
    for index in range(battle.tally[0].flying):
        put(out.rounds, index, _round(arsenal, battle, index, now_s, ahead_s))
    for number in range(max(battle.tally[0].blasts - len(battle.blasts), 0), battle.tally[0].blasts):
        blast = battle.blasts[number % len(battle.blasts)]
        then = blast.step * STEP_TICKS
        if tick - then < _BURSTS_SHOWN_TICKS:
            x_m, y_m, z_m = vec(blast.position_m)
            put(
                out.bursts,
                bursts,
                Burst(blast.id, then, x_m, y_m, z_m, blast.radius_m, blast.struck, blast.known),
            )
            bursts += 1
    for aircraft in range(len(fleet)):
        put(
            out.gunnery,
            aircraft,
            read_gunnery(arsenal, battle, world, sky_of(fleet[0]), aircraft, now_s, ahead_s),
        )
        span = arsenal.traits[aircraft].stores
        for index in range(span.first, span.end):
            put(out.stations, stations, _station(arsenal, battle, aircraft, index))
            stations += 1
    threats = _threats(arsenal, battle, world, now_s, out)
    return len(battle.actors), contacts, battle.tally[0].flying, bursts, stations, len(fleet), threats


@kernel
def _entity(
    arsenal: Arsenal, battle: BattleState, world: World, entity: int, now_s: float, ahead_s: float
) -> Entity:
    traits, actor = arsenal.traits[entity], battle.actors[entity]
    velocity, bearing_rad, elevation_rad = vec(actor.velocity_mps), actor.heading_rad, 0.0
    place = vec(actor.position_m) + velocity * ahead_s - Vec3(0.0, 0.0, traits.base_m * (1 - traits.domain))
    if actor.sight.target >= 0:
        way = vec(knowledge_of(battle, traits.side, actor.sight.target).position_m) - vec(actor.position_m)
        bearing_rad, elevation_rad = bearing(way.x, way.y), atan2(way.z, hypot(way.x, way.y))
    health = actor.health
    if traits.structure >= 0 and actor.alive:
        health = 1.0 - world.wear.structures[traits.structure].damage
    # A helicopter in reserve stands on the ground for all to see.
    present, firing = actor.present | traits.domain, now_s - actor.trigger.fired_s < _FLASH_S
    return Entity(
        present,
        actor.alive,
        place.x,
        place.y,
        place.z,
        velocity.x,
        velocity.y,
        velocity.z,
        actor.heading_rad,
        bearing_rad,
        elevation_rad,
        health,
        firing,
        actor.shots,
        actor.hits,
        actor.kills,
    )


@kernel
def _station(arsenal: Arsenal, battle: BattleState, aircraft: int, index: int) -> Station:
    traits, mount, weapon = arsenal.traits[aircraft], battle.mounts[index], arsenal.hardpoints[index].weapon
    gunner, target = Gunner.NONE.value, -1
    if index >= traits.mounts.end:
        gun = battle.door_guns[traits.doors.first + index - traits.mounts.end]
        gunner, target = gun.status, gun.sight.target
    return Station(aircraft, index - traits.stores.first, weapon, mount.rounds, mount.fitted, gunner, target)


@kernel
def _round(arsenal: Arsenal, battle: BattleState, index: int, now_s: float, ahead_s: float) -> Round:
    shot = battle.shots[index]
    weapon, velocity = arsenal.weapons[shot.weapon], vec(shot.velocity_mps)
    x_m, y_m, z_m = vec(shot.position_m) + velocity * ahead_s
    kind = RoundKind.TRACER.value if shot.tracer and weapon.kind == RoundKind.BULLET.value else weapon.kind
    chosen, age_s = -1 if kind >= RoundKind.FLARE.value else shot.weapon, shot.age_s + ahead_s
    burning = age_s < weapon.flight.burn_s or kind == RoundKind.FLARE.value
    known = is_known_to_the_player(arsenal, battle, shot, now_s)
    if shot.steering and arsenal.traits[shot.target].side == FRIENDLY:
        known |= is_missile_noticed(arsenal, battle, shot, now_s)
    return Round(
        shot.id,
        kind,
        chosen,
        shot.shooter,
        x_m,
        y_m,
        z_m,
        velocity.x,
        velocity.y,
        velocity.z,
        age_s,
        burning,
        known,
    )


@kernel
def _threats(arsenal: Arsenal, battle: BattleState, world: World, now_s: float, out: Battle) -> int:
    count, here_m = 0, vec(battle.actors[PLAYER].position_m)
    if not battle.actors[PLAYER].alive:
        return 0
    for index in range(battle.tally[0].flying):
        shot = battle.shots[index]
        if shot.steering and shot.target == PLAYER and is_missile_noticed(arsenal, battle, shot, now_s):
            apart_m, seeker = vec(shot.position_m) - here_m, arsenal.weapons[shot.weapon].guidance.seeker
            put(
                out.threats,
                count,
                Threat(
                    shot.shooter,
                    ThreatLevel.MISSILE.value,
                    bearing(apart_m.x, apart_m.y),
                    length(apart_m),
                    seeker,
                ),
            )
            count += 1
    for entity in range(len(battle.actors)):
        level = tracker_level(arsenal, battle, PLAYER, entity, now_s)
        if not level and _is_sweeping(arsenal, battle, world, entity):
            level = ThreatLevel.SEARCHING.value
        if level:
            apart_m = vec(battle.actors[entity].position_m) - here_m
            range_m = length(apart_m) if is_watched(arsenal, battle, PLAYER, entity, now_s) else 0.0
            put(out.threats, count, Threat(entity, level, bearing(apart_m.x, apart_m.y), range_m, -1))
            count += 1
    return count


@kernel
def _is_sweeping(arsenal: Arsenal, battle: BattleState, world: World, entity: int) -> bool:
    """Whether a hostile radar's beam reaches the player's receiver."""
    traits, actor = arsenal.traits[entity], battle.actors[entity]
    if traits.side != ENEMY or not (
        actor.alive and actor.present and receivers_of(arsenal, battle, PLAYER) & WARNS_RADAR
    ):
        return False
    eye_m, here_m = eye_of(traits, actor), vec(battle.actors[PLAYER].position_m)
    for index in range(traits.sensors.first, traits.sensors.end):
        sensor = arsenal.sensors[index]
        if sensor.band == RADAR and length(here_m - eye_m) < sensor.reach_m:
            return foliage_between(world, eye_m, here_m, -1) < sensor.through_foliage_m
    return False
