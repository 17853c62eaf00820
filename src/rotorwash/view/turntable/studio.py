"""The hall round the turntable, its lamp's shadow, and the buffers that they are drawn into."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from panda3d.core import (
    Camera,
    CardMaker,
    CullFaceAttrib,
    FrameBufferProperties,
    GraphicsOutput,
    NodePath,
    OmniBoundingVolume,
    PerspectiveLens,
    SamplerState,
    Shader,
    Texture,
    TransparencyAttrib,
)

from rotorwash.view.display import Display
from rotorwash.view.scene.presets import Preset
from rotorwash.view.scene.shapes.mesh import sheet
from rotorwash.view.world3d.geometry import triangles_node
from rotorwash.view.world3d.shaders import Uniform, source_of
from rotorwash.view.world3d.target import make_buffer

_WALL, _FAR = 3.4, 200.0
"""The first is also in `hall.glsl`."""
_COPY = """
VARYING vec2 place;
#ifdef VERTEX
void main() {
    place = 0.5 + 0.5 * p3d_Vertex.xz;
    gl_Position = vec4(p3d_Vertex.xz, 0.5, 1.0);
}
#else
uniform sampler2D picture;
void main() {
    fragment = vec4(texture(picture, place).rgb, 1.0);
}
#endif
"""


class Studio:
    """What is under `stage` is lit, is mirrored in the floor, and casts a shadow."""

    def __init__(self, display: Display, preset: Preset) -> None:
        self._display = display
        self.scene: NodePath[Any] = _uncut(NodePath("hall"))
        self.lens = PerspectiveLens()
        self.camera = self.scene.attach_new_node(Camera("eye", self.lens))
        self._buffer, picture = make_buffer(display, display.size, _pixels(preset.samples), sort=-10)
        self._buffer.set_clear_color_active(True)
        self._buffer.set_clear_color((0.0, 0.0, 0.0, 1.0))
        self._buffer.set_clear_depth_active(True)
        self._buffer.make_display_region().set_camera(self.camera)
        self.turn = Uniform(self.scene, "turn")

        exhibit = source_of("surface") + _source("exhibit")
        self.stage: NodePath[Any] = NodePath("stage")
        seen, mirrored = (self.scene.attach_new_node(name) for name in ("seen", "mirrored"))
        seen.set_shader(_shader(exhibit))
        mirrored.set_shader(_shader(exhibit, "MIRRORED"))
        mirrored.set_bin("background", 0, 1)
        mirrored.set_attrib(CullFaceAttrib.make_reverse())
        casters = _uncut(NodePath("casters"))
        casters.set_shader(_shader(exhibit, "CASTER"))
        casters.set_two_sided(True, 1)
        for parent in (seen, casters, mirrored):
            self.stage.instance_to(parent)
        self._add_room()

        side = min(2048, 4 * preset.shadow_texels)
        self._shadow, _ = make_buffer(display, (side, side), _pixels(0), sort=-20)
        self._shadow.add_render_texture(
            depths := Texture("depths"), GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_depth
        )
        depths.minfilter = depths.magfilter = SamplerState.FT_shadow
        depths.wrap_u = depths.wrap_v = SamplerState.WM_clamp
        self._shadow.set_clear_depth_active(True)
        self._shadow.make_display_region().set_camera(casters.attach_new_node(Camera("lamp")))
        self.scene.set_shader_input("shadow_depths", depths)

        card = CardMaker("copy")
        card.set_frame_fullscreen_quad()
        copy = _uncut(NodePath(card.generate()))
        copy.set_shader(_shader(_COPY))
        copy.set_shader_input("picture", picture)
        copy.set_depth_test(False)
        picture.minfilter = picture.magfilter = SamplerState.FT_nearest
        self._region = display.output.make_display_region()
        self._region.set_sort(-10)
        self._region.set_camera(copy.attach_new_node(Camera("copy")))

    def fit_window(self) -> None:
        if (self._buffer.get_x_size(), self._buffer.get_y_size()) != self._display.size:
            self._buffer.set_size(*self._display.size)

    def set_active(self, active: bool) -> None:
        for each in (self._buffer, self._shadow, self._region):
            each.set_active(active)

    def close(self) -> None:
        self._display.output.remove_display_region(self._region)
        for buffer in (self._buffer, self._shadow):
            buffer.get_engine().remove_window(buffer)

    def _add_room(self) -> None:
        corners = _WALL * np.array([(1, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)])
        walls = triangles_node(sheet([np.column_stack([corners, np.full(5, up)]) for up in (0.0, _FAR)]))
        # The camera may stand outside, and then looks through the nearer walls.
        walls.clear_two_sided()
        walls.set_shader(_shader(_source("room"), "WALLS"))
        floor = triangles_node(sheet([[(x, y, 0.0) for x in (-40.0, 40.0)] for y in (-40.0, 40.0)]))
        floor.set_shader(_shader(_source("room")))
        floor.set_transparency(TransparencyAttrib.M_alpha)
        for order, part in enumerate((walls, floor)):
            part.reparent_to(self.scene)
            part.set_bin("background", 1 + order)


def _uncut(root: "NodePath[Any]") -> "NodePath[Any]":
    """Nothing under it is culled, since shaders put things where their nodes are not."""
    root.node().set_bounds(OmniBoundingVolume())
    root.node().set_final(True)
    return root


def _pixels(samples: int) -> FrameBufferProperties:
    pixels = FrameBufferProperties()
    pixels.set_rgb_color(True)
    pixels.set_rgba_bits(8, 8, 8, 8)
    pixels.set_depth_bits(24)
    pixels.set_multisamples(samples)
    return pixels


@cache
def _source(name: str) -> str:
    return (Path(__file__).with_name("glsl") / f"{name}.glsl").read_text("utf-8")


def _shader(source: str, *switches: str) -> Shader:
    head = "#version 330\n" + "".join(f"#define {switch}\n" for switch in switches)
    stages = (f"{head}#define {stage}\n{_source('hall')}{source}" for stage in ("VERTEX", "FRAGMENT"))
    return Shader.make(Shader.SL_GLSL, *stages)
