"""Paints flat shapes on a square that is 100 across, with x from the middle and y from the top."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageChops, ImageColor, ImageDraw

Point = tuple[float, float]
Mask = Image.Image

_FINER = 2
_STEPS = np.linspace(0.0, 1.0, 10, endpoint=False)[:, None]


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(one + (two - one) * share):02x}" for one, two in pairs)


def flipped(points: Sequence[Point], side: int = -1) -> list[Point]:
    return [(side * x, y) for x, y in points]


def mirrored(half: Sequence[Point]) -> list[Point]:
    """The whole outline, from its right half."""
    return [*half, *flipped([each for each in reversed(half) if each[0]])]


def both(one: Mask, other: Mask) -> Mask:
    return ImageChops.darker(one, other)


def either(one: Mask, other: Mask) -> Mask:
    return ImageChops.lighter(one, other)


def without(one: Mask, other: Mask) -> Mask:
    return ImageChops.subtract(one, other)


class Brush:
    """A curve passes through each of its points, and a point that is given twice is a corner."""

    def __init__(self, pixels: int, ground: str) -> None:
        self._pixels, self._scale = pixels, _FINER * pixels / 100
        self._image = Image.new("RGB", (_FINER * pixels,) * 2, ground)

    def shape(self, points: Sequence[Point]) -> Mask:
        mask = Image.new("L", self._image.size)
        ImageDraw.Draw(mask).polygon(self._placed(_curve([points[-1], *points, *points[:2]])), 255)
        return mask

    def ovals(self, *ovals: tuple[float, float, float, float]) -> Mask:
        """Each is a centre and two radii."""
        draw = ImageDraw.Draw(mask := Image.new("L", self._image.size))
        for x, y, across, down in ovals:
            draw.ellipse(self._placed([(x - across, y - down), (x + across, y + down)]), 255)
        return mask

    def stroke(self, points: Sequence[Point], width: float) -> Mask:
        mask = self.ovals(*((*each, width / 2, width / 2) for each in (points[0], points[-1])))
        line = self._placed([*_curve([points[0], *points, points[-1]]), points[-1]])
        ImageDraw.Draw(mask).line(line, 255, max(round(width * self._scale), 1), "curve")
        return mask

    def fill(self, mask: Mask, colour: str, opacity: float = 1.0) -> Mask:
        if box := mask.getbbox():
            part = mask.crop(box)
            self._image.paste(
                colour, box, part if opacity == 1.0 else part.point(lambda v: round(v * opacity))
            )
        return mask

    def model(self, mask: Mask, colour: str, depth: float = 3.0) -> Mask:
        """Fill it as a solid that is lit from the upper left."""
        self.fill(mask, colour)
        self.fill(without(mask, self.moved(mask, -depth, 0.0)), "#1a1030", 0.2)
        self.fill(without(mask, self.moved(mask, 0.3 * depth, 0.25 * depth)), "#ffffff", 0.16)
        return mask

    def moved(self, mask: Mask, right: float, down: float) -> Mask:
        moved = Image.new("L", mask.size)
        moved.paste(mask, (round(right * self._scale), round(down * self._scale)))
        return moved

    def picture(self, corner: float) -> Image.Image:
        rounded, size = Image.new("L", self._image.size), self._image.width - 1
        ImageDraw.Draw(rounded).rounded_rectangle((0, 0, size, size), corner * self._scale, 255)
        picture = self._image.reduce(_FINER)
        picture.putalpha(rounded.reduce(_FINER))
        return picture

    def _placed(self, points: Sequence[Point]) -> list[Point]:
        return [((x + 50) * self._scale, y * self._scale) for x, y in points]


def _curve(points: Sequence[Point]) -> list[Point]:
    """A Catmull-Rom spline. The first point and the last only steer it."""
    knots, t, curve = np.array(points), _STEPS, list[Point]()
    for a, b, c, d in zip(knots, knots[1:], knots[2:], knots[3:], strict=False):
        span = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
        curve += [tuple(b)] if (b == c).all() else map(tuple, span.tolist())
    return curve
