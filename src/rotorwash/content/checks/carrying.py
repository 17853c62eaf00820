"""Finds people and cargo that nobody could carry, or carry in time."""

import math
from collections.abc import Iterator

from rotorwash.base.errors import quoted
from rotorwash.base.units import KNOT
from rotorwash.content.document import KeyPath
from rotorwash.content.missions.cast import Cargo, Flyer, Person, Side
from rotorwash.content.missions.fitness import greatest_load_kg, lack_of, shared_lack
from rotorwash.content.missions.objectives import Objective
from rotorwash.content.missions.places import distance_m
from rotorwash.content.missions.reader import MissionReader
from rotorwash.content.scenario import Scenario
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.forces import EquipmentSpec
from rotorwash.content.techref.profile import resolve_profile

# Nobody does better than this speed, and this long at each stop.
_FASTEST_KT, _STOP_S = 160, 30.0

Hitch = tuple[KeyPath, str]


def inspect_carrying(scenario: Scenario, reader: MissionReader) -> None:
    cast = scenario.cast
    for index, objective in enumerate(scenario.objectives):
        subjects: list[Person | Cargo] = [cast.people[each] for each in objective.people]
        subjects += (cast.cargo[each] for each in objective.loads)
        found = (next(_hitches(scenario, index, each), None) for each in subjects)
        hitches = [each for each in found if each]
        if hitches and len(subjects) - len(hitches) < objective.needed and reader.is_flawless(hitches[0][0]):
            reader.refuse(*hitches[0])


def _hitches(scenario: Scenario, index: int, subject: Person | Cargo) -> Iterator[Hitch]:
    cast, objective = scenario.cast, scenario.objectives[index]
    is_aboard = isinstance(subject, Person) and subject.aboard >= 0
    if isinstance(subject, Person) and is_aboard and objective.kind != "hoist":
        flyers = [cast.flyers[subject.aboard]]
    else:
        flyers, is_aboard = [cast.flyers[each] for each in cast.flight], False
    if lack := shared_lack(flyers, objective.kind, subject):
        name = quoted(subject.party if isinstance(subject, Person) else subject.name)
        cause = f"nobody in the flight has {lack.what} for {name}"
        if is_aboard:
            cause = f"{name} starts aboard {quoted(flyers[0].name)}, which lacks {lack.what}"
        elif isinstance(subject, Cargo) and lack.is_mass:
            most = f"the most that one of the flight lifts is {max(map(greatest_load_kg, flyers)):,.0f} kg"
            cause = f"{name} weighs {subject.mass_kg:,.0f} kg, and {most}"
        types = " or ".join(map(quoted, _types_that_can(scenario, objective, subject)))
        advice = f"use {types}" if types else "no type can, so lower its `mass_kg`"
        yield ("objectives", index), f"this can never be met: {cause}; {advice}"
    elif isinstance(subject, Person) and 0.0 < subject.injury < 1.0:
        lasts_s = subject.lasts_s or (1.0 - subject.injury) * subject.kind.bleeds_out_s
        able = (each for each in flyers if not lack_of(each, objective.kind, subject))
        least_s = min(_least_s(scenario, objective, subject, each) for each in able)
        if lasts_s < least_s:
            needs = f"{quoted(objective.title)} takes {least_s / 60:.1f} even at {_FASTEST_KT} kt"
            advice = f"try `lasts_min = {math.ceil(2.0 * least_s / 60.0) + 3}`"
            cause = f"{quoted(subject.party)} dies after {lasts_s / 60:.1f} minutes, and {needs}; {advice}"
            yield (*subject.written_at, *("lasts_s",) * bool(subject.lasts_s)), cause


def _least_s(scenario: Scenario, objective: Objective, person: Person, flyer: Flyer) -> float:
    here = flyer.x_m, flyer.y_m
    stops = [] if person.aboard >= 0 else [(person.x_m, person.y_m)]
    if objective.kind == "rescue":
        hospitals = (pad[1:3] for pad in scenario.plan.pads if pad.is_hospital and pad.side == Side.FRIENDLY)
        stops.append(min(hospitals, key=lambda each: distance_m(each, [here, *stops][-1])))
    elif objective.kind == "drop_off" and objective.place_m:
        stops.append(objective.place_m)
    return math.fsum(map(distance_m, [here, *stops], stops)) / (_FASTEST_KT * KNOT) + _STOP_S * len(stops)


def _types_that_can(scenario: Scenario, objective: Objective, subject: Person | Cargo) -> Iterator[str]:
    catalogue = scenario.catalogue
    for record in map(catalogue.record, catalogue.ids("aircraft")):
        if record.pending:
            continue
        aircraft = record.spec(AircraftSpec)
        flyer = scenario.cast.flyers[0]._replace(
            aircraft=aircraft,
            equipment=catalogue.record(aircraft.equipment).spec(EquipmentSpec),
            profile=resolve_profile(aircraft, 0.0),
        )
        if not lack_of(flyer, objective.kind, subject):
            yield record.id
