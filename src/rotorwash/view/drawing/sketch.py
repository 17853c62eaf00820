"""Lines, discs and boxes with smooth edges at any size, with no multisampling.

Each is one quad, whose pixels are shaded by their distance from a rounded box. A pen keeps its width
however its node is scaled, so a needle or a whole map is built once and then only moved.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
)

from rotorwash.view.drawing.canvas import Node, canvas_shader, is_clipped
from rotorwash.view.drawing.palette import HALO, WHITE, Colour

Point = tuple[float, float]
Array = NDArray[np.floating]

_HALO_WIDTH = 1.1
_QUAD_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32)
_QUAD_INDICES = np.array([0, 1, 2, 0, 2, 3], np.uint32)
_COLUMNS = (("vertex", 2), ("ends", 4), ("form", 4), ("paint", 4))

_VERTEX = """
uniform mat4 p3d_ModelMatrix;
uniform vec4 p3d_ColorScale;
in vec4 p3d_Vertex;  // Which corner of the quad this is.
in vec4 ends;
in vec4 form;  // Half the height, the corners' radius, half the pen's width, and 1 if it is hollow.
in vec4 paint;
out vec4 places;  // In the shape's own axes, and on the canvas.
flat out vec4 box;
flat out vec4 colour;
flat out vec2 style;  // 1 if it is hollow, and the pixels to a unit, which is dear to read as a uniform.

vec2 on_canvas(vec2 v, float w) { return (p3d_ModelMatrix * vec4(v.x, 0.0, v.y, w)).xz; }

void main() {
    vec2 reach = 0.5 * (ends.zw - ends.xy);
    vec2 axis = reach == vec2(0.0) ? vec2(1.0, 0.0) : normalize(reach);
    vec2 along = normalize(on_canvas(axis, 0.0));
    float scale = length(on_canvas(vec2(-axis.y, axis.x), 0.0));
    box = vec4(length(on_canvas(reach, 0.0)), form.xy * scale, form.z);
    vec2 own = p3d_Vertex.xy * (box.xy + box.z + box.w + 1.0 / canvas.z);
    vec2 place = on_canvas(ends.xy + reach, 1.0) + along * own.x + vec2(-along.y, along.x) * own.y;
    places = vec4(own, place);
    colour = aided(paint * p3d_ColorScale);
    style = vec2(form.w, canvas.z);
    gl_Position = vec4(place / canvas.xy, 0.5, 1.0);
}
"""
_FRAGMENT = """
in vec4 places;
flat in vec4 box;
flat in vec4 colour;
flat in vec2 style;
out vec4 result;

