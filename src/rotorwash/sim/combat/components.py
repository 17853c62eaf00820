"""An aircraft's damage, by component, and what each does to the flight model."""

import math
from itertools import accumulate

from rotorwash.base import draws
from rotorwash.content.missions.cast import Flyer
from rotorwash.protocol.battle import COMPONENTS
from rotorwash.protocol.combat import Casualty, ComponentDamaged, HitType
from rotorwash.protocol.events import Event
from rotorwash.sim.flight.drivetrain import stop_engines
from rotorwash.sim.model import Model
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.battle import FUEL
from rotorwash.sim.state.state import State

_PARTS = (*COMPONENTS, "people")
# Blast and fragments reach several components, each with about this much.
_PIECE, _MOST_PIECES = 6.0, 10
# The crew are told of a component when it is this far gone, and when it is lost.
_NOTICED = 0.25
# The share of a rotor's blade area that is gone just before the rotor is.
_LIFTING_LOSS, _TAIL_LOSS = 0.15, 0.3
_FIRE_IN_LEAKING_FUEL = 3.0


def strike_aircraft(
    model: Model, state: State, index: int, hit_type: HitType, amount: float, count: int
) -> tuple[str, list[Event]]:
    """Returns the first component that was struck. The aircraft's health is 0 if it can fly no more."""
    flyer, actor = model.cast.flyers[index], state.battle.actors[index]
    components = flyer.equipment.components
    exposures = list(accumulate(getattr(components, part).exposure for part in _PARTS))
    if hit_type == "incendiary":
        amount *= 1.0 + _FIRE_IN_LEAKING_FUEL * actor.damage[FUEL]
    pieces = min(math.ceil(amount / _PIECE), _MOST_PIECES) if hit_type in ("fragment", "explosive") else 1
    parts, events = [], []
    for _ in range(count * pieces):
        luck = _luck(state, index) * exposures[-1]
        part = next(part for part, upto in zip(_PARTS, exposures, strict=True) if luck <= upto)
        parts.append(part)
        points, toughness = amount / pieces, getattr(components, part).toughness
        if part == "people":
            spare, told = _wound(model, state, index, points / toughness)
        else:
            spare, told = _wear(model, state, index, part, points / toughness)
        events += told
        # What a component cannot take goes on into the airframe.
        if spare > 0.0 and part != "airframe":
            events += _wear(
                model, state, index, "airframe", spare * toughness / components.airframe.toughness
            )[1]
    is_twin = flyer.aircraft.twin_rotor is not None
    vital = ("airframe", "main_rotor", "tail_rotor") if is_twin else ("airframe", "main_rotor")
    people = state.external.manifest.people
    injuries = [person.injury for person in people if person.aircraft == index and person.is_crew]
    is_unmanned = bool(injuries) and min(injuries) >= 1.0
    actor.health = 0.0 if is_unmanned else 1.0 - max(actor.damage[COMPONENTS.index(each)] for each in vital)
    return parts[0], events


def _luck(state: State, index: int) -> float:
    actor = state.battle.actors[index]
    actor.blows += 1
    return abs(draws.draw(int(state.aircraft[index].seed), draws.DAMAGE, index, int(actor.blows)))


def _wound(model: Model, state: State, index: int, injury: float) -> tuple[float, list[Event]]:
    """Anyone aboard may be hit, and so may one who is on the cable or the rope."""
    people = state.external.manifest.people
    aboard = [number for number, person in enumerate(people) if person.aircraft == index]
    if not aboard or not injury:
        return injury, []
    number = aboard[int(_luck(state, index) * len(aboard))]
    person, before = people[number], people[number].injury
    person.injury = min(before + float(injury), 1.0)
    killed, wounded = int(before < 1.0 == person.injury), int(before == 0.0 and person.injury < 1.0)
    where = "" if person.is_crew else f", aboard {model.cast.flyers[index].name},"
    text = f"{model.cast.people[number].name}{where} is {'killed' if killed else 'wounded'}"
    return before + injury - 1.0, [Casualty(state.tick, text, index, wounded, killed)] * (killed or wounded)


def _wear(model: Model, state: State, index: int, part: str, share: float) -> tuple[float, list[Event]]:
    """Returns the share that is left over once the component is lost."""
    damage, slot, flyer = state.battle.actors[index].damage, COMPONENTS.index(part), model.cast.flyers[index]
    before, aircraft = float(damage[slot]), state.aircraft[index]
    damage[slot] = after = min(before + share, 1.0)
    running = float(aircraft.engines_running)
    _feed_flight(flyer, aircraft, part, before, after)
    name = "second rotor" if part == "tail_rotor" and flyer.aircraft.twin_rotor else part.replace("_", " ")
    if before < 1.0 == after:
        text = f"{flyer.name}: {name} {'holed through' if part == 'fuel' else 'lost'}"
    elif aircraft.engines_running < running:
        text = f"{flyer.name}: an engine has failed"
    elif before < _NOTICED <= after:
        text = f"{flyer.name}: {name} {'leaking' if part == 'fuel' else 'damaged'}"
    else:
        return before + share - 1.0, []
    return before + share - 1.0, [ComponentDamaged(state.tick, text, index, part, after == 1.0)]


def _feed_flight(flyer: Flyer, aircraft: Aircraft, part: str, before: float, after: float) -> None:
    match part:
        case "engines":
            engines = flyer.aircraft.powerplant.engines
            failed = math.floor(after * engines) - math.floor(before * engines)
            stop_engines(aircraft, engines, failed)
        case "transmission":
            aircraft.transmission_wear = aircraft.transmission_wear + after - before
            aircraft.engines_running *= after < 1.0
        case "main_rotor":
            aircraft.first.driven = 1.0 - _LIFTING_LOSS * after
        case "tail_rotor" if flyer.aircraft.twin_rotor:
            aircraft.second.driven = 1.0 - _LIFTING_LOSS * after
        case "tail_rotor" if aircraft.second.driven:
            aircraft.second.driven = 1.0 - _TAIL_LOSS * after if after < 1.0 else 0.0
        case "fuel":
            aircraft.leak_kgps = flyer.equipment.fuel_leak_kgps * after * after
