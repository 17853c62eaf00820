"""The shapes and places of what is overhead: the dome, the stars and the heaped clouds."""

import math

import numpy as np
from numpy.typing import NDArray

from rotorwash.view.scene.action import directions
from rotorwash.view.scene.shapes.mesh import Floats, sheet

_STARS = 1100
_SQUARE_M = 34_000.0
_SIDES = 7
# Of a lump of cloud, from the top down: the radius, the height, and how far upward it faces.
_PROFILE = ((0.6, 0.82, 0.9), (0.98, 0.38, 0.2), (0.85, 0.0, -0.6))
_LUMPS = ((0.0, 0.0, 0.46), (0.42, 0.1, 0.34), (-0.45, -0.06, 0.3), (0.74, -0.05, 0.2), (-0.14, 0.3, 0.28),
          (-0.76, 0.06, 0.17))  # fmt: skip


def dome_triangles() -> Floats:
    # The rings crowd towards the horizon, where the colours change fastest.
    elevations = 0.5 * np.pi * np.concatenate([[-1.0, -0.3], np.linspace(0.0, 1.0, 19) ** 2])[:, None]
    bearings = np.linspace(0.0, 2.0 * np.pi, 49).round(12) % round(2.0 * np.pi, 12)
    level = np.cos(elevations)
    dome = np.broadcast_arrays(level * np.sin(bearings), level * np.cos(bearings), np.sin(elevations))
    return sheet(np.stack(dome, axis=-1))


def star_rows() -> Floats:
    """For the shader `star`. They are made up, and few are bright."""
    bearings, heights, ranks, warmths = np.random.default_rng(12).random((4, _STARS))
    brightness = 0.3 + 0.7 * ranks**4
    tints = np.outer(warmths**2, (0.3, 0.05, -0.35)) + np.array((0.7, 0.8, 1.0))
    places = directions(math.tau * bearings, np.arcsin(0.02 + 0.97 * heights))
    return np.column_stack([places, 1.0 + 1.1 * brightness, tints, brightness])


def cumulus_rows(count: int, base_m: float) -> Floats:
    """For the shader `cumulus`. A larger count keeps the clouds of a smaller, and adds more between them."""
    # Steps of the plastic number's powers spread evenly over a square, however many are taken.
    places_m = _SQUARE_M * (np.outer(np.arange(count), (0.754878, 0.569840)) % 1.0)
    east, north, up, turns, sizes, heights = np.random.default_rng(13).random((count, 6)).T
    places_m += 0.06 * _SQUARE_M * np.column_stack([east, north])
    lengths_m = 450.0 + 850.0 * sizes**2
    shapes = lengths_m, 0.9 * lengths_m, (0.85 + 0.45 * heights) * lengths_m
    return np.column_stack(
        [places_m, base_m + 250.0 * up, math.tau * turns, *shapes, np.full(count, _SQUARE_M)]
    )


def cumulus_mesh() -> tuple[Floats, NDArray[np.int64]]:
    """Flat-bottomed lumps. Each vertex has its place and the way that it faces, which lights one facet."""
    luck = np.random.default_rng(14)
    here, ahead = 1 + np.arange(_SIDES), 1 + (np.arange(_SIDES) + 1) % _SIDES
    last = _SIDES * (len(_PROFILE) - 1)
    faces = [
        np.column_stack([0 * here, here, ahead]),
        np.column_stack([ahead + last, here + last, np.full(_SIDES, last + _SIDES + 1)]),
    ]
    for upper in range(0, last, _SIDES):
        faces.append(np.column_stack([ahead, here, here + _SIDES]) + upper)
        faces.append(np.column_stack([here + _SIDES, ahead + _SIDES, ahead]) + upper)
    lumps = []
    for east, north, size in _LUMPS:
        rings = [np.array([(0.0, 0.0, 1.0, 0.0, 0.0, 1.0)])]
        for index, (radius, height, upward) in enumerate(_PROFILE):
            angles = (np.arange(_SIDES) + 0.5 * index) * (math.tau / _SIDES) + 9.0 * east
            outward = np.column_stack([np.cos(angles), np.sin(angles)])
            radii, heights = luck.uniform(0.9, 1.1, (2, _SIDES, 1))
            facing = np.hstack([outward, np.full((_SIDES, 1), upward)]) / math.hypot(1.0, upward)
            rings.append(np.hstack([outward * radius * radii, height * heights, facing]))
        lump = np.concatenate([*rings, [(0.0, 0.0, 0.0, 0.0, 0.0, -1.0)]])
        lump[:, :3] = size * lump[:, :3] + (east, north, 0.0)
        lumps.append(lump)
    triangles = np.concatenate(faces) + len(lumps[0]) * np.arange(len(lumps))[:, None, None]
    return np.concatenate(lumps), triangles.reshape(-1, 3)
