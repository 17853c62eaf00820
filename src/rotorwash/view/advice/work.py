"""What holds the job up and what to do about it, and the prompts of a first job."""

import math

from rotorwash.base.trig import wrap_angle
from rotorwash.base.units import DEGREE, KNOT
from rotorwash.protocol.frame import HoverUnmet, Readout
from rotorwash.protocol.work import SLIDES_FROM_M
from rotorwash.readings import Units
from rotorwash.view.advice.cautions import Alert
from rotorwash.view.chore import JOB_NAMES, LANDED_JOBS, Chore
from rotorwash.view.drawing.palette import CAUTION, MOTION, SETTING

_BRAKING_MPS2 = 0.6
_CARRIED_CLEAR_M, _CRUISING_MPS = 10.0, 20.0 * KNOT
_SNATCHES_MPS, _AT_REST_MPS = 1.5, 0.5
_MOVES_OFF_FROM_M, _AHEAD_RAD = 5.0, 25.0 * DEGREE


def work_alert(chore: Chore, now: Readout, units: Units) -> Alert | None:
    """The first thing to put right. None while the crew has no job and no load is on the ground."""
    rig, load = chore.rig, chore.load
    if not rig.job:
        if not load or load.agl_m:
            return None
        if now.climb_mps > _SNATCHES_MPS:
            return Alert("GENTLY", "slow the climb, or the sling will snatch", CAUTION)
        if load.tension_n:
            return Alert("TAKING THE WEIGHT", "keep climbing with {lever_up}", SETTING)
        return Alert("SLING SLACK", "climb gently with {lever_up} to lift the load", SETTING)
    if rig.job in LANDED_JOBS:
        if now.on_ground and now.ground_speed_mps < _AT_REST_MPS:
            return Alert("DOORS OPEN", f"stay down: {rig.words}", MOTION)
        return Alert("LAND", "near the spot" if chore.spot_m else "and they will get out", CAUTION)
    if not rig.unmet:
        return Alert("WORKING", f"hold it: {rig.words}", MOTION)
    if chore.lacks(HoverUnmet.ON_THE_GROUND):
        return Alert(
            "ON THE GROUND",
            "lift off with {lever_up}" if now.auto_hover else "{auto_hover} lifts to a hover",
            CAUTION,
        )
    if chore.lacks(HoverUnmet.OFF_THE_SPOT):
        return Alert("OFF THE SPOT", _way_to_the_spot(chore, now), CAUTION)
    if chore.lacks(HoverUnmet.TOO_HIGH):
        if now.auto_hover and now.hover_height_m < rig.gate_m - 0.2:
            return Alert("COMING DOWN", "auto hover is set low enough: wait", SETTING)
        way = (
            "lower the load to the ground"
            if load and load.agl_m
            else f"come down to {units.height.text(rig.gate_m)}"
        )
        return Alert("TOO HIGH", f"{way} with {{lever_down}}", CAUTION)
    if chore.lacks(HoverUnmet.DRIFTING):
        return Alert(
            "DRIFTING", "wait" if now.auto_hover else "stop it, or let {auto_hover} hold the hover", CAUTION
        )
    if chore.lacks(HoverUnmet.CHANGING_HEIGHT):
        return Alert("CLIMBING" if now.climb_mps > 0.0 else "SINKING", "hold your height", CAUTION)
    return Alert("SETTLING", "hold it steady", SETTING)


def _way_to_the_spot(chore: Chore, now: Readout) -> str:
    if not chore.spot_m:
        return "move over dry land"
    if chore.range_m < SLIDES_FROM_M:
        return "auto hover is moving over it" if now.auto_hover else "{auto_hover} takes it from here"
    if now.agl_m < _MOVES_OFF_FROM_M:
        return "climb with {lever_up} before you move off"
    off_rad = wrap_angle(math.atan2(chore.spot_m[0] - now.x_m, chore.spot_m[1] - now.y_m) - now.heading_rad)
    if now.auto_hover and abs(off_rad) > _AHEAD_RAD:
        return f"turn towards it with {'{yaw_right}' if off_rad > 0.0 else '{yaw_left}'}"
    if now.auto_hover:
        return (
            "braking" if now.ground_speed_mps > 1.5 else "too far for auto hover: fly nearer with {nose_down}"
        )
    if now.ground_speed_mps * now.ground_speed_mps > 2.0 * _BRAKING_MPS2 * chore.range_m:
        return "slow down with {nose_up}"
    return "keep the green dot on the pink cross"


def work_lesson(chore: Chore | None, now: Readout) -> str | None:
    """The coach's next step. It is empty while the crew's own advice is enough, and None away from work."""
    if not chore:
        return None
    rig, load = chore.rig, chore.load
    if rig.job:
        is_working = chore.is_hovered and not rig.unmet
        return "{look_down} looks down at the work, and back. {work} stops it" if is_working else ""
    if load and not load.agl_m and (not chore.spot_m or chore.range_m > SLIDES_FROM_M):
        return ""
    if rig.offer and chore.spot_m and not (rig.offer == "pick_up" and now.on_ground):
        return f"Tell the crew to get ready: {{work}} for “{JOB_NAMES[rig.offer]}”"
    if load and load.agl_m < _CARRIED_CLEAR_M and now.ground_speed_mps < _CRUISING_MPS:
        return "Climb with {lever_up} until the load is well clear. Hold {release} to drop it"
    return None
