"""What the Gymnasium and the PettingZoo form of a mission share."""

import os
from typing import Any

from rotorwash.base.units import TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.envs import checks
from rotorwash.envs.crews import ACTION_NAMES, OBSERVATION_NAMES
from rotorwash.envs.rendering import Renderer
from rotorwash.envs.sortie import Sortie
from rotorwash.sim.drills.drills import Controls
from rotorwash.sim.simulation import Simulation


class Piloting:
    metadata: dict[str, Any]
    observation_names, action_names = OBSERVATION_NAMES, ACTION_NAMES

    def __init__(
        self,
        mission: str | os.PathLike[str],
        aircraft: str | os.PathLike[str] | None = None,
        *,
        ticks_per_step: int = TICKS_PER_DECISION,
        controls: Controls = "stabilised",
        render_mode: str | None = None,
        view: str = "chase",
    ) -> None:
        self.render_mode = checks.checked_mode(render_mode)
        self._sortie = Sortie(mission, aircraft, controls, ticks_per_step)
        self._renderer = Renderer(render_mode, view)
        self.metadata = self.metadata | {"render_fps": TICKS_PER_SECOND / ticks_per_step}

    @property
    def simulation(self) -> Simulation:
        """For reading its frames. A command that is sent past the environment is not in its recording."""
        return self._sortie.sim

    def save_recording(self, path: str | os.PathLike[str]) -> None:
        self._sortie.save(path)

    def render(self) -> Any:
        return self._renderer.draw(self._sortie.sim) if self.render_mode else None

    def close(self) -> None:
        self._renderer.close()
