"""How low a helicopter may hover."""

import math

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least
from rotorwash.content.theatres.ground import Ground, height_at

ROTOR_ROOM_M = 2.0
_UNDER_THE_ROTOR_M = 1.0


@kernel
def lowest_safe_m(skyline: Ground, x_m: float, y_m: float, size_m: float) -> float:
    """The lowest altitude for the gear at which the rotors clear all that is round a point."""
    highest_m = height_at(skyline, x_m, y_m)
    east_m, north_m = size_m + ROTOR_ROOM_M, 0.0
    for _ in range(8):
        highest_m = at_least(highest_m, height_at(skyline, x_m + east_m, y_m + north_m))
        east_m, north_m = (east_m - north_m) * math.sqrt(0.5), (east_m + north_m) * math.sqrt(0.5)
    return highest_m + _UNDER_THE_ROTOR_M
