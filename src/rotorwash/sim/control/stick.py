"""A physical stick and pedals, with force trim. Full deflection is worth the whole range of the trim."""

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, clamp
from rotorwash.protocol.commands import MoveStick
from rotorwash.sim.control.keyboard import TRIM_LIMIT_RAD, move_hand
from rotorwash.sim.state.pilot import AUTO_HOVER, Axis, Pilot

# Less than this is a resting hand or a noisy axis, and does not take over from the autopilot.
_BREAKOUT = 0.15
_MEETING = 0.02


@kernel
def deflection(axis: Axis) -> float:
    return axis.place - axis.trimmed_off


def is_deliberate(pilot: Pilot, command: MoveStick) -> bool:
    stick = pilot.stick
    pushes = [(command.forward, stick.forward), (command.right, stick.right)]
    if pilot.mode != AUTO_HOVER:
        pushes.append((command.pedal_right, stick.pedal_right))
    if any(min(abs(place), abs(place - axis.trimmed_off)) > _BREAKOUT for place, axis in pushes):
        return True
    has_lever = command.collective is not None and stick.collective >= 0.0
    return has_lever and abs((command.collective or 0.0) - stick.collective) > _BREAKOUT


def move_stick(pilot: Pilot, command: MoveStick) -> None:
    stick = pilot.stick
    places = (command.forward, command.right, command.pedal_right)
    for axis, place in zip((stick.forward, stick.right, stick.pedal_right), places, strict=True):
        place_axis(axis, place)


@kernel
def place_axis(axis: Axis, place: float) -> None:
    axis.place = place
    # On its way back to the centre the stick only gives up what was trimmed off, so nothing moves.
    axis.trimmed_off = clamp(place, at_most(axis.trimmed_off, 0.0), at_least(axis.trimmed_off, 0.0))


@kernel
def move_lever(pilot: Pilot, collective: float) -> None:
    """A lever that has not moved leaves the keys' setting alone, and one that is astray does nothing yet."""
    stick, lever = pilot.stick, pilot.hand.lever
    if (collective - lever) * (stick.collective - lever) <= 0.0 or abs(collective - lever) < _MEETING:
        stick.lever_is_astray = 0
    if collective != stick.collective and not stick.lever_is_astray:
        pilot.hand.lever = collective
    stick.collective = collective


def force_trim(pilot: Pilot) -> None:
    stick = pilot.stick
    pitch_rad = -TRIM_LIMIT_RAD * deflection(stick.forward)
    roll_rad = TRIM_LIMIT_RAD * deflection(stick.right)
    move_hand(pilot.hand, pitch_rad, roll_rad, deflection(stick.pedal_right), 0.0)
    trim_off(pilot)


def trim_off(pilot: Pilot) -> None:
    """From now on the stick's present place counts for nothing."""
    stick = pilot.stick
    stick.forward.trimmed_off, stick.right.trimmed_off = stick.forward.place, stick.right.place
    # With torque compensation the pedals ask for a rate of turn, which is not a thing to keep.
    stick.pedal_right.trimmed_off = 0.0 if pilot.assists.torque_compensation else stick.pedal_right.place
