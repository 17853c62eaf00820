"""Draws an aircraft's lights."""

from typing import Any

import numpy as np
from panda3d.core import NodePath

from rotorwash.view.scene.shapes.nav_lights import Lamp
from rotorwash.view.world3d.geometry import fill, indexed_node, never_cull, vertex_table
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders, Uniform
from rotorwash.view.world3d.target import SUN_MASK

_CYCLE_S = 1.2
_CORNERS = ((-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0))


class Lamps:
    def __init__(self, body: "NodePath[Any]", shaders: Shaders, lamps: list[Lamp]) -> None:
        table = vertex_table(vertex=3, corner=2, lamp=4)
        fill(
            table,
            np.array([(*at, *corner, *colour, when) for at, colour, when in lamps for corner in _CORNERS]),
        )
        quads = 4 * np.arange(len(lamps))[:, None] + (0, 1, 2, 0, 2, 3)
        self._node = node = indexed_node(table, quads.astype(np.uint16))
        node.name = "lamps"
        node.reparent_to(body)
        node.set_shader(shaders.load("nav_light"))
        node.set_two_sided(True)
        node.hide(SUN_MASK)
        never_cull(node)
        put_in(node, Layer.LUMINOUS)
        self._cycle = Uniform(node, "cycle")

    def set_lit(self, lit: bool) -> None:
        if lit == self._node.is_stashed():
            (self._node.unstash if lit else self._node.stash)()

    def flash(self, time_s: float) -> None:
        self._cycle.set((time_s / _CYCLE_S % 1.0, 0.0, 0.0, 0.0))
