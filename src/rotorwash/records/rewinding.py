"""Makes the recorder of a flight again, as it was at any tick, so that the flight can go another way."""

from collections import defaultdict

import numpy as np
from msgspec import Raw

from rotorwash.base.errors import InputError
from rotorwash.protocol.commands import Command
from rotorwash.protocol.feel import GYRO_TICKS
from rotorwash.protocol.frame import Readout
from rotorwash.records.history.changes import Changes
from rotorwash.records.history.joints import JointHistory
from rotorwash.records.history.thinning import batch_before
from rotorwash.records.messages import pack
from rotorwash.records.recorder import Recorder
from rotorwash.records.recording import Recording
from rotorwash.records.tape import DIGEST_TICKS, SAMPLE_TICKS, SNAPSHOT_TICKS, Loose, Script, Stretch, Tape
from rotorwash.records.verify import other_physics
from rotorwash.sim.simulation import Simulation

# The one that is being watched, which may have no file.
_NAME = "This replay"


def rewound(recording: Recording, tick: int) -> Recorder:
    """It flies again from the snapshot before `tick`, and stops after that tick's own commands."""
    if versions := other_physics(recording.physics_version):
        raise InputError(
            _NAME, "", f"it was recorded with {versions}. It still plays, but cannot be flown on."
        )
    sim = Simulation(recording.scenario, recording.seed, recording.ai_pilot)
    given: defaultdict[int, list[Command]] = defaultdict(list)
    start = tick - tick % SNAPSHOT_TICKS
    if start not in recording.snapshots or not _is_laid_out_as_now(recording):
        start = 0
    for each in recording.commands:
        if start <= each.tick <= tick:
            given[each.tick].append(each.command)
    recorder = Recorder(sim, _tape_until(recording, start, sim, given[start]) if start else None)
    for stop in sorted({*given, *range(start, tick + 1, DIGEST_TICKS), tick}):
        recorder.step(stop - sim.tick)
        if stop in recording.digests and sim.digest() != recording.digests[stop]:
            raise InputError(_NAME, f"tick {stop:,}", "flown again, the flight differs from its recording.")
        recorder.step(0, given[stop])
    return recorder


def _is_laid_out_as_now(recording: Recording) -> bool:
    track = recording.track
    is_alike = not track.absent and len(track.ticks) > 1 and track.ticks[1] == SAMPLE_TICKS
    return is_alike and all(
        not each.absent and each.steps == each.layout.steps for each in recording.histories.values()
    )


def _tape_until(recording: Recording, tick: int, sim: Simulation, commands: list[Command]) -> Tape:
    """Up to the sample at `tick`, which the recorder takes itself. It also sets `sim` to that tick."""
    sim.load_state(recording.snapshots[tick])
    if sim.tick != tick:
        raise InputError(_NAME, f"tick {tick:,}", "its snapshot is of another moment.")
    events = [each for each in recording.events if each.tick <= tick]
    if events and events[-1].tick == tick:
        # Some of this tick's events came before the snapshot, and the rest will come again.
        again = sim.step(min(SAMPLE_TICKS, recording.ticks - tick), commands)
        del events[len(events) - len([each for each in again if each.tick <= tick]) :]
        sim.load_state(recording.snapshots[tick])
    sample = tick // SAMPLE_TICKS
    steps = (tick - SAMPLE_TICKS) // GYRO_TICKS + 1
    earlier = [each for each in recording.commands if each.tick < tick]
    script = Script(
        [Raw(pack(each)) for each in earlier],
        {at: digest for at, digest in recording.digests.items() if at < tick},
        {at: state for at, state in recording.snapshots.items() if at < tick},
    )
    past = Stretch(
        np.array([recording.track.columns[name][:sample].T for name in Readout._fields], order="C"),
        {name: batch_before(history, sample) for name, history in recording.histories.items()},
        JointHistory(recording.joints.joints[:steps], recording.joints.statuses[:steps]),
        events,
        script,
    )
    logs = {
        name: tuple(each for each in log if each[0] <= tick)
        for name, log in recording.changes._asdict().items()
    }
    return Tape(
        reels=(),
        unpacked=(past,),
        loose=Loose(sample),
        latest_commands=tuple(each.command for each in earlier),
        words=recording.work.words_before(sample),
        ways_m=recording.traffic.ways_before(sample),
        changes=Changes(**logs),
        scenery=sim.frame().scenery,
    )
