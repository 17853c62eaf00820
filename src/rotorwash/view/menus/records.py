"""Widgets for a pilot's record: a portrait with a name, ribbons, a table's row and a choice of pictures."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from rotorwash.view.drawing.canvas import Node
from rotorwash.view.drawing.palette import FAINT, MUTED, SETTING, WHITE, Colour
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import KeyNames, Label, size_to_fit
from rotorwash.view.menus.art import Art
from rotorwash.view.menus.widgets import Widget
from rotorwash.view.regalia.portraits import portrait
from rotorwash.view.regalia.ribbons import ASPECT, ribbon

_LEAST_ON_ONE_LINE = 16.0
_SMALL_PX, _LARGE_PX = 160, 448


def portrait_art(asset: str, *, is_large: bool = False, is_grey: bool = False) -> Art:
    pixels = _LARGE_PX if is_large else _SMALL_PX
    return Art((asset, pixels, is_grey), partial(portrait, asset, pixels, is_grey))


def ribbon_art(stripes: str, has_star: bool) -> Art:
    return Art((stripes, has_star), partial(ribbon, stripes, has_star))


def draw_rack(node: Node, ribbons: tuple[Art, ...], left: float, top: float, width: float, rows: int) -> None:
    """They shrink until all fit in the height of so many `rows` of the largest."""
    wide, room = 46.0, rows * (46.0 / ASPECT + 2)
    while (abreast := int(width // (wide + 2))) * int(room / (wide / ASPECT + 2) + 0.01) < len(
        ribbons
    ) and wide > 8:
        wide -= 2.0
    for number, each in enumerate(ribbons):
        row, column = divmod(number, abreast)
        centre = (
            left + column * (wide + 2) + 0.5 * wide,
            top - row * (wide / ASPECT + 2) - 0.5 * wide / ASPECT,
        )
        each.draw(node, centre, wide, wide / ASPECT)


def _halves(name: str) -> tuple[str, str]:
    spaces = [place for place, letter in enumerate(name) if letter == " "]
    cut = min(spaces, key=lambda place: abs(2 * place - len(name)), default=len(name) // 2)
    return name[:cut], name[cut:].lstrip()


@dataclass(frozen=True)
class Nameplate(Widget):
    art: Art
    above: str
    name: str
    below: str
    ribbons: tuple[Art, ...] = ()
    side: float = 120.0
    """Of the portrait."""

    def height(self) -> float:
        return self.side + 18.0

    def draw(self, node: Node, width: float, keys: KeyNames) -> None:
        self.art.draw(node, (0.5 * self.side, -10 - 0.5 * self.side), self.side, self.side)
        x = self.side + 14
        room, above = width - x, self.above.upper()
        Label(node, (x, -18), size_to_fit(above, 12, room), above, SETTING, "left", width=room)
        if (size := size_to_fit(self.name, 25, room)) > _LEAST_ON_ONE_LINE:
            Label(node, (x, -41), size, self.name, WHITE, "left", width=room)
        else:
            for y, half in zip((-34, -50), _halves(self.name), strict=True):
                Label(node, (x, y), size_to_fit(half, 16, room), half, WHITE, "left", width=room)
        Label(node, (x, -67), size_to_fit(self.below, 15, room), self.below, MUTED, "left", width=room)
        draw_rack(node, self.ribbons, x, -81, room, max(int((self.side - 68) / 15), 1))


@dataclass(frozen=True)
class Cited(Widget):
    """Two lines beside a portrait or a ribbon."""

    art: Art
    first: str
    second: str
    is_ribbon: bool = True
    colour: Colour = MUTED
    """Of the second line."""

    def height(self) -> float:
        return 44.0

    def draw(self, node: Node, width: float, keys: KeyNames) -> None:
        self.art.draw(node, (24, -22), *((48, 48 / ASPECT) if self.is_ribbon else (38, 38)))
        for y, size, text, colour in ((-13, 16, self.first, WHITE), (-31, 14, self.second, self.colour)):
            Label(node, (58, y), size_to_fit(text, size, width - 58), text, colour, "left", width=width - 58)


@dataclass(frozen=True)
class TableRow(Widget):
    cells: tuple[str, ...]
    shares: tuple[float, ...]
    """Of the width, for each cell. One that is negative is set to the right."""
    colour: Colour = WHITE

    def height(self) -> float:
        return 28.0

    def draw(self, node: Node, width: float, keys: KeyNames) -> None:
        x = 0.0
        for text, share in zip(self.cells, self.shares, strict=True):
            room = abs(share) * width
            place = (x if share > 0 else x + room, -14)
            Label(node, place, 15, text, self.colour, "left" if share > 0 else "right", width=room - 8)
            x += room
        Sketch().line([(0, -28), (width, -28)], FAINT, 0.6).attach(node)


@dataclass(frozen=True)
class Gallery(Widget):
    """Square pictures in rows. Left and right go through them all."""

    label: str
    pictures: tuple[Art, ...]
    chosen: int
    choose: Callable[[int], object] = field(compare=False)
    abreast: int = 8
    cell: float = 70.0

    @property
    def takes_the_cursor(self) -> bool:
        return True

    def height(self) -> float:
        return self.cell * -(-len(self.pictures) // self.abreast)

    def draw(self, node: Node, width: float, keys: KeyNames) -> None:
        step = width / self.abreast
        side = min(step, self.cell) - 8
        for number, each in enumerate(self.pictures):
            row, column = divmod(number, self.abreast)
            each.draw(node, centre := ((column + 0.5) * step, -(row + 0.5) * self.cell), side, side)
            if number == self.chosen:
                Sketch().box(centre, side + 3, side + 3, WHITE, 6, 3).attach(node)

    def turn(self, step: int) -> bool:
        self.choose((self.chosen + step) % len(self.pictures))
        return True

    def confirm(self) -> None:
        self.turn(self.abreast)

    def click(self, across: float, down: float) -> None:
        column = min(max(int(across * self.abreast), 0), self.abreast - 1)
        self.choose(
            min(int(down * self.height() / self.cell) * self.abreast + column, len(self.pictures) - 1)
        )
