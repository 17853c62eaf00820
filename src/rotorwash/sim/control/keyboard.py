"""The keyboard law. Keys move a trim and a lever that stay where they are left, and time is counted in ticks."""

from typing import NamedTuple

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_most, blend, clamp, ramp, toward, within
from rotorwash.base.units import DEGREE, TICK_S
from rotorwash.protocol.commands import Key
from rotorwash.sim.control.stability import coordination
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.pilot import KEYS, Pilot


class Stepping(NamedTuple):
    """A press makes one step at once. Held for longer than a tap, it moves on at a growing rate."""

    step: float
    first_per_s: float
    growth_per_s2: float
    fastest_per_s: float


TRIM_LIMIT_RAD = 44.0 * DEGREE
TAP_TICKS = 21
ATTITUDE = Stepping(0.5 * DEGREE, 6.0 * DEGREE, 24.0 * DEGREE, 30.0 * DEGREE)
LEVER = Stepping(0.005, 0.05, 0.2, 0.3)

_YAW_FIRST_RADPS, _YAW_FASTEST_RADPS, _YAW_AT_SPEED_RADPS = 12.0 * DEGREE, 40.0 * DEGREE, 10.0 * DEGREE
_YAW_GROWTH_TICKS = 120.0
_YAW_STOP_RADPS2 = 150.0 * DEGREE

_NOSE_DOWN, _NOSE_UP = KEYS.index(Key.NOSE_DOWN), KEYS.index(Key.NOSE_UP)
_BANK_LEFT, _BANK_RIGHT = KEYS.index(Key.BANK_LEFT), KEYS.index(Key.BANK_RIGHT)
_YAW_LEFT, _YAW_RIGHT = KEYS.index(Key.YAW_LEFT), KEYS.index(Key.YAW_RIGHT)
_LEVER_UP, _LEVER_DOWN = KEYS.index(Key.LEVER_UP), KEYS.index(Key.LEVER_DOWN)
_KEY_COUNT = len(KEYS)


def press(pilot: Pilot, aircraft: Aircraft, key: Key) -> None:
    """The first step is made here, so that a tap counts even if it is released within the tick."""
    if pilot.held_ticks[KEYS.index(key)]:
        return
    pilot.held_ticks[KEYS.index(key)] = 1

    def toward_one_of(more: Key, less: Key) -> float:
        return float((key == more) - (key == less))

    pitch_rad = ATTITUDE.step * toward_one_of(Key.NOSE_UP, Key.NOSE_DOWN)
    roll_rad = ATTITUDE.step * toward_one_of(Key.BANK_RIGHT, Key.BANK_LEFT)
    _move(pilot, aircraft, pitch_rad, roll_rad, LEVER.step * toward_one_of(Key.LEVER_UP, Key.LEVER_DOWN))
    pilot.trim.yaw_radps += _YAW_FIRST_RADPS * toward_one_of(Key.YAW_RIGHT, Key.YAW_LEFT)


def release(pilot: Pilot, key: Key) -> None:
    """A held key leaves the trim on a whole step, so that taps can always bring it back to level."""
    if pilot.held_ticks[KEYS.index(key)] > TAP_TICKS:
        if key in (Key.NOSE_DOWN, Key.NOSE_UP):
            pilot.trim.pitch_rad = on_a_step(pilot.trim.pitch_rad)
        if key in (Key.BANK_LEFT, Key.BANK_RIGHT):
            pilot.trim.roll_rad = on_a_step(pilot.trim.roll_rad)
    pilot.held_ticks[KEYS.index(key)] = 0


def on_a_step(trim_rad: float) -> float:
    return round(trim_rad / ATTITUDE.step) * ATTITUDE.step


@kernel
def follow_keys(pilot: Pilot, aircraft: Aircraft) -> None:
    held = pilot.held_ticks
    pitch_rad = _travel(ATTITUDE, held[_NOSE_UP]) - _travel(ATTITUDE, held[_NOSE_DOWN])
    roll_rad = _travel(ATTITUDE, held[_BANK_RIGHT]) - _travel(ATTITUDE, held[_BANK_LEFT])
    lever = _travel(LEVER, held[_LEVER_UP]) - _travel(LEVER, held[_LEVER_DOWN])
    _move(pilot, aircraft, pitch_rad, roll_rad, lever)

    at_speed = coordination(aircraft)
    fastest_radps = blend(_YAW_FASTEST_RADPS, _YAW_AT_SPEED_RADPS, at_speed)
    yaw_radps = _yaw_radps(held[_YAW_RIGHT], fastest_radps) - _yaw_radps(held[_YAW_LEFT], fastest_radps)
    pilot.trim.yaw_radps = toward(pilot.trim.yaw_radps, yaw_radps, _YAW_STOP_RADPS2 * TICK_S)
    # With the wings trimmed level, the heading is held and gusts cannot wander it.
    pilot.trim.turning = at_speed * ramp(abs(pilot.trim.roll_rad), 0.0, ATTITUDE.step)
    for key in range(_KEY_COUNT):
        if held[key] > 0:
            held[key] += 1


@kernel
def _travel(stepping: Stepping, held_ticks: int) -> float:
    if held_ticks <= TAP_TICKS:
        return 0.0
    per_s = stepping.first_per_s + stepping.growth_per_s2 * (held_ticks - TAP_TICKS) * TICK_S
    return at_most(per_s, stepping.fastest_per_s) * TICK_S


@kernel
def _yaw_radps(held_ticks: int, fastest_radps: float) -> float:
    if held_ticks == 0:
        return 0.0
    return blend(_YAW_FIRST_RADPS, fastest_radps, ramp(float(held_ticks), 0.0, _YAW_GROWTH_TICKS))


@kernel
def _move(pilot: Pilot, aircraft: Aircraft, pitch_rad: float, roll_rad: float, lever: float) -> None:
    pilot.trim.pitch_rad = within(pilot.trim.pitch_rad + pitch_rad, TRIM_LIMIT_RAD)
    pilot.trim.roll_rad = within(pilot.trim.roll_rad + roll_rad, TRIM_LIMIT_RAD)
    aircraft.controls.collective = clamp(aircraft.controls.collective + lever, 0.0, 1.0)
