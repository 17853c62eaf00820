"""All that a recorder holds at a moment, from which another can go on as if it were the same one."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.protocol.events import Event
from rotorwash.protocol.scenery import SceneryChanges
from rotorwash.records.history import tables, traffic, work
from rotorwash.records.history.changes import Changes
from rotorwash.records.history.joints import JointHistory
from rotorwash.records.history.tables import Batch, Unthinned
from rotorwash.records.history.traffic import Point
from rotorwash.records.recording import Stamped

TABLES = tables.LAYOUTS | {name: codec.layout for name, codec in work.CODECS.items()} | traffic.LAYOUTS


@dataclass(eq=False)
class Reel:
    """A finished stretch of whole batches, as a rule one. It never changes, so it is packed only once."""

    track: NDArray[np.float32]
    """By column, sample and aircraft."""
    batches: dict[str, Batch]
    snapshots: dict[int, bytes]
    packed: bytes = b""

    @property
    def samples(self) -> int:
        return int(self.track.shape[1])


class Tape(NamedTuple):
    reels: tuple[Reel, ...]
    # These three are since the last reel.
    rows: bytes
    unthinned: dict[str, Unthinned]
    snapshots: dict[int, bytes]
    commands: tuple[Stamped, ...]
    events: tuple[Event, ...]
    digests: dict[int, str]
    words: tuple[str, ...]
    ways_m: tuple[tuple[Point, ...], ...]
    # These three are as at the last sample.
    changes: Changes
    scenery: SceneryChanges
    joints: JointHistory
