"""The symbols of units. A frame tells the side, by shape and by colour, and the sign in it the kind."""

from functools import cache

from panda3d.core import NodePath

from rotorwash.content.missions.cast import Side
from rotorwash.view.hud.canvas import Node
from rotorwash.view.hud.palette import INK, MUTED, SIDE_COLOURS, WHITE
from rotorwash.view.hud.sketch import Point, Sketch, polar

RADIUS = 12.0
_PEN = 1.4
_CROSS: list[list[Point]] = [[(-4.5, -4), (4.5, 4)], [(-4.5, 4), (4.5, -4)]]
_ARROW: list[list[Point]] = [[(0, -4), (0, 5.5)], [(-2.8, 2.5), (0, 5.5), (2.8, 2.5)]]
_DOME = [polar(degrees, 4.6, (0, -4.2)) for degrees in range(-90, 91, 30)]
_TRACK = [
    polar(each, 2.8, (3.4 if each < 185 else -3.4, 0)) for each in (*range(0, 181, 45), *range(186, 361, 29))
]
_WHEELS: tuple[tuple[Point, float], ...] = (((-3, -3.2), 1.5), ((3, -3.2), 1.5))
# Each look's lines, and its dots with their radii.
_SIGNS: dict[str, tuple[list[list[Point]], tuple[tuple[Point, float], ...]]] = {
    "infantry": (_CROSS, ()),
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


@cache
def icon(side: Side, look: str, destroyed: bool) -> Node:
    """A diamond for the enemy, a rounded box for a friend and a square for a neutral. Copy it to draw it."""
    sketch, fill = Sketch(), MUTED if destroyed else SIDE_COLOURS[side]
    for colour, outline in ((fill, 0.0), (INK, 1.2)):
        if side is Side.ENEMY:
            sketch.diamond((0, 0), RADIUS, colour, outline)
        elif side is Side.FRIENDLY:
            sketch.box((0, 0), 21, 16, colour, 6, outline)
        else:
            sketch.box((0, 0), 16, 16, colour, 0, outline)
    lines, dots = _SIGNS[look]
    for line in lines:
        sketch.line(line, INK, _PEN)
    for centre, radius in dots:
        sketch.circle(centre, radius, INK)
    for colour, width in ((WHITE, 3.6), (INK, 2.0)) if destroyed else ():
        sketch.line([(-9, -9), (9, 9)], colour, width).line([(-9, 9), (9, -9)], colour, width)
    return sketch.attach(NodePath("icon"))