void main() {
    float outside = outside_box(places.xy, box.xy) - box.z;
    outside = mix(outside, abs(outside), style.x) - box.w;
    float cover = clamp(0.5 - outside * style.y, 0.0, 1.0);
    result = vec4(colour.rgb, colour.a * cover * unclipped(places.zw));
}
"""


class Sketch:
    """Shapes that become one node. With `halo`, a dark edge keeps them legible over any ground."""

    def __init__(self, halo: bool = False) -> None:
        self._halo = halo
        self._shapes: list[tuple[float, ...]] = []
        self._dashes: list[Array] = []
        """They are drawn last."""
        self._fills: list[tuple[int, Point, Point, Point]] = []

    def line(self, points: Sequence[Point], colour: Colour = WHITE, width: float = 1.5) -> Self:
        self._shapes += [(*a, *b, 0.0, 0.0, 0.5 * width, 0.0, *colour) for a, b in pairwise(points)]
        return self

    def shaded_line(self, points: Sequence[Point], colours: Sequence[Colour], width: float) -> Self:
        """Each length has the next colour."""
        lengths = zip(points, points[1:], colours, strict=False)
        self._shapes += [(*a, *b, 0.0, 0.0, 0.5 * width, 0.0, *colour) for a, b, colour in lengths]
        return self

    def dashes(self, ends: Array, radii: Array | float, colours: Array) -> Self:
        """Many lines with round ends at once, a row for each. One with both ends alike is a disc."""
        shapes = np.zeros((len(ends), 12), np.float32)
        shapes[:, :4], shapes[:, 6], shapes[:, 8:] = ends, radii, colours
        self._dashes.append(shapes)
        return self

    def circle(self, centre: Point, radius: float, colour: Colour = WHITE, outline: float = 0.0) -> Self:
        """Filled, unless the width of an `outline` is given."""
        return self.box(centre, 2.0 * radius, 2.0 * radius, colour, radius, outline)

    def box(
        self,
        centre: Point,
        width: float,
        height: float,
        colour: Colour,
        radius: float = 0.0,
        outline: float = 0.0,
    ) -> Self:
        (x, y), reach = centre, 0.5 * width - radius
        form = (0.5 * height - radius, radius, 0.5 * outline, float(outline > 0.0))
        self._shapes.append((x - reach, y, x + reach, y, *form, *colour))
        return self

    def strip(
        self, start: Point, end: Point, width: float, colour: Colour, pen: float, rounded: bool = False
    ) -> Self:
        """Its `width` is scaled with its node, and the `pen` that is added to it is not."""
        half = 0.5 * width
        self._shapes.append(
            (*start, *end, *((0.0, half) if rounded else (half, 0.0)), 0.5 * pen, 0.0, *colour)
        )
        return self

    def diamond(self, centre: Point, radius: float, colour: Colour = WHITE, outline: float = 0.0) -> Self:
        (x, y), reach = centre, 0.5 * radius
        form = (radius * math.sqrt(0.5), 0.0, 0.5 * outline, float(outline > 0.0))
        self._shapes.append((x - reach, y - reach, x + reach, y + reach, *form, *colour))
        return self

    def brackets(
        self, centre: Point, across: float, up: float, arm: float, colour: Colour, width: float
    ) -> Self:
        """The corners of a box that reaches this far from its centre."""
        for right, above in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            x, y = centre[0] + right * across, centre[1] + above * up
            self.line([(x - right * arm, y), (x, y), (x, y - above * arm)], colour, width)
        return self

    def polygon(self, points: Sequence[Point], colour: Colour = WHITE) -> Self:
        """Filled and opaque. Every corner must be in sight of the first."""
        self.triangles([(points[0], *pair) for pair in pairwise(points[1:])], colour)
        return self.line([*points, points[0]], colour, 1.0)

    def triangles(self, triangles: Sequence[Sequence[Point]], colour: Colour) -> Self:
        """Their edges are not smoothed."""
        for first, second, third in triangles:
            self._fills.append((len(self._shapes), first, second, third))
            self._shapes.append((*first, *first, 0.0, 0.0, 1.0, 0.0, *colour))
        return self

    def pointer(self, tip: Point, towards_deg: float, size: float, colour: Colour = WHITE) -> Self:
        """A triangle that points clockwise from straight up."""
        tails = (polar(towards_deg + 180.0 + side, size, tip) for side in (-32.0, 32.0))
        return self.polygon([tip, *tails], colour)

    def attach(self, parent: Node) -> Node:
        node = GeomNode("sketch")
        if self._shapes or self._dashes:
            node.add_geom(self._geometry())
        attached: Node = parent.attach_new_node(node)
        attached.set_shader(canvas_shader(_VERTEX, _FRAGMENT, is_clipped(parent)))
        return attached

    def _geometry(self) -> Geom:
        shapes = np.concatenate([np.array(self._shapes, np.float32).reshape(-1, 12), *self._dashes])
        quads = np.empty((len(shapes), 4, 14), np.float32)
        quads[:, :, :2] = _QUAD_CORNERS
        quads[:, :, 2:] = shapes[:, None]
        for index, *corners in self._fills:
            # Each vertex is the middle of a dot of its own, so the whole triangle is covered.
            quads[index, :, :6] = [(0.0, 0.0, *corner, *corner) for corner in (*corners, corners[-1])]
        if self._halo:
            halos = quads.copy()
            halos[:, :, 8] += _HALO_WIDTH
            halos[:, :, 10:] = HALO
            quads = np.concatenate([halos, quads])
        vertices = GeomVertexData("sketch", _vertex_format(), Geom.UH_static)
        vertices.modify_array_handle(0).copy_data_from(quads.tobytes())
        triangles = GeomTriangles(Geom.UH_static)
        triangles.set_index_type(Geom.NT_uint32)
        indices = 4 * np.arange(len(quads), dtype=np.uint32)[:, None] + _QUAD_INDICES
        triangles.modify_vertices().modify_handle().copy_data_from(indices.tobytes())
        geometry = Geom(vertices)
        geometry.add_primitive(triangles)
        return geometry


def polar(clockwise_deg: float, radius: float, centre: Point = (0.0, 0.0)) -> Point:
    angle_rad = math.radians(clockwise_deg)
    return centre[0] + radius * math.sin(angle_rad), centre[1] + radius * math.cos(angle_rad)


@cache
def _vertex_format() -> GeomVertexFormat:
    columns = GeomVertexArrayFormat()
    for name, size in _COLUMNS:
        columns.add_column(
            name, size, Geom.NT_float32, Geom.C_point if name == "vertex" else Geom.C_other, -1, 4
        )
    return GeomVertexFormat.register_format(GeomVertexFormat(columns))
