"""A stand-in for a person at the keyboard.

It sees only what the HUD shows, rounded as the HUD rounds it, and sees it 300 ms late. It has two hands,
so at most two keys are down, each for at least 80 ms. A hand waits to see what its last press did.
"""

import math
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from rotorwash import Key, Press, Release, Simulation
from rotorwash.base.units import FOOT, FOOT_PER_MINUTE, KNOT
from rotorwash.protocol.frame import Phase, Readout
from rotorwash.sim.instruments.reader import read_instruments

GLANCE_TICKS = 6
REACTION_TICKS = 36
TAP_TICKS = 12


class Hud(NamedTuple):
    airspeed_kt: float
    height_ft: float
    climb_fpm: float
    clearing_fpm: float
    torque: float
    off_course_deg: float
    range_m: float
    drift_forward_kt: float
    drift_right_kt: float
    trim_pitch_deg: float
    trim_roll_deg: float
    lever_over_hover: float
    is_last_point: bool
    on_ground: bool


def seen(now: Readout, points: int) -> Hud:
    def to(step: float, value: float) -> float:
        return round(value / step) * step

    return Hud(
        to(1, now.airspeed_mps / KNOT),
        to(1, now.agl_m / FOOT),
        to(50, now.climb_mps / FOOT_PER_MINUTE),
        to(100, now.clearing_climb_mps / FOOT_PER_MINUTE),
        to(0.01, now.torque),
        to(1, math.degrees(math.remainder(now.waypoint_bearing_rad - now.heading_rad, math.tau))),
        to(2 if now.waypoint_range_m < 200 else 50, now.waypoint_range_m),
        to(0.5, now.drift_forward_mps / KNOT),
        to(0.5, now.drift_right_mps / KNOT),
        to(0.5, math.degrees(now.trim_pitch_rad)),
        to(0.5, math.degrees(now.trim_roll_rad)),
        to(0.01, now.collective - now.hover_collective),
        now.waypoint == points - 1,
        now.phase in (Phase.PARKED, Phase.LANDED),
    )


def limited(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def press_for(amount: float, more: Key, less: Key, per_second: float) -> tuple[Key, int] | None:
    """A tap for a step or two, and a guess at a longer press for more. `amount` is in steps."""
    if abs(amount) < 0.6:
        return None
    seconds = 0.2 + math.sqrt(abs(amount) / per_second) - 0.15 if abs(amount) > 2.5 else 0.1
    return more if amount > 0 else less, max(round(min(seconds, 0.8) * 120 / GLANCE_TICKS), 2) * GLANCE_TICKS


def stick_hand(hud: Hud) -> tuple[Key, int] | None:
    if hud.on_ground or (hud.height_ft < 10 and not hud.is_last_point):
        return None
    off_rad = math.radians(hud.off_course_deg)
    closing_kt = min(0.16 * hud.range_m, math.sqrt(3.6 * hud.range_m)) if hud.is_last_point else 99
    if hud.is_last_point and hud.range_m < 250:
        pitch_deg = limited(0.55 * (hud.drift_forward_kt - closing_kt * math.cos(off_rad)), -5, 8)
        roll_deg = limited(0.55 * (closing_kt * math.sin(off_rad) - hud.drift_right_kt), -6, 6)
    else:
        wanted_kt = min(60 if hud.clearing_fpm > 1000 else 80, closing_kt)
        speed_kt = hud.drift_forward_kt if hud.is_last_point else hud.airspeed_kt
        pitch_deg = limited(0.35 * (speed_kt - wanted_kt) - wanted_kt / 35, -8, 8)
        turning = limited(0.7 * hud.off_course_deg, -18, 18)
        roll_deg = turning if hud.airspeed_kt > 40 else limited(-0.5 * hud.drift_right_kt, -6, 6)
    pitch_steps, roll_steps = 2 * (pitch_deg - hud.trim_pitch_deg), 2 * (roll_deg - hud.trim_roll_deg)
    if hud.airspeed_kt < 35 and hud.range_m > 60 and abs(hud.off_course_deg) > 12 and abs(pitch_steps) < 6:
        return Key.YAW_RIGHT if hud.off_course_deg > 0 else Key.YAW_LEFT, 48
    if abs(pitch_steps) >= abs(roll_steps):
        return press_for(pitch_steps, Key.NOSE_UP, Key.NOSE_DOWN, 30)
    return press_for(roll_steps, Key.BANK_RIGHT, Key.BANK_LEFT, 30)


def lever_hand(hud: Hud) -> tuple[Key, int] | None:
    is_over_pad = hud.is_last_point and hud.range_m < 16
    if hud.on_ground:
        if is_over_pad:
            return Key.LEVER_DOWN, 96
        return press_for((0.02 - hud.lever_over_hover) / 0.005, Key.LEVER_UP, Key.LEVER_DOWN, 30)
    if is_over_pad and math.hypot(hud.drift_forward_kt, hud.drift_right_kt) < 3:
        wanted_fpm = -limited(8 * hud.height_ft + 100, 150, 400)
    else:
        height_ft = min(300, 25 + 0.35 * hud.range_m) if hud.is_last_point else 300
        wanted_fpm = limited(7 * (height_ft - hud.height_ft), -limited(22 * hud.airspeed_kt, 400, 1200), 1000)
        if not hud.is_last_point or hud.range_m > 900:
            wanted_fpm = max(wanted_fpm, hud.clearing_fpm + 400)
    steps = (wanted_fpm - hud.climb_fpm) / 110
    if hud.torque > 0.95:
        steps = min(steps, -1)
    if hud.torque < 0.12 or (hud.airspeed_kt < 25 and hud.lever_over_hover < -0.14):
        steps = max(steps, 1)
    return press_for(limited(steps, -8, 12), Key.LEVER_UP, Key.LEVER_DOWN, 30)


@dataclass
class Hand:
    key: Key | None = None
    busy_until: int = 0


def _glance(sim: Simulation) -> Readout:
    """What a frame's `readout` gives, without the cost of the rest of the frame."""
    return read_instruments(sim._model, sim._state, 0)


def fly_by_keyboard(sim: Simulation, log: list | None = None) -> Simulation:
    """To the mission's end. `log` gets each press as (first tick, ticks, key)."""
    points = len(sim.scenario.plan.route)
    delay = REACTION_TICKS // GLANCE_TICKS
    sights = deque([_glance(sim)] * delay, maxlen=delay + 1)
    hands = {stick_hand: Hand(), lever_hand: Hand()}
    while sim.outcome == "unfinished":
        sights.append(_glance(sim))
        commands = []
        for decide, hand in hands.items():
            if sim.tick < hand.busy_until:
                continue
            if hand.key:
                commands.append(Release(hand.key))
                hand.key, hand.busy_until = None, sim.tick + REACTION_TICKS
            elif choice := decide(seen(sights[0], points)):
                hand.key, hand.busy_until = choice[0], sim.tick + choice[1]
                commands.append(Press(hand.key))
                if log is not None:
                    log.append((sim.tick, choice[1], hand.key))
        sim.step(GLANCE_TICKS, commands)
    return sim
