"""The state of the cockpit gyro, in its own axes: x right, y up, z aft. Only `feel` writes it."""

from typing import Annotated

from rotorwash.base.tables import Several
from rotorwash.base.vector import StoredVec3
from rotorwash.protocol.feel import CHANNELS, STEPS_KEPT


class Spring:
    force: StoredVec3
    """Kicks add to it, and it carries from each step into the next."""
    velocity: StoredVec3
    place: StoredVec3
    """The eye's position in metres, or the body's orientation in radians."""


class Joints:
    """As they were last written."""

    eye_m: StoredVec3
    tip_rad: StoredVec3
    sway_rad: StoredVec3
    eye_writes: int
    sway_writes: int


class Gyro:
    is_on: int
    has_supply: int
    heat: float
    is_burnt_out: int
    status: int
    """A `GyroStatus`."""
    sway: float
    eye: Spring
    body: Spring
    joints: Joints
    head_yaw_rad: float
    draws: int
    sink_mps: float
    """At the last step, or 0 if the gear was touching then."""
    shots: int
    """How many of the aircraft's own it has felt."""
    recent: Annotated[Several[float], STEPS_KEPT * CHANNELS]
    """The joints after each of the last steps, the newest last."""
