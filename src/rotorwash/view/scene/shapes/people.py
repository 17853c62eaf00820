"""People's meshes. Each stands on the origin and faces +Y."""

import math
from typing import Literal, NamedTuple

import numpy as np

from rotorwash.content.techref.lifting import PersonLook
from rotorwash.view.scene.shapes.mesh import Mesh, Paint, bar, block, joined, painted

Posture = Literal["standing", "waving", "walking", "hanging", "litter", "borne", "hoisted"]
PHASES = 8
"""Of a stride or a wave."""
LITTER_BRIDLE_M, HANDS_UP_M = 1.3, 2.0
"""How far above its origin a line holds a litter, and someone upright."""

_SKIN: Paint = (0.8, 0.6, 0.46, 0.0)
_DARK: Paint = (0.12, 0.12, 0.13, 0.0)
_STRETCHER: Paint = (0.95, 0.42, 0.1, 0.0)
_DRESSING: Paint = (0.93, 0.93, 0.9, 0.0)
_SHROUD: Paint = (0.17, 0.19, 0.2, 0.0)
_HIP_M, _SHOULDER_M = 0.9, 1.44


class _Dress(NamedTuple):
    coat: Paint
    trousers: Paint
    hat: Paint


# Lighter than the real things, which are made not to be seen.
_DRESS: dict[PersonLook, _Dress] = {
    "soldier": _Dress((0.62, 0.56, 0.4, 0.0), (0.5, 0.46, 0.33, 0.0), (0.4, 0.4, 0.28, 0.0)),
    "aircrew": _Dress((0.95, 0.45, 0.12, 0.0), (0.38, 0.46, 0.36, 0.0), _DRESSING),
    "civilian": _Dress((0.8, 0.18, 0.16, 0.0), (0.2, 0.3, 0.52, 0.0), (0.25, 0.17, 0.1, 0.0)),
}


def person_mesh(look: PersonLook, posture: Posture, phase: int = 0, is_dead: bool = False) -> Mesh:
    swing = math.sin(math.tau * phase / PHASES)
    match posture:
        case "standing":
            return _body(look, (0.0, 0.0), (0.1, 0.1))
        case "waving":
            return _body(look, (0.0, 0.0), (2.9, 2.9), 0.45 + 0.35 * swing)
        case "walking":
            return _body(look, (0.6 * swing, -0.6 * swing), (-0.7 * swing, 0.7 * swing))
        case "hanging":
            return _body(look, (0.5, 0.3), (2.7, 2.7), -0.3).moved((0.0, -0.22, 0.0))
        case "borne":
            bearer = _body("soldier", (0.4 * swing, -0.4 * swing), (0.0, 0.0), 0.15)
            bearers = (bearer.moved((0.0, along_m, 0.0)) for along_m in (-1.3, 1.3))
            return joined([_litter(look, is_dead).moved((0.0, 0.0, 0.68)), *bearers])
        case "hoisted":
            legs = ([(x, y, 0.15), (0.0, 0.0, LITTER_BRIDLE_M)] for x in (-0.3, 0.3) for y in (-0.7, 0.7))
            return joined([_litter(look, is_dead), *(painted(bar(leg, 0.02, 3), _DARK) for leg in legs)])
    return _litter(look, is_dead)


def _body(
    look: PersonLook, legs_rad: tuple[float, float], arms_rad: tuple[float, float], spread: float = 0.1
) -> Mesh:
    """Each limb swings forward from straight down."""
    dress = _DRESS[look]
    brim_m = 0.115 if look == "civilian" else 0.15
    parts = [
        painted(block((-0.19, 0.19), (-0.12, 0.12), (_HIP_M - 0.05, 1.5), (-0.24, 0.24)), dress.coat),
        painted(block((-0.095, 0.095), (-0.1, 0.11), (1.5, 1.7)), _SKIN),
        painted(block((-brim_m, brim_m), (-brim_m, brim_m), (1.67, 1.81), *[(-0.08, 0.08)] * 2), dress.hat),
    ]
    for side, leg_rad, arm_rad in zip((-1.0, 1.0), legs_rad, arms_rad, strict=True):
        parts.append(_limb((0.1 * side, 0.0, _HIP_M), leg_rad, 0.03 * side, _HIP_M, 0.11, dress.trousers))
        parts.append(_limb((0.28 * side, 0.0, _SHOULDER_M), arm_rad, spread * side, 0.66, 0.07, dress.coat))
    if look == "soldier":
        parts.append(painted(block((-0.17, 0.17), (-0.32, -0.12), (1.0, 1.45)), dress.hat))
        parts.append(painted(bar([(0.2, 0.17, 1.35), (-0.25, 0.2, 0.8)], 0.035, 4), _DARK))
    return joined(parts)


def _limb(
    joint_m: tuple[float, float, float],
    swing_rad: float,
    out: float,
    length_m: float,
    radius_m: float,
    paint: Paint,
) -> Mesh:
    way = np.array([out, math.sin(swing_rad), -math.cos(swing_rad)])
    return painted(bar([joint_m, joint_m + way * (length_m / np.linalg.norm(way))], radius_m, 4), paint)


def _litter(look: PersonLook, is_dead: bool) -> Mesh:
    """The dead are covered."""
    poles = painted(bar([(0.3, -1.25, 0.13), (0.3, 1.25, 0.13)], 0.03, 4), _DARK).with_mirror_image()
    bed = painted(block((-0.33, 0.33), (-1.02, 1.02), (0.06, 0.16)), _STRETCHER)
    if is_dead:
        shroud = block((-0.3, 0.3), (-0.96, 0.96), (0.16, 0.4), (-0.17, 0.17), (-0.85, 0.88))
        return joined([poles, bed, painted(shroud, _SHROUD)])
    blanket = block((-0.25, 0.25), (-0.92, 0.15), (0.16, 0.36), (-0.16, 0.16), (-0.88, 0.15))
    chest = block((-0.27, 0.27), (0.15, 0.62), (0.16, 0.39), (-0.2, 0.2))
    head = block((-0.1, 0.1), (0.64, 0.88), (0.16, 0.38))
    return joined(
        [poles, bed, painted(blanket, _DRESSING), painted(chest, _DRESS[look].coat), painted(head, _SKIN)]
    )
