"""One episode of a flight task, from which the game can fly it again."""

import os
from pathlib import Path
from typing import Any

from rotorwash.base.tables import column
from rotorwash.base.vector import Vec3, vec
from rotorwash.records.recorder import Recorder
from rotorwash.records.rwr import write_recording
from rotorwash.sim.drills.drills import Beginning, Drills
from rotorwash.sim.simulation import Simulation


class EpisodeLog:
    def __init__(self, drills: Drills, index: int) -> None:
        self._drills, self._index, self._beginning = drills, index, drills.beginning(index)
        self._source = column(drills.flock.episodes, "applied")[index]
        self._applied: list[list[float]] = []
        self._recorder: Recorder | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy must follow the copy of its drills, so its view of them is made again."""
        return (
            EpisodeLog,
            (self._drills, self._index),
            {"_beginning": self._beginning, "_applied": self._applied},
        )

    @property
    def target_m(self) -> Vec3:
        return vec(self._drills.flock.episodes[self._index].target_m)

    def note_step(self) -> None:
        self._applied.append(self._source.tolist())

    def caught_up(self) -> Recorder:
        """The game, at the episode's latest step."""
        drills = self._drills
        if not self._recorder:
            self._recorder = _begun(drills, self._beginning)
        for applied in self._applied[self._recorder.sim.tick // drills.ticks_per_step :]:
            self._recorder.step(drills.ticks_per_step, [drills.command_of(applied)])
        return self._recorder

    def save(self, path: str | os.PathLike[str]) -> None:
        write_recording(Path(path), self.caught_up().recording())


def _begun(drills: Drills, beginning: Beginning) -> Recorder:
    recorder = Recorder(Simulation(drills.scenario_of(beginning), beginning.seed, ai_pilot=False))
    recorder.step(0, drills.course.drill.opening)
    return recorder
