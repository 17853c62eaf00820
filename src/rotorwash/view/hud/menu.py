"""The menu of orders."""

from typing import NamedTuple

from rotorwash.view.drawing.canvas import Node, cleared, group, move
from rotorwash.view.drawing.palette import INK, MUTED, SETTING, SOLID_PANEL, WHITE, faded
from rotorwash.view.drawing.sketch import Point, Sketch
from rotorwash.view.drawing.text import KeyNames, Label, keyed_line

_LINE_KEYS = ("zoom_auto", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Menu(NamedTuple):
    """Each line is a digit and its words. In the `hint`, each `{action}` is drawn as its key."""

    title: str
    lines: tuple[tuple[int, str], ...]
    chosen: int
    hint: str


class MenuPanel:
    """It grows up and to the left from its node, and the flight goes on behind it."""

    _WIDTH, _ROW, _FOOT = 214.0, 22.0, 32.0

    def __init__(self, node: Node, keys: KeyNames) -> None:
        self._node, self._keys = node, keys
        self._menu: Menu | None = None
        self._named = dict(keys)

    @property
    def is_open(self) -> bool:
        return self._menu is not None

    def show(self, menu: Menu | None) -> None:
        if menu == self._menu and (not menu or self._named == self._keys):
            return
        self._menu, self._named, node = menu, dict(self._keys), cleared(self._node)
        if not menu:
            return
        middle, left = -0.5 * self._WIDTH, 12.0 - self._WIDTH
        height = self._FOOT + self._ROW * len(menu.lines) + 32.0
        behind, face = group(node), Sketch().box((middle, 0.5 * height), self._WIDTH, height, SOLID_PANEL, 8)
        Label(node, (left, height - 17), 13, menu.title.upper(), SETTING, "left", width=self._WIDTH - 24)
        for index, (digit, words) in enumerate(menu.lines):
            y = self._FOOT + self._ROW * (len(menu.lines) - index - 0.5)
            if index == menu.chosen:
                face.box((middle, y), self._WIDTH - 10, self._ROW, faded(SETTING, 0.25), 5)
            face.box((left + 8, y), 17, 17, faded(WHITE, 0.92), 3)
            name = self._keys[_LINE_KEYS[digit]]
            Label(node, (left + 8, y), 13, name if len(name) <= 2 else str(digit), INK)
            Label(node, (left + 25, y), 15, words, WHITE, "left", width=self._WIDTH - 46)
        hint, _ = keyed_line(node, menu.hint, self._keys, 13, MUTED)
        move(hint, left, 16.0)
        face.attach(behind)

    def line_at(self, place: Point) -> int | None:
        """Which line is at this place on the canvas. It is −1 for the rest of the panel."""
        x, _, y = self._node.get_pos(self._node.get_top())
        count = len(self._menu.lines) if self._menu else 0
        up = place[1] - y
        if not (
            self._menu and -self._WIDTH < place[0] - x < 0.0 < up < self._FOOT + self._ROW * count + 32.0
        ):
            return None
        row = int((up - self._FOOT) // self._ROW)
        return count - 1 - row if 0 <= row < count else -1
