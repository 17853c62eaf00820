"""How the ground falls on the map's canvas, and names that keep off one another."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rotorwash.view.drawing.canvas import Box, Node, group, move, reveal
from rotorwash.view.drawing.palette import WHITE, Colour
from rotorwash.view.drawing.sketch import Point
from rotorwash.view.drawing.text import Label
from rotorwash.view.tactical.inks import inked, printed_label

_MOST_NAMES, _MOST_TRIED = 16, 40
_HALF_HEIGHT = 8.0
# Names that only just miss each other read as one heap.
_GAP_ACROSS, _GAP_UP = 12.0, 7.0
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (0.7, 1), (-0.7, 1), (0.7, -1), (-0.7, -1))
_STRIP = 100.0
_FULL_SIZE_TO_M, _SMALLEST_SYMBOL = 7.5, 0.58
_Key = tuple[str, int, int]
"""A text, its size, and how many of the same came before it."""


class Chart(NamedTuple):
    centre_m: Point
    unit_m: float
    """The metres to a unit of the canvas."""
    half_width: float
    half_height: float

    @property
    def symbol_scale(self) -> float:
        """Symbols shrink as the map draws back, or a column would be one blot."""
        return max(_SMALLEST_SYMBOL, min(1.0, math.pow(_FULL_SIZE_TO_M / self.unit_m, 0.3)))

    def place(self, x_m: float, y_m: float) -> Point:
        return (x_m - self.centre_m[0]) / self.unit_m, (y_m - self.centre_m[1]) / self.unit_m

    def ground_m(self, x: float, y: float) -> Point:
        return self.centre_m[0] + x * self.unit_m, self.centre_m[1] + y * self.unit_m

    def shift_from(self, other: "Chart") -> Point:
        """How far what was placed on another of the same scale must slide to lie right on this."""
        return self.place(*other.centre_m)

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


class Room:
    """What is taken on the canvas. It is kept in strips, so a place is tried only against what is near."""

    def __init__(self, chart: Chart, boxes: Iterable[Box]) -> None:
        self.chart = chart
        self._strips: defaultdict[int, list[Box]] = defaultdict(list)
        for box in boxes:
            self.take(box)

    def take(self, box: Box) -> None:
        for strip in _strips_of(box):
            self._strips[strip].append(box)

    def is_clear(self, box: Box) -> bool:
        x, y, across, up = box
        if abs(x) + across > self.chart.half_width or abs(y) + up > self.chart.half_height:
            return False
        for strip in _strips_of(box):
            for its_x, its_y, its_across, its_up in self._strips[strip]:
                if abs(y - its_y) <= up + its_up and abs(x - its_x) <= across + its_across:
                    return False
        return True


def _strips_of(box: Box) -> range:
    return range(int((box[0] - box[2]) // _STRIP), int((box[0] + box[2]) // _STRIP) + 1)


class Names:
    """Each goes beside its mark, on whichever side is clear. With no room it is left out."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._labels: dict[_Key, tuple[Node, Label, float]] = {}
        self._shown: set[_Key] = set()
        self._sides: dict[_Key, Point] = {}
        self.boxes: list[Box] = []
        """The middle and the half size of each that is shown."""

    def update(self, names: Iterable[Name], room: Room, hidden: list[Box]) -> None:
        """The most wanted come first. Each takes part of the `room`, and none goes where it is `hidden`."""
        shown: set[_Key] = set()
        self.boxes = []
        for _, name in zip(range(_MOST_TRIED), names, strict=False):
            if len(shown) == _MOST_NAMES:
                break
            key = name.text, name.size, 0
            while key in shown:
                key = name.text, name.size, key[2] + 1
            node, label, half = self._labels.get(key) or self._new_label(key)
            # It keeps the side that it had, so that it does not hop about as things move.
            sides = (self._sides.get(key, _SIDES[0]), *_SIDES)
            if found := _beside(name, half, sides, room) or (
                name.is_vital and _beside(name, half, sides, Room(room.chart, hidden))
            ):
                self._sides[key], (x, y) = found
                move(node, x, y)
                label.set(name.text, inked(name.colour))
                self.boxes.append((x, y, half, _HALF_HEIGHT))
                room.take((x, y, half + _GAP_ACROSS, _HALF_HEIGHT + _GAP_UP))
                shown.add(key)
        for key in shown ^ self._shown:
            reveal(self._labels[key][0], key in shown)
        self._shown = shown

    def _new_label(self, key: _Key) -> tuple[Node, Label, float]:
        node = group(self._node)
        node.hide()
        label = printed_label(node, key[1], key[0])
        self._labels[key] = entry = node, label, 0.5 * label.width + 3.0
        return entry


def _beside(name: Name, half: float, sides: Iterable[Point], room: Room) -> tuple[Point, Point] | None:
    """The first of these sides of its mark that is clear, and the place there."""
    (x, y), up, across = name.place, name.radius + _HALF_HEIGHT + 1.0, name.radius + half + 1.0
    for side in sides:
        at_x, at_y = x + side[0] * across, y + side[1] * up
        if room.is_clear((at_x, at_y, half, _HALF_HEIGHT)):
            return side, (at_x, at_y)
    return None
