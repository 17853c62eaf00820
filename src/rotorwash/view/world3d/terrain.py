"""Draws the ground's rings, and moves them with the eye."""

import math
from typing import Any

from panda3d.core import BoundingBox, DepthTestAttrib, LPoint3f, NodePath, ScissorAttrib, Shader

from rotorwash.base.vector import Vec3
from rotorwash.content.scenery.scenery import Scenery
from rotorwash.content.theatres.ground import Ground
from rotorwash.view.scene.ground.corridor import (
    MOST_TILES,
    Tiles,
    tile_triangles,
    tile_vertices,
    tiles_in_view,
)
from rotorwash.view.scene.ground.cover import Waters
from rotorwash.view.scene.ground.land import Land
from rotorwash.view.scene.ground.shadow import SHADOW_RANGE_M, Patch
from rotorwash.view.scene.ground.terrain import Block, Placement, Ring, ring_blocks, ring_vertices, rings_to
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.presets import Preset
from rotorwash.view.world3d.geometry import fill, indexed_node, never_cull, vertex_table
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders, Uniform

_PAST_THE_FOCUS_M = 300.0
_TALLEST_CANOPY_M = 80.0


class Terrain:
    def __init__(
        self,
        parent: "NodePath[Any]",
        shaders: Shaders,
        scenery: Scenery,
        land: Land,
        reach_m: float,
        preset: Preset,
        has_sea: bool,
    ) -> None:
        self._ground = ground = scenery.ground
        self._half_cells = half_cells = preset.ring_half_cells
        root = parent.attach_new_node("terrain")
        rows, columns = ground.heights_m.shape
        cover, detail_range_m = scenery.cover, preset.detail_range_m
        root.set_shader_inputs(
            cell_m=(ground.cell_x_m, ground.cell_y_m),
            last_sample=(columns - 1, rows - 1),
            land_texels=land.texels.shape[1::-1],
            detail_range_m=detail_range_m,
            cover_scale=(
                -2.0 * ground.west_m / (cover.cell_m * cover.kinds.shape[1]),
                -2.0 * ground.south_m / (cover.cell_m * cover.kinds.shape[0]),
                0.4 * half_cells * cover.cell_m,
            ),
        )
        self._eye_cell = Uniform(root, "eye_cell")
        # Shadowed ground goes first, in its patch of the screen, and the rest finds those pixels taken.
        self._shadowed, self._has_shadow = root.attach_new_node("shadowed"), True
        root.set_attrib(DepthTestAttrib.make(DepthTestAttrib.M_greater))
        waters, common = Waters(cover), ["SEA"] * has_sea + ["MOTTLED"] * preset.is_mottled
        self._rings = []
        self._laid_for: tuple[float, ...] = ()
        for ring in rings_to(reach_m, ground, half_cells):
            self._rings.append(drawn := _DrawnRing(root, self._shadowed, ground, ring, shaders, waters))
            cell_m = ring.stride * min(ground.cell_x_m, ground.cell_y_m)
            by_vertex = ring.stride * max(ground.cell_x_m, ground.cell_y_m) < preset.by_vertex_below_m
            for block in ring_blocks(ring):
                # Software OpenGL runs both sides of a branch, so far blocks get a simpler shader.
                nearest_m = block.nearest_cells * cell_m
                switches = common + ["LAND_BY_VERTEX"] * by_vertex + ["DETAIL"] * (nearest_m < detail_range_m)
                # These fill most of the screen, and their cells are about as small as the cover's.
                switches += ["PAINT_BY_VERTEX"] * (by_vertex and not nearest_m and cell_m < 2 * cover.cell_m)
                drawn.add(block, switches, shadowed=False)
                if nearest_m < SHADOW_RANGE_M:
                    drawn.add(block, [*switches, "SHADOW"], shadowed=True)
        self._corridor = _Corridor(
            root, shaders.load("terrain", *common, "WATER", "LAND_BY_VERTEX", "DETAIL"), ground
        )

    def update(
        self, viewpoint: Viewpoint, focus_m: Vec3 | None, shadow: Patch | None, reach_m: float
    ) -> None:
        """With a focus, the ground is exact as far as that, if the view is narrow enough to allow it."""
        eye_m = viewpoint.position_m
        if shadow:
            self._shadowed.set_attrib(ScissorAttrib.make(*shadow))
        if self._has_shadow != (has_shadow := shadow is not None):
            self._has_shadow = has_shadow
            (self._shadowed.show if shadow else self._shadowed.hide)()
        ground = self._ground
        column, row = (
            (eye_m.x - ground.west_m) / ground.cell_x_m,
            (eye_m.y - ground.south_m) / ground.cell_y_m,
        )
        self._eye_cell.set((math.floor(column), math.floor(row), column % 1.0, row % 1.0))
        first = self._lay_corridor(viewpoint, focus_m) if focus_m else 0
        # The rings move only when the eye enters another cell.
        if self._laid_for == (wanted := (math.floor(column), math.floor(row), first, reach_m)):
            return
        self._laid_for = wanted
        self._corridor.set_shown(first > 0)
        last = len(rings_to(reach_m, ground, self._half_cells))
        for level, ring in enumerate(self._rings):
            ring.set_shown(first <= level < last)
            if first <= level < last:
                ring.follow(column, row)

    def _lay_corridor(self, viewpoint: Viewpoint, focus_m: Vec3) -> int:
        """Returns the number of rings that it stands in for."""
        ground = self._ground
        range_m = math.dist(focus_m[:2], viewpoint.position_m[:2]) + _PAST_THE_FOCUS_M
        for levels in range(min(len(rings_to(range_m, ground, self._half_cells)), len(self._rings)), 0, -1):
            tiles = tiles_in_view(ground, viewpoint, (self._half_cells + 2) << (levels - 1))
            if len(tiles) <= MOST_TILES:
                self._corridor.lay(tiles, viewpoint.focal_length)
                return levels
        return 0


