"""How a tape is stored in a save, and checked as it is read."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta, Raw, Struct, ValidationError, msgpack

from rotorwash.base.errors import InputError
from rotorwash.base.tables import dtype_of
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.feel import CHANNELS, GYRO_TICKS
from rotorwash.protocol.frame import Readout
from rotorwash.protocol.scenery import Damaged, Mark, SceneryChanges
from rotorwash.records.formats.archive import UNPACKED_LIMIT_BYTES
from rotorwash.records.formats.changes import decode_changes, store_changes
from rotorwash.records.formats.joints import check_joints
from rotorwash.records.formats.logs import unpack_commands, unpack_events
from rotorwash.records.formats.reels import Unpacker, deflated, packed, unpack_script
from rotorwash.records.formats.tables import check_battle
from rotorwash.records.formats.track import check_track
from rotorwash.records.formats.traffic import Ways, check_traffic
from rotorwash.records.formats.work import Words, check_work
from rotorwash.records.history.thinning import Unthinned
from rotorwash.records.messages import misfit, pack, unpack_command
from rotorwash.records.recording import Recording
from rotorwash.records.tape import (
    REEL_SAMPLES,
    SAMPLE_TICKS,
    TABLES,
    Blocks,
    Loose,
    Reel,
    Script,
    Stretch,
    Tape,
    at_once,
)

_COLUMNS = {"track": Readout._fields} | {name: layout.names for name, layout in TABLES.items()}


class StoredTape(Struct, frozen=True, forbid_unknown_fields=True):
    columns: dict[str, tuple[str, ...]]
    """The names of each table's, in the order in which they are stored."""
    reels: Annotated[tuple[Reel, ...], Meta(max_length=100_000)]
    rest: Blocks


class _Rest(Struct, frozen=True, forbid_unknown_fields=True):
    readouts: bytearray
    tables: dict[str, Unthinned]
    joints: bytearray
    statuses: bytearray
    events: Raw
    script: Raw
    latest_commands: Annotated[tuple[Raw, ...], Meta(max_length=100_000)]
    words: Words
    ways_m: Ways
    changes: bytes
    scenery: tuple[int, bytes, bytes, bytes]


def store_tape(tape: Tape, aircraft: int) -> StoredTape:
    loose, (revision, *tables) = tape.loose, tape.scenery
    structures, felled, marks = (np.asarray(each).tobytes() for each in tables)
    rest = _Rest(
        loose.readouts,
        loose.tables,
        loose.joints,
        loose.statuses,
        Raw(pack(loose.events)),
        Raw(pack(loose.script)),
        tuple(Raw(pack(each)) for each in tape.latest_commands),
        tape.words,
        tape.ways_m,
        pack(store_changes(tape.changes)),
        (revision, structures, felled, marks),
    )
    reels = (*tape.reels, *(at_once(packed(each, aircraft)) for each in tape.unpacked))
    return StoredTape(_COLUMNS, reels, at_once(deflated(pack(rest))))


def load_tape(
    stored: StoredTape, scenario: Scenario, tick: int, known: Tape | None
) -> tuple[Tape, list[Stretch]]:
    """With its reels unpacked. What it shares with a `known` one's scripts is not checked again.

    It raises as an `Unpacker` does.
    """
    if list(stored.columns.items()) != list(_COLUMNS.items()):
        raise ValidationError("its recording has other columns than this release's")
    aircraft, samples = len(scenario.cast.flyers), tick // SAMPLE_TICKS + 1
    left = samples % REEL_SAMPLES
    if sum(each.samples for each in stored.reels) != samples - left:
        raise ValidationError(f"its track must have the flight's {samples:,} samples")
    unpacker = Unpacker(aircraft, UNPACKED_LIMIT_BYTES)
    rest = msgpack.decode(unpacker.inflated(stored.rest), type=_Rest)
    _check_sizes(rest, left, aircraft)
    steps = sum(each.joint_steps for each in stored.reels) + len(rest.statuses)
    if steps != (samples - 1) * SAMPLE_TICKS // GYRO_TICKS + 1:
        raise ValidationError("its gyro does not fit its track")
    events, script = list(unpack_events(rest.events)), unpack_script(rest.script)
    revision, structures, felled, marks = rest.scenery
    tape = Tape(
        stored.reels,
        (),
        Loose(samples - left, left, rest.readouts, rest.tables, rest.joints, rest.statuses, events, script),
        tuple(map(unpack_command, rest.latest_commands)),
        rest.words,
        rest.ways_m,
        decode_changes(rest.changes, scenario),
        SceneryChanges(
            revision,
            np.frombuffer(structures, dtype_of(Damaged)),
            np.frombuffer(felled, np.int64),
            np.frombuffer(marks, dtype_of(Mark)),
        ),
    )
    reels, commands = (known.reels, known.loose.script.commands) if known else ((), [])
    stretches = [
        unpacker.stretch(reel, with_script=reel not in reels[index : index + 1])
        for index, reel in enumerate(stored.reels)
    ]
    if script.commands == commands[: len(script.commands)]:
        # Only the last tick is in doubt, since the known tape may go further.
        script = Script(script.commands[-1:], script.digests, script.snapshots)
    _check_scripts([*(each.script for each in stretches), script], tick)
    return tape, stretches


def _check_scripts(scripts: Sequence[Script], end_tick: int) -> None:
    commands = unpack_commands(pack([command for each in scripts for command in each.commands]))
    _check_order((each.tick for each in commands), end_tick)
    _check_order((tick for each in scripts for tick in each.digests), end_tick)
    _check_order((tick for each in scripts for tick in each.snapshots), end_tick)


def _check_order(ticks: Iterable[int], end_tick: int) -> None:
    if (bounded := [0, *ticks, end_tick]) != sorted(bounded):
        raise ValidationError("its ticks are out of order, or outside the flight")


def _check_sizes(rest: _Rest, samples: int, aircraft: int) -> None:
    if len(rest.readouts) != samples * aircraft * dtype_of(Readout).itemsize:
        raise ValidationError(f"the end of its track must have {samples:,} samples")
    if len(rest.joints) != len(rest.statuses) * CHANNELS * np.dtype(np.int16).itemsize:
        raise ValidationError("its gyro's joints do not fit its statuses")
    for name, layout in TABLES.items():
        table = rest.tables.get(name)
        if (
            not table
            or len(table.counts) != samples
            or min(table.counts, default=0) < 0
            or len(table.rows) != sum(table.counts) * layout.dtype.itemsize
        ):
            raise ValidationError(f"its table of {name} does not fit its track")


def check_recording(recording: Recording, file: str, place: str) -> None:
    """As a recording's file is checked, since what a tape holds will be watched and written as one."""
    scenario, samples = recording.scenario, len(recording.track.ticks)
    check_track(recording.track, scenario.cast, file, place)
    check_battle(recording.battle, samples, scenario.cast, file, place)
    check_work(recording.work, samples, scenario.cast, file, place)
    check_traffic(recording.traffic, samples, scenario, file, place)
    check_joints(*recording.joints)
    for event in recording.events:
        if cause := misfit(event, scenario, len(recording.traffic.schedule)):
            raise InputError(file, f"{place}, events", cause)
    _check_order((each.tick for each in recording.events), recording.ticks)
    for log in recording.changes:
        _check_order((each[0] for each in log), recording.ticks)
