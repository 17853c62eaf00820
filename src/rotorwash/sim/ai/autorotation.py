"""Landing with no power: glide to the best ground in reach, flare, and cushion the touchdown."""

from rotorwash.base.scalar import blend, clamp, ramp
from rotorwash.base.trig import bearing, cos, hypot, sin, wrap_angle
from rotorwash.base.units import DEGREE
from rotorwash.content.scenery.scenery import WATER, Scenery, cover_at
from rotorwash.content.theatres.ground import Ground, height_at, surface_at
from rotorwash.protocol.frame import Readout
from rotorwash.sim.state.pilot import CUSHION, FLARE, GLIDE, SETTLE, Demand

# A heavily loaded rotor sinks faster, and needs more speed to flare with.
_GLIDE_MPS, _GLIDE_PER_SINK = 16.0, 2.3
_STEEPEST_DIVE_RAD = -11.0 * DEGREE
_GLIDE_RATIO = 3.5
# In the flare and the cushion, the sink is kept in proportion to the height that is left.
_FLARE_PER_S, _FLARE_FLOOR_M = 0.6, 6.0
_CUSHION_PER_S, _TOUCHDOWN_MPS = 0.28, 0.6
_FLARE_RAD, _STEEPEST_FLARE_RAD = 14.0 * DEGREE, 26.0 * DEGREE
_FLARE_RAD_PER_MPS = 3.5 * DEGREE
# The nose comes down to the landing attitude over these times before the ground.
_LANDING_PITCH_RAD = 4.5 * DEGREE
_LEVEL_FROM_S, _LEVEL_AT_S = 1.9, 0.6
_COURSES_RAD = tuple(15.0 * DEGREE * step for step in range(-5, 6))
_TURN_ABOVE_M = 120.0
_SLOPE_WORTH_A_RADIAN = 0.06
_UNFIT_SLOPE, _TALL_M = 0.8, 15.0


def autorotate(now: Readout, scenery: Scenery, last: Demand) -> Demand:
    if now.on_ground:
        return Demand(now.heading_rad, 0.0, 0.0, now.heading_rad, SETTLE)
    is_under_way = last.task in (GLIDE, FLARE, CUSHION)
    course_rad = last.course_rad if is_under_way else _best_course(now, scenery)
    climb_mps = now.climb_mps - _ground_rise_mps(now, scenery.ground)
    flare_mps = -_FLARE_PER_S * (now.agl_m - _FLARE_FLOOR_M)
    cushion_mps = -_TOUCHDOWN_MPS - _CUSHION_PER_S * now.agl_m
    if last.task == CUSHION or climb_mps < cushion_mps:
        task = CUSHION
    elif last.task == FLARE or climb_mps < flare_mps:
        task = FLARE
    else:
        task = GLIDE
    if task != GLIDE and now.ground_speed_mps > 3.0:
        course_rad = bearing(now.east_mps, now.north_mps)
    tailwind_mps = now.steady_wind_east_mps * sin(course_rad) + now.steady_wind_north_mps * cos(course_rad)
    speed_mps = max(_GLIDE_MPS + _GLIDE_PER_SINK * min(-now.spare_climb_mps, 18.0) + tailwind_mps, 15.0)
    # A dive unloads the rotor and lets it slow, so it is gentle, and waits for the rotor to recover.
    lowest_rad = _STEEPEST_DIVE_RAD * ramp(now.rotor_speed, 0.93, 1.0)
    pitch_rad = lowest_rad if task == GLIDE else _flare_pitch_rad(now, climb_mps, flare_mps)
    return Demand(course_rad, speed_mps, now.climb_mps - climb_mps + cushion_mps, course_rad, task, pitch_rad)


def _flare_pitch_rad(now: Readout, climb_mps: float, wanted_mps: float) -> float:
    """The nose comes up until the sink is checked, and down again in time to land on the gear."""
    pitch_rad = clamp(_FLARE_RAD + _FLARE_RAD_PER_MPS * (wanted_mps - climb_mps), 0.0, _STEEPEST_FLARE_RAD)
    left_s = now.agl_m / max(-climb_mps, 2.0)
    landing_rad = _LANDING_PITCH_RAD - now.hover_pitch_rad
    room_rad = blend(landing_rad, _STEEPEST_FLARE_RAD, ramp(left_s, _LEVEL_AT_S, _LEVEL_FROM_S))
    return min(pitch_rad, room_rad) * ramp(now.drift_forward_mps, 0.0, 8.0)


def _ground_rise_mps(now: Readout, ground: Ground) -> float:
    """How fast the ground comes up to meet the aircraft, over the next two seconds."""
    ahead_m = height_at(ground, now.x_m + 2.0 * now.east_mps, now.y_m + 2.0 * now.north_mps)
    return 0.5 * (ahead_m - height_at(ground, now.x_m, now.y_m))


def _best_course(now: Readout, scenery: Scenery) -> float:
    track_rad = bearing(now.east_mps, now.north_mps) if now.ground_speed_mps > 10.0 else now.heading_rad
    if now.agl_m < _TURN_ABOVE_M:
        return track_rad

    def cost(turn_rad: float) -> float:
        return _roughness(now, scenery, track_rad + turn_rad) + _SLOPE_WORTH_A_RADIAN * abs(turn_rad)

    return wrap_angle(track_rad + min(_COURSES_RAD, key=cost))


def _roughness(now: Readout, scenery: Scenery, course_rad: float) -> float:
    """The mean slope around where a glide on this course would end. Trees and water count as steep."""
    ground = scenery.ground
    east, north = sin(course_rad), cos(course_rad)
    gear_m = height_at(ground, now.x_m, now.y_m) + now.agl_m
    out_m = 0.0
    while out_m < 20_000.0 and gear_m - out_m / _GLIDE_RATIO > height_at(
        ground, now.x_m + east * out_m, now.y_m + north * out_m
    ):
        out_m += 50.0
    slopes = 0.0
    for step in range(-1, 7):
        x_m, y_m = now.x_m + east * (out_m + 50.0 * step), now.y_m + north * (out_m + 50.0 * step)
        surface = surface_at(ground, x_m, y_m)
        standing_m = height_at(scenery.skyline, x_m, y_m) - surface.height_m
        unfit = 1.0 if cover_at(scenery.cover, x_m, y_m) == WATER else ramp(standing_m, 0.0, _TALL_M)
        slopes += hypot(surface.slope_x, surface.slope_y) + _UNFIT_SLOPE * unfit
    return slopes / 8.0
