"""Many aircraft that each fly episodes of one task."""

from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rotorwash.base.errors import quoted
from rotorwash.base.kernel import always_alike
from rotorwash.base.tables import as_array, column, dtype_of, new_table
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.base.vector import Vec3, vec
from rotorwash.content.lookup import looks_like_path
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.commands import Command, MoveStick, SetControls
from rotorwash.sim.commands import apply_command
from rotorwash.sim.drills.missions import MOST_SECONDS, Course
from rotorwash.sim.drills.observing import NAMES
from rotorwash.sim.drills.records import ACTIONS, Episode, Fixed, Flock, Result, Rules, Setup, Task
from rotorwash.sim.drills.setups import change_setups, setup_bounds, usual_setup
from rotorwash.sim.drills.step import step_drills
from rotorwash.sim.flight.body import body_mass_kg
from rotorwash.sim.flight.loads import Surroundings
from rotorwash.sim.model import build_model
from rotorwash.sim.start import initial_state
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.effects import new_effects
from rotorwash.sim.state.external import Load
from rotorwash.sim.state.pilot import Pilot

Controls = Literal["stabilised", "raw"]

MOST_AIRCRAFT, MOST_THREADS = 1_000_000, 256
_LEAST_SHARE = 32
_CLEAR_OF_THE_GROUND_M = 5.0


class Beginning(NamedTuple):
    """All that the game needs to fly an episode, but for its actions."""

    episode: bytes
    seed: int


class Drills:
    """Aircraft k has the same bits whatever the number of aircraft and of threads."""

    def __init__(
        self,
        task: Task,
        count: int,
        aircraft: str,
        controls: Controls,
        ticks_per_step: int,
        threads: int = 1,
    ) -> None:
        whereabouts = str(Path(aircraft).absolute()) if looks_like_path(aircraft) else aircraft
        self._recipe = task, count, whereabouts, controls, ticks_per_step, threads
        self.count = _counted("num_envs", count, MOST_AIRCRAFT)
        self.ticks_per_step = checked_pace(ticks_per_step)
        self.course = Course(task, aircraft)
        self.names = NAMES[task]
        self._is_stabilised = is_stabilised(controls)
        self._fixed = fixed = self._fix()
        self.flock = _new_flock(self.count, len(self.names), len(fixed.slings))
        mass_kg, slung = float(body_mass_kg(fixed.trimmed[0])), fixed.trimmed[0].slung
        self._bounds = setup_bounds(_CLEAR_OF_THE_GROUND_M + slung.hang_m, 0.6 * mass_kg, 2.0 * mass_kg)
        self.configure(usual_setup(self.course.drill, mass_kg))
        self._step = always_alike(step_drills)
        self._helpers = min(_counted("threads", threads, MOST_THREADS), self.count) - 1
        self._shares = _shared_out(self.count, self._helpers + 1)
        self._pool = ThreadPoolExecutor(self._helpers) if self._helpers else None

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is made afresh, with threads of its own, and is given the bytes of all that changes."""
        return Drills, self._recipe, [each.tobytes() for each in self._changing()]

    def __setstate__(self, state: list[bytes]) -> None:
        for array, data in zip(self._changing(), state, strict=True):
            array[...] = np.frombuffer(data, array.dtype).reshape(array.shape)

    @property
    def most_steps(self) -> int:
        return -(-int(self._fixed.rules[0].most_ticks) // self.ticks_per_step)

    def cut_short_after(self, steps: int) -> None:
        most = MOST_SECONDS * TICKS_PER_SECOND // self.ticks_per_step
        self._fixed.rules[0].most_ticks = _counted("episode_steps", steps, most) * self.ticks_per_step

    @property
    def trim_action(self) -> NDArray[np.float32]:
        """What holds the start's trim, at the usual mass in still air."""
        collective, *others = as_array(self._fixed.trimmed)["controls"].item(0)
        return np.array(
            [2.0 * collective - 1.0, *(each * (not self._is_stabilised) for each in others)], np.float32
        )

    def configure(self, changes: Mapping[str, ArrayLike]) -> None:
        change_setups(self.flock.setups, self.flock.noise, changes, self._bounds)
        column(self.flock.episodes, "is_noisy")[:] = self.flock.noise.any(axis=1)

    def reset(self, seeds: Sequence[int | None] | None, which: NDArray[np.bool_] | None = None) -> None:
        """The seeds have been checked. With none, an aircraft goes on to its next episode."""
        episodes, chosen = as_array(self.flock.episodes), slice(None) if which is None else which
        if seeds is not None:
            streams, numbers = episodes["stream"], episodes["number"]
            for k in np.arange(self.count)[chosen].tolist():
                if (seed := seeds[k]) is not None:
                    streams[k], numbers[k] = seed, 0
        episodes["result"][chosen] = Result.OUT_OF_TIME
        for first, end in (
            [(0, self.count)] if which is None else ((k, k + 1) for k in np.flatnonzero(which).tolist())
        ):
            self._step(self._fixed, self.flock, first, end, False)

    def step(self, actions: NDArray[Any]) -> None:
        """They have been checked."""
        fixed, flock = self._fixed, self.flock
        flock.actions[...] = actions
        if not self._pool:
            self._step(fixed, flock, 0, self.count, True)
            return
        waiting = deque(self._shares)

        def work() -> None:
            with suppress(IndexError):
                while True:
                    self._step(fixed, flock, *waiting.popleft(), True)

        others = [self._pool.submit(work) for _ in range(self._helpers)]
        work()
        for each in others:
            each.result()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()
            self._pool = None

    def beginning(self, index: int) -> Beginning:
        """Ask before the episode's first step."""
        return Beginning(as_array(self.flock.episodes)[index].tobytes(), int(self.flock.fleet[index].seed))

    def scenario_of(self, beginning: Beginning) -> Scenario:
        episode, trimmed = np.frombuffer(beginning.episode, dtype_of(Episode))[0], self._fixed.trimmed[0]
        start_m = vec(trimmed.position_m) + Vec3(
            episode.upset.east_m, episode.upset.north_m, episode.upset.up_m
        )
        return self.course.scenario_of(episode, beginning.seed, start_m)

    def command_of(self, applied: Sequence[float]) -> Command:
        """An episode's `applied`, as the game takes it."""
        collective, forward, right, pedal = applied
        if self._is_stabilised:
            return MoveStick(forward, right, pedal, collective)
        return SetControls(collective, forward, right, pedal)

    def _changing(self) -> list[NDArray[Any]]:
        return [np.asarray(each) for each in (self._fixed.rules, *self.flock)]

    def _fix(self) -> Fixed:
        course, rules = self.course, new_table(Rules, 1)
        rules[0].task, rules[0].is_stabilised = course.task, self._is_stabilised
        rules[0].ticks_per_step = self.ticks_per_step
        rules[0].most_ticks = round(course.drill.seconds * TICKS_PER_SECOND)
        model = build_model(course.scenario())
        state = initial_state(model, 1, ai_pilot=False)
        for command in course.drill.opening:
            apply_command(model, state, command)
        hooks, slings = model.rigging
        trimmed = state.aircraft, state.pilots, state.external.loads
        return Fixed(
            rules, model.airframes, model.handlings, hooks, slings, *trimmed, model.ground, new_effects(0)
        )


