"""A mission in which agents fly some of the player's flight, and the AI the rest."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from rotorwash.content.scenario import load_scenario, unpack_scenario
from rotorwash.envs.checks import checked_actions
from rotorwash.envs.crews import ACTION_NAMES, Crew
from rotorwash.protocol.commands import Command, SetAutopilot
from rotorwash.protocol.frame import Frame
from rotorwash.records.recorder import Recorder
from rotorwash.records.rwr import write_recording
from rotorwash.sim.drills.drills import Controls, checked_pace, is_stabilised
from rotorwash.sim.simulation import Simulation

_POINTS_FOR_ONE, _OUTCOME, _LOSS, _PER_METRE = 100.0, 10.0, -5.0, 0.001


class Turn(NamedTuple):
    observation: NDArray[np.float32]
    reward: float
    terminated: bool
    truncated: bool
    info: dict[str, object]


class Sortie:
    def __init__(
        self,
        mission: str | os.PathLike[str],
        aircraft: str | os.PathLike[str] | None,
        controls: Controls,
        ticks_per_step: int,
    ) -> None:
        self.scenario = load_scenario(os.fspath(mission), None if aircraft is None else os.fspath(aircraft))
        self._is_stabilised, self._ticks = is_stabilised(controls), checked_pace(ticks_per_step)
        self._sim: Simulation | None = None
        self._frame: Frame
        self.crews: dict[int, Crew] = {}
        """Those that are still flying."""
        self._sent: list[tuple[int, list[Command]]] = []

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"scenario": self.scenario.packed(), "_frame": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self._sim:
            self.scenario, self._frame = self._sim.scenario, self._sim.frame()
        else:
            self.scenario = unpack_scenario(state["scenario"], "the copied environment")

    @property
    def sim(self) -> Simulation:
        if not self._sim:
            raise ResetNeeded("there has been no episode yet; call reset()")
        return self._sim

    def begin(self, seed: int, seats: list[int]) -> dict[int, NDArray[np.float32]]:
        self._sim, self._sent = Simulation(self.scenario, seed, ai_pilot=False), []
        self.crews = {each: Crew(self.scenario.cast, each, self._is_stabilised) for each in seats}
        self._send(0, [SetAutopilot(False, aircraft=each) for each in seats])
        return {each: crew.observation(self._frame) for each, crew in self.crews.items()}

    def step(self, actions: Mapping[int, ArrayLike]) -> dict[int, Turn]:
        if not self.crews:
            raise ResetNeeded("no episode is under way; call reset()")
        checked = {
            each: checked_actions(actions[each], (len(ACTION_NAMES),)).astype(np.float64)
            for each in self.crews
        }
        before = self._frame
        self._send(
            self._ticks,
            [c for each, crew in self.crews.items() for c in crew.commands(checked[each], before)],
        )
        turns = {each: self._turn(crew, before, self._frame) for each, crew in self.crews.items()}
        self.crews = {each: crew for each, crew in self.crews.items() if not any(turns[each][2:4])}
        return turns

    def save(self, path: str | os.PathLike[str]) -> None:
        recorder = Recorder(Simulation(self.scenario, self.sim.seed, ai_pilot=False))
        for ticks, commands in self._sent:
            recorder.step(ticks, commands)
        write_recording(Path(path), recorder.recording())

    def _send(self, ticks: int, commands: list[Command]) -> None:
        self.sim.step(ticks, commands)
        self._sent.append((ticks, commands))
        self._frame = self.sim.frame()

    def _turn(self, crew: Crew, before: Frame, frame: Frame) -> Turn:
        was, now = before.readout(crew.aircraft), frame.readout(crew.aircraft)
        reward = (frame.score - before.score) / _POINTS_FOR_ONE + _LOSS * (not now.alive)
        if now.waypoint == was.waypoint:
            reward += _PER_METRE * (was.waypoint_range_m - now.waypoint_range_m)
        reward += _OUTCOME * {"success": 1.0, "failure": -1.0, "unfinished": 0.0}[frame.outcome]
        # The time limit is part of the mission, and running out of it loses, so nothing is merely cut short.
        has_ended = frame.outcome != "unfinished" or not now.alive
        info = {"is_success": frame.outcome == "success", "crashed": not now.alive, "reason": frame.reason}
        return Turn(crew.observation(frame), reward, has_ended, False, dict(info) if has_ended else {})
