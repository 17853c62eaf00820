"""A page of a menu: where its widgets lie, and which of them has the cursor."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rotorwash.view.drawing.palette import SETTING, Colour
from rotorwash.view.menus.controls import Button
from rotorwash.view.menus.widgets import Widget

MARGIN, PADDING, HEAD, FOOT = 28.0, 20.0, 92.0, 50.0
_BETWEEN, _INSET = 14.0, 10.0
# In a column that scrolls, the cursor also stops on plain rows this far apart, so keys can read them all.
_READING_STOP = 150.0


class Column(NamedTuple):
    widgets: Sequence[Widget]
    width: float = 340.0
    """With 0, it takes the room that the others leave."""
    side: Literal["left", "right", "centre"] = "left"


class Page(NamedTuple):
    """What lies behind it shows between its columns."""

    heading: str
    title: str
    columns: Sequence[Column]
    hints: Sequence[str] = ("{confirm} Choose", "{pause} Back")
    """In the foot, with each `{action}` drawn as its key."""
    accent: Colour = SETTING
    is_tall: bool = False
    """Whether every column reaches the foot, however little it holds."""


@dataclass
class Cursor:
    """Each screen keeps its own."""

    at: tuple[int, int] | None = None
    """A column, and a row of it."""
    firsts: dict[int, int] = field(default_factory=dict)
    """The row that each column is scrolled to."""


class Place(NamedTuple):
    """On the canvas."""

    left: float
    top: float
    width: float
    height: float

    def holds(self, x: float, y: float, margin: float = 0.0) -> bool:
        return -margin <= x - self.left <= self.width + margin and 0.0 <= self.top - y <= self.height


class Laid(NamedTuple):
    """A column, laid out."""

    plate: Place
    rows: tuple[Widget, ...]
    shown: dict[int, Place]


class Layout:
    """It moves the cursor to a row that can have it, and scrolls so that it shows."""

    def __init__(self, page: Page, cursor: Cursor, half_width: float, half_height: float) -> None:
        self._cursor, self._top, self._is_tall = cursor, half_height - HEAD, page.is_tall
        self._room = 2.0 * half_height - HEAD - FOOT - _BETWEEN - 2.0 * _INSET
        self._spans = _spans(page.columns, half_width)
        self._rows = [
            tuple(row for widget in column.widgets for row in widget.rows(width - 2.0 * PADDING))
            for column, (_, width) in zip(page.columns, self._spans, strict=True)
        ]
        self.stops = [(number, row) for number, rows in enumerate(self._rows) for row in self._stops(rows)]
        self._settle()
        self.columns = [self._lay(number) for number in range(len(self._rows))]

    @property
    def chosen(self) -> Widget | None:
        return self._rows[at[0]][at[1]] if (at := self._cursor.at) else None

    def move(self, step: int) -> None:
        """Through every column in turn, and round."""
        if at := self._cursor.at:
            self._cursor.at = self.stops[(self.stops.index(at) + step) % len(self.stops)]

    def cross(self, step: int) -> None:
        """To the next column that way."""
        if at := self._cursor.at:
            here = self._spans[at[0]][0]
            beyond = [each for each in self.stops if (self._spans[each[0]][0] - here) * step > 0]
            self._cursor.at = min(beyond, key=lambda each: abs(self._spans[each[0]][0] - here), default=at)

    def scroll(self, x: float, y: float, step: int) -> bool:
        """Whether there is a column there. The cursor goes with it, since it must show."""
        number = next((n for n, each in enumerate(self.columns) if each.plate.holds(x, y)), None)
        if number is None:
            return False
        shown, stops = list(self.columns[number].shown), [row for n, row in self.stops if n == number]
        beyond = [row for row in stops[::step] if (row > shown[-1] if step > 0 else row < shown[0])]
        if beyond:
            self._cursor.at = number, beyond[0]
        return True

    def row_at(self, x: float, y: float) -> tuple[tuple[int, int], Place] | None:
        for number, column in enumerate(self.columns):
            for row, place in column.shown.items():
                if place.holds(x, y, _INSET) and column.rows[row].takes_the_cursor:
                    return (number, row), place
        return None

    def covers(self, x: float, y: float) -> bool:
        return any(each.plate.holds(x, y) for each in self.columns)

    def _stops(self, rows: tuple[Widget, ...]) -> list[int]:
        scrolls, since, stops = sum(each.height() for each in rows) > self._room, 0.0, []
        for index, row in enumerate(rows):
            since += row.height()
            is_an_end = index in (0, len(rows) - 1) and since > 0.0 and not _is_near_a_stop(rows, index)
            if row.takes_the_cursor or (scrolls and (is_an_end or since > _READING_STOP)):
                stops.append(index)
                since = 0.0
        return stops

    def _settle(self) -> None:
        cursor, rows = self._cursor, self._rows
        if cursor.at is None:
            widgets = [(each, rows[each[0]][each[1]]) for each in self.stops]
            main = [at for at, each in widgets if isinstance(each, Button) and each.is_main and each.is_open]
            cursor.at = next(
                iter(main + [at for at, each in widgets if each.takes_the_cursor] + self.stops), None
            )
        elif cursor.at not in self.stops:
            column, row = cursor.at
            cursor.at = min(self.stops, key=lambda at: (abs(at[0] - column), abs(at[1] - row)), default=None)

    def _lay(self, number: int) -> Laid:
        rows, (left, width), at = self._rows[number], self._spans[number], self._cursor.at
        heights, first = [each.height() for each in rows], self._cursor.firsts.get(number, 0)
        if at and at[0] == number:
            # What stands before its first stop and after its last comes into view with them.
            stops = [row for column, row in self.stops if column == number]
            last = len(rows) - 1 if at[1] == stops[-1] else at[1]
            first = 0 if at[1] == stops[0] else min(first, at[1])
            while first < at[1] and sum(heights[first : last + 1]) > self._room:
                first += 1
        while first > 0 and sum(heights[first - 1 :]) <= self._room:
            first -= 1
        self._cursor.firsts[number], used = first, 0.0
        shown: dict[int, Place] = {}
        for index in range(first, len(rows)):
            if shown and used + heights[index] > self._room:
                break
            shown[index] = Place(
                left + PADDING, self._top - _INSET - used, width - 2 * PADDING, heights[index]
            )
            used += heights[index]
        height = (used if len(shown) == len(rows) and not self._is_tall else self._room) + 2.0 * _INSET
        return Laid(Place(left, self._top, width, height), rows, shown)


def _is_near_a_stop(rows: tuple[Widget, ...], index: int) -> bool:
    return any(each.takes_the_cursor for each in rows[max(index - 3, 0) : index + 4])


def _spans(columns: Sequence[Column], half_width: float) -> list[tuple[float, float]]:
    """The left edge and the width of each."""
    spare = 2.0 * (half_width - MARGIN) + _BETWEEN - sum(each.width + _BETWEEN for each in columns)
    filling = max(1, len([each for each in columns if not each.width]))
    left, right, spans = MARGIN - half_width, half_width - MARGIN, []
    for column in columns:
        width = column.width or spare / filling
        if column.side == "left":
            spans.append((left, width))
            left += width + _BETWEEN
        elif column.side == "right":
            spans.append((right - width, width))
            right -= width + _BETWEEN
        else:
            spans.append((-0.5 * width, width))
    return spans
