"""The parts of a frame that seldom change: the flight's tasks, the objectives, the score and the scenery."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from rotorwash.protocol.frame import Frame
from rotorwash.protocol.objectives import ObjectiveStatus
from rotorwash.protocol.orders import Member
from rotorwash.protocol.scenery import UNTOUCHED, SceneryChanges
from rotorwash.records.history.wear import WearStep, step_between

T = TypeVar("T")


class Changes(NamedTuple):
    """Each has a tick and the new value for every change. The first is at tick 0."""

    flight: tuple[tuple[int, tuple[Member, ...]], ...]
    objectives: tuple[tuple[int, tuple[ObjectiveStatus, ...]], ...]
    score: tuple[tuple[int, int], ...]
    scenery: tuple[tuple[int, WearStep], ...]
    """Not the new value, but what it adds."""


class ChangeLog:
    def __init__(self) -> None:
        self._logs: dict[str, list[tuple[int, Any]]] = {name: [] for name in Changes._fields}
        self._scenery = UNTOUCHED

    def resume(self, changes: Changes, scenery: SceneryChanges) -> None:
        """`scenery` is as it was at the last sample."""
        self._logs, self._scenery = {name: list(log) for name, log in changes._asdict().items()}, scenery

    @property
    def sampled(self) -> tuple[Changes, SceneryChanges]:
        return Changes(**{name: tuple(log) for name, log in self._logs.items()}), self._scenery

    def add(self, frame: Frame) -> None:
        for name, log in self._logs.items():
            log += self._news(frame, name)
        self._scenery = frame.scenery

    def changes(self, last: Frame) -> Changes:
        """So far, and up to `last`. Adding can go on afterwards."""
        return Changes(**{name: (*log, *self._news(last, name)) for name, log in self._logs.items()})

    def _news(self, frame: Frame, name: str) -> list[tuple[int, Any]]:
        log, value = self._logs[name], getattr(frame, name)
        if name == "scenery":
            is_old = log and value.revision == self._scenery.revision
            return [] if is_old else [(frame.tick, step_between(self._scenery, value))]
        return [] if log and log[-1][1] == value else [(frame.tick, value)]


def value_at(log: Sequence[tuple[int, T]], tick: int) -> T:
    return log[bisect_right(log, tick, key=itemgetter(0)) - 1][1]
