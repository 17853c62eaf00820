"""The map's people, loads, hospitals, search areas and the spot of the player's job."""

import math
from collections import defaultdict

from rotorwash.content.missions.cast import Side
from rotorwash.content.missions.terms import BOUND_FOR_A_PLACE
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.frame import Frame, HoverUnmet
from rotorwash.protocol.messages import PLAYER
from rotorwash.protocol.work import SLIDES_FROM_M, LoadSeen, PersonSeen
from rotorwash.readings import Units
from rotorwash.view.chore import chore_of
from rotorwash.view.drawing.canvas import Node, cleared, group
from rotorwash.view.drawing.palette import (
    CARGO,
    CAUTION,
    FRIEND,
    MOTION,
    MUTED,
    ROUTE,
    WARNING,
    WHITE,
    Colour,
)
from rotorwash.view.drawing.sketch import Point, Sketch, polar
from rotorwash.view.scene.slings import Glide, load_place_m
from rotorwash.view.tactical.chart import Chart, Name

# Further out than this many metres to a unit, a party is one symbol.
_ONE_BY_ONE_TO_M = 0.6
_PERSON, _PARTY, _LEAST_LOAD, _CROSS = 5.0, 9.0, 10.0, 9.0
_LEAST_RING = 14.0
_NAMED_FROM_M = 9.0
"""So that a name stands clear of the rotor that hovers over it."""


