"""Auto hover: it brings the aircraft to rest, captures the spot where it stops, and holds it there."""

from rotorwash.base.scalar import clamp, within
from rotorwash.base.trig import bearing, hypot, wrap_angle
from rotorwash.base.units import TICK_S
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.scenery.scenery import Scenery
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.protocol.frame import Caution, Readout
from rotorwash.protocol.keys import Key
from rotorwash.protocol.work import SLIDES_FROM_M
from rotorwash.sim.control.holds import SLOW_DESCENT_MPS, touchdown_mps
from rotorwash.sim.control.keyboard import is_held
from rotorwash.sim.control.manual import asked_yaw_radps
from rotorwash.sim.state.pilot import FLY, SETTLE, Demand, Pilot

STEP_M = 2.0
LOWEST_M = 2.0
_AT_THE_LOWEST_M = LOWEST_M + 0.1
_HELD_STEP_MPS = 2.0
_CAPTURE_BELOW_MPS = 0.15
# In gusts it may never come quite to rest, so it then captures after being nearly still for a while.
_NEARLY_STILL_TICKS = 300
# Pushed further than this, it stops where it is rather than fight its way back.
_RECAPTURE_M = 15.0
_RETURN_PER_S, _RETURN_MPS = 0.22, 2.0
_HEIGHT_PER_S, _FASTEST_CLIMB_MPS = 0.4, 3.0
_HEADING_LEAD_RAD = 0.5
_OPEN_BELOW_M = 1.0


def begin_hover(pilot: Pilot, now: Readout, ground: Ground) -> None:
    hover = pilot.hover
    ground_m = height_at(ground, now.x_m, now.y_m)
    # It levels off where its climb would carry it anyway.
    coast_m = now.climb_mps * (1.0 + 0.3 * abs(now.climb_mps))
    hover.gear_m = ground_m + max(now.agl_m + coast_m, LOWEST_M)
    hover.captured, hover.heading_rad = 0, now.heading_rad


def why_not_lower(now: Readout) -> str:
    would_land = now.hover_height_m < _AT_THE_LOWEST_M
    return (
        "the ground here is too steep to land on" if would_land and now.cautions & Caution.STEEP_SLOPE else ""
    )


def step_height(pilot: Pilot, now: Readout, ground: Ground, step_m: float) -> None:
    """A step down from the lowest hover lands, and a step up from the ground lifts off."""
    ground_m = height_at(ground, now.x_m, now.y_m)
    height_m = max(pilot.hover.gear_m - ground_m, 0.0)
    if step_m < 0.0 and height_m < _AT_THE_LOWEST_M:
        pilot.hover.gear_m = ground_m - LOWEST_M if step_m <= -STEP_M else pilot.hover.gear_m
    else:
        pilot.hover.gear_m = ground_m + max(height_m + step_m, LOWEST_M)


def hold_hover(pilot: Pilot, now: Readout, scenery: Scenery, ticks: int, spot_m: Point | None) -> Demand:
    """It slides over to a job's spot, if there is one close by."""
    hover, ground = pilot.hover, scenery.ground
    ground_m = height_at(ground, now.x_m, now.y_m)
    _follow_keys(pilot, now, ground, ticks * TICK_S)
    off_east_m, off_north_m = hover.x_m - now.x_m, hover.y_m - now.y_m
    if spot_m and distance_m(spot_m, (now.x_m, now.y_m)) < SLIDES_FROM_M and not now.on_ground:
        (hover.x_m, hover.y_m), hover.captured = spot_m, 1
        off_east_m, off_north_m = hover.x_m - now.x_m, hover.y_m - now.y_m
    elif hypot(off_east_m, off_north_m) > _RECAPTURE_M or now.on_ground:
        hover.captured = 0
    if not hover.captured:
        hover.x_m, hover.y_m, off_east_m, off_north_m = now.x_m, now.y_m, 0.0, 0.0
        hover.captured = now.ground_speed_mps < _CAPTURE_BELOW_MPS or pilot.steady_ticks > _NEARLY_STILL_TICKS

    # Over trees or a roof it comes no lower than their tops, though it stays where a pilot has got it down.
    if _OPEN_BELOW_M < (top_m := height_at(scenery.skyline, now.x_m, now.y_m)) - ground_m < now.agl_m:
        hover.gear_m = max(hover.gear_m, top_m + LOWEST_M)
    is_landing = hover.gear_m < ground_m - 0.5 * LOWEST_M and now.ground_speed_mps < 3.0
    climb_mps = clamp(
        _HEIGHT_PER_S * (hover.gear_m - ground_m - now.agl_m), -SLOW_DESCENT_MPS, _FASTEST_CLIMB_MPS
    )
    if is_landing:
        climb_mps = touchdown_mps(now.agl_m)
    elif now.ground_speed_mps > 3.0 and now.clearing_climb_mps > climb_mps - 0.05:
        # It must not brake into a hillside.
        climb_mps = max(climb_mps, now.clearing_climb_mps + 1.0)
        hover.gear_m = max(hover.gear_m, ground_m + now.agl_m)
    speed_mps = min(_RETURN_PER_S * hypot(off_east_m, off_north_m), _RETURN_MPS)
    task = SETTLE if is_landing and now.on_ground else FLY
    course_rad = bearing(off_east_m, off_north_m) if speed_mps else bearing(now.east_mps, now.north_mps)
    return Demand(course_rad, speed_mps, climb_mps, hover.heading_rad, task)


def _follow_keys(pilot: Pilot, now: Readout, ground: Ground, elapsed_s: float) -> None:
    hover = pilot.hover
    up, down = (is_held(pilot, key, past_a_tap=True) for key in (Key.LEVER_UP, Key.LEVER_DOWN))
    if lever := up - down:
        step_height(pilot, now, ground, lever * _HELD_STEP_MPS * elapsed_s)
    turned_rad = wrap_angle(hover.heading_rad + asked_yaw_radps(pilot) * elapsed_s - now.heading_rad)
    hover.heading_rad = now.heading_rad + within(turned_rad, _HEADING_LEAD_RAD)
