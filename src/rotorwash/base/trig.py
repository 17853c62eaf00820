"""Trigonometry from + − × ÷ and square roots alone.

The C library's results differ in the last bit between machines. These do not, and they are right
to about 1e-15.
"""

import math

import numpy as np

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least

PI = math.pi
TURN = 2.0 * math.pi


@kernel
def wrap_angle(angle_rad: float) -> float:
    """The same direction, between −π and π."""
    return angle_rad - TURN * float(np.floor(angle_rad * (1.0 / TURN) + 0.5))


@kernel
def compass_angle(angle_rad: float) -> float:
    """The same direction, between 0 and 2π."""
    wrapped = angle_rad - TURN * float(np.floor(angle_rad * (1.0 / TURN)))
    return wrapped if 0.0 <= wrapped < TURN else 0.0


@kernel
def sin(angle_rad: float) -> float:
    x = wrap_angle(angle_rad)
    x = math.copysign(PI, x) - x if abs(x) > 0.5 * PI else x
    xx = x * x
    # The Taylor series to the 19th power, from the inside out.
    series = 1.0 - xx * (1.0 / 272.0) * (1.0 - xx * (1.0 / 342.0))
    series = 1.0 - xx * (1.0 / 156.0) * (1.0 - xx * (1.0 / 210.0) * series)
    series = 1.0 - xx * (1.0 / 72.0) * (1.0 - xx * (1.0 / 110.0) * series)
    series = 1.0 - xx * (1.0 / 20.0) * (1.0 - xx * (1.0 / 42.0) * series)
    return x * (1.0 - xx * (1.0 / 6.0) * series)


@kernel
def cos(angle_rad: float) -> float:
    return sin(angle_rad + 0.5 * PI)


@kernel
def hypot(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@kernel
def atan2(y: float, x: float) -> float:
    # Halving the angle three times brings its tangent under 0.2, where the series is short.
    along = abs(x) + hypot(x, y)
    along += hypot(along, y)
    along += hypot(along, y)
    t = y / at_least(along, 1e-300)
    tt = t * t
    series = 1.0 / 13.0 - tt * (1.0 / 15.0 - tt * (1.0 / 17.0 - tt * (1.0 / 19.0)))
    series = 1.0 / 7.0 - tt * (1.0 / 9.0 - tt * (1.0 / 11.0 - tt * series))
    angle = 8.0 * t * (1.0 - tt * (1.0 / 3.0 - tt * (1.0 / 5.0 - tt * series)))
    return math.copysign(PI, y) - angle if x < 0.0 else angle


@kernel
def bearing(east: float, north: float) -> float:
    """The compass direction of a vector: 0 is north, π/2 is east."""
    return compass_angle(atan2(east, north))
