"""Samples the skyline ahead, to find the climb and the speed that clear it."""

import math
from typing import NamedTuple

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, blend, clamp, ramp
from rotorwash.base.trig import hypot
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.sim.ai.situation import Situation, step_s
from rotorwash.sim.ai.wishes import APPROACH_SLOPE, SLIDING_M
from rotorwash.sim.world.headroom import ROTOR_ROOM_M

_HOVER_M = 4.0
_FINEST_M, _COARSEST_M = 6.0, 30.0
_LEAST_RANGE_M, _RANGE_S = 600.0, 45.0
# Height errors are flown out over this time, which is shorter in a hover.
_EASING_S, _SOONEST_S = 5.0, 2.2
# The speed is held down so as to keep this share of the set height over the worst ridge.
_SAFE_SHARE = 0.7
# A turn takes time, so this much of the path that it is on counts too.
_TRACK_STEPS = 5


class Look(NamedTuple):
    # Two legs, each a unit vector and a length.
    way_x: float
    way_y: float
    first_m: float
    then_x: float
    then_y: float
    second_m: float
    to_stop_m: float
    height_m: float
    gradient: float
    """The steepest climb to plan on, over the ground."""


@kernel
def look_ahead(skyline: Ground, own: Situation, look: Look) -> tuple[float, float]:
    """The climb that follows the skyline at the set height, and the gradient that clears it safely."""
    speed_mps = at_least(own.speed_mps, 1.0)
    easing_s = blend(_SOONEST_S, _EASING_S, ramp(speed_mps, 3.0, 15.0))
    range_m = at_most(at_least(speed_mps * _RANGE_S, _LEAST_RANGE_M), look.first_m + look.second_m)
    climb_mps = steepest = -math.inf
    ahead_m = 0.0
    while ahead_m <= range_m:
        first_m, second_m = at_most(ahead_m, look.first_m), at_least(ahead_m - look.first_m, 0.0)
        x_m = own.x_m + look.way_x * first_m + look.then_x * second_m
        y_m = own.y_m + look.way_y * first_m + look.then_y * second_m
        above_m = height_at(skyline, x_m, y_m) - own.gear_m
        clear_m = _clearance_m(look, ahead_m)
        rise_m = above_m + clear_m - look.gradient * at_least(ahead_m - speed_mps * _EASING_S, 0.0)
        # The ground underneath may be left to fall away, but not the ground ahead.
        within_s = clamp(ahead_m / speed_mps, _SOONEST_S, easing_s) if rise_m > 0.0 else easing_s
        climb_mps = at_least(climb_mps, rise_m / within_s)
        if ahead_m > 0.0:
            safe_m = at_most(_SAFE_SHARE * clear_m, _HOVER_M + APPROACH_SLOPE * ahead_m)
            # What stands higher than the gear must be topped before the rotor gets there.
            run_m = at_least(ahead_m - own.size_m - ROTOR_ROOM_M, 0.5) if above_m > 1.0 else ahead_m
            steepest = at_least(steepest, (above_m + safe_m) / run_m)
        ahead_m += at_most(_FINEST_M + 0.1 * ahead_m, _COARSEST_M)

    x_m, y_m, ahead_m, ahead_s = own.x_m, own.y_m, 0.0, 0.0
    for step in range(_TRACK_STEPS):
        east_m, north_m = (own.path_x_m[step] - x_m) / 3.0, (own.path_y_m[step] - y_m) / 3.0
        for _ in range(3):
            x_m, y_m = x_m + east_m, y_m + north_m
            ahead_m, ahead_s = ahead_m + hypot(east_m, north_m), ahead_s + step_s(step) / 3.0
            rise_m = height_at(skyline, x_m, y_m) + _clearance_m(look, ahead_m) - own.gear_m
            within_s = at_least(ahead_s, _SOONEST_S) if rise_m > 0.0 else easing_s
            climb_mps = at_least(climb_mps, rise_m / within_s)
    return climb_mps, steepest


@kernel
def _clearance_m(look: Look, ahead_m: float) -> float:
    left_m = at_least(look.to_stop_m - ahead_m - 0.5 * SLIDING_M, 0.0)
    return at_most(look.height_m, _HOVER_M + APPROACH_SLOPE * left_m)
