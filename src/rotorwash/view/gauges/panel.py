"""Draws the instruments over the 3D picture, in its perspective.

They are drawn apart from it so that they stay sharp while it is drawn small, and are read under the goggles.
"""

import numpy as np
from panda3d.core import (
    Camera,
    ColorBlendAttrib,
    GraphicsOutput,
    LVecBase4f,
    NodePath,
    PandaNode,
    PTA_LVecBase4f,
    SamplerState,
    Shader,
)

from rotorwash.base.vector import Axes, Vec3
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.protocol.frame import Readout
from rotorwash.readings import Units
from rotorwash.view.gauges.atlas import SIZE
from rotorwash.view.gauges.board import MOST_PARTS
from rotorwash.view.gauges.cluster import Cluster
from rotorwash.view.scene.optics.axes import all_into, all_out_of
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.shapes.cabin import PANEL_AXES, PANEL_M, PANEL_UNIT_M
from rotorwash.view.seldom import Seldom, between_decisions
from rotorwash.view.world3d.geometry import fill, indexed_node, never_cull, texture_of, vertex_table

_RIGHT_AND_UP_M = PANEL_AXES.right * PANEL_UNIT_M, PANEL_AXES.up * PANEL_UNIT_M
_BY_DAY, _BY_NIGHT = LVecBase4f(0.96, 0.96, 0.96, 1.0), LVecBase4f(0.86, 0.81, 0.68, 1.0)
_VERTEX = f"""#version 330
uniform vec4 moves[{MOST_PARTS}];
uniform vec4 setting[4];  // The panel's centre, right and up in clip space, and the colour of its light.
in vec4 p3d_Vertex;
in vec3 pivot;  // And which part it is.
in vec2 texel;
out vec2 place;
flat out vec4 light;

void main() {{
    vec4 move = moves[int(pivot.z)];
    float turn = radians(move.x);
    vec2 at = p3d_Vertex.xy * cos(turn) + vec2(p3d_Vertex.y, -p3d_Vertex.x) * sin(turn);
    at = at * sign(move.w) + pivot.xy + vec2(move.y, 0.0);
    place = texel + vec2(0.0, move.z);
    light = setting[3] * move.w;
    gl_Position = setting[0] + at.x * setting[1] + at.y * setting[2];
}}
"""
_FRAGMENT = """#version 330
uniform sampler2D atlas;
in vec2 place;
flat in vec4 light;
out vec4 result;

void main() {
    result = texture(atlas, place, -0.9) * light;
}
"""


class InstrumentPanel:
    """`seats_m` says how far to the right of the pilot's eye each pilot sits."""

    def __init__(
        self,
        output: GraphicsOutput,
        sort: int,
        aircraft: AircraftSpec,
        seats_m: tuple[float, ...],
        beat_ticks: int,
    ) -> None:
        self._output, self._aircraft, self._seats_m = output, aircraft, seats_m
        self._root: NodePath[PandaNode] = NodePath("instruments")
        self._root.set_depth_test(False)
        self._root.set_depth_write(False)
        self._root.set_two_sided(True)
        blend = ColorBlendAttrib
        self._root.set_attrib(blend.make(blend.M_add, blend.O_one, blend.O_one_minus_incoming_alpha))
        self._root.set_shader(Shader.make(Shader.SL_GLSL, _VERTEX, _FRAGMENT))
        self._setting, self._figures_due = PTA_LVecBase4f.empty_array(4), between_decisions()
        self._needles_due = Seldom(beat_ticks)
        self._root.set_shader_input("setting", self._setting)
        self._parts = self._root.attach_new_node("parts")
        self._region = output.make_display_region()
        self._region.sort = sort
        self._region.camera = self._root.attach_new_node(Camera("instruments"))
        self.cluster: Cluster | None = None

    def update(
        self,
        now: Readout,
        tick: int,
        units: Units,
        viewpoint: Viewpoint,
        seat: tuple[Vec3, Axes],
        is_dark: bool,
    ) -> None:
        """`seat` is the cockpit's origin, from the eye, and its axes."""
        is_new = False
        if not self.cluster or self.cluster.units != units:
            self.cluster, is_new = self._built(units), True
        self.cluster.turn(now)
        if self._needles_due.is_due(tick) or is_new:
            self.cluster.point(now)
        if self._figures_due.is_due(tick) or is_new:
            self.cluster.write(now)
        origin_m, axes = seat
        centre_m, right, up = all_out_of(axes, PANEL_M, *_RIGHT_AND_UP_M)
        _, seen_from, focus, aspect = viewpoint
        for index, (x, ahead, y) in enumerate(all_into(seen_from, origin_m + centre_m, right, up)):
            self._setting.set_element(index, LVecBase4f(x * focus / aspect, y * focus, 0.5 * ahead, ahead))
        self._setting.set_element(3, _BY_NIGHT if is_dark else _BY_DAY)

    def set_active(self, active: bool) -> None:
        self._region.active = active

    def close(self) -> None:
        self._output.remove_display_region(self._region)

    def _built(self, units: Units) -> Cluster:
        cluster = Cluster(self._aircraft, units)
        corners = np.array(cluster.board.corners)
        rows = np.concatenate([corners + np.eye(7)[2] * seat_m / PANEL_UNIT_M for seat_m in self._seats_m])
        fill(table := vertex_table(vertex=2, pivot=3, texel=2), rows)
        node = indexed_node(table, np.arange(len(rows), dtype=np.uint16))
        never_cull(node)
        filtering = SamplerState()
        filtering.minfilter = SamplerState.FT_linear_mipmap_nearest
        texels = np.frombuffer(cluster.board.atlas.image.tobytes(), np.uint8).reshape(SIZE[1], SIZE[0], 4)
        node.set_shader_input("atlas", texture_of(texels, tiles=False, filtering=filtering))
        node.set_shader_input("moves", cluster.board.moves)
        self._parts.node().remove_all_children()
        node.reparent_to(self._parts)
        return cluster