class Carriage:
    """`node` is in units of the canvas, and lies over the aircraft, which would hide what is under them."""

    def __init__(self, node: Node, scenario: Scenario) -> None:
        self._node, self._scenario, self._glide = group(node), scenario, Glide(scenario.cast)
        self._hospitals = [
            each for each in scenario.plan.pads if each.is_hospital and each.side is Side.FRIENDLY
        ]
        self.marks: list[tuple[Point, float]] = []

    def update(self, frame: Frame, blend: float, chart: Chart, units: Units) -> list[Name]:
        node, self.marks = cleared(self._node), []
        if not frame.work.rigs:
            return []
        sketch = Sketch(halo=True)
        areas = self._areas(sketch, frame, chart)
        self._spot(sketch, frame, chart)
        loads = [self._load(sketch, frame, each, blend, chart, units) for each in frame.work.loads]
        people = self._people(sketch, frame, blend, chart)
        for pad in self._hospitals if frame.work.people else ():
            if chart.shows(place := chart.place(pad.x_m, pad.y_m), pad.radius_m / chart.unit_m):
                self._cross(sketch, polar(45.0, max(pad.radius_m / chart.unit_m, 11.0) + 8.0, place))
        sketch.attach(node)
        return [*people, *filter(None, loads), *areas]

    def _areas(self, sketch: Sketch, frame: Frame, chart: Chart) -> list[Name]:
        """Where to search for the missing, and where things are to be put down."""
        missing, names = {each.person for each in frame.work.people if not each.is_known}, []
        for status in frame.objectives:
            objective = self._scenario.objectives[status.number]
            is_search = not missing.isdisjoint(objective.people)
            is_wanted = status.standing == "open" and (is_search or objective.kind in BOUND_FOR_A_PLACE)
            if (
                is_wanted
                and objective.place_m
                and (radius := objective.radius_m / chart.unit_m) > _LEAST_RING
            ):
                place = chart.place(*objective.place_m)
                if chart.shows(place, radius):
                    _ring(sketch, place, radius, CAUTION, 1.6, dashed=is_search)
                    if is_search:
                        names.append(Name("Search area", (place[0], place[1] + radius), 0.0, CAUTION))
        return names

    def _spot(self, sketch: Sketch, frame: Frame, chart: Chart) -> None:
        if not (chore := chore_of(frame)) or not chore.spot_m or not chore.rig.job:
            return
        place, is_over = (
            chart.place(*chore.spot_m),
            chore.is_hovered and not chore.lacks(HoverUnmet.OFF_THE_SPOT),
        )
        _ring(
            sketch,
            place,
            max(chore.rig.reach_m / chart.unit_m, _LEAST_RING),
            MOTION if is_over else ROUTE,
            2.6,
        )
        if not is_over and (radius := SLIDES_FROM_M / chart.unit_m) > 2.0 * _LEAST_RING:
            _ring(sketch, place, radius, ROUTE, 1.2, dashed=True)

    def _load(
        self, sketch: Sketch, frame: Frame, load: LoadSeen, blend: float, chart: Chart, units: Units
    ) -> Name | None:
        cargo, (x_m, y_m, _) = self._scenario.cast.cargo[load.load], load_place_m(load, blend)
        if not chart.shows(place := chart.place(x_m, y_m)):
            return None
        colour = MUTED if load.damage >= 1.0 else MOTION if load.delivered_to else CARGO
        least = _LEAST_LOAD if load.aircraft < 0 else 0.6 * _LEAST_LOAD
        length, width = (
            max(side_m / chart.unit_m, least) for side_m in (cargo.kind.length_m, cargo.kind.width_m)
        )
        heading_deg = math.degrees(load.heading_rad)
        front, back = (polar(heading_deg + turn, 0.5 * length, place) for turn in (0.0, 180.0))
        sketch.strip(front, back, width, colour, 0.0)
        if load.aircraft >= 0:
            hook = chart.place(*frame.pose(load.aircraft, blend).position_m[:2])
            sketch.line([hook, place], CARGO, 1.6)
            return None
        self.marks.append((place, radius := 0.5 * max(length, width) + 2.0))
        state = (
            "ruined" if load.damage >= 1.0 else "" if load.delivered_to else units.mass.text(cargo.mass_kg)
        )
        return Name(f"{cargo.name} · {state}" if state else cargo.name, place, radius, colour)

    def _people(self, sketch: Sketch, frame: Frame, blend: float, chart: Chart) -> list[Name]:
        parties: dict[tuple[str, bool, str], list[tuple[PersonSeen, Point]]] = defaultdict(list)
        for one, (x_m, y_m, _) in zip(
            frame.work.people, self._glide.at(frame, blend).people_m.tolist(), strict=True
        ):
            if one.where in ("hoist", "rope"):
                if one.aircraft == PLAYER or chart.unit_m < _ONE_BY_ONE_TO_M:
                    _person(sketch, one, chart.place(one.x_m, one.y_m), _PERSON + 1.5)
            elif one.where == "ground" and one.is_known and chart.shows(place := chart.place(x_m, y_m)):
                party = self._scenario.cast.people[one.person].party
                parties[party, one.is_waiting, one.delivered_to].append((one, place))
        names = []
        for (party, is_waiting, _), members in parties.items():
            worst, place = min(
                members, key=lambda each: (each[0].health == "killed", each[0].left_s or math.inf)
            )
            if chart.unit_m < _ONE_BY_ONE_TO_M:
                for one, at in members:
                    _person(sketch, one, at, _PERSON)
                    self.marks.append((at, _PERSON))
            else:
                _person(sketch, worst, place, _PARTY if is_waiting else _PERSON)
            count = f" ×{len(members)}" if len(members) > 1 else ""
            names.append(
                Name(
                    party + count,
                    place,
                    max(_PARTY + 12.0, _NAMED_FROM_M / chart.unit_m),
                    _colour(worst),
                    is_vital=is_waiting,
                )
            )
        return names

    def _cross(self, sketch: Sketch, place: Point) -> None:
        sketch.circle(place, _CROSS, WHITE)
        sketch.box(place, 1.3 * _CROSS, 0.45 * _CROSS, WARNING).box(
            place, 0.45 * _CROSS, 1.3 * _CROSS, WARNING
        )
        self.marks.append((place, _CROSS))


def _colour(one: PersonSeen) -> Colour:
    return {"fit": FRIEND, "wounded": WARNING, "killed": MUTED}[one.health]


def _person(sketch: Sketch, one: PersonSeen, place: Point, radius: float) -> None:
    """A disc, with a bar for a litter, an upright too for a wound, and a white rim for one who waits."""
    sketch.circle(place, radius, _colour(one))
    if one.is_waiting:
        sketch.circle(place, radius, WHITE, outline=1.6)
    if one.is_lying:
        sketch.box(place, 1.3 * radius, 0.4 * radius, WHITE)
    if one.health == "wounded":
        sketch.box(place, 0.4 * radius, 1.3 * radius, WHITE)


def _ring(
    sketch: Sketch, place: Point, radius: float, colour: Colour, width: float, dashed: bool = False
) -> None:
    for degrees in range(0, 360, 8):
        sketch.line(
            [polar(degrees, radius, place), polar(degrees + (4 if dashed else 8), radius, place)],
            colour,
            width,
        )
