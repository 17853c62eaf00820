"""Trees and bushes. None is stored: each follows from its plot's number and the cover there.

These work on arrays of plots as they do on one.
"""

from typing import NamedTuple

from rotorwash.base.draws import SCENERY, draw
from rotorwash.base.kernel import kernel
from rotorwash.content.scenery.scenery import HEDGE, PLOT_M, WOODS, Cover

SPECIES = ("oak", "pine", "birch", "bush")
"""The foliage records that a scenery uses, in the order of its table."""
BUSH = 3
STRAY_M = 4.0
"""How far east or north of its plot's middle a plant may stand."""
SMALLEST = 0.75

# A theatre is under 2^15 plots across.
_ROW_SHIFT = 15
_STAND_SHIFT = 4
# What a draw is for.
_KIND, _STAND, _SIZE, _EAST, _NORTH = range(5)


class Plot(NamedTuple):
    column: int
    row: int


@kernel
def plant_id(plot: Plot) -> int:
    return (plot.row << _ROW_SHIFT) + plot.column


@kernel
def middle_m(cover: Cover, plot: Plot) -> tuple[float, float]:
    return cover.west_m + (plot.column + 0.5) * PLOT_M, cover.south_m + (plot.row + 0.5) * PLOT_M


@kernel
def grows(kind: int) -> bool:
    return (kind == WOODS) | (kind == HEDGE)


@kernel
def species_of(plot: Plot, kind: int) -> int:
    """Trees of a kind tend to stand together."""
    stand = plant_id(Plot(plot.column >> _STAND_SHIFT, plot.row >> _STAND_SHIFT))
    lot = draw(0, SCENERY, plant_id(plot), _KIND) + 0.7 * draw(0, SCENERY, stand, _STAND)
    tree = 1 * (lot > 0.5) + 2 * (lot < -0.7)
    return tree + (BUSH - tree) * (kind == HEDGE)


@kernel
def size_of(plot: Plot) -> float:
    """As a share of its record's height and crown."""
    return SMALLEST + (1.0 - SMALLEST) * 0.5 * (1.0 + draw(0, SCENERY, plant_id(plot), _SIZE))


@kernel
def foot_m(cover: Cover, plot: Plot, kind: int) -> tuple[float, float]:
    """A hedge keeps nearer to its line than a wood does."""
    x_m, y_m = middle_m(cover, plot)
    plant, stray_m = plant_id(plot), STRAY_M * (1.0 - 0.6 * (kind == HEDGE))
    return x_m + stray_m * draw(0, SCENERY, plant, _EAST), y_m + stray_m * draw(0, SCENERY, plant, _NORTH)
