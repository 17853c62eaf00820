"""What the menus' maps show: before a sortie only what the side is told, and after it what happened."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from rotorwash.content.editing.routing import Stop
from rotorwash.content.missions.cast import Flyer, Side, Unit
from rotorwash.content.missions.objectives import Objective
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.commands import PLAYER
from rotorwash.records.recording import Recording
from rotorwash.records.reports.summary import tracked
from rotorwash.records.reports.tally import Tally
from rotorwash.view.drawing.palette import faded
from rotorwash.view.menus.plot import Line, Mark, Plot, Ring
from rotorwash.view.tactical.forces import air_defence_reach_m
from rotorwash.view.tactical.inks import BLACK, BLUE, MAGENTA, RED

_AMBER, _GREEN = (0.8, 0.48, 0.0, 1.0), (0.05, 0.5, 0.22, 1.0)
_STANDINGS = {"open": _AMBER, "met": _GREEN, "failed": RED}
_SIDES = {Side.FRIENDLY: BLUE, Side.ENEMY: RED, Side.NEUTRAL: BLACK}
_MOST_UNITS, _MOST_RINGS, _MOST_POINTS = 250, 24, 400
_NUMBERED = re.compile(r" \d+$")


def route_plot(scenario: Scenario, stops: Sequence[Stop], chosen: int | None = None) -> Plot:
    start_m = scenario.plan.points_m[0]
    marks = [] if chosen is None else [Mark("chosen", stops[chosen].place_m)]
    marks += (
        Mark("waypoint", each.place_m, MAGENTA, each.name, str(number), is_spent=bool(each.fixed_by))
        for number, each in enumerate(stops[:-1], 1)
    )
    if scenario.mission.spec.player.airborne:
        marks.append(Mark("dot", start_m, MAGENTA, "Start"))
    return Plot((Line((start_m, *(each.place_m for each in stops)), MAGENTA, 2.4),), (), tuple(marks))


def briefed_plot(scenario: Scenario) -> Plot:
    """All but the route."""
    cast, plan = scenario.cast, scenario.plan
    aims = [
        Mark("objective", each.place_m, _AMBER, each.title)
        for each in scenario.objectives
        if each.place_m and _is_placed(scenario, each)
    ]
    known = [
        (entity, each)
        for entity, each in enumerate(cast.entities)
        if entity not in cast.flight and _is_known(each)
    ]
    threats = [
        Ring((each.x_m, each.y_m), reach_m, RED, is_threat=True)
        for entity, each in known
        if each.side is Side.ENEMY and (reach_m := air_defence_reach_m(cast, entity))
    ]
    threats.sort(key=lambda each: -each.radius_m)
    zones = [Ring((each.x_m, each.y_m), each.radius_m, faded(BLACK, 0.6)) for each in plan.zones]
    marks = (
        *_pads(scenario),
        *aims,
        *_consignments(scenario),
        *_units([each for _, each in known[:_MOST_UNITS]]),
        *(Mark("zone", (each.x_m, each.y_m + each.radius_m), BLACK, each.name) for each in plan.zones),
    )
    return Plot((), (*zones[:_MOST_UNITS], *threats[:_MOST_RINGS]), marks)


def flown_plot(recording: Recording, tally: Tally) -> Plot:
    scenario, columns = recording.scenario, recording.track.columns
    lines, marks = [Line(scenario.plan.points_m, faded(MAGENTA, 0.55), 1.4)], list[Mark]()
    step = max(1, len(recording.track.ticks) // _MOST_POINTS)
    for aircraft in reversed([each for each in tracked(recording) if each in scenario.cast.flight]):
        points_m = list(zip(*(columns[axis][:, aircraft].tolist() for axis in ("x_m", "y_m")), strict=True))
        ink, width = (BLACK, 2.4) if aircraft == PLAYER else (BLUE, 1.3)
        lines.append(Line([*points_m[::step], points_m[-1]], ink, width))
        name, is_lost = scenario.cast.flyers[aircraft].name, not columns["alive"][-1, aircraft]
        marks.insert(0, Mark("unit", points_m[-1], ink, name, "helicopter", is_spent=is_lost))
    marks += _pads(scenario)
    marks += (
        Mark("objective", each.place_m, _STANDINGS[each.standing], each.title)
        for each in recording.changes.objectives[-1][1]
        if each.place_m
    )
    marks += (
        Mark("unit", spot, sign="tank", side=each.side, is_spent=True)
        if each.destroyed
        else Mark("dot", spot, _SIDES[each.side], side=each.side)
        for each in tally.spots[:_MOST_UNITS]
        for spot in [(each.x_m, each.y_m)]
    )
    return Plot(tuple(lines), (), tuple(marks))


def _is_placed(scenario: Scenario, objective: Objective) -> bool:
    """One that waits for a reconnaissance has no place yet, as in flight."""
    waits = any(scenario.objectives[each].kind == "reconnoitre" for each in objective.after)
    is_sought = any(scenario.cast.people[each].is_missing for each in objective.people)
    is_told = objective.kind != "land" and not waits and (objective.radius_m > 0.0 or not is_sought)
    is_the_flight = not objective.radius_m and PLAYER in objective.entities
    return is_told and not is_the_flight and not objective.hidden


def _is_known(entity: Flyer | Unit) -> bool:
    return not entity.reserve and (
        entity.side is Side.FRIENDLY or (isinstance(entity, Unit) and entity.briefed)
    )


def _pads(scenario: Scenario) -> Iterator[Mark]:
    pads = (each for each in scenario.plan.pads if each.side is not Side.ENEMY)
    return (Mark("pad", (each.x_m, each.y_m), _SIDES[each.side], each.name, "H") for each in pads)


def _consignments(scenario: Scenario) -> Iterator[Mark]:
    yield from (Mark("dot", (each.x_m, each.y_m), _AMBER, each.name) for each in scenario.cast.cargo)
    waiting = {each.party: each for each in scenario.cast.people if each.aboard < 0 and not each.is_missing}
    yield from (Mark("dot", (each.x_m, each.y_m), _GREEN, party) for party, each in waiting.items())


def _units(entities: Sequence[Flyer | Unit]) -> Iterator[Mark]:
    """A group is named once."""
    for name, members in groupby(entities, key=lambda each: _NUMBERED.sub("", each.name)):
        for index, each in enumerate(members):
            yield Mark(
                "unit", (each.x_m, each.y_m), _SIDES[each.side], "" if index else name, _look(each), each.side
            )


def _look(entity: Flyer | Unit) -> str:
    if isinstance(entity, Flyer):
        return "helicopter"
    return entity.vehicle.look if entity.vehicle else "structure"
