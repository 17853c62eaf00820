"""Finds the holes in a grid of heights, and fills them with the smoothest surface that meets their rims."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse
from scipy.sparse.linalg import spsolve

Grid = NDArray[np.float32]

# Past this many, the exact solution takes too much time and memory.
_MOST_UNKNOWNS = 100_000
_SMOOTHING_PASSES = 8
# −32768 is the standard mark of a void. Converters write the others, and the limits of a float.
_MARKS, _MARKED_FROM = (-32768, -32767, -9999, 32767), 99_998
_DEEPEST_SEA_M, _HIGHEST_LAND_M = -11_100, 9000
_WILD_SHARE_LIMIT = 0.001


def mark_voids(heights_m: Grid) -> str:
    """Marks and stray impossible heights become NaN, in place. If there are too many of those, it says so."""
    void = np.isin(heights_m, _MARKS) | (np.abs(heights_m) > _MARKED_FROM)
    wild = ((heights_m < _DEEPEST_SEA_M) | (heights_m > _HIGHEST_LAND_M)) & ~void
    if (count := np.count_nonzero(wild)) > _WILD_SHARE_LIMIT * heights_m.size:
        return f"{count:,} samples are heights found nowhere on Earth, such as {heights_m[wild][0]:,.0f} m"
    heights_m[void | wild] = np.nan
    return ""


def fill_voids(heights_m: Grid) -> None:
    """Replace every NaN, in place, and change nothing else. At least one height must be known."""
    void = np.isnan(heights_m)
    count = np.count_nonzero(void)
    if count > _MOST_UNKNOWNS:
        _fill_from_coarser(heights_m, void)
    elif count:
        heights_m[void] = _membrane(heights_m, void)


def _membrane(heights_m: Grid, void: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Laplace's equation: each unknown is the mean of its neighbours, so none is a new peak or pit."""
    rows, columns = np.nonzero(void)
    height, width = void.shape
    order = rows * width + columns
    neighbours, known_sums = np.zeros(len(order)), np.zeros(len(order))
    pairs = []
    for row, column in ((rows - 1, columns), (rows + 1, columns), (rows, columns - 1), (rows, columns + 1)):
        (inside,) = np.nonzero((row >= 0) & (row < height) & (column >= 0) & (column < width))
        row, column = row[inside], column[inside]
        unknown = void[row, column]
        neighbours[inside] += 1.0
        known_sums[inside] += np.nan_to_num(heights_m[row, column])
        pairs.append((inside[unknown], np.searchsorted(order, (row * width + column)[unknown])))
    first, second = np.concatenate(pairs, axis=1)
    links = sparse.coo_array((np.ones(len(first)), (first, second)), shape=(len(order), len(order)))
    return np.asarray(spsolve((sparse.diags_array(neighbours) - links).tocsc(), known_sums), np.float64)


def _fill_from_coarser(heights_m: Grid, void: NDArray[np.bool_]) -> None:
    """Fill a grid of half the size, enlarge it into the holes, and smooth away its steps."""
    height, width = void.shape
    padded = np.pad(heights_m, ((0, height % 2), (0, width % 2)), mode="edge")
    blocks = padded.reshape(len(padded) // 2, 2, -1, 2)
    with np.errstate(invalid="ignore"):
        coarse = np.nansum(blocks, axis=(1, 3)) / (~np.isnan(blocks)).sum(axis=(1, 3), dtype=np.float32)
    fill_voids(coarse)
    np.copyto(heights_m, coarse.repeat(2, axis=0).repeat(2, axis=1)[:height, :width], where=void)
    for _ in range(_SMOOTHING_PASSES):
        np.copyto(heights_m, ndimage.uniform_filter(heights_m, 3, mode="nearest"), where=void)
