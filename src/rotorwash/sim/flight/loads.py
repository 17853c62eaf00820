"""What the parts of an aircraft are given, and what they give back. All is in the aircraft's axes."""

from typing import NamedTuple

from rotorwash.base.kernel import kernel
from rotorwash.base.vector import StoredVec3, Vec3, cross, vec


class Surroundings:
    """Scratch: what the passes that branch hand to the loop that does not."""

    ground_m: float
    contact_force_n: StoredVec3
    contact_moment_nm: StoredVec3


class Flow(NamedTuple):
    """How the aircraft meets the air."""

    velocity_mps: Vec3
    rates_radps: Vec3
    centre_m: Vec3
    density: float
    temperature_k: float
    sky: Vec3
    """Which way is up."""
    height_m: float
    """Of the centre of gravity above the ground."""


class Loads(NamedTuple):
    force_n: Vec3
    moment_nm: Vec3
    """About the centre of gravity."""


@kernel
def arm_to(flow: Flow, place_m: StoredVec3) -> Vec3:
    return vec(place_m) - flow.centre_m


@kernel
def velocity_at(flow: Flow, arm_m: Vec3) -> Vec3:
    return flow.velocity_mps + cross(flow.rates_radps, arm_m)


@kernel
def together(a: Loads, b: Loads) -> Loads:
    return Loads(a.force_n + b.force_n, a.moment_nm + b.moment_nm)
