"""The printed look of the 2D view: pale paper and thin inks, so that whatever is marked on it stands out."""

import numpy as np

from rotorwash.content.theatres.ground import Ground
from rotorwash.maps.relief import Grid, lighting, tinted

PAPER = (0.94, 0.92, 0.85)
CONTOUR = (0.55, 0.35, 0.17)
WOODS = (0.79, 0.91, 0.74)
"""Woods darken the paper by these shares."""
WATER, SHORE = (0.66, 0.8, 0.88), (0.25, 0.5, 0.7)
GRID = (0.13, 0.27, 0.42)
ROADS = {False: (0.52, 0.43, 0.34), True: (0.86, 0.6, 0.36)}
"""By whether it is paved."""
ROAD_EDGE = (0.3, 0.24, 0.2)

# From the lowest ground to the highest.
_TINTS = np.array([(0.9, 0.9, 0.81), (0.92, 0.9, 0.8), (0.91, 0.86, 0.75), (0.93, 0.89, 0.82)])
_ARID_TINTS = np.array([(0.94, 0.9, 0.78), (0.92, 0.84, 0.7), (0.89, 0.79, 0.66), (0.92, 0.86, 0.78)])
_SHADE = np.array((0.46, 0.44, 0.36), np.float32)
_SUNLIGHT = 0.22


def printed(heights_m: Grid, step_x_m: float, step_y_m: float, ground: Ground, is_arid: bool) -> Grid:
    """Red, green and blue, from 0 to 1, for each of a grid of heights whose row 0 is south."""
    colours = tinted(heights_m, ground, _ARID_TINTS if is_arid else _TINTS)
    brighter, darker = lighting(heights_m, step_x_m, step_y_m)
    colours *= 1.0 - darker[..., None] * _SHADE
    colours += _SUNLIGHT * brighter[..., None]
    return np.clip(colours, 0.0, 1.0, out=colours)
