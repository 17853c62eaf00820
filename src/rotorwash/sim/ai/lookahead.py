"""Samples the ground ahead, to find the climb and the speed that clear it."""

import math
from typing import NamedTuple

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.scalar import at_least, at_most, blend, clamp
from rotorwash.base.trig import hypot
from rotorwash.content.theatres.ground import Ground, height_at

APPROACH_SLOPE = 0.13
_HOVER_M = 6.0
_SPACING_M = 25.0
_LEAST_RANGE_M, _RANGE_S = 600.0, 45.0
# A turn takes time, so the ground straight ahead counts too.
_TRACK_S = 7.0
# Height errors are flown out over this time, and never in less than the shorter.
_EASING_S, _SOONEST_S = 5.0, 2.5
# The speed is held down so as to keep this share of the set height over the worst ridge.
_SAFE_SHARE = 0.7


class Look(NamedTuple):
    x_m: float
    y_m: float
    agl_m: float
    east_mps: float
    north_mps: float
    # The next two points of the route.
    first_x_m: float
    first_y_m: float
    second_x_m: float
    second_y_m: float
    to_landing_m: float
    """Along the route."""
    height_m: float
    gradient: float
    """The steepest climb to plan on, over the ground."""


@entry
def look_ahead(ground: Ground, look: Look) -> tuple[float, float]:
    """The climb that follows the ground at the set height, and the gradient that clears it safely."""
    speed_mps = at_least(hypot(look.east_mps, look.north_mps), 1.0)
    first_m = at_least(hypot(look.first_x_m - look.x_m, look.first_y_m - look.y_m), 1e-3)
    second_m = hypot(look.second_x_m - look.first_x_m, look.second_y_m - look.first_y_m)
    range_m = at_most(at_least(speed_mps * _RANGE_S, _LEAST_RANGE_M), first_m + second_m)
    gear_m = height_at(ground, look.x_m, look.y_m) + look.agl_m
    climb_mps = steepest = -math.inf
    for sample in range(int(range_m / _SPACING_M) + 1):
        ahead_m = sample * _SPACING_M
        if ahead_m <= first_m:
            share = ahead_m / first_m
            x_m, y_m = blend(look.x_m, look.first_x_m, share), blend(look.y_m, look.first_y_m, share)
        else:
            share = (ahead_m - first_m) / second_m
            x_m, y_m = (
                blend(look.first_x_m, look.second_x_m, share),
                blend(look.first_y_m, look.second_y_m, share),
            )
        ground_m = height_at(ground, x_m, y_m)
        ahead_s = ahead_m / speed_mps
        if ahead_s < _TRACK_S:
            on_track_m = height_at(
                ground, look.x_m + look.east_mps * ahead_s, look.y_m + look.north_mps * ahead_s
            )
            ground_m = at_least(ground_m, on_track_m)
        clear_m = _clearance_m(look, ahead_m)
        later_m = look.gradient * at_least(ahead_m - speed_mps * _EASING_S, 0.0)
        rise_m = ground_m + clear_m - later_m - gear_m
        # The ground underneath may be left to fall away, but not the ground ahead.
        within_s = clamp(ahead_s, _SOONEST_S, _EASING_S) if rise_m > 0.0 else _EASING_S
        climb_mps = at_least(climb_mps, rise_m / within_s)
        if sample > 0:
            safe_m = at_most(_SAFE_SHARE * clear_m, _HOVER_M + APPROACH_SLOPE * ahead_m)
            steepest = at_least(steepest, (ground_m + safe_m - gear_m) / ahead_m)
    return climb_mps, steepest


@kernel
def _clearance_m(look: Look, ahead_m: float) -> float:
    return at_most(look.height_m, _HOVER_M + APPROACH_SLOPE * at_least(look.to_landing_m - ahead_m, 0.0))
