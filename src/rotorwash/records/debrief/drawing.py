"""What the map and the plots share. Both place things in percent, from the top left corner.

The browser then stretches the lines to any width, while text and strokes keep their size.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

# The narrowest that a figure is drawn on a desktop, and on a phone.
WIDE_PX, NARROW_PX = 720, 320

Room = Literal["any", "wide", "none"]

_LETTER_PX, _LINE_PX = 7.5, 17.0


class Label(NamedTuple):
    """Centred text, at a place in percent."""

    text: str
    x: float
    y: float


def polyline(xs: ArrayLike, ys: ArrayLike) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in np.column_stack([xs, ys]).tolist())


def room_for(labels: Sequence[Label], aspect: float) -> list[Room]:
    """On which screens each label is clear of all those before it that are shown."""
    narrow, wide = (_clear(labels, width_px, width_px / aspect) for width_px in (NARROW_PX, WIDE_PX))
    return ["none" if not w else "any" if n else "wide" for n, w in zip(narrow, wide, strict=True)]


def _clear(labels: Sequence[Label], width_px: float, height_px: float) -> list[bool]:
    def overlap(one: Label, other: Label) -> bool:
        reach_px = 0.5 * _LETTER_PX * (len(one.text) + len(other.text))
        across_px, down_px = abs(one.x - other.x) * width_px / 100, abs(one.y - other.y) * height_px / 100
        return across_px < reach_px and down_px < _LINE_PX

    shown: list[Label] = []
    clear = []
    for label in labels:
        clear.append(not any(overlap(label, other) for other in shown))
        if clear[-1]:
            shown.append(label)
    return clear
