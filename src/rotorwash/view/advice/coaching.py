"""What to tell a new pilot now. Each `{action}` in a prompt stands for its key."""

import math
from enum import StrEnum

from rotorwash.base.scalar import within
from rotorwash.base.trig import wrap_angle
from rotorwash.base.units import DEGREE, KNOT
from rotorwash.content.missions.plan import Plan, Waypoint
from rotorwash.protocol.frame import Caution, Phase, Readout
from rotorwash.view.advice.cautions import FLARE_M
from rotorwash.view.advice.flying import holds_attitude, is_unpowered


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
    SLIDING_LEFT = "You are sliding left: tap {bank_right}"
    SLIDING_RIGHT = "You are sliding right: tap {bank_left}"
    CLIMB = "Rising ground: tap {lever_up} until the climb bar is well past the amber mark"
    CLIMB_SLOWER = "Steep ground ahead: slow down with {nose_up} and climb with {lever_up}"
    CHECK_SINK = "Sinking fast: raise the lever with {lever_up}"
    DESCEND = "You are high: ease the lever down with {lever_down}"
    SLOW_DOWN = "Slow down for the pad: nose up with {nose_up} and lever down with {lever_down}"
    KEEP_COMING = "Keep moving towards the pad: lower the nose a little with {nose_down}"
    STOP_BACKING = "You are moving backwards: lower the nose with {nose_down}"
    HOVER = "Tap {nose_down}{bank_left}{nose_up}{bank_right} to keep the green dot on the H"
    LAND = "Over the pad: {auto_hover} for auto hover, or tap {lever_down} and sink gently"
    SETTLE = "Down! Hold {lever_down} to lower the lever"
    STEP_UP = "Auto hover has landed: {lever_up} lifts off again"
    STEP_DOWN = "Tap {lever_down} to step down. From the lowest step it lands"
    FLY_ON = "Auto hover holds you here: {nose_down} takes over, to fly on"
    LEAVE_THE_RING = "Sinking in your own wake: hold {nose_down} to fly out of it"
    LESS_TORQUE = "That is more than it can give: tap {lever_down}"
    CLOSE_THROTTLE = "Stop the spin: close the throttle with {throttle}"
    LEVER_DOWN = "Keep the rotor turning: hold {lever_down} until it is back at 100%"
    FEED_ROTOR = "The rotor is a little slow: tap {lever_down}"
    CHECK_ROTOR = "The rotor is racing: tap {lever_up}"
    GLIDE_FASTER = "Glide at 70 kt: lower the nose with {nose_down}"
    GLIDE_SLOWER = "Glide at 70 kt: raise the nose with {nose_up}"
    GLIDE = "Good. Hold 70 kt, and be ready to flare at about 100 ft"
    FLARE = "Flare: hold {nose_up} for about a second"
    LEVEL = "Level with {centre_trim} and cushion: hold {lever_up}"
    CUSHION = "Cushion: hold {lever_up}"
    LET_IT_SETTLE = "Wait: let it sink, and save the lever for the ground"


URGENT = frozenset(
    {
        Prompt.LEAVE_THE_RING,
        Prompt.CLOSE_THROTTLE,
        Prompt.FLARE,
        Prompt.LEVEL,
        Prompt.CUSHION,
        Prompt.LET_IT_SETTLE,
        Prompt.LEVER_DOWN,
    }
)
"""These cannot wait for the prompt before them to be read."""

ROUTINE = frozenset(
    {
        *(Prompt.NONE, Prompt.NOSE_DOWN, Prompt.TOO_FAST, Prompt.DESCEND, Prompt.FLY_ON, Prompt.KEEP_COMING),
        *(Prompt.YAW_LEFT, Prompt.YAW_RIGHT, Prompt.BANK_LEFT, Prompt.BANK_RIGHT),
        *(Prompt.ROLL_OUT_LEFT, Prompt.ROLL_OUT_RIGHT, Prompt.SLIDING_LEFT, Prompt.SLIDING_RIGHT),
    }
)
"""These only keep the pilot to the route."""

BESIDE_THE_JOB = ROUTINE | {Prompt.LIFT_OFF, Prompt.GAIN_HEIGHT, Prompt.STEP_UP, Prompt.STEP_DOWN}
"""These would take the pilot away from a job that is in hand."""

# These speak of the trim as an attitude, which it is only with the stability system.
_OF_THE_TRIM = frozenset(
    {
        Prompt.NOSE_DOWN,
        Prompt.EASE_OFF,
        Prompt.BANK_LEFT,
        Prompt.BANK_RIGHT,
        Prompt.ROLL_OUT_LEFT,
        Prompt.ROLL_OUT_RIGHT,
        Prompt.SLIDING_LEFT,
        Prompt.SLIDING_RIGHT,
    }
)

