"""The small print of the map: the grid's numbers, named buildings, spot heights and the contours' heights."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rotorwash.content.scenario import Scenario
from rotorwash.maps.paper import CONTOUR, GRID
from rotorwash.view.drawing.canvas import Box, Node, group, move, reveal
from rotorwash.view.drawing.palette import Colour
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import Label
from rotorwash.view.tactical.chart import Chart, Room
from rotorwash.view.tactical.inks import BLACK, printed_label
from rotorwash.view.tactical.survey import Survey

_SIZE, _HALF_LETTER, _HALF_HEIGHT = 11.5, 3.1, 6.0
_LEAST_SIDE = 110.0
"""Of the square that has at most one height of each kind. It is one or two of the grid."""
# How far from the right and from the top of the window the grid's numbers run.
_INSIDE_THE_INSTRUMENTS, _AT_THE_EDGES = (172.0, 99.0), (30.0, 16.0)
_GRID_INK, _CONTOUR_INK = (*GRID, 1.0), (0.8 * CONTOUR[0], 0.8 * CONTOUR[1], 0.8 * CONTOUR[2], 1.0)
_SUMMIT_INK = (0.25, 0.2, 0.16, 1.0)
_OVER_THE_MARK = 10.0
_BUILDINGS_NAMED_BELOW_M = 10.0


class Figure(NamedTuple):
    text: str
    x_m: float | None
    """None for a northing, which keeps its place across the window."""
    y_m: float | None
    colour: Colour
    lean_deg: float = 0.0
    is_marked: bool = False
    """It stands over a mark at its place."""


class Lettering:
    """It takes the room that the symbols and their names have left, and is left out where there is none."""

    def __init__(self, node: Node, scenario: Scenario) -> None:
        self._node, self._survey = node, Survey(scenario.ground)
        # A building that belongs to a side is a contact, and is named only once it is known.
        contacts = {unit.name for unit in scenario.cast.units}
        self._buildings = [
            Figure(each.name, each.x_m, each.y_m + 8.0, BLACK)
            for each in scenario.layout.structures
            if each.name and each.name not in contacts
        ]
        self._spare: list[tuple[Node, Label, Node]] = []
        self.shown: dict[Figure, tuple[Node, Label, Node]] = {}
        self.boxes: list[Box] = []
        self.arranged: Chart | None = None
        self.has_the_edges = False

    def arrange(self, chart: Chart, room: Room, grid_m: float, index_m: float, height_unit_m: float) -> None:
        chosen, self.boxes, self.arranged = [], [], chart
        for figure in self._figures(chart, grid_m, index_m, height_unit_m):
            (x, y), half = _place(figure, chart, self.has_the_edges), _HALF_LETTER * len(figure.text)
            across, up = abs(math.cos(lean := math.radians(figure.lean_deg))), abs(math.sin(lean))
            box = (
                x,
                y,
                across * half + up * _HALF_HEIGHT,
                up * half + across * _HALF_HEIGHT + 4 * figure.is_marked,
            )
            if room.is_clear(box):
                room.take((x, y, box[2] + 20.0, box[3] + 16.0))
                self.boxes.append(box)
                chosen.append(figure)
        for figure in self.shown.keys() - chosen:
            self._spare.append(self.shown.pop(figure))
            self._spare[-1][0].hide()
        for figure in chosen:
            if figure not in self.shown:
                self.shown[figure] = node, label, mark = self._spare.pop() if self._spare else self._new()
                label.set(figure.text, figure.colour)
                reveal(mark, figure.is_marked)
                node.set_r(figure.lean_deg)
                node.show()

    def follow(self, chart: Chart) -> None:
        for figure, (node, _, _) in self.shown.items():
            move(node, *_place(figure, chart, self.has_the_edges))

    def _new(self) -> tuple[Node, Label, Node]:
        node = group(self._node)
        mark = Sketch().pointer((0.0, 2.5 - _OVER_THE_MARK), 0.0, 5.0, _SUMMIT_INK).attach(node)
        return node, printed_label(node, _SIZE, ""), mark

    def _figures(self, chart: Chart, grid_m: float, index_m: float, unit_m: float) -> Iterator[Figure]:
        west_m, south_m = chart.ground_m(-chart.half_width, -chart.half_height)
        east_m, north_m = chart.ground_m(chart.half_width, chart.half_height)
        for x_m in _lines_m(west_m, east_m, grid_m):
            yield Figure(_numbered(x_m, "E", "W"), x_m, None, _GRID_INK)
        for y_m in _lines_m(south_m, north_m, grid_m):
            yield Figure(_numbered(y_m, "N", "S"), None, y_m, _GRID_INK)
        yield from self._buildings if chart.unit_m < _BUILDINGS_NAMED_BELOW_M else ()
        side_m = grid_m * math.ceil(_LEAST_SIDE * chart.unit_m / grid_m)
        squares = [
            (x_m, y_m, side_m)
            for x_m in _lines_m(west_m, east_m, side_m)
            for y_m in _lines_m(south_m, north_m, side_m)
        ]
        for square in squares:
            if top := self._survey.summit(*square):
                yield Figure(f"{top.height_m / unit_m:.0f}", top.x_m, top.y_m, _SUMMIT_INK, is_marked=True)
        for square in squares:
            if on := self._survey.on_contour(*square, index_m):
                yield Figure(f"{on.height_m / unit_m:.0f}", on.x_m, on.y_m, _CONTOUR_INK, on.lean_deg)


def _lines_m(low_m: float, high_m: float, apart_m: float) -> list[float]:
    return [apart_m * each for each in range(math.floor(low_m / apart_m), math.ceil(high_m / apart_m))]


def _numbered(along_m: float, onward: str, back: str) -> str:
    return f"{abs(along_m) / 1000.0:g} {back if along_m < 0.0 else onward}"


def _place(figure: Figure, chart: Chart, at_the_edges: bool) -> tuple[float, float]:
    (x_m, y_m), unit_m, half_width, half_height = chart
    inward, down = _AT_THE_EDGES if at_the_edges else _INSIDE_THE_INSTRUMENTS
    return (
        half_width - inward if figure.x_m is None else (figure.x_m - x_m) / unit_m,
        half_height - down
        if figure.y_m is None
        else (figure.y_m - y_m) / unit_m + _OVER_THE_MARK * figure.is_marked,
    )
