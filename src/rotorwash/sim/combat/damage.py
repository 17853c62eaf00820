"""What hits do to vehicles and aircraft, once armour has had its say."""

import math
from typing import get_args

from rotorwash.base import draws
from rotorwash.base.tables import as_array
from rotorwash.base.units import TICK_S
from rotorwash.base.vector import Vec3, store, vec
from rotorwash.content.missions.cast import Side, Unit
from rotorwash.protocol.combat import Basis, Casualty, Destroyed, Hit, HitType
from rotorwash.protocol.events import Event
from rotorwash.protocol.messages import NOBODY
from rotorwash.sim.combat.components import strike_aircraft
from rotorwash.sim.combat.perception import IN_SIGHT_S, knowledge_of
from rotorwash.sim.combat.scratch import BALLISTIC_HIT, EXPLOSIVE_HIT, Scratch
from rotorwash.sim.model import Model
from rotorwash.sim.state.state import State

HIT_TYPES: tuple[HitType, ...] = get_args(HitType)
# Blast and fragments that do less than this are not worth an event.
_NEGLIGIBLE = 0.05
# A point is what one rifle bullet does.
_JOULES_A_POINT = 3000.0

_Volley = tuple[int, int, int, int]
"""The entity, the shooter, the weapon and the type of hit."""


def apply_blows(model: Model, state: State, scratch: Scratch, count: int) -> list[Event]:
    """Blows of one type from one weapon are a single hit, with their number as its count."""
    volleys: dict[_Volley, list[float]] = {}
    directions = {}
    for entity, by, weapon, kind, amount, direction in as_array(scratch.blows)[:count].tolist():
        volleys.setdefault((entity, by, weapon, kind), []).append(amount)
        directions[entity, by, weapon, kind] = direction
    events: list[Event] = []
    for volley, amounts in volleys.items():
        entity, by, weapon, kind = volley
        if entity < 0:
            events += _hit_site(model, state, volley, amounts, directions[volley])
            continue
        share, basis = _through_armour(model, entity, weapon, kind)
        amount, actor = share * math.fsum(amounts) / len(amounts), state.battle.actors[entity]
        if (amount < _NEGLIGIBLE and kind != BALLISTIC_HIT) or not actor.alive:
            continue
        actor.attacker, hit_type, member = by, HIT_TYPES[kind], model.cast.entities[entity]
        if isinstance(member, Unit):
            component, after = "", _strike_unit(state, entity, member, amount * len(amounts))
        else:
            component, after = strike_aircraft(model, state, entity, hit_type, amount, len(amounts))
        chain = model.cast.weapons[weapon]
        text = f"{member.name} hit by {chain.weapon.name}{'' if amount else ', to no effect'}"
        blow = (hit_type, amount, directions[volley], len(amounts), basis, component)
        events += (Hit(state.tick, text, entity, by, chain.id, *blow), *after)
        if actor.health <= 0.0:
            events += destroy(model, state, entity, by)
    return events


def _hit_site(
    model: Model, state: State, volley: _Volley, amounts: list[float], direction: tuple[float, float, float]
) -> list[Event]:
    """The world has dealt the damage. A structure that belongs to nobody is no entity, and has no event."""
    structure, by, weapon, kind = volley
    if (entity := model.forces.sites.get(-1 - structure)) is None:
        return []
    chain, amount = model.cast.weapons[weapon], math.fsum(amounts) / len(amounts)
    text = f"{model.cast.entities[entity].name} hit by {chain.weapon.name}"
    blow = (HIT_TYPES[kind], amount, direction, len(amounts))
    return [Hit(state.tick, text, entity, by, chain.id, *blow, "QUALITATIVE_EFFECT_ONLY", "")]


def ram(model: Model, state: State, unit: int, aircraft: int, closing_mps: float) -> list[Event]:
    """An aircraft flies into a vehicle, whose armour takes it as it would a blast."""
    member, actor = model.cast.entities[unit], state.battle.actors[unit]
    assert isinstance(member, Unit)
    energy_j = 0.5 * float(state.aircraft[aircraft].dry_mass_kg) * closing_mps * closing_mps
    share, _ = _through_armour(model, unit, NOBODY, EXPLOSIVE_HIT)
    events = _strike_unit(state, unit, member, share * energy_j / _JOULES_A_POINT)
    return events + (destroy(model, state, unit, aircraft) if actor.health <= 0.0 else [])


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


def _through_armour(model: Model, entity: int, weapon: int, kind: int) -> tuple[float, Basis]:
    forces = model.forces
    armour = int(forces.arsenal.traits[entity].armour)
    if kind == BALLISTIC_HIT:
        return forces.verdicts[weapon, armour]
    return getattr(forces.passes[armour], HIT_TYPES[kind]), "QUALITATIVE_EFFECT_ONLY"


def _strike_unit(state: State, entity: int, unit: Unit, points: float) -> list[Event]:
    """Its people are lost in step with its health. Of those, about half are killed."""
    assert unit.vehicle
    actor, people = state.battle.actors[entity], unit.vehicle.people
    before = float(actor.health)
    actor.health = after = max(before - points / unit.vehicle.toughness, 0.0)
    if not (lost := range(int((1.0 - before) * people), int((1.0 - after) * people))):
        return []
    seed = int(state.aircraft[0].seed)
    killed = len([each for each in lost if draws.draw(seed, draws.DAMAGE, entity, each) > 0.0])
    text = f"{unit.name}: {killed} killed, {len(lost) - killed} wounded"
    return [Casualty(state.tick, text, entity, len(lost) - killed, killed)]
