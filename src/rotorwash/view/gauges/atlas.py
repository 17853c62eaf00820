"""Small pictures that are painted once, and the one texture that holds them all."""

from collections.abc import Sequence
from functools import cache
from typing import Self

import font_source_sans_pro
from PIL import Image, ImageDraw, ImageFont

from rotorwash.view.drawing.palette import WHITE, Colour
from rotorwash.view.drawing.sketch import Point, polar

TEXELS = 2
"""To a unit of the panel, which is about a pixel of a window 720 high."""
SIZE = (2048, 1024)

# Pillow does not smooth edges, so it paints larger.
_OVERSIZE = 2
_SCALE = TEXELS * _OVERSIZE
_GAP = 8


class Decal:
    """Measured from its centre, x right and y up. Angles are degrees clockwise from straight up."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._image = Image.new("RGBA", (width * _SCALE, height * _SCALE))
        self._pen = ImageDraw.Draw(self._image)

    def line(self, points: Sequence[Point], colour: Colour = WHITE, width: float = 1.5) -> Self:
        self._pen.line([*map(self._pixel, points)], _levels(colour), round(width * _SCALE), "curve")
        return self

    def arc(self, centre: Point, radius: float, span_deg: Point, colour: Colour, width: float) -> Self:
        start, end = span_deg
        points = [polar(start + (end - start) * step / 24, radius, centre) for step in range(25)]
        return self.line(points, colour, width)

    def box(self, centre: Point, width: float, height: float, colour: Colour, radius: float = 0.0) -> Self:
        self._pen.rounded_rectangle(self._bounds(centre, width, height), radius * _SCALE, _levels(colour))
        return self

    def disc(self, centre: Point, radius: float, colour: Colour) -> Self:
        self._pen.ellipse(self._bounds(centre, 2.0 * radius, 2.0 * radius), _levels(colour))
        return self

    def polygon(self, points: Sequence[Point], colour: Colour = WHITE) -> Self:
        self._pen.polygon([*map(self._pixel, points)], _levels(colour))
        return self

    def text(self, centre: Point, size: float, words: str, colour: Colour = WHITE, turn_deg: int = 0) -> Self:
        (x, y), font = self._pixel(centre), _font(size)
        side = round(max(font.getlength(words), font.size) + 2 * _SCALE)
        ink = Image.new("L", (side, side))
        ImageDraw.Draw(ink).text((0.5 * side, 0.5 * side + 0.33 * font.size), words, 255, font, "ms")
        self._pen.bitmap(
            (round(x - 0.5 * side), round(y - 0.5 * side)), ink.rotate(-turn_deg), _levels(colour)
        )
        return self

    def finished(self) -> Image.Image:
        """Its colours are multiplied by its opacity."""
        return self._image.convert("RGBa").reduce(_OVERSIZE)

    def _pixel(self, point: Point) -> Point:
        return (0.5 * self.width + point[0]) * _SCALE, (0.5 * self.height - point[1]) * _SCALE

    def _bounds(self, centre: Point, width: float, height: float) -> tuple[Point, Point]:
        x, y = centre
        return self._pixel((x - width / 2, y + height / 2)), self._pixel((x + width / 2, y - height / 2))


class Atlas:
    """Decals hang in columns."""

    def __init__(self) -> None:
        self.image = Image.new("RGBa", SIZE)
        self._centres: dict[Decal, Point] = {}
        self._left = self._top = self._right = _GAP

    def centre_of(self, decal: Decal) -> Point:
        """In texels from the top left. A decal is added when it is first asked for."""
        if decal not in self._centres:
            image = decal.finished()
            if self._top + image.height > SIZE[1]:
                self._left, self._top = self._right + _GAP, _GAP
            self.image.paste(image, (self._left, self._top))
            self._centres[decal] = self._left + 0.5 * image.width, self._top + 0.5 * image.height
            self._top, self._right = (
                self._top + image.height + _GAP,
                max(self._right, self._left + image.width),
            )
            assert self._right <= SIZE[0]
        return self._centres[decal]


def _levels(colour: Colour) -> tuple[int, ...]:
    return tuple(round(255 * share) for share in colour)


@cache
def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_source_sans_pro.font_files_ttf["SourceSansProSemibold"], size * _SCALE)
