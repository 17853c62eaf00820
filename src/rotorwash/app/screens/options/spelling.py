"""Letters to pick from, for filling in a field with a gamepad."""

from functools import partial
from typing import TYPE_CHECKING

from rotorwash.app.controls.bindings import Action, Meaning
from rotorwash.app.controls.mouse import Click, Gesture
from rotorwash.app.shell.screen import Screen
from rotorwash.view.drawing.canvas import Node
from rotorwash.view.drawing.palette import FAINT, INK, SETTING, WHITE, faded
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import Label
from rotorwash.view.menus.controls import Field
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Drawing, Gap, Text
from rotorwash.view.turntable.motion import Area

if TYPE_CHECKING:
    from rotorwash.app.shell.shell import Shell

_DONE, _DELETE, _SPACE, _CLEAR = "Done", "Delete", "Space", "Clear"
_ROWS = (
    *map(tuple, ("ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "abcdefghijklm", "nopqrstuvwxyz", "0123456789-'.")),
    (_DONE, _SPACE, _DELETE, _CLEAR),
)
_CELL = 44.0


class Spelling(Screen):
    exhibit_area = Area(0.56, 0.99, 0.1, 0.86)

    def __init__(self, shell: "Shell", field: Field) -> None:
        super().__init__(shell)
        self._field, self._text = field, field.text
        self._row, self._across = 0, 0.01
        """A share of the row, so that the cursor keeps its place between rows of different lengths."""

    @property
    def _column(self) -> int:
        return int(self._across * len(_ROWS[self._row]))

    def page(self) -> Page:
        at = self._row, self._column
        widgets = (
            Gap(),
            Text(f"{self._text}|", SETTING, 24),
            Gap(),
            Drawing(at, _CELL * len(_ROWS) + 8, partial(_paint, at)),
        )
        hints = ("{confirm} Take it", "{pause} Done")
        return Page("Spell it out", self._field.label, [Column(widgets, 560)], hints)

    def press(self, meaning: Meaning) -> None:
        row = _ROWS[self._row]
        match meaning:
            case Action.UP | Action.DOWN:
                self._row = (self._row + (1 if meaning is Action.DOWN else -1)) % len(_ROWS)
            case Action.LEFT | Action.RIGHT:
                self._across = (
                    (self._column + (1 if meaning is Action.RIGHT else -1)) % len(row) + 0.5
                ) / len(row)
            case Action.CONFIRM if (cell := row[self._column]) != _DONE:
                self._text = "" if cell == _CLEAR else self._text
                self.type({_SPACE: " ", _DELETE: "\b", _CLEAR: "\b"}.get(cell, cell))
            case Action.CONFIRM | Action.PAUSE:
                self.back()

    def type(self, letter: str) -> bool:
        if letter == "\b":
            self._text = self._text[:-1]
        elif letter.isprintable() and len(self._text) < self._field.longest:
            self._text += letter
        return letter.isprintable() or letter == "\b"

    def point_behind(self, gesture: Gesture) -> None:
        if isinstance(gesture, Click):
            self.back()

    def back(self) -> None:
        super().back()
        self._field.write(self._text)


def _paint(at: tuple[int, int], node: Node, width: float) -> None:
    cells = Sketch()
    places = [
        (
            (width / len(row) * (column + 0.5), -_CELL * (number + 0.5)),
            width / len(row),
            cell,
            (number, column) == at,
        )
        for number, row in enumerate(_ROWS)
        for column, cell in enumerate(row)
    ]
    for place, size, _, is_chosen in places:
        cells.box(place, size - 5, _CELL - 5, SETTING if is_chosen else faded(FAINT, 0.1), 5)
    cells.attach(node)
    for place, _, cell, is_chosen in places:
        Label(node, place, 19, cell, INK if is_chosen else WHITE)
