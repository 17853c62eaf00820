"""The ground's own triangles along a narrow view, where the rings are too coarse to stand a target on."""

import cmath
import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rotorwash.content.theatres.ground import Ground, grid_heights
from rotorwash.view.scene.optics.viewpoint import Viewpoint

TILE_CELLS = 12
MOST_TILES = (1 << 16) // (TILE_CELLS + 1) ** 2
_OVERHANG_M = 15.0
"""A tree that stands out of view may lean into it."""

Tiles = NDArray[np.int64]
"""The column and the row of each one's south-west corner."""


def tiles_in_view(ground: Ground, viewpoint: Viewpoint, half_cells: ArrayLike) -> Tiles:
    """Of those within so many columns and rows of the eye, nearest first."""
    cell_m = np.array([ground.cell_x_m, ground.cell_y_m])
    eye = (np.array(viewpoint.position_m[:2]) - (ground.west_m, ground.south_m)) / cell_m
    firsts, lasts = ((eye + side * np.asarray(half_cells)) // TILE_CELLS for side in (-1, 1))
    columns, rows = (
        np.arange(first, last + 1) * TILE_CELLS for first, last in zip(firsts, lasts, strict=True)
    )
    east_m, north_m = (
        (columns + 0.5 * TILE_CELLS - eye[0]) * cell_m[0],
        (rows + 0.5 * TILE_CELLS - eye[1]) * cell_m[1],
    )

    right, forward, up = (complex(axis.y, axis.x) for axis in viewpoint.axes)
    bearing_rad, ahead = cmath.phase(forward), viewpoint.focal_length * forward
    corners = (ahead + x * viewpoint.aspect * right + y * up for x in (-1, 1) for y in (-1, 1))
    half_rad = max(abs(cmath.phase(corner * cmath.rect(1.0, -bearing_rad))) for corner in corners)
    inside = np.ones((len(rows), len(columns)), bool)
    for side in (-1, 1) if half_rad < 0.5 * math.pi else ():
        outward_rad = bearing_rad + side * (half_rad + 0.5 * math.pi)
        sine, cosine = math.sin(outward_rad), math.cos(outward_rad)
        margin_m = 0.5 * TILE_CELLS * (abs(sine) * cell_m[0] + abs(cosine) * cell_m[1]) + _OVERHANG_M
        inside &= east_m * sine + north_m[:, None] * cosine < margin_m
    behind_m = -TILE_CELLS * cell_m.max()
    if half_rad < 0.5 * math.pi:
        inside &= east_m * math.sin(bearing_rad) + north_m[:, None] * math.cos(bearing_rad) > behind_m
    north, east = np.nonzero(inside)
    order = np.argsort(np.hypot(east_m[east], north_m[north]))
    return np.column_stack([columns[east], rows[north]]).astype(np.int64)[order]


def tile_vertices(ground: Ground, tiles: Tiles) -> NDArray[np.float32]:
    """As `ring_vertices` has them, with nowhere to slide to."""
    steps = np.arange(TILE_CELLS + 1)
    columns, rows = tiles[:, 0, None, None] + steps, tiles[:, 1, None, None] + steps[:, None]
    heights_m = grid_heights(ground, columns, rows)
    return np.stack(np.broadcast_arrays(columns, rows, heights_m, heights_m), -1, dtype=np.float32).reshape(
        -1, 4
    )


def tile_triangles(count: int) -> NDArray[np.uint16]:
    side = TILE_CELLS + 1
    corners = (np.arange(count)[:, None, None] * side + np.arange(TILE_CELLS)[:, None]) * side + np.arange(
        TILE_CELLS
    )
    return np.array(corners.reshape(-1, 1) + np.array([0, 1, side + 1, 0, side + 1, side]), np.uint16)
