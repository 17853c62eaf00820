"""The velocity that a goal asks for, before the ground and the other aircraft have their say."""

import math
from typing import NamedTuple

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, clamp, ramp, within
from rotorwash.base.trig import bearing, cos, hypot, sin, wrap_angle
from rotorwash.base.units import TICK_S, TICKS_PER_DECISION
from rotorwash.sim.ai.situation import WEAK_SLOWEST_MPS, Situation
from rotorwash.sim.control.holds import TURNING_MPS2
from rotorwash.sim.state.helms import FAR_M, LAND, PASS, STATION, STAY, Goal, Helm

APPROACH_SLOPE = 0.13
RUN_ON_M = 110.0
# Within this of a hover's point it slides there, at the hover's own height and heading.
SLIDING_M = 60.0
_LANDING_MPS2, _LANDING_PER_S = 0.9, 0.22
_STOPPING_MPS2, _STOPPING_PER_S = 1.2, 0.3
_JOINING_MPS2, _JOINING_PER_S = 0.7, 0.12
_RUN_ON_MPS2 = 1.3
_PLANNED_TURN_MPS2 = 0.7 * TURNING_MPS2
_ORBIT_M, _LETTING_DOWN_ORBIT_M = 250.0, 500.0
_LEAST_ORBIT_HEIGHT_M = 35.0
_LEAST_STATION_HEIGHT_M, _MOST_STATION_HEIGHT_M = 15.0, 80.0
# A formation swings round no faster than moves a wingman's place at this speed.
_SWINGING_MPS = 9.0
_UNDER_WAY_MPS = 6.0


class Wish(NamedTuple):
    way_x: float
    way_y: float
    """A unit vector."""
    speed_mps: float
    """Over the ground."""
    range_m: float
    """To the goal's point."""
    reach_m: float
    """How far it will go this way before it stops."""
    to_stop_m: float
    """The same along the route, which the height comes down to meet."""
    height_m: float
    altitude_m: float
    """It stays above both this and the height over the skyline."""


@kernel
def wish_for(own: Situation, helm: Helm, leader: Situation, spot_m: float) -> Wish:
    """`spot_m` is the ground's height at the goal's point."""
    goal = helm.goal
    x_m, y_m, height_m, altitude_m = goal.x_m, goal.y_m, goal.height_m, goal.altitude_m
    if goal.kind == STATION:
        x_m, y_m = _station(helm, leader)
        height_m = clamp(leader.over_skyline_m, _LEAST_STATION_HEIGHT_M, _MOST_STATION_HEIGHT_M) + altitude_m
        # Low down each follows its own ground, and high up the leader's altitude.
        altitude_m += (
            leader.gear_m + 2.0 * leader.climb_mps - 200.0 * ramp(leader.over_skyline_m, 150.0, 50.0)
        )
    if goal.kind == STAY:
        x_m, y_m, altitude_m = own.x_m + 4.0 * own.east_mps, own.y_m + 4.0 * own.north_mps, own.gear_m
    range_m = at_least(hypot(x_m - own.x_m, y_m - own.y_m), 1e-9)
    way_x, way_y = (x_m - own.x_m) / range_m, (y_m - own.y_m) / range_m
    altitude_m -= APPROACH_SLOPE * at_least(range_m - SLIDING_M, 0.0)
    reach_m = to_stop_m = range_m
    orbit_m = _ORBIT_M if own.is_weak else 0.0

    if goal.kind == PASS:
        speed_mps = _turning_mps(own, goal, way_x, way_y, range_m)
        reach_m, to_stop_m, orbit_m = range_m + goal.to_stop_m, range_m + goal.to_stop_m, 0.0
    elif goal.kind == STATION:
        joining_mps = closing_mps(range_m, _JOINING_MPS2, _JOINING_PER_S)
        east_mps, north_mps = leader.east_mps + way_x * joining_mps, leader.north_mps + way_y * joining_mps
        speed_mps = at_least(hypot(east_mps, north_mps), 1e-9)
        way_x, way_y = (
            (way_x, way_y)
            if own.is_weak and leader.speed_mps < 15.0
            else (east_mps / speed_mps, north_mps / speed_mps)
        )
        reach_m, to_stop_m = range_m + 45.0 * leader.speed_mps, FAR_M
        orbit_m = orbit_m if leader.speed_mps < 15.0 else 0.0
    elif goal.kind == LAND and own.is_weak:
        speed_mps, to_stop_m = math.sqrt(2.0 * _RUN_ON_MPS2 * range_m), range_m - RUN_ON_M
        is_too_high = own.gear_m - spot_m > 45.0 + 0.25 * range_m and own.airspeed_mps > 15.0
        orbit_m = _LETTING_DOWN_ORBIT_M if is_too_high and range_m < 1.5 * _LETTING_DOWN_ORBIT_M else 0.0
    elif goal.kind == LAND:
        # It slows sooner if it is too high to get down in time.
        in_time_mps = at_least(own.descent_mps * range_m / at_least(own.gear_m - spot_m, 1.0), 20.0)
        speed_mps = at_most(closing_mps(range_m, _LANDING_MPS2, _LANDING_PER_S), in_time_mps)
    else:
        speed_mps = closing_mps(range_m, _STOPPING_MPS2, _STOPPING_PER_S)

    if orbit_m > 0.0:
        inward = clamp((range_m - orbit_m) / orbit_m, -0.8, 1.0)
        round_ = math.sqrt(1.0 - inward * inward)
        way_x, way_y = way_x * inward - way_y * round_, way_y * inward + way_x * round_
        speed_mps, reach_m, to_stop_m = speed_mps * ramp(inward, 0.9, 1.0), FAR_M, FAR_M
        height_m = at_least(height_m, _LEAST_ORBIT_HEIGHT_M)
    fastest_mps = over_the_ground_mps(own, way_x, way_y, at_most(goal.speed_mps, own.top_speed_mps))
    return Wish(
        way_x, way_y, at_most(speed_mps, fastest_mps), range_m, reach_m, to_stop_m, height_m, altitude_m
    )


