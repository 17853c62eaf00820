"""Paints the silk of a ribbon, with a star for an award."""

import math

import numpy as np
from PIL import Image, ImageColor, ImageDraw

ASPECT = 3.4
"""Width over height."""
DYES = {
    "r": "#c22f35",
    "m": "#7c2436",
    "o": "#e5822d",
    "y": "#efc940",
    "s": "#d3b784",
    "g": "#2f8149",
    "t": "#35a7a5",
    "b": "#5c9fdd",
    "n": "#243f86",
    "p": "#6a3a96",
    "w": "#f3f1ea",
    "e": "#8b939c",
    "k": "#23252b",
}
_WIDTH, _HEIGHT = 408, 120


def ribbon(stripes: str, has_star: bool = False) -> Image.Image:
    """`stripes` has a letter of `DYES` for each, from the edge to the middle."""
    dyes = np.array([ImageColor.getrgb(DYES[each]) for each in stripes + stripes[-2::-1]], float)
    row = dyes[np.arange(_WIDTH) * len(dyes) // _WIDTH]
    down = np.linspace(0.0, 1.0, _HEIGHT)
    # It is ribbed, and rolls away at the top and the bottom.
    light = (
        0.72
        + 0.3 * np.sqrt(np.sin(math.pi * down).clip(0))
        - 0.1 * down
        + 0.035 * np.sin(down * 24 * math.pi)
    )
    picture = Image.fromarray((light[:, None, None] * row).clip(0, 255).astype(np.uint8))
    draw = ImageDraw.Draw(picture)
    if has_star:
        angles = [(math.pi * each / 5, 19 if each % 2 else 47) for each in range(10)]
        star = [(_WIDTH / 2 + r * math.sin(a), _HEIGHT / 2 + 4 - r * math.cos(a)) for a, r in angles]
        draw.polygon(star, "#f4d271", "#5e4513", 3)
    draw.rectangle(
        (0, 0, _WIDTH - 1, _HEIGHT - 1), None, "#d9b653" if has_star else "#3b4450", 8 if has_star else 3
    )
    return picture.reduce(2)
