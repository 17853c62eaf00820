"""How the platform turns, and where the camera stands to keep all of the exhibit in its frame."""

import math
from typing import NamedTuple

import numpy as np

from rotorwash.base.scalar import clamp
from rotorwash.content.models.model import Floats

TURN_RADPS = 0.025
FOCAL_LENGTH = 3.4
"""In half heights of the window."""

_PARTS_OF_A_SECOND = 2**80
_LOWEST_RAD, _HIGHEST_RAD = 0.03, 1.5
_NEAREST, _FARTHEST = 0.2, 2.0
_FILLS = 0.95
_FRAMED_ANGLES = np.linspace(0.0, math.tau, 48, endpoint=False)


class Clock:
    """It adds seconds as whole numbers, so no error builds up, however many frames there are."""

    def __init__(self) -> None:
        self._parts = 0

    def advance(self, elapsed_s: float) -> None:
        self._parts += int(elapsed_s * _PARTS_OF_A_SECOND)

    def angle_rad(self, rate_radps: float) -> float:
        return rate_radps * (self._parts / _PARTS_OF_A_SECOND) % math.tau


class Area(NamedTuple):
    """A part of the window, in shares of its width from the left and of its height from the bottom."""

    left: float = 0.0
    right: float = 1.0
    bottom: float = 0.0
    top: float = 1.0


class Orbit:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.bearing_rad = -0.5
        """Of the camera from the platform, as on a compass."""
        self.elevation_rad = 0.15
        self.range = 1.0
        """A share of the distance at which the exhibit just fits."""

    def swing(self, right_rad: float, up_rad: float) -> None:
        self.bearing_rad = (self.bearing_rad - right_rad) % math.tau
        self.elevation_rad = clamp(self.elevation_rad + up_rad, _LOWEST_RAD, _HIGHEST_RAD)

    def zoom(self, factor: float) -> None:
        self.range = clamp(self.range / factor, _NEAREST, _FARTHEST)

    def fitting_distance(self, rings: Floats, area: Area, aspect: float) -> float:
        """`rings` are the radii and the heights, from the point looked at, that the exhibit sweeps."""
        radii, heights = rings.T[:, :, None]
        across, toward = radii * np.sin(_FRAMED_ANGLES), radii * np.cos(_FRAMED_ANGLES)
        sine, cosine = math.sin(self.elevation_rad), math.cos(self.elevation_rad)
        nearer, up = toward * cosine + heights * sine, heights * cosine - toward * sine
        half_width, half_height = aspect * (area.right - area.left), area.top - area.bottom
        needed = np.maximum(np.abs(across) / half_width, np.abs(up) / half_height) * FOCAL_LENGTH / _FILLS
        return float((nearer + needed).max())
