"""All that a recorder holds at a moment, from which another can go on as if it were the same one.

A flight is cut into half minutes. Each is `Loose` while it is sampled, is then thinned into a `Stretch`,
and is kept packed as a `Reel`, so that a long flight takes little memory and a save little time.
"""

from collections.abc import Generator
from typing import Annotated, NamedTuple, Self, TypeVar

import numpy as np
from msgspec import Meta, Raw, Struct, field
from numpy.typing import NDArray

from rotorwash.base.tables import dtype_of
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.protocol.commands import Command
from rotorwash.protocol.events import Event
from rotorwash.protocol.feel import CHANNELS
from rotorwash.protocol.frame import Readout
from rotorwash.protocol.scenery import SceneryChanges
from rotorwash.records.history import tables, traffic, work
from rotorwash.records.history.changes import Changes
from rotorwash.records.history.joints import JointHistory
from rotorwash.records.history.thinning import Batch, Unthinned, joined, thinning
from rotorwash.records.history.track import rounded_columns
from rotorwash.records.history.traffic import Point

T = TypeVar("T")
Chore = Generator[None, None, T]
"""Work that stops about every millisecond, so that it can be spread over many frames."""
Blocks = Annotated[tuple[bytes, ...], Meta(max_length=100_000)]
Count = Annotated[int, Meta(ge=0, le=10**9)]

# Each is a multiple of the one before.
SAMPLE_TICKS = TICKS_PER_SECOND // 5
DIGEST_TICKS = TICKS_PER_SECOND
SNAPSHOT_TICKS = 30 * TICKS_PER_SECOND
REEL_SAMPLES = SNAPSHOT_TICKS // SAMPLE_TICKS

TABLES = tables.LAYOUTS | work.LAYOUTS | traffic.LAYOUTS


class Script(Struct):
    """What only flying it again needs, and watching does not."""

    commands: list[Raw] = field(default_factory=list)
    """Each is a `Stamped`, which stays packed until it is needed."""
    digests: dict[int, str] = field(default_factory=dict)
    snapshots: dict[int, bytes] = field(default_factory=dict)


class Loose(Struct):
    """A run of samples, as they were taken."""

    first_sample: int = 0
    samples: int = 0
    readouts: bytearray = field(default_factory=bytearray)
    tables: dict[str, Unthinned] = field(default_factory=lambda: {name: Unthinned() for name in TABLES})
    joints: bytearray = field(default_factory=bytearray)
    statuses: bytearray = field(default_factory=bytearray)
    events: list[Event] = field(default_factory=list)
    script: Script = field(default_factory=Script)

    def copy(self) -> Self:
        return type(self)(
            self.first_sample,
            self.samples,
            self.readouts.copy(),
            {name: Unthinned(each.rows.copy(), each.counts.copy()) for name, each in self.tables.items()},
            self.joints.copy(),
            self.statuses.copy(),
            self.events.copy(),
            Script(self.script.commands.copy(), self.script.digests.copy(), self.script.snapshots.copy()),
        )


class Stretch(NamedTuple):
    track: NDArray[np.float32]
    """By column, aircraft and sample."""
    batches: dict[str, Batch]
    joints: JointHistory
    events: list[Event]
    script: Script


class Reel(Struct, frozen=True, forbid_unknown_fields=True):
    samples: Count
    joint_steps: Count
    rows: Annotated[dict[str, Count], Meta(max_length=100)]
    """Of each table's batch."""
    numbers: Blocks
    """The track, the batches and the joints."""
    events: Blocks
    script: Blocks


class Tape(NamedTuple):
    # These three follow one another in time.
    reels: tuple[Reel, ...]
    unpacked: tuple[Loose | Stretch, ...]
    """Finished, and waiting to be made reels."""
    loose: Loose
    latest_commands: tuple[Command, ...]
    words: tuple[str, ...]
    ways_m: tuple[tuple[Point, ...], ...]
    # These two are as at the last sample.
    changes: Changes
    scenery: SceneryChanges


def thinned(part: Loose | Stretch, aircraft: int) -> Chore[Stretch]:
    if isinstance(part, Stretch):
        return part
    readouts = np.frombuffer(part.readouts, dtype_of(Readout)).reshape(part.samples, aircraft)
    track, batches = rounded_columns(readouts.T), {}
    yield
    for name, layout in TABLES.items():
        pieces = []
        for piece in thinning(layout, part.tables[name], part.first_sample):
            pieces.append(piece)
            yield
        batches[name] = joined(pieces)
    joints = JointHistory(np.frombuffer(part.joints, np.int16).reshape(-1, CHANNELS), bytes(part.statuses))
    return Stretch(track, batches, joints, part.events, part.script)


def at_once(chore: Chore[T]) -> T:
    try:
        while True:
            next(chore)
    except StopIteration as stop:
        result: T = stop.value
        return result
