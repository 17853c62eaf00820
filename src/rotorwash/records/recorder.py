"""Records a simulation as it is stepped."""

import operator
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from msgspec import Raw, ValidationError

from rotorwash.protocol.commands import Command, SetRealism
from rotorwash.protocol.events import Event
from rotorwash.protocol.feel import GYRO_TICKS
from rotorwash.protocol.frame import Frame, Readout
from rotorwash.protocol.realism import PRESETS
from rotorwash.records.formats.logs import unpack_commands
from rotorwash.records.formats.reels import Unpacker, packed
from rotorwash.records.history import tables, traffic, work
from rotorwash.records.history.changes import ChangeLog
from rotorwash.records.history.joints import JointHistory, latest_joints
from rotorwash.records.history.thinning import history_of
from rotorwash.records.history.track import Track, sample_ticks
from rotorwash.records.history.traffic import TrafficHistory, TrafficLog
from rotorwash.records.history.work import WorkHistory, WorkLog
from rotorwash.records.messages import pack, unpack_command
from rotorwash.records.recording import Recording, Stamped
from rotorwash.records.tape import (
    DIGEST_TICKS,
    REEL_SAMPLES,
    SAMPLE_TICKS,
    SNAPSHOT_TICKS,
    TABLES,
    Chore,
    Loose,
    Reel,
    Stretch,
    Tape,
    at_once,
    thinned,
)
from rotorwash.sim.simulation import PHYSICS_VERSION, Simulation


