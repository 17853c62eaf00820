"""The hair, hats and helmets of the portraits."""

import math

from rotorwash.view.regalia.brush import Brush, Mask, Point, both, either, flipped, mirrored, mixed, without
from rotorwash.view.regalia.sitters import Hair, Sitter

_DARK, _GOLD = "#1b1f27", "#e6c15f"
SKIN_SHADOW = "#5c1c14"
_SIDES = (-1, 1)
_CAP = mirrored([(0, 16), (13, 19), (19, 29), (19, 44), (19, 44), (16.6, 42), (15, 32), (9, 28), (0, 28)])
_CENTRE_PARTING = mirrored(
    [
        (0, 15),
        (13, 18),
        (19.8, 30),
        (19.5, 47),
        (19.5, 47),
        (15.5, 37),
        (8, 31),
        (0.2, 25),
        (0.2, 25),
        (0, 25),
    ]
)
_FRONTS: dict[Hair, list[Point]] = {
    "buzz": _CAP,
    "afro": _CAP,
    "curls": _CAP,
    "crop": [
        (-19, 45), (-19, 45), (-20.5, 28), (-15, 17), (0, 13.5), (15, 17), (20.5, 28), (19, 45), (19, 45),
        (16, 40), (14.5, 30), (14.5, 30), (7, 31), (5, 29), (-2, 31.5), (-4, 29), (-14.5, 30.5),
        (-14.5, 30.5), (-16, 40),
    ],
    "parted": [
        (-19, 45), (-19, 45), (-21, 29), (-17, 19), (-10, 16.5), (-10, 16.5), (2, 12.5), (16, 17), (21, 29),
        (19, 45), (19, 45), (16.3, 40), (15, 33), (15, 33), (2, 31), (-11, 25.5), (-11, 25.5), (-15, 31),
        (-16.3, 40),
    ],
    "quiff": [
        (-19, 45), (-19, 45), (-20, 29), (-17, 19), (-9, 11.5), (5, 9), (19, 10.5), (19, 10.5), (17.5, 18),
        (20, 29), (19, 45), (19, 45), (16.3, 39), (14, 28.5), (14, 28.5), (0, 28.5), (-14, 27.5),
        (-14, 27.5), (-16.3, 39),
    ],
    "pixie": [
        (-18.5, 51), (-18.5, 51), (-22, 33), (-16, 18), (0, 13.5), (16, 18), (21.5, 32), (18.5, 50),
        (18.5, 50), (15.5, 38), (10, 28), (10, 28), (2, 34), (-8, 37), (-15.5, 38.5), (-15.5, 38.5),
    ],
    "bob": mirrored([
        (0, 14), (15, 18), (22.5, 33), (24, 54), (21, 65), (14, 67), (14, 67), (16.4, 54), (15.5, 36.5),
        (15.5, 36.5), (8, 35.6), (0, 35.4),
    ]),
    "long": [
        (-19, 84), (-19, 84), (-24, 62), (-23, 34), (-15, 17.5), (0, 14), (15, 17.5), (23, 34), (23, 56),
        (25, 72), (20, 85), (20, 85), (15.5, 68), (17, 51), (15, 39), (3, 33), (-6, 25.5), (-6, 25.5),
        (-14.5, 36), (-17, 51), (-15, 68),
    ],
    "bun": _CENTRE_PARTING,
    "braid": _CENTRE_PARTING,
}  # fmt: skip
_COVERING = ("helmet", "scarf", "turban")


def paint_behind(brush: Brush, sitter: Sitter) -> None:
    shaded = mixed(sitter.hair_colour, _DARK, 0.35)
    if sitter.hat == "helmet":
        brush.fill(brush.ovals((0, 47, 24, 22)), _DARK)
    elif sitter.hat in _COVERING:
        return
    elif sitter.hair == "afro":
        brush.model(
            either(brush.ovals((0, 34, 27, 25)), _ring(brush, 34, 25, 23, range(0, 360, 20), 5.5)),
            sitter.hair_colour,
        )
    elif sitter.hair == "curls" and sitter.is_woman:
        brush.model(
            either(brush.ovals((0, 45, 23, 27)), _ring(brush, 45, 22.5, 26, range(0, 360, 20), 6)),
            sitter.hair_colour,
        )
    elif sitter.hair == "bun":
        brush.model(brush.ovals((0, 13, 9.5, 8)), mixed(sitter.hair_colour, _DARK, 0.12))
    elif sitter.hair in ("bob", "long"):
        low = 68 if sitter.hair == "bob" else 88
        brush.fill(brush.shape(mirrored([(0, 20), (20, 30), (21, low - 6), (0, low)])), shaded)


