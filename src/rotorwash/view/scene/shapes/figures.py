"""Solid things that are drawn many times over, and the rows of numbers that place their copies."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rotorwash.base.vector import Vec3
from rotorwash.content.theatres.ground import Ground, heights_at
from rotorwash.view.scene.shapes.mesh import Floats, Mesh

PLACE, HEADING, SIZE, SLOPES, BURNT = slice(0, 3), 3, slice(4, 7), slice(8, 10), 17
TRAVERSE, ELEVATION = 10, 11
"""Columns of `copies`."""

_ORIGIN = Vec3(0.0, 0.0, 0.0)
_LONGEST_SHADOW = 2.0


class Figure(NamedTuple):
    """It stands on the origin and faces +Y. The turret turns about the pivot, and the gun rises too."""

    hull: Mesh | None
    turret: Mesh | None = None
    gun: Mesh | None = None
    pivot_m: Vec3 = _ORIGIN
    muzzle_m: float = 0.0
    """From the pivot."""


def copies(
    places_m: Floats,
    headings_rad: ArrayLike,
    sunlit: ArrayLike,
    *,
    sizes: ArrayLike = 1.0,
    slopes: ArrayLike = 0.0,
    traverses_rad: ArrayLike = 0.0,
    elevations_rad: ArrayLike = 0.0,
    liveries: ArrayLike = 1.0,
    burnt: ArrayLike = 0.0,
    heat: ArrayLike = 0.0,
) -> Floats:
    """Rows for the shader `figure`. Slopes are the rise per metre to the east and to the north."""
    rows = np.zeros((len(places_m), 20))
    rows[:, PLACE], rows[:, HEADING], rows[:, SIZE], rows[:, SLOPES] = places_m, headings_rad, sizes, slopes
    rows[:, TRAVERSE], rows[:, ELEVATION], rows[:, 12:15] = traverses_rad, elevations_rad, liveries
    rows[:, 16], rows[:, BURNT], rows[:, 18] = sunlit, burnt, heat
    return rows


def stains(
    places_m: Floats, headings_rad: ArrayLike, radii_m: ArrayLike, slopes: ArrayLike, tints: ArrayLike
) -> Floats:
    """Rows for the shader `stain`. Radii are across and along, and a tint is a paint and its opacity."""
    rows = np.empty((len(places_m), 12))
    rows[:, :3], rows[:, 3], rows[:, 4:6], rows[:, 6:8], rows[:, 8:] = (
        places_m,
        headings_rad,
        radii_m,
        slopes,
        tints,
    )
    return rows


def shadows(rows: Floats, sizes_m: Floats, toward_light: Vec3) -> Floats:
    """The stains under `copies` of these widths, lengths and heights, which lean away from the light."""
    away = np.array(toward_light[:2]) / -max(toward_light.z, 1.0 / _LONGEST_SHADOW)
    shifts_m = 0.3 * sizes_m[:, 2:] * away
    places_m = rows[:, PLACE] + np.column_stack([shifts_m, (shifts_m * rows[:, SLOPES]).sum(axis=1)])
    radii_m = 0.62 * sizes_m[:, :2] + 0.35 * sizes_m[:, 2:]
    return stains(places_m, rows[:, HEADING], radii_m, rows[:, SLOPES], (0.05, 0.06, 0.09, 0.55))


def slopes_at(ground: Ground, places_m: Floats) -> Floats:
    """Over a few metres, so that a vehicle does not jerk from one triangle of the ground to the next."""
    east, north, west, south = heights_at(
        ground, places_m[:, 0] + [[2.0], [0.0], [-2.0], [0.0]], places_m[:, 1] + [[0.0], [2.0], [0.0], [-2.0]]
    )
    return np.column_stack([(east - west) / 4.0, (north - south) / 4.0])
