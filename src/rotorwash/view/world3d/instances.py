"""Draws many copies of one mesh in one call."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import Geom, GeomVertexData, GeomVertexFormat, NodePath, Shader

from rotorwash.view.scene.shapes.figures import Figure
from rotorwash.view.scene.shapes.mesh import Floats
from rotorwash.view.world3d.geometry import fill, indexed_node, layout_of, mesh_rows, never_cull
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders

QUAD = np.array([0, 1, 2, 2, 1, 3])
_TINTED = ("place", "tint")


class Instances:
    """Each copy is a row of numbers, which the shader reads four at a time under the names in `of_copy`."""

    def __init__(
        self,
        parent: "NodePath[Any]",
        shader: Shader,
        of_vertex: Mapping[str, int],
        vertices: NDArray[np.floating],
        triangles: NDArray[np.integer],
        of_copy: Sequence[str],
    ) -> None:
        layouts, copies = GeomVertexFormat(), layout_of(dict.fromkeys(of_copy, 4))
        copies.set_divisor(1)
        layouts.add_array(layout_of(of_vertex))
        layouts.add_array(copies)
        table = GeomVertexData("copies", GeomVertexFormat.register_format(layouts), Geom.UH_dynamic)
        fill(table, vertices)
        # Panda3D expects a row for each vertex in every array, though it draws only those that it is told to.
        fill(table, np.zeros((len(vertices), 4 * len(of_copy))), 1)
        self._table = table
        self.path = indexed_node(table, triangles.astype(np.uint16))
        self.path.reparent_to(parent)
        self.path.set_shader(shader)
        self.path.set_two_sided(True)
        never_cull(self.path)
        self.path.hide()
        self._count = 0

    def show(self, rows: NDArray[np.floating]) -> None:
        if len(rows):
            packed = np.ascontiguousarray(rows, np.float32).tobytes()
            self._table.modify_array_handle(1).copy_subdata_from(0, len(packed), packed)
        self._draw(len(rows))

    def hide(self) -> None:
        self._draw(0)

    def _draw(self, count: int) -> None:
        if count != self._count:
            self._count = count
            self.path.set_instance_count(count)
            (self.path.show if count else self.path.hide)()


def figure_instances(parent: "NodePath[Any]", shaders: Shaders, figure: Figure) -> Instances:
    """Its rows come from `figures.copies`."""
    parts = [
        np.hstack([mesh_rows(mesh), np.tile((*figure.pivot_m, freedom), (3 * len(mesh.triangles), 1))])
        for freedom, mesh in enumerate((figure.hull, figure.turret, figure.gun))
        if mesh
    ]
    vertices = np.concatenate(parts)
    figures = Instances(
        parent,
        shaders.load("figure"),
        {"vertex": 3, "facing": 3, "paint": 4, "joint": 4},
        vertices,
        np.arange(len(vertices)),
        ("place", "size", "lean", "livery", "state"),
    )
    put_in(figures.path, Layer.FIGURES)
    return figures


def quad_instances(
    parent: "NodePath[Any]", shader: Shader, layer: Layer, order: int = 0, of_copy: Sequence[str] = _TINTED
) -> Instances:
    corners = np.array([(-1.0, -1.0, 0.0), (1.0, -1.0, 0.0), (-1.0, 1.0, 0.0), (1.0, 1.0, 0.0)])
    quads = Instances(parent, shader, {"vertex": 3}, corners, QUAD, of_copy)
    put_in(quads.path, layer, order)
    return quads


def stain_instances(parent: "NodePath[Any]", shaders: Shaders) -> Instances:
    """Soft, dark patches on the ground. Their rows come from `figures.stains`."""
    return quad_instances(parent, shaders.load("stain"), Layer.STAINS, 1, ("place", "size", "tint"))


def lamp_instances(parent: "NodePath[Any]", shaders: Shaders, *switches: str) -> Instances:
    """Their rows come from `lights.lamps`. Pools of light go under the smoke, and halos over it."""
    return quad_instances(
        parent, shaders.load("lamp", *switches), Layer.LUMINOUS, 0 if "POOL" in switches else 50
    )


def streak_instances(parent: "NodePath[Any]", shaders: Shaders, *switches: str) -> Instances:
    ribs = [(-1.0, 0.0), (0.0, 0.0), (0.0, 1.0), (1.0, 1.0)]
    vertices = np.array([(side, past, end) for past, end in ribs for side in (-1.0, 1.0)])
    triangles = 2 * np.arange(len(ribs) - 1)[:, None] + QUAD
    streaks = Instances(
        parent,
        shaders.load("streak", *switches),
        {"vertex": 3},
        vertices,
        triangles,
        ("head", "tail", "tint", "opacities"),
    )
    put_in(streaks.path, Layer.LUMINOUS)
    return streaks


def glowing_lines(starts_m: Floats, ends_m: Floats, radius_m: float, colours: ArrayLike) -> Floats:
    """Rows for `streak_instances`."""
    rows = np.ones((len(starts_m), 16))
    rows[:, :3], rows[:, 4:7], rows[:, [3, 7]], rows[:, 8:11] = starts_m, ends_m, radius_m, colours
    # With no length at all, the shader could not turn it to face the eye.
    rows[:, 2] += 0.02
    return rows
