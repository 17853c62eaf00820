"""The map's ground: a quad shaded from the relief's colours and the heights, and a warning of high ground."""

import math
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from panda3d.core import CardMaker, SamplerState, Shader, Texture, TransparencyAttrib

from rotorwash.base.scalar import clamp, ramp
from rotorwash.content.scenery.scenery import Cover
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.maps import paper
from rotorwash.maps.relief import CONTOURS_PER_INDEX, cover_levels
from rotorwash.protocol.frame import Readout
from rotorwash.view.drawing.canvas import Canvas, Node, canvas_shader, group, reveal
from rotorwash.view.drawing.palette import CAUTION, WARNING
from rotorwash.view.drawing.sketch import Point
from rotorwash.view.world3d.shaders import Uniform

_LARGEST_TEXTURE = 4096
_LOOK_AHEAD_S = 50.0
_MARGIN_M = 30.0
# A hover over the pad must not paint the pad red.
_TOLERANCE_M = 1.0
_TEXEL_STEPS = 65535


class GroundLayer:
    def __init__(self, canvas: Canvas, ground: Ground, cover: Cover, is_arid: bool) -> None:
        self._canvas, self._ground = canvas, ground
        strides = [math.ceil(count / _LARGEST_TEXTURE) for count in ground.heights_m.shape]
        heights_m = np.ascontiguousarray(ground.heights_m[:: strides[0], :: strides[1]])
        cell_x_m, cell_y_m = ground.cell_x_m * strides[1], ground.cell_y_m * strides[0]
        rows, columns = heights_m.shape
        self._cell_m = min(cell_x_m, cell_y_m)
        self._extent_m = cell_x_m * (columns - 1), cell_y_m * (rows - 1)

        self._colours = colours = Texture("relief")
        colours.setup_2d_texture(columns, rows, Texture.T_unsigned_byte, Texture.F_rgba8)
        picture = np.full((rows, columns, 4), 255, np.uint8)
        picture[..., 2::-1] = paper.printed(heights_m, cell_x_m, cell_y_m, ground, is_arid) * 255.0
        colours.set_ram_image(picture.tobytes())
        colours.wrap_u = colours.wrap_v = SamplerState.WM_clamp
        span_m = float(heights_m.min()), float(heights_m.max()) + 1.0

        self._cover, self._cover_cell_m, cover_box = _cover(cover, ground)

        self._root = group(canvas.root)
        self._root.set_shader_inputs(
            colours=colours,
            cover=self._cover,
            cover_box=cover_box,
            corners=_corners(heights_m, *span_m),
            span=span_m,
            grid=(cell_x_m, cell_y_m, columns - 1, rows - 1),
        )
        self._centre, self._scales, self._lookout, self._clearance = (
            Uniform(self._root, name) for name in ("centre", "scales", "lookout", "clearance")
        )
        self._way: tuple[bool, ...] = ()
        quad = CardMaker("ground")
        quad.set_frame_fullscreen_quad()
        self._relief: Node = self._root.attach_new_node(quad.generate())
        self._relief.set_transparency(TransparencyAttrib.M_none)
        self._fan: Node = self._root.attach_new_node(quad.generate())
        self._fan.set_shader(_shader("FAN", "PAST_EDGES"))

    def update(self, centre_m: Point, unit_m: float, contour_m: float, grid_m: float, now: Readout) -> None:
        """`unit_m` is the metres to a unit of the canvas."""
        (x_m, y_m), ground = centre_m, self._ground
        self._choose_quickest_way(centre_m, unit_m)
        reveal(self._fan, now.alive)
        lookout, clearance = (0.0, 0.0, 0.0, 0.0), (0.0, 0.0, 1.0)
        if now.alive:
            # The fan swings from the heading in a hover to the track at speed.
            east, north = (
                now.east_mps + 5.0 * math.sin(now.heading_rad) * ramp(now.ground_speed_mps, 4.0, 1.0),
                now.north_mps + 5.0 * math.cos(now.heading_rad) * ramp(now.ground_speed_mps, 4.0, 1.0),
            )
            track_rad = math.atan2(east, north)
            lookout = (now.x_m - x_m, now.y_m - y_m, math.sin(track_rad), math.cos(track_rad))
            gear_m = height_at(ground, now.x_m, now.y_m) + now.agl_m + _TOLERANCE_M
            margin_m = min(_MARGIN_M * ramp(now.ground_speed_mps, 5.0, 25.0), 0.6 * now.agl_m)
            clearance = (
                gear_m,
                max(margin_m, 0.0),
                clamp(now.ground_speed_mps * _LOOK_AHEAD_S, 500.0, 4000.0),
            )
        self._centre.set((x_m - ground.west_m, y_m - ground.south_m, x_m % grid_m, y_m % grid_m))
        self._scales.set((unit_m, contour_m, contour_m * CONTOURS_PER_INDEX, grid_m))
        self._lookout.set(lookout)
        self._clearance.set((*clearance, clamp(1.5 * self._cover_cell_m / unit_m, 2.0, 60.0)))

    def _choose_quickest_way(self, centre_m: Point, unit_m: float) -> None:
        """Mirroring and mipmaps are dear in software, and most views need neither."""
        places_m = centre_m[0] - self._ground.west_m, centre_m[1] - self._ground.south_m
        halves_m = self._canvas.half_width * unit_m, self._canvas.half_height * unit_m
        on_map = all(
            half_m <= place_m <= extent_m - half_m
            for place_m, half_m, extent_m in zip(places_m, halves_m, self._extent_m, strict=True)
        )
        if (way := (on_map, unit_m < self._cell_m, unit_m < self._cover_cell_m)) == self._way:
            return
        self._way = way
        self._relief.set_shader(_shader() if on_map else _shader("PAST_EDGES"))
        for texture, is_magnified in zip((self._colours, self._cover), way[1:], strict=True):
            texture.minfilter = (
                SamplerState.FT_linear if is_magnified else SamplerState.FT_linear_mipmap_nearest
            )


