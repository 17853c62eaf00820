"""Decals on a flat board, each of which four numbers can move. The whole board is drawn in one call."""

from panda3d.core import LVecBase4f, PTA_LVecBase4f

from rotorwash.view.drawing.sketch import Point, polar
from rotorwash.view.gauges.atlas import SIZE, TEXELS, Atlas, Decal

MOST_PARTS = 64

_GLYPHS = " 0123456789−.%°"
_CELL = (16, 28)
_GLYPH_SIZE, _ADVANCE = 24.0, 0.53


class Board:
    def __init__(self) -> None:
        self.atlas = Atlas()
        self.corners: list[tuple[float, ...]] = []
        """Three to a triangle: the place about the pivot, the pivot, the part, and the texture's place."""
        self.moves = PTA_LVecBase4f.empty_array(MOST_PARTS)
        """For each part: its turn in degrees, its slide to the right, its picture's scroll, its opacity."""
        self._parts = 0
        self._glyphs = Decal(_CELL[0], _CELL[1] * len(_GLYPHS))
        for index, glyph in enumerate(_GLYPHS):
            size = _GLYPH_SIZE * (0.7 if glyph == "%" else 1.0)
            self._glyphs.text((0.0, (len(_GLYPHS) // 2 - index) * _CELL[1]), size, glyph)

    def add(
        self,
        decal: Decal,
        pivot: Point,
        offset: float = 0.0,
        window: Point | float | None = None,
        scale: float = 1.0,
    ) -> "Part":
        """It lies `offset` above its pivot. A `window`, as a size or a radius, shows only its middle."""
        if isinstance(window, float):
            outline = [polar(9.0 * step, window) for step in range(40)]
        else:
            width, height = window or (decal.width, decal.height)
            outline = [
                (x * width, y * height) for x, y in ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
            ]
        u, v = self.atlas.centre_of(decal)
        for index in range(1, len(outline) - 1):
            for x, y in (outline[0], outline[index], outline[index + 1]):
                in_texture = (u + TEXELS * x) / SIZE[0], (v - TEXELS * y) / SIZE[1]
                self.corners.append((scale * x, scale * y + offset, *pivot, self._parts, *in_texture))
        part = Part(self, self._parts)
        self._parts += 1
        part.set()
        return part

    def figure(self, centre: Point, size: float, length: int) -> "Figure":
        cells = [
            self.add(self._glyphs, centre, window=_CELL, scale=size / _GLYPH_SIZE) for _ in range(length)
        ]
        return Figure(cells, _ADVANCE * size)


class Part:
    def __init__(self, board: Board, index: int) -> None:
        self._moves, self._index = board.moves, index

    def set(self, turn_deg: float = 0.0, slide: float = 0.0, scroll: float = 0.0, shown: float = 1.0) -> None:
        """A `scroll` moves the picture up behind its window."""
        self._moves.set_element(self._index, LVecBase4f(turn_deg, slide, scroll * TEXELS / SIZE[1], shown))


class Figure:
    """A number, centred. One that is too long for it shows as nines."""

    def __init__(self, cells: list[Part], advance: float) -> None:
        self._cells, self._advance = cells, advance
        self.text = "?"

    def set(self, text: str) -> None:
        text = text.replace(",", "")
        if len(text) > len(self._cells):
            text = ("−" if text[0] == "−" else "9").ljust(len(self._cells), "9")
        if text == self.text:
            return
        self.text = text
        for index, (cell, glyph) in enumerate(zip(self._cells, text.ljust(len(self._cells)), strict=True)):
            scroll = (_GLYPHS.index(glyph) - len(_GLYPHS) // 2) * _CELL[1]
            cell.set(0.0, (index - 0.5 * (len(text) - 1)) * self._advance, scroll, glyph != " ")
