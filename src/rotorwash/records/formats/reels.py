"""Packs a stretch of a flight into a reel, a block at a time, and unpacks it again."""

import sys
import zlib
from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Raw, Struct, ValidationError, msgpack
from numpy.typing import NDArray

from rotorwash.base.files import MEGABYTE
from rotorwash.protocol.feel import CHANNELS
from rotorwash.protocol.frame import Readout
from rotorwash.records.formats.logs import ENTRY_LIMIT, Digest, unpack_events
from rotorwash.records.formats.planes import from_planes, to_planes
from rotorwash.records.history.joints import JointHistory
from rotorwash.records.history.thinning import Batch
from rotorwash.records.messages import pack
from rotorwash.records.tape import TABLES, Blocks, Chore, Loose, Reel, Script, Stretch, thinned

_BLOCK_BYTES = 48 * 1024
_QUICKEST = 1
# A batch's keys, samples and skips.
_LEADING_COLUMNS = 3


class _StoredScript(Struct, frozen=True, forbid_unknown_fields=True):
    commands: Annotated[list[Raw], Meta(max_length=ENTRY_LIMIT)]
    digests: dict[int, Digest]
    snapshots: Annotated[dict[int, bytes], Meta(max_length=100_000)]


def packed(part: Loose | Stretch, aircraft: int) -> Chore[Reel]:
    track, batches, (joints, statuses), events, script = yield from thinned(part, aircraft)
    columns: list[NDArray[Any]] = [track.view(np.int32), joints.T, np.frombuffer(statuses, np.uint8)]
    for keys, samples, skips, values in batches.values():
        columns += keys, samples, skips, values.T
    numbers, size = np.concatenate(columns, axis=None, dtype=np.int32), _BLOCK_BYTES // 4
    yield
    planes = (to_planes(numbers[start : start + size]) for start in range(0, len(numbers), size))
    return Reel(
        track.shape[2],
        len(statuses),
        {name: len(each.keys) for name, each in batches.items()},
        (yield from _deflated(planes)),
        (yield from deflated(pack(events))),
        (yield from deflated(pack(script))),
    )


def deflated(data: bytes) -> Chore[Blocks]:
    return _deflated(data[start : start + _BLOCK_BYTES] for start in range(0, len(data), _BLOCK_BYTES))


def _deflated(blocks: Iterator[bytes]) -> Chore[Blocks]:
    done = []
    for block in blocks:
        done.append(zlib.compress(block, _QUICKEST))
        yield
    return tuple(done)


def unpack_script(data: bytes | Raw) -> Script:
    stored = msgpack.decode(data, type=_StoredScript)
    return Script(stored.commands, stored.digests, stored.snapshots)


class Unpacker:
    """Damage raises a ValueError, or an error of msgspec's or zlib's. The limit is on all that it unpacks."""

    def __init__(self, aircraft: int, limit_bytes: int = sys.maxsize - 1) -> None:
        self._aircraft, self._limit_bytes, self._room_bytes = aircraft, limit_bytes, limit_bytes

    def stretch(self, reel: Reel, with_script: bool = True) -> Stretch:
        shapes = [
            (len(Readout._fields) * self._aircraft, reel.samples),
            (CHANNELS + 1, reel.joint_steps),
            *((_LEADING_COLUMNS + len(each.names), reel.rows.get(name, 0)) for name, each in TABLES.items()),
        ]
        numbers = np.concatenate([from_planes(self._inflated(each)) for each in reel.numbers])
        *cuts, _ = accumulate(columns * rows for columns, rows in shapes)
        track, joints, *tables = (
            each.reshape(shape) for each, shape in zip(np.split(numbers, cuts), shapes, strict=True)
        )
        return Stretch(
            track.view(np.float32).reshape(len(Readout._fields), self._aircraft, reel.samples),
            {
                name: Batch(each[0], each[1], each[2] > 0, each[_LEADING_COLUMNS:].T)
                for name, each in zip(TABLES, tables, strict=True)
            },
            JointHistory(joints[:-1].T.astype(np.int16), joints[-1].astype(np.uint8).tobytes()),
            list(unpack_events(self.inflated(reel.events))),
            unpack_script(self.inflated(reel.script)) if with_script else Script(),
        )

    def inflated(self, blocks: Blocks) -> bytes:
        return b"".join(map(self._inflated, blocks))

    def _inflated(self, block: bytes) -> bytes:
        stream = zlib.decompressobj()
        data = stream.decompress(block, self._room_bytes + 1)
        self._room_bytes -= len(data)
        if self._room_bytes < 0:
            raise ValidationError(f"it unpacks to more than the limit of {self._limit_bytes // MEGABYTE} MB")
        if not stream.eof:
            raise ValidationError("a part of it is cut short")
        return data
