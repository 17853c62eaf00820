"""A flat layer over a window, measured in units that grow with it: x right, y up, from the centre."""

import math
from functools import cache
from typing import TypeAlias

from panda3d.core import (
    Camera,
    GraphicsOutput,
    LVecBase4f,
    NodePath,
    OmniBoundingVolume,
    OrthographicLens,
    PandaNode,
    Shader,
    TransparencyAttrib,
)

from rotorwash.base.scalar import blend, ramp

Node: TypeAlias = "NodePath[PandaNode]"

Box = tuple[float, float, float, float]
"""Its middle, and half its width and height."""

LEAST_SIZE = (1040.0, 640.0)
"""However the window is shaped, a canvas is at least this many units wide and high."""

_YIELDED, _YIELDS_WITHIN = 0.2, 12.0
_UNCLIPPED = LVecBase4f(0.0, 0.0, 1e6, 1e6)
_PRELUDE = """#version 330
uniform vec4 canvas;  // Half the width, half the height, pixels to a unit, and 1 for colour blindness.
uniform vec4 opening;  // The centre and half size of what is not clipped away.
uniform vec2 opening_edge;  // The radius of its corners, and the width over which it fades.

float outside_box(vec2 place, vec2 half_size) {
    vec2 past = abs(place) - half_size;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0);
}

// To an eye that confuses them, green looks like amber and red is dim. Blue and white mend that.
vec4 aided(vec4 colour) {
    float green = canvas.w * smoothstep(0.3, 0.45, (colour.g - colour.r) / max(colour.g, 0.01));
    float red = canvas.w * step(0.9, colour.r) * smoothstep(0.4, 0.5, colour.r - max(colour.g, colour.b));
    colour.b = mix(colour.b, max(colour.b, colour.g), green);
    return vec4(mix(colour.rgb, vec3(1.0, 0.6, 0.68), red), colour.a);
}

float unclipped(vec2 place) {
    if (!CLIPPED) return 1.0;
    float inside = opening_edge.x - outside_box(place - opening.xy, opening.zw - opening_edge.x);
    return clamp(inside / opening_edge.y, 0.0, 1.0);
}
"""


@cache
def canvas_shader(vertex: str, fragment: str, clipped: bool = False) -> Shader:
    """A shader that knows the canvas's size. Clipping is dear in software, so it is a choice."""
    prelude = _PRELUDE.replace("CLIPPED", "true" if clipped else "false")
    return Shader.make(Shader.SL_GLSL, prelude + vertex, prelude + fragment)


def is_clipped(node: Node) -> bool:
    """Whether it is within an opening."""
    return node.has_net_tag("opening")


