"""What the single and the vector form of a flight task share."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import ArrayLike, NDArray

from rotorwash.base.errors import quoted, suggestion
from rotorwash.base.tables import column
from rotorwash.base.units import GREATEST_SEED
from rotorwash.base.vector import Vec3, vec
from rotorwash.records.recorder import Recorder
from rotorwash.records.rwr import write_recording
from rotorwash.sim.drills.drills import Beginning, Drills
from rotorwash.sim.drills.records import ACTIONS, Result, Task
from rotorwash.sim.simulation import Simulation

RENDER_MODES = ["rgb_array", "human"]
_TASKS = {each.name.title().replace("_", ""): each for each in Task}
# Finite, as the checkers like, and past anything that can happen.
LARGEST = 1e6


class Transition(NamedTuple):
    """What a reward of your own is worked out from. Each has a row for each environment."""

    state: NDArray[np.float32]
    """The observation after the step, without its noise."""
    action: NDArray[np.float64]
    reward: NDArray[np.float64]
    """The task's own."""
    crashed: NDArray[np.bool_]
    succeeded: NDArray[np.bool_]


Reward = Callable[[Transition], ArrayLike]


def task_called(name: str) -> Task:
    if name not in _TASKS:
        raise ValueError(f"no task is called {quoted(name)}{suggestion(name, _TASKS)}")
    return _TASKS[name]


def spaces_of(drills: Drills) -> tuple[Space[Any], Space[Any]]:
    """Of one observation and of one action."""
    return Box(-LARGEST, LARGEST, (len(drills.names),), np.float32), Box(-1.0, 1.0, (ACTIONS,), np.float32)


def checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode must be 'rgb_array', 'human' or None, not {quoted(render_mode)}")
    return render_mode


def checked_seed(seed: object) -> int:
    if not isinstance(seed, int | np.integer) or not 0 <= seed <= GREATEST_SEED:
        raise ValueError(f"a seed must be a whole number from 0 to {GREATEST_SEED}, not {seed!r}")
    return int(seed)


def checked_reward(reward: Reward | None) -> Reward | None:
    if reward is not None and not callable(reward):
        raise TypeError(f"reward must be a function, not {type(reward).__name__}")
    return reward


def checked_actions(given: ArrayLike, shape: tuple[int, ...]) -> NDArray[Any]:
    try:
        actions = np.asarray(given)
    except ValueError:
        raise ValueError(f"an action must have the shape {shape}, and this one is ragged") from None
    if actions.dtype.kind not in "fiu":
        raise TypeError(f"an action must be real numbers, not {actions.dtype}")
    if actions.shape != shape:
        raise ValueError(f"an action must have the shape {shape}, not {actions.shape}")
    if not (is_finite := np.isfinite(actions)).all():
        place = np.argwhere(~is_finite)[0].tolist()
        raise ValueError(f"an action must be finite, and at {place} it is {actions[tuple(place)]}")
    return actions


def own_rewards(drills: Drills, reward: Reward) -> NDArray[np.float64]:
    """The first observation of an episode follows no action, and earns nothing."""
    flock = drills.flock
    ends = flock.results == Result.CRASHED, flock.results == Result.SUCCESS
    step = Transition(flock.truth.copy(), flock.actions.clip(-1.0, 1.0), flock.rewards.copy(), *ends)
    rewards = np.asarray(reward(step), np.float64)
    if rewards.shape != flock.rewards.shape:
        raise ValueError(
            f"the reward function must return the shape {flock.rewards.shape}, not {rewards.shape}"
        )
    rewards = np.where(column(flock.episodes, "steps") > 0, rewards, 0.0)
    if not (is_finite := np.isfinite(rewards)).all():
        index = int(is_finite.argmin())
        raise ValueError(f"the reward function returned {rewards[index]} for environment {index}")
    return rewards


class Tape:
    """One episode, from which the game can fly it again."""

    def __init__(self, drills: Drills, index: int) -> None:
        self._drills, self._index, self._beginning = drills, index, drills.beginning(index)
        self._source = column(drills.flock.episodes, "applied")[index]
        self._applied: list[list[float]] = []
        self._recorder: Recorder | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy must follow the copy of its drills, so its view of them is made again."""
        return Tape, (self._drills, self._index), {"_beginning": self._beginning, "_applied": self._applied}

    @property
    def target_m(self) -> Vec3:
        return vec(self._drills.flock.episodes[self._index].target_m)

    def note_step(self) -> None:
        self._applied.append(self._source.tolist())

    def caught_up(self) -> Recorder:
        """The game, at the episode's latest step."""
        drills = self._drills
        if not self._recorder:
            self._recorder = _begun(drills, self._beginning)
        for applied in self._applied[self._recorder.sim.tick // drills.ticks_per_step :]:
            self._recorder.step(drills.ticks_per_step, [drills.command_of(applied)])
        return self._recorder

    def save(self, path: str | os.PathLike[str]) -> None:
        write_recording(Path(path), self.caught_up().recording())


def _begun(drills: Drills, beginning: Beginning) -> Recorder:
    recorder = Recorder(Simulation(drills.scenario_of(beginning), beginning.seed, ai_pilot=False))
    recorder.step(0, drills.course.drill.opening)
    return recorder


def indices_in(chosen: Iterable[int], count: int) -> list[int]:
    indices = sorted({int(each) for each in chosen})
    if indices and not 0 <= indices[0] <= indices[-1] < count:
        raise ValueError(f"record must list environments from 0 to {count - 1}")
    return indices
