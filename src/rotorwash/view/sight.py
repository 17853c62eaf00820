"""The ways to see a flight. The command line names them without loading Panda3D."""

from enum import StrEnum


class Sight(StrEnum):
    COCKPIT = "cockpit"
    CHASE = "chase"
    BELOW = "below"
    SENSOR = "sensor"
    TACTICAL = "tactical"
