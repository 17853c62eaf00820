"""Turns the positions of a file into metres on its theatre, and lays out formations about them."""

from collections.abc import Sequence
from functools import cache
from math import copysign, sqrt
from typing import NamedTuple

from rotorwash.base.trig import cos, sin
from rotorwash.content.document import KeyPath
from rotorwash.content.missions.reader import MissionReader, Named
from rotorwash.content.position import Position
from rotorwash.content.theatres.theatre import Theatre

Point = tuple[float, float]

_GIVE_A_PLACE = "give either `x_m` and `y_m`, or `latitude` and `longitude`, or `at` and the name of a place"


class Area(NamedTuple):
    name: str
    x_m: float
    y_m: float
    radius_m: float

    def holds(self, x_m: float, y_m: float) -> bool:
        east_m, north_m = x_m - self.x_m, y_m - self.y_m
        return east_m * east_m + north_m * north_m <= self.radius_m * self.radius_m


class Places:
    def __init__(self, reader: MissionReader, theatre: Theatre) -> None:
        self._reader, self._theatre = reader, theatre
        self.named: Named[Area] = Named(reader, "zone, pad or waypoint")

    def metres(self, position: Position, path: KeyPath) -> Point:
        match position.x_m, position.y_m, position.latitude, position.longitude, position.at:
            case east_m, north_m, None, None, str(name):
                if not (area := self.named.find(name, (*path, "at"))):
                    self._reader.pass_over(path)
                    return 0.0, 0.0
                point = area.x_m + (east_m or 0.0), area.y_m + (north_m or 0.0)
            case float(x_m), float(y_m), None, None, None:
                point = x_m, y_m
            case None, None, float(latitude), float(longitude), None:
                point = self._theatre.projection.to_metres(latitude, longitude)
                if not self._theatre.contains(*point):
                    self._reader.refuse(path, self._off_the_map_in_degrees(latitude, longitude))
            case _:
                self._reader.lacks(path, _GIVE_A_PLACE)
                return 0.0, 0.0
        return self.on_the_map(point, path)

    def on_the_map(self, point: Point, path: KeyPath) -> Point:
        if self._theatre.contains(*point):
            return point
        half_x_m, half_y_m = self._theatre.half_size_m
        extent = f"x ±{half_x_m:,.0f} m and y ±{half_y_m:,.0f} m"
        self._reader.refuse(path, f"{in_words(point)} is off the map, which covers {extent}")
        return min(max(point[0], -half_x_m), half_x_m), min(max(point[1], -half_y_m), half_y_m)

    def _off_the_map_in_degrees(self, latitude: float, longitude: float) -> str:
        half_x_m, half_y_m = self._theatre.half_size_m
        south, west = self._theatre.projection.to_degrees(-half_x_m, -half_y_m)
        north, east = self._theatre.projection.to_degrees(half_x_m, half_y_m)
        extent = f"latitude {south:.4f} to {north:.4f} and longitude {west:.4f} to {east:.4f}"
        slips = {
            "are the two swapped?": (longitude, latitude),
            "south and west are negative": (copysign(latitude, south), copysign(longitude, west)),
        }
        fitting = (
            f"; {words}" for words, (y, x) in slips.items() if south <= y <= north and west <= x <= east
        )
        return f"{latitude}, {longitude} is off the map, which covers {extent}{next(fitting, '')}"


def is_given(position: Position) -> bool:
    return {position.x_m, position.y_m, position.latitude, position.longitude, position.at} != {None}


def in_words(point: Point) -> str:
    return f"x {point[0]:,.0f} m, y {point[1]:,.0f} m"


def distance_m(one: Point, other: Point) -> float:
    """`math.dist` is not the same to the last bit on every machine."""
    east_m, north_m = other[0] - one[0], other[1] - one[1]
    return sqrt(east_m * east_m + north_m * north_m)


def offset(point: Point, heading_rad: float, ahead_m: float, right_m: float) -> Point:
    east, north = sin(heading_rad), cos(heading_rad)
    return point[0] + ahead_m * east + right_m * north, point[1] + ahead_m * north - right_m * east


def honeycomb(count: int) -> Sequence[Point]:
    """Spots that are 1 apart, as (ahead, right): the middle, then outward, with those behind it first."""
    rings = 0
    while 1 + 3 * rings * (rings + 1) < count:
        rings += 1
    return _honeycomb(rings)[:count]


@cache
def _honeycomb(rings: int) -> list[Point]:
    span = range(-rings, rings + 1)
    cells = sorted(
        (max(abs(a), abs(b), abs(a + b)), a * a + a * b + b * b, b == 0, a + 0.5 * b, -b)
        for a in span
        for b in span
    )
    return [(ahead, -left * 0.5 * sqrt(3.0)) for *_, ahead, left in cells]
