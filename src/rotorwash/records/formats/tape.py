"""How a tape is stored in a save, and checked as it is read. docs/formats.md describes the format."""

import zlib
from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Struct, ValidationError, msgpack
from numpy.typing import NDArray

from rotorwash.base.errors import InputError
from rotorwash.base.files import MEGABYTE
from rotorwash.base.tables import dtype_of
from rotorwash.protocol.frame import Readout
from rotorwash.protocol.scenery import Damaged, Mark, SceneryChanges
from rotorwash.records.formats.archive import UNPACKED_LIMIT_BYTES
from rotorwash.records.formats.changes import decode_changes, store_changes
from rotorwash.records.formats.joints import decode_joints, encode_joints
from rotorwash.records.formats.logs import Digest, unpack_commands, unpack_events
from rotorwash.records.formats.planes import from_planes, to_planes
from rotorwash.records.formats.tables import check_battle
from rotorwash.records.formats.track import check_track
from rotorwash.records.formats.traffic import Ways, check_traffic
from rotorwash.records.formats.work import Words, check_work
from rotorwash.records.history import traffic
from rotorwash.records.history.tables import BATCH_SAMPLES, Batch, Unthinned
from rotorwash.records.messages import misfit, pack
from rotorwash.records.recorder import SAMPLE_TICKS, Recorder
from rotorwash.records.recording import Recording
from rotorwash.records.tape import TABLES, Reel, Tape
from rotorwash.sim.simulation import Simulation

T = TypeVar("T")

_PLACE = "tape"
_QUICKEST = 1
_COLUMNS = {"track": Readout._fields} | {name: layout.names for name, layout in TABLES.items()}
_Count = Annotated[int, Meta(ge=0, le=100_000)]


