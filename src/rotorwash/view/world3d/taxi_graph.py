"""Draws the airfields' graphs over the world, while the player asks for them."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from panda3d.core import NodePath

from rotorwash.content.scenario import Scenario
from rotorwash.protocol.traffic import Scheduled, Traffic
from rotorwash.view.drawing.canvas import LEAST_SIZE
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.shapes.mesh import Floats
from rotorwash.view.taxi_graph import Stroke, graph_of, reservations_of
from rotorwash.view.world3d.instances import glowing_lines, streak_instances
from rotorwash.view.world3d.shaders import Shaders

_AHEAD_M = 3.0


class Graph:
    """It is a diagram: it keeps its width at any range, and nothing hides it."""

    def __init__(self, scene: "NodePath[Any]", shaders: Shaders, scenario: Scenario) -> None:
        self._fields = scenario.theatre.airfields
        self._level_m = scenario.traffic.field.level_m if scenario.traffic else 0.0
        self._streaks = streak_instances(scene, shaders, "DIAGRAM")
        self._streaks.path.set_depth_test(False)
        self._schedule: tuple[Scheduled, ...] | None = None
        self._fixed = _table(())

    def update(self, traffic: Traffic | None, viewpoint: Viewpoint) -> None:
        """With None it is hidden."""
        if traffic is None:
            self._streaks.hide()
            return
        if traffic.schedule != self._schedule:
            self._schedule = traffic.schedule
            self._fixed = _table(each for field in self._fields for each in graph_of(field, traffic))
        table = np.concatenate([_table(reservations_of(traffic, self._level_m)), self._fixed])
        # A line is cut where it passes behind the eye, since its width follows its depth.
        ends_m = table[:, :6].reshape(-1, 2, 3)
        depths_m = (ends_m - viewpoint.position_m) @ np.array(viewpoint.axes[1])
        is_ahead = depths_m.max(axis=1) > _AHEAD_M
        table, ends_m, depths_m = table[is_ahead], ends_m[is_ahead], depths_m[is_ahead]
        shares = np.maximum(_AHEAD_M - depths_m, 0.0) / np.maximum(np.ptp(depths_m, axis=1), 1e-6)[:, None]
        ends_m = ends_m + shares[..., None] * (ends_m[:, ::-1] - ends_m)
        rows = glowing_lines(ends_m[:, 0], ends_m[:, 1], 0.0, table[:, 6:9])
        rows[:, [3, 7]] = (
            1.1 * table[:, 9:10] * np.maximum(depths_m, _AHEAD_M) / (LEAST_SIZE[1] * viewpoint.focal_length)
        )
        rows[:, 12] = table[:, 10]
        self._streaks.show(rows)


def _table(strokes: Iterable[Stroke]) -> Floats:
    return np.array(
        [(*each.start_m, *each.end_m, *each.colour[:3], each.width, each.colour[3]) for each in strokes]
    ).reshape(-1, 11)
