"""Writes names on a chart whose axes are in kilometres, clear of its symbols and of each other."""

import math
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import AbstractPathEffect, withStroke
from matplotlib.transforms import Bbox

from rotorwash.content.missions.places import Point

INK = "#1d2329"
HALO: list[AbstractPathEffect] = [withStroke(linewidth=3, foreground="white")]

_MOST_LABELS = 120
_SYMBOL_PT, _MARGIN_PT = 4.0, 1.5
_GAPS_PT = (12.0, 26.0, 42.0, 60.0, 80.0, 105.0)
"""From a place to the near edge of its label. Past the first, a line joins them."""
_WAYS = [
    (math.sin(math.radians(degrees)), math.cos(math.radians(degrees)))
    for degrees in (0, 180, 90, 270, 45, 225, 135, 315, 65, 245, 115, 295, 20, 200, 160, 340)
]


class Label(NamedTuple):
    text: str
    place_m: Point
    ink: str = INK


def write_labels(axes: Axes, labels: list[Label]) -> None:
    """The chart must have been laid out. Each takes the nearest free spot, or is left out if none is."""
    point_px = axes.figure.dpi / 72.0
    marked = [np.asarray(line.get_xydata()) for line in axes.lines if line.get_marker() != "None"]
    symbols_px = axes.transData.transform(np.concatenate([np.empty((0, 2)), *marked]))
    taken: list[Bbox] = []
    for words, (x_m, y_m), ink in labels[:_MOST_LABELS]:
        place_km = (x_m / 1000, y_m / 1000)
        text = axes.annotate(" ".join(words.split()), place_km, (0, 0), textcoords="offset points")
        text.set(color=ink, path_effects=HALO, fontweight="bold", fontsize=9, ha="center", va="center")
        text.set(in_layout=False, zorder=5)
        centred = text.get_window_extent()
        for gap_pt, (right, up) in ((gap_pt, way) for gap_pt in _GAPS_PT for way in _WAYS):
            shift_px = (
                right * gap_pt * point_px + 0.5 * centred.width * _side(right),
                up * gap_pt * point_px + 0.5 * centred.height * _side(up),
            )
            box = centred.translated(*shift_px).padded(_MARGIN_PT * point_px)
            is_inside = axes.bbox.count_contains(box.corners()) == 4
            covers_a_symbol = box.padded(_SYMBOL_PT * point_px).count_contains(symbols_px)
            if is_inside and not covers_a_symbol and not box.count_overlaps(taken):
                text.set_position((shift_px[0] / point_px, shift_px[1] / point_px))
                taken.append(box)
                if gap_pt > _GAPS_PT[0]:
                    _lead(axes, place_km, (right * gap_pt, up * gap_pt))
                break
        else:
            text.remove()


def _side(share: float) -> int:
    return (share > 0.1) - (share < -0.1)


def _lead(axes: Axes, place_km: Point, offset_pt: tuple[float, float]) -> None:
    line = {"arrowstyle": "-", "color": INK, "linewidth": 0.7, "shrinkA": 0, "shrinkB": _SYMBOL_PT}
    axes.annotate("", place_km, offset_pt, textcoords="offset points", arrowprops=line).set_in_layout(False)
