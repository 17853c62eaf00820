"""The ways to see a flight. The command line names them without loading Panda3D."""

from enum import StrEnum
from typing import NamedTuple

from rotorwash.base.units import DEGREE


class Sight(StrEnum):
    COCKPIT = "cockpit"
    CHASE = "chase"
    BELOW = "below"
    SENSOR = "sensor"
    FLYBY = "flyby"
    TARGET = "target"
    TACTICAL = "tactical"


class Overlay(StrEnum):
    """How much of the HUD is shown."""

    FULL = "full"
    LIGHT = "light"
    OFF = "off"


class Gaze(NamedTuple):
    """How far the pilot's head, or the chase camera, is turned from its usual direction."""

    right_rad: float = 0.0
    up_rad: float = 0.0

    def is_within(self, degrees: float) -> bool:
        return max(abs(self.right_rad), abs(self.up_rad)) <= degrees * DEGREE


AHEAD = Gaze()
MOST_TURN_DEG, MOST_NOD_DEG = 150.0, 70.0
