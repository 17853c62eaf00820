"""Acts on the kernels' notes, and puts them into words."""

from rotorwash.base.tables import as_array
from rotorwash.base.trig import bearing, hypot
from rotorwash.base.vector import Vec3, length, vec
from rotorwash.content.missions.cast import Side
from rotorwash.protocol.battle import ThreatLevel
from rotorwash.protocol.combat import (
    Fired,
    FireWithheld,
    GuidanceLost,
    Hit,
    LossCause,
    Spotted,
    StoresChanged,
    Warned,
    o_clock,
)
from rotorwash.protocol.events import Event
from rotorwash.sim.combat.ballistics import direction_of
from rotorwash.sim.combat.cover import take_cover
from rotorwash.sim.combat.damage import destroy, ram
from rotorwash.sim.combat.scratch import (
    CAUSES,
    COLLIDED,
    DOWN,
    FIRED,
    FRIGHTENED,
    LOST,
    SPENT,
    SPOTTED,
    WARNED,
    WITHHELD,
    Scratch,
)
from rotorwash.sim.combat.status import is_known, position_of
from rotorwash.sim.flight.strikes import wreck
from rotorwash.sim.model import Model
from rotorwash.sim.state.effects import MID_AIR, Effects
from rotorwash.sim.state.state import State

_LOSSES: tuple[tuple[LossCause, str], ...] = (
    ("line_of_sight", "lost sight of its target"),
    ("field_of_view", "has overshot"),
    ("decoy", "has gone for a decoy"),
    ("target_gone", "has no target left"),
)
_WARNINGS = {
    ThreatLevel.TRACKING: "Tracked by",
    ThreatLevel.FIRING: "Under fire from",
    ThreatLevel.MISSILE: "Missile from",
}


def read_notes(model: Model, state: State, scratch: Scratch, effects: Effects, count: int) -> list[Event]:
    events: list[Event] = []
    notes = as_array(scratch.notes)[:count].tolist()
    # A collision is told from both aircraft's speeds, before either is stopped.
    for hit in [_collision(model, state, each[1], each[2]) for each in notes if each[0] == COLLIDED]:
        is_vehicle = hit.by >= len(state.aircraft)
        events += (hit, *(ram(model, state, hit.by, hit.entity, hit.amount) if is_vehicle else ()))
    for kind, entity, other, detail in notes:
        if kind == FRIGHTENED:
            take_cover(model, state, entity, other)
        elif kind == DOWN:
            events += destroy(model, state, entity, int(state.battle.actors[entity].attacker))
        elif kind == COLLIDED:
            wreck(state.aircraft[entity], effects, MID_AIR, float(other), 0.0)
        else:
            events += _told(model, state, kind, entity, other, detail)
    return events


def _clock_position(state: State, aircraft: int, place_m: Vec3) -> str:
    apart_m = place_m - position_of(state, aircraft)
    return o_clock(bearing(apart_m.x, apart_m.y) - state.battle.actors[aircraft].heading_rad)


def _told(model: Model, state: State, kind: int, entity: int, other: int, detail: int) -> list[Event]:
    cast, tick = model.cast, state.tick
    name = cast.entities[entity].name
    if kind == SPOTTED and cast.entities[other].side == Side.FRIENDLY:
        if other >= len(cast.flyers):
            return [Spotted(tick, f"{cast.entities[other].name} reports {name}", entity, -1)]
        place_m = position_of(state, entity)
        apart_m = place_m - position_of(state, other)
        range_km = hypot(apart_m.x, apart_m.y) / 1000.0
        text = f"{name}, {_clock_position(state, other, place_m)}, {range_km:.1f} km"
        return [Spotted(tick, text, entity, other)]
    if kind == FIRED:
        chain, at = cast.weapons[detail], f" at {cast.entities[other].name}" if other >= 0 else ""
        return [Fired(tick, f"{name} fires {chain.weapon.name}{at}", entity, chain.id, other)]
    if kind == WITHHELD:
        return [FireWithheld(tick, f"{name} must wait to fire: the air is full of rounds", entity)]
    if kind == LOST:
        chain, (cause, words) = cast.weapons[detail // CAUSES], _LOSSES[detail % CAUSES]
        return [GuidanceLost(tick, f"{name}'s {chain.weapon.name} {words}", entity, chain.id, other, cause)]
    if kind == WARNED and cast.entities[entity].side == Side.FRIENDLY:
        who = cast.entities[other].name if is_known(state, Side.FRIENDLY, other) else "an unseen enemy"
        where = _clock_position(state, entity, position_of(state, other))
        text = f"{_WARNINGS[ThreatLevel(detail)]} {who}, {where}"
        return [Warned(tick, text, entity, other, detail)]
    if kind == SPENT and entity < len(cast.flyers):
        spent = cast.flyers[entity].profile.stores[other - model.forces.arsenal.traits[entity].stores.first]
        what = f"{spent.side} door gun" if spent.gunner else cast.weapons[detail].weapon.name
        return [StoresChanged(tick, f"{name}: {what} spent", entity, "spent")]
    return []


def _collision(model: Model, state: State, aircraft: int, other: int) -> Hit:
    """Its amount is the closing speed, in metres a second."""
    actors, entities = state.battle.actors, model.cast.entities
    closing_mps = vec(actors[other].velocity_mps) - vec(actors[aircraft].velocity_mps)
    text = f"{entities[aircraft].name} has collided with {entities[other].name}"
    way = direction_of(vec(actors[aircraft].position_m) - vec(actors[other].position_m))
    return Hit(
        state.tick,
        text,
        aircraft,
        other,
        "",
        "collision",
        float(length(closing_mps)),
        (float(way.x), float(way.y), float(way.z)),
        1,
        "QUALITATIVE_EFFECT_ONLY",
        "airframe",
    )
