"""The one way in: checks that a command may be given, and passes it to the subsystem that it is for."""

from functools import cache
from numbers import Integral, Real

from msgspec.structs import fields

from rotorwash.base.errors import quoted
from rotorwash.protocol import commands as asked
from rotorwash.protocol.combat import CombatCommand
from rotorwash.protocol.commands import PLAYER, Command
from rotorwash.protocol.events import (
    Event,
    Refused,
)
from rotorwash.protocol.feel import FeelCommand
from rotorwash.protocol.orders import OrderCommand
from rotorwash.protocol.traffic import CallTower
from rotorwash.protocol.work import WorkCommand
from rotorwash.sim.ai.orders import give_order
from rotorwash.sim.airfield.requests import call_tower
from rotorwash.sim.combat.commands import command_combat
from rotorwash.sim.external.jobs import command_work
from rotorwash.sim.feel.gyro import command_gyro
from rotorwash.sim.flying_commands import command_flight
from rotorwash.sim.model import Model
from rotorwash.sim.state.pilot import AUTOPILOT
from rotorwash.sim.state.state import State

# NumPy's numbers pass. Python's own come first, because they are far quicker to recognise.
_PLAIN: dict[object, tuple[type | tuple[type, ...], str]] = {
    int: ((int, Integral), "a whole number"),
    float: ((float, Real), "a number"),
    float | None: ((float, type(None), Real), "a number or None"),
    str: (str, "text"),
}


def apply_command(model: Model, state: State, command: Command) -> list[Event]:
    """From outside the simulation, where only the player's flight may be commanded."""
    if reason := _mistyped(command):
        return [Refused(state.tick, command, reason)]
    if command.aircraft != PLAYER and not _has_a_seat(model, state, command):
        return [Refused(state.tick, command, f"aircraft {command.aircraft} is not yours to fly")]
    return carry_out(model, state, command)


def carry_out(model: Model, state: State, command: Command) -> list[Event]:
    if isinstance(command, OrderCommand):
        return give_order(model, state, command)
    if isinstance(command, CombatCommand):
        return command_combat(model, state, command)
    if isinstance(command, WorkCommand):
        return command_work(model, state, command)
    if isinstance(command, CallTower):
        return call_tower(model, state, command)
    if isinstance(command, FeelCommand):
        return command_gyro(state, command)
    return command_flight(model, state, command)


def _has_a_seat(model: Model, state: State, command: Command) -> bool:
    """A wingman is flown from outside once its autopilot is off. The lead alone gives orders."""
    if command.aircraft not in model.cast.flight or isinstance(
        command, OrderCommand | FeelCommand | asked.TakeControls
    ):
        return False
    return isinstance(command, asked.SetAutopilot) or state.pilots[command.aircraft].mode != AUTOPILOT


def _mistyped(command: Command) -> str:
    for name, (kinds, words) in _plain_fields(type(command)).items():
        # Python takes True for a number, and NumPy takes it for a mask.
        if not isinstance(value := getattr(command, name), kinds) or isinstance(value, bool):
            return f"{name} must be {words}, not {quoted(value)}"
    return ""


@cache
def _plain_fields(kind: type[Command]) -> dict[str, tuple[type | tuple[type, ...], str]]:
    """The rest are each checked where they are used."""
    return {each.name: _PLAIN[each.type] for each in fields(kind) if each.type in _PLAIN}
