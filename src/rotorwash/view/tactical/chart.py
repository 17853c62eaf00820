"""How the ground falls on the map's canvas, and names that keep off one another."""

from collections.abc import Iterable
from typing import NamedTuple

from rotorwash.view.hud.canvas import Node, group, move, reveal
from rotorwash.view.hud.layout import Box
from rotorwash.view.hud.palette import WHITE, Colour
from rotorwash.view.hud.sketch import Point
from rotorwash.view.hud.text import Label

_MOST_NAMES, _MOST_TRIED = 16, 40
_HALF_HEIGHT = 8.0
# Names that only just miss each other read as one heap.
_GAP_ACROSS, _GAP_UP = 12.0, 7.0
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0))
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
    is_vital: bool = False
    """With no room, it is written over marks rather than left out."""


class Names:
    """Each goes above, below or beside its mark, wherever it is clear. With no room it is left out."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._labels: dict[_Key, tuple[Node, Label, float]] = {}
        self._shown: set[_Key] = set()
        self._sides: dict[_Key, tuple[int, int]] = {}
        self.boxes: list[Box] = []
        """The middle and the half size of each that is shown."""

    def update(self, names: Iterable[Name], marks: Iterable[tuple[Point, float]], hidden: list[Box]) -> None:
        """The most wanted come first. `marks` are what must not be covered, with their radii."""
        taken: list[Box] = [(x, y, radius, radius) for (x, y), radius in marks] + hidden
        shown: set[_Key] = set()
        self.boxes = []
        for _, name in zip(range(_MOST_TRIED), names, strict=False):
            if len(shown) == _MOST_NAMES:
                break
            key = name.text, name.size, sum(each[:2] == (name.text, name.size) for each in shown)
            node, label, half = self._labels.get(key) or self._new_label(key)
            # It keeps the side that it had, so that it does not hop about as things move.
            sides = (self._sides.get(key, _SIDES[0]), *_SIDES)
            if room := _room(name, half, sides, taken) or (
                name.is_vital and _room(name, half, sides, hidden)
            ):
                self._sides[key], (x, y) = room
                move(node, x, y)
                label.set(name.text, name.colour)
                self.boxes.append((x, y, half, _HALF_HEIGHT))
                taken.append((x, y, half + _GAP_ACROSS, _HALF_HEIGHT + _GAP_UP))
                shown.add(key)
        for key in shown ^ self._shown:
            reveal(self._labels[key][0], key in shown)
        self._shown = shown

    def _new_label(self, key: _Key) -> tuple[Node, Label, float]:
        node = group(self._node)
        node.hide()
        label = Label(node, (0, 0), key[1], key[0], halo=True, width=220)
        self._labels[key] = entry = node, label, 0.5 * label.width + 3.0
        return entry


def _room(
    name: Name, half: float, sides: Iterable[tuple[int, int]], taken: list[Box]
) -> tuple[tuple[int, int], Point] | None:
    """The first of these sides of its mark that is clear, and the place there."""
    (x, y), up, across = name.place, name.radius + _HALF_HEIGHT + 1.0, name.radius + half + 1.0
    near = [
        box
        for box in taken
        if abs(box[1] - y) < up + _HALF_HEIGHT + box[3] and abs(box[0] - x) < across + half + box[2]
    ]
    for side in sides:
        at_x, at_y = x + side[0] * across, y + side[1] * up
        if all(
            abs(at_x - box[0]) > half + box[2] or abs(at_y - box[1]) > _HALF_HEIGHT + box[3] for box in near
        ):
            return side, (at_x, at_y)
    return None
