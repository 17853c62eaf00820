"""Draws the scenery's roads as ribbons on the ground. From afar the ground's own paint shows their verges."""

from typing import Any

import numpy as np
from panda3d.core import NodePath

from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.layout import Road
from rotorwash.content.theatres.ground import heights_at
from rotorwash.view.scene.cameras import Viewpoint
from rotorwash.view.scene.land import Land
from rotorwash.view.scene.mesh import Floats
from rotorwash.view.scene.roads import drawn_roads
from rotorwash.view.world3d.instances import QUAD, Instances
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders

_STEP_M = 9.0
_PIECES_A_STRETCH = 16
_STRETCH_M = 0.5 * _STEP_M * _PIECES_A_STRETCH + 10.0
_HALF_WIDTHS_M = {True: 4.2, False: 2.8}
_SMALLEST = 0.04
"""A stretch's radius on the screen, in half its heights. The shader has faded it out by then."""


class Roads:
    def __init__(self, scene: "NodePath[Any]", shaders: Shaders, scenario: Scenario, land: Land) -> None:
        scenery = scenario.scenery
        stretches = np.concatenate(
            [np.empty((0, _PIECES_A_STRETCH, 16)), *map(_stretches, drawn_roads(scenario))]
        )
        corners = stretches.reshape(-1, 4)
        corners[:, 2] = heights_at(scenery.ground, corners[:, 0], corners[:, 1])
        stretches[..., 3] = land.sunlit_at(corners[::4, :3]).reshape(-1, _PIECES_A_STRETCH)
        self._stretches = stretches.astype(np.float32)
        self._middles_m = stretches[:, _PIECES_A_STRETCH // 2, :3]
        vertices = np.array([(side, end, 0.0) for end in (0.0, 1.0) for side in (0.0, 1.0)])
        names = ("first_left", "first_right", "last_left", "last_right")
        self._ribbons = Instances(scene, shaders.load("road"), {"vertex": 3}, vertices, QUAD, names)
        self._ribbons.path.set_shader_input("fades_at", _SMALLEST / _STRETCH_M)
        put_in(self._ribbons.path, Layer.STAINS)

    def update(self, viewpoint: Viewpoint) -> None:
        seen = viewpoint.sizes(self._middles_m, _STRETCH_M) > _SMALLEST
        self._ribbons.show(self._stretches[seen].reshape(-1, 16))


def _stretches(road: Road) -> Floats:
    """Each piece is its four corners. The second carries whether it is paved."""
    points_m = np.array(road.points_m) @ (1.0, 1.0j)
    along_m = np.concatenate([[0.0], np.abs(np.diff(points_m)).cumsum()])
    count = _PIECES_A_STRETCH * (int(along_m[-1] / (_STEP_M * _PIECES_A_STRETCH)) + 1)
    middles_m = np.interp(np.linspace(0.0, along_m[-1], count + 1), along_m, points_m)
    courses = np.gradient(middles_m)
    to_left_m = 1.0j * _HALF_WIDTHS_M[road.paved] * courses / (np.abs(courses) + 1e-9)
    left_m, right_m = middles_m + to_left_m, middles_m - to_left_m
    corners_m = np.column_stack([left_m[:-1], right_m[:-1], left_m[1:], right_m[1:]])
    pieces = np.zeros((count, 4, 4))
    pieces[..., 0], pieces[..., 1], pieces[:, 1, 3] = corners_m.real, corners_m.imag, road.paved
    return pieces.reshape(-1, _PIECES_A_STRETCH, 16)
