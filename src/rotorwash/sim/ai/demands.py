"""The last step of the steering: the climb that a goal needs, and what to ask of the holds."""
# Compiled code sets a demand field by field, though Python sees a tuple.
# mypy: disable-error-code="misc"

import math

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, clamp, ramp
from rotorwash.base.trig import bearing, hypot
from rotorwash.base.units import GRAVITY_MPS2
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.sim.ai.situation import FASTEST_CLIMB_MPS, Situation
from rotorwash.sim.ai.wishes import RUN_ON_M, SLIDING_M, Wish, closing_mps
from rotorwash.sim.control.holds import SPEED_PER_S, touchdown_mps
from rotorwash.sim.state.helms import FAR_M, HOVER, LAND, STATION, Helm
from rotorwash.sim.state.pilot import FLY, SETTLE, Pilot
from rotorwash.sim.world.headroom import lowest_safe_m

SKIMMING_M = 0.5
_LIFT_OFF_MPS, _MOVE_OFF_M = 2.0, 3.0
_ON_THE_SPOT_M, _ON_THE_SPOT_MPS = 4.0, 1.2
_SINKING_PER_S = 0.15
_TAKING_UP_MPS, _TAKING_UP_PER_S = 0.45, 0.15
_HEIGHT_PER_S, _LEVELLING_MPS2, _LEVER_LAG_S = 0.9, 0.9, 1.0
_FACES_THE_SPOT_FROM_M = 40.0
_FACES_ITS_WAY_FROM_MPS, _SIDEWAYS_MPS, _DODGING_SIDEWAYS_MPS = 8.0, 8.5, 14.0
# Of the climb that it wants, this share of the power is kept back from gathering speed.
_CLIMB_FIRST, _LEAST_SPEEDING_MPS2 = 0.6, 0.4


@kernel
def climb_for(
    own: Situation, helm: Helm, wish: Wish, following_mps: float, ground: Ground, skyline: Ground
) -> float:
    """`following_mps` would follow the skyline. A hover may be lower than that, and a landing is."""
    kind, lowest_m = helm.goal.kind, lowest_safe_m(skyline, own.x_m, own.y_m, own.size_m)
    # Having to stand still is no reason not to come down.
    is_moving_aside = helm.is_evading and hypot(helm.east_mps, helm.north_mps) > _ON_THE_SPOT_MPS
    if kind == LAND and wish.reach_m < FAR_M and not is_moving_aside:
        if own.is_weak and wish.range_m < RUN_ON_M and _is_open(own, wish, ground, skyline):
            return 1.5 * touchdown_mps(own.agl_m)
        if wish.range_m < _ON_THE_SPOT_M and own.speed_mps < _ON_THE_SPOT_MPS:
            return at_most(touchdown_mps(own.agl_m), -_SINKING_PER_S * own.agl_m)
    if kind == HOVER and wish.range_m < SLIDING_M and own.speed_mps < 2.0 and not own.is_weak:
        return _levelling_mps(own, at_least(wish.altitude_m, lowest_m + 1.0))
    return at_least(following_mps, _levelling_mps(own, at_least(wish.altitude_m, lowest_m)))


@kernel
def settle(own: Situation, pilot: Pilot) -> None:
    asked = pilot.demand
    asked.speed_mps, asked.climb_mps, asked.urgency, asked.task = 0.0, 0.0, 0.0, SETTLE
    asked.heading_rad = bearing(own.nose_east, own.nose_north)


