"""A whole mission as a Gymnasium environment. The agent leads, and the AI flies the wingmen."""

import os
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from rotorwash.base.units import TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.envs import common
from rotorwash.envs.crews import ACTION_NAMES, OBSERVATION_NAMES, crew_spaces
from rotorwash.envs.rendering import Renderer
from rotorwash.envs.sortie import Sortie
from rotorwash.protocol.messages import PLAYER
from rotorwash.sim.drills.drills import Controls
from rotorwash.sim.simulation import Simulation


class MissionEnv(gymnasium.Env[NDArray[np.float32], NDArray[np.float32]]):
    metadata = {"render_modes": common.RENDER_MODES, "render_fps": 10}  # noqa: RUF012
    observation_names, action_names = OBSERVATION_NAMES, ACTION_NAMES

    def __init__(
        self,
        mission: str | os.PathLike[str] = "gunnery-range",
        aircraft: str | os.PathLike[str] | None = None,
        *,
        ticks_per_step: int = TICKS_PER_DECISION,
        controls: Controls = "stabilised",
        render_mode: str | None = None,
        view: str = "chase",
    ) -> None:
        self.render_mode = common.checked_mode(render_mode)
        self._sortie = Sortie(mission, aircraft, controls, ticks_per_step)
        self._renderer = Renderer(render_mode, view)
        self.metadata = self.metadata | {"render_fps": TICKS_PER_SECOND / ticks_per_step}
        self.observation_space, self.action_space = crew_spaces()

    @property
    def simulation(self) -> Simulation:
        """For reading its frames. A command that is sent past the environment is not in its recording."""
        return self._sortie.sim

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """A seed is the mission's own, as in `rotorwash run --seed`."""
        seed = None if seed is None else common.checked_seed(seed)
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

    def save_recording(self, path: str | os.PathLike[str]) -> None:
        self._sortie.save(path)

    def render(self) -> Any:
        return self._renderer.draw(self._sortie.sim) if self.render_mode else None

    def close(self) -> None:
        self._renderer.close()