@kernel
def over_the_ground_mps(own: Situation, way_x: float, way_y: float, airspeed_mps: float) -> float:
    tailwind_mps = own.wind_east_mps * way_x + own.wind_north_mps * way_y
    crosswind_mps = own.wind_east_mps * way_y - own.wind_north_mps * way_x
    along_mps = math.sqrt(at_least(airspeed_mps * airspeed_mps - crosswind_mps * crosswind_mps, 0.0))
    return at_least(along_mps + tailwind_mps, 3.0)


@kernel
def slowest_mps(own: Situation, goal: Goal, wish: Wish, way_x: float, way_y: float) -> float:
    """Over the ground. An aircraft that cannot hover slows only to land."""
    if not own.is_weak:
        return 0.0
    speed_mps = over_the_ground_mps(own, way_x, way_y, WEAK_SLOWEST_MPS)
    return (
        at_most(speed_mps, math.sqrt(2.0 * _RUN_ON_MPS2 * wish.reach_m)) if goal.kind == LAND else speed_mps
    )


@kernel
def closing_mps(range_m: float, braking_mps2: float, per_s: float) -> float:
    """Steady braking far out, which eases into closing a fixed share of the gap each second."""
    gentle_mps = braking_mps2 / per_s
    return math.sqrt(2.0 * braking_mps2 * range_m + gentle_mps * gentle_mps) - gentle_mps


@kernel
def _station(helm: Helm, leader: Situation) -> tuple[float, float]:
    goal = helm.goal
    if leader.speed_mps > _UNDER_WAY_MPS:
        behind_rad = wrap_angle(bearing(leader.east_mps, leader.north_mps) - helm.formation_rad)
        swing_radps = within(0.3 * behind_rad, _SWINGING_MPS / at_least(hypot(goal.x_m, goal.y_m), 1.0))
        helm.formation_rad = wrap_angle(helm.formation_rad + swing_radps * (TICK_S * TICKS_PER_DECISION))
    east, north = sin(helm.formation_rad), cos(helm.formation_rad)
    return leader.x_m + goal.x_m * north + goal.y_m * east, leader.y_m - goal.x_m * east + goal.y_m * north


@kernel
def _turning_mps(own: Situation, goal: Goal, way_x: float, way_y: float, range_m: float) -> float:
    """Slow enough to turn onto the point, to make the turn that follows it, and to stop after that."""
    speed_mps = math.sqrt(2.0 * _LANDING_MPS2 * (range_m + goal.to_stop_m))
    if own.speed_mps > 10.0:
        is_ahead = way_x * own.east_mps + way_y * own.north_mps > 0.0
        off = abs(way_x * own.north_mps - way_y * own.east_mps) / own.speed_mps if is_ahead else 1.0
        speed_mps = at_most(speed_mps, math.sqrt(_PLANNED_TURN_MPS2 * 0.5 * range_m / at_least(off, 1e-3)))
    onward_x, onward_y = goal.then_x_m - goal.x_m, goal.then_y_m - goal.y_m
    onward_m = hypot(onward_x, onward_y)
    if onward_m > 0.0:
        straight = clamp((way_x * onward_x + way_y * onward_y) / onward_m, -1.0, 0.999999)
        radius_m = at_least(goal.radius_m * math.sqrt((1.0 + straight) / (1.0 - straight)), 60.0)
        run_m = at_least(range_m - goal.radius_m, 0.0)
        speed_mps = at_most(speed_mps, math.sqrt(_PLANNED_TURN_MPS2 * radius_m + 2.0 * _LANDING_MPS2 * run_m))
    return speed_mps
