"""Thousands of one flight task in one compiled call, as a Gymnasium vector environment."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from rotorwash.base.units import TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.envs import checks
from rotorwash.envs.episode import EpisodeLog
from rotorwash.envs.rendering import Renderer
from rotorwash.envs.rewards import Reward, checked_reward, own_rewards
from rotorwash.sim.drills.drills import Controls, Drills
from rotorwash.sim.drills.records import ACTIONS, Result

Observations = NDArray[np.float32]
Flags = NDArray[np.bool_]


class FlightVectorEnv(VectorEnv[Observations, NDArray[np.float32], NDArray[Any]]):
    """`record` lists the environments whose episodes can be saved. The first of them is the one rendered."""

    metadata = {  # noqa: RUF012
        "render_modes": checks.RENDER_MODES,
        "render_fps": 10,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        task: str,
        num_envs: int,
        aircraft: str | os.PathLike[str] = "uh-60a",
        *,
        ticks_per_step: int = TICKS_PER_DECISION,
        controls: Controls = "stabilised",
        threads: int = 1,
        episode_steps: int | None = None,
        max_episode_steps: int | None = None,
        reward: Reward | None = None,
        record: Iterable[int] = (0,),
        render_mode: str | None = None,
        view: str = "chase",
        **setup: ArrayLike,
    ) -> None:
        self.render_mode = checks.checked_mode(render_mode)
        self._drills = drills = Drills(
            checks.task_called(task), num_envs, os.fspath(aircraft), controls, ticks_per_step, threads
        )
        drills.configure(setup)
        if episode_steps is not None:
            drills.cut_short_after(episode_steps)
        # Gymnasium's own option, which can only shorten an episode, as its TimeLimit does a single one's.
        if max_episode_steps is not None:
            drills.cut_short_after(min(max_episode_steps, drills.most_steps))
        self.episode_steps = drills.most_steps
        self.num_envs, self.observation_names, self.trim_action = (
            drills.count,
            drills.names,
            drills.trim_action,
        )
        self.metadata = self.metadata | {"render_fps": TICKS_PER_SECOND / ticks_per_step}
        self.single_observation_space, self.single_action_space = checks.spaces_of(drills)
        self.observation_space = batch_space(self.single_observation_space, drills.count)
        self.action_space = batch_space(self.single_action_space, drills.count)
        self._reward, self._renderer = checked_reward(reward), Renderer(render_mode, view)
        self._recorded = checks.indices_in(record, drills.count) or [0] * bool(render_mode)
        self._logs: dict[int, EpisodeLog] = {}
        self._is_seeded = False

    def configure(self, **setup: ArrayLike) -> None:
        """For the episodes that follow. Each is one value for all, or a row for each environment."""
        self._drills.configure(setup)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Environment k takes `seed + k`. The options are those of `configure`, and `reset_mask`."""
        drills, setup = self._drills, dict(options or {})
        which = self._checked_mask(setup.pop("reset_mask", None))
        seeds = self._checked_seeds(seed)
        if setup:
            drills.configure(setup)
        drills.reset(seeds, which)
        super().reset(seed=None if seeds is None else seeds[0])
        self._is_seeded = True
        self._logs |= {k: EpisodeLog(drills, k) for k in self._recorded if which is None or which[k]}
        if self.render_mode == "human":
            self.render()
        return drills.flock.observations.copy(), {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        drills, flock = self._drills, self._drills.flock
        if not self._is_seeded:
            raise ResetNeeded("no episode is under way; call reset()")
        ended = [k for k in self._logs if flock.results[k]]
        drills.step(checks.checked_actions(actions, (self.num_envs, ACTIONS)))
        for k, log in self._logs.items():
            if k in ended:
                self._logs[k] = EpisodeLog(drills, k)
            else:
                log.note_step()
        rewards = own_rewards(drills, self._reward) if self._reward else flock.rewards.copy()
        has_ended, is_cut_short = flock.results != Result.RUNNING, flock.results == Result.OUT_OF_TIME
        info = {"is_success": flock.results == Result.SUCCESS, "crashed": flock.results == Result.CRASHED}
        info |= {f"_{name}": has_ended.copy() for name in info}
        if self.render_mode == "human":
            self.render()
        return flock.observations.copy(), rewards, has_ended & ~is_cut_short, is_cut_short, info

    def save_recording(self, path: str | os.PathLike[str], index: int = 0) -> None:
        """Of that environment's latest episode, as far as it has gone. `rotorwash replay` plays it."""
        self._latest(index).save(path)

    def render(self) -> Any:
        if not self.render_mode:
            return None
        picture = self._renderer.draw_episode(self._latest(self._recorded[0]))
        return None if picture is None else (picture,)

    def close_extras(self, **_: Any) -> None:
        self._drills.close()
        self._renderer.close()

    def _latest(self, index: int) -> EpisodeLog:
        if index not in self._recorded:
            raise ValueError(f"environment {index} is not recorded; make them with record=[{index}]")
        if index not in self._logs:
            raise ResetNeeded("there has been no episode yet; call reset()")
        return self._logs[index]

    def _checked_seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None] | None:
        """Those that have never had a seed get one by chance."""
        if seed is None and self._is_seeded:
            return None
        if not isinstance(seed, Sequence | np.ndarray):
            first = self._by_chance() if seed is None else checks.checked_seed(seed)
            return range(first, checks.checked_seed(first + self.num_envs - 1) + 1)
        if len(seed) != self.num_envs:
            raise ValueError(f"give one seed, or one for each of the {self.num_envs:,} environments")
        seeds = [None if each is None else checks.checked_seed(each) for each in seed]
        return seeds if self._is_seeded else [self._by_chance() if each is None else each for each in seeds]

    def _by_chance(self) -> int:
        return int(self.np_random.integers(2**62))

    def _checked_mask(self, mask: ArrayLike | None) -> Flags | None:
        if mask is None:
            return None
        which = np.asarray(mask)
        if which.dtype != np.bool_ or which.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs:,} booleans")
        if not self._is_seeded:
            raise ResetNeeded("the first reset must be of them all")
        return which
