"""The widgets that take the cursor: buttons, choices, sliders and fields."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from rotorwash.view.drawing.canvas import Node
from rotorwash.view.drawing.palette import FAINT, INK, MUTED, SETTING, WHITE, Colour, faded
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import KeyNames, Label
from rotorwash.view.menus.art import Art
from rotorwash.view.menus.widgets import ROW, Widget, bar

T = TypeVar("T")

_DIM = faded(MUTED, 0.45)
_VALUE_SHARE = 0.54
_TRACK = (1.0 - _VALUE_SHARE, 0.8)


@dataclass(frozen=True)
class Button(Widget):
    """With no `act` it is greyed, and its `note` should say why."""

    label: str
    act: Callable[[], object] | None = field(compare=False)
    value: str = ""
    detail: str = ""
    """A second line."""
    colour: Colour = MUTED
    """Of the value."""
    art: Art | None = None
    is_main: bool = False
    """The page's way onward. The cursor begins on it."""
    is_open: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "is_open", self.act is not None)

    @property
    def takes_the_cursor(self) -> bool:
        return True

    def height(self) -> float:
        return 50.0 if self.detail or self.art else 42.0 if self.is_main else ROW

    def draw(self, node: Node, width: float, keys: KeyNames) -> None:
        middle, x = -0.5 * self.height(), 0.0
        ink, colour = (WHITE, self.colour) if self.is_open else (_DIM, _DIM)
        if self.is_main and self.is_open:
            plate = self.height() - (2 if self.detail else 10)
            Sketch().box((0.5 * width, middle), width + 8, plate, SETTING, 5).attach(node)
            ink, colour, x, width = INK, INK, 8.0, width - 8.0
        if self.art:
            self.art.draw(node, (x + 21, middle), 42, 42)
            x += 54
        y = middle + 9 if self.detail else middle
        taken = Label(node, (width, y), 15, self.value, colour, "right", width=0.55 * width).width
        Label(node, (x, y), 18, self.label, ink, "left", width=width - x - taken - 10)
        if self.detail:
            Label(node, (x, middle - 11), 14, self.detail, faded(ink, 0.7), "left", width=width - x)

    def confirm(self) -> None:
        if self.act:
            self.act()


@dataclass(frozen=True)
class Choice(Widget):
    """`step` is called with −1 or 1."""

    label: str
    value: str
    step: Callable[[int], object] = field(compare=False)
    colour: Colour = SETTING

    @property
    def takes_the_cursor(self) -> bool:
        return True

    def draw(self, node: Node, width: float, keys: KeyNames) -> None:
        y, left = -0.5 * ROW, (1.0 - _VALUE_SHARE) * width
        Label(node, (0, y), 17, self.label, WHITE, "left", width=left - 6)
        Label(node, (0.5 * (left + width), y), 16, self.value, self.colour, width=width - left - 30)
        Sketch().pointer((left, y), 270, 9, _DIM).pointer((width, y), 90, 9, _DIM).attach(node)

    def confirm(self) -> None:
        self.step(1)

    def turn(self, step: int) -> bool:
        self.step(step)
        return True

    def click(self, across: float, down: float) -> None:
        self.step(-1 if abs(across - (1.0 - _VALUE_SHARE)) < 0.14 else 1)


def among(
    label: str, chosen: T, names: Mapping[T, str], choose: Callable[[T], object], note: str = ""
) -> Choice:
    """A choice that goes round `names`."""
    order = list(names)

    def step(by: int) -> None:
        choose(order[(order.index(chosen) + by) % len(order)])

    return Choice(label, names[chosen], step, note=note)


def switch(label: str, is_on: bool, choose: Callable[[bool], object], note: str = "") -> Choice:
    return Choice(
        label, "On" if is_on else "Off", lambda _: choose(not is_on), SETTING if is_on else MUTED, note=note
    )


@dataclass(frozen=True)
class Slider(Widget):
    """`place` is called with a share from 0 to 1, which is a multiple of one over `steps`."""

    label: str
    share: float
    place: Callable[[float], object] = field(compare=False)
    value: str = ""
    """By default, a percentage."""
    steps: int = 10

    @property
    def takes_the_cursor(self) -> bool:
        return True

    def draw(self, node: Node, width: float, keys: KeyNames) -> None:
        y, (left, right) = -0.5 * ROW, (each * width for each in _TRACK)
        Label(node, (0, y), 17, self.label, WHITE, "left", width=left - 10)
        Label(node, (width, y), 15, self.value or f"{self.share:.0%}", SETTING, "right")
        knob = (left + (right - left) * self.share, y)
        bar(left, right, y, self.share, SETTING).circle(knob, 6, WHITE).attach(node)

    def turn(self, step: int) -> bool:
        self._move_to(self.share + step / self.steps)
        return True

    def click(self, across: float, down: float) -> None:
        if across > _TRACK[0] - 0.04:
            self._move_to((across - _TRACK[0]) / (_TRACK[1] - _TRACK[0]))

    def _move_to(self, share: float) -> None:
        self.place(min(max(round(share * self.steps), 0), self.steps) / self.steps)


@dataclass(frozen=True)
class Field(Widget):
    """Text that is typed while it has the cursor."""

    label: str
    text: str
    write: Callable[[str], object] = field(compare=False)
    longest: int = 40
    has_caret: bool = False

    def with_the_cursor(self) -> Widget:
        return replace(self, has_caret=True)

    @property
    def takes_the_cursor(self) -> bool:
        return True

    def height(self) -> float:
        return 40.0

    def draw(self, node: Node, width: float, keys: KeyNames) -> None:
        left = 0.3 * width
        Label(node, (0, -20), 17, self.label, WHITE, "left", width=left - 8)
        box = ((0.5 * (left + width), -20), width - left, 28)
        Sketch().box(*box, faded(INK, 0.8), 4).box(*box, FAINT, 4, 1).attach(node)
        end = Label(node, (left + 8, -20), 17, self.text, SETTING, "left", width=width - left - 20).width
        if self.has_caret:
            Sketch().line([(left + end + 10, -12), (left + end + 10, -28)], WHITE, 1.5).attach(node)

    def type(self, letter: str) -> None:
        if letter == "\b":
            self.write(self.text[:-1])
        elif letter.isprintable() and len(self.text) < self.longest:
            self.write(self.text + letter)
