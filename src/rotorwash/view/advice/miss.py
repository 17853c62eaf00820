"""Whether an unguided round that was fired now would come near the target."""

import math
from typing import Literal, NamedTuple

from rotorwash.base.trig import wrap_angle
from rotorwash.base.vector import Vec3, length
from rotorwash.view.knowledge import Knowledge

# A round that strikes the near wall of a large target is not short of it.
_LEAST_MISS_M = 15.0
_DISPERSIONS = 2.0


class Miss(NamedTuple):
    way: Literal["short", "high", "low", "left", "right"]
    by_m: float


def miss_of(known: Knowledge) -> Miss | None:
    """None if it is within the weapon's own scatter and burst, or if there is nothing to judge."""
    own, chain, impact_m, target = known.gunnery, known.weapon, known.impact_m, known.target
    if not (chain and impact_m and target):
        return None
    lead_m = Vec3(*target.velocity_mps, 0.0) * own.flight_s
    wanted_m = Vec3(own.sight_x_m, own.sight_y_m, own.sight_z_m) + lead_m - known.here_m
    shot_m, range_m = impact_m - known.here_m, length(wanted_m)
    blast_m = chain.warhead.blast.radius_m if chain.warhead.blast else 0.0
    near_m = max(_LEAST_MISS_M, blast_m + _DISPERSIONS * chain.launcher.dispersion_rad * range_m)
    # The lead is only an estimate of the gunner's own.
    near_m += length(lead_m)
    right_m = range_m * wrap_angle(math.atan2(shot_m.x, shot_m.y) - math.atan2(wanted_m.x, wanted_m.y))
    if abs(right_m) > near_m:
        return Miss("right" if right_m > 0.0 else "left", abs(right_m))
    if (short_m := range_m - length(shot_m)) > near_m:
        return Miss("short", short_m)
    # One that goes through the target comes down far behind it, so it is judged as it passes.
    up_m = range_m * (_elevation_rad(shot_m) - _elevation_rad(wanted_m))
    if short_m < -near_m and up_m > 0.0:
        return Miss("high", up_m) if up_m > 0.25 * _LEAST_MISS_M else None
    return Miss("high" if up_m > 0.0 else "low", abs(up_m)) if abs(up_m) > near_m else None


def _elevation_rad(line_m: Vec3) -> float:
    return math.atan2(line_m.z, math.hypot(line_m.x, line_m.y))
