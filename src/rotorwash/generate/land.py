"""A part of a theatre on a coarse grid, with what a planner asks of it: what is firm, open or in sight.

Nothing here calls a NumPy function whose last bit depends on the machine, as `np.sin` and `np.hypot` do.
"""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.trig import TURN, cos, sin
from rotorwash.content.missions.places import Point
from rotorwash.content.scenery.rasters import Numbers, blurred, cells_under, points_along, spread
from rotorwash.content.scenery.scenery import VILLAGE, WATER, WOODS, Scenery
from rotorwash.content.scenery.survey import roads_of
from rotorwash.content.theatres.ground import height_at, heights_at
from rotorwash.generate.dice import Dice

Mask = NDArray[np.bool_]

CLEARED_M = 220.0
"""No tree is left this near to a target."""
_EDGE_M = 300.0
_VALLEY_M = 700.0
_SAMPLES = 3
_SIGHT_STEPS = 28
_VEHICLE_M, _PERCH_M = 2.0, 45.0
_PERCH_RANGES_M, _PERCH_BEARINGS = (900.0, 1600.0, 2400.0), 12
_SITES_TRIED = 24
_GENTLE, _STEEP = 0.16, 0.4


class UnsuitableError(Exception):
    """This part of the theatre will not do. It says why, to follow the word "because"."""