def paint_on_shoulders(brush: Brush, sitter: Sitter) -> None:
    if sitter.hair == "braid":
        for turn in reversed(range(8)):
            knot = brush.ovals((-15 - 0.5 * turn + (turn % 2) * 1.6, 55 + 5.2 * turn, 5 - 0.2 * turn, 4.2))
            brush.model(knot, mixed(sitter.hair_colour, _DARK, 0.14 * (turn % 2)), 2)


def paint_in_front(brush: Brush, sitter: Sitter, head: Mask) -> None:
    if sitter.hat not in _COVERING:
        _hair(brush, sitter, head)
    if sitter.hat:
        _HATS[sitter.hat](brush, sitter.hat_colour, head)


def _hair(brush: Brush, sitter: Sitter, head: Mask) -> None:
    colour = sitter.hair_colour
    if sitter.hair == "bald":
        brush.fill(brush.stroke([(-11, 27), (-7.5, 23.6), (-3, 22.3)], 2), "#ffffff", 0.2)
        return
    hair = brush.shape(_FRONTS[sitter.hair])
    if sitter.hair == "curls":
        hair = either(hair, _ring(brush, 33, 17, 16, range(-90, 91, 20), 5.2))
        hair = either(hair, _ring(brush, 34, 14, 7.5, range(-75, 76, 30), 4.2))
    if sitter.hat in ("cap", "beret"):
        hair = without(hair, brush.ovals((0, 10, 50, 21)))
    if sitter.hair == "buzz":
        brush.fill(both(hair, either(head, brush.moved(head, 0, -1.2))), colour, 0.85)
        return
    brush.fill(both(head, brush.moved(hair, 0.6, 1.6)), SKIN_SHADOW, 0.2)
    if sitter.hair == "afro" or (sitter.hair == "curls" and sitter.is_woman):
        brush.fill(hair, colour)
    else:
        brush.model(hair, colour)
        brush.fill(both(hair, brush.stroke([(-15, 26), (-10, 21), (-3, 19)], 1.6)), "#ffffff", 0.16)


def _ring(brush: Brush, y: float, across: float, up: float, degrees: range, radius: float) -> Mask:
    angles = map(math.radians, degrees)
    return brush.ovals(*((across * math.sin(a), y - up * math.cos(a), radius, radius) for a in angles))


def _worn(brush: Brush, hat: Mask, colour: str, head: Mask) -> Mask:
    brush.fill(both(head, brush.moved(hat, 0.5, 2.0)), SKIN_SHADOW, 0.25)
    return brush.model(hat, colour, 4)


def _microphone(brush: Brush) -> None:
    brush.fill(brush.stroke([(-22, 53), (-19, 62), (-11, 65)], 1.3), _DARK)
    brush.model(brush.ovals((-10, 65, 3.2, 2.2)), "#30363f", 1.5)


def _helmet(brush: Brush, colour: str, head: Mask) -> None:
    half = [
        (0, 9),
        (16, 13),
        (25, 27),
        (27, 48),
        (24, 62),
        (17, 66),
        (17, 66),
        (16.6, 52),
        (16, 39),
        (11, 35),
        (0, 34),
    ]
    _worn(brush, brush.shape(mirrored(half)), colour, head)
    visor = brush.shape(mirrored([(0, 17.5), (13, 19), (20, 25), (20, 33.5), (11, 32), (2.5, 31), (0, 29.5)]))
    brush.fill(visor, "#141b26")
    brush.fill(both(visor, brush.stroke([(-16, 27), (-10, 22.5), (-2, 21)], 2)), "#8fd0ff", 0.55)
    brush.fill(brush.ovals((0, 14.5, 2.4, 1.8)), _DARK)
    for side in _SIDES:
        brush.model(brush.ovals((side * 24, 49, 5, 8.5)), mixed(colour, _DARK, 0.3), 2)
    _microphone(brush)


