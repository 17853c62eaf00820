"""Draws the ground's rings, and moves them with the eye."""

import math
from typing import Any

from panda3d.core import BoundingBox, DepthTestAttrib, LPoint3f, NodePath, ScissorAttrib, Shader

from rotorwash.base.vector import Vec3
from rotorwash.content.theatres.ground import Ground
from rotorwash.view.scene.footprint import SHADOW_RANGE_M, Patch
from rotorwash.view.scene.land import STEEPEST, Land
from rotorwash.view.scene.terrain import Block, Placement, Ring, ring_blocks, ring_vertices, rings_to
from rotorwash.view.world3d.geometry import fill, indexed_node, vertex_table
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders, Uniform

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
        # Shadowed ground goes first, in its patch of the screen, and the rest finds those pixels taken.
        self._shadowed = root.attach_new_node("shadowed")
        root.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_greater))
        # A texture costs most of a pixel's time in software, and small cells shade well enough by vertex.
        by_vertex_below_m = 0.0 if fine else 100.0
        self._rings = []
        for ring in rings_to(reach_m, ground, half_cells=120 if fine else 40):
            self._rings.append(drawn := _DrawnRing(root, self._shadowed, ground, ring))
            cell_m = ring.stride * min(ground.cell_x_m, ground.cell_y_m)
            by_vertex = ring.stride * max(ground.cell_x_m, ground.cell_y_m) < by_vertex_below_m
            for block in ring_blocks(ring):
                # Software OpenGL runs both sides of a branch, so far blocks get a simpler shader.
                nearest_m = block.nearest_cells * cell_m
                switches = ["LAND_BY_VERTEX"] * by_vertex + ["DETAIL"] * (nearest_m < _DETAIL_RANGE_M)
                drawn.add(block, shaders.load("terrain", *switches), shadowed=False)
                if nearest_m < SHADOW_RANGE_M:
                    drawn.add(block, shaders.load("terrain", *switches, "SHADOW"), shadowed=True)

    def update(self, eye_m: Vec3, shadow: Patch | None) -> None:
        if shadow:
            self._shadowed.set_attrib(ScissorAttrib.make(*shadow))
        (self._shadowed.show if shadow else self._shadowed.hide)()
        ground = self._ground
        column, row = (
            (eye_m.x - ground.west_m) / ground.cell_x_m,
            (eye_m.y - ground.south_m) / ground.cell_y_m,
        )
        self._eye_cell.set((math.floor(column), math.floor(row), column % 1.0, row % 1.0))
        for ring in self._rings:
            ring.follow(column, row)


class _DrawnRing:
    def __init__(self, plain: "NodePath[Any]", shadowed: "NodePath[Any]", ground: Ground, ring: Ring) -> None:
        self._ground, self._ring = ground, ring
        self._placement: Placement | None = None
        self._paths = [parent.attach_new_node(f"ring {ring.level}") for parent in (plain, shadowed)]
        for path in self._paths:
            path.set_shader_input("ring", (ring.stride, *ring.morph_range))
        self._table = vertex_table(vertex=3, coarse_height_m=1)
        self._table.set_num_rows((2 * ring.half_cells + 3) ** 2)

    def add(self, block: Block, shader: Shader, *, shadowed: bool) -> None:
        path = indexed_node(self._table, block.triangles)
        # Vertices slide a cell, and those over the rim are pressed a cell or two inward.
        (west, south), (east, north) = block.south_west, block.north_east
        box = BoundingBox(LPoint3f(west - 1, south - 1, 0), LPoint3f(east, north, 1))
        path.node().modify_geom(0).set_bounds(box)
        path.node().set_bounds_type(BoundingBox.BT_box)
        path.node().set_final(True)
        path.set_shader(shader)
        layer = Layer.SHADOWED_TERRAIN if shadowed else Layer.TERRAIN
        put_in(path, layer, self._ring.level + (block.nearest_cells > 0))
        path.reparent_to(self._paths[shadowed])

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
        for path in self._paths:
            path.set_pos(
                ground.west_m + column * ground.cell_x_m, ground.south_m + row * ground.cell_y_m, lowest_m
            )
            path.set_scale(ring.stride * ground.cell_x_m, ring.stride * ground.cell_y_m, highest_m - lowest_m)
