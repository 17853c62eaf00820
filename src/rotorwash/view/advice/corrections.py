"""What a pupil should change to pass a step's check. Each `{action}` stands for its key.

The advice is about the trim and the lever, which answer at once. Advice about the speed or the height, which
follow seconds later, would have the pupil chase them for ever.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rotorwash.base.scalar import clamp, within
from rotorwash.base.units import DEGREE, KNOT
from rotorwash.content.missions.steps import Band, Check, Gauge
from rotorwash.protocol.frame import Readout
from rotorwash.protocol.lesson_checks import is_within, reading_of
from rotorwash.view.advice.coaching import Prompt
from rotorwash.view.advice.flying import holds_attitude

_BANKS_FROM_MPS = 35 * KNOT
_CLOSING_S, _CLOSING_MPS, _FACES_FROM_M = 10.0, 7.0, 120.0
_TILT_PER_MPS, _MOST_TILT_RAD = 1.2 * DEGREE, 4.0 * DEGREE
_CRUISE_RAD_PER_MPS = DEGREE / (35 * KNOT)
_LEVELS_IN_S = 7.0
_HOLD_FROM_LEVER, _HOLD_FROM_MPS = 0.2, 5.0


class Correction(NamedTuple):
    control: str
    error: float
    """In units of what is worth a word."""
    words: str


def corrections(check: Check, now: Readout, settling_climb_mps: float) -> Iterator[Correction]:
    """`settling_climb_mps` is the climb that the lever's present place will come to."""
    bands = {each.gauge: each for each in check.bands}
    if now.auto_hover and "height_m" in bands:
        yield _of_auto_hover(bands["height_m"], now)
    elif now.auto_hover and check.spec.landed and now.hover_height_m:
        yield Correction("lever", 1.5, Prompt.STEP_DOWN)
    elif now.on_ground:
        yield from _on_the_ground(check, bands, now)
    elif not now.auto_hover:
        yield from _of_the_lever(check, bands, now, settling_climb_mps)
    if not now.on_ground and holds_attitude(now):
        yield from _of_the_cyclic(check, bands, now)


def _middle(band: Band) -> float:
    return 0.5 * (band.low + band.high)


def _of_auto_hover(band: Band, now: Readout) -> Correction:
    error = (_middle(band) - now.hover_height_m) / (0.4 * (band.high - band.low))
    words = "Step higher: tap {lever_up}" if error > 0.0 else "Step lower: tap {lever_down}"
    return Correction("lever", abs(error), words)


def _on_the_ground(check: Check, bands: dict[Gauge, Band], now: Readout) -> Iterator[Correction]:
    is_there = not check.area or check.area.holds(now.x_m, now.y_m)
    lever = now.collective - now.hover_collective
    if (band := bands.get("lever")) and is_there:
        if not is_within(band, now):
            is_far = abs(_middle(band) - lever) > _HOLD_FROM_LEVER
            way = "Raise the lever: %s {lever_up}" if lever < band.low else "Lower the lever: %s {lever_down}"
            yield Correction("lever", 2.0, way % ("hold" if is_far else "tap"))
    elif check.spec.landed and is_there:
        if lever > -_HOLD_FROM_LEVER and not now.auto_hover:
            yield Correction("lever", 2.0, Prompt.SETTLE)
    elif not now.auto_hover and (not is_there or bands):
        how = "hold" if lever < -1.3 * _HOLD_FROM_LEVER else "tap"
        why = "Still on the ground" if is_there else "Not there yet, so lift off"
        yield Correction("lever", 2.0, f"{why}: {how} {{lever_up}}")


def _of_the_lever(
    check: Check, bands: dict[Gauge, Band], now: Readout, climb_mps: float
) -> Iterator[Correction]:
    height, climb, is_fast = bands.get("height_m"), bands.get("climb_mps"), now.airspeed_mps > _BANKS_FROM_MPS
    most_mps = 4.0 if is_fast else 2.0
    if check.spec.landed:
        is_ready = now.ground_speed_mps < 2.0 and (not check.area or check.area.holds(now.x_m, now.y_m))
        wanted_mps = -0.5 - 0.06 * now.agl_m if is_ready else (6.0 - now.agl_m) / _LEVELS_IN_S
        wanted_mps, slack_mps = within(wanted_mps, most_mps), 0.45
    elif height:
        wanted_mps = within((_middle(height) - now.agl_m) / _LEVELS_IN_S, most_mps)
        slack_mps = clamp(0.4 * (height.high - height.low) / _LEVELS_IN_S, 0.4, 0.4 * most_mps)
    elif climb:
        wanted_mps, slack_mps = _middle(climb), math.inf
    else:
        return
    if climb and (not height or is_within(height, now)):
        quarter_mps = 0.25 * (climb.high - climb.low)
        wanted_mps = clamp(wanted_mps, climb.low + quarter_mps, climb.high - quarter_mps)
        slack_mps = min(slack_mps, 1.5 * quarter_mps)
    short_mps = wanted_mps - climb_mps
    how = "hold" if abs(short_mps) > _HOLD_FROM_MPS else "tap"
    if short_mps > 0.0:
        why = "Sinking too fast" if climb_mps < -0.5 else "You are low" if height else "More lift"
    else:
        why = "Climbing too fast" if climb_mps > 0.5 else "You are high" if height else "Less lift"
    key = "{lever_up}" if short_mps > 0.0 else "{lever_down}"
    yield Correction("lever", abs(short_mps) / slack_mps, f"{why}: {how} {key}")


