"""The ground's triangles, in square rings about the eye. Each ring's cells are twice as wide as the last's.

Ring 0 has no hole, and its triangles are the ground's own. Towards the rim of a ring every odd vertex
slides onto its even neighbour to the south-west, so that the rim is the next ring's mesh: nothing
cracks, and nothing pops as the rings follow the eye. This is Strugar's CDLOD morph on a clipmap.
The cost depends on the reach alone, and not on the size of the ground.
"""

import math
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.content.theatres.ground import Ground, grid_heights


class Ring(NamedTuple):
    """Places are in columns and rows of the ground, and run on past its edges."""

    level: int
    half_cells: int
    """From its middle to its rim, in its own cells. A multiple of four."""

    @property
    def stride(self) -> int:
        return 1 << self.level

    @property
    def morph_range(self) -> tuple[float, float]:
        """The distances from the eye, along either axis, between which its vertices slide."""
        return 0.65 * self.half_cells * self.stride, (self.half_cells - 2.0) * self.stride

    def placement(self, column: float, row: float) -> "Placement":
        """Where it lies for an eye over this place."""
        rim_step, hole_step = 2 * self.stride, max(2, self.stride)
        return Placement(
            (_nearest(column, hole_step), _nearest(row, hole_step)),
            (_nearest(column, rim_step), _nearest(row, rim_step)),
        )


class Placement(NamedTuple):
    """The middles of a ring's hole and of its rim, which may be a cell apart."""

    hole: tuple[int, int]
    rim: tuple[int, int]


class Block(NamedTuple):
    """A piece of a ring that is drawn or culled as one. Its corners are in cells from the hole's middle."""

    south_west: tuple[int, int]
    north_east: tuple[int, int]
    triangles: NDArray[np.uint16]

    @property
    def nearest_cells(self) -> int:
        """How near the eye it can come, along either axis. The eye wanders a cell from the middle."""
        (west, south), (east, north) = self.south_west, self.north_east
        return max(0, max(west, -east, south, -north) - 1)


def rings_to(reach_m: float, ground: Ground, half_cells: int) -> list[Ring]:
    first_reach_m = (half_cells - 1) * min(ground.cell_x_m, ground.cell_y_m)
    doublings = max(0, math.ceil(math.log2(reach_m / first_reach_m)))
    return [Ring(level, half_cells) for level in range(doublings + 1)]


def ring_vertices(ground: Ground, ring: Ring, placement: Placement) -> NDArray[np.float32]:
    """For each vertex its column, its row, its height and the height of the vertex that it slides to."""
    # The grid is centred on the hole and a cell too large, and what is over is pressed onto the rim.
    steps = np.arange(-ring.half_cells - 1, ring.half_cells + 2) * ring.stride
    reach = ring.half_cells * ring.stride
    columns, rows = (
        np.minimum(np.maximum(hole + steps, rim - reach), rim + reach)
        for hole, rim in zip(*placement, strict=True)
    )
    vertices = np.empty((len(rows), len(columns), 4), np.float32)
    vertices[..., 0] = columns
    vertices[..., 1] = rows[:, None]
    vertices[..., 2] = heights_m = grid_heights(ground, columns, rows[:, None])
    south, west = (each.searchsorted(each - each % (2 * ring.stride)) for each in (rows, columns))
    vertices[..., 3] = heights_m.take(south, 0).take(west, 1)
    return vertices.reshape(-1, 4)


def ring_blocks(ring: Ring) -> Iterator[Block]:
    """They index `ring_vertices`, and are the same wherever the ring lies."""
    half, side = ring.half_cells + 1, 2 * ring.half_cells + 3
    hole = ring.half_cells // 2
    spans = list(pairwise((-half, -hole, 0, hole, half)))
    for (west, east), (south, north) in product(spans, spans):
        if ring.level and max(-west, east, -south, north) <= hole:
            continue
        # Cells go outward from the eye, so that what a hill hides is never shaded.
        rows, columns = (sorted(range(*span), key=abs) for span in ((south, north), (west, east)))
        corners = (np.array(rows)[:, None] + half) * side + np.array(columns) + half
        triangles = corners.reshape(-1, 1) + np.array([0, 1, side + 1, 0, side + 1, side])
        yield Block((west, south), (east, north), triangles.reshape(-1, 3).astype(np.uint16))


def _nearest(value: float, step: int) -> int:
    return math.floor(value / step + 0.5) * step
