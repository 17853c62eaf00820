"""Checks each command that flies an aircraft, and applies it or refuses it with a reason."""

from typing import get_args

from rotorwash.content.missions.spec import Part
from rotorwash.protocol import commands as asked
from rotorwash.protocol.commands import FlyingCommand, Key
from rotorwash.protocol.events import (
    AutoHoverChanged,
    AutopilotChanged,
    Event,
    Failed,
    RealismChanged,
    Refused,
    ThrottleChanged,
)
from rotorwash.protocol.realism import Realism
from rotorwash.sim.ai.hover import STEP_M, begin_hover, step_height, why_not_lower
from rotorwash.sim.ai.tactics import give_up_the_lead
from rotorwash.sim.control import keyboard, stick
from rotorwash.sim.control.handover import hand_over, set_realism
from rotorwash.sim.flight.drivetrain import stop_engines
from rotorwash.sim.instruments.reader import read_instruments
from rotorwash.sim.model import Model
from rotorwash.sim.state.pilot import AUTO_HOVER, AUTOPILOT, DIRECT, KEYS, MANUAL
from rotorwash.sim.state.state import State

_ALL_SWITCHES = int(~Realism(0))
_HOVER_STEPS_M = {Key.LEVER_UP: STEP_M, Key.LEVER_DOWN: -STEP_M, Key.YAW_LEFT: 0.0, Key.YAW_RIGHT: 0.0}
# Nobody needs to be told that a wreck ignores a key coming up or a stick at rest.
_HARMLESS = asked.Release | asked.MoveStick


def command_flight(model: Model, state: State, command: FlyingCommand) -> list[Event]:
    if reason := _objection(model, state, command):
        return [Refused(state.tick, command, reason)]
    pilot = state.pilots[command.aircraft]
    before = int(pilot.mode)
    events = _apply(model, state, command)
    for mode, changed in ((AUTOPILOT, AutopilotChanged), (AUTO_HOVER, AutoHoverChanged)):
        if (before == mode) != (pilot.mode == mode):
            events.append(changed(state.tick, command.aircraft, before != mode))
    return events


def _objection(model: Model, state: State, command: FlyingCommand) -> str:
    aircraft = state.aircraft[command.aircraft]
    match command:
        case _ if not aircraft.alive and not isinstance(command, _HARMLESS):
            return "the aircraft has crashed"
        case asked.Press(key=key) | asked.Release(key=key) if key not in KEYS:
            return f"there is no key {key!r}"
        case asked.SetControls() | asked.MoveStick():
            return _out_of_range(command)
        case asked.SetRealism(switches=switches) if not 0 <= switches <= _ALL_SWITCHES:
            return f"the switches must be a sum of Realism flags, not {switches}"
        case asked.SetAutoHover(engaged=True) if not aircraft.sensed.power_available_w:
            return "there is no power to hover with"
        case asked.Press(key=Key.LEVER_DOWN) if state.pilots[command.aircraft].mode == AUTO_HOVER:
            return why_not_lower(read_instruments(model, state, command.aircraft))
        case asked.Fail(part=part):
            return _cannot_fail(model, state, command.aircraft, part)
    return ""


def _out_of_range(command: asked.SetControls | asked.MoveStick) -> str:
    for name in command.__struct_fields__:
        value, lowest = getattr(command, name), 0.0 if name == "collective" else -1.0
        if name != "aircraft" and value is not None and not lowest <= value <= 1.0:
            return f"{name} must be from {lowest:g} to 1, not {value}"
    return ""


def _cannot_fail(model: Model, state: State, index: int, part: str) -> str:
    aircraft = state.aircraft[index]
    if part not in get_args(Part):
        return f"there is no part {part!r}; the choices are {', '.join(get_args(Part))}"
    if part != "tail_rotor":
        return "" if aircraft.engines_running else "no engine is running"
    if model.airframes[index].second.lifts:
        return f"the {model.cast.flyers[index].aircraft.name} has no tail rotor"
    return "" if aircraft.second.driven else "the tail rotor is already lost"


def _apply(model: Model, state: State, command: FlyingCommand) -> list[Event]:
    index = command.aircraft
    aircraft, pilot = state.aircraft[index], state.pilots[index]

    def hand_to(mode: int) -> None:
        hand_over(model.handlings[index], pilot, aircraft, mode)

    match command:
        case asked.Press(key=key) if not keyboard.is_held(pilot, key):
            if pilot.mode != AUTO_HOVER or key not in _HOVER_STEPS_M:
                hand_to(MANUAL)
            elif step_m := _HOVER_STEPS_M[key]:
                step_height(pilot, read_instruments(model, state, index), model.ground, step_m)
            keyboard.press(pilot, key)
        case asked.Release(key=key):
            keyboard.release(pilot, key)
        case asked.CentreTrim():
            hand_to(MANUAL)
            pilot.hand.pitch_rad = pilot.hand.roll_rad = 0.0
        case asked.SetAutopilot(engaged=engaged) if bool(engaged) != (pilot.mode == AUTOPILOT):
            hand_to(AUTOPILOT if engaged else MANUAL)
        case asked.TakeControls():
            give_up_the_lead(state)
            hand_to(AUTO_HOVER if pilot.mode == AUTO_HOVER else MANUAL)
        case asked.SetAutoHover(engaged=engaged) if bool(engaged) != (pilot.mode == AUTO_HOVER):
            hand_to(AUTO_HOVER if engaged else MANUAL)
            begin_hover(pilot, read_instruments(model, state, index), model.ground)
        case asked.MoveStick(collective=collective) if aircraft.alive:
            if pilot.mode == DIRECT or stick.is_deliberate(pilot, command):
                hand_to(MANUAL)
            stick.move_stick(pilot, command)
            if collective is not None and (pilot.mode == MANUAL or pilot.stick.collective < 0.0):
                stick.move_lever(pilot, collective)
        case asked.ForceTrim() if pilot.mode == MANUAL:
            stick.force_trim(pilot)
        case asked.SetControls():
            hand_to(DIRECT)
            controls = aircraft.controls
            controls.collective, controls.pedal_right = command.collective, command.pedal_right
            controls.cyclic_forward, controls.cyclic_right = command.cyclic_forward, command.cyclic_right
        case asked.SetThrottle(open=is_open) if bool(is_open) != bool(aircraft.throttle):
            aircraft.throttle = float(bool(is_open))
            return [ThrottleChanged(state.tick, index, bool(is_open))]
        case asked.SetRealism(switches=switches):
            set_realism(model.handlings[index], pilot, aircraft, Realism(switches))
            return [RealismChanged(state.tick, index, int(switches))]
        case asked.Fail(part=part):
            return [Failed(state.tick, index, part, _fail(model, state, index, part))]
    return []


def _fail(model: Model, state: State, index: int, part: Part) -> str:
    aircraft, engines = state.aircraft[index], model.cast.flyers[index].aircraft.powerplant.engines
    if part == "tail_rotor":
        aircraft.second.driven = 0.0
        return "The tail rotor is lost"
    left = stop_engines(aircraft, engines, 1 if part == "engine" else engines)
    return f"Engine failure: {left} of {engines} running" if left else "Engine failure: no power"
