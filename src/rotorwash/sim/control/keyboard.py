"""The keyboard law, counted in ticks. Keys move a trim and a lever that stay where they are left."""

from typing import NamedTuple

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_most, blend, clamp, ramp, toward, within
from rotorwash.base.units import DEGREE, TICK_S
from rotorwash.protocol.keys import Key
from rotorwash.sim.state.pilot import KEYS, Hand, Pilot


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
PEDALS = Stepping(0.02, 0.3, 1.0, 1.0)
FASTEST_YAW_RADPS = 40.0 * DEGREE

_FIRST_YAW_RADPS = 12.0 * DEGREE
_YAW_GROWTH_TICKS = 120.0
_YAW_STOP_RADPS2 = 150.0 * DEGREE

_NOSE_DOWN, _NOSE_UP = KEYS.index(Key.NOSE_DOWN), KEYS.index(Key.NOSE_UP)
_BANK_LEFT, _BANK_RIGHT = KEYS.index(Key.BANK_LEFT), KEYS.index(Key.BANK_RIGHT)
_YAW_LEFT, _YAW_RIGHT = KEYS.index(Key.YAW_LEFT), KEYS.index(Key.YAW_RIGHT)
_LEVER_UP, _LEVER_DOWN = KEYS.index(Key.LEVER_UP), KEYS.index(Key.LEVER_DOWN)
_KEY_COUNT = len(KEYS)


def press(pilot: Pilot, key: Key) -> None:
    """The first step is made here, so that a tap counts even if it is released within the tick."""
    pilot.held_ticks[KEYS.index(key)] = 1

    def sense(more: Key, less: Key) -> float:
        return float((key == more) - (key == less))

    yaw = sense(Key.YAW_RIGHT, Key.YAW_LEFT)
    move_hand(
        pilot.hand,
        ATTITUDE.step * sense(Key.NOSE_UP, Key.NOSE_DOWN),
        ATTITUDE.step * sense(Key.BANK_RIGHT, Key.BANK_LEFT),
        PEDALS.step * yaw,
        LEVER.step * sense(Key.LEVER_UP, Key.LEVER_DOWN),
    )
    if yaw:
        pilot.hand.yaw_radps = _FIRST_YAW_RADPS * yaw


def release(pilot: Pilot, key: Key) -> None:
    """A held key leaves the trim on a whole step, so that taps can always bring it back to level."""
    if pilot.held_ticks[KEYS.index(key)] > TAP_TICKS:
        if key in (Key.NOSE_DOWN, Key.NOSE_UP):
            pilot.hand.pitch_rad = on_a_step(pilot.hand.pitch_rad)
        if key in (Key.BANK_LEFT, Key.BANK_RIGHT):
            pilot.hand.roll_rad = on_a_step(pilot.hand.roll_rad)
    pilot.held_ticks[KEYS.index(key)] = 0


def is_held(pilot: Pilot, key: Key, past_a_tap: bool = False) -> bool:
    return bool(pilot.held_ticks[KEYS.index(key)] > (TAP_TICKS if past_a_tap else 0))


def on_a_step(trim_rad: float) -> float:
    return round(trim_rad / ATTITUDE.step) * ATTITUDE.step


@kernel
def follow_keys(pilot: Pilot) -> None:
    held, hand = pilot.held_ticks, pilot.hand
    move_hand(
        hand,
        _travel(ATTITUDE, held[_NOSE_UP]) - _travel(ATTITUDE, held[_NOSE_DOWN]),
        _travel(ATTITUDE, held[_BANK_RIGHT]) - _travel(ATTITUDE, held[_BANK_LEFT]),
        _travel(PEDALS, held[_YAW_RIGHT]) - _travel(PEDALS, held[_YAW_LEFT]),
        _travel(LEVER, held[_LEVER_UP]) - _travel(LEVER, held[_LEVER_DOWN]),
    )
    yaw_radps = _yaw_radps(held[_YAW_RIGHT]) - _yaw_radps(held[_YAW_LEFT])
    hand.yaw_radps = toward(hand.yaw_radps, yaw_radps, _YAW_STOP_RADPS2 * TICK_S)
    for key in range(_KEY_COUNT):
        if held[key] > 0:
            held[key] += 1


@kernel
def move_hand(hand: Hand, pitch_rad: float, roll_rad: float, pedal_right: float, lever: float) -> None:
    hand.pitch_rad = within(hand.pitch_rad + pitch_rad, TRIM_LIMIT_RAD)
    hand.roll_rad = within(hand.roll_rad + roll_rad, TRIM_LIMIT_RAD)
    hand.pedal_right = within(hand.pedal_right + pedal_right, 1.0)
    hand.lever = clamp(hand.lever + lever, 0.0, 1.0)


@kernel
def _travel(stepping: Stepping, held_ticks: int) -> float:
    if held_ticks <= TAP_TICKS:
        return 0.0
    per_s = stepping.first_per_s + stepping.growth_per_s2 * (held_ticks - TAP_TICKS) * TICK_S
    return at_most(per_s, stepping.fastest_per_s) * TICK_S


@kernel
def _yaw_radps(held_ticks: int) -> float:
    if held_ticks == 0:
        return 0.0
    return blend(_FIRST_YAW_RADPS, FASTEST_YAW_RADPS, ramp(float(held_ticks), 0.0, _YAW_GROWTH_TICKS))
