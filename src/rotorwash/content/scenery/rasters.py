"""Grids of numbers, worked on in ways that give the same bits on any machine."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.draws import SCENERY, draw
from rotorwash.base.trig import hypot
from rotorwash.content.scenery.layout import Disc, Polyline
from rotorwash.content.scenery.scenery import Cover

Grid = NDArray[np.float32]
Numbers = NDArray[np.float64]
Whole = NDArray[np.int64]
A = TypeVar("A", bound=NDArray[Any])


def draws(purpose: int, entities: Whole) -> Numbers:
    """Many at once, each between −1 and 1. The simulation's seed has no part in them."""
    return cast(Numbers, draw(0, SCENERY, cast(int, entities), purpose))


def lattice_draws(purpose: int, rows: int, columns: int) -> Numbers:
    return draws(purpose, (np.arange(rows)[:, None] << 15) + np.arange(columns))


def resampled(grid: Grid, rows: Numbers, columns: Numbers) -> Grid:
    """Straight-line blends at fractional rows and columns."""
    for axis, places in ((1, columns), (0, rows)):
        inside = np.clip(places, 0.0, grid.shape[axis] - 1.0)
        before = np.minimum(inside.astype(np.int64), grid.shape[axis] - 2)
        blended = np.diff(grid, axis=axis).take(before, axis)
        blended *= np.expand_dims((inside - before).astype(np.float32), 1 - axis)
        blended += grid.take(before, axis)
        grid = blended
    return grid


def noise(purpose: int, shape: tuple[int, ...], cells: float) -> Grid:
    """Hills and hollows between −1 and 1, about this many cells across."""
    rows, columns = (np.arange(count) / cells for count in shape)
    lattice = lattice_draws(purpose, int(rows[-1]) + 2, int(columns[-1]) + 2)
    return resampled(lattice.astype(np.float32), rows, columns)


def blurred(grid: Grid, reach: int) -> Grid:
    """The mean within so many cells, to a thousandth. Whole numbers add up alike in any order."""
    sums, width = (grid * np.float32(1000.0)).astype(np.int64), 2 * reach + 1
    for _ in range(2):
        running = np.pad(sums, ((reach + 1, reach), (0, 0)), mode="edge").cumsum(axis=0)
        sums = (running[width:] - running[:-width]).T
    return (sums / (1000.0 * width * width)).astype(np.float32)


def spread(grid: A, rows: int, columns: int) -> A:
    """The greatest value within so many rows and columns."""
    wider = grid.copy()
    for shift in range(1, rows + 1):
        np.maximum(wider[shift:], grid[:-shift], out=wider[shift:])
        np.maximum(wider[:-shift], grid[shift:], out=wider[:-shift])
    widest = wider.copy()
    for shift in range(1, columns + 1):
        np.maximum(widest[:, shift:], wider[:, :-shift], out=widest[:, shift:])
        np.maximum(widest[:, :-shift], wider[:, shift:], out=widest[:, :-shift])
    return widest


def cells_under(cover: Cover, x_m: Numbers, y_m: Numbers) -> tuple[Whole, Whole]:
    """Rows and columns. A point off the map gets the nearest cell."""
    rows, columns = cover.kinds.shape
    return (
        np.clip((y_m - cover.south_m) / cover.cell_m, 0, rows - 1).astype(np.int64),
        np.clip((x_m - cover.west_m) / cover.cell_m, 0, columns - 1).astype(np.int64),
    )


def _cells_within(cover: Cover, x_m: float, y_m: float, reach_m: float) -> list[int]:
    """The first and last row, and the first and last column, of a square round a point."""
    rows, columns = cover.kinds.shape
    return [
        int(min(max((middle_m + offset_m - edge_m) / cover.cell_m, 0), count - 1))
        for middle_m, edge_m, count in ((y_m, cover.south_m, rows), (x_m, cover.west_m, columns))
        for offset_m in (-reach_m, reach_m)
    ]


def paint_disc(cover: Cover, disc: Disc, kind: int, ragged: float = 0.0, sparing: Iterable[int] = ()) -> None:
    """Every cell whose middle is in it. A `ragged` one bulges outward by up to that share of its radius."""
    x_m, y_m, radius_m = disc
    south, north, west, east = _cells_within(cover, x_m, y_m, radius_m * (1.0 + ragged))
    east_m = cover.west_m + (np.arange(west, east + 1) + 0.5) * cover.cell_m - x_m
    north_m = cover.south_m + (np.arange(south, north + 1)[:, None] + 0.5) * cover.cell_m - y_m
    window = cover.kinds[south : north + 1, west : east + 1]
    edge_m: Any = radius_m
    if ragged:
        bulges = noise(int(south * 31 + west), window.shape, max(2.0, 0.6 * radius_m / cover.cell_m))
        edge_m = radius_m * (1.0 + 0.5 * ragged * (1.0 + bulges.astype(np.float64)))
    inside = east_m * east_m + north_m * north_m <= edge_m * edge_m
    for spared in sparing:
        inside &= window != spared
    window[inside] = kind


def discs_of(cover: Cover, kind: int, x_m: float, y_m: float, reach_m: float) -> Numbers:
    """Rows of x, y and radius, which together cover the cells of this kind near a place."""
    south, north, west, east = _cells_within(cover, x_m, y_m, reach_m)
    rows, columns = np.nonzero(cover.kinds[south : north + 1, west : east + 1] == kind)
    middles_m = (
        np.column_stack([columns + west + 0.5, rows + south + 0.5, np.full(len(rows), 0.75)]) * cover.cell_m
    )
    discs: Numbers = middles_m + np.array([cover.west_m, cover.south_m, 0.0])
    return discs


def paint_points(cover: Cover, points_m: Numbers, reach_m: float, kind: int) -> None:
    """Every cell that comes within `reach_m` of one of the points, east and north."""
    offsets_m = np.linspace(-reach_m, reach_m, math.ceil(2.0 * reach_m / cover.cell_m) + 1)
    cells = [cells_under(cover, points_m[:, 0] + each, points_m[:, 1] + each) for each in offsets_m]
    for rows, _ in cells:
        for _, columns in cells:
            cover.kinds[rows, columns] = kind


def points_along(lines: Iterable[Polyline], step_m: float) -> Numbers:
    """Rows of x, y and the line's direction there, no further apart than the step."""
    legs = [(*a, b[0] - a[0], b[1] - a[1]) for line in lines for a, b in pairwise(line) if a != b]
    lengths_m = np.array([hypot(leg[2], leg[3]) for leg in legs]) + 1e-9
    counts = (lengths_m / step_m).astype(np.int64) + 2
    leg = np.repeat(np.arange(len(legs)), counts)
    share = (np.arange(len(leg)) - (counts.cumsum() - counts)[leg]) / (counts[leg] - 1)
    rows = np.array(legs).reshape(-1, 4)[leg]
    return np.hstack([rows[:, :2] + rows[:, 2:] * share[:, None], rows[:, 2:] / lengths_m[leg, None]])
