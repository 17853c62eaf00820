"""A mission's places, resolved to metres on its theatre and checked against it."""

import math
from itertools import accumulate, pairwise
from typing import NamedTuple

from rotorwash.base.errors import quoted, suggestion
from rotorwash.content.document import KeyPath
from rotorwash.content.missions.spec import MissionSpec
from rotorwash.content.position import Position
from rotorwash.content.schema import SpecReader
from rotorwash.content.theatres.theatre import Theatre


class Pad(NamedTuple):
    name: str
    x_m: float
    y_m: float
    radius_m: float


class Waypoint(NamedTuple):
    """A point of the route, with the speed and the height above the ground to fly to it at."""

    name: str
    x_m: float
    y_m: float
    radius_m: float
    speed_mps: float
    height_m: float


class Plan(NamedTuple):
    pads: tuple[Pad, ...]
    start_x_m: float
    start_y_m: float
    route: tuple[Waypoint, ...]
    """The last point is the pad to land on."""

    @property
    def points_m(self) -> list[tuple[float, float]]:
        """The start, and then each point of the route."""
        return [(self.start_x_m, self.start_y_m), *((point.x_m, point.y_m) for point in self.route)]

    @property
    def distances_m(self) -> list[float]:
        """How far along the route each of `points_m` is."""
        return [0.0, *accumulate(math.dist(*leg) for leg in pairwise(self.points_m))]

    @property
    def length_m(self) -> float:
        return self.distances_m[-1]


_NOWHERE = Pad("", 0.0, 0.0, 0.0)


def plan_mission(spec: MissionSpec, theatre: Theatre, reader: SpecReader) -> Plan:
    """Faults are noted in the reader, and the plan is only of use if there are none."""
    pads: dict[str, Pad] = {}
    for index, pad in enumerate(spec.pads):
        if pad.name.casefold() in pads:
            reader.refuse(("pads", index, "name"), f"another pad is also called {quoted(pad.name)}")
        pads[pad.name.casefold()] = Pad(
            pad.name, *_metres(pad, theatre, reader, ("pads", index)), pad.radius_m
        )

    def pad_called(name: str, path: KeyPath) -> Pad:
        if name.casefold() not in pads:
            hint = suggestion(name, (pad.name for pad in pads.values()))
            reader.refuse(path, f"no pad is called {quoted(name)}{hint}")
        return pads.get(name.casefold(), _NOWHERE)

    player, route = spec.player, spec.route
    start = (0.0, 0.0)
    if player.pad and not player.airborne:
        home = pad_called(player.pad, ("player", "pad"))
        start = (home.x_m, home.y_m)
    elif player.airborne and not player.pad:
        start = _metres(player.airborne, theatre, reader, ("player", "airborne"))
    else:
        reader.refuse(("player",), "give either `pad`, the name of a pad to start on, or `airborne`")

    waypoints = [
        Waypoint(
            point.name,
            *_metres(point, theatre, reader, ("route", "waypoints", index)),
            point.radius_m,
            point.speed_mps or route.speed_mps,
            point.height_m or route.height_m,
        )
        for index, point in enumerate(route.waypoints)
    ]
    waypoints.append(
        Waypoint(*pad_called(route.land_at, ("route", "land_at")), route.speed_mps, route.height_m)
    )
    return Plan(tuple(pads.values()), *start, tuple(waypoints))


def _metres(position: Position, theatre: Theatre, reader: SpecReader, path: KeyPath) -> tuple[float, float]:
    half_x_m, half_y_m = theatre.half_size_m
    match position.x_m, position.y_m, position.latitude, position.longitude:
        case float(x_m), float(y_m), None, None:
            found = f"x {x_m:,.0f} m, y {y_m:,.0f} m"
            extent = f"x ±{half_x_m:,.0f} m and y ±{half_y_m:,.0f} m"
        case None, None, float(latitude), float(longitude):
            x_m, y_m = theatre.projection.to_metres(latitude, longitude)
            south, west = theatre.projection.to_degrees(-half_x_m, -half_y_m)
            north, east = theatre.projection.to_degrees(half_x_m, half_y_m)
            found = f"{latitude}, {longitude}"
            extent = f"latitude {south:.4f} to {north:.4f} and longitude {west:.4f} to {east:.4f}"
        case _:
            reader.refuse(path, "give either `x_m` and `y_m`, or `latitude` and `longitude`")
            return 0.0, 0.0
    if not theatre.contains(x_m, y_m):
        reader.refuse(path, f"{found} is off the map, which covers {extent}")
    return x_m, y_m
