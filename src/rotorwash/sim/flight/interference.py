"""How much of one lifting rotor's wake passes through the other. It follows from their places alone."""

import math
from typing import NamedTuple

from rotorwash.base.scalar import within
from rotorwash.base.trig import PI, atan2, hypot
from rotorwash.base.vector import Vec3

# A wing's downwash is doubled far behind it and gone far ahead. A rotor a radius away has most of that.
_TRAILING = 0.95
# The rotors are not in one plane, so a little of the wake misses.
_CAUGHT = 0.92


class Wash(NamedTuple):
    """Each is a share of the other rotor's own inflow."""

    hovering: float
    forward: float
    backward: float


def wash_from(other_m: Vec3, radius_m: float) -> Wash:
    """`other_m` is the other hub, as seen from this one."""
    # The flow along the axis of a cylinder of vortices: faster below the disc, and slower above it.
    on_axis = 1.0 + other_m.z / hypot(other_m.z, radius_m)
    abreast = _CAUGHT * max(1.0 - abs(other_m.x) / (2.0 * radius_m), 0.0)
    trailing = _TRAILING * within(other_m.y / radius_m, 1.0)
    overlap = _overlap(hypot(other_m.x, other_m.y) / (2.0 * radius_m))
    return Wash(overlap * on_axis, abreast * (1.0 + trailing), abreast * (1.0 - trailing))


def _overlap(diameters_apart: float) -> float:
    """The share of a disc that an equal one covers."""
    if diameters_apart >= 1.0:
        return 0.0
    half_chord = math.sqrt(1.0 - diameters_apart * diameters_apart)
    return 2.0 / PI * (atan2(half_chord, diameters_apart) - diameters_apart * half_chord)