class Recorder:
    """Step this in place of the simulation. How ticks are grouped into steps changes nothing."""

    def __init__(self, sim: Simulation, past: Tape | None = None) -> None:
        """With a `past`, it goes on from there, and the simulation must be as it then was."""
        if sim.tick != 0 and not past:
            raise ValueError(f"a recording begins at tick 0, and this simulation is at tick {sim.tick}")
        self.sim, self.physics_version = sim, PHYSICS_VERSION
        """The version is the one that the flight began under."""
        self._aircraft = len(sim.scenario.cast.flyers)
        self._reels = list(past.reels if past else ())
        self._unpacked = deque(past.unpacked if past else ())
        self._packing: Chore[Reel] | None = None
        self._loose = past.loose.copy() if past else Loose()
        self._latest: dict[object, Command] = {}
        self._work = WorkLog(past.words if past else ())
        self._traffic = TrafficLog(past.ways_m if past else ())
        self._changes = ChangeLog()
        if past:
            self._changes.resume(past.changes, past.scenery)
            self._note_latest(past.latest_commands)
        # A new tape, and one that was cut from a recording, stop just short of this tick's sample.
        if self._loose.first_sample + self._loose.samples == sim.tick // SAMPLE_TICKS:
            self._sample()

    @property
    def latest_commands(self) -> tuple[Command, ...]:
        """The last of each kind and for each key, in their order. They tell what is held and what is set."""
        return tuple(self._latest.values())

    def step(self, ticks: int = 1, commands: Iterable[Command] = ()) -> list[Event]:
        """As `Simulation.step`: the commands apply before the first tick."""
        sim, events = self.sim, []
        given = [_as_stored(command) for command in commands]
        tick = sim.tick
        end = tick + operator.index(ticks)
        while True:
            stride = min(end - tick, SAMPLE_TICKS - tick % SAMPLE_TICKS)
            news = sim.step(stride, given)
            events += news
            self._loose.events += news
            if given:
                self._loose.script.commands += (Raw(pack(Stamped(tick, command))) for command in given)
                self._note_latest(given)
                given = []
            tick += stride
            if stride and tick % SAMPLE_TICKS == 0:
                self._sample()
            if tick == end:
                return events

    def recording(self) -> Recording:
        """The flight so far. Recording can go on afterwards."""
        stretches = [*map(Unpacker(self._aircraft).stretch, self._reels)]
        parts: list[Stretch | Loose] = [*stretches, *self._unpacked, self._loose]
        scripts = [each.script for each in parts]
        return replace(
            self.watchable(stretches),
            commands=unpack_commands(pack([command for each in scripts for command in each.commands])),
            digests={tick: digest for each in scripts for tick, digest in each.digests.items()},
            snapshots={tick: state for each in scripts for tick, state in each.snapshots.items()},
        )

    def watchable(self, stretches: Sequence[Stretch]) -> Recording:
        """The same with no commands, digests or snapshots. `stretches` are its reels, unpacked."""
        sim, frame = self.sim, self.sim.frame()
        # The last sample must leave no mark, or how often this is called would change the file.
        loose, words, ways = self._loose.copy(), WorkLog(self._work.words), TrafficLog(self._traffic.ways_m)
        if sim.tick % SAMPLE_TICKS:
            _add_sample(loose, frame, words, ways)
        parts = [
            *stretches,
            *(at_once(thinned(each, self._aircraft)) for each in (*self._unpacked, loose)),
        ]

        def histories(layouts: dict[str, tables.Layout]) -> dict[str, tables.History]:
            return {
                name: history_of(TABLES[name], (each.batches[name] for each in parts)) for name in layouts
            }

        columns = np.concatenate([each.track for each in parts], axis=2).swapaxes(1, 2)
        joints, statuses = zip(*(each.joints for each in parts), strict=True)
        return Recording(
            scenario=sim.scenario,
            physics_version=self.physics_version,
            seed=sim.seed,
            ai_pilot=sim.ai_pilot,
            ticks=sim.tick,
            outcome=frame.outcome,
            reason=frame.reason,
            digest=sim.digest(),
            commands=(),
            # Each part of the simulation tells its own events of a step together.
            events=tuple(
                sorted(chain.from_iterable(each.events for each in parts), key=operator.attrgetter("tick"))
            ),
            track=Track(
                sample_ticks(sim.tick, SAMPLE_TICKS), dict(zip(Readout._fields, columns, strict=True))
            ),
            battle=histories(tables.LAYOUTS),
            work=WorkHistory(histories(work.LAYOUTS), words.words),
            traffic=TrafficHistory(
                frame.traffic.airfield, frame.traffic.schedule, ways.ways_m, histories(traffic.LAYOUTS)
            ),
            changes=self._changes.changes(frame),
            joints=JointHistory(np.concatenate(joints), b"".join(statuses)),
            digests={},
            snapshots={},
        )

    def tape(self) -> Tape:
        """All that it holds, which nothing changes afterwards. It is quick, since the reels are shared."""
        return Tape(
            tuple(self._reels),
            tuple(self._unpacked),
            self._loose.copy(),
            self.latest_commands,
            self._work.words,
            self._traffic.ways_m,
            *self._changes.sampled,
        )

    def _note_latest(self, commands: Iterable[Command]) -> None:
        for command in commands:
            kind = type(command), getattr(command, "key", None), getattr(command, "keep", None)
            self._latest.pop(kind, None)
            self._latest[kind] = command

    def _sample(self) -> None:
        sim, tick, loose = self.sim, self.sim.tick, self._loose
        _add_sample(loose, frame := sim.frame(), self._work, self._traffic)
        self._changes.add(frame)
        if tick % SNAPSHOT_TICKS == 0:
            loose.script.snapshots[tick] = sim.dump_state()
        if tick % DIGEST_TICKS == 0:
            loose.script.digests[tick] = sim.digest()
        else:
            # The further behind it is, the faster it goes.
            for _ in range(len(self._unpacked)):
                self._pack_a_little()
        if loose.samples == REEL_SAMPLES:
            self._unpacked.append(loose)
            self._loose = Loose(loose.first_sample + REEL_SAMPLES)

    def _pack_a_little(self) -> None:
        chore, self._packing = self._packing or packed(self._unpacked[0], self._aircraft), None
        try:
            next(chore)
            self._packing = chore
        except StopIteration as stop:
            self._reels.append(stop.value)
            self._unpacked.popleft()


def _add_sample(loose: Loose, frame: Frame, words: WorkLog, ways: TrafficLog) -> None:
    loose.readouts += frame.aircraft.tobytes()
    for name, table in (
        frame.battle._asdict() | words.tables(frame.work) | ways.tables(frame.traffic)
    ).items():
        loose.tables[name].add(table)
    step_before = max((loose.first_sample + loose.samples - 1) * SAMPLE_TICKS // GYRO_TICKS, -1)
    joints, statuses = latest_joints(frame, frame.tick // GYRO_TICKS - step_before)
    loose.joints += joints
    loose.statuses += statuses
    loose.samples += 1


def opening_commands(realism: int) -> list[Command]:
    """What to send at tick 0 for these reality switches. A simulation begins with the standard ones."""
    return [] if realism == PRESETS["standard"] else [SetRealism(int(realism))]


def _as_stored(command: Command) -> Command:
    """The command as a replay will read it, so that the flight and its replay get the same bits."""
    try:
        return unpack_command(pack(command))
    except (ValidationError, TypeError, OverflowError) as error:
        raise TypeError(f"{command!r} is not a command: {error}") from None
