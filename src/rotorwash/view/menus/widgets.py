"""What a page is made of. A widget is a value: it is drawn again only when it no longer equals the last.

Each draws from its top left corner, so its y runs from 0 down to minus its height.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from rotorwash.view.drawing.canvas import Node, move
from rotorwash.view.drawing.palette import FAINT, INK, MUTED, SETTING, WHITE, Colour, faded
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import LINE_HEIGHT, KeyNames, Label, keyed_line, wrapped_lines
from rotorwash.view.menus.art import Art

T = TypeVar("T")

ROW = 32.0
_DIM = faded(MUTED, 0.45)
_VALUE_SHARE = 0.54


@dataclass(frozen=True)
class Widget:
    note: str = field(default="", kw_only=True)
    """What the page's foot says while it has the cursor."""

    @property
    def takes_the_cursor(self) -> bool:
        return False

    def rows(self, width: float) -> tuple["Widget", ...]:
        """The pieces between which its column may scroll."""
        return (self,)

    def height(self) -> float:
        return ROW

    def draw(self, node: Node, width: float, keys: KeyNames) -> None:
        pass

    def confirm(self) -> None:
        pass

    def turn(self, step: int) -> bool:
        """Left is −1 and right is 1. Returns False if they mean nothing to it."""
        return False

    def click(self, across: float, down: float) -> None:
        """Each is a share of its size."""
        self.confirm()


@dataclass(frozen=True)
class Gap(Widget):
    size: float = 12.0

    def height(self) -> float:
        return self.size


@dataclass(frozen=True)
class Heading(Widget):
    text: str
    colour: Colour = MUTED

    def draw(self, node: Node, width: float, keys: KeyNames) -> None:
        end = Label(node, (0, -19), 12, self.text.upper(), self.colour, "left", width=width).width
        Sketch().line([(min(end + 10, width), -19), (width, -19)], FAINT, 1).attach(node)


@dataclass(frozen=True)
class Text(Widget):
    """A paragraph or several. With a `bullet`, it hangs from a dot of that colour."""

    text: str
    colour: Colour = WHITE
    size: float = 16.0
    bullet: Colour | None = None

    def rows(self, width: float) -> tuple[Widget, ...]:
        indent = 18.0 if self.bullet else 0.0
        lines = _lines(self.text, self.size, width - indent)
        return tuple(
            _Line(line, self.colour, self.size, indent, None if index else self.bullet)
            for index, line in enumerate(lines)
        )


@lru_cache(maxsize=256)
def _lines(text: str, size: float, width: float) -> list[str]:
    return wrapped_lines(text, size, width)


@dataclass(frozen=True)
class _Line(Widget):
    text: str
    colour: Colour
    size: float
    indent: float
    bullet: Colour | None

    def height(self) -> float:
        return self.size * LINE_HEIGHT * (1.0 if self.text.strip() else 0.5)

    def draw(self, node: Node, width: float, keys: KeyNames) -> None:
        y = -0.5 * self.height()
        Label(node, (self.indent, y), self.size, self.text, self.colour, "left", width=2 * width, wrap=True)
        if self.bullet:
            Sketch().circle((4, y), 4, self.bullet).attach(node)


@dataclass(frozen=True)
class KeyLine(Widget):
    """Each `{action}` is drawn as its key."""

    template: str

    def height(self) -> float:
        return 27.0

    def draw(self, node: Node, width: float, keys: KeyNames) -> None:
        move(keyed_line(node, self.template, keys, 15, MUTED)[0], 0.0, -14)


@dataclass(frozen=True)
class Fact(Widget):
    name: str
    value: str
    colour: Colour = WHITE

    def height(self) -> float:
        return 25.0

    def draw(self, node: Node, width: float, keys: KeyNames) -> None:
        value = Label(node, (width, -13), 16, self.value, self.colour, "right", width=0.7 * width)
        Label(node, (0, -13), 15, self.name, MUTED, "left", width=width - value.width - 12)


@dataclass(frozen=True)
class Meter(Fact):
    share: float = 0.0

    def height(self) -> float:
        return 38.0

    def draw(self, node: Node, width: float, keys: KeyNames) -> None:
        super().draw(node, width, keys)
        _bar(0.0, width, -30, self.share, self.colour).attach(node)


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
        _bar(left, right, y, self.share, SETTING).circle(knob, 6, WHITE).attach(node)

    def turn(self, step: int) -> bool:
        self._move_to(self.share + step / self.steps)
        return True

    def click(self, across: float, down: float) -> None:
        if across > _TRACK[0] - 0.04:
            self._move_to((across - _TRACK[0]) / (_TRACK[1] - _TRACK[0]))

    def _move_to(self, share: float) -> None:
        self.place(min(max(round(share * self.steps), 0), self.steps) / self.steps)


_TRACK = (1.0 - _VALUE_SHARE, 0.8)


@dataclass(frozen=True)
class Field(Widget):
    """Text that is typed while it has the cursor."""

    label: str
    text: str
    write: Callable[[str], object] = field(compare=False)
    longest: int = 40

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
        Sketch().line([(left + end + 10, -12), (left + end + 10, -28)], MUTED, 1).attach(node)

    def type(self, letter: str) -> None:
        if letter == "\b":
            self.write(self.text[:-1])
        elif letter.isprintable() and len(self.text) < self.longest:
            self.write(self.text + letter)


@dataclass(frozen=True)
class Drawing(Widget):
    """Anything else. `paint` is given a node and its width, and is called again when `key` changes."""

    key: Hashable
    size: float
    paint: Callable[[Node, float], object] = field(compare=False)

    def height(self) -> float:
        return self.size

    def draw(self, node: Node, width: float, keys: KeyNames) -> None:
        self.paint(node, width)


def _bar(left: float, right: float, y: float, share: float, colour: Colour) -> Sketch:
    end = left + (right - left) * min(max(share, 0.0), 1.0)
    return Sketch().line([(left, y), (right, y)], FAINT, 4).line([(left, y), (end, y)], colour, 4)