_BANKED_TURN_MPS = 40 * KNOT
_SLIDING_MPS = 2.0
_APPROACH_M = 1800.0
_HOVER_M = 150.0
_BRAKING_MPS2 = 0.4
_GLIDE_SLOPE = 0.2
_STEEPEST_SINK_MPS, _SLOW_SINK_MPS = 6.0, 3.0
# The mark on the climb scale only just clears the ground.
_MARGIN_MPS = 2.5
_GLIDE_MPS, _GLIDE_RAD = 70 * KNOT, -3.5 * DEGREE
# The touchdown with no power is fitted, over the fleet, to a pupil who obeys a third of a second late.
# Such a pupil carries the nose to about twice the angle at which the prompt to flare stops.
_FLARE_S, _FLARE_RAD, _FLARE_FROM_MPS = 4.17, 0.08, 1.66
_LEVEL_M, _LEVEL_S, _LEVEL_RAD = 4.3, 2.38, 0.19
_LAST_M, _LAST_S = 0.69, 1.0
_TOUCHDOWN_MPS, _SINK_PER_S = 0.97, 0.37
_LEVER_SHARE, _LEVER_PER_MPS, _LEVER_PER_RAD = 0.53, 0.12, 0.19


def yields_to_a_lesson(prompt: str, has_job: bool) -> bool:
    return prompt in (BESIDE_THE_JOB if has_job else ROUTINE)


def prompt_for(now: Readout, plan: Plan) -> Prompt:
    """The most pressing thing to do, or none when all is well or the autopilot flies."""
    if now.autopilot or not now.alive:
        return Prompt.NONE
    if is_unpowered(now):
        return Prompt.NONE if now.auto_hover else _autorotation(now)
    if now.cautions & Caution.TAIL_ROTOR_LOST:
        return Prompt.CLOSE_THROTTLE
    prompt = _with_power(now, plan)
    return Prompt.NONE if prompt in _OF_THE_TRIM and not holds_attitude(now) else prompt


def _with_power(now: Readout, plan: Plan) -> Prompt:
    target = plan.route[now.waypoint]
    arriving = now.waypoint == len(plan.route) - 1 and now.waypoint_range_m < _APPROACH_M
    # A mission may start on the pad that it ends on, and only a landing counts.
    at_the_pad = arriving and now.waypoint_range_m < target.radius_m and now.phase != Phase.PARKED
    if now.auto_hover:
        return _auto_hover(now, at_the_pad)
    if now.on_ground:
        return Prompt.SETTLE if at_the_pad else Prompt.LIFT_OFF
    if arriving:
        return danger(now, min(_MARGIN_MPS, 0.002 * now.waypoint_range_m)) or _arrival(now, target)
    return danger(now, _MARGIN_MPS) or _cruise(now, target)


def _auto_hover(now: Readout, at_the_pad: bool) -> Prompt:
    if now.hover_height_m == 0.0:
        return Prompt.STEP_UP if now.on_ground and not at_the_pad else Prompt.NONE
    if now.on_ground or now.ground_speed_mps > 1.5:
        return Prompt.NONE
    return Prompt.STEP_DOWN if at_the_pad else Prompt.FLY_ON


def _autorotation(now: Readout) -> Prompt:
    if now.on_ground:
        return Prompt.SETTLE if now.collective > 0.05 else Prompt.NONE
    nose_rad = now.trim_pitch_rad if holds_attitude(now) else now.pitch_rad - now.hover_pitch_rad
    if now.agl_m < max(FLARE_M, -_FLARE_S * now.climb_mps):
        return _touchdown(now, nose_rad)
    if now.rotor_speed < 1.0 and now.collective > 0.0:
        return Prompt.LEVER_DOWN if now.rotor_speed < 0.95 or now.climb_mps > -3.0 else Prompt.FEED_ROTOR
    if now.rotor_speed > 1.07:
        return Prompt.CHECK_ROTOR
    wanted_rad = _GLIDE_RAD + within(DEGREE * (now.airspeed_mps - _GLIDE_MPS), 6.0 * DEGREE)
    if now.airspeed_mps < _GLIDE_MPS and nose_rad > wanted_rad:
        return Prompt.GLIDE_FASTER
    if now.airspeed_mps > _GLIDE_MPS + 5.0 and nose_rad < wanted_rad:
        return Prompt.GLIDE_SLOWER
    return Prompt.GLIDE


