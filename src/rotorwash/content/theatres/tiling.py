"""Joins SRTM tiles. The grid is a part of theirs, so their samples are kept as they are."""

import math
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from rotorwash.base.errors import InputError
from rotorwash.content.theatres.laid import SAMPLE_LIMIT, SMALLER, USUAL_SIZE_M, Laid, cut_short, require_size
from rotorwash.content.theatres.projection import Projection
from rotorwash.content.theatres.srtm import Tile, read_tile, tile_name
from rotorwash.content.theatres.theatre import SIZE_LIMIT_M
from rotorwash.content.theatres.voids import Grid

_SECONDS = 3600
_COAST_M = 20.0


class _Box(NamedTuple):
    """Edges in whole arc-seconds. Longitude runs on past 180°, so that east is always the greater."""

    south: int
    north: int
    west: int
    east: int

    def meet(self, other: "_Box") -> "_Box":
        return _Box(*(pick(a, b) for pick, a, b in zip((max, min, max, min), self, other, strict=True)))

    @property
    def has_area(self) -> bool:
        return self.south < self.north and self.west < self.east

    @property
    def centre(self) -> Projection:
        longitude = math.remainder((self.west + self.east) / (2 * _SECONDS), 360.0)
        return Projection((self.south + self.north) / (2 * _SECONDS), longitude)

    @property
    def size_m(self) -> tuple[float, float]:
        east_m, north_m = self.centre.metres_per_degree
        return (self.east - self.west) * east_m / _SECONDS, (self.north - self.south) * north_m / _SECONDS

    def shape(self, step: int) -> tuple[int, int]:
        return (self.north - self.south) // step + 1, (self.east - self.west) // step + 1

    def within(self, outer: "_Box", step: int) -> tuple[slice, slice]:
        """This box's rows and columns in a grid that covers `outer`."""
        rows = slice((self.south - outer.south) // step, (self.north - outer.south) // step + 1)
        return rows, slice((self.west - outer.west) // step, (self.east - outer.west) // step + 1)


def lay_tiles(
    given: list[Tile], centre: Projection | None, size_m: float | None, on_step: Callable[[str], None]
) -> Laid:
    tiles = _by_square(given, centre)
    wanted = _wanted(tiles, centre, size_m)
    tiles = {square: tile for square, tile in tiles.items() if square.meet(wanted).has_area}
    box = wanted.meet(_around(list(tiles)))
    require_size(given[0].source, box.size_m)
    heights_m, step = _joined(tiles, box, on_step)
    warnings = [cut_short(box.size_m)] * (box != wanted) + _add_open_sea(heights_m, step, box, tiles)
    names = sorted(tile_name(tile.south, tile.west) for tile in tiles.values())
    east_m, north_m = box.centre.metres_per_degree
    cell_m = east_m * step / _SECONDS, north_m * step / _SECONDS
    return Laid(
        np.round(heights_m, out=heights_m), box.centre, cell_m, names, f"SRTM format at {step}″", warnings
    )


def _by_square(tiles: list[Tile], centre: Projection | None) -> dict[_Box, Tile]:
    """A tile that is given twice is read from the first file that holds it."""
    near = centre.longitude if centre else tiles[0].west
    squares: dict[_Box, Tile] = {}
    for tile in tiles:
        squares.setdefault(_square(tile.south, tile.west + 360 * round((near - tile.west) / 360)), tile)
    return squares


def _square(south: int, west: int) -> _Box:
    return _Box(south * _SECONDS, (south + 1) * _SECONDS, west * _SECONDS, (west + 1) * _SECONDS)


def _around(boxes: list[_Box]) -> _Box:
    souths, norths, wests, easts = zip(*boxes, strict=True)
    return _Box(min(souths), max(norths), min(wests), max(easts))


def _wanted(tiles: dict[_Box, Tile], centre: Projection | None, size_m: float | None) -> _Box:
    whole = _around(list(tiles))
    if centre is None and size_m is None:
        return whole
    if centre is None:
        centre = Projection(*((low + high) / (2 * _SECONDS) for low, high in (whole[:2], whole[2:])))
    north, east = centre.latitude * _SECONDS, centre.longitude * _SECONDS
    if not any(each.south <= north <= each.north and each.west <= east <= each.east for each in tiles):
        needed = tile_name(math.floor(centre.latitude), math.floor(centre.longitude))
        given = ", ".join(tile_name(tile.south, tile.west) for tile in list(tiles.values())[:8])
        cause = f"the centre, {centre.latitude:g},{centre.longitude:g}, is in tile {needed}"
        raise InputError("", "--center", f"{cause}, and the tiles given are {given}")
    # Multiples of three seconds are samples at both resolutions.
    north, east = 3 * round(north / 3), 3 * round(east / 3)
    half_m = 0.5 * (size_m or USUAL_SIZE_M)
    across, up = (3 * round(half_m / metres * _SECONDS / 3) for metres in centre.metres_per_degree)
    box = _Box(north - up, north + up, east - across, east + across)
    # Rounding must not push the largest size that is allowed over the limit.
    is_just_over = 2 * half_m <= SIZE_LIMIT_M < max(box.size_m)
    return _Box(box.south + 3, box.north - 3, box.west + 3, box.east - 3) if is_just_over else box


def _joined(tiles: dict[_Box, Tile], box: _Box, on_step: Callable[[str], None]) -> tuple[Grid, int]:
    """One grid at the finest resolution among the tiles, and its step in arc-seconds."""
    parts: list[tuple[int, _Box, Grid]] = []
    for number, (square, tile) in enumerate(tiles.items(), start=1):
        on_step(f"Reading {tile_name(tile.south, tile.west)} ({number} of {len(tiles)})")
        samples = read_tile(tile)
        step = _SECONDS // (len(samples) - 1)
        if (count := math.prod(box.shape(step))) > SAMPLE_LIMIT:
            cause = f"the theatre would have {count:,} samples, and the limit is {SAMPLE_LIMIT:,}"
            raise tile.error(f"at this tile's resolution {cause}; {SMALLER}")
        part = square.meet(box)
        parts.append((step, part, samples[part.within(square, step)].copy()))
    finest = min(step for step, _, _ in parts)
    heights_m = np.full(box.shape(finest), np.nan, np.float32)
    # On a shared edge the finer tile wins, and a void never hides a neighbour's sample.
    for step, part, samples in sorted(parts, key=lambda each: -each[0]):
        fitted = samples if step == finest else _tripled(_tripled(samples).T).T
        np.copyto(heights_m[part.within(box, finest)], fitted, where=~np.isnan(fitted))
    return heights_m, finest


def _tripled(samples: Grid) -> Grid:
    """Two more rows between each pair, on the straight line between them."""
    finer = np.empty((3 * len(samples) - 2, samples.shape[1]), np.float32)
    finer[::3] = samples
    rise = np.diff(samples, axis=0) / 3
    finer[1::3], finer[2::3] = samples[:-1] + rise, samples[1:] - rise
    return finer


def _add_open_sea(heights_m: Grid, step: int, box: _Box, tiles: dict[_Box, Tile]) -> list[str]:
    """SRTM has no tiles of open sea. A missing tile is taken for one, unless land runs up to its edge."""
    warnings = []
    souths = range(box.south // _SECONDS, math.ceil(box.north / _SECONDS))
    for south, west in product(souths, range(box.west // _SECONDS, math.ceil(box.east / _SECONDS))):
        if (square := _square(south, west)) in tiles:
            continue
        gap = heights_m[square.meet(box).within(box, step)]
        if (gap > _COAST_M).any():
            cause = f"tile {tile_name(south, west)} is missing, and there is land at its edge"
            raise InputError("", "", f"{cause}; add it, or {SMALLER}")
        np.nan_to_num(gap, copy=False)
        warnings.append(f"there is no tile {tile_name(south, west)}, so that square is taken for open sea")
    return warnings
