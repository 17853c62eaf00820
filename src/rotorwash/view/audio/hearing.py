"""How a sound out in the world reaches the pilot, and the voices that a mix is made of."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from rotorwash.protocol.frame import Readout
from rotorwash.view.audio.waves import Wave

SOUND_MPS = 340.0
FAINTEST = 0.004
"""A voice with less gain than this is not worth playing."""

Group = Literal["aircraft", "battle", "cockpit"]
"""Which of the `Volumes` it is under."""
Triple = Sequence[float]

# A rocket is faster than its own sound, and the formula has no answer for that.
_FASTEST_MPS = 0.4 * SOUND_MPS


class Voice(NamedTuple):
    wave: Wave
    group: Group
    gain: float
    rate: float = 1.0
    pan: float = 0.0
    """From −1 on the left to 1 on the right."""


class Ear:
    """It is at the player's aircraft in every view, and faces where that does."""

    def __init__(self, now: Readout, is_inside: bool) -> None:
        self.place_m = now.x_m, now.y_m, now.z_m
        self._velocity_mps = now.east_mps, now.north_mps, now.climb_mps
        self._right = math.cos(now.heading_rad), -math.sin(now.heading_rad)
        self.is_inside = is_inside

    def gain(self, place_m: Triple, carries_m: float) -> float:
        """A half at `carries_m`, and in inverse proportion far beyond. The air takes more with distance."""
        range_m = math.dist(place_m, self.place_m)
        return (0.6 if self.is_inside else 1.0) * math.exp(-range_m / 4000.0) / (1.0 + range_m / carries_m)

    def pan(self, place_m: Triple) -> float:
        east_m, north_m = place_m[0] - self.place_m[0], place_m[1] - self.place_m[1]
        return (east_m * self._right[0] + north_m * self._right[1]) / (math.dist(place_m, self.place_m) + 5.0)

    def doppler(self, place_m: Triple, velocity_mps: Triple) -> float:
        range_m = math.dist(place_m, self.place_m) + 1e-6
        receding_mps = closing_mps = 0.0
        for there, here, its, own in zip(
            place_m, self.place_m, velocity_mps, self._velocity_mps, strict=True
        ):
            receding_mps += its * (there - here) / range_m
            closing_mps += own * (there - here) / range_m
        return (SOUND_MPS + _limited(closing_mps)) / (SOUND_MPS + _limited(receding_mps))

    def muffled(self, wave: Wave) -> Wave:
        return wave.dull if self.is_inside else wave


def _limited(speed_mps: float) -> float:
    return max(-_FASTEST_MPS, min(speed_mps, _FASTEST_MPS))
