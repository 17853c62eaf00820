"""A map of the whole ground for shading: its slopes, the hills' shadows, and where the woods give way."""

import math
from collections.abc import Iterable

import numpy as np
from PIL import Image

from rotorwash.base.vector import Vec3
from rotorwash.content.missions.plan import Pad
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.view.scene.patterns import Field, texels

MOST_TEXELS = 1800
STEEPEST = 1.25
"""The slope at either end of a texel's range."""

_PENUMBRA_M = 14.0
_VALLEY_M = 1500.0
_CLEARED_M = 150.0


class Land:
    def __init__(self, ground: Ground, toward_light: Vec3, pads: Iterable[Pad]) -> None:
        self.grid = grid = _thinned(ground)
        heights_m = grid.heights_m
        self.lowest_m, self.highest_m = float(heights_m.min()), float(heights_m.max())
        self._shade = grid._replace(heights_m=_shadow_tops(grid, toward_light))
        slope_x: Field = np.gradient(heights_m, grid.cell_x_m, axis=1)
        slope_y: Field = np.gradient(heights_m, grid.cell_y_m, axis=0)
        self.texels = texels(
            0.5 + slope_x * (0.5 / STEEPEST),
            0.5 + slope_y * (0.5 / STEEPEST),
            1.0 + (heights_m - self._shade.heights_m) / _PENUMBRA_M,
            _openness(grid, np.sqrt(slope_x * slope_x + slope_y * slope_y), pads),
        )

    def sunlit(self, point_m: Vec3) -> float:
        """From 0 in the shadow of a hill to 1 in the open. Beyond the map's edges no shadows are cast."""
        if abs(point_m.x) > -self.grid.west_m or abs(point_m.y) > -self.grid.south_m:
            return 1.0
        depth_m = height_at(self._shade, point_m.x, point_m.y) - point_m.z
        return min(1.0, max(0.0, 1.0 - depth_m / _PENUMBRA_M))


def _thinned(ground: Ground) -> Ground:
    """With few enough samples to work on in a moment, and the same edges."""
    rows, columns = (np.linspace(0, count - 1, min(count, MOST_TEXELS)) for count in ground.heights_m.shape)
    heights_m = ground.heights_m
    for places in (rows, columns):
        if len(places) < len(heights_m):
            before = np.minimum(places.astype(int), len(heights_m) - 2)
            share = (places - before).astype(np.float32)[:, None]
            heights_m = heights_m[before] * (1.0 - share) + heights_m[before + 1] * share
        heights_m = heights_m.T
    cell_x_m, cell_y_m = ground.cell_x_m * float(columns[1]), ground.cell_y_m * float(rows[1])
    return Ground(np.ascontiguousarray(heights_m), ground.west_m, ground.south_m, cell_x_m, cell_y_m)


def _shadow_tops(grid: Ground, toward_light: Vec3) -> Field:
    """The height below which each sample is in shadow, swept a line at a time away from the light."""
    along, across = toward_light.y / grid.cell_y_m, toward_light.x / grid.cell_x_m
    by_columns = abs(across) > abs(along)
    if by_columns:
        along, across = across, along
    lines = (grid.heights_m.T if by_columns else grid.heights_m).copy()
    if abs(along) > 1e-9:
        places = np.arange(lines.shape[1], dtype=float)
        upstream, drop_m = places + across / abs(along), toward_light.z / abs(along)
        swept = lines[::-1] if along > 0.0 else lines
        for index in range(1, len(swept)):
            swept[index] = np.maximum(swept[index], np.interp(upstream, places, swept[index - 1]) - drop_m)
    return np.ascontiguousarray(lines.T) if by_columns else lines


def _openness(grid: Ground, slope: Field, pads: Iterable[Pad]) -> Field:
    """From 0 for deep woods to 1 for farmland, which takes the gentle ground on the floors of valleys."""
    above_m = grid.heights_m - _smoothed(grid.heights_m, grid, _VALLEY_M)
    steepness = 0.5 * slope + 0.5 * _smoothed(slope, grid, 0.15 * _VALLEY_M)
    openness: Field = np.clip(0.92 - 2.5 * steepness - np.clip(above_m / 400.0, -0.12, 0.3), 0.0, 0.8)
    for pad in pads:
        reach_m = pad.radius_m + _CLEARED_M
        east_m = grid.west_m + np.arange(slope.shape[1]) * grid.cell_x_m - pad.x_m
        north_m = grid.south_m + np.arange(slope.shape[0]) * grid.cell_y_m - pad.y_m
        near_x, near_y = np.abs(east_m) < reach_m, np.abs(north_m) < reach_m
        cleared = 1.5 * (reach_m - np.hypot(east_m[near_x], north_m[near_y, None])) / _CLEARED_M
        window = np.ix_(near_y, near_x)
        openness[window] = np.maximum(openness[window], cleared)
    return openness


def _smoothed(field: Field, grid: Ground, width_m: float) -> Field:
    rows, columns = field.shape
    few = math.ceil(columns * grid.cell_x_m / width_m), math.ceil(rows * grid.cell_y_m / width_m)
    small = Image.fromarray(field).resize((min(few[0], columns), min(few[1], rows)), Image.Resampling.BOX)
    return np.asarray(small.resize((columns, rows), Image.Resampling.BILINEAR))