def _cap(brush: Brush, colour: str, head: Mask) -> None:
    brush.model(
        brush.shape(mirrored([(0, 12), (13, 15), (19.5, 24), (20.5, 35), (20.5, 35), (0, 31)])), colour, 4
    )
    peak = brush.shape(mirrored([(0, 27), (13, 28.5), (22, 36.5), (22, 36.5), (12, 35), (0, 34.2)]))
    _worn(brush, peak, mixed(colour, _DARK, 0.28), head)
    brush.fill(
        brush.shape(mirrored([(0, 19), (2, 20.2), (8, 19.4), (8, 19.4), (5, 22.4), (2, 22.6), (0, 24.2)])),
        _GOLD,
    )


def _beret(brush: Brush, colour: str, head: Mask) -> None:
    _worn(
        brush,
        brush.shape(
            [(19, 33), (20.5, 21), (13, 12), (-6, 13), (-22, 21), (-27, 33), (-20, 36), (-14, 31), (2, 29.5)]
        ),
        colour,
        head,
    )
    brush.fill(brush.stroke([(-17.5, 33.5), (0, 30), (18.3, 32.5)], 2.4), _DARK)
    brush.fill(
        brush.shape([(7, 18.5), (7, 18.5), (13.4, 19), (13.4, 19), (13, 24), (10, 27), (7, 23.6)]), _GOLD
    )


def _headset(brush: Brush, _colour: str, _head: Mask) -> None:
    brush.fill(
        brush.stroke([(-21, 44), (-18.6, 28), (-11, 19), (0, 16.6), (11, 19), (18.6, 28), (21, 44)], 3.2),
        _DARK,
    )
    for side in _SIDES:
        brush.fill(brush.ovals((side * 19.6, 47.5, 3, 8.6)), _DARK)
        brush.model(brush.ovals((side * 23, 47.5, 4.2, 7.6)), "#93b79a", 2)
    _microphone(brush)


def _scarf(brush: Brush, colour: str, head: Mask) -> None:
    whole = brush.shape(
        mirrored([(0, 13), (15, 17), (22.5, 33), (22.5, 56), (19, 72), (20, 80), (10, 87), (0, 89)])
    )
    face = brush.shape(mirrored([(0, 27.5), (10.5, 31), (16.2, 42), (15.6, 54), (10, 65), (0, 69.5)]))
    brush.fill(both(head, without(face, brush.moved(face, 0, 3))), mixed(colour, _DARK, 0.5))
    brush.fill(scarf := without(whole, face), colour)
    brush.fill(without(scarf, brush.moved(whole, -4, 0)), _DARK, 0.22)
    for fold in ([(19, 58), (9, 73), (-12, 79)], [(18, 72), (8, 81), (-4, 84)]):
        brush.fill(both(scarf, brush.stroke(fold, 1)), _DARK, 0.3)


def _turban(brush: Brush, colour: str, head: Mask) -> None:
    half = [
        (0, 7),
        (13, 10),
        (22, 22),
        (23, 36),
        (19, 48),
        (19, 48),
        (15, 38),
        (7, 32),
        (0.2, 28),
        (0.2, 28),
        (0, 28),
    ]
    turban = _worn(brush, brush.shape(mirrored(half)), colour, head)
    for side, rise in ((1, 0), (1, 6), (1, 12), (-1, 5), (-1, 11)):
        fold = [
            (23, 42 - rise),
            (12, 31 - rise),
            (-6 if side > 0 else 3, 21 - rise if side > 0 else 25 - rise),
        ]
        brush.fill(both(turban, brush.stroke(flipped(fold, side), 0.8)), "#ffffff", 0.2)


_HATS = {
    "helmet": _helmet,
    "cap": _cap,
    "beret": _beret,
    "headset": _headset,
    "scarf": _scarf,
    "turban": _turban,
}
