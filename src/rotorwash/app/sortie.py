"""What the window plays: a flight that takes the player's commands, or a recording of one."""

from collections import deque
from typing import Protocol

from rotorwash.content.scenario import Scenario
from rotorwash.protocol.commands import Command, Key, Press, Release, SetAutopilot
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import Frame
from rotorwash.records.recorder import Recorder
from rotorwash.sim.simulation import TICKS_PER_DECISION, Simulation


class Sortie(Protocol):
    @property
    def finished(self) -> bool: ...
    def step(self, ticks: int) -> list[Event]: ...
    def frame(self) -> Frame: ...


class Flight:
    """A recorded simulation. Commands wait here for the next tick, and reach it in the order given."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.recorder = Recorder(Simulation(scenario, seed, ai_pilot=False))
        self._waiting: deque[Command] = deque()
        self._held: set[Key] = set()

    @property
    def finished(self) -> bool:
        return self.recorder.sim.outcome != "unfinished"

    def frame(self) -> Frame:
        return self.recorder.sim.frame()

    def send(self, command: Command) -> None:
        self._waiting.append(command)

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
        asked = [command.engaged for command in self._waiting if isinstance(command, SetAutopilot)]
        self.release_all()
        self.send(SetAutopilot(not (asked[-1] if asked else self.frame().readout().autopilot)))

    def step(self, ticks: int) -> list[Event]:
        sim, events = self.recorder.sim, []
        end = sim.tick + ticks
        while sim.tick < end and not self.finished:
            commands = self._commands_for_one_tick()
            # Stopping at each decision ends the flight on the same tick at any frame rate.
            to_decision = TICKS_PER_DECISION - sim.tick % TICKS_PER_DECISION
            stride = 1 if self._waiting else min(end - sim.tick, to_decision)
            events += self.recorder.step(stride, commands)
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
