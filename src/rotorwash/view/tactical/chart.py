"""How the ground falls on the map's canvas, and names that keep off one another."""

from collections.abc import Iterable
from typing import NamedTuple

from rotorwash.view.hud.canvas import Node, group, move, reveal
from rotorwash.view.hud.layout import Box
from rotorwash.view.hud.palette import WHITE, Colour
from rotorwash.view.hud.sketch import Point
from rotorwash.view.hud.text import Label

_MOST_NAMES, _MOST_TRIED = 24, 48
_HALF_HEIGHT = 8.0
_Key = tuple[str, int, int]
"""A text, its size, and how many of the same came before it."""


class Chart(NamedTuple):
    centre_m: Point
    unit_m: float
    """The metres to a unit of the canvas."""
    half_width: float
    half_height: float

    def place(self, x_m: float, y_m: float) -> Point:
        return (x_m - self.centre_m[0]) / self.unit_m, (y_m - self.centre_m[1]) / self.unit_m

    def ground_m(self, x: float, y: float) -> Point:
        return self.centre_m[0] + x * self.unit_m, self.centre_m[1] + y * self.unit_m

    def shows(self, place: Point, margin: float = 16.0) -> bool:
        return abs(place[0]) < self.half_width + margin and abs(place[1]) < self.half_height + margin


class Name(NamedTuple):
    text: str
    place: Point
    radius: float
    """Of the mark that it names."""
    colour: Colour = WHITE
    size: int = 14


class Names:
    """Each goes above, below or beside its mark, wherever it is clear. With no room it is left out."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._labels: dict[_Key, tuple[Node, Label, float]] = {}
        self._shown: set[_Key] = set()
        self.boxes: list[Box] = []
        """The middle and the half size of each that is shown."""

    def update(self, names: Iterable[Name], marks: Iterable[tuple[Point, float]], hidden: list[Box]) -> None:
        """The most wanted come first. `marks` are what must not be covered, with their radii."""
        taken: list[Box] = [(x, y, 0.8 * radius, 0.8 * radius) for (x, y), radius in marks] + hidden
        shown: set[_Key] = set()
        self.boxes = []
        for _, name in zip(range(_MOST_TRIED), names, strict=False):
            if len(shown) == _MOST_NAMES:
                break
            key = name.text, name.size, sum(each[:2] == (name.text, name.size) for each in shown)
            node, label, half = self._labels.get(key) or self._new_label(key)
            (x, y), up, across = name.place, name.radius + _HALF_HEIGHT + 1.0, name.radius + half + 1.0
            near = [box for box in taken if abs(box[1] - y) < up + _HALF_HEIGHT + box[3]]
            for at_x, at_y in ((x, y + up), (x, y - up), (x + across, y), (x - across, y)):
                if all(
                    abs(at_x - b[0]) > half + b[2] or abs(at_y - b[1]) > _HALF_HEIGHT + b[3] for b in near
                ):
                    move(node, at_x, at_y)
                    label.set(name.text, name.colour)
                    self.boxes.append((at_x, at_y, half, _HALF_HEIGHT))
                    taken.append(self.boxes[-1])
                    shown.add(key)
                    break
        for key in shown ^ self._shown:
            reveal(self._labels[key][0], key in shown)
        self._shown = shown

    def _new_label(self, key: _Key) -> tuple[Node, Label, float]:
        node = group(self._node)
        node.hide()
        label = Label(node, (0, 0), key[1], key[0], halo=True, width=220)
        self._labels[key] = entry = node, label, 0.5 * label.width + 3.0
        return entry
