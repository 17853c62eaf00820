"""Where an aircraft's navigation and anti-collision lights are. They are found from its outline."""

from typing import NamedTuple

import numpy as np

from rotorwash.content.models.model import Floats

_RED, _GREEN, _WHITE = (1.0, 0.05, 0.03), (0.04, 1.0, 0.25), (1.0, 0.95, 0.8)
STEADY = -1.0


class Lamp(NamedTuple):
    place_m: Floats
    colour: tuple[float, float, float]
    flashes_at: float = STEADY
    """A share of the beacons' cycle."""


def lamps_of(corners_m: Floats) -> list[Lamp]:
    """Red to the left, green to the right, white at the tail, and a red beacon above and below."""
    x, y, z = corners_m.T
    length_m = float(np.ptp(y))
    off_centre = 3.0 * np.abs(x)
    # The upper beacon is on the spine or the fin, behind any single main rotor's mast.
    is_aft = y < y.min() + 0.45 * length_m
    side = x + 0.1 * y + 0.3 * z
    return [
        Lamp(corners_m[(side - 2.0 * x).argmax()], _RED),
        Lamp(corners_m[side.argmax()], _GREEN),
        Lamp(corners_m[(y + off_centre).argmin()], _WHITE),
        Lamp(corners_m[np.where(is_aft, z - off_centre, -np.inf).argmax()], _RED, 0.0),
        Lamp(corners_m[(z + off_centre + 0.3 * np.abs(y)).argmin()], _RED, 0.5),
    ]
