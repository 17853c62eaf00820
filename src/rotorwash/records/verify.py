"""Flies a recording's commands again, and finds where the new flight first departs from the old."""

from collections.abc import Iterator
from itertools import groupby, zip_longest
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from rotorwash.base.errors import SimulationError
from rotorwash.protocol.events import Event
from rotorwash.records.history.tables import History
from rotorwash.records.messages import pack, unpack_event
from rotorwash.records.recorder import Recorder
from rotorwash.records.recording import Recording
from rotorwash.sim.simulation import PHYSICS_VERSION, Simulation


class Difference(NamedTuple):
    tick: int | None
    """None if the flights cannot be compared at all."""
    cause: str


def other_physics(version: int) -> str:
    """For a message, or nothing if it is this release's."""
    words = f"physics version {version}, and this release has version {PHYSICS_VERSION}"
    return "" if version == PHYSICS_VERSION else words


def newer_physics(version: int) -> str:
    """The same, but only for a later release's. What an earlier one saved can be flown on."""
    return other_physics(version) if version > PHYSICS_VERSION else ""


def first_difference(recording: Recording) -> Difference | None:
    """None means that the recording is verified."""
    if versions := other_physics(recording.physics_version):
        return Difference(None, f"it was recorded with {versions}; it still plays, but cannot be verified")
    sim = Simulation(recording.scenario, seed=recording.seed, ai_pilot=recording.ai_pilot)
    recorder = Recorder(sim)
    by_tick = groupby(recording.commands, attrgetter("tick"))
    commands = {tick: [each.command for each in group] for tick, group in by_tick}
    try:
        for tick in sorted({*commands, *recording.digests, recording.ticks}):
            recorder.step(tick - sim.tick)
            if tick in recording.digests and sim.digest() != recording.digests[tick]:
                # The track and the events are finer than the digests, and may place it earlier.
                digest = Difference(tick, "the digest of the state differs")
                return min([digest, *_departures(recording, recorder.recording())], key=attrgetter("tick"))
            if tick in commands:
                recorder.step(0, commands[tick])
    except SimulationError as error:
        return Difference(sim.tick, f"the rerun stopped: {error}")
    rerun = recorder.recording()
    differences = [
        *_departures(recording, rerun),
        *_different_battles(recording, rerun),
        *_different_endings(recording, rerun),
    ]
    return min(differences, key=attrgetter("tick"), default=None)


def _departures(recorded: Recording, rerun: Recording) -> Iterator[Difference]:
    """The first difference in the events, in each column of the track, and in the snapshots."""
    for old, new in zip_longest(recorded.events, rerun.events):
        # Compared as bytes, because a NaN does not equal itself.
        if pack(old) != pack(new and unpack_event(pack(new))):
            tick = min(event.tick for event in (old, new) if event)
            yield Difference(tick, f"the recording has {_told(old)}, and the rerun has {_told(new)}")
            break
    ticks, old_rows, new_rows = np.intersect1d(recorded.track.ticks, rerun.track.ticks, return_indices=True)
    for name, column in rerun.track.columns.items():
        if name in recorded.track.absent:
            continue
        was, now = recorded.track.columns[name][old_rows], column[new_rows]
        if was.shape != now.shape:
            yield Difference(0, f"the track has {was.shape[1]} aircraft, and the rerun has {now.shape[1]}")
        elif (wrong := was != now).any():
            values = f"{was[wrong][0]:.9g} in the track, and {now[wrong][0]:.9g} in the rerun"
            yield Difference(int(ticks[wrong.any(axis=1).argmax()]), f"{name} is {values}")
    for tick, snapshot in rerun.snapshots.items():
        if recorded.snapshots.get(tick, snapshot) != snapshot:
            yield Difference(tick, "the snapshot of the state differs")


def _different_battles(recorded: Recording, rerun: Recording) -> Iterator[Difference]:
    """Both must be whole, since which rows are kept depends on those that follow."""
    if recorded.work.words != rerun.work.words:
        yield Difference(rerun.ticks, "the words of the people, loads and rigs differ")
    if recorded.traffic[:3] != rerun.traffic[:3]:
        yield Difference(rerun.ticks, "the schedule or the ways of the traffic differ")
    for table, now in rerun.histories.items():
        was = recorded.histories[table]
        # With other columns or steps, other rows were kept. The digests still cover it.
        if not was.absent and was.steps == now.steps and (sample := _first_unlike(was, now)) is not None:
            yield Difference(
                int(rerun.track.ticks[min(sample, len(rerun.track.ticks) - 1)]),
                f"the table of {table} differs",
            )
    for name, old_log, new_log in zip(rerun.changes._fields, recorded.changes, rerun.changes, strict=True):
        for old, new in zip_longest(old_log, new_log):
            if old != new:
                yield Difference(
                    min(each[0] for each in (old, new) if each), f"the record of the {name} differs"
                )
                break


def _first_unlike(was: History, now: History) -> int | None:
    old, new = (np.column_stack([each.samples, each.keys, each.ends, each.values]) for each in (was, now))
    if np.array_equal(old, new):
        return None
    rows, counts = np.unique(np.vstack([old, new]), axis=0, return_counts=True)
    return int(rows[counts == 1, 0].min())


def _different_endings(recorded: Recording, rerun: Recording) -> Iterator[Difference]:
    if recorded.digest != rerun.digest:
        yield Difference(rerun.ticks, "the digest of the final state differs")
    if (recorded.outcome, recorded.reason) != (rerun.outcome, rerun.reason):
        yield Difference(
            rerun.ticks, f"the recorded result differs from the rerun's, which is {rerun.outcome}"
        )


def _told(event: Event | None) -> str:
    return f'"{event}" at tick {event.tick:,}' if event else "no more events"