def _touchdown(now: Readout, nose_rad: float) -> Prompt:
    """The keys take a second or two to move the nose or the lever far, so each prompt comes that early."""
    sink_mps = -now.climb_mps
    excess_mps = sink_mps - _TOUCHDOWN_MPS - _SINK_PER_S * now.agl_m
    lever = (
        now.hover_collective * (_LEVER_SHARE + _LEVER_PER_MPS * excess_mps) / max(now.rotor_speed, 0.5) ** 2
    )
    # A raised nose is already checking the sink.
    is_short_of_lever = now.collective < lever - _LEVER_PER_RAD * max(
        now.pitch_rad - now.hover_pitch_rad, 0.0
    )
    if now.agl_m < _LEVEL_M + _LEVEL_S * sink_mps:
        is_last_moment = now.agl_m < _LAST_M + _LAST_S * sink_mps
        if nose_rad > (3.0 * DEGREE if is_last_moment else _LEVEL_RAD) and holds_attitude(now):
            return Prompt.LEVEL
    elif nose_rad < _FLARE_RAD and sink_mps > _FLARE_FROM_MPS and now.drift_forward_mps > 10.0:
        return Prompt.FLARE
    return Prompt.CUSHION if is_short_of_lever else Prompt.LET_IT_SETTLE


def danger(now: Readout, margin_mps: float) -> Prompt:
    if now.cautions & Caution.VORTEX_RING:
        return Prompt.LEAVE_THE_RING if now.trim_pitch_rad > -12.0 * DEGREE else Prompt.NONE
    if now.cautions & (Caution.OVER_TORQUE | Caution.LOW_ROTOR_SPEED):
        return Prompt.LESS_TORQUE
    if now.cautions & Caution.TOO_STEEP:
        return Prompt.EASE_OFF
    # A slow, steep descent is the way into a vortex ring.
    steepest_mps = _STEEPEST_SINK_MPS if now.airspeed_mps > _BANKED_TURN_MPS else _SLOW_SINK_MPS
    if now.cautions & Caution.SINK_RATE or now.climb_mps < -steepest_mps:
        return Prompt.CHECK_SINK
    if now.drift_forward_mps < -4.0 and now.trim_pitch_rad > -2.0 * DEGREE:
        return Prompt.STOP_BACKING
    is_travelling = now.ground_speed_mps > (8.0 if now.waypoint_range_m < _HOVER_M else 3.0)
    if is_travelling and now.clearing_climb_mps + margin_mps > now.climb_mps:
        return Prompt.CLIMB_SLOWER if now.clearing_climb_mps > now.spare_climb_mps else Prompt.CLIMB
    return Prompt.NONE


def _cruise(now: Readout, target: Waypoint) -> Prompt:
    if now.agl_m < 10.0 and now.climb_mps < 1.0:
        return Prompt.GAIN_HEIGHT
    if turn := _turn(now):
        return turn
    cruise_mps = min(target.speed_mps, now.top_speed_mps)
    if now.airspeed_mps < 0.7 * cruise_mps and now.trim_pitch_rad > -3.9 * DEGREE:
        return Prompt.NOSE_DOWN
    if now.airspeed_mps > 1.1 * cruise_mps and now.trim_pitch_rad < -1.6 * DEGREE:
        return Prompt.TOO_FAST
    far_above = min(now.agl_m, now.waypoint_below_m) > 2.5 * target.height_m
    return Prompt.DESCEND if far_above and _may_descend(now) else Prompt.NONE


def _arrival(now: Readout, pad: Waypoint) -> Prompt:
    range_m = now.waypoint_range_m
    wanted_mps = math.sqrt(2.0 * _BRAKING_MPS2 * range_m)
    if now.drift_forward_mps > 3.0 + wanted_mps and now.trim_pitch_rad < 5.0 * DEGREE:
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
        # A bank that is left in from a turn now only drives it sideways.
        slide_mps = now.drift_right_mps
        if abs(slide_mps) > _SLIDING_MPS and bank_deg * math.copysign(1.0, slide_mps) > 2.0 - 0.5 * abs(
            slide_mps
        ):
            return Prompt.SLIDING_RIGHT if slide_mps > 0.0 else Prompt.SLIDING_LEFT
        return Prompt.NONE if abs(off_deg) < 20.0 else Prompt.YAW_RIGHT if off_deg > 0 else Prompt.YAW_LEFT
    short_deg = within(0.5 * off_deg, 20.0) - bank_deg
    if abs(short_deg) < 5.0:
        return Prompt.NONE
    if short_deg * bank_deg < 0.0 and abs(bank_deg) > 4.0:
        return Prompt.ROLL_OUT_LEFT if bank_deg > 0 else Prompt.ROLL_OUT_RIGHT
    return Prompt.BANK_RIGHT if short_deg > 0 else Prompt.BANK_LEFT
