"""A map in a menu: what is marked on it, and how that is drawn."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from panda3d.core import LVecBase4f, Texture

from rotorwash.content.missions.cast import Side
from rotorwash.maps.paper import PAPER
from rotorwash.maps.relief import Window, round_up
from rotorwash.readings import Units
from rotorwash.view.drawing.canvas import Node, group
from rotorwash.view.drawing.palette import WHITE, Colour, faded
from rotorwash.view.drawing.sketch import Point, Sketch, polar
from rotorwash.view.drawing.text import Label
from rotorwash.view.menus.art import draw_texture
from rotorwash.view.menus.page import Place
from rotorwash.view.tactical.chart import Chart, Name, Names, Room
from rotorwash.view.tactical.icons import icon
from rotorwash.view.tactical.inks import BLACK, printed_label

_RADII = {
    "waypoint": 10.0,
    "pad": 9.0,
    "objective": 19.0,
    "dot": 4.5,
    "unit": 9.0,
    "zone": 0.0,
    "chosen": 15.0,
}
_HOLLOW = ("objective", "chosen")
_ICON_SCALE = 0.75
_SCALE_BAR = 70.0
_NEAR_M = 2500.0


class Line(NamedTuple):
    points_m: Sequence[Point]
    colour: Colour
    width: float = 2.0


class Ring(NamedTuple):
    centre_m: Point
    radius_m: float
    colour: Colour
    is_threat: bool = False


class Mark(NamedTuple):
    kind: Literal["waypoint", "pad", "objective", "dot", "unit", "zone", "chosen"]
    place_m: Point
    colour: Colour = BLACK
    name: str = ""
    sign: str = ""
    """What is written in it, or a unit's look."""
    side: Side = Side.FRIENDLY
    is_spent: bool = False
    """A wreck, or a waypoint that cannot be moved."""


class Plot(NamedTuple):
    lines: tuple[Line, ...] = ()
    rings: tuple[Ring, ...] = ()
    marks: tuple[Mark, ...] = ()
    """The first lie on top, and are the first to be named."""

    def over(self, other: "Plot") -> "Plot":
        return Plot(other.lines + self.lines, other.rings + self.rings, self.marks + other.marks)

    @property
    def places_m(self) -> list[Point]:
        """What a first look must take in. Enemies far from all the rest would shrink it to nothing."""
        marks = [each for each in self.marks if each.kind != "zone"]
        ours = [each.place_m for each in marks if each.side is not Side.ENEMY]
        ours += (point for each in self.lines for point in each.points_m)
        theirs = (each.place_m for each in marks if each.side is Side.ENEMY)
        return ours + [each for each in theirs if any(math.dist(each, own) < _NEAR_M for own in ours)]


def draw_plot(
    parent: Node,
    place: Place,
    chart: Chart,
    reliefs: Sequence[tuple[Window, Texture]],
    plot: Plot,
    units: Units,
    plates: Sequence[Place],
) -> None:
    """No name is put under the `plates`."""
    x, y = place.left + chart.half_width, place.top - chart.half_height
    node = group(parent, x, y)
    node.set_tag("opening", "")
    node.set_shader_inputs(opening=LVecBase4f(x, y, *chart[2:]), opening_edge=(10.0, 0.7))
    Sketch().box((0, 0), place.width, place.height, (*PAPER, 1.0)).attach(node)
    for window, texture in reliefs:
        centre = chart.place(window.west_m + 0.5 * window.width_m, window.south_m + 0.5 * window.height_m)
        draw_texture(node, texture, centre, window.width_m / chart.unit_m, window.height_m / chart.unit_m)
    sketch = Sketch()
    for ring in plot.rings:
        _draw_ring(sketch, chart.place(*ring.centre_m), ring.radius_m / chart.unit_m, ring)
    for line in plot.lines:
        sketch.line([chart.place(*each) for each in line.points_m], line.colour, line.width)
    sketch.attach(node)
    shown = _thinned(plot.marks, chart)
    for mark, at in reversed(shown):
        _draw_mark(group(node, *at), mark)
    solid = [(*at, _RADII[each.kind], _RADII[each.kind]) for each, at in shown if each.kind not in _HOLLOW]
    solid += [(left + w / 2 - x, top - h / 2 - y, w / 2, h / 2) for left, top, w, h in plates]
    room = Room(chart, [*solid, _draw_scale(node, chart, units)])
    names = (
        Name(each.name, at, _RADII[each.kind] + 2, WHITE if each.colour == BLACK else each.colour, 13)
        for each, at in shown
        if each.name
    )
    Names(node).update(names, room, [])


def _thinned(marks: Sequence[Mark], chart: Chart) -> list[tuple[Mark, Point]]:
    """Those in sight, with their places. Like units that would be one smear are drawn as one."""
    shown, rooms = [], defaultdict[object, Room](lambda: Room(chart, ()))
    for mark in marks:
        at, reach = chart.place(*mark.place_m), 0.5 * _RADII[mark.kind]
        room = rooms[mark.kind, mark.colour, mark.is_spent]
        is_lost = mark.kind in ("unit", "dot") and not room.is_clear((*at, reach, reach))
        if chart.shows(at, -6.0) and not is_lost:
            room.take((*at, reach, reach))
            shown.append((mark, at))
    return shown


def _draw_ring(sketch: Sketch, centre: Point, radius: float, ring: Ring) -> None:
    if ring.is_threat:
        sketch.circle(centre, radius, faded(ring.colour, 0.045))
    for degrees in range(0, 360, 4):
        ends = [polar(degrees + each, radius, centre) for each in (0.0, 4.0 if ring.is_threat else 2.0)]
        sketch.line(ends, ring.colour, 1.3)


def _draw_mark(node: Node, mark: Mark) -> None:
    sketch, radius, middle = Sketch(), _RADII[mark.kind], (0.0, 0.0)
    match mark.kind:
        case "unit":
            icon(mark.side, mark.sign, mark.is_spent).copy_to(node).set_scale(_ICON_SCALE)
        case "objective":
            sketch.line([polar(each, radius) for each in range(30, 391, 60)], mark.colour, 2.2)
        case "chosen":
            sketch.circle(middle, radius, WHITE, 5.0).circle(middle, radius, mark.colour, 2.5)
        case "waypoint" | "pad" | "dot":
            corner = 3.0 if mark.kind == "pad" or mark.is_spent else radius
            sketch.box(middle, 2 * radius + 3, 2 * radius + 3, WHITE, corner + 1.5)
            sketch.box(middle, 2 * radius, 2 * radius, mark.colour, corner)
    sketch.attach(node)
    if mark.kind != "unit" and mark.sign:
        Label(node, middle, 13, mark.sign)


def scale_bar(unit_m: float, units: Units) -> tuple[float, str]:
    """A round distance: its length on the canvas, and its name."""
    unit = units.distance_unit(_SCALE_BAR * unit_m)
    length_m = round_up(_SCALE_BAR * unit_m / unit.si) * unit.si
    return length_m / unit_m, unit.text(length_m)


def _draw_scale(node: Node, chart: Chart, units: Units) -> tuple[float, float, float, float]:
    """Returns the room that it takes."""
    left, y, (length, words) = (
        14.0 - chart.half_width,
        14.0 - chart.half_height,
        scale_bar(chart.unit_m, units),
    )
    Sketch().line([(left, y + 5), (left, y), (left + length, y), (left + length, y + 5)], BLACK).attach(node)
    printed_label(group(node, left + 0.5 * length, y + 11), 12, words)
    return left + 0.5 * length, y + 6, 0.5 * length + 6, 14.0
