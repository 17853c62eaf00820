"""What lets a search skip empty air: the skyline, its ceilings, and the structures of each block."""

import math

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.tables import Table, as_array
from rotorwash.content.scenery.plants import BUSH, STRAY_M
from rotorwash.content.scenery.rasters import Grid, spread
from rotorwash.content.scenery.scenery import (
    BLOCK_SHIFT,
    HEDGE,
    PLOT_M,
    TIERS,
    WOODS,
    Cover,
    Species,
    Structure,
)
from rotorwash.content.theatres.ground import Ground

_BLOCK = 1 << BLOCK_SHIFT


def raise_skyline(
    ground: Ground, cover: Cover, species: Table[Species], structures: Table[Structure]
) -> Ground:
    """Every corner of each cell that something reaches into is lifted over it."""
    heights_m = _over_plants(ground, cover, species)
    for top_m, (west, east, south, north) in zip(
        as_array(structures)["top_m"].tolist(), _cells_touched(ground, structures), strict=True
    ):
        window = heights_m[south : north + 2, west : east + 2]
        np.maximum(window, np.float32(top_m + 0.01), out=window)
    return ground._replace(heights_m=heights_m)


def ceilings_over(skyline: Ground) -> Grid:
    """Each tier fills the south-west corner of its layer."""
    tiers = [_greatest_by_block(_greatest_by_block(skyline.heights_m, 1).T, 1).T]
    while len(tiers) < TIERS:
        tiers.append(_greatest_by_block(_greatest_by_block(tiers[-1], 0).T, 0).T)
    ceilings_m = np.zeros((TIERS, *tiers[0].shape), np.float32)
    for layer, tier in zip(ceilings_m, tiers, strict=True):
        layer[: tier.shape[0], : tier.shape[1]] = tier
    return ceilings_m


def list_by_block(ground: Ground, structures: Table[Structure], rows: int, columns: int) -> NDArray[np.int32]:
    pairs = sorted(
        (row * columns + column, structure)
        for structure, (west, east, south, north) in enumerate(_cells_touched(ground, structures))
        for row in range(south // _BLOCK, north // _BLOCK + 1)
        for column in range(west // _BLOCK, east // _BLOCK + 1)
    )
    blocks, members = np.array(pairs, np.int64).reshape(-1, 2).T
    starts = np.bincount(blocks + 1, minlength=rows * columns + 1).cumsum() + rows * columns + 1
    return np.concatenate([starts, members]).astype(np.int32)


def _over_plants(ground: Ground, cover: Cover, species: Table[Species]) -> Grid:
    plants = as_array(species)
    tall_m = (cover.kinds == WOODS) * np.uint8(math.ceil(plants["height_m"][:BUSH].max()))
    tall_m += (cover.kinds == HEDGE) * np.uint8(math.ceil(plants["height_m"][BUSH]))
    if not tall_m.any():
        return ground.heights_m.copy()
    crown_m = max(float(plants["crown_radius_m"].max()), 0.5 * PLOT_M)
    cells_m = ground.cell_y_m, ground.cell_x_m
    overhang_m = crown_m + STRAY_M - 0.5 * PLOT_M
    tall_m = spread(tall_m, *(math.ceil((each + overhang_m) / cover.cell_m) for each in cells_m))
    for axis, cell_m in enumerate(cells_m):
        under = np.arange(ground.heights_m.shape[axis]) * (cell_m / cover.cell_m)
        tall_m = tall_m.take(under.astype(np.int64), axis, mode="clip")

    # A crown overhangs ground that is lower than its foot, by no more than the steepest edges near it.
    drop_m = np.zeros(tall_m.shape, np.uint8)
    for axis, cell_m in enumerate(cells_m):
        rise_m = np.abs(np.diff(ground.heights_m, axis=axis))
        rise_m *= np.float32(math.sqrt(2.0) * crown_m / cell_m)
        edges = drop_m[: rise_m.shape[0], : rise_m.shape[1]]
        np.maximum(edges, np.minimum(rise_m, 100.0, out=rise_m).astype(np.uint8) + 1, out=edges)
    drop_m = spread(drop_m, *(1 + math.ceil(crown_m / each) for each in cells_m))
    heights_m: Grid = ground.heights_m + (tall_m + drop_m * (tall_m > 0))
    return heights_m


def _cells_touched(ground: Ground, structures: Table[Structure]) -> list[list[int]]:
    """The westmost, eastmost, southmost and northmost, for each."""
    boxes, (rows, columns) = as_array(structures), ground.heights_m.shape
    along_x, along_y = np.abs(boxes["along_x"]), np.abs(boxes["along_y"])
    half_x_m = along_x * boxes["half_length_m"] + along_y * boxes["half_width_m"]
    half_y_m = along_y * boxes["half_length_m"] + along_x * boxes["half_width_m"]
    across = (boxes["x_m"] - ground.west_m + np.array([-half_x_m, half_x_m])) / ground.cell_x_m
    up = (boxes["y_m"] - ground.south_m + np.array([-half_y_m, half_y_m])) / ground.cell_y_m
    cells = np.vstack([np.clip(across, 0, columns - 2), np.clip(up, 0, rows - 2)])
    touched: list[list[int]] = cells.astype(np.int64).T.tolist()
    return touched


def _greatest_by_block(grid: Grid, shared: int) -> Grid:
    """Of each four rows. Corners are `shared` with the next block, and cells are not."""
    greatest = grid[: len(grid) - shared : _BLOCK].copy()
    for offset in range(1, _BLOCK + shared):
        rows = grid[offset::_BLOCK]
        np.maximum(greatest[: len(rows)], rows, out=greatest[: len(rows)])
    return greatest
