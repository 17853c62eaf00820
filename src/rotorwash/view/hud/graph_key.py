"""Says what the colours of an airfield's graph mean."""

from rotorwash.view.drawing.canvas import Node, group, move, reveal
from rotorwash.view.drawing.palette import PANEL
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import Label
from rotorwash.view.taxi_graph import LEGEND


class GraphKey:
    def __init__(self, parent: Node) -> None:
        self._node = node = group(parent)
        behind, dots, x = group(node), Sketch(), 0.0
        for word, colour in LEGEND:
            dots.circle((x + 14, 0), 4.5, colour)
            x += Label(node, (x + 23, 0), 13, word, align="left").width + 23
        Sketch().box((0.5 * x + 5, 0), x + 10, 22, PANEL, 6).attach(behind)
        dots.attach(behind)
        move(node, -0.5 * x - 5, 0.0)
        node.hide()

    def show(self, is_shown: bool) -> None:
        reveal(self._node, is_shown)