class Land:
    """Each array has a value for each cell, by row and column."""

    def __init__(self, scenery: Scenery, centre: Point, reach_m: float, step_m: float) -> None:
        self.scenery, self.step_m = scenery, step_m
        halves_m = -scenery.ground.west_m, -scenery.ground.south_m
        self.x_m, self.y_m = np.meshgrid(*map(self._axis_m, centre, halves_m, (reach_m, reach_m)))
        self.height_m = heights_at(scenery.ground, self.x_m, self.y_m)
        offsets_m = [step_m * (each + 0.5 - 0.5 * _SAMPLES) / _SAMPLES for each in range(_SAMPLES)]
        samples = [(self.x_m + east_m, self.y_m + north_m) for east_m in offsets_m for north_m in offsets_m]
        kinds = np.array([scenery.cover.kinds[cells_under(scenery.cover, *each)] for each in samples])
        self.wet: Mask = (kinds == WATER).sum(0) > 0
        self.built: Mask = (kinds == VILLAGE).sum(0) > 0
        self.wooded: Numbers = (kinds == WOODS).sum(0) / len(samples)
        rises_m = [
            np.abs(heights_at(scenery.ground, self.x_m + east_m, self.y_m + north_m) - self.height_m)
            for east_m, north_m in ((40.0, 0.0), (-40.0, 0.0), (0.0, 40.0), (0.0, -40.0))
        ]
        east_m, north_m = np.maximum(*rises_m[:2]), np.maximum(*rises_m[2:])
        self.slope: Numbers = np.sqrt(east_m * east_m + north_m * north_m) / 40.0
        self.firm: Mask = ~spread(self.wet | self.built, 1, 1) & (self.slope < _STEEP)
        self.road_m = self._roads()
        """For each cell that a road crosses, the point of it that is nearest to the middle."""

    @cached_property
    def prominence_m(self) -> Numbers:
        """How far each cell is above the ground round about. In a valley it is negative."""
        heights_m = self.height_m.astype(np.float32)
        return (heights_m - blurred(heights_m, math.ceil(_VALLEY_M / self.step_m))).astype(np.float64)

    def cell(self, point: Point) -> int:
        """Its number, counting along the rows."""
        rows, columns = self.x_m.shape
        column = round((point[0] - float(self.x_m[0, 0])) / self.step_m)
        row = round((point[1] - float(self.y_m[0, 0])) / self.step_m)
        return int(min(max(row, 0), rows - 1) * columns + min(max(column, 0), columns - 1))

    def point(self, cell: int) -> Point:
        return float(self.x_m.flat[cell]), float(self.y_m.flat[cell])

    def altitude_m(self, point: Point) -> float:
        return height_at(self.scenery.ground, *point)

    def range_m(self, point: Point) -> Numbers:
        east_m, north_m = self.x_m - point[0], self.y_m - point[1]
        return np.sqrt(east_m * east_m + north_m * north_m)

    def ring(self, centre: Point, nearest_m: float, farthest_m: float) -> Mask:
        range_m = self.range_m(centre)
        return (range_m >= nearest_m) & (range_m <= farthest_m)

    def inside(self, margin_m: float) -> Mask:
        """At least this far from the theatre's edge."""
        ground = self.scenery.ground
        return (np.abs(self.x_m) <= -ground.west_m - margin_m) & (
            np.abs(self.y_m) <= -ground.south_m - margin_m
        )

    def sector(self, centre: Point, bearing_rad: float, half_width_rad: float) -> Mask:
        ahead_m = (self.x_m - centre[0]) * sin(bearing_rad) + (self.y_m - centre[1]) * cos(bearing_rad)
        return ahead_m >= cos(half_width_rad) * self.range_m(centre)

    def some(self, dice: Dice, where: Mask, count: int) -> list[int]:
        """Cells of firm ground, and of gentle ground if there is much of that."""
        firm = where & self.firm
        gentle = firm & (self.slope < _GENTLE)
        cells = np.flatnonzero(gentle if gentle.sum() >= count else firm)
        return [int(cells[dice.whole(0, len(cells) - 1)]) for _ in range(count)] if len(cells) else []

    def open_site(self, dice: Dice, where: Mask) -> Point | None:
        """Firm ground that a helicopter can see from many sides, and that needs few trees felled."""

        def merit(cell: int) -> float:
            drawbacks = 0.4 * self.wooded.flat[cell] + self.slope.flat[cell]
            return self.openness(self.point(cell)) - float(drawbacks)

        cells = self.some(dice, where, _SITES_TRIED)
        return self.point(max(cells, key=merit)) if cells else None

    def openness(self, point: Point) -> float:
        """The share of the places round about from which a helicopter, low over the trees, sees it."""
        turns_rad = [TURN * each / _PERCH_BEARINGS for each in range(_PERCH_BEARINGS)]
        x_m = np.array([point[0] + range_m * sin(a) for range_m in _PERCH_RANGES_M for a in turns_rad])
        y_m = np.array([point[1] + range_m * cos(a) for range_m in _PERCH_RANGES_M for a in turns_rad])
        return int(self._sees(point, x_m, y_m, _PERCH_M).sum()) / len(x_m)

    def in_sight(self, point: Point, range_m: float, height_m: float) -> Mask:
        """Where one who stands there sees a helicopter that is this high over the trees."""
        seen = self.range_m(point) <= range_m
        seen[seen.copy()] = self._sees(point, self.x_m[seen], self.y_m[seen], height_m)
        return seen

    def _sees(self, point: Point, x_m: Numbers, y_m: Numbers, height_m: float) -> Mask:
        skyline, eye_m = self.scenery.skyline, self.altitude_m(point) + _VEHICLE_M
        east_m, north_m = x_m - point[0], y_m - point[1]
        up_m = heights_at(skyline, x_m, y_m) + height_m - eye_m
        # Closer together at the near end, where the line is low.
        shares = np.arange(1.0, _SIGHT_STEPS)[:, None] / _SIGHT_STEPS
        shares = shares * (0.3 + 0.7 * shares)
        along = point[0] + shares * east_m, point[1] + shares * north_m
        is_cleared = shares * np.sqrt(east_m * east_m + north_m * north_m) < CLEARED_M
        top_m = np.where(is_cleared, heights_at(self.scenery.ground, *along), heights_at(skyline, *along))
        seen: Mask = (top_m > eye_m + shares * up_m).sum(0) == 0
        return seen

    def _axis_m(self, centre_m: float, half_m: float, reach_m: float) -> Numbers:
        room_m = max(half_m - _EDGE_M, 0.0)
        first = math.ceil(max(centre_m - reach_m, -room_m) / self.step_m)
        last = math.floor(min(centre_m + reach_m, room_m) / self.step_m)
        return np.arange(first, last + 1, dtype=np.float64) * self.step_m

    def _roads(self) -> dict[int, Point]:
        points_m = points_along((each.points_m for each in roads_of(self.scenery)), 20.0)[:, :2]
        corners_m = [self.point(0), self.point(self.x_m.size - 1)]
        points_m = points_m[((points_m >= corners_m[0]) & (points_m <= corners_m[1])).all(1)]
        aside_m = np.abs(points_m - np.round(points_m / self.step_m) * self.step_m).max(1, initial=0.0)
        farthest_first = points_m[np.argsort(-aside_m, kind="stable")].tolist()
        return {self.cell((x_m, y_m)): (x_m, y_m) for x_m, y_m in farthest_first}
