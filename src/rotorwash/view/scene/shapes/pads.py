"""The meshes of a pad: its apron, its cones and its windsock."""

import numpy as np

from rotorwash.view.scene.shapes.mesh import Floats, Mesh, Paint, bar, joined, painted, turned_solid

WINDSOCK_POLE_M = 6.0

_ORANGE: Paint = (1.0, 0.42, 0.12, 0.0)
_WHITE: Paint = (0.93, 0.93, 0.9, 0.0)


def apron_radius_m(pad_radius_m: float) -> float:
    return min(pad_radius_m, max(12.0, 0.5 * pad_radius_m))


def disc_triangles(radius_m: float, sides: int, rise: float = 0.0) -> Floats:
    """A fan about the origin, whose rim is higher by `rise` for each metre of the radius."""
    angles = (np.arange(sides + 1) + 0.5) * (2.0 * np.pi / sides)
    rim = radius_m * np.stack([np.cos(angles), np.sin(angles), np.full(sides + 1, rise)], axis=1)
    return np.stack([np.zeros((sides, 3)), rim[:-1], rim[1:]], axis=1)


def boundary_mesh(radius_m: float) -> Mesh:
    """Cones round the edge of the ground that counts as the pad."""
    cone = joined(
        [
            painted(turned_solid([(0.32, 0.0), (0.19, 0.3)], 6), _ORANGE),
            painted(turned_solid([(0.19, 0.3), (0.05, 0.62)], 6), _WHITE),
        ]
    )
    return joined(cone.moved(place) for place in disc_triangles(radius_m, 16)[:, 1])


def windsock_pole_mesh() -> Mesh:
    return painted(bar([(0.0, 0.0, -3.0), (0.0, 0.0, WINDSOCK_POLE_M)], 0.07), _WHITE)


def windsock_mesh() -> Mesh:
    """Streaming along +Y from the origin."""
    stripes = []
    for index in range(5):
        profile = [(0.5 - 0.055 * at, 0.1 + 0.75 * at) for at in (index, index + 1)]
        stripes.append(painted(turned_solid(profile, 8)[..., [0, 2, 1]], _WHITE if index % 2 else _ORANGE))
    return joined(stripes)
