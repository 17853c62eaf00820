"""Draws a simulation through the game's own views. No graphics are loaded until something is drawn."""

import time
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.errors import quoted, suggestion
from rotorwash.base.vector import Vec3
from rotorwash.envs.episode import EpisodeLog
from rotorwash.sim.simulation import Simulation
from rotorwash.view.sight import Sight

if TYPE_CHECKING:
    from rotorwash.view.onlooker import Onlooker

_SIZES = {"rgb_array": (640, 360), "human": (1280, 720)}


class Renderer:
    def __init__(self, mode: str | None, view: str) -> None:
        if view not in tuple(Sight):
            raise ValueError(f"no view is called {quoted(view)}{suggestion(view, tuple(Sight))}")
        self._mode, self._sight = mode or "rgb_array", Sight(view)
        self._onlooker: Onlooker | None = None
        self._due_s = self._shown_s = 0.0
        self._is_watched = True

    def draw_episode(self, log: EpisodeLog) -> NDArray[np.uint8] | None:
        return self.draw(log.caught_up().sim, log.target_m) if self._is_watched else None

    def __reduce__(self) -> tuple[type, tuple[str, Sight]]:
        """A copy joins the display when it first draws."""
        return Renderer, (self._mode, self._sight)

    def draw(self, sim: Simulation, target_m: Vec3 | None = None) -> NDArray[np.uint8] | None:
        """A window is held to real time, until it is closed."""
        from rotorwash.view.onlooker import Moment, Onlooker

        if self._onlooker and self._onlooker.is_dismissed:
            self.close()
            self._is_watched = False
        if not self._is_watched:
            return None
        is_hidden, frame = self._mode == "rgb_array", sim.frame()
        if not self._onlooker:
            self._onlooker = Onlooker.shared(_SIZES[self._mode], offscreen=is_hidden)
        elapsed_s, self._shown_s = max(frame.time_s - self._shown_s, 0.0), frame.time_s
        if not is_hidden:
            self._due_s = max(self._due_s + elapsed_s, time.monotonic())
            time.sleep(max(self._due_s - time.monotonic(), 0.0))
        picture = self._onlooker.look(sim.scenario, Moment(frame, self._sight, target_m), elapsed_s)
        return None if picture is None else np.array(picture)

    def close(self) -> None:
        if self._onlooker:
            self._onlooker.leave()
            self._onlooker = None
