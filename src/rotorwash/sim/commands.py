"""Checks each command, and applies it or refuses it with a reason."""

from rotorwash.protocol.commands import PLAYER, CentreTrim, Command, Press, Release, SetAutopilot, SetControls
from rotorwash.protocol.events import AutopilotChanged, Event, Refused
from rotorwash.sim.control.handover import hand_over
from rotorwash.sim.control.keyboard import press, release
from rotorwash.sim.model import Model
from rotorwash.sim.state.pilot import AUTOPILOT, DIRECT, KEYBOARD, KEYS
from rotorwash.sim.state.state import State

_CONTROL_RANGES = {"collective": 0.0, "cyclic_forward": -1.0, "cyclic_right": -1.0, "pedal_right": -1.0}


def apply_command(model: Model, state: State, command: Command) -> list[Event]:
    if reason := _objection(state, command):
        return [Refused(state.tick, command, reason)]
    aircraft, pilot = state.aircraft[command.aircraft], state.pilots[command.aircraft]
    was_autopilot = bool(pilot.mode == AUTOPILOT)
    match command:
        case Press(key=key):
            hand_over(model.handling, pilot, aircraft, KEYBOARD)
            press(pilot, aircraft, key)
        case Release(key=key):
            release(pilot, key)
        case CentreTrim():
            hand_over(model.handling, pilot, aircraft, KEYBOARD)
            pilot.trim.pitch_rad = pilot.trim.roll_rad = 0.0
        case SetAutopilot(engaged=engaged) if bool(engaged) != was_autopilot:
            hand_over(model.handling, pilot, aircraft, AUTOPILOT if engaged else KEYBOARD)
        case SetControls():
            hand_over(model.handling, pilot, aircraft, DIRECT)
            for name in _CONTROL_RANGES:
                setattr(aircraft.controls, name, getattr(command, name))
    if bool(pilot.mode == AUTOPILOT) == was_autopilot:
        return []
    return [AutopilotChanged(state.tick, command.aircraft, not was_autopilot)]


def _objection(state: State, command: Command) -> str:
    if command.aircraft != PLAYER:
        return f"aircraft {command.aircraft} is not yours to fly"
    if isinstance(command, Press | Release) and command.key not in KEYS:
        return f"there is no key {command.key!r}"
    if not state.aircraft[command.aircraft].alive and not isinstance(command, Release):
        return "the aircraft has crashed"
    if isinstance(command, SetControls):
        for name, lowest in _CONTROL_RANGES.items():
            if not lowest <= (value := getattr(command, name)) <= 1.0:
                return f"{name} must be from {lowest:g} to 1, not {value}"
    return ""
