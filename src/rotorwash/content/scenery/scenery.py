"""The ground with everything on it. `build.py` makes it, and `survey.py` reads it out for the views."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.kernel import kernel
from rotorwash.base.tables import Table
from rotorwash.content.theatres.ground import Ground

# The kinds of cover. Each plot of woods has a tree, and each plot of hedge a bush.
FIELD = 0
WOODS = 1
WATER = 2
ROAD = 3
"""A road with its verges. The road itself is narrower, and follows its line."""
VILLAGE = 4
HEDGE = 5

PLOT_M = 14.0
BLOCK_SHIFT = 2
"""A block is 4 by 4 of the ground's cells, and each tier of ceilings is 4 by 4 of the one below."""
TIERS = 3

LABEL = np.dtype([("type", "U40"), ("name", "U80")])


class Cover(NamedTuple):
    kinds: NDArray[np.uint8]
    """Row 0 is the south edge, and column 0 the west. Beyond the edges all is field."""
    west_m: float
    south_m: float
    cell_m: float
    """One plot, or on a large theatre a whole number of them."""


class Material:
    """As its record has it."""

    ignores: float
    blast: float
    fragments: float
    fire: float
    stops: float


class Structure:
    """An upright box. Its id is its row."""

    x_m: float
    y_m: float
    heading_rad: float
    # The unit vector along its length.
    along_x: float
    along_y: float
    half_length_m: float
    half_width_m: float
    # Above sea level. The base is the lowest ground under it.
    base_m: float
    top_m: float
    rubble_top_m: float
    toughness: float
    """The points that bring it down."""
    crushable: int
    label: int
    material: Material


class Species:
    height_m: float
    crown_radius_m: float
    crown_base: float
    trunk_radius_m: float
    conical: int
    toughness: float
    stops_per_metre: float


class RoadPoint:
    x_m: float
    y_m: float
    road: int
    paved: int


class Scenery(NamedTuple):
    """Kernels take this whole, so it holds only arrays, numbers and tuples of those."""

    ground: Ground
    skyline: Ground
    """The ground, raised to clear every tree and structure. It is the ground itself in the open."""
    cover: Cover
    species: Table[Species]
    structures: Table[Structure]
    """The mission's own come first, in the order of its file."""
    ceilings_m: NDArray[np.float32]
    """The top of the skyline, by tier, row and column of blocks."""
    listed: NDArray[np.int32]
    """The structures that touch block `b` are `listed[listed[b] : listed[b + 1]]`."""
    labels: NDArray[Any]
    """Rows of `LABEL`: the id of a structure's record, and its own name if it has one."""
    roads: Table[RoadPoint]


@kernel
def cover_at(cover: Cover, x_m: float, y_m: float) -> int:
    across, up = (x_m - cover.west_m) / cover.cell_m, (y_m - cover.south_m) / cover.cell_m
    rows, columns = cover.kinds.shape
    if 0.0 <= across < columns and 0.0 <= up < rows:
        return int(cover.kinds[math.floor(up), math.floor(across)])
    return FIELD
