"""Finds places to land on and to hover at, apart from those that others have taken."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.trig import TURN, bearing, cos, hypot, sin, wrap_angle
from rotorwash.content.missions.places import Point, distance_m, honeycomb
from rotorwash.content.scenery.scenery import VILLAGE, WATER, Scenery
from rotorwash.content.theatres.ground import height_at

# It looks near first, since that is quick and nearly always enough.
SEARCHES_M = (300.0, 1500.0)
_STEEPEST_SLOPE = 0.12
_OPEN_BELOW_M = 0.3
_GATE_M = 700.0
_APPROACHES, _APPROACH_SAMPLES_M = (
    16,
    (30.0, 50.0, 75.0, 100.0, 130.0, 170.0, 220.0, 300.0, 400.0, 550.0, 700.0),
)
_SLOPE_WORTH_A_RADIAN = 0.03


def is_free(place: Point, taken: Iterable[Point], spacing_m: float) -> bool:
    return all(distance_m(place, each) >= spacing_m for each in taken)


def hover_place(around: Point, taken: Sequence[Point], spacing_m: float) -> Point:
    """Each place that is taken can cover only a few of the honeycomb's, so one is always free."""
    places = (
        (around[0] + a * spacing_m, around[1] + b * spacing_m) for a, b in honeycomb(4 * len(taken) + 1)
    )
    return next(each for each in places if is_free(each, taken, 0.95 * spacing_m))


def landing_spot(
    scenery: Scenery,
    around: Point,
    room_m: float,
    barred: Sequence[tuple[Point, float]],
    searches_m: Sequence[float] = SEARCHES_M,
) -> Point | None:
    """The nearest ground that is open, dry and level for `room_m` all round, outside the `barred` circles."""
    for search_m in searches_m:
        x_m, y_m = fit_ground(scenery, around, room_m, search_m)
        for (other_x_m, other_y_m), spacing_m in barred:
            is_apart = _squared(x_m - other_x_m, y_m - other_y_m) >= spacing_m * spacing_m
            x_m, y_m = x_m[is_apart], y_m[is_apart]
        away_m2 = _squared(x_m - around[0], y_m - around[1])
        if len(x_m) and away_m2[nearest := away_m2.argmin()] <= search_m * search_m:
            return float(x_m[nearest]), float(y_m[nearest])
    return None


def fit_ground(
    scenery: Scenery, around: Point, room_m: float, search_m: float
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The x and the y of each of the ground's corners, in a square round a point, that is fit to land on."""
    ground, cover = scenery.ground, scenery.cover
    rows, columns = ground.heights_m.shape
    up = _span(around[1] - ground.south_m, search_m + room_m, ground.cell_y_m, rows)
    across = _span(around[0] - ground.west_m, search_m + room_m, ground.cell_x_m, columns)
    heights_m = ground.heights_m[up, across]
    x_m = ground.west_m + np.arange(across.start, across.stop) * ground.cell_x_m
    y_m = ground.south_m + np.arange(up.start, up.stop) * ground.cell_y_m
    kinds = cover.kinds.take(((y_m - cover.south_m) / cover.cell_m).astype(np.int64), 0, mode="clip")
    kinds = kinds.take(((x_m - cover.west_m) / cover.cell_m).astype(np.int64), 1, mode="clip")
    is_fit = (
        (scenery.skyline.heights_m[up, across] - heights_m < _OPEN_BELOW_M)
        & (kinds != WATER)
        & (kinds != VILLAGE)
    )
    for _ in range(math.ceil(room_m / min(ground.cell_x_m, ground.cell_y_m))):
        is_fit = _shrunk(_shrunk(is_fit).T).T
    # No triangle that meets at a corner is steeper than its steepest edge each way.
    slope_y = _steeper_edge(heights_m) / ground.cell_y_m
    slope_x = _steeper_edge(heights_m.T).T / ground.cell_x_m
    row, column = np.nonzero(is_fit & (_squared(slope_x, slope_y) < _STEEPEST_SLOPE * _STEEPEST_SLOPE))
    return x_m[column], y_m[row]


def approach_gate(scenery: Scenery, spot: Point, coming_from: Point) -> Point | None:
    """Where to begin the flattest approach to a spot, unless the straight one is as good."""
    spot_m = height_at(scenery.ground, *spot)
    direct_rad = bearing(coming_from[0] - spot[0], coming_from[1] - spot[1])

    def cost(turn_rad: float) -> float:
        east, north = sin(direct_rad + turn_rad), cos(direct_rad + turn_rad)
        steepest = max(
            (height_at(scenery.skyline, spot[0] + east * out_m, spot[1] + north * out_m) - spot_m) / out_m
            for out_m in _APPROACH_SAMPLES_M
        )
        return max(steepest, 0.0) + _SLOPE_WORTH_A_RADIAN * abs(turn_rad)

    turn_rad = min((wrap_angle(TURN * each / _APPROACHES) for each in range(_APPROACHES)), key=cost)
    if turn_rad == 0.0 and hypot(coming_from[0] - spot[0], coming_from[1] - spot[1]) > 0.5 * _GATE_M:
        return None
    return spot[0] + _GATE_M * sin(direct_rad + turn_rad), spot[1] + _GATE_M * cos(direct_rad + turn_rad)


def _span(middle_m: float, half_m: float, cell_m: float, count: int) -> slice:
    first, last = math.floor((middle_m - half_m) / cell_m) - 1, math.ceil((middle_m + half_m) / cell_m) + 2
    return slice(min(max(first, 0), count - 2), min(max(last, 2), count))


def _squared(x: NDArray[np.float64], y: NDArray[np.float64]) -> NDArray[np.float64]:
    return x * x + y * y


def _shrunk(is_fit: NDArray[np.bool_]) -> NDArray[np.bool_]:
    inner = np.zeros_like(is_fit)
    inner[1:-1] = is_fit[:-2] & is_fit[1:-1] & is_fit[2:]
    return inner


def _steeper_edge(heights_m: NDArray[np.float32]) -> NDArray[np.float64]:
    rises_m = np.abs(np.diff(heights_m, axis=0))
    steeper_m = np.zeros(heights_m.shape)
    steeper_m[1:-1] = np.maximum(rises_m[:-1], rises_m[1:])
    return steeper_m
