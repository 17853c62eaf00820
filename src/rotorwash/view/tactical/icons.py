"""The symbols of units. A frame tells the side, by shape and by colour, and the sign in it the kind."""

from functools import cache

from panda3d.core import NodePath

from rotorwash.content.missions.cast import Side
from rotorwash.view.drawing.canvas import Node
from rotorwash.view.drawing.palette import CAUTION, INK, MUTED, SIDE_COLOURS
from rotorwash.view.drawing.sketch import Point, Sketch, polar

RADIUS = 12.0
_PEN = 1.25
_ARROW: list[list[Point]] = [[(0, -4), (0, 5.5)], [(-2.8, 2.5), (0, 5.5), (2.8, 2.5)]]
_DOME = [polar(degrees, 4.6, (0, -4.2)) for degrees in range(-90, 91, 30)]
_TRACK = [
    polar(each, 2.8, (3.4 if each < 185 else -3.4, 0)) for each in (*range(0, 181, 45), *range(186, 361, 29))
]
_WHEELS: tuple[tuple[Point, float], ...] = (((-3, -3.2), 1.5), ((3, -3.2), 1.5))
# Each look's lines, and its dots with their radii.
_SIGNS: dict[str, tuple[list[list[Point]], tuple[tuple[Point, float], ...]]] = {
    "missile_team": (_ARROW, ()),
    "pickup": ([[(-5, -0.5), (1, -0.5), (1, 2.5), (4, 2.5), (5, -0.5)]], _WHEELS),
    "truck": ([[(-4.5, -0.8), (4.5, -0.8), (4.5, 3.5), (-4.5, 3.5), (-4.5, -0.8)]], _WHEELS),
    "fuel_truck": ([[(0, -5), (0, -0.5), (-3.5, 4), (3.5, 4), (0, -0.5)]], ()),
    "carrier": ([[*_TRACK, _TRACK[0]], [(-3, -2.8), (3, 2.8)], [(-3, 2.8), (3, -2.8)]], ()),
    "tank": ([[*_TRACK, _TRACK[0]]], ()),
    "towed_gun": ([_DOME, [(0, 0.4), (0, 6)]], ()),
    "gun_vehicle": ([_DOME, [(-1.6, 0.2), (-1.6, 5.5)], [(1.6, 0.2), (1.6, 5.5)]], ()),
    "missile_vehicle": ([_DOME, [(0, 0.4), (0, 6)], [(-2.8, 3), (0, 6), (2.8, 3)]], ()),
    "radar": ([[polar(each, 5, (1, 1)) for each in range(135, 316, 30)], [(-2, -2), (3.5, 3.5)]], ()),
    "artillery": ([], (((0, 0), 3.2),)),
    "helicopter": ([[(-5.5, -3), (5.5, 3), (5.5, -3), (-5.5, 3), (-5.5, -3)]], ()),
    "structure": ([[(-3.8, -3.8), (3.8, -3.8), (3.8, 1), (0, 4.8), (-3.8, 1), (-3.8, -3.8)]], ()),
}


# The frames of APP-6. Those of aircraft are open below.
_FRAMES: dict[Side, list[Point]] = {
    Side.FRIENDLY: [(-11, -7.5), (-11, 7.5), (11, 7.5), (11, -7.5)],
    Side.ENEMY: [(0, -RADIUS), (-RADIUS, 0), (0, RADIUS), (RADIUS, 0)],
    Side.NEUTRAL: [(-8.5, -8.5), (-8.5, 8.5), (8.5, 8.5), (8.5, -8.5)],
}
_AIR_FRAMES: dict[Side, list[Point]] = {
    **_FRAMES,
    Side.FRIENDLY: [(-9, -7), *(polar(degrees, 9.0, (0, 1.5)) for degrees in range(-90, 91, 15)), (9, -7)],
    Side.ENEMY: [(-9, -7), (-9, 4), (0, 12), (9, 4), (9, -7)],
}
# Infantry's cross reaches its frame.
_CROSS_ENDS = {Side.FRIENDLY: (11.0, 7.5), Side.ENEMY: (6.0, 6.0), Side.NEUTRAL: (8.5, 8.5)}
_WRECK = 0.55


@cache
def icon(side: Side, look: str, destroyed: bool, are_several: bool = False, is_wanted: bool = False) -> Node:
    """Copy it to draw it. Several have a second frame behind, and a wreck is small and struck out.

    One that `is_wanted` for an objective has an amber rim.
    """
    sketch, flies = Sketch(), look == "helicopter"
    frame = _AIR_FRAMES[side] if flies else _FRAMES[side]
    if destroyed:
        small = [(_WRECK * x, _WRECK * y) for x, y in frame]
        sketch.polygon(small, MUTED).line([*small, small[0]], INK, 1.0)
        sketch.line([(-6, -6), (6, 6)], INK, 1.3).line([(-6, 6), (6, -6)], INK, 1.3)
        return sketch.attach(NodePath("icon"))
    if is_wanted:
        sketch.line([(1.2 * x, 1.2 * y) for x, y in (*frame, frame[0])], CAUTION, 3.6)
    for shift in (3.0, 0.0) if are_several else (0.0,):
        corners = [(x + shift, y + shift * (side is not Side.ENEMY)) for x, y in frame]
        sketch.polygon(corners, SIDE_COLOURS[side]).line(
            corners if flies else [*corners, corners[0]], INK, 1.3
        )
    x, y = _CROSS_ENDS[side]
    cross: list[list[Point]] = [[(-x, -y), (x, y)], [(-x, y), (x, -y)]]
    lines, dots = (cross, ()) if look == "infantry" else _SIGNS[look]
    for line in lines:
        sketch.line(line, INK, _PEN)
    for centre, radius in dots:
        sketch.circle(centre, radius, INK)
    return sketch.attach(NodePath("icon"))
