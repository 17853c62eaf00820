"""What hits do to vehicles and aircraft, once armour has had its say."""

import math
from typing import NamedTuple, get_args

from rotorwash.base import draws
from rotorwash.base.tables import as_array
from rotorwash.base.units import TICK_S
from rotorwash.base.vector import Vec3, store, vec
from rotorwash.content.missions.cast import Side, Unit
from rotorwash.protocol.combat import Basis, Casualty, Destroyed, Hit, HitType
from rotorwash.protocol.events import Event
from rotorwash.sim.combat.components import strike_aircraft
from rotorwash.sim.combat.field import BALLISTIC_HIT, Scratch
from rotorwash.sim.combat.perception import IN_SIGHT_S, knowledge_of
from rotorwash.sim.model import Model
from rotorwash.sim.state.state import State

HIT_TYPES: tuple[HitType, ...] = get_args(HitType)
# Blast and fragments that do less than this are not worth an event.
_NEGLIGIBLE = 0.05


class Volley(NamedTuple):
    """The like blows of one step."""

    entity: int
    by: int
    weapon: int
    hit_type: int


def apply_blows(model: Model, state: State, scratch: Scratch, count: int) -> list[Event]:
    volleys: dict[Volley, list[tuple[float, tuple[float, float, float]]]] = {}
    for *like, amount, direction in as_array(scratch.blows)[:count].tolist():
        volleys.setdefault(Volley(*like), []).append((amount, direction))
    events: list[Event] = []
    for volley, blows in volleys.items():
        actor = state.battle.actors[volley.entity]
        share, basis = _through_armour(model, volley)
        amount = share * math.fsum(each for each, _ in blows) / len(blows)
        if not actor.alive or (amount < _NEGLIGIBLE and volley.hit_type != BALLISTIC_HIT):
            continue
        actor.attacker, hit_type = volley.by, HIT_TYPES[volley.hit_type]
        if isinstance(member := model.cast.entities[volley.entity], Unit):
            component, after = "", _strike_unit(state, volley.entity, member, amount * len(blows))
        else:
            component, after = strike_aircraft(model, state, volley.entity, hit_type, amount, len(blows))
        weapon = model.cast.weapons[volley.weapon]
        text = f"{member.name} hit by {weapon.weapon.name}{'' if amount else ', to no effect'}"
        events.append(
            Hit(
                state.tick,
                text,
                volley.entity,
                volley.by,
                weapon.id,
                hit_type,
                amount,
                blows[0][1],
                len(blows),
                basis,
                component,
            )
        )
        events += after
        if actor.health <= 0.0:
            events += destroy(model, state, volley.entity, volley.by)
    return events


def destroy(model: Model, state: State, entity: int, by: int) -> list[Event]:
    """Takes it out of the fight. A side that is watching knows so at once."""
    battle, entities = state.battle, model.cast.entities
    actor = battle.actors[entity]
    if not actor.alive:
        return []
    actor.alive, actor.health, actor.sight.target, actor.sight.bands = 0, 0.0, -1, 0
    actor.trigger.left = actor.trigger.keep = 0
    if isinstance(entities[entity], Unit):
        actor.driving.speed_mps = 0.0
        store(actor.velocity_mps, Vec3(0.0, 0.0, 0.0))
    for side in (Side.FRIENDLY, Side.ENEMY):
        known = knowledge_of(battle, side, entity)
        if state.tick * TICK_S - known.seen_s < IN_SIGHT_S:
            known.destroyed = 1
            store(known.position_m, vec(actor.position_m))
            store(known.velocity_mps, Vec3(0.0, 0.0, 0.0))
    if by >= 0 and entities[by].side != entities[entity].side:
        battle.actors[by].kills += 1
    credit = f" by {entities[by].name}" if by >= 0 else ""
    how = "destroyed" if isinstance(entities[entity], Unit) else "brought down" if credit else "down"
    return [Destroyed(state.tick, f"{entities[entity].name} {how}{credit}", entity, by)]


def _through_armour(model: Model, volley: Volley) -> tuple[float, Basis]:
    forces = model.forces
    armour = int(forces.arsenal.traits[volley.entity].armour)
    if volley.hit_type == BALLISTIC_HIT:
        return forces.verdicts[volley.weapon, armour]
    return getattr(forces.passes[armour], HIT_TYPES[volley.hit_type]), "QUALITATIVE_EFFECT_ONLY"


def _strike_unit(state: State, entity: int, unit: Unit, points: float) -> list[Event]:
    """Its people are lost in step with its health. Of those, about half are killed."""
    assert unit.vehicle
    actor, people = state.battle.actors[entity], unit.vehicle.people
    lost_before = int((1.0 - actor.health) * people)
    actor.health = max(actor.health - points / unit.vehicle.toughness, 0.0)
    actor.blows += 1
    lost = range(lost_before, int((1.0 - actor.health) * people))
    seed = int(state.aircraft[0].seed)
    killed = len([each for each in lost if draws.draw(seed, draws.DAMAGE, entity, each) > 0.0])
    text = f"{unit.name}: {killed} killed, {len(lost) - killed} wounded"
    return [Casualty(state.tick, text, entity, len(lost) - killed, killed)] if lost else []