def _shared_out(count: int, threads: int) -> list[tuple[int, int]]:
    """Ever smaller runs of rows. Each thread takes the next, so a slow or a late one holds nobody up."""
    edges = [0]
    while left := count - edges[-1]:
        edges.append(edges[-1] + min(left, _LEAST_SHARE * max(left // (2 * threads * _LEAST_SHARE), 1)))
    return list(pairwise(edges))


def _new_flock(count: int, observed: int, slings: int) -> Flock:
    return Flock(
        new_table(Aircraft, count),
        new_table(Pilot, count),
        new_table(Load, count * slings),
        new_table(Surroundings, count),
        new_table(Setup, count),
        new_table(Episode, count),
        np.zeros((count, ACTIONS)),
        np.zeros((count, observed), np.float32),
        np.zeros((count, observed), np.float32),
        np.zeros((count, observed), np.float32),
        np.zeros(count),
        np.zeros(count, np.int8),
    )


def is_stabilised(controls: Controls) -> bool:
    if controls not in ("stabilised", "raw"):
        raise ValueError(f"controls must be 'stabilised' or 'raw', not {quoted(controls)}")
    return controls == "stabilised"


def checked_pace(ticks_per_step: int) -> int:
    return _counted("ticks_per_step", ticks_per_step, TICKS_PER_SECOND)


def _counted(name: str, value: int, most: int) -> int:
    if not isinstance(value, int | np.integer) or not 1 <= value <= most:
        raise ValueError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}")
    return int(value)
