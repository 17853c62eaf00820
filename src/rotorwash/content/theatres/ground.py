"""The one ground that aircraft land on and the views draw.

It is a grid finer than the theatre's, smooth through the theatre's own samples and levelled under
pads and airfields. Each cell is two flat triangles, split from its south-west corner to its north-east one.
Past the edges the grid is mirrored, so the land runs on to the horizon.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import within
from rotorwash.content.airfields.airfield import Airfield
from rotorwash.content.theatres.theatre import Theatre

FINEST_CELL_M = 15.0
MOST_SAMPLES = 16_000_000
_EMBANKMENT_M = 70.0
# An airfield's bank is this many times as wide as it is high, within limits.
_BANK_RUN, _NARROWEST_BANK_M, _WIDEST_BANK_M = 8.0, 30.0, 400.0


class Ground(NamedTuple):
    heights_m: NDArray[np.float32]
    """Row 0 is the south edge, and column 0 the west."""
    west_m: float
    south_m: float
    cell_x_m: float
    cell_y_m: float


class Surface(NamedTuple):
    """The triangle under a point: the height there, and the rise per metre east and north."""

    height_m: float
    slope_x: float
    slope_y: float


class Clearing(NamedTuple):
    """A circle of ground to be made level."""

    x_m: float
    y_m: float
    radius_m: float


@kernel
def mirrored(index: int, count: int) -> int:
    """The row or column that stands at `index`, on a grid that is reflected at its edges."""
    if 0 <= index < count:
        return index
    folded = index % (2 * count - 2)
    return folded if folded < count else 2 * count - 2 - folded


@kernel
def surface_at(ground: Ground, x_m: float, y_m: float) -> Surface:
    rows, columns = ground.heights_m.shape
    across = within((x_m - ground.west_m) / ground.cell_x_m, 1e12)
    up = within((y_m - ground.south_m) / ground.cell_y_m, 1e12)
    column, row = math.floor(across), math.floor(up)
    across, up = across - column, up - row
    west, east = mirrored(column, columns), mirrored(column + 1, columns)
    south, north = mirrored(row, rows), mirrored(row + 1, rows)
    south_west = float(np.float64(ground.heights_m[south, west]))
    north_east = float(np.float64(ground.heights_m[north, east]))
    if across >= up:
        corner = float(np.float64(ground.heights_m[south, east]))
        rise_x, rise_y = corner - south_west, north_east - corner
    else:
        corner = float(np.float64(ground.heights_m[north, west]))
        rise_x, rise_y = north_east - corner, corner - south_west
    height_m = south_west + rise_x * across + rise_y * up
    return Surface(height_m, rise_x / ground.cell_x_m, rise_y / ground.cell_y_m)


@kernel
def height_at(ground: Ground, x_m: float, y_m: float) -> float:
    return surface_at(ground, x_m, y_m).height_m


def grid_heights(ground: Ground, columns: NDArray[np.int64], rows: NDArray[np.int64]) -> NDArray[np.float32]:
    """Many of the grid's own samples at once. It is mirrored past its edges."""
    last_row, last_column = (count - 1 for count in ground.heights_m.shape)
    heights_m: NDArray[np.float32] = ground.heights_m[
        last_row - np.abs(rows % (2 * last_row) - last_row),
        last_column - np.abs(columns % (2 * last_column) - last_column),
    ]
    return heights_m


def heights_at(ground: Ground, x_m: NDArray[np.float64], y_m: NDArray[np.float64]) -> NDArray[np.float64]:
    """`height_at` for many points at once."""
    across, up = (x_m - ground.west_m) / ground.cell_x_m, (y_m - ground.south_m) / ground.cell_y_m
    column, row = np.floor(across).astype(np.int64), np.floor(up).astype(np.int64)
    across, up = across - column, up - row

    def corner_m(north: NDArray[np.int64], east: NDArray[np.int64]) -> NDArray[np.float64]:
        return np.array(grid_heights(ground, east, north), np.float64)

    is_east = across >= up
    south_west, north_east = corner_m(row, column), corner_m(row + 1, column + 1)
    corner = corner_m(row + ~is_east, column + is_east)
    first, second = corner - south_west, north_east - corner
    rise_x, rise_y = np.where(is_east, first, second), np.where(is_east, second, first)
    heights_m: NDArray[np.float64] = south_west + rise_x * across + rise_y * up
    return heights_m


def level_ground(height_m: float) -> Ground:
    """An endless plain."""
    return Ground(np.full((2, 2), height_m, np.float32), -50_000.0, -50_000.0, 100_000.0, 100_000.0)


