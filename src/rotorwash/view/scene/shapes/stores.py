"""The meshes of launchers and of the rounds that show. Their sizes are guessed from their weights."""

import math
from functools import cache

import numpy as np

from rotorwash.content.techref.arms import ProjectileSpec
from rotorwash.content.techref.loadout import Store
from rotorwash.view.scene.optics.axes import axes_at
from rotorwash.view.scene.shapes.mesh import Floats, Mesh, Paint, bar, block, joined, painted, turned_solid

DOOR_GUN_REST_RAD = -0.45
"""With no target, its barrel hangs down."""

_DRAB: Paint = (0.27, 0.3, 0.22, 0.1)
_DARK: Paint = (0.1, 0.1, 0.11, 0.05)
_STEEL: Paint = (0.22, 0.23, 0.24, 0.3)
_BAND: Paint = (0.9, 0.72, 0.15, 0.0)
_FACE: Paint = (0.42, 0.44, 0.4, 0.2)
_BORE: Paint = (0.03, 0.03, 0.03, 0.0)
_MOST_SHOWN = 8
_SLENDERNESS = 20.0
"""A missile's length over its radius."""


def round_length_m(shot: ProjectileSpec) -> float:
    return 0.48 * math.cbrt(max(shot.carried_kg, 1.0))


@cache
def missile_mesh() -> Mesh:
    """A metre long, about its middle, and pointing along +Y."""
    radius = 1.0 / _SLENDERNESS
    fin = np.array([[(0.0, -0.2, 0.0), (0.12, -0.5, 0.12), (-0.12, -0.5, -0.12)]])
    return joined(
        [
            painted(_lathed([(radius, -0.5), (radius, 0.26)]), _DRAB),
            painted(_lathed([(radius, 0.26), (radius, 0.32)]), _BAND),
            painted(_lathed([(radius, 0.32), (0.8 * radius, 0.44), (0.2 * radius, 0.5)]), _DARK),
            painted(fin, _DRAB).with_mirror_image(),
        ]
    )


def is_in_shape(store: Store) -> bool:
    """A turret on the centreline is part of the airframe's own shape."""
    return store.built_in and store.place_m.x == 0.0


def rounds_shown(store: Store, rounds: int) -> int:
    """Only missiles on rails or in tubes can be counted from outside."""
    launcher = store.chain.launcher
    if launcher.look not in ("rails", "tubes"):
        return 0
    return math.ceil(rounds * min(1.0, _MOST_SHOWN / launcher.rounds))


def store_mesh(store: Store, shown: int) -> Mesh:
    """In the aircraft's axes, and at rest."""
    axes = axes_at(store.facing_rad, DOOR_GUN_REST_RAD if store.gunner else 0.0)
    mesh = launcher_mesh(store, shown)
    return Mesh(mesh.triangles @ np.array(axes), mesh.paints).moved(store.place_m)


def launcher_mesh(store: Store, shown: int) -> Mesh:
    """About its place on the aircraft, and pointing along +Y."""
    if store.gunner:
        return _door_gun()
    launcher, length_m = store.chain.launcher, round_length_m(store.chain.round)
    parts = [painted(block((-0.04, 0.04), (-0.3, 0.3), (0.0, 0.32), top_along=(-0.36, 0.2)), _DRAB)]
    if launcher.look == "gun":
        barrel_m = 0.3 * math.cbrt(max(launcher.empty_kg, 10.0))
        parts.append(painted(_lathed([(0.04, -0.55), (0.12, -0.35), (0.12, 0.15), (0.06, 0.32)], 8), _DRAB))
        parts.append(painted(bar([(0.0, 0.25, 0.0), (0.0, 0.25 + barrel_m, 0.0)], 0.035), _DARK))
        parts.append(painted(bar([(0.0, 0.15 + barrel_m, 0.0), (0.0, 0.2 + barrel_m, 0.0)], 0.05), _STEEL))
    elif launcher.look == "pod":
        parts += _pod(launcher.rounds)
    else:
        count, gap_m = min(launcher.rounds, _MOST_SHOWN), 3.4 * length_m / _SLENDERNESS
        depth_m = gap_m * ((count - 1) // 2)
        parts.append(
            painted(block((-0.04, 0.04), (-0.4, 0.4), (-0.5 * depth_m - 0.04, 0.5 * depth_m)), _STEEL)
        )
        for index in range(count):
            place_m = ((index % 2 - 0.5) * gap_m * (count > 1), 0.0, 0.5 * depth_m - gap_m * (index // 2))
            if launcher.look == "tubes":
                radius_m = 1.4 * length_m / _SLENDERNESS
                tube = _lathed([(radius_m, -0.5 * length_m), (radius_m, 0.3 * length_m)])
                parts.append(painted(tube, _DRAB).moved(place_m))
            if index < shown:
                parts.append(missile_mesh().scaled(length_m).moved(place_m))
    return joined(parts)


def _pod(rounds: int) -> list[Mesh]:
    """With the mouths of its tubes, in one ring or two about the middle one."""
    radius_m, rings = min(0.4, 0.052 * math.sqrt(rounds)), 1 if rounds < 12 else 2
    pitch_m = 0.92 * radius_m / (rings + 0.5)
    corners = np.exp(1j * np.arange(6) * math.tau / 6)
    tubes = np.concatenate([[0.0], corners, 2.0 * corners, corners + np.roll(corners, 1)])[: 12 * rings - 5]
    outlines = pitch_m * (tubes[:, None] + 0.46j * corners)[:, [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5]]
    mouths = np.stack(np.broadcast_arrays(outlines.real, 0.803, outlines.imag), axis=-1).reshape(-1, 3, 3)
    return [
        painted(_lathed([(0.85 * radius_m, -0.8), (radius_m, -0.68), (radius_m, 0.68)], 10), _DRAB),
        painted(_lathed([(1.02 * radius_m, 0.68), (1.02 * radius_m, 0.8)], 10), _FACE),
        painted(mouths, _BORE),
    ]


def _door_gun() -> Mesh:
    """It swings about the origin, with its belt's box on its left."""
    return joined(
        [
            painted(block((-0.04, 0.04), (-0.2, 0.35), (-0.05, 0.06)), _STEEL),
            painted(block((-0.22, -0.05), (0.05, 0.25), (-0.17, 0.02)), _DRAB),
            painted(block((-0.006, 0.006), (0.86, 0.89), (0.0, 0.07)), _DARK),
            painted(bar([(0.0, 0.35, 0.02), (0.0, 1.0, 0.02)], 0.02, 4), _DARK),
            painted(bar([(0.0, 0.35, -0.025), (0.0, 0.7, -0.025)], 0.018, 4), _STEEL),
        ]
    )


def _lathed(profile: list[tuple[float, float]], sides: int = 6) -> Floats:
    return turned_solid(profile, sides)[..., [0, 2, 1]]