def _of_the_cyclic(check: Check, bands: dict[Gauge, Band], now: Readout) -> Iterator[Correction]:
    heading, airspeed = bands.get("heading_rad"), bands.get("airspeed_mps")
    off_rad = _middle(heading) - reading_of(heading, now) if heading else 0.0
    if airspeed:
        yield _of_the_airspeed(airspeed, now)
    if now.airspeed_mps > _BANKS_FROM_MPS and (airspeed or heading):
        yield _of_the_bank(off_rad, now)
        return
    if heading:
        yield _of_the_pedals(off_rad, 0.5 * (heading.high - heading.low), "Turn")
    if airspeed:
        yield _of_the_drift(None, 0.0, now, 2.0)[-1]
    elif (check.area or "ground_speed_mps" in bands) and check.spec.flown_by != "auto_hover":
        yield from _of_the_hover(check, bands.get("ground_speed_mps"), now)


def _of_the_pedals(off_rad: float, slack_rad: float, verb: str) -> Correction:
    side, how = "right" if off_rad > 0.0 else "left", "hold" if abs(off_rad) > 35.0 * DEGREE else "tap"
    return Correction("pedals", min(abs(off_rad) / slack_rad, 1.5), f"{verb} {side}: {how} {{yaw_{side}}}")


def _of_the_airspeed(band: Band, now: Readout) -> Correction:
    wanted_mps = _middle(band)
    wanted_rad = within(0.4 * DEGREE * (now.airspeed_mps - wanted_mps), _MOST_TILT_RAD)
    short_rad = wanted_rad - _CRUISE_RAD_PER_MPS * wanted_mps - now.trim_pitch_rad
    if short_rad > 0.0:
        words = "Too fast: tap {nose_up}" if now.airspeed_mps > wanted_mps else "Ease off: tap {nose_up}"
    else:
        words = (
            "More speed: tap {nose_down}" if now.airspeed_mps < wanted_mps else "Ease off: tap {nose_down}"
        )
    return Correction("pitch", abs(short_rad) / (1.8 * DEGREE), words)


def _of_the_bank(off_rad: float, now: Readout) -> Correction:
    short_rad = within(0.35 * off_rad, 15.0 * DEGREE) - now.trim_roll_rad
    side = "right" if short_rad > 0.0 else "left"
    verb = "Roll out" if short_rad * now.trim_roll_rad < 0.0 else f"Bank {side}"
    return Correction("roll", abs(short_rad) / (3.0 * DEGREE), f"{verb}: tap {{bank_{side}}}")


def _of_the_hover(check: Check, speed: Band | None, now: Readout) -> Iterator[Correction]:
    ahead_mps, right_mps = _middle(speed) if speed and speed.low else 0.0, 0.0
    if area := check.area:
        east_m, north_m = area.x_m - now.x_m, area.y_m - now.y_m
        range_m = math.hypot(east_m, north_m)
        off_rad = math.remainder(math.atan2(east_m, north_m) - now.heading_rad, math.tau)
        if range_m > _FACES_FROM_M:
            yield _of_the_pedals(off_rad, 25.0 * DEGREE, "It is to your")
        closing_mps = min(max(range_m - 0.3 * area.radius_m, 0.0) / _CLOSING_S, _CLOSING_MPS)
        closing_mps = closing_mps if abs(off_rad) < 45.0 * DEGREE else min(closing_mps, 0.4 * _CLOSING_MPS)
        ahead_mps, right_mps = closing_mps * math.cos(off_rad), closing_mps * math.sin(off_rad)
    if not now.auto_hover or (ahead_mps and not (area and area.holds(now.x_m, now.y_m))):
        # A check that allows some drift is not about the drift, so little is said of it.
        allowed_mps = speed.high if speed and not speed.low and not area else 0.0
        slack = max(1.0 + 0.1 * now.ground_speed_mps, 0.7 * allowed_mps)
        yield from _of_the_drift(ahead_mps, right_mps, now, slack)


def _of_the_drift(ahead_mps: float | None, right_mps: float, now: Readout, slack: float) -> list[Correction]:
    """With no `ahead_mps`, only sideways."""

    def about(control: str, wanted: float, drift: float, tilt: float, ways: tuple[str, ...]) -> Correction:
        short = within(_TILT_PER_MPS * (wanted - drift), _MOST_TILT_RAD) - tilt
        way, against, key = ways[:3] if short > 0.0 else ways[3:]
        if short * (wanted - drift) <= 0.0:
            why = "Take off some tilt"
        else:
            why = f"Drifting {against}" if short * drift < 0.0 else f"Move {way}"
        return Correction(control, abs(short) / (0.9 * DEGREE * slack), f"{why}: tap {{{key}}}")

    sideways = ("right", "left", "bank_right", "left", "right", "bank_left")
    along = ("forward", "back", "nose_down", "back", "forward", "nose_up")
    found = [about("roll", right_mps, now.drift_right_mps, now.trim_roll_rad, sideways)]
    if ahead_mps is not None:
        found.insert(0, about("pitch", ahead_mps, now.drift_forward_mps, -now.trim_pitch_rad, along))
    return found
