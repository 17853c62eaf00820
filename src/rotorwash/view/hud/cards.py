"""Cards that stop the game to say something: the objectives, the keys, the outcome."""

from functools import lru_cache
from typing import NamedTuple

from panda3d.core import GraphicsOutput

from rotorwash.view.drawing.canvas import LEAST_SIZE, Canvas, Node, group, move
from rotorwash.view.drawing.palette import FAINT, MUTED, SETTING, SOLID_PANEL, WHITE, Colour, faded
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import LINE_HEIGHT, KeyNames, Label, keyed_line, wrapped_lines

_WIDTH, _MARGIN = 640.0, 32.0
_INNER = _WIDTH - 2.0 * _MARGIN
_ASIDE = 330.0
_LEAST_COLUMN = 130.0
_LEAF_HEIGHT = 290.0
_BODY_SIZE, _PAGE_LINES = 17, 10


class Entry(NamedTuple):
    """An item of the column beside a card."""

    text: str
    detail: str = ""
    colour: Colour = MUTED
    group: str = ""


class Leaf(NamedTuple):
    """One page of a card of keys."""

    title: str
    keys: tuple[str, ...]
    note: str = ""


class Card(NamedTuple):
    """In `choices` and a leaf's `keys`, each `{action}` is drawn as its key. Other text is as it is."""

    heading: str
    title: str
    body: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    choices: tuple[str, ...] = ()
    accent: Colour = SETTING
    page: int = 0
    """Which of the body's `pages`, or of the `leaves`, is shown."""
    aside: tuple[Entry, ...] = ()
    leaves: tuple[Leaf, ...] = ()


class CardTable:
    """Where one card at a time is laid, over all else."""

    _SORT = 100

    def __init__(self, output: GraphicsOutput, keys: KeyNames) -> None:
        self._canvas = Canvas(output, self._SORT)
        self._node, self._keys = self._canvas.anchored(0, 0), keys
        self._card: Card | None = None
        self._named = dict(keys)

    def show(self, card: Card | None) -> None:
        self._canvas.fit()
        if card == self._card and self._named == self._keys:
            return
        self._card, self._named = card, dict(self._keys)
        self._node.node().remove_all_children()
        if card is None:
            return
        behind, page, plate = group(self._node), group(self._node), Sketch()
        height = _MARGIN - self._write(page, card)
        width = _WIDTH + _ASIDE if card.aside else _WIDTH
        height = max(height, _MARGIN - self._write_aside(group(page, _WIDTH - 10, 0.0), card.aside))
        left = _MARGIN - 0.5 * width
        move(page, left, 0.5 * height)
        plate.box((0, 0), width, height, faded(SOLID_PANEL, 0.97), 12)
        if card.aside:
            plate.box((left + _WIDTH - _MARGIN, 0), 1, height - 2 * _MARGIN, FAINT)
        plate.box((left + 24, 0.5 * height - 2), 48, 4, card.accent).attach(behind)
        self._node.set_scale(min(1.0, (LEAST_SIZE[1] - 24.0) / height))

    def _write(self, page: Node, card: Card) -> float:
        """Write from the top down, and return how far down the writing went."""
        Label(page, (0, -34), 13, card.heading.upper(), card.accent, "left", width=_INNER)
        Label(page, (0, -64), 34, card.title, WHITE, "left", width=_INNER)
        y = -92.0
        if card.body:
            y = self._write_body(page, card, y)
        if card.leaves:
            y = self._write_leaf(page, card, y)
        if card.facts:
            x = 0.0
            for index, (name, value) in enumerate(card.facts):
                room = _INNER - x - _LEAST_COLUMN * (len(card.facts) - 1 - index)
                Label(page, (x, y - 12), 12, name.upper(), MUTED, "left")
                written = Label(page, (x, y - 33), 19, value, WHITE, "left", width=room - 24)
                x += max(written.width + 24, min(room, 0.25 * _INNER))
            y -= 58
        Sketch().line([(0, y - 4), (_INNER, y - 4)], FAINT, 1).attach(page)
        x = 0.0
        for template in card.choices:
            line, width = keyed_line(page, template, self._keys, 17)
            move(line, x, y - 34)
            x += width + 22
        return y - 34

    def _write_keys(self, page: Node, templates: tuple[str, ...], y: float) -> float:
        rows = (len(templates) + 1) // 2
        for index, template in enumerate(templates):
            line, _ = keyed_line(page, template, self._keys, 15, MUTED)
            move(line, index // rows * 0.5 * _INNER, y - 14 - index % rows * 27)
        return y - 27 * rows - 10

    def _write_leaf(self, page: Node, card: Card, y: float) -> float:
        x, leaf = 0.0, card.leaves[card.page]
        for each in card.leaves:
            tab = Label(page, (x, y - 12), 17, each.title, WHITE if each is leaf else MUTED, "left")
            if each is leaf:
                Sketch().box((x + 0.5 * tab.width, y - 27), tab.width, 3, card.accent).attach(page)
            x += tab.width + 26
        under = self._write_keys(page, leaf.keys, y - 42)
        Label(page, (0, under - 10), 14, leaf.note, MUTED, "left", width=_INNER, wrap=True)
        return y - _LEAF_HEIGHT

    def _write_aside(self, column: Node, entries: tuple[Entry, ...]) -> float:
        y, width, dots = -14.0, _ASIDE - 64.0, Sketch()
        for entry in entries:
            if entry.group:
                Label(column, (0, y - 20), 12, entry.group.upper(), MUTED, "left")
                y -= 32
            dots.circle((4, y - 12), 4, entry.colour)
            y -= Label(column, (18, y - 12), 16, entry.text, WHITE, "left", width=width, wrap=True).height + 2
            if entry.detail:
                detail = Label(
                    column, (18, y - 8), 14, entry.detail, entry.colour, "left", width=width, wrap=True
                )
                y -= detail.height + 2
        dots.attach(column)
        return y

    def _write_body(self, page: Node, card: Card, y: float) -> float:
        texts = pages(card.body)
        body = Label(page, (0, y - 12), _BODY_SIZE, texts[card.page], WHITE, "left", width=_INNER, wrap=True)
        if len(texts) == 1:
            return y - body.height - 12
        # Every page is as tall as a full one, so that the card stays still as they turn.
        y -= _PAGE_LINES * LINE_HEIGHT * _BODY_SIZE + 14
        turning = f"{{up}}{{down}} Page {card.page + 1} of {len(texts)}"
        line, width = keyed_line(page, turning, self._keys, 15, card.accent)
        move(line, _INNER - width, y)
        return y - 14


def turned(card: Card, steps: int) -> Card:
    """To a later page, or for a negative number an earlier one, as far as there are any."""
    return card._replace(page=min(max(card.page + steps, 0), len(card.leaves or pages(card.body)) - 1))


@lru_cache(maxsize=4)
def pages(body: str) -> tuple[str, ...]:
    """A card's body, in parts that each fit it at a size that can be read."""
    parts: list[list[str]] = []
    for line in wrapped_lines(body, _BODY_SIZE, _INNER):
        if parts and len(parts[-1]) < _PAGE_LINES:
            parts[-1].append(line)
        elif line.strip():
            parts.append([line])
    return tuple("\n".join(lines).rstrip() for lines in parts) or ("",)