def _cover(cover: Cover, ground: Ground) -> tuple[Texture, float, tuple[float, float, float, float]]:
    """The texture, the metres to its texel, and its corner from the ground's first sample with its size."""
    stride = math.ceil(max(cover.kinds.shape) / _LARGEST_TEXTURE)
    levels = cover_levels(cover.kinds[::stride, ::stride])
    (rows, columns), cell_m = levels.shape, stride * cover.cell_m
    texture = Texture("cover")
    texture.setup_2d_texture(columns, rows, Texture.T_unsigned_byte, Texture.F_red)
    texture.set_ram_image(levels.tobytes())
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    corner_m = cover.west_m - ground.west_m, cover.south_m - ground.south_m
    return texture, cell_m, (*corner_m, columns * cell_m, rows * cell_m)


def _corners(heights_m: NDArray[np.float32], lowest_m: float, highest_m: float) -> Texture:
    """Each texel holds the four heights of its cell, so that one look-up gives height and slope."""
    steps = ((heights_m - lowest_m) * (_TEXEL_STEPS / (highest_m - lowest_m))).round().astype(np.uint16)
    steps = np.pad(steps, (0, 1), "reflect")
    texture = Texture("corners")
    rows, columns = heights_m.shape
    texture.setup_2d_texture(columns, rows, Texture.T_unsigned_short, Texture.F_rgba16)
    # Panda3D keeps its channels as blue, green, red and alpha.
    texture.set_ram_image(np.stack([steps[:-1, 1:], steps[1:, :-1], steps[:-1, :-1], steps[1:, 1:]], axis=-1))
    texture.minfilter = texture.magfilter = SamplerState.FT_nearest
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    return texture


@cache
def _shader(*switches: str) -> Shader:
    inks = {"CONTOUR_INK": paper.CONTOUR, "GRID_INK": paper.GRID, "WARNING": WARNING, "CAUTION": CAUTION}
    inks |= {"WATER_INK": paper.WATER, "SHORE_INK": paper.SHORE, "WOODS_TINT": paper.WOODS}
    source = "".join(f"#define {switch}\n" for switch in switches)
    source += "".join(f"#define {name} vec3({ink[0]}, {ink[1]}, {ink[2]})\n" for name, ink in inks.items())
    source += Path(__file__).with_name("relief.glsl").read_text("utf-8")
    return canvas_shader(f"#define VERTEX\n#define VARYING out\n{source}", f"#define VARYING in\n{source}")
