"""Draws one page at a time, over all else."""

import logging

from panda3d.core import GraphicsOutput

from rotorwash.view.drawing.canvas import Canvas, Node, cleared, group, move
from rotorwash.view.drawing.palette import FAINT, MUTED, SETTING, SOLID_PANEL, WHITE, faded
from rotorwash.view.drawing.sketch import Point, Sketch
from rotorwash.view.drawing.text import KeyNames, Label, keyed_line
from rotorwash.view.menus.page import FOOT, HEAD, MARGIN, Cursor, Laid, Layout, Page, Place
from rotorwash.view.menus.widgets import Widget

_log = logging.getLogger("rotorwash.game")

_SORT = 110
WALL = (0.085, 0.105, 0.135, 1.0)
"""For a screen that fills the window."""
_PLATE = faded(SOLID_PANEL, 0.94)


class Board:
    def __init__(self, output: GraphicsOutput, keys: KeyNames) -> None:
        self.canvas, self.keys = Canvas(output, _SORT), keys
        root = self.canvas.anchored(0, 0)
        self.behind: Node = group(root)
        """For a screen's own drawing between the columns, such as a map. It must clear what it puts here."""
        self._frame, self._mark, self._rows, self._foot = (group(root) for _ in range(4))
        self._back = Place(0.0, 0.0, 0.0, 0.0)
        self._drawn: dict[str, object] = {}
        self._nodes: dict[tuple[Widget, Place], Node] = {}

    def lay_out(self, page: Page, cursor: Cursor) -> Layout:
        self.canvas.fit()
        return Layout(page, cursor, self.canvas.half_width, self.canvas.half_height)

    def place_of(self, across: float, up: float) -> Point:
        return self.canvas.place_of(across, up)

    def is_on_back(self, x: float, y: float) -> bool:
        """The last of the hints, which a click takes as the key for going back."""
        return self._back.holds(x, y)

    def hide(self) -> None:
        self.canvas.set_active(False)

    def show(self, page: Page, cursor: Cursor, status: str = "", progress: float | None = None) -> None:
        """`status` is at the top right, over a bar if there is `progress`."""
        layout, canvas = self.lay_out(page, cursor), self.canvas
        canvas.set_active(True)
        size, keys = (canvas.half_width, canvas.half_height), dict(self.keys)
        # Another screen's rows are drawn afresh, so that the log gives all of them.
        if self._changed("keys", (keys, id(cursor))):
            self._show_rows([])
        plates = [(each.plate, list(each.shown), len(each.rows)) for each in layout.columns]
        if self._changed("frame", (size, page.heading, page.title, page.accent, plates, status, progress)):
            self._draw_frame(page, layout.columns, status, progress)
        chosen = layout.chosen
        rows = ((column.rows[row], place) for column in layout.columns for row, place in column.shown.items())
        self._show_rows([(each.with_the_cursor() if each is chosen else each, place) for each, place in rows])
        place = layout.columns[cursor.at[0]].shown[cursor.at[1]] if cursor.at else None
        if self._changed("mark", place := place if chosen and chosen.takes_the_cursor else None):
            self._draw_mark(place)
        if self._changed("foot", (size, page.hints, keys, note := chosen.note if chosen else "")):
            self._draw_foot(page, note)

    def close(self) -> None:
        self.canvas.close()

    def _changed(self, part: str, value: object) -> bool:
        is_new = part not in self._drawn or self._drawn[part] != value
        self._drawn[part] = value
        return is_new

    def _show_rows(self, rows: list[tuple[Widget, Place]]) -> None:
        for gone in self._nodes.keys() - set(rows):
            self._nodes.pop(gone).remove_node()
        for widget, place in rows:
            if (widget, place) not in self._nodes:
                self._nodes[widget, place] = node = group(self._rows, place.left, place.top)
                widget.draw(node, place.width, self.keys)
                if widget.takes_the_cursor:
                    across = 0.5 + 0.5 * (place.left + 0.9 * place.width) / self.canvas.half_width
                    down = 0.5 - 0.5 * (place.top - 0.5 * place.height) / self.canvas.half_height
                    _log.debug("row at %.3f %.3f: %s", across, down, getattr(widget, "label", ""))

    def _draw_frame(self, page: Page, columns: list[Laid], status: str, progress: float | None) -> None:
        node, across, up = cleared(self._frame), self.canvas.half_width, self.canvas.half_height
        band = HEAD - 14.0
        plates = Sketch().box((0, 0.5 * FOOT - up), 2 * across + 4, FOOT, _PLATE)
        if page.title:
            plates.box((0, up - 0.5 * band), 2 * across + 4, band, _PLATE)
            plates.box((MARGIN - across + 24, up - 2), 48, 4, page.accent)
        for (left, top, width, height), rows, shown in columns:
            plates.box((left + 0.5 * width, top - 0.5 * height), width, height, _PLATE, 10)
            if len(shown) < len(rows):
                x, run = left + width - 6, height - 24
                start, end = (top - 12 - run * row / len(rows) for row in (min(shown), max(shown) + 1))
                plates.line([(x, top - 12), (x, top - 12 - run)], FAINT, 2).line(
                    [(x, start), (x, end)], MUTED, 3
                )
        right = across - MARGIN
        if progress is not None:
            plates.line([(right - 240, up - 58), (right, up - 58)], FAINT, 3)
            plates.line([(right - 240, up - 58), (right - 240 * (1.0 - progress), up - 58)], page.accent, 3)
        plates.attach(node)
        room = (
            2 * right
            - Label(node, (right, up - 40), 15, status, MUTED, "right", width=across * 0.8).width
            - 20
        )
        Label(node, (-right, up - 23), 13, page.heading.upper(), page.accent, "left", width=room)
        Label(node, (-right, up - 50), 32, page.title, WHITE, "left", width=room)

    def _draw_mark(self, place: Place | None) -> None:
        node = cleared(self._mark)
        if place:
            left, top, width, height = place
            y = top - 0.5 * height
            mark = Sketch().box((left + 0.5 * width, y), width + 22, height, faded(SETTING, 0.22), 5)
            mark.box((left - 10, y), 3, height, SETTING).attach(node)

    def _draw_foot(self, page: Page, note: str) -> None:
        node, y = cleared(self._foot), 0.5 * FOOT - self.canvas.half_height
        x = right = self.canvas.half_width - MARGIN
        for template in reversed(page.hints):
            line, width = keyed_line(node, template, self.keys, 15, MUTED)
            move(line, x - width, y)
            if x == right:
                self._back = Place(x - width - 10, y + 0.5 * FOOT, width + 10 + MARGIN, FOOT)
            x -= width + 20
        words = Label(node, (-right, y), 15, note, WHITE, "left", width=x + right - 10, wrap=True)
        words.node.set_z(words.node.get_z() + 0.5 * words.height - 10)
