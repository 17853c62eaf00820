"""Small screens that lie over others: a message, a question, a wait, and a card to read."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Generic, TypeVar

from rotorwash.app.controls.bindings import FLYING_KEY_LIST, Action
from rotorwash.app.controls.mouse import Click, Gesture, Wheel
from rotorwash.app.shell.screen import Screen
from rotorwash.base.errors import InputError, RotorwashError
from rotorwash.protocol.commands import Key
from rotorwash.view.drawing.palette import CAUTION, MUTED, WARNING
from rotorwash.view.hud.cards import Card, turned
from rotorwash.view.menus.controls import Button
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Gap, Heading, KeyLine, Text, Widget

if TYPE_CHECKING:
    from rotorwash.app.shell.shell import Shell

T = TypeVar("T")

_WIDTH = 620.0
_MOST_FAULTS = 50
_PAGES = {Action.UP: -1, Action.LEFT: -1, Action.DOWN: 1, Action.RIGHT: 1}


class Trouble(Screen):
    """`title` says what could not be done."""

    def __init__(self, shell: "Shell", title: str, error: RotorwashError) -> None:
        super().__init__(shell)
        faults = error.faults[:_MOST_FAULTS] if isinstance(error, InputError) else (error,)
        self._title, self._words = title, "\n\n".join(map(str, faults))

    def page(self) -> Page:
        widgets = (Button("Go on", self.back, is_main=True), Gap(), Text(self._words), Gap())
        return Page("Nothing has changed", self._title, [Column(widgets, _WIDTH, "centre")], accent=WARNING)


class Question(Screen):
    """For what cannot be undone. The cursor begins on the harmless answer."""

    def __init__(self, shell: "Shell", title: str, words: str, yes: str, act: Callable[[], object]) -> None:
        super().__init__(shell)
        self._title, self._words, self._yes, self._act = title, words, yes, act

    def page(self) -> Page:
        answers = Button("Go back", self.back, is_main=True), Button(self._yes, self._agree)
        column = Column((Gap(), Text(self._words), Gap(), *answers), _WIDTH, "centre")
        return Page("Are you sure?", self._title, [column], accent=CAUTION)

    def _agree(self) -> None:
        self.back()
        self._act()


class Wait(Screen, Generic[T]):
    """Shown until work on another thread is done. Going back drops its result."""

    def __init__(
        self, shell: "Shell", title: str, failure: str, work: Future[T], then: Callable[[T], object]
    ) -> None:
        super().__init__(shell)
        self._title, self._failure, self._work, self._then = title, failure, work, then

    def page(self) -> Page:
        widgets: tuple[Widget, ...] = (Text("One moment.", MUTED),)
        if self.shell.background.status:
            words = "The flight model is being compiled. It takes about a minute, on the first run only."
            widgets = (
                Text(words),
                Heading("Meanwhile, the keys that fly"),
                *map(KeyLine, FLYING_KEY_LIST[:7]),
            )
        column = Column((Gap(), *widgets, Gap()))
        return Page("Please wait", self._title, [column], ("{pause} Back",))

    def advance(self, elapsed_s: float) -> None:
        if self._work.done():
            self.back()
            self.shell.attempt(self._failure, lambda: self._then(self._work.result()))


class Reading(Screen):
    """A card, which the key that opened it also closes."""

    def __init__(self, shell: "Shell", card: Card, key: Action) -> None:
        super().__init__(shell)
        self._card, self._key = card, key

    def card(self) -> Card:
        return self._card

    def press(self, meaning: Key | Action) -> None:
        if meaning in (self._key, Action.PAUSE, Action.CONFIRM):
            self.back()
        elif isinstance(meaning, Action) and meaning in _PAGES:
            self._card = turned(self._card, _PAGES[meaning])

    def point_behind(self, gesture: Gesture) -> None:
        """A click turns the page, and closes the last."""
        if isinstance(gesture, Wheel):
            self._card = turned(self._card, -gesture.steps)
        elif isinstance(gesture, Click):
            before, self._card = self._card, turned(self._card, 1)
            if before == self._card or gesture.button == "right":
                self.back()
