"""Structures' meshes, from their look, their material and their size. A roof takes each copy's own colour."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rotorwash.content.techref.works import StructureLook, StructureSpec
from rotorwash.view.scene.shapes.figures import Figure
from rotorwash.view.scene.shapes.mesh import (
    Floats,
    Mesh,
    Paint,
    bar,
    block,
    joined,
    livery,
    painted,
    sheet,
    turned_solid,
)

Colour = tuple[float, float, float]


class Finish(NamedTuple):
    walls: Colour
    roofs: tuple[Colour, ...]


_TILES = ((0.66, 0.3, 0.2), (0.55, 0.26, 0.2), (0.36, 0.38, 0.43), (0.72, 0.42, 0.26))
_CONCRETE = Finish((0.66, 0.65, 0.61), ((0.54, 0.54, 0.51),))
_FINISHES = {
    "canvas": Finish((0.46, 0.47, 0.32), ((0.52, 0.53, 0.36),)),
    "bamboo": Finish((0.62, 0.52, 0.32), ((0.72, 0.62, 0.36), (0.6, 0.52, 0.34))),
    "timber": Finish((0.52, 0.27, 0.2), ((0.45, 0.46, 0.48), (0.38, 0.3, 0.25))),
    "sheet-metal": Finish((0.72, 0.74, 0.74), ((0.56, 0.6, 0.64), (0.58, 0.42, 0.32))),
    "adobe": Finish((0.82, 0.7, 0.52), ((0.62, 0.52, 0.32), *_TILES[::3])),
    "unreinforced-masonry": Finish((0.9, 0.87, 0.79), _TILES),
    "stone": Finish((0.68, 0.66, 0.6), ((0.33, 0.36, 0.42),)),
    "reinforced-masonry": Finish((0.64, 0.42, 0.33), ((0.38, 0.42, 0.38),)),
    "steel-frame": Finish((0.55, 0.59, 0.58), ((0.44, 0.52, 0.47),)),
    "earthworks": Finish((0.5, 0.41, 0.28), ((0.44, 0.44, 0.26),)),
    "hardened": Finish((0.55, 0.55, 0.52), ((0.42, 0.46, 0.32),)),
}
EAVES: dict[StructureLook, float] = {
    "hut": 0.55, "tent": 0.35, "house": 0.62, "barn": 0.55, "church": 0.42, "shed": 0.78, "hangar": 0.6,
}  # fmt: skip
"""For each look with a pitched roof, the share of its height at which that begins."""

_DARK: Paint = (0.1, 0.11, 0.13, 0.0)
WINDOW: Paint = (0.15, 0.2, 0.27, 1.0)
_DOOR: Paint = (0.27, 0.22, 0.18, 0.0)
_FOOTING_M = 8.0
"""Walls go on below the floor, to meet a slope."""
_PROUD_M = 0.03


def finish_of(spec: StructureSpec) -> Finish:
    """A material that a mission brings with it looks like concrete."""
    return _FINISHES.get(spec.material, _CONCRETE)


def roof_height_m(spec: StructureSpec, across_m: float) -> float:
    eave = EAVES.get(spec.look, 1.0)
    ridge = 0.68 if spec.look == "church" else 1.0
    return spec.height_m * (ridge + (eave - ridge) * min(1.0, abs(across_m) / (0.5 * spec.width_m)))


def structure_figure(spec: StructureSpec, *, holed: bool) -> Figure:
    """Its floor is at 0. A `holed` one has lost parts of its roof."""
    walls: Paint = (*finish_of(spec).walls, 0.0)
    if spec.look in EAVES:
        return Figure(joined([*_gabled(spec, walls, holed), *_openings(spec, walls)]))
    return Figure(joined(_works(spec, walls)))


def _gabled(spec: StructureSpec, walls: Paint, holed: bool) -> Iterator[Mesh]:
    x, y = 0.5 * spec.width_m, 0.5 * spec.length_m
    eave_m, ridge_m = roof_height_m(spec, x), roof_height_m(spec, 0.0)
    yield painted(block((-x, x), (-y, y), (-_FOOTING_M, eave_m)), walls)
    yield painted(
        np.array([[(-x, end, eave_m), (x, end, eave_m), (0.0, end, ridge_m)] for end in (-y, y)]), walls
    )
    along, across = (
        np.linspace(-y - 0.3, y + 0.3, 6 if holed else 2),
        np.linspace(0.0, 1.08, 4 if holed else 2),
    )
    slope = sheet(
        [[(x * out, at, ridge_m + (eave_m - ridge_m) * out + 0.02) for at in along] for out in across]
    )
    roof = np.concatenate([slope, slope * (-1.0, -1.0, 1.0)])
    if holed:
        roof = roof[np.linalg.norm(roof.mean(axis=1)[:, :2] / (x, y) - (0.15, -0.25), axis=1) > 0.62]
        yield painted(block((-0.98 * x, 0.98 * x), (-0.98 * y, 0.98 * y), (0.0, eave_m + 0.05)), _DARK)
        for at in along[1:-1]:
            yield painted(
                bar([(-x, at, eave_m - 0.1), (0, at, ridge_m - 0.1), (x, at, eave_m - 0.1)], 0.1, 3), _DOOR
            )
    yield painted(roof, livery())


def _openings(spec: StructureSpec, walls: Paint) -> Iterator[Mesh]:
    """Doors and windows, and what else tells one look from another."""
    x, y, height_m = 0.5 * spec.width_m, 0.5 * spec.length_m, spec.height_m
    eave_m = roof_height_m(spec, x)
    wide = spec.look in ("barn", "shed", "hangar")
    half_m = (0.8 if spec.look == "hangar" else 0.35) * x if wide else min(0.6, 0.5 * x)
    door_m = 0.85 * eave_m if wide else min(2.1, 0.6 * height_m)
    door = sheet([[(side * half_m, -y - _PROUD_M, up) for side in (-1, 1)] for up in (0.0, door_m)])
    yield painted(np.concatenate([door, door * (1.0, -1.0, 1.0)]), _DOOR)
    if spec.look in ("house", "church", "shed"):
        count = max(1, min(8, round(spec.length_m / 3.6)))
        levels_m = (0.42 * eave_m, (0.85 if spec.look == "church" else 0.74) * eave_m)
        for at in (np.arange(count) + 0.5) * (2.0 * y / count) - y:
            pane = sheet([[(x + _PROUD_M, at + side, up) for side in (-0.55, 0.55)] for up in levels_m])
            yield painted(pane, WINDOW).with_mirror_image()
            if spec.look == "house":
                shutters = sheet(
                    [[(x + 0.5 * _PROUD_M, at + side, up) for side in (-1, 1)] for up in levels_m]
                )
                yield painted(shutters, livery(0.85)).with_mirror_image()
    if spec.look == "house":
        yield painted(
            block((0.25 * x, 0.25 * x + 0.7), (0.5 * y, 0.5 * y + 0.7), (eave_m, height_m + 0.3)), walls
        )
    if spec.look == "church":
        half_m, back_m = 0.45 * x, y - 0.9 * x
        tower = ((-half_m, half_m), (back_m, y + 0.01))
        yield painted(block(*tower, (0.0, 0.78 * height_m)), walls)
        yield painted(block(*tower, (0.78 * height_m, 1.1 * height_m), (0, 0), (y - half_m,) * 2), livery())


def _works(spec: StructureSpec, walls: Paint) -> Iterator[Mesh]:
    x, y, height_m = 0.5 * spec.width_m, 0.5 * spec.length_m, spec.height_m

    def tier(paint: Paint, low: float, high: float, bottom: float = 1.0, top: float | None = None) -> Mesh:
        """Narrowed by the same distance all round, which is given as a share of the half width."""
        (across, along), (top_across, top_along) = (
            ((-x * share, x * share), (min(x, y) * (1.0 - share) - y, y - min(x, y) * (1.0 - share)))
            for share in (bottom, bottom if top is None else top)
        )
        return painted(block(across, along, (low * height_m, high * height_m), top_across, top_along), paint)

    footing = -_FOOTING_M / height_m
    if spec.look == "tank":
        size = (x, y, height_m)
        yield painted(turned_solid([(1.0, footing), (1.0, 0.88)], 12) * size, walls)
        yield painted(turned_solid([(1.01, 0.55), (1.01, 0.68)], 12) * size, (0.75, 0.25, 0.18, 0.0))
        yield painted(turned_solid([(1.02, 0.88), (0.1, 1.0)], 12) * size, livery(1.15))
    elif spec.look == "bunker":
        yield from (tier(walls, footing, 0.45), tier(_DARK, 0.45, 0.62, 0.9), tier(walls, 0.62, 0.8))
        yield tier(livery(), 0.8, 1.0, 1.0, 0.75)
    elif spec.look == "bank":
        yield from (
            tier(walls, footing, 0.0),
            tier(walls, 0.0, 0.85, 1.0, 0.5),
            tier(livery(), 0.85, 1.0, 0.5, 0.3),
        )
    elif spec.look == "fence":
        for at in np.linspace(-y, y, min(40, math.ceil(y) + 1)):
            yield painted(bar([(0.0, at, -2.0), (0.0, at, height_m)], 0.09, 3), _DOOR)
        yield from (tier(walls, low, low + 0.14, 0.4) for low in (0.35, 0.75))
    elif spec.look == "tower":
        is_mast = height_m > 10.0 * spec.width_m
        if spec.material in ("timber", "steel-frame", "bamboo"):
            yield painted(_lattice(x, y, height_m * (1.0 if is_mast else 0.78), is_mast), walls)
        else:
            yield tier(walls, footing, 0.78, 0.72)
        if not is_mast:
            yield from (
                tier(walls, 0.76, 0.84),
                tier(_DARK, 0.84, 0.93, 0.88),
                tier(livery(), 0.93, 1.0, 1.1, 0.3),
            )
    else:
        yield from (tier(walls, footing, 0.92), tier(livery(1.4), 0.92, 1.0, 1.15))


def _lattice(x: float, y: float, height_m: float, is_mast: bool) -> Floats:
    corners = np.array([(x, y, 0.0), (-x, y, 0.0), (-x, -y, 0.0), (x, -y, 0.0)])
    levels = [
        corners * (1.0 - (0.8 if is_mast else 0.25) * up) + (0.0, 0.0, up * height_m)
        for up in np.linspace(0.0, 1.0, 7 if is_mast else 4)
    ]
    legs = [
        bar([foot - (0, 0, _FOOTING_M), foot, top], 0.16, 3)
        for foot, top in zip(levels[0], levels[-1], strict=True)
    ]
    braces = [
        bar([low[side], high[side - 1]], 0.08, 3) for low, high in pairwise(levels) for side in range(4)
    ]
    return np.concatenate(legs + braces)


def distant_figure() -> Figure:
    """Any building that is only a few pixels across. It is a metre each way."""
    walls = painted(block((-0.5, 0.5), (-0.5, 0.5), (-0.5, 0.6))[:8], (0.8, 0.77, 0.7, 0.0))
    return Figure(joined([walls, painted(block((-0.5, 0.5), (-0.5, 0.5), (0.6, 1.0), (0, 0))[:6], livery())]))


def rubble_figure() -> Figure:
    """A heap with broken walls and beams in it, a metre each way. It takes the walls' colour."""
    luck = np.random.default_rng(4)
    across, along = np.meshgrid(*[np.linspace(-0.58, 0.58, 7)] * 2)
    inside = np.maximum(np.abs(across), np.abs(along)) < 0.5
    heights = np.where(inside, luck.uniform(0.35, 1.0, inside.shape), -0.6)
    heap = sheet(np.dstack([across, along, heights]) + luck.uniform(-0.05, 0.05, (7, 7, 3)))
    parts = [Mesh(heap, np.array([livery(shade) for shade in luck.uniform(0.35, 0.75, len(heap))]))]
    edge = np.linspace(-0.5, 0.5, 7)
    for turn in range(4):
        tops = luck.uniform(0.2, 0.9, 7) + (turn % 2 + 0.3) * np.maximum(0.0, 3.0 * np.abs(edge) - 0.6)
        stub = sheet(
            [[(0.48, at, up) for at, up in zip(edge, row, strict=True)] for row in (0 * tops - 2, tops)]
        )
        parts.append(painted(stub, livery(0.9)).turned(0.5 * math.pi * turn))
    for _ in range(7):
        ends = luck.uniform((-0.45, -0.45, 0.5), (0.45, 0.45, 1.4), (2, 3))
        beam = sheet([ends, np.add(ends, (0.025, 0.02, 0.08))])
        parts.append(painted(beam, (0.2, 0.16, 0.13, 0.0)))
    return Figure(joined(parts))