class _Stored(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class StoredTape(_Stored, frozen=True):
    columns: dict[str, tuple[str, ...]]
    """The names of each table's, in the order in which they are stored."""
    reels: Annotated[tuple[bytes, ...], Meta(max_length=100_000)]
    rest: bytes


class _Reel(_Stored, frozen=True):
    track: bytes
    batches: dict[str, bytes]
    snapshots: dict[int, bytes]


class _Rest(_Stored, frozen=True):
    rows: bytes
    unthinned: dict[str, tuple[bytes, Annotated[tuple[_Count, ...], Meta(max_length=BATCH_SAMPLES)]]]
    snapshots: dict[int, bytes]
    commands: bytes
    events: bytes
    digests: dict[int, Digest]
    words: Words
    ways_m: Ways
    changes: bytes
    scenery: tuple[int, bytes, bytes, bytes]
    joints: bytes


def store_tape(tape: Tape) -> StoredTape:
    for reel in tape.reels:
        reel.packed = reel.packed or _packed(reel)
    revision, *tables = tape.scenery
    structures, felled, marks = (np.asarray(each).tobytes() for each in tables)
    rest = _Rest(
        tape.rows,
        {name: (each.rows, each.counts) for name, each in tape.unthinned.items()},
        tape.snapshots,
        pack(tape.commands),
        pack(tape.events),
        tape.digests,
        tape.words,
        tape.ways_m,
        pack(store_changes(tape.changes)),
        (revision, structures, felled, marks),
        encode_joints(tape.joints),
    )
    return StoredTape(
        _COLUMNS, tuple(each.packed for each in tape.reels), zlib.compress(pack(rest), _QUICKEST)
    )


def resumed(
    stored: StoredTape, sim: Simulation, file: str, known: Iterable[Reel] = ()
) -> tuple[Recorder, Recording]:
    """The recorder of `sim`, and what it has so far. Reels that are `known` need not be unpacked again."""
    if stored.columns != _COLUMNS:
        raise InputError(file, _PLACE, "its recording has other columns than this release's")
    try:
        recorder = Recorder(sim, _Reader(sim, known).tape(stored))
        recording = recorder.recording()
    # NumPy raises the first for bytes that do not fill their table.
    except (ValueError, msgspec.DecodeError, zlib.error, RecursionError) as error:
        words = "".join(each if each.isprintable() else "?" for each in str(error)[:160])
        raise InputError(file, _PLACE, f"the save is not valid: {words}") from None
    _check(recording, file)
    return recorder, recording


def _packed(reel: Reel) -> bytes:
    batches = {name: _planes(np.column_stack(batch).T) for name, batch in reel.batches.items()}
    track = _planes(reel.track.view(np.int32).swapaxes(1, 2))
    return zlib.compress(pack(_Reel(track, batches, reel.snapshots)), _QUICKEST)


def _planes(values: NDArray[Any]) -> bytes:
    return to_planes(values.astype(np.int32).ravel())


class _Reader:
    def __init__(self, sim: Simulation, known: Iterable[Reel]) -> None:
        self._sim, self._aircraft = sim, len(sim.scenario.cast.flyers)
        self._known = {each.packed: each for each in known}
        self._room_bytes = UNPACKED_LIMIT_BYTES

    def tape(self, stored: StoredTape) -> Tape:
        sim, samples = self._sim, self._sim.tick // SAMPLE_TICKS + 1
        reels: list[Reel] = []
        left = samples
        for packed in stored.reels:
            reels.append(reel := (packed and self._known.get(packed)) or self._reel(packed))
            if (left := left - reel.samples) < 0:
                break
        rest = self._unpacked(stored.rest, _Rest)
        if (
            left != samples % BATCH_SAMPLES
            or len(rest.rows) != left * self._aircraft * dtype_of(Readout).itemsize
        ):
            raise ValidationError(f"its track must have the flight's {samples:,} samples")
        for name, layout in TABLES.items():
            rows, counts = rest.unthinned.get(name, (b"?", ()))
            is_unused = name in traffic.LAYOUTS and not counts
            if len(rows) != sum(counts) * layout.dtype.itemsize or not (len(counts) == left or is_unused):
                raise ValidationError(f"its table of {name} does not fit its track")
        revision, structures, felled, marks = rest.scenery
        return Tape(
            tuple(reels),
            rest.rows,
            {name: Unthinned(*each) for name, each in rest.unthinned.items()},
            rest.snapshots,
            unpack_commands(rest.commands),
            unpack_events(rest.events),
            rest.digests,
            rest.words,
            rest.ways_m,
            decode_changes(rest.changes, sim.scenario),
            SceneryChanges(
                revision,
                np.frombuffer(structures, dtype_of(Damaged)),
                np.frombuffer(felled, np.int64),
                np.frombuffer(marks, dtype_of(Mark)),
            ),
            decode_joints(rest.joints, (samples - 1) * SAMPLE_TICKS),
        )

    def _reel(self, packed: bytes) -> Reel:
        stored, batches = self._unpacked(packed, _Reel), {}
        track = from_planes(stored.track).view(np.float32).reshape(len(Readout._fields), self._aircraft, -1)
        for name in TABLES.keys() & stored.batches.keys():
            columns = from_planes(stored.batches[name]).reshape(3 + len(_COLUMNS[name]), -1)
            batches[name] = Batch(columns[0], columns[1], columns[2] > 0, columns[3:].T)
        return Reel(track.swapaxes(1, 2), batches, stored.snapshots, packed)

    def _unpacked(self, packed: bytes, form: type[T]) -> T:
        data = zlib.decompressobj().decompress(packed, self._room_bytes + 1)
        self._room_bytes -= len(data)
        if self._room_bytes < 0:
            raise ValidationError(
                f"it unpacks to more than the limit of {UNPACKED_LIMIT_BYTES // MEGABYTE} MB"
            )
        return msgpack.decode(data, type=form)


def _check(recording: Recording, file: str) -> None:
    """As a recording's file is checked, since it will be watched and written as one."""
    scenario, samples = recording.scenario, len(recording.track.ticks)
    check_track(recording.track, scenario.cast, file, _PLACE)
    check_battle(recording.battle, samples, scenario.cast, file, _PLACE)
    check_work(recording.work, samples, scenario.cast, file, _PLACE)
    check_traffic(recording.traffic, samples, scenario, file, _PLACE)
    for event in recording.events:
        if cause := misfit(event, scenario, len(recording.traffic.schedule)):
            raise InputError(file, f"{_PLACE}, events", cause)
    for ticks in (
        *([each.tick for each in stamped] for stamped in (recording.commands, recording.events)),
        *([each[0] for each in log] for log in recording.changes),
        recording.digests,
        recording.snapshots,
    ):
        if any(later < earlier for earlier, later in pairwise((0, *ticks, recording.ticks))):
            raise InputError(file, _PLACE, "its ticks are out of order, or outside the flight")