def build_ground(
    theatre: Theatre, clearings: Iterable[Clearing] = (), sea_level_m: float | None = None
) -> Ground:
    natural = _natural_ground(theatre, sea_level_m)
    ground = natural._replace(heights_m=natural.heights_m.copy())
    for clearing in clearings:
        _level(ground, clearing)
    return ground


@lru_cache(maxsize=1)
def _natural_ground(theatre: Theatre, sea_level_m: float | None) -> Ground:
    """It is the same for every mission on the theatre."""
    # The sea is levelled at each step, or the cubics would ripple it beside the shore.
    floor_m = np.float32(-np.inf if sea_level_m is None else sea_level_m)
    heights_m = np.maximum(theatre.heights_m, floor_m)
    cell_x_m, cell_y_m = theatre.manifest.cell_x_m, theatre.manifest.cell_y_m
    while max(cell_x_m, cell_y_m) >= 2.0 * FINEST_CELL_M and 4 * heights_m.size <= MOST_SAMPLES:
        heights_m = np.maximum(_with_rows_between(heights_m.T).T, floor_m)
        heights_m = np.maximum(_with_rows_between(heights_m), floor_m)
        cell_x_m, cell_y_m = 0.5 * cell_x_m, 0.5 * cell_y_m
    half_x_m, half_y_m = theatre.half_size_m
    ground = Ground(heights_m, -half_x_m, -half_y_m, cell_x_m, cell_y_m)
    for field in theatre.airfields:
        _grade(ground, field)
    return ground


def _with_rows_between(heights_m: NDArray[np.float32]) -> NDArray[np.float32]:
    """Twice the rows: each new one lies on the cubic through the four nearest old ones."""
    padded = np.pad(heights_m, ((1, 1), (0, 0)), mode="reflect")
    finer = np.empty((2 * len(heights_m) - 1, heights_m.shape[1]), np.float32)
    finer[::2] = heights_m
    inner, outer = padded[1:-2] + padded[2:-1], padded[:-3] + padded[3:]
    finer[1::2] = inner * np.float32(0.5) + (inner - outer) * np.float32(0.0625)
    return finer


def _grade(ground: Ground, field: Airfield) -> None:
    """Level, with banks round it that ease into the land."""
    flat_m = math.sqrt(ground.cell_x_m * ground.cell_x_m + ground.cell_y_m * ground.cell_y_m)
    (west_m, south_m, east_m, north_m), (rows, columns) = field.bounds_m, ground.heights_m.shape
    x_m, y_m = (
        ground.west_m + np.arange(columns) * ground.cell_x_m,
        ground.south_m + np.arange(rows) * ground.cell_y_m,
    )
    reach_m = flat_m + _WIDEST_BANK_M
    near_x, near_y = (
        (x_m > west_m - reach_m) & (x_m < east_m + reach_m),
        (y_m > south_m - reach_m) & (y_m < north_m + reach_m),
    )
    window = np.ix_(near_y, near_x)
    off_m = ground.heights_m[window].astype(np.float64) - field.level_m
    bank_m = np.clip(_BANK_RUN * np.abs(off_m), _NARROWEST_BANK_M, _WIDEST_BANK_M)
    natural = np.clip((field.beyond_m(x_m[near_x], y_m[near_y, None]) - flat_m) / bank_m, 0.0, 1.0)
    graded_m = field.level_m + off_m * natural * natural * (3.0 - 2.0 * natural)
    ground.heights_m[window] = np.where(natural < 1.0, graded_m, ground.heights_m[window])


def _level(ground: Ground, clearing: Clearing) -> None:
    # Every triangle that touches the circle must be level, so the flat part is one cell wider.
    flat_m = clearing.radius_m + math.sqrt(
        ground.cell_x_m * ground.cell_x_m + ground.cell_y_m * ground.cell_y_m
    )
    rows, columns = ground.heights_m.shape
    east_m = ground.west_m + np.arange(columns) * ground.cell_x_m - clearing.x_m
    north_m = ground.south_m + np.arange(rows) * ground.cell_y_m - clearing.y_m
    near_x, near_y = np.abs(east_m) < flat_m + _EMBANKMENT_M, np.abs(north_m) < flat_m + _EMBANKMENT_M
    east_m, north_m = east_m[near_x], north_m[near_y, None]
    natural = np.clip((np.sqrt(east_m * east_m + north_m * north_m) - flat_m) / _EMBANKMENT_M, 0.0, 1.0)
    natural = natural * natural * (3.0 - 2.0 * natural)
    level_m = height_at(ground, clearing.x_m, clearing.y_m)
    window = np.ix_(near_y, near_x)
    ground.heights_m[window] = level_m + (ground.heights_m[window].astype(np.float64) - level_m) * natural
