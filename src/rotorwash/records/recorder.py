"""Records a simulation as it is stepped."""

import operator
from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import ValidationError

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.protocol.commands import Command, SetRealism
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import Readout
from rotorwash.protocol.realism import PRESETS
from rotorwash.records.history.changes import ChangeLog
from rotorwash.records.history.joints import JointLog
from rotorwash.records.history.tables import BATCH_SAMPLES, LAYOUTS, Historian
from rotorwash.records.history.track import Track, rounded_columns, sample_ticks
from rotorwash.records.history.traffic import TrafficLog
from rotorwash.records.history.work import WorkLog
from rotorwash.records.messages import pack, unpack_command
from rotorwash.records.recording import Recording, Stamped
from rotorwash.records.tape import Reel, Tape
from rotorwash.sim.simulation import PHYSICS_VERSION, Simulation

# Each is a multiple of the one before.
SAMPLE_TICKS = TICKS_PER_SECOND // 5
DIGEST_TICKS = TICKS_PER_SECOND
SNAPSHOT_TICKS = BATCH_SAMPLES * SAMPLE_TICKS


class Recorder:
    """Step this in place of the simulation. How ticks are grouped into steps changes nothing."""

    def __init__(self, sim: Simulation, past: Tape | None = None) -> None:
        """With a `past`, it goes on from there, and the simulation must be as it then was."""
        if sim.tick != 0 and not past:
            raise ValueError(f"a recording begins at tick 0, and this simulation is at tick {sim.tick}")
        self.sim, self.physics_version = sim, PHYSICS_VERSION
        """The version is the one that the flight began under."""
        self._commands: list[Stamped] = []
        self._events: list[Event] = []
        self._rows = bytearray()
        self._historians = {name: Historian(layout) for name, layout in LAYOUTS.items()}
        self._work = WorkLog()
        self._traffic = TrafficLog()
        self._changes = ChangeLog()
        self._joints = JointLog()
        self._digests: dict[int, str] = {}
        self._snapshots: dict[int, bytes] = {}
        self._reels: list[Reel] = []
        if past:
            self._resume(past)
        # A tape that was cut from a recording stops just short of its sample.
        if not past or len(past.rows) == 0 == sim.tick % SNAPSHOT_TICKS:
            self._sample()

    @property
    def commands(self) -> Sequence[Stamped]:
        return self._commands

    def step(self, ticks: int = 1, commands: Iterable[Command] = ()) -> list[Event]:
        """As `Simulation.step`: the commands apply before the first tick."""
        sim = self.sim
        given = [_as_stored(command) for command in commands]
        first_event, tick = len(self._events), sim.tick
        end = tick + operator.index(ticks)
        while True:
            stride = min(end - tick, SAMPLE_TICKS - tick % SAMPLE_TICKS)
            self._events += sim.step(stride, given)
            if given:
                self._commands += (Stamped(tick, command) for command in given)
                given = []
            tick += stride
            if stride and tick % SAMPLE_TICKS == 0:
                self._sample()
            if tick == end:
                return self._events[first_event:]

    def recording(self) -> Recording:
        """The flight so far. Recording can go on afterwards."""
        sim, frame = self.sim, self.sim.frame()
        ticks = sample_ticks(sim.tick, SAMPLE_TICKS)
        is_sampled = sim.tick % SAMPLE_TICKS == 0
        last_rows = b"" if is_sampled else frame.aircraft.tobytes()
        rows = np.frombuffer(self._rows + last_rows, frame.aircraft.dtype).reshape(-1, len(frame.aircraft))
        columns = np.concatenate([*(reel.track for reel in self._reels), rounded_columns(rows)], axis=1)
        return Recording(
            scenario=sim.scenario,
            physics_version=self.physics_version,
            seed=sim.seed,
            ai_pilot=sim.ai_pilot,
            ticks=sim.tick,
            outcome=frame.outcome,
            reason=frame.reason,
            digest=sim.digest(),
            commands=tuple(self._commands),
            # Each part of the simulation tells its own events of a step together.
            events=tuple(sorted(self._events, key=operator.attrgetter("tick"))),
            track=Track(ticks, dict(zip(Readout._fields, columns, strict=True))),
            battle={
                name: historian.history(None if is_sampled else getattr(frame.battle, name))
                for name, historian in self._historians.items()
            },
            work=self._work.history(None if is_sampled else frame.work),
            traffic=self._traffic.history(frame.traffic, is_sampled),
            changes=self._changes.changes(frame),
            joints=self._joints.history(frame),
            digests=dict(self._digests),
            snapshots={
                tick: state
                for each in (*(reel.snapshots for reel in self._reels), self._snapshots)
                for tick, state in each.items()
            },
        )

    def tape(self) -> Tape:
        """All that it holds, which nothing changes afterwards. It is quick, since the reels are shared."""
        return Tape(
            tuple(self._reels),
            bytes(self._rows),
            {name: each.unthinned for name, each in self._every_historian().items()},
            dict(self._snapshots),
            tuple(self._commands),
            tuple(self._events),
            dict(self._digests),
            self._work.words,
            self._traffic.ways_m,
            *self._changes.sampled,
            self._joints.sampled,
        )

    def _resume(self, past: Tape) -> None:
        self._reels, self._rows, self._snapshots = (
            list(past.reels),
            bytearray(past.rows),
            dict(past.snapshots),
        )
        self._commands, self._events, self._digests = (
            list(past.commands),
            list(past.events),
            dict(past.digests),
        )
        self._work, self._traffic = WorkLog(past.words), TrafficLog(past.ways_m)
        self._changes.resume(past.changes, past.scenery)
        self._joints = JointLog(past.joints)
        samples = sum(reel.samples for reel in past.reels)
        for name, historian in self._every_historian().items():
            batches = [reel.batches[name] for reel in past.reels if name in reel.batches]
            historian.resume(batches, samples, past.unthinned[name])

    def _every_historian(self) -> dict[str, Historian]:
        return self._historians | self._work.historians | self._traffic.historians

    def _sample(self) -> None:
        sim, tick = self.sim, self.sim.tick
        frame = sim.frame()
        self._rows += frame.aircraft.tobytes()
        for name, historian in self._historians.items():
            historian.add(getattr(frame.battle, name))
        self._work.add(frame.work)
        self._traffic.add(frame.traffic)
        self._changes.add(frame)
        self._joints.add(frame)
        if tick % DIGEST_TICKS == 0:
            self._digests[tick] = sim.digest()
        if tick % SNAPSHOT_TICKS == 0:
            self._snapshots[tick] = sim.dump_state()
        if len(self._rows) == BATCH_SAMPLES * frame.aircraft.nbytes:
            rows = np.frombuffer(self._rows, frame.aircraft.dtype).reshape(BATCH_SAMPLES, -1)
            batches = {
                name: each.batches[-1] for name, each in self._every_historian().items() if each.batches
            }
            self._reels.append(Reel(rounded_columns(rows), batches, self._snapshots))
            self._rows, self._snapshots = bytearray(), {}


def opening_commands(realism: int) -> list[Command]:
    """What to send at tick 0 for these reality switches. A simulation begins with the standard ones."""
    return [] if realism == PRESETS["standard"] else [SetRealism(int(realism))]


def _as_stored(command: Command) -> Command:
    """The command as a replay will read it, so that the flight and its replay get the same bits."""
    try:
        return unpack_command(pack(command))
    except (ValidationError, TypeError, OverflowError) as error:
        raise TypeError(f"{command!r} is not a command: {error}") from None
