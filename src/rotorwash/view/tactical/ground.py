"""The map's ground: one quad, shaded from the relief's colours and the heights themselves."""

import math
from pathlib import Path

import numpy as np
from panda3d.core import CardMaker, SamplerState, Texture, TransparencyAttrib

from rotorwash.base.scalar import clamp, ramp
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.maps.relief import CONTOUR_INK, CONTOURS_PER_INDEX, shaded
from rotorwash.protocol.frame import Readout
from rotorwash.view.hud.canvas import Node, canvas_shader
from rotorwash.view.hud.palette import CAUTION, WARNING
from rotorwash.view.hud.sketch import Point

_LARGEST_TEXTURE = 4096
_LOOK_AHEAD_S = 50.0
_MARGIN_M = 30.0
# A hover over the pad must not paint the pad red.
_TOLERANCE_M = 1.0

_VERTEX = """
in vec4 p3d_Vertex;
out vec2 place;

void main() {
    place = p3d_Vertex.xz * canvas.xy;
    gl_Position = vec4(p3d_Vertex.xz, 0.5, 1.0);
}
"""


class GroundLayer:
    def __init__(self, parent: Node, ground: Ground) -> None:
        self._ground = ground
        strides = [math.ceil(count / _LARGEST_TEXTURE) for count in ground.heights_m.shape]
        heights_m = np.ascontiguousarray(ground.heights_m[:: strides[0], :: strides[1]])
        cell_x_m, cell_y_m = ground.cell_x_m * strides[1], ground.cell_y_m * strides[0]
        rows, columns = heights_m.shape

        colours = Texture("relief")
        colours.setup_2d_texture(columns, rows, Texture.T_unsigned_byte, Texture.F_rgba8)
        picture = np.full((rows, columns, 4), 255, np.uint8)
        picture[..., 2::-1] = shaded(heights_m, cell_x_m, cell_y_m, ground) * 255.0
        colours.set_ram_image(picture.tobytes())
        colours.minfilter = SamplerState.FT_linear_mipmap_nearest
        colours.wrap_u = colours.wrap_v = SamplerState.WM_clamp
        heights = Texture("heights")
        heights.setup_2d_texture(columns, rows, Texture.T_float, Texture.F_r32)
        heights.set_ram_image(heights_m.tobytes())
        heights.minfilter = heights.magfilter = SamplerState.FT_nearest

        quad = CardMaker("ground")
        quad.set_frame_fullscreen_quad()
        self._node: Node = parent.attach_new_node(quad.generate())
        self._node.set_transparency(TransparencyAttrib.M_none)
        self._node.set_shader(
            canvas_shader(_VERTEX, Path(__file__).with_name("relief.glsl").read_text("utf-8"))
        )
        self._node.set_shader_inputs(
            colours=colours,
            heights=heights,
            samples=(cell_x_m, cell_y_m, columns - 1, rows - 1),
            contour_ink=CONTOUR_INK,
            warning=WARNING[:3],
            caution=CAUTION[:3],
        )

    def update(self, centre_m: Point, unit_m: float, contour_m: float, grid_m: float, now: Readout) -> None:
        """`unit_m` is the metres to a unit of the canvas."""
        (x_m, y_m), ground = centre_m, self._ground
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
        self._node.set_shader_inputs(
            centre=(x_m - ground.west_m, y_m - ground.south_m, x_m % grid_m, y_m % grid_m),
            scales=(unit_m, contour_m, contour_m * CONTOURS_PER_INDEX, grid_m),
            lookout=lookout,
            clearance=clearance,
        )
