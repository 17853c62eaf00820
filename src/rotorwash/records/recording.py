"""A recording in memory: enough to watch a flight again, and enough to fly it again bit for bit."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.commands import Command
from rotorwash.protocol.events import Event, Outcome
from rotorwash.records.changes import Changes
from rotorwash.records.history import History
from rotorwash.records.joints import JointHistory
from rotorwash.records.traffic_history import TrafficHistory
from rotorwash.records.work_history import WorkHistory


class Stamped(Struct, frozen=True, array_like=True):
    """A command, and the tick that it was given at."""

    tick: int
    command: Command


class Track(NamedTuple):
    """Samples of every aircraft's `Readout`, the first at tick 0 and the last at the end."""

    ticks: NDArray[np.int64]
    columns: dict[str, NDArray[np.float32]]
    """By name, each with a row for a sample and a column for an aircraft."""
    absent: frozenset[str] = frozenset()
    """The columns that were added to `Readout` after it was recorded. They hold zeros."""

    @property
    def times_s(self) -> NDArray[np.float64]:
        return self.ticks / TICKS_PER_SECOND

    @property
    def aircraft_count(self) -> int:
        return int(self.columns["x_m"].shape[1])

    def of(self, aircraft: int) -> dict[str, NDArray[np.float64]]:
        return {name: column[:, aircraft].astype(np.float64) for name, column in self.columns.items()}


@dataclass(frozen=True, eq=False)
class Recording:
    scenario: Scenario
    physics_version: int
    seed: int
    ai_pilot: bool
    ticks: int
    outcome: Outcome
    reason: str
    digest: str
    """Of the state at the end."""
    commands: tuple[Stamped, ...]
    events: tuple[Event, ...]
    track: Track
    battle: dict[str, History]
    """By the names of `Battle`'s tables, at the track's samples."""
    work: WorkHistory
    traffic: TrafficHistory
    changes: Changes
    joints: JointHistory
    # Both by tick, and taken before any command of that tick.
    digests: dict[int, str]
    snapshots: dict[int, bytes]

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND
