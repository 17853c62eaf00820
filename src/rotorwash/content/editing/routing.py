"""The flight's route as the player may change it, and which of its points the mission needs."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from rotorwash.base.errors import quoted
from rotorwash.base.units import si_name
from rotorwash.content.editing.amending import Data, put
from rotorwash.content.missions.helipads import places_named_in
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.missions.reader import folded
from rotorwash.content.missions.spec import Route, WaypointSpec
from rotorwash.content.position import Position
from rotorwash.content.scenario import Scenario

_NAMES = "Alpha Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliett Kilo Lima Mike November Oscar Papa"
_FROM_THE_EDGE_M = 100.0


class Stop(NamedTuple):
    """A waypoint or the landing, with the speed and the height of the leg that leads to it."""

    name: str
    place_m: Point
    speed_mps: float
    height_m: float
    source: int | None = None
    """Its number in the mission's own route, unless the player added it."""
    fixed_by: str = ""
    """Why it can be neither moved nor deleted."""


def stops_of(scenario: Scenario) -> tuple[Stop, ...]:
    """The last is the landing."""
    reasons = [*_reasons(scenario), "The sortie ends on this pad."]
    return tuple(
        Stop(each.name, (each.x_m, each.y_m), each.speed_mps, each.height_m, index, reasons[index])
        for index, each in enumerate(scenario.plan.route)
    )


def write_route(data: Data, issued: Scenario, stops: Sequence[Stop]) -> None:
    """`data` is that of `issued`, whose route the stops were made from."""
    route, own = data.setdefault("route", {}), _own_names(issued)
    written, route["waypoints"] = route.get("waypoints", []), []
    for stop in stops[:-1]:
        table = {} if stop.source is None else written[stop.source]
        was_m = None if stop.source is None else issued.plan.route[stop.source][1:3]
        # One that was measured from another waypoint must not move, or be lost, with that one.
        if stop.place_m != was_m or folded(table.get("at", "")) in own:
            table = {
                key: each for key, each in table.items() if si_name(key) not in Position.__struct_fields__
            }
            table["x_m"], table["y_m"] = stop.place_m
        if folded(table.get("at", "")) != folded(stop.name):
            table["name"] = stop.name
        route["waypoints"].append(table)
    for table, stop in zip((*route["waypoints"], route), stops, strict=True):
        put(table, "speed_mps", stop.speed_mps)
        put(table, "height_m", stop.height_m)


def new_stop(issued: Scenario, stops: Sequence[Stop], before: int, place_m: Point) -> Stop:
    """It is flown to as the stop that it comes before is."""
    return Stop(_new_name(issued, stops), on_the_map(issued, place_m), *stops[before][2:4])


def moved(issued: Scenario, stops: Sequence[Stop], index: int, place_m: Point) -> Stop:
    """One that was named for the zone or the pad under it gets a name of its own."""
    stop = stops[index]
    is_borrowed = stop.source is not None and not issued.mission.spec.route.waypoints[stop.source].name
    is_borrowed = is_borrowed and stop.name == issued.plan.route[stop.source or 0].name
    name = _new_name(issued, stops) if is_borrowed else stop.name
    return stop._replace(name=name, place_m=on_the_map(issued, place_m))


def on_the_map(scenario: Scenario, place_m: Point) -> Point:
    reach_x_m, reach_y_m = (max(each - _FROM_THE_EDGE_M, 0.0) for each in scenario.theatre.half_size_m)
    return min(max(place_m[0], -reach_x_m), reach_x_m), min(max(place_m[1], -reach_y_m), reach_y_m)


def legs_m(scenario: Scenario, stops: Sequence[Stop]) -> list[float]:
    places_m = [each.place_m for each in stops]
    return list(map(distance_m, [scenario.plan.points_m[0], *places_m], places_m))


def flying_time_s(scenario: Scenario, stops: Sequence[Stop]) -> float:
    """In still air, with nothing for the take-off, the work or the landing."""
    return sum(leg_m / stop.speed_mps for leg_m, stop in zip(legs_m(scenario, stops), stops, strict=True))


def nearest_leg(scenario: Scenario, stops: Sequence[Stop], place_m: Point) -> int:
    """The stop before which a visit to this place adds the least distance."""
    starts_m = [scenario.plan.points_m[0], *(each.place_m for each in stops)]

    def detour_m(index: int) -> float:
        start_m, end_m = starts_m[index : index + 2]
        return distance_m(start_m, place_m) + distance_m(place_m, end_m) - distance_m(start_m, end_m)

    return min(range(len(stops)), key=detour_m)


def _new_name(issued: Scenario, stops: Sequence[Stop]) -> str:
    """One that the mission has nowhere, since a waypoint would take a name from what comes after it."""
    text, taken = folded(issued.mission.document.text), {folded(each.name) for each in stops}
    names = (f"{name} {lap}" if lap > 1 else name for lap in count(1) for name in _NAMES.split())
    return next(each for each in names if folded(each) not in taken and folded(each) not in text)


def _own_names(scenario: Scenario) -> dict[str, int]:
    """The names that mean a waypoint. A zone, a pad or an earlier waypoint keeps a name that both have."""
    plan = scenario.plan
    written: Sequence[WaypointSpec] = scenario.mission.spec.route.waypoints
    others = {folded(each.name) for each in plan.zones} | {folded(each.name) for each in plan.pads}
    names = {folded(plan.route[index].name): index for index in reversed(range(len(written)))}
    return {name: index for name, index in names.items() if name not in others}


def _reasons(scenario: Scenario) -> Iterator[str]:
    """For each waypoint. None gives away what is hidden."""
    spec, own = scenario.mission.spec, _own_names(scenario)
    needs = dict.fromkeys(places_named_in(replace(spec, route=Route())), "Other things are placed from it.")
    needs |= dict.fromkeys(places_named_in(spec.triggers), "The mission waits for someone to get there.")
    for written, objective in zip((*spec.objectives, *spec.steps), scenario.objectives, strict=True):
        title = "An objective" if objective.hidden else f"The objective {quoted(objective.title)}"
        needs |= dict.fromkeys(places_named_in(written), f"{title} needs it.")
    for index, point in enumerate(scenario.plan.route[:-1]):
        yield needs.get(folded(point.name), "") if own.get(folded(point.name)) == index else ""
