"""What to tell a new pilot now. Each `{action}` in a prompt stands for its key."""

import math
from enum import StrEnum

from rotorwash.base.scalar import within
from rotorwash.base.trig import wrap_angle
from rotorwash.base.units import DEGREE, KNOT
from rotorwash.content.missions.plan import Plan, Waypoint
from rotorwash.protocol.frame import Caution, Readout


class Prompt(StrEnum):
    NONE = ""
    LIFT_OFF = "Lift off: hold {lever_up} until the lever is just past the hover mark"
    GAIN_HEIGHT = "Climb clear of the ground with taps of {lever_up}"
    NOSE_DOWN = "Gather speed: tap {nose_down} until the trim is about 4° down"
    TOO_FAST = "Faster than you need: raise the nose a little with {nose_up}"
    EASE_OFF = "Too steep to hold height: {centre_trim} centres the trim"
    YAW_LEFT = "Turn left to the pink mark: hold {yaw_left}"
    YAW_RIGHT = "Turn right to the pink mark: hold {yaw_right}"
    BANK_LEFT = "Bank left with {bank_left} towards the pink mark"
    BANK_RIGHT = "Bank right with {bank_right} towards the pink mark"
    ROLL_OUT_LEFT = "Roll out: tap {bank_left} to take off some bank"
    ROLL_OUT_RIGHT = "Roll out: tap {bank_right} to take off some bank"
    CLIMB = "Rising ground: tap {lever_up} until the climb bar is well past the amber mark"
    CLIMB_SLOWER = "Steep ground ahead: slow down with {nose_up} and climb with {lever_up}"
    CHECK_SINK = "Sinking fast: raise the lever with {lever_up}"
    DESCEND = "You are high: ease the lever down with {lever_down}"
    SLOW_DOWN = "Slow down for the pad: nose up with {nose_up} and lever down with {lever_down}"
    KEEP_COMING = "Keep moving towards the pad: lower the nose a little with {nose_down}"
    HOVER = "Tap {nose_down}{bank_left}{nose_up}{bank_right} to keep the green dot on the H"
    LAND = "Over the pad: tap {lever_down} and sink gently"
    SETTLE = "Down! Hold {lever_down} to lower the lever"


_BANKED_TURN_MPS = 40 * KNOT
_APPROACH_M = 1800.0
_HOVER_M = 150.0
_BRAKING_MPS2 = 0.4
_GLIDE_SLOPE = 0.2
_STEEPEST_SINK_MPS = 6.0
# The mark on the climb scale only just clears the ground.
_MARGIN_MPS = 2.5


def prompt_for(now: Readout, plan: Plan) -> Prompt:
    """The most pressing thing to do, or none when all is well or the autopilot flies."""
    if now.autopilot or not now.alive:
        return Prompt.NONE
    target = plan.route[now.waypoint]
    arriving = now.waypoint == len(plan.route) - 1 and now.waypoint_range_m < _APPROACH_M
    if now.on_ground:
        return Prompt.SETTLE if arriving and now.waypoint_range_m < target.radius_m else Prompt.LIFT_OFF
    if arriving:
        return _danger(now, min(_MARGIN_MPS, 0.002 * now.waypoint_range_m)) or _arrival(now, target)
    return _danger(now, _MARGIN_MPS) or _cruise(now, target)


def _danger(now: Readout, margin_mps: float) -> Prompt:
    if now.cautions & Caution.TOO_STEEP:
        return Prompt.EASE_OFF
    if now.cautions & Caution.SINK_RATE or now.climb_mps < -_STEEPEST_SINK_MPS:
        return Prompt.CHECK_SINK
    if now.ground_speed_mps > 8.0 and now.clearing_climb_mps + margin_mps > now.climb_mps:
        return Prompt.CLIMB_SLOWER if now.clearing_climb_mps > now.spare_climb_mps else Prompt.CLIMB
    return Prompt.NONE


def _cruise(now: Readout, target: Waypoint) -> Prompt:
    if now.agl_m < 10.0 and now.climb_mps < 1.0:
        return Prompt.GAIN_HEIGHT
    if turn := _turn(now):
        return turn
    if now.airspeed_mps < 0.7 * target.speed_mps and now.trim_pitch_rad > -3.9 * DEGREE:
        return Prompt.NOSE_DOWN
    if now.airspeed_mps > 1.1 * target.speed_mps and now.trim_pitch_rad < -1.6 * DEGREE:
        return Prompt.TOO_FAST
    far_above = min(now.agl_m, now.waypoint_below_m) > 2.5 * target.height_m
    return Prompt.DESCEND if far_above and _may_descend(now) else Prompt.NONE


def _arrival(now: Readout, pad: Waypoint) -> Prompt:
    range_m = now.waypoint_range_m
    wanted_mps = math.sqrt(2.0 * _BRAKING_MPS2 * range_m)
    if now.ground_speed_mps > 3.0 + wanted_mps and now.trim_pitch_rad < 5.0 * DEGREE:
        return Prompt.SLOW_DOWN
    if range_m < 0.7 * pad.radius_m and now.ground_speed_mps < 1.5:
        return Prompt.LAND
    if now.waypoint_below_m > 25.0 + _GLIDE_SLOPE * range_m and _may_descend(now):
        return Prompt.DESCEND
    if range_m < _HOVER_M:
        return Prompt.HOVER
    stopping_short = now.ground_speed_mps < 0.6 * wanted_mps and now.trim_pitch_rad > -DEGREE
    return _turn(now) or (Prompt.KEEP_COMING if stopping_short else Prompt.NONE)


def _may_descend(now: Readout) -> bool:
    return now.climb_mps > max(-1.5, now.clearing_climb_mps + 2.0 * _MARGIN_MPS)


def _turn(now: Readout) -> Prompt:
    off_deg = wrap_angle(now.waypoint_bearing_rad - now.heading_rad) / DEGREE
    bank_deg = now.trim_roll_rad / DEGREE
    if now.airspeed_mps < _BANKED_TURN_MPS:
        return Prompt.NONE if abs(off_deg) < 20.0 else Prompt.YAW_RIGHT if off_deg > 0 else Prompt.YAW_LEFT
    short_deg = within(0.5 * off_deg, 20.0) - bank_deg
    if abs(short_deg) < 5.0:
        return Prompt.NONE
    if short_deg * bank_deg < 0.0 and abs(bank_deg) > 4.0:
        return Prompt.ROLL_OUT_LEFT if bank_deg > 0 else Prompt.ROLL_OUT_RIGHT
    return Prompt.BANK_RIGHT if short_deg > 0 else Prompt.BANK_LEFT
