"""Finds the sea. Some files give it as zero, some as a void, and some give its floor."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from rotorwash.content.theatres.heights import LOWEST_M
from rotorwash.content.theatres.voids import Grid

Mask = NDArray[np.bool_]

_LEAST_SHARE = 0.005
# Most of the land beside a void must be this low for the void to be sea.
_SHORE_M = 12.0
# A coast has stray samples below zero. With more than this share, they are land such as a polder, or a floor.
_NOISE_SHARE, _NOISE_M = 0.01, -1.0


def find_sea(heights_m: Grid) -> tuple[bool, list[str]]:
    """Whether all that is no higher than zero is sea, and any warnings. Voids that are sea become zero."""
    least = _LEAST_SHARE * heights_m.size
    if np.count_nonzero(is_void := np.isnan(heights_m)) > least:
        for region in _reaching_the_edge(is_void, least):
            shore_m = heights_m[ndimage.binary_dilation(region) & ~is_void]
            if len(shore_m) and abs(np.median(shore_m)) < _SHORE_M:
                heights_m[region] = 0.0
    if too_deep := np.count_nonzero(heights_m < LOWEST_M):
        np.maximum(heights_m, LOWEST_M, out=heights_m)
        return True, [f"{too_deep:,} samples of sea floor are raised to {LOWEST_M:g} m"]
    if (below := np.count_nonzero(heights_m < _NOISE_M)) > _NOISE_SHARE * heights_m.size:
        advice = "if it is sea floor, set `sea_level_m = 0` under [cover] in theatre.toml"
        return False, [
            f"{below / heights_m.size:.0%} of the area is below sea level, and is left dry; {advice}"
        ]
    is_zero = heights_m == 0.0
    is_coast = least < np.count_nonzero(is_zero) and bool((heights_m > 0.0).any())
    return bool(is_coast and _reaching_the_edge(is_zero, least)), []


def _reaching_the_edge(mask: Mask, least: float) -> list[Mask]:
    labels, _ = ndimage.label(mask)
    rim = np.unique(np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]))
    sizes = np.bincount(labels.ravel())
    return [labels == each for each in rim if each and sizes[each] > least]