class Canvas:
    """Its nodes are drawn in the order that they were attached."""

    def __init__(self, output: GraphicsOutput, sort: int) -> None:
        self.root: Node = NodePath("canvas")
        self.root.set_depth_test(False)
        self.root.set_depth_write(False)
        self.root.set_two_sided(True)
        self.root.set_transparency(TransparencyAttrib.M_alpha)
        self.root.set_bin("unsorted", 0)
        self.root.node().set_bounds(OmniBoundingVolume())
        self.root.node().set_final(True)
        self.root.set_shader_inputs(opening=_UNCLIPPED, opening_edge=(0.0, 1.0))
        self._output = output
        self._region = output.make_display_region()
        self._region.sort = sort
        self._region.camera = self.root.attach_new_node(Camera("canvas", OrthographicLens()))
        self._raised = self.floor = 0.0
        self._anchors: list[tuple[Node, float, float]] = []
        self._openings: list[tuple[Node, float, float]] = []
        self._yielding: list[tuple[Node, float, float]] = []
        self._yielding_boxes: list[Box] = []
        self._cleared: Box | None = None
        self._size_px, self._size, self._is_aided = (0, 0), 1.0, False
        self.half_width, self.half_height = 0.5 * LEAST_SIZE[0], 0.5 * LEAST_SIZE[1]

    def anchored(self, across: float, up: float, x: float = 0.0, y: float = 0.0) -> Node:
        """A node that stays `x`, `y` from a point of the window, given from −1 to 1 each way."""
        anchor = group(self.root)
        self._anchors.append((anchor, across, up))
        self._size_px = (0, 0)
        return group(anchor, x, y)

    def opening(
        self, parent: Node, width: float, height: float, radius: float = 0.0, fade: float = 1.0
    ) -> Node:
        """A node whose children show only within a box about the origin of `parent`."""
        node = group(parent)
        node.set_tag("opening", "")
        node.set_shader_input("opening_edge", (radius, fade))
        self._openings.append((node, 0.5 * width, 0.5 * height))
        self._size_px = (0, 0)
        return node

    def yielding(self, parent: Node, width: float, height: float) -> Node:
        """A node of this size about the origin of `parent`, which fades while `keep_clear` needs its room."""
        node = group(parent)
        self._yielding.append((node, 0.5 * width, 0.5 * height))
        self._size_px = (0, 0)
        return node

    def keep_clear(self, box: Box | None) -> None:
        if box == self._cleared:
            return
        self._cleared = box
        for (node, *_), (x, y, across, up) in zip(self._yielding, self._yielding_boxes, strict=True):
            gap = max(abs(box[0] - x) - box[2] - across, abs(box[1] - y) - box[3] - up) if box else math.inf
            if gap < _YIELDS_WITHIN:
                node.set_alpha_scale(blend(_YIELDED, 1.0, ramp(gap, -_YIELDS_WITHIN, _YIELDS_WITHIN)))
            else:
                node.clear_color_scale()

    def suit(self, size: float, colour_blind: bool) -> None:
        """Draw everything at this share of its usual size. What is anchored stays in its corner."""
        self._size_px, self._size, self._is_aided = (0, 0), size, colour_blind

    def fit(self) -> None:
        """Follow the window's size. It costs nothing when that is unchanged."""
        size_px = (max(1, self._output.get_x_size()), max(1, self._output.get_y_size()))
        if size_px == self._size_px:
            return
        self._size_px = width_px, height_px = size_px
        floor_px = self._raised * min(width_px / LEAST_SIZE[0], height_px / LEAST_SIZE[1])
        above_px = height_px - floor_px
        # Enlarged, it gives up height only: side by side, the panels would collide.
        scale = min(min(self._size, 1.0) * width_px / LEAST_SIZE[0], self._size * above_px / LEAST_SIZE[1])
        self.half_width, self.half_height = 0.5 * width_px / scale, 0.5 * height_px / scale
        self.root.set_shader_input(
            "canvas", (self.half_width, self.half_height, scale, float(self._is_aided))
        )
        self.floor = floor_px / scale
        for anchor, across, up in self._anchors:
            move(anchor, across * self.half_width, up * self.half_height + (up == -1) * self.floor)
        for node, half_width, half_height in self._openings:
            x, _, y = node.get_pos(self.root)
            node.set_shader_input("opening", LVecBase4f(x, y, half_width, half_height))
        self._yielding_boxes = [
            (node.get_x(self.root), node.get_z(self.root), across, up) for node, across, up in self._yielding
        ]

    def place_of(self, across: float, up: float) -> tuple[float, float]:
        """In units, of a point of the window that is given from −1 to 1 each way."""
        return across * self.half_width, up * self.half_height

    def raise_floor(self, height: float) -> None:
        """All that is anchored to the window's foot stands this much higher, and shrinks to fit."""
        self._raised, self._size_px = height, (0, 0)

    def set_active(self, active: bool) -> None:
        self._region.active = active

    def close(self) -> None:
        self._output.remove_display_region(self._region)


def group(parent: Node, x: float = 0.0, y: float = 0.0) -> Node:
    node = parent.attach_new_node("group")
    move(node, x, y)
    return node


def box_about(node: Node, width: float, height: float) -> Box:
    """On the canvas."""
    x, _, y = node.get_pos(node.get_top())
    return x, y, 0.5 * width, 0.5 * height


def cleared(node: Node) -> Node:
    node.node().remove_all_children()
    return node


def move(node: Node, x: float, y: float) -> None:
    node.set_pos(x, 0.0, y)


def stretch(node: Node, x: float, y: float) -> None:
    """Scale a node, but never to nothing, which Panda3D cannot invert."""
    node.set_scale(x if abs(x) > 1e-4 else 1e-4, 1.0, y if abs(y) > 1e-4 else 1e-4)


def reveal(node: Node, shown: object) -> None:
    if shown:
        node.show()
    else:
        node.hide()
