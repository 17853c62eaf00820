"""A menu of numbered lines in pages, which is worked by digits, arrows or clicks while the flight goes on."""

from collections.abc import Callable
from typing import NamedTuple

from rotorwash.app.controls.bindings import DIGITS, Action
from rotorwash.view.drawing.sketch import Point
from rotorwash.view.hud.menu import Menu

_FORGOTTEN_S = 8.0
_DIGIT_KEYS = (Action.ZOOM_AUTO, *DIGITS)
_KEYS_HINT = "{up}{down}{confirm} choose {left} back"


class Line(NamedTuple):
    digit: int
    words: str
    act: Callable[[], None]


class Page(NamedTuple):
    title: str
    lines: Callable[[], list[Line]]
    """They are made anew each time, since the battle moves on under them."""
    on_click: Callable[[Point], None] | None = None
    hint: str = _KEYS_HINT
    has_crosshair: bool = False


class DigitMenu:
    """A digit always means the same on a page, so that it can be worked without looking."""

    def __init__(self) -> None:
        self._pages: list[Page] = []
        self._chosen, self._idle_s = 0, 0.0

    @property
    def is_open(self) -> bool:
        return bool(self._pages)

    @property
    def is_aiming(self) -> bool:
        """Whether the arrows are moving a crosshair over the map, for `click` to be given its place."""
        return self.is_open and self._pages[-1].has_crosshair

    def close(self) -> None:
        self._pages = []

    def age(self, elapsed_s: float) -> None:
        """A forgotten menu would take the key that fires, so it closes, unless it waits for the mouse."""
        self._idle_s += elapsed_s
        if self._pages and not self._pages[-1].on_click and self._idle_s > _FORGOTTEN_S:
            self.close()

    def press(self, action: Action) -> bool:
        """Whether the menu took the key."""
        if not self._pages:
            return False
        lines = self._pages[-1].lines()
        if action in _DIGIT_KEYS:
            digits = [line.digit for line in lines]
            if (digit := _DIGIT_KEYS.index(action)) in digits:
                self.choose(digits.index(digit))
            elif action not in DIGITS:
                return False
        elif action in (Action.UP, Action.DOWN):
            self._chosen = (self._chosen + (1 if action is Action.DOWN else -1)) % max(len(lines), 1)
        elif action in (Action.CONFIRM, Action.RIGHT):
            self.choose(self._chosen)
        elif action is Action.PAUSE and self.is_aiming:
            self._pages.pop()
        elif action is Action.LEFT:
            self._go_back()
        elif action in (Action.ORDERS, Action.JOBS, Action.PAUSE):
            self.close()
        else:
            return False
        self._idle_s = 0.0
        return True

    def choose(self, index: int) -> None:
        if 0 <= index < len(lines := self._pages[-1].lines()):
            lines[index].act()

    def click(self, place_m: Point) -> bool:
        """Whether the menu was waiting for a place."""
        on_click = self._pages[-1].on_click if self._pages else None
        if on_click:
            on_click(place_m)
        return on_click is not None

    def menu(self) -> Menu | None:
        if not self._pages:
            return None
        page = self._pages[-1]
        return Menu(
            page.title, tuple((line.digit, line.words) for line in page.lines()), self._chosen, page.hint
        )

    def _turn(self, page: Page) -> None:
        self._pages.append(page)
        self._chosen, self._idle_s = 0, 0.0

    def _go_back(self) -> None:
        self._pages.pop()
        self._chosen = 0
