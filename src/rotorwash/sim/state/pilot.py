"""The state of whoever or whatever flies an aircraft. There is a row for each aircraft."""

from typing import Annotated, NamedTuple

from rotorwash.base.tables import Several
from rotorwash.base.vector import StoredVec3
from rotorwash.protocol.commands import Key

# Who has the controls.
DIRECT = 0
KEYBOARD = 1
AUTOPILOT = 2

KEYS = tuple(Key)


class Trim:
    """The attitude that the stability system flies, measured from the hover attitude."""

    pitch_rad: float
    roll_rad: float
    yaw_radps: float
    turning: float
    """From 0, where the heading is held, to 1, where the nose follows a banked turn."""


class Stability:
    heading_rad: float
    # What it has learnt that each control needs, beyond its place in a hover.
    cyclic_forward: float
    cyclic_right: float
    pedal_right: float


class Demand(NamedTuple):
    """What the autopilot asks of the holds."""

    course_rad: float
    speed_mps: float
    """Over the ground."""
    climb_mps: float
    heading_rad: float
    """For low speed. At speed the nose follows the turn."""
    settle: int
    """Lower the lever and stay on the ground."""


class Holds:
    last_velocity_mps: StoredVec3
    # The tilt that gives no acceleration: it is spent on drag and on trim.
    spent_pitch_rad: float
    spent_roll_rad: float


class Pilot:
    mode: int
    held_ticks: Annotated[Several[int], len(KEYS)]
    """For each of `KEYS`: 0 while it is up, and counting from 1 while it is down."""
    trim: Trim
    stability: Stability
    demand: Demand
    holds: Holds
