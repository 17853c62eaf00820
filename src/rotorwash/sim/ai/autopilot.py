"""The waypoint autopilot: from where the aircraft is, it decides a course, a speed and a climb.

It remembers nothing but its last demand, so it can be engaged at any moment of a flight.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from rotorwash.base.scalar import blend, clamp, ramp
from rotorwash.base.trig import bearing, cos, hypot, sin, wrap_angle
from rotorwash.content.missions.plan import Waypoint
from rotorwash.content.theatres.ground import Ground
from rotorwash.protocol.frame import Phase, Readout
from rotorwash.sim.ai.lookahead import Look, look_ahead
from rotorwash.sim.control.holds import TURNING_MPS2
from rotorwash.sim.state.pilot import FLY, SETTLE, Demand

_BRAKING_MPS2 = 0.9
_CLOSING_PER_S = 0.22
_PLANNED_TURN_MPS2 = 0.7 * TURNING_MPS2
# Of the climb that the spare power gives: the share to plan on, and the share that sets the speed at a ridge.
_PLANNED_CLIMB, _STEEPEST_CLIMB = 0.45, 0.6
_FASTEST_CLIMB_MPS = 10.0
# A slow descent stays clear of the rotor's own wake.
SLOW_DESCENT_MPS, _FAST_DESCENT_MPS = 1.8, 6.5
_LIFT_OFF_MPS, _TOUCHDOWN_MPS = 2.0, 0.45
_MOVE_OFF_M = 3.0
_ON_THE_SPOT_M, _ON_THE_SPOT_MPS = 4.0, 1.2
_FACE_TARGET_FROM_M = 40.0

# With less than this to spare in a hover, it keeps its speed up, and takes off and lands along the ground.
_WEAK_BELOW_MPS = 1.0
_WEAK_SLOWEST_MPS = 24.0
_SKIMMING_M = 0.5
_RUN_ON_M, _RUN_ON_MPS2 = 110.0, 1.3
_CIRCLE_ABOVE_M, _CIRCLE_RAD = 25.0, 0.25


def steer(now: Readout, route: Sequence[Waypoint], ground: Ground, last: Demand) -> Demand:
    """`route` is what is left of it."""
    range_m, course_rad = now.waypoint_range_m, now.waypoint_bearing_rad
    is_weak = now.spare_hover_climb_mps < _WEAK_BELOW_MPS
    is_landing = len(route) == 1 and now.phase != Phase.PARKED
    best_climb_mps = clamp(now.spare_climb_mps, 1.0, _FASTEST_CLIMB_MPS)
    climb_mps, steepest = look_ahead(ground, _look(now, route, best_climb_mps, is_weak))
    speed_mps = min(
        _over_the_ground_mps(now, min(route[0].speed_mps, now.top_speed_mps)), _turning_mps(now, route)
    )
    if steepest > 0.0:
        speed_mps = min(speed_mps, _STEEPEST_CLIMB * best_climb_mps / steepest)
    descent_mps = blend(SLOW_DESCENT_MPS, _FAST_DESCENT_MPS, ramp(now.airspeed_mps, 10.0, 25.0))

    if is_weak:
        speed_mps = max(speed_mps, _over_the_ground_mps(now, _WEAK_SLOWEST_MPS))
        if steepest * now.ground_speed_mps > best_climb_mps and now.agl_m > _CIRCLE_ABOVE_M:
            course_rad, climb_mps = bearing(now.east_mps, now.north_mps) + _CIRCLE_RAD, best_climb_mps
    if is_weak and is_landing:
        speed_mps = min(speed_mps, math.sqrt(2.0 * _RUN_ON_MPS2 * range_m))
        if range_m < _RUN_ON_M:
            climb_mps = touchdown_mps(now) * 1.5
    elif is_landing:
        speed_mps = min(speed_mps, _approach_mps(now, descent_mps))
        if range_m < _ON_THE_SPOT_M and now.ground_speed_mps < _ON_THE_SPOT_MPS:
            climb_mps = touchdown_mps(now)
    if now.agl_m < _MOVE_OFF_M:
        climb_mps = min(climb_mps, _LIFT_OFF_MPS)

    is_down = is_landing and now.on_ground and range_m < route[0].radius_m
    may_turn = range_m > _FACE_TARGET_FROM_M and now.agl_m > (_SKIMMING_M if is_weak else _MOVE_OFF_M)
    return Demand(
        course_rad,
        min(speed_mps, _moving_off_mps(now, is_weak)),
        clamp(climb_mps, -descent_mps, _FASTEST_CLIMB_MPS),
        course_rad if may_turn else last.heading_rad,
        SETTLE if is_down else FLY,
    )


def touchdown_mps(now: Readout) -> float:
    return -min(SLOW_DESCENT_MPS, _TOUCHDOWN_MPS + 0.2 * now.agl_m)


def _look(now: Readout, route: Sequence[Waypoint], best_climb_mps: float, is_weak: bool) -> Look:
    target, then = route[0], route[min(1, len(route) - 1)]
    legs_m = math.fsum(hypot(b.x_m - a.x_m, b.y_m - a.y_m) for a, b in pairwise(route[:3]))
    return Look(
        *(now.x_m, now.y_m, now.agl_m, now.east_mps, now.north_mps),
        *(target.x_m, target.y_m, then.x_m, then.y_m),
        now.waypoint_range_m + legs_m - is_weak * _RUN_ON_M if len(route) <= 3 else math.inf,
        target.height_m,
        _PLANNED_CLIMB * best_climb_mps / max(now.ground_speed_mps, 10.0),
    )


def _over_the_ground_mps(now: Readout, airspeed_mps: float) -> float:
    east, north = sin(now.waypoint_bearing_rad), cos(now.waypoint_bearing_rad)
    tailwind_mps = now.steady_wind_east_mps * east + now.steady_wind_north_mps * north
    crosswind_mps = now.steady_wind_east_mps * north - now.steady_wind_north_mps * east
    along_mps = math.sqrt(max(airspeed_mps * airspeed_mps - crosswind_mps * crosswind_mps, 0.0))
    return max(along_mps + tailwind_mps, 3.0)


def _turning_mps(now: Readout, route: Sequence[Waypoint]) -> float:
    """Slow enough to turn onto the next point, and to make the turn that follows it."""
    target, range_m = route[0], now.waypoint_range_m
    speed_mps = math.inf
    if now.ground_speed_mps > 10.0:
        off_rad = abs(wrap_angle(now.waypoint_bearing_rad - bearing(now.east_mps, now.north_mps)))
        radius_m = 0.5 * range_m / max(sin(min(off_rad, 0.5 * math.pi)), 1e-3)
        speed_mps = math.sqrt(_PLANNED_TURN_MPS2 * radius_m)
    if len(route) > 1:
        onward_rad = bearing(route[1].x_m - target.x_m, route[1].y_m - target.y_m)
        half_rad = 0.5 * abs(wrap_angle(onward_rad - now.waypoint_bearing_rad))
        radius_m = max(target.radius_m * cos(half_rad) / max(sin(half_rad), 1e-3), 60.0)
        run_m = max(range_m - target.radius_m, 0.0)
        speed_mps = min(speed_mps, math.sqrt(_PLANNED_TURN_MPS2 * radius_m + 2.0 * _BRAKING_MPS2 * run_m))
    if len(route) == 2:
        last_leg_m = hypot(route[1].x_m - target.x_m, route[1].y_m - target.y_m)
        speed_mps = min(speed_mps, math.sqrt(2.0 * _BRAKING_MPS2 * (range_m + last_leg_m)))
    return speed_mps


def _moving_off_mps(now: Readout, is_weak: bool) -> float:
    """It rises clear of the ground, and turns to face its way, before it gathers speed."""
    clear_m = _SKIMMING_M if is_weak else _MOVE_OFF_M
    if now.ground_speed_mps < 10.0 and cos(now.waypoint_bearing_rad - now.heading_rad) < 0.7:
        return 2.0 * ramp(now.agl_m, 0.5 * clear_m, clear_m)
    if is_weak:
        return max(now.ground_speed_mps + 1.5 * (now.agl_m - clear_m), 0.0)
    return 0.5 * ramp(now.agl_m, 0.0, 0.5) + 3.0 * max(now.agl_m - clear_m, 0.0)


def _approach_mps(now: Readout, descent_mps: float) -> float:
    """Brakes to a stop over the pad, and slows sooner if it is too high to get down in time."""
    range_m = now.waypoint_range_m
    gentle_mps = _BRAKING_MPS2 / _CLOSING_PER_S
    # Steady braking far out, which eases into closing a fixed share of the gap each second.
    speed_mps = math.sqrt(2.0 * _BRAKING_MPS2 * range_m + gentle_mps * gentle_mps) - gentle_mps
    in_time_mps = descent_mps * range_m / max(now.waypoint_below_m, 1.0)
    return min(speed_mps, max(in_time_mps, 20.0))