class _Corridor:
    def __init__(self, parent: "NodePath[Any]", shader: Shader, ground: Ground) -> None:
        self._ground, self._tiles = ground, frozenset[tuple[int, ...]]()
        self._path = parent.attach_new_node("corridor")
        self._path.set_shader(shader)
        put_in(self._path, Layer.TERRAIN)
        self._ring = Uniform(self._path, "ring")

    def set_shown(self, shown: bool) -> None:
        (self._path.show if shown else self._path.hide)()

    def lay(self, tiles: Tiles, focal_length: float) -> None:
        self._ring.set((1.0, 1e8, 2e8, 1.0 / focal_length))
        if self._tiles == (wanted := frozenset(map(tuple, tiles.tolist()))):
            return
        self._tiles = wanted
        table = vertex_table(vertex=3, coarse_height_m=1)
        fill(table, tile_vertices(self._ground, tiles))
        self._path.node().remove_all_children()
        never_cull(mesh := indexed_node(table, tile_triangles(len(tiles))))
        mesh.reparent_to(self._path)


class _DrawnRing:
    def __init__(
        self,
        plain: "NodePath[Any]",
        shadowed: "NodePath[Any]",
        ground: Ground,
        ring: Ring,
        shaders: Shaders,
        waters: Waters,
    ) -> None:
        self._ground, self._ring = ground, ring
        self._shaders, self._waters = shaders, waters
        self._blocks: list[tuple[NodePath[Any], list[str]]] = []
        self._is_wet: bool | None = None
        self._placement: Placement | None = None
        self._paths = [parent.attach_new_node(f"ring {ring.level}") for parent in (plain, shadowed)]
        for path in self._paths:
            path.set_shader_input("ring", (ring.stride, *ring.morph_range, 1.0))
        self._table = vertex_table(vertex=3, coarse_height_m=1)
        self._table.set_num_rows((2 * ring.half_cells + 3) ** 2)

    def add(self, block: Block, switches: list[str], *, shadowed: bool) -> None:
        path = indexed_node(self._table, block.triangles)
        # Vertices slide a cell, and those over the rim are pressed a cell or two inward.
        (west, south), (east, north) = block.south_west, block.north_east
        box = BoundingBox(LPoint3f(west - 1, south - 1, 0), LPoint3f(east, north, 1))
        path.node().modify_geom(0).set_bounds(box)
        path.node().set_bounds_type(BoundingBox.BT_box)
        path.node().set_final(True)
        self._blocks.append((path, switches))
        layer = Layer.SHADOWED_TERRAIN if shadowed else Layer.TERRAIN
        put_in(path, layer, self._ring.level + (block.nearest_cells > 0))
        path.reparent_to(self._paths[shadowed])

    def set_shown(self, shown: bool) -> None:
        for path in self._paths:
            (path.show if shown else path.hide)()

    def follow(self, column: float, row: float) -> None:
        ground, ring = self._ground, self._ring
        if (placement := ring.placement(column, row)) == self._placement:
            return
        self._placement = placement
        vertices = ring_vertices(ground, ring, placement)
        fill(self._table, vertices)
        # The shader ignores this transform. It carries the blocks' boxes, for culling.
        lowest_m, highest_m = vertices[:, 2].min() - 1.0, vertices[:, 2].max() + _TALLEST_CANOPY_M
        column, row = placement.hole
        x_m, y_m = ground.west_m + column * ground.cell_x_m, ground.south_m + row * ground.cell_y_m
        reach_m = (ring.half_cells + 4) * ring.stride * max(ground.cell_x_m, ground.cell_y_m)
        self._set_wet(self._waters.within(x_m, y_m, reach_m))
        for path in self._paths:
            path.set_pos(x_m, y_m, lowest_m)
            path.set_scale(ring.stride * ground.cell_x_m, ring.stride * ground.cell_y_m, highest_m - lowest_m)

    def _set_wet(self, is_wet: bool) -> None:
        """Water costs every pixel of a shader that can draw it, so a dry ring does without."""
        if is_wet != self._is_wet:
            self._is_wet = is_wet
            for path, switches in self._blocks:
                path.set_shader(self._shaders.load("terrain", *switches, *["WATER"] * is_wet))
