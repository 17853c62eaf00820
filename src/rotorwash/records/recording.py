"""A recording in memory: enough to watch a flight again, and enough to fly it again bit for bit."""

from dataclasses import dataclass

from msgspec import Struct

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.commands import Command
from rotorwash.protocol.events import Event, Outcome
from rotorwash.records.history.changes import Changes
from rotorwash.records.history.joints import JointHistory
from rotorwash.records.history.tables import History
from rotorwash.records.history.track import Track
from rotorwash.records.history.traffic import TrafficHistory
from rotorwash.records.history.work import WorkHistory


class Stamped(Struct, frozen=True, array_like=True, gc=False):
    """A command, and the tick that it was given at."""

    tick: int
    command: Command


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

    @property
    def histories(self) -> dict[str, History]:
        """Every table's, by its name."""
        return self.battle | self.work.tables | self.traffic.tables
