"""One flight task as a Gymnasium environment."""

import os
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from rotorwash.base.units import TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.envs import checks
from rotorwash.envs.episode import EpisodeLog
from rotorwash.envs.rendering import Renderer
from rotorwash.envs.rewards import Reward, checked_reward, own_rewards
from rotorwash.sim.drills.drills import Controls, Drills
from rotorwash.sim.drills.records import ACTIONS, Result

Observation = NDArray[np.float32]


class FlightEnv(gymnasium.Env[Observation, NDArray[np.float32]]):
    metadata = {"render_modes": checks.RENDER_MODES, "render_fps": 10}  # noqa: RUF012

    def __init__(
        self,
        task: str,
        aircraft: str | os.PathLike[str] = "uh-60a",
        *,
        ticks_per_step: int = TICKS_PER_DECISION,
        controls: Controls = "stabilised",
        episode_steps: int | None = None,
        reward: Reward | None = None,
        render_mode: str | None = None,
        view: str = "chase",
        **setup: ArrayLike,
    ) -> None:
        self.render_mode = checks.checked_mode(render_mode)
        self._drills = drills = Drills(
            checks.task_called(task), 1, os.fspath(aircraft), controls, ticks_per_step
        )
        drills.configure(setup)
        if episode_steps is not None:
            drills.cut_short_after(episode_steps)
        self.episode_steps = drills.most_steps
        self.metadata = self.metadata | {"render_fps": TICKS_PER_SECOND / ticks_per_step}
        self.observation_space, self.action_space = checks.spaces_of(drills)
        self.observation_names, self.trim_action = drills.names, drills.trim_action
        self._reward, self._renderer = checked_reward(reward), Renderer(render_mode, view)
        self._log: EpisodeLog | None = None
        self._has_ended = True

    def configure(self, **setup: ArrayLike) -> None:
        """For the episodes that follow."""
        self._drills.configure(setup)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        drills, seed = self._drills, None if seed is None else checks.checked_seed(seed)
        if options:
            drills.configure(options)
        super().reset(seed=seed)
        if seed is None and not self._log:
            seed = int(self.np_random.integers(2**62))
        drills.reset(None if seed is None else [seed])
        self._log, self._has_ended = EpisodeLog(drills, 0), False
        if self.render_mode == "human":
            self.render()
        return drills.flock.observations[0].copy(), {}

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        drills, flock = self._drills, self._drills.flock
        if self._has_ended or not self._log:
            raise ResetNeeded("no episode is under way; call reset()")
        drills.step(checks.checked_actions(action, (ACTIONS,)))
        self._log.note_step()
        result = flock.results.item(0)
        self._has_ended = result != 0
        reward = (own_rewards(drills, self._reward) if self._reward else flock.rewards).item(0)
        if self.render_mode == "human":
            self.render()
        if not result:
            return flock.observations[0].copy(), reward, False, False, {}
        is_cut_short = result == Result.OUT_OF_TIME
        info = {"is_success": result == Result.SUCCESS, "crashed": result == Result.CRASHED}
        return flock.observations[0].copy(), reward, not is_cut_short, is_cut_short, info

    def save_recording(self, path: str | os.PathLike[str]) -> None:
        """Of the latest episode, as far as it has gone. `rotorwash replay` plays it."""
        self._latest().save(path)

    def render(self) -> Any:
        return self._renderer.draw_episode(self._latest()) if self.render_mode else None

    def close(self) -> None:
        self._renderer.close()

    def _latest(self) -> EpisodeLog:
        if not self._log:
            raise ResetNeeded("there has been no episode yet; call reset()")
        return self._log
