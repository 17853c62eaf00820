"""A whole mission as a Gymnasium environment. The agent leads, and the AI flies the wingmen."""

import os
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from rotorwash.envs import checks
from rotorwash.envs.crews import crew_spaces
from rotorwash.envs.piloting import Piloting
from rotorwash.protocol.messages import PLAYER


class MissionEnv(Piloting, gymnasium.Env[NDArray[np.float32], NDArray[np.float32]]):
    metadata = {"render_modes": checks.RENDER_MODES, "render_fps": 10}  # noqa: RUF012

    def __init__(self, mission: str | os.PathLike[str] = "gunnery-range", **options: Any) -> None:
        super().__init__(mission, **options)
        self.observation_space, self.action_space = crew_spaces()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """A seed is the mission's own, as in `rotorwash run --seed`."""
        seed = None if seed is None else checks.checked_seed(seed)
        super().reset(seed=seed)
        observations = self._sortie.begin(
            int(self.np_random.integers(2**62)) if seed is None else seed, [PLAYER]
        )
        if self.render_mode == "human":
            self.render()
        return observations[PLAYER], {}

    def step(self, action: ArrayLike) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        observation, reward, terminated, truncated, info = self._sortie.step({PLAYER: action})[PLAYER]
        if self.render_mode == "human":
            self.render()
        return observation, reward, terminated, truncated, info