@kernel
def demand(
    own: Situation, helm: Helm, pilot: Pilot, range_m: float, climb_mps: float, urgency: float
) -> None:
    """Asks for the helm's velocity, or as much of it as is safe yet."""
    goal, asked = helm.goal, pilot.demand
    fastest_mps = _LIFT_OFF_MPS if own.agl_m < _MOVE_OFF_M else FASTEST_CLIMB_MPS
    if own.slack_m > 0.0:
        fastest_mps = at_most(fastest_mps, _TAKING_UP_MPS + _TAKING_UP_PER_S * own.slack_m)
    asked.climb_mps, asked.task = clamp(climb_mps, -own.descent_mps, fastest_mps), FLY
    # A violent escape takes power, and room beneath.
    asked.urgency = urgency * ramp(own.over_skyline_m, 6.0, 15.0) * ramp(own.spare_mps, 1.0, 3.0)

    speed_mps = hypot(helm.east_mps, helm.north_mps)
    is_braking = speed_mps < 0.5 and own.speed_mps > _FACES_ITS_WAY_FROM_MPS
    way_x, way_y = (own.east_mps, own.north_mps) if is_braking else (helm.east_mps, helm.north_mps)
    asked.course_rad = bearing(way_x, way_y)
    facing = (way_x * own.nose_east + way_y * own.nose_north) / at_least(hypot(way_x, way_y), 1e-9)
    asked.speed_mps = at_most(speed_mps, _fastest_mps(own, helm, facing, asked.climb_mps))

    is_hover = goal.kind == HOVER
    is_sliding = goal.kind == STATION or range_m < (SLIDING_M if is_hover else _FACES_THE_SPOT_FROM_M)
    is_hurrying = speed_mps > _FACES_ITS_WAY_FROM_MPS and (helm.is_evading or not is_hover)
    if is_hover or own.agl_m > (SKIMMING_M if own.is_weak else _MOVE_OFF_M):
        if is_hurrying or not is_sliding:
            asked.heading_rad = asked.course_rad
        elif goal.faces:
            asked.heading_rad = goal.heading_rad


@kernel
def _fastest_mps(own: Situation, helm: Helm, facing: float, climb_mps: float) -> float:
    """It rises clear of the ground and turns to face its way, then gathers speed with its spare power."""
    clear_m = SKIMMING_M if own.is_weak else _MOVE_OFF_M
    above_m = own.agl_m - clear_m
    if facing < 0.7 and own.speed_mps < _DODGING_SIDEWAYS_MPS + 1.0 and (own.agl_m < 10.0 or not own.is_weak):
        creeping_mps = 2.0 * ramp(own.agl_m, 0.5 * clear_m, clear_m)
        sideways_mps = _DODGING_SIDEWAYS_MPS if helm.is_evading else _SIDEWAYS_MPS
        return (
            creeping_mps
            if own.is_weak
            else at_most(creeping_mps + 3.0 * at_least(above_m, 0.0), sideways_mps)
        )
    if own.is_weak:
        fastest_mps = at_least(own.speed_mps + 1.5 * above_m, 0.0)
    else:
        fastest_mps = 0.5 * ramp(own.agl_m, 0.0, 0.5) + 3.0 * at_least(above_m, 0.0)
    if own.airspeed_mps < (20.0 if own.is_weak else 10.0):
        return fastest_mps
    spare_mps = own.spare_mps - _CLIMB_FIRST * at_least(climb_mps, 0.0)
    speeding_mps2 = at_least(GRAVITY_MPS2 * spare_mps / own.airspeed_mps, _LEAST_SPEEDING_MPS2)
    return at_most(fastest_mps, own.speed_mps + speeding_mps2 / SPEED_PER_S)


@kernel
def _levelling_mps(own: Situation, altitude_m: float) -> float:
    """The climb that gets to an altitude quickly, and can still be stopped in time."""
    rise_m = altitude_m - own.gear_m - _LEVER_LAG_S * own.climb_mps
    return math.copysign(closing_mps(abs(rise_m), _LEVELLING_MPS2, _HEIGHT_PER_S), rise_m)


@kernel
def _is_open(own: Situation, wish: Wish, ground: Ground, skyline: Ground) -> bool:
    """Whether nothing stands between it and the spot."""
    for sample in range(9):
        ahead_m = wish.range_m * sample / 8.0
        x_m, y_m = own.x_m + wish.way_x * ahead_m, own.y_m + wish.way_y * ahead_m
        if height_at(skyline, x_m, y_m) > height_at(ground, x_m, y_m) + 1.0:
            return False
    return True
