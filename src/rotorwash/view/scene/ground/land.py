"""A map of the whole ground for shading: its slopes and the hills' shadows."""

import numpy as np

from rotorwash.base.vector import Vec3
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.view.scene.ground.patterns import Field, texels
from rotorwash.view.scene.shapes.mesh import Floats

MOST_TEXELS = 1800
STEEPEST = 1.25
"""The slope at either end of a texel's range."""

_PENUMBRA_M = 14.0


class Land:
    def __init__(self, ground: Ground, toward_light: Vec3) -> None:
        self.grid = grid = _thinned(ground)
        heights_m = grid.heights_m
        self._last_sample = np.array(heights_m.shape) - 0.5
        self.lowest_m, self.highest_m = float(heights_m.min()), float(heights_m.max())
        self._shade = grid._replace(heights_m=_shadow_tops(grid, toward_light))
        slope_x: Field = np.gradient(heights_m, grid.cell_x_m, axis=1)
        slope_y: Field = np.gradient(heights_m, grid.cell_y_m, axis=0)
        self.texels = texels(
            0.5 + slope_x * (0.5 / STEEPEST),
            0.5 + slope_y * (0.5 / STEEPEST),
            1.0 + (heights_m - self._shade.heights_m) / _PENUMBRA_M,
            np.ones_like(slope_x),
        )

    def sunlit(self, point_m: Vec3) -> float:
        """From 0 in the shadow of a hill to 1 in the open. Beyond the map's edges no shadows are cast."""
        if abs(point_m.x) > -self.grid.west_m or abs(point_m.y) > -self.grid.south_m:
            return 1.0
        depth_m = height_at(self._shade, point_m.x, point_m.y) - point_m.z
        return min(1.0, max(0.0, 1.0 - depth_m / _PENUMBRA_M))

    def sunlit_at(self, points_m: Floats) -> Floats:
        """The same for many points, more roughly: by the nearest sample."""
        grid = self.grid
        nearest = (points_m[:, 1::-1] - (grid.south_m, grid.west_m)) / (grid.cell_y_m, grid.cell_x_m) + 0.5
        on_map = np.minimum(np.maximum(nearest, 0.0), self._last_sample)
        rows, columns = on_map.astype(np.intp).T
        depths_m = self._shade.heights_m[rows, columns] - np.maximum(
            points_m[:, 2], grid.heights_m[rows, columns]
        )
        beyond = (on_map != nearest).any(axis=1)
        sunlit: Floats = np.maximum(np.minimum(1.0 - depths_m / _PENUMBRA_M, 1.0), beyond)
        return sunlit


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
