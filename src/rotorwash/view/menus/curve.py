"""A graph of what an axis gives for each place in its travel."""

from functools import partial

from rotorwash.view.drawing.canvas import Node, group
from rotorwash.view.drawing.palette import FAINT, INK, MUTED, SETTING, WHITE, faded
from rotorwash.view.drawing.sketch import Point, Sketch
from rotorwash.view.drawing.text import Label
from rotorwash.view.menus.widgets import Drawing

_HALF = 180.0


def curve_picture(curve: tuple[float, ...], centre: float, now: Point | None) -> Drawing:
    """`curve` is at even steps from −1 to 1. `now` is where the axis stands, and what that gives."""
    return Drawing((curve, centre, now), 2.0 * _HALF + 60.0, partial(_paint, curve, centre, now))


def _paint(curve: tuple[float, ...], centre: float, now: Point | None, node: Node, width: float) -> None:
    graph, face = group(node, 0.5 * width, -_HALF - 14.0), Sketch()
    face.box((0, 0), 2 * _HALF, 2 * _HALF, faded(INK, 0.8), 4)
    for share in (-1.0, -0.5, 0.0, 0.5, 1.0):
        at, colour = share * _HALF, faded(FAINT, 0.1 if share else 0.3)
        face.line([(at, -_HALF), (at, _HALF)], colour, 1).line([(-_HALF, at), (_HALF, at)], colour, 1)
    step = 2.0 * _HALF / (len(curve) - 1)
    face.line([(index * step - _HALF, _HALF * given) for index, given in enumerate(curve)], SETTING, 2.5)
    face.pointer((centre * _HALF, 10.0 - _HALF), 0, 10, MUTED)
    if now:
        x, y = now[0] * _HALF, now[1] * _HALF
        face.line([(x, -_HALF), (x, y), (-_HALF, y)], faded(WHITE, 0.5), 1).circle((x, y), 6.5, WHITE)
    face.attach(graph)
    words = f"It stands at {now[0]:+.0%}, and gives {now[1]:+.0%}" if now else "It is not plugged in"
    Label(graph, (0, -_HALF - 24.0), 16, words, WHITE if now else MUTED)
