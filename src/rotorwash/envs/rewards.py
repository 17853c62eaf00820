"""A reward of the user's own, in place of a flight task's."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rotorwash.base.tables import column
from rotorwash.sim.drills.drills import Drills
from rotorwash.sim.drills.records import Result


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


def checked_reward(reward: Reward | None) -> Reward | None:
    if reward is not None and not callable(reward):
        raise TypeError(f"reward must be a function, not {type(reward).__name__}")
    return reward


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
