"""The state of whoever or whatever flies an aircraft. There is a row for each aircraft."""

from typing import Annotated, NamedTuple

from rotorwash.base.tables import Several
from rotorwash.base.vector import StoredVec3
from rotorwash.protocol.keys import Key

# Who has the controls.
DIRECT = 0
MANUAL = 1
AUTOPILOT = 2
AUTO_HOVER = 3

# What the holds are to do with the lever and the nose.
FLY = 0
SETTLE = 1
GLIDE = 2
FLARE = 3
CUSHION = 4

KEYS = tuple(Key)


class Hand:
    """What a person has trimmed. It stays where it is left."""

    pitch_rad: float
    roll_rad: float
    pedal_right: float
    lever: float
    yaw_radps: float
    """What the yaw keys ask for just now."""


class Axis:
    """One axis of a physical stick."""

    place: float
    trimmed_off: float
    """How much of its place is already in the trim. It shrinks as the stick springs back."""


class Stick:
    forward: Axis
    right: Axis
    pedal_right: Axis
    collective: float
    """Below 0 until a lever has been heard from."""
    lever_is_astray: int
    """After a takeover, until it has met the collective."""


class Assists:
    """The reality switches that bear on the controls. Each is 1 or 0."""

    stability: int
    torque_compensation: int
    collision_avoidance: int


class Avoidance:
    collective: float
    pitch_rad: float


class Hover:
    captured: int
    x_m: float
    y_m: float
    gear_m: float
    """Above sea level."""
    heading_rad: float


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
    task: int
    pitch_rad: float = 0.0
    """From the hover attitude. The flare and the cushion fly it, and the glide stays above it."""
    urgency: float = 0.0
    """From 0 to 1, where the holds give up comfort to get out of someone's way."""


class Holds:
    last_rotor_speed: float
    last_velocity_mps: StoredVec3
    # The tilt that gives no acceleration: it is spent on drag and on trim.
    spent_pitch_rad: float
    spent_roll_rad: float
    carried_n: float
    """The part of a slung load's weight that the lever has been moved for."""


class Pilot:
    mode: int
    held_ticks: Annotated[Several[int], len(KEYS)]
    """For each of `KEYS`: 0 while it is up, and counting from 1 while it is down."""
    hand: Hand
    stick: Stick
    assists: Assists
    avoidance: Avoidance
    hover: Hover
    gate_m: float
    """The highest hover to work from."""
    steady_ticks: int
    """For how long it has been hovering still."""
    trim: Trim
    stability: Stability
    demand: Demand
    holds: Holds
