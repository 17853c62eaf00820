"""Draws the scenery's roads as ribbons on the ground. From afar the ground's own paint shows their verges."""

from typing import Any

import numpy as np
from panda3d.core import NodePath

from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.layout import Road
from rotorwash.content.theatres.ground import heights_at
from rotorwash.view.scene.ground.land import Land
from rotorwash.view.scene.ground.roads import drawn_roads
from rotorwash.view.scene.optics.glance import Glance
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.shapes.mesh import Floats
from rotorwash.view.world3d.geometry import fill, indexed_node, never_cull, set_triangles, vertex_table
from rotorwash.view.world3d.instances import QUAD
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders

_STEP_M = 9.0
_PIECES_A_STRETCH = 16
_STRETCH_M = 0.5 * _STEP_M * _PIECES_A_STRETCH + 10.0
_ROWS = 2 * (_PIECES_A_STRETCH + 1)
_TRIANGLES = (2 * np.arange(_PIECES_A_STRETCH)[:, None] + QUAD).ravel()
_SLACK_M = 31.0
_HALF_WIDTHS_M = {True: 4.2, False: 2.8}
_SMALLEST = 0.04
"""A stretch's radius on the screen, in half its heights. The shader has faded it out by then."""


class Roads:
    def __init__(
        self, scene: "NodePath[Any]", shaders: Shaders, scenario: Scenario, land: Land, reach: float
    ) -> None:
        self._smallest = _SMALLEST / reach
        stretches = np.concatenate([np.empty((0, _ROWS, 7)), *map(_stretches, drawn_roads(scenario))])
        vertices = stretches.reshape(-1, 7)
        vertices[:, 2] = heights_at(scenario.ground, vertices[:, 0], vertices[:, 1])
        vertices[:, 6] = land.sunlit_at(vertices[:, :3])
        self._middles_m = stretches[:, _ROWS // 2, :3].copy()
        # In software one mesh is drawn twice as fast as a copy for each piece, so only its triangles change.
        fill(table := vertex_table(vertex=3, lane=4), vertices)
        self._path = indexed_node(table, np.empty(0, np.uint32))
        self._path.reparent_to(scene)
        self._path.set_shader(shaders.load("road"))
        self._path.set_shader_input("fades_at", self._smallest / _STRETCH_M)
        self._path.set_two_sided(True)
        never_cull(self._path)
        put_in(self._path, Layer.STAINS)
        self._glance: Glance | None = None

    def update(self, viewpoint: Viewpoint) -> None:
        if not (self._glance and self._glance.holds_for(viewpoint)):
            self._glance = Glance(viewpoint, _SLACK_M)
            seen = np.flatnonzero(self._glance.sizes(self._middles_m, _STRETCH_M) > self._smallest)
            set_triangles(self._path, (_ROWS * seen[:, None] + _TRIANGLES).astype(np.uint32))


def _stretches(road: Road) -> Floats:
    """Each is pairs of vertices for the shader `road`, which have yet to get their height and their light."""
    points_m = np.array(road.points_m) @ (1.0, 1.0j)
    along_m = np.concatenate([[0.0], np.abs(np.diff(points_m)).cumsum()])
    count = _PIECES_A_STRETCH * (int(along_m[-1] / (_STEP_M * _PIECES_A_STRETCH)) + 1)
    middles_m = np.interp(np.linspace(0.0, along_m[-1], count + 1), along_m, points_m)
    courses = np.gradient(middles_m)
    to_left_m = 1.0j * _HALF_WIDTHS_M[road.paved] * courses / (np.abs(courses) + 1e-9)
    pairs = np.zeros((count + 1, 2, 7))
    edges_m = middles_m[:, None] - to_left_m[:, None] * (-1.0, 1.0)
    pairs[..., 0], pairs[..., 1], pairs[..., 3], pairs[..., 5] = (
        edges_m.real,
        edges_m.imag,
        (-1.0, 1.0),
        road.paved,
    )
    steps = np.arange(_PIECES_A_STRETCH + 1)
    stretches: Floats = pairs[np.arange(0, count, _PIECES_A_STRETCH)[:, None] + steps]
    stretches[..., 4] = steps[:, None]
    return stretches.reshape(-1, _ROWS, 7)
