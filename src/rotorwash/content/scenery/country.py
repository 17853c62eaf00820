"""The country that a theatre has before any mission: woods on the ridges, and farms in the valleys."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.content.scenery.layout import Road, Village
from rotorwash.content.scenery.rasters import (
    Grid,
    Numbers,
    blurred,
    cells_under,
    draws,
    lattice_draws,
    noise,
    resampled,
    spread,
)
from rotorwash.content.scenery.scenery import FIELD, HEDGE, PLOT_M, WATER, WOODS, Cover
from rotorwash.content.scenery.settlement import Lowland, settle
from rotorwash.content.theatres.cover import CoverSpec
from rotorwash.content.theatres.theatre import Theatre

MOST_CELLS = 16_000_000
FIELD_M = 240.0

# The lie of the land is judged on a grid this much coarser than the cover.
_COARSER = 5
_VALLEY_M = 750.0
_LAKE_SAMPLES = 2
# More than this is a made-up plain and no lake, unless it is the sea round an island.
_MOST_LEVEL = 0.5
_HEDGEROW_TREES = 0.025
# What a draw is for.
_WOODS, _COPSES, _CORNER_EAST, _CORNER_NORTH, _HEDGES, _STANDARDS, _SCRUB = range(100, 107)


class Country(NamedTuple):
    cover: Cover
    villages: tuple[Village, ...]
    roads: tuple[Road, ...]


def natural_country(theatre: Theatre, spec: CoverSpec) -> Country:
    half_x_m, half_y_m = theatre.half_size_m
    cell_m = PLOT_M * math.ceil(math.sqrt(4.0 * half_x_m * half_y_m / MOST_CELLS) / PLOT_M)
    shape = math.ceil(2.0 * half_y_m / cell_m), math.ceil(2.0 * half_x_m / cell_m)
    cover = Cover(np.zeros(shape, np.uint8), -half_x_m, -half_y_m, cell_m)
    if not (spec.wooded or spec.settled or spec.hedged or spec.level_lakes or spec.sea_level_m is not None):
        return Country(cover, (), ())

    step_m = _COARSER * cell_m
    north_m, east_m = (np.arange(count // _COARSER + 2, dtype=np.float64) * step_m for count in shape)
    heights_m = resampled(theatre.heights_m, *_in_samples(theatre, north_m, east_m))
    roughness = _roughness(heights_m, step_m)
    if spec.wooded:
        _plant_woods(cover, roughness, spec.wooded)
    if spec.hedged and cell_m == PLOT_M:
        _plant_hedges(cover, spec.hedged)
    _flood(cover, theatre, spec)
    wet = cover.kinds[cells_under(cover, cover.west_m + east_m, cover.south_m + north_m[:, None])] == WATER
    lowland = Lowland(heights_m, roughness, wet, cover.west_m, cover.south_m, step_m)
    return Country(cover, *settle(lowland, spec.settled))


def _in_samples(theatre: Theatre, north_m: Numbers, east_m: Numbers) -> tuple[Numbers, Numbers]:
    return north_m / theatre.manifest.cell_y_m, east_m / theatre.manifest.cell_x_m


def _roughness(heights_m: Grid, step_m: float) -> Grid:
    """Below 0 on the level floor of a valley, and about 1 on a steep ridge."""
    rise_y, rise_x = np.gradient(heights_m)
    slope = np.sqrt(rise_x * rise_x + rise_y * rise_y) / np.float32(step_m)
    above_m = heights_m - blurred(heights_m, math.ceil(_VALLEY_M / step_m))
    roughness: Grid = 1.25 * (slope + blurred(slope, 1)) + np.clip(above_m / 300.0, -0.2, 0.3)
    return roughness


def _plant_woods(cover: Cover, roughness: Grid, share: float) -> None:
    step_m = _COARSER * cover.cell_m
    wildness = roughness + 0.17 * noise(_WOODS, roughness.shape, max(1.0, 800.0 / step_m))
    wildness += 0.17 * noise(_COPSES, roughness.shape, max(1.0, 170.0 / step_m))
    rank = min(wildness.size - 1, int((1.0 - share) * wildness.size))
    least = np.partition(wildness.ravel(), rank)[rank]
    rows, columns = ((np.arange(count) + 0.5) / _COARSER for count in cover.kinds.shape)
    # A strip at a time, so that the blends stay small.
    for south in range(0, len(rows), 40 * _COARSER):
        strip, first = slice(south, south + 40 * _COARSER), south // _COARSER
        blends = resampled(wildness[first : first + 42], rows[strip] - first, columns)
        np.multiply(blends >= least, np.uint8(WOODS), out=cover.kinds[strip])


def field_corners(cover: Cover) -> Numbers:
    """The crooked lattice of fields: for each row and column, how many fields east and north it lies."""
    rows, columns = field_counts(cover)
    across = np.arange(columns) + 0.33 * lattice_draws(_CORNER_EAST, rows, columns)
    up = np.arange(rows)[:, None] + 0.33 * lattice_draws(_CORNER_NORTH, rows, columns)
    return np.stack([across, up], axis=-1)


def field_counts(cover: Cover) -> tuple[int, int]:
    rows, columns = (int(count * cover.cell_m / FIELD_M) + 2 for count in cover.kinds.shape)
    return rows, columns


def _plant_hedges(cover: Cover, share: float) -> None:
    """Along the edges of the fields, with a tree here and there, and a few stray bushes."""
    corners_m = np.array([cover.west_m, cover.south_m]) + field_corners(cover) * FIELD_M
    starts_m = np.vstack([corners_m[:-1].reshape(-1, 2), corners_m[:, :-1].reshape(-1, 2)])
    ends_m = np.vstack([corners_m[1:].reshape(-1, 2), corners_m[:, 1:].reshape(-1, 2)])
    edges = np.arange(len(starts_m))
    chosen = draws(_HEDGES, edges) < 2.0 * share - 1.0
    chosen &= cover.kinds[cells_under(cover, *(0.5 * (starts_m + ends_m)).T)] == FIELD
    # Each stops short of a corner, where the gate is.
    shares = np.arange(2.0, 23.0)[:, None, None] / 24.0
    hedges_m = (starts_m[chosen] + (ends_m - starts_m)[chosen] * shares).reshape(-1, 2)
    strays_m = (starts_m + (ends_m - starts_m)[:, ::-1] * draws(_SCRUB, edges)[:, None])[chosen]
    row, column = cells_under(cover, *np.vstack([hedges_m, strays_m]).T)
    is_open = cover.kinds[row, column] == FIELD
    row, column = row[is_open], column[is_open]
    is_tree = draws(_STANDARDS, (row << 15) + column) < 2.0 * _HEDGEROW_TREES - 1.0
    cover.kinds[row, column] = np.where(is_tree, WOODS, HEDGE)


def _flood(cover: Cover, theatre: Theatre, spec: CoverSpec) -> None:
    """By the theatre's nearest sample. The shore is trimmed to the level ground once that is built."""
    wet = _lakes(theatre.heights_m) if spec.level_lakes else np.zeros(theatre.heights_m.shape, bool)
    if spec.sea_level_m is not None:
        wet |= theatre.heights_m <= spec.sea_level_m
    if wet.any():
        north_m, east_m = ((np.arange(count) + 0.5) * cover.cell_m for count in cover.kinds.shape)
        rows, columns = ((each + 0.5).astype(np.int64) for each in _in_samples(theatre, north_m, east_m))
        cover.kinds[wet.take(columns, 1, mode="clip").take(rows, 0, mode="clip")] = WATER


def _lakes(heights_m: Grid) -> NDArray[np.bool_]:
    reach = _LAKE_SAMPLES
    level: NDArray[np.bool_] = spread(heights_m, reach, reach) == -spread(-heights_m, reach, reach)
    if np.count_nonzero(level) > _MOST_LEVEL * level.size:
        level &= (heights_m == 0.0) & heights_m.any()
    return spread(level, reach, reach)
