"""What the window plays: a flight that takes the player's commands, or a recording of one."""

from collections import deque
from collections.abc import Iterable
from typing import Protocol, Self

from rotorwash.base.units import TICKS_PER_DECISION
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.combat import CeaseFire, Fire
from rotorwash.protocol.commands import (
    Command,
    Key,
    MoveStick,
    Press,
    Release,
    SetAutoHover,
    SetAutopilot,
    SetThrottle,
)
from rotorwash.protocol.events import Event
from rotorwash.protocol.feel import Look
from rotorwash.protocol.frame import Advisory, Frame
from rotorwash.protocol.realism import PRESETS
from rotorwash.records.recorder import Recorder, opening_commands
from rotorwash.sim.simulation import Simulation

_KEYS = frozenset(Key)


class Sortie(Protocol):
    @property
    def finished(self) -> bool: ...
    def step(self, ticks: int) -> list[Event]: ...
    def frame(self) -> Frame: ...


class Flight:
    """A recorded simulation. Commands wait here for the next tick, and reach it in the order given."""

    def __init__(self, scenario: Scenario, seed: int, realism: int = PRESETS["standard"]) -> None:
        self._begin(Recorder(Simulation(scenario, seed, ai_pilot=False)), ())
        self.recorder.step(0, opening_commands(realism))

    @classmethod
    def resumed(cls, recorder: Recorder, waiting: Iterable[Command]) -> Self:
        """The hands that held anything are gone, so it begins by letting go."""
        flight = cls.__new__(cls)
        flight._begin(recorder, waiting)
        flight._waiting += _letting_go(flight.latest_commands)
        return flight

    def _begin(self, recorder: Recorder, waiting: Iterable[Command]) -> None:
        self.recorder, self._waiting = recorder, deque(waiting)
        self._held: set[Key] = set()
        self.is_whole = True
        """False if a step has failed part of the way, and so its state must not be saved."""

    @property
    def waiting(self) -> tuple[Command, ...]:
        return tuple(self._waiting)

    @property
    def latest_commands(self) -> list[Command]:
        """The last of each kind that has been flown, and then those that wait."""
        return [*self.recorder.latest_commands, *self._waiting]

    @property
    def finished(self) -> bool:
        return self.recorder.sim.outcome != "unfinished"

    def frame(self) -> Frame:
        return self.recorder.sim.frame()

    def send(self, command: Command) -> None:
        self._waiting.append(command)

    def has_waiting(self, kind: type[Command]) -> bool:
        return any(isinstance(command, kind) for command in self._waiting)

    def press(self, key: Key) -> None:
        if key not in self._held:
            self._held.add(key)
            self.send(Press(key))

    def release(self, key: Key) -> None:
        if key in self._held:
            self._held.remove(key)
            self.send(Release(key))

    def release_all(self) -> None:
        for key in Key:
            self.release(key)

    def toggle_autopilot(self) -> None:
        self._toggle(SetAutopilot, self.frame().readout().autopilot)

    def toggle_auto_hover(self) -> None:
        self._toggle(SetAutoHover, self.frame().readout().auto_hover)

    def toggle_throttle(self) -> None:
        asked = [command.open for command in self._waiting if isinstance(command, SetThrottle)]
        is_open = not self.frame().readout().advisories & Advisory.THROTTLE_CLOSED
        self.send(SetThrottle(not (asked[-1] if asked else is_open)))

    def _toggle(self, kind: type[SetAutopilot | SetAutoHover], is_engaged: int) -> None:
        asked = [command.engaged for command in self._waiting if isinstance(command, kind)]
        self.release_all()
        self.send(kind(not (asked[-1] if asked else is_engaged)))

    def step(self, ticks: int) -> list[Event]:
        sim, events = self.recorder.sim, []
        end, self.is_whole = sim.tick + ticks, False
        while sim.tick < end and not self.finished:
            commands = self._commands_for_one_tick()
            # Stopping at each decision ends the flight on the same tick at any frame rate.
            to_decision = TICKS_PER_DECISION - sim.tick % TICKS_PER_DECISION
            stride = 1 if self._waiting else min(end - sim.tick, to_decision)
            events += self.recorder.step(stride, commands)
        self.is_whole = True
        return events

    def _commands_for_one_tick(self) -> list[Command]:
        """A key changes once in a tick, so that a tap shorter than a frame is still flown."""
        commands: list[Command] = []
        changed: set[Key] = set()
        while self._waiting:
            if isinstance(command := self._waiting[0], Press | Release):
                if command.key in changed:
                    break
                changed.add(command.key)
            commands.append(self._waiting.popleft())
        return commands


def _letting_go(commands: list[Command]) -> list[Command]:
    owed: dict[object, Command | None] = {}
    for command in commands:
        match command:
            case Press() | Release() if command.key in _KEYS:
                owed[command.key] = Release(command.key) if isinstance(command, Press) else None
            case Fire(keep=True) | CeaseFire():
                owed[Fire] = CeaseFire() if isinstance(command, Fire) else None
            case MoveStick():
                is_pushed = command.forward or command.right or command.pedal_right
                owed[MoveStick] = MoveStick(0.0, 0.0) if is_pushed else None
            case Look():
                owed[Look] = Look(0.0) if command.yaw_rad else None
    return [each for each in owed.values() if each]
