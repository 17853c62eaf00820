"""The HUD's colours as they are drawn on the map's paper. Each keeps its hue, and so its meaning."""

import colorsys
from functools import cache

from rotorwash.maps.paper import PAPER
from rotorwash.view.drawing.canvas import Node
from rotorwash.view.drawing.palette import Colour
from rotorwash.view.drawing.text import Label, printing_shader

BLACK: Colour = (0.1, 0.11, 0.13, 1.0)
RED: Colour = (0.8, 0.1, 0.08, 1.0)
BLUE: Colour = (0.05, 0.36, 0.75, 1.0)
MAGENTA: Colour = (0.72, 0.1, 0.62, 1.0)

_GREY_BELOW = 0.15


@cache
def inked(colour: Colour) -> Colour:
    """Dark enough for words. White becomes black."""
    hue, saturation, value = colorsys.rgb_to_hsv(*colour[:3])
    if saturation < _GREY_BELOW:
        level = BLACK[0] + 1.2 * (1.0 - value)
        return level, level, level + 0.02, colour[3]
    # Yellows and greens are far brighter to the eye than reds and blues.
    return *colorsys.hsv_to_rgb(hue, 0.95, 0.42 if 0.08 < hue < 0.5 else 0.62), colour[3]


def printed_label(parent: Node, size: float, text: str, colour: Colour = BLACK) -> Label:
    """With a margin of bare paper round its letters."""
    label = Label(parent, (0, 0), size, text, colour, halo=True, width=220)
    label.node.set_shader(printing_shader(PAPER))
    return label
