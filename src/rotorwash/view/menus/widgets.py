"""What a page is made of. A widget is a value: it is drawn again only when it no longer equals the last.

Each draws from its top left corner, so its y runs from 0 down to minus its height.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache

from rotorwash.view.drawing.canvas import Node, move
from rotorwash.view.drawing.palette import FAINT, MUTED, WHITE, Colour
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import LINE_HEIGHT, KeyNames, Label, keyed_line, wrapped_lines

ROW = 32.0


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

    def with_the_cursor(self) -> "Widget":
        """As it is drawn while it is chosen."""
        return self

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
        bar(0.0, width, -30, self.share, self.colour).attach(node)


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


def bar(left: float, right: float, y: float, share: float, colour: Colour) -> Sketch:
    end = left + (right - left) * min(max(share, 0.0), 1.0)
    return Sketch().line([(left, y), (right, y)], FAINT, 4).line([(left, y), (end, y)], colour, 4)
