"""Draws the ground's rings, and moves them with the eye."""

import math
from typing import Any

from panda3d.core import BoundingBox, LPoint3f, NodePath, Shader

from rotorwash.base.vector import Vec3
from rotorwash.content.theatres.ground import Ground
from rotorwash.view.scene.land import STEEPEST, Land
from rotorwash.view.scene.terrain import Placement, Ring, ring_blocks, ring_vertices, rings_to
from rotorwash.view.world3d.geometry import fill, indexed_node, vertex_table
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders, Uniform
from rotorwash.view.world3d.shadow import SHADOW_RANGE_M

_DETAIL_RANGE_M = 1400.0


class Terrain:
    def __init__(
        self,
        parent: "NodePath[Any]",
        shaders: Shaders,
        ground: Ground,
        land: Land,
        reach_m: float,
        fine: bool,
    ) -> None:
        self._ground = ground
        root = parent.attach_new_node("terrain")
        rows, columns = ground.heights_m.shape
        root.set_shader_inputs(
            cell_m=(ground.cell_x_m, ground.cell_y_m),
            last_sample=(columns - 1, rows - 1),
            land_texels=land.texels.shape[1::-1],
            steepest=STEEPEST,
            detail_range_m=_DETAIL_RANGE_M,
            relief_m=max(600.0, land.highest_m - land.lowest_m),
        )
        self._eye_cell = Uniform(root, "eye_cell")
        self._rings = []
        # A texture costs most of a pixel's time in software, and small cells shade well enough by vertex.
        by_vertex_below_m = 0.0 if fine else 100.0
        for ring in rings_to(reach_m, ground, half_cells=120 if fine else 40):
            # Software OpenGL runs both sides of a branch, so far rings get a shader without the near work.
            hole_m = (ring.half_cells // 2 - 1) * ring.stride * min(ground.cell_x_m, ground.cell_y_m)
            ranges_m = {"DETAIL": _DETAIL_RANGE_M, "SHADOW": SHADOW_RANGE_M}
            switches = [name for name, range_m in ranges_m.items() if not ring.level or hole_m < range_m]
            if ring.stride * max(ground.cell_x_m, ground.cell_y_m) < by_vertex_below_m:
                switches.append("LAND_BY_VERTEX")
            self._rings.append(_DrawnRing(root, shaders.load("terrain", *switches), ground, ring))

    def update(self, eye_m: Vec3) -> None:
        ground = self._ground
        column, row = (
            (eye_m.x - ground.west_m) / ground.cell_x_m,
            (eye_m.y - ground.south_m) / ground.cell_y_m,
        )
        self._eye_cell.set((math.floor(column), math.floor(row), column % 1.0, row % 1.0))
        for ring in self._rings:
            ring.follow(column, row)


class _DrawnRing:
    def __init__(self, parent: "NodePath[Any]", shader: Shader, ground: Ground, ring: Ring) -> None:
        self._ground, self._ring = ground, ring
        self._placement: Placement | None = None
        self._path = parent.attach_new_node(f"ring {ring.level}")
        self._path.set_shader(shader)
        self._path.set_shader_input("ring", (ring.stride, *ring.morph_range))
        put_in(self._path, Layer.TERRAIN, ring.level)
        self._table = vertex_table(vertex=3, coarse_height_m=1)
        self._table.set_num_rows((2 * ring.half_cells + 3) ** 2)
        for block in ring_blocks(ring):
            path = indexed_node(self._table, block.triangles)
            # Vertices slide a cell, and those over the rim are pressed a cell or two inward.
            (west, south), (east, north) = block.south_west, block.north_east
            box = BoundingBox(LPoint3f(west - 1, south - 1, 0), LPoint3f(east, north, 1))
            path.node().modify_geom(0).set_bounds(box)
            path.node().set_bounds_type(BoundingBox.BT_box)
            path.node().set_final(True)
            path.reparent_to(self._path)

    def follow(self, column: float, row: float) -> None:
        ground, ring = self._ground, self._ring
        if (placement := ring.placement(column, row)) == self._placement:
            return
        self._placement = placement
        vertices = ring_vertices(ground, ring, placement)
        fill(self._table, vertices)
        # The shader ignores this transform. It carries the blocks' boxes, for culling.
        lowest_m, highest_m = vertices[:, 2].min() - 1.0, vertices[:, 2].max() + 1.0
        column, row = placement.hole
        self._path.set_pos(
            ground.west_m + column * ground.cell_x_m, ground.south_m + row * ground.cell_y_m, lowest_m
        )
        self._path.set_scale(
            ring.stride * ground.cell_x_m, ring.stride * ground.cell_y_m, highest_m - lowest_m
        )
