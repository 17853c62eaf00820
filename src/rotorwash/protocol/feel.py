"""The cockpit gyro's commands, and its part of a frame. Its axes are x right, y up and z aft."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.techref.gyro import STEPS_PER_SECOND
from rotorwash.protocol.messages import BaseCommand

GYRO_TICKS = TICKS_PER_SECOND // STEPS_PER_SECOND
STEPS_KEPT = 7
"""Enough for a recorder that looks five times a second to miss none."""
EYE_M, TIP_RAD, SWAY_RAD = slice(0, 3), slice(3, 6), slice(6, 9)
CHANNELS = SWAY_RAD.stop


class SetGyro(BaseCommand, frozen=True):
    """Off, it no longer steadies the cockpit. Flight is the same either way."""

    on: bool


class Look(BaseCommand, frozen=True):
    """The pilot's head is turned this far to the right of the nose. Hits are felt in the head's frame."""

    yaw_rad: float


FeelCommand = SetGyro | Look


class GyroStatus(IntEnum):
    RUNNING = 0
    OFF = 1
    UNPOWERED = 2
    OVERHEATED = 3


class Feel(NamedTuple):
    """The player's gyro."""

    joints: NDArray[np.float64]
    """Its last steps, the newest last, in rows with the columns `EYE_M`, `TIP_RAD` and `SWAY_RAD`."""
    status: GyroStatus


STILL = Feel(np.zeros((STEPS_KEPT, CHANNELS)), GyroStatus.RUNNING)