def scar_figure() -> Figure:
    """A ragged patch of radius 1, which faces the way that its gun points."""
    angles = np.linspace(0.0, math.tau, 13)
    radii = np.resize([1.0, 0.6, 0.85, 0.5, 0.95, 0.7], 13)
    rim = np.column_stack([radii * np.cos(angles), np.zeros(13), radii * np.sin(angles)])
    fan = np.stack([0.0 * rim[1:], rim[:-1], rim[1:]], axis=1)
    patch = [
        painted(fan, livery(0.5)).moved((0.0, 0.05, 0.0)),
        painted(0.6 * fan, _DARK).moved((0.0, 0.08, 0.0)),
    ]
    return Figure(None, gun=joined(patch))


def crater_figure() -> Figure:
    """The lip of thrown earth, with a radius of 1."""
    luck = np.random.default_rng(5)
    angles = np.arange(9) * (math.tau / 9)
    rings = []
    for radius, height in ((0.0, 0.03), (0.55, 0.04), (0.85, 0.22), (1.3, -0.06)):
        radii = radius * luck.uniform(0.85, 1.15, 9)
        ring = np.column_stack(
            [radii * np.cos(angles), radii * np.sin(angles), height * luck.uniform(0.7, 1.2, 9)]
        )
        rings.append(np.concatenate([ring, ring[:1]]))
    shades = (0.4, 0.65, 1.0)
    return Figure(
        joined(
            painted(sheet(pair), (0.4 * shade, 0.31 * shade, 0.22 * shade, 0.0))
            for pair, shade in zip(pairwise(rings), shades, strict=True)
        )
    )
