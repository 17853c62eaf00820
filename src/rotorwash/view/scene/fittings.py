"""Meshes that are the same for every aircraft and mission: the canopy frame, and what stands round a pad."""

import numpy as np

from rotorwash.view.scene.mesh import Floats, Mesh, Paint, bar, joined, painted, sheet, turned_solid

WINDSOCK_POLE_M = 6.0

_FRAME: Paint = (0.27, 0.29, 0.29, 0.0)
_SHIELD: Paint = (0.19, 0.2, 0.21, 0.0)
_PANEL: Paint = (0.12, 0.13, 0.14, 0.0)
_ORANGE: Paint = (1.0, 0.42, 0.12, 0.0)
_WHITE: Paint = (0.93, 0.93, 0.9, 0.0)


def canopy_mesh() -> Mesh:
    """About the pilot's eye, in the cockpit camera's axes. It keeps to the rim of a wide screen."""
    pillar = [(0.70, 0.66, -0.46), (0.80, 0.78, -0.2), (0.72, 0.74, 0.2), (0.56, 0.66, 0.385)]
    roof = [pillar[-1], (0.28, 0.7, 0.425), (0.0, 0.71, 0.435)]
    frame = np.concatenate([bar(pillar, 0.015), bar(roof, 0.015)])
    # The glare shield falls away at the sides, where the pilot looks down to land.
    brow = np.array([(0.0, 0.86, -0.405), (0.2, 0.85, -0.407), (0.36, 0.82, -0.415), (0.46, 0.76, -0.47)])
    lip = brow * (1.0, 0.8, 1.0) + (0.0, 0.0, 0.035)
    parts = [
        painted(frame, _FRAME),
        painted(sheet([brow, lip]), _SHIELD),
        painted(bar(lip, 0.007), _FRAME),
        painted(sheet([lip, lip - (0.0, 0.0, 0.3)]), _PANEL),
    ]
    return joined(parts).with_mirror_image()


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
