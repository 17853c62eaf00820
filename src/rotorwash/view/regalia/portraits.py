"""Paints a pilot's head and shoulders."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps

from rotorwash.view.regalia import headwear
from rotorwash.view.regalia.brush import Brush, Mask, both, flipped, mirrored, mixed, without
from rotorwash.view.regalia.sitters import ASSET_SCHEME, SITTERS, Sitter

_INK, _SHADOW = "#20161a", headwear.SKIN_SHADOW
_TURN_S = 1e-5
_SIDES = (-1, 1)
_EYE_X, _EYE_Y = 8.0, 45.0


def portrait(asset: str, pixels: int, is_grey: bool = False) -> Image.Image:
    """An asset that this release lacks is drawn as a silhouette."""
    sitter = SITTERS.get(asset.removeprefix(ASSET_SCHEME))
    with _short_turns():
        picture = _painted(sitter, pixels) if sitter else _silhouette(pixels)
    if not is_grey:
        return picture
    grey = ImageOps.colorize(picture.convert("L"), "#0d1118", "#e4e9ee")
    grey.putalpha(picture.getchannel("A"))
    return grey


@contextmanager
def _short_turns() -> Iterator[None]:
    """Each stroke lets other threads run, and on a first run the compiler would take 5 ms of each."""
    usual_s = sys.getswitchinterval()
    sys.setswitchinterval(_TURN_S)
    try:
        yield
    finally:
        sys.setswitchinterval(usual_s)


def _silhouette(pixels: int) -> Image.Image:
    brush = Brush(pixels, "#1c2733")
    brush.fill(brush.ovals((0, 42, 18, 22), (0, 104, 40, 34)), "#44566a")
    return brush.picture(7)


def _painted(sitter: Sitter, pixels: int) -> Image.Image:
    brush = Brush(pixels, mixed(sitter.backdrop, "#101826", 0.22))
    brush.fill(brush.ovals((0, 48, 44, 44)), sitter.backdrop)
    headwear.paint_behind(brush, sitter)
    _body(brush, sitter)
    headwear.paint_on_shoulders(brush, sitter)
    head = _head(brush, sitter)
    _beard(brush, sitter, head)
    _eyes(brush, sitter)
    _nose_and_mouth(brush, sitter)
    _glasses(brush, sitter)
    headwear.paint_in_front(brush, sitter, head)
    return brush.picture(7)


def _body(brush: Brush, sitter: Sitter) -> None:
    neck, wide, suit = (7.0, 37.0, sitter.suit) if sitter.is_woman else (9.5, 43.0, sitter.suit)
    brush.model(
        brush.shape(
            mirrored([(0, 75), (neck + 3, 75), (wide - 13, 82), (wide - 3, 89), (wide, 106), (0, 110)])
        ),
        suit,
        6,
    )
    vest = mirrored([(0, 74), (neck + 3, 74), (neck + 3, 74), (0, 97)])
    brush.fill(brush.shape(vest), mixed(suit, _INK, 0.65))
    throat = brush.fill(
        brush.shape(mirrored([(0, 56), (neck, 58), (neck, 70), (neck + 0.5, 77), (0, 84)])), sitter.skin
    )
    brush.fill(both(throat, brush.ovals((1.5, 62, 15, 14))), _SHADOW, 0.28)
    for side in _SIDES:
        strap = brush.stroke(flipped([(wide - 17, 81.5), (wide - 19, 92), (wide - 19.5, 104)], side), 5)
        brush.fill(strap, mixed(suit, _INK, 0.45))
        brush.fill(brush.stroke(flipped([(wide - 21, 94), (wide - 17.3, 94.3)], side), 1.6), "#c9cdd2")
        corners = [(neck + 0.3, 72), (neck + 7, 77.5), (neck + 6, 89), (2.0, 87.5), (neck - 1.5, 80)]
        collar = brush.shape(flipped([each for each in corners for _ in range(2)], side))
        brush.fill(brush.moved(collar, 0.4, 1.1), _INK, 0.3)
        brush.fill(collar, mixed(suit, "#ffffff", 0.2 if side < 0 else 0.08))
    brush.fill(brush.stroke([(0, 91), (0, 102)], 0.9), mixed(suit, "#ffffff", 0.35))


def _head(brush: Brush, sitter: Sitter) -> Mask:
    jaw, wide, chin = sitter.jaw, *((17.6, 69.0) if sitter.is_woman else (18.4, 71.0))
    if sitter.hat not in ("helmet", "scarf"):
        for side in _SIDES:
            brush.fill(
                brush.ovals((side * (wide + 0.6), 48, 3.2, 5)),
                mixed(sitter.skin, _SHADOW, 0.14 + 0.06 * side),
            )
    half = [
        (0, 18),
        (13, 22),
        (wide, 35),
        (wide - 0.3, 49),
        (12.5 + 4 * jaw, 60.5),
        (5 + 4 * jaw, chin - 1.8),
        (0, chin),
    ]
    head = brush.fill(brush.shape(mirrored(half)), sitter.skin)
    brush.fill(without(head, brush.moved(head, -3.6, -1.0)), _SHADOW, 0.17)
    cheeks = brush.ovals(*((side * 11, 54, 3.8, 2.4) for side in _SIDES))
    brush.fill(cheeks, "#e0524a", 0.15 if sitter.is_woman else 0.07)
    return head


def _beard(brush: Brush, sitter: Sitter, head: Mask) -> None:
    jowls = [
        (0, 56),
        (6, 56.3),
        (11, 57),
        (15.5, 53),
        (17.2, 44),
        (19, 44),
        (19, 56),
        (16, 67),
        (8, 74.5),
        (0, 76),
    ]
    if sitter.beard == "stubble":
        brush.fill(both(head, brush.shape(mirrored(jowls))), sitter.hair_colour, 0.27)
    elif sitter.beard == "full":
        brush.model(brush.shape(mirrored(jowls)), sitter.hair_colour)
    elif sitter.beard == "goatee":
        brush.fill(
            brush.shape(mirrored([(0, 56.4), (6, 57.4), (8, 63), (6, 70.5), (0, 73)])), sitter.hair_colour
        )
    if sitter.beard in ("full", "goatee"):
        brush.fill(brush.ovals((0, 62, 6.2, 3.1)), sitter.skin)


def _eyes(brush: Brush, sitter: Sitter) -> None:
    opening = 1.7 if sitter.mood == "grin" else 2.0
    brow_colour = mixed(sitter.hair_colour, _INK, 0.35)
    for side in _SIDES:
        x, y = side * _EYE_X, _EYE_Y
        lid = flipped([(_EYE_X - 3.7, y + 0.5), (_EYE_X - 0.3, y - opening), (_EYE_X + 3.9, y)], side)
        white = brush.fill(brush.shape([lid[0], *lid, lid[2], (x, y + opening)]), "#fbf7f2")
        brush.fill(both(white, brush.ovals((x, y - 0.1, 2.1, 2.1))), sitter.eyes)
        brush.fill(brush.ovals((x, y - 0.1, 1.0, 1.0)), _INK)
        brush.fill(brush.ovals((x - 0.8, y - 0.7, 0.5, 0.5)), "#ffffff")
        lashes = [*lid, (side * (_EYE_X + 4.8), y - 0.7)] if sitter.is_woman else lid
        brush.fill(brush.stroke(lashes, 1.0 if sitter.is_woman else 0.75), _INK)
        lift = 1.3 if sitter.mood == "wry" and side > 0 else -0.5 if sitter.mood == "calm" else 0.3
        brow = [(3.8, 40.4 - 0.6 * lift), (9, 39.2 - lift), (13, 40.5 - 0.6 * lift)]
        brush.fill(brush.stroke(flipped(brow, side), 1.2 if sitter.is_woman else 1.9), brow_colour)


def _nose_and_mouth(brush: Brush, sitter: Sitter) -> None:
    wide, y = 2.4 + 1.4 * sitter.jaw, 60.3 if sitter.is_woman else 61.3
    brush.fill(brush.shape([(1.2, 45), (1.2, 45), (wide + 0.4, 53), (0.5, 55), (1.6, 52)]), _SHADOW, 0.16)
    brush.fill(brush.stroke([(-wide, 53.9), (0, 55.1), (wide, 53.9)], 0.9), mixed(sitter.skin, _SHADOW, 0.45))
    lip, line = (
        mixed(sitter.skin, "#a8303c", 0.55 if sitter.is_woman else 0.22),
        mixed(sitter.skin, _SHADOW, 0.8),
    )
    left, right = {"calm": (0.1, 0.1), "smile": (1.1, 1.1), "grin": (1.3, 1.3), "wry": (-0.1, 1.5)}[
        sitter.mood
    ]
    start, end = (-5.6, y - left), (5.6, y - right)
    drop = 4.3 if sitter.mood == "grin" else 2.8
    brush.fill(
        brush.shape(
            [
                start,
                start,
                (-1.8, y - 1.2),
                (0, y - 0.9),
                (1.8, y - 1.2),
                end,
                end,
                (2.6, y + drop - 0.6),
                (-2.6, y + drop - 0.6),
            ]
        ),
        lip,
    )
    if sitter.mood == "grin":
        brush.fill(
            brush.shape([start, start, (0, y - 0.2), end, end, (2.6, y + 2.1), (-2.6, y + 2.1)]), "#fffaf3"
        )
    else:
        brush.fill(brush.stroke([start, (0, y + 0.5), end], 0.75), line)
    if sitter.beard == "moustache":
        half = [(0, 56.4), (4, 56.2), (7.5, 58.5), (8.2, 61), (4, 59.8), (0, 59.2)]
        brush.fill(brush.shape(mirrored(half)), mixed(sitter.hair_colour, _INK, 0.12))


def _glasses(brush: Brush, sitter: Sitter) -> None:
    if not sitter.glasses:
        return
    is_dark = sitter.glasses == "dark"
    rim = "#e3c16b" if is_dark else "#2a2228"
    for side in _SIDES:
        low = 51.2 if is_dark else 49.6
        outline = flipped([(2.6, 42.6), (8.5, 41.5), (14.6, 42.6), (14, 48.4), (9.5, low), (4, 48)], side)
        lens = brush.fill(brush.shape(outline), "#18222e" if is_dark else "#ffffff", 1.0 if is_dark else 0.14)
        glint = brush.stroke([(side * _EYE_X + 1, 40), (side * _EYE_X - 5, 51)], 2)
        brush.fill(both(lens, glint), "#ffffff", 0.2)
        brush.fill(brush.stroke([*outline, outline[0]], 0.85), rim)
        brush.fill(brush.stroke(flipped([(0, 43), (2.6, 43.4)], side), 0.85), rim)
        brush.fill(brush.stroke(flipped([(14.8, 43.2), (18.2, 43.6)], side), 0.85), rim)
