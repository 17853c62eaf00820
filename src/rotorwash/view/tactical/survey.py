"""Where a map prints its heights: at the tops of hills, and along the index contours."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rotorwash.content.theatres.ground import Ground, height_at

_STEPS = 7
_LEAST_RISE_M = 8.0


class Height(NamedTuple):
    x_m: float
    y_m: float
    height_m: float
    lean_deg: float = 0.0
    """Clockwise, of a contour there."""


class Survey:
    """It finds at most one of each in a square of the ground, so that they are spread evenly and stay put."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self.summit = lru_cache(maxsize=1024)(self._summit)
        self.on_contour = lru_cache(maxsize=1024)(self._on_contour)

    def _summit(self, west_m: float, south_m: float, side_m: float) -> Height | None:
        """The highest point of the square and of a border round it, if that is in the square."""
        ground = self._ground
        columns = _around(west_m - ground.west_m, side_m, ground.cell_x_m)
        rows = _around(south_m - ground.south_m, side_m, ground.cell_y_m)
        heights_m = ground.heights_m[rows, columns]
        if not heights_m.size or np.ptp(heights_m) < _LEAST_RISE_M:
            return None
        row, column = divmod(int(heights_m.argmax()), heights_m.shape[1])
        x_m = ground.west_m + (columns.start + column) * ground.cell_x_m
        y_m = ground.south_m + (rows.start + row) * ground.cell_y_m
        is_a_top = 0 < row < heights_m.shape[0] - 1 and 0 < column < heights_m.shape[1] - 1
        is_within = 0.0 <= x_m - west_m < side_m and 0.0 <= y_m - south_m < side_m
        return Height(x_m, y_m, float(heights_m[row, column])) if is_a_top and is_within else None

    def _on_contour(self, west_m: float, south_m: float, side_m: float, interval_m: float) -> Height | None:
        """From the square's middle, along the slope to the nearest contour."""
        ground, reach_m = self._ground, 0.05 * side_m
        x_m, y_m = middle_m = west_m + 0.5 * side_m, south_m + 0.5 * side_m
        wanted_m = interval_m * round(height_at(ground, x_m, y_m) / interval_m)
        for _ in range(_STEPS):
            east = (
                (height_at(ground, x_m + reach_m, y_m) - height_at(ground, x_m - reach_m, y_m)) / reach_m / 2
            )
            north = (
                (height_at(ground, x_m, y_m + reach_m) - height_at(ground, x_m, y_m - reach_m)) / reach_m / 2
            )
            slope, short_m = math.hypot(east, north), wanted_m - height_at(ground, x_m, y_m)
            if slope < 0.01 or math.dist((x_m, y_m), middle_m) > 0.5 * side_m or not self._holds(x_m, y_m):
                return None
            if abs(short_m) < 0.15 * reach_m * slope:
                lean_deg = (math.degrees(math.atan2(east, north)) + 90.0) % 180.0 - 90.0
                return Height(x_m, y_m, wanted_m, lean_deg) if wanted_m else None
            step_m = max(-3.0 * reach_m, min(short_m / slope, 3.0 * reach_m))
            x_m, y_m = x_m + step_m * east / slope, y_m + step_m * north / slope
        return None

    def _holds(self, x_m: float, y_m: float) -> bool:
        ground = self._ground
        rows, columns = ground.heights_m.shape
        across, up = (x_m - ground.west_m) / ground.cell_x_m, (y_m - ground.south_m) / ground.cell_y_m
        return bool(0.0 < across < columns - 1 and 0.0 < up < rows - 1)


def _around(start_m: float, side_m: float, cell_m: float) -> slice:
    border_m = max(0.1 * side_m, 2.0 * cell_m)
    first, last = (start_m - border_m) / cell_m, (start_m + side_m + border_m) / cell_m
    return slice(max(0, math.floor(first)), max(0, math.ceil(last) + 1))
