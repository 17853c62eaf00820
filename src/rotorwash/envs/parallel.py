"""A whole flight as a PettingZoo environment, with an agent in each aircraft."""

import os
from typing import Any

import numpy as np
from gymnasium.spaces import Space
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from rotorwash.base.errors import quoted
from rotorwash.envs import checks
from rotorwash.envs.crews import crew_spaces
from rotorwash.envs.piloting import Piloting

Vector = NDArray[np.float32]


class FlightParallelEnv(Piloting, ParallelEnv[str, Vector, Vector]):  # type: ignore[misc]
    """`aircraft_0` leads. The mission ends for all when it is lost."""

    metadata: dict[str, Any] = {"name": "rotorwash_flight_v0", "render_modes": checks.RENDER_MODES}  # noqa: RUF012

    def __init__(self, mission: str | os.PathLike[str] = "ridge-raid", **options: Any) -> None:
        super().__init__(mission, **options)
        self._names = {each: f"aircraft_{each}" for each in self._sortie.scenario.cast.flight}
        self.possible_agents = list(self._names.values())
        self.agents: list[str] = []
        self._spaces = {name: crew_spaces() for name in self.possible_agents}
        self._seeds = np.random.default_rng()

    def observation_space(self, agent: str) -> Space[Any]:
        return self._spaces[agent][0]

    def action_space(self, agent: str) -> Space[Any]:
        return self._spaces[agent][1]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Vector], dict[str, dict[str, Any]]]:
        if seed is not None:
            self._seeds = np.random.default_rng(seed := checks.checked_seed(seed))
        observations = self._sortie.begin(
            int(self._seeds.integers(2**62)) if seed is None else seed, list(self._names)
        )
        self.agents = list(self.possible_agents)
        if self.render_mode == "human":
            self.render()
        return {self._names[each]: seen for each, seen in observations.items()}, {
            name: {} for name in self.agents
        }

    def step(self, actions: dict[str, Vector]) -> tuple[dict[str, Any], ...]:
        if missing := [each for each in self.agents if each not in actions]:
            raise ValueError(f"there is no action for {missing[0]}")
        if unknown := [each for each in actions if each not in self._spaces]:
            raise ValueError(f"no agent is called {quoted(unknown[0])}")
        turns = self._sortie.step({each: actions[self._names[each]] for each in self._sortie.crews})
        self.agents = [self._names[each] for each in self._sortie.crews]
        if self.render_mode == "human":
            self.render()
        return tuple({self._names[each]: turn[part] for each, turn in turns.items()} for part in range(5))
