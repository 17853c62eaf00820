"""A camera, and how the world falls on its screen."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rotorwash.base.vector import Axes, Vec3
from rotorwash.view.scene.shapes.mesh import Floats

Triple = tuple[float, float, float]


class Viewpoint(NamedTuple):
    """A camera. On its screen the centre is (0, 0), the top edge is y = 1 and the right edge x = `aspect`."""

    position_m: Vec3
    axes: Axes
    focal_length: float
    """In half heights of the screen: one over the tangent of half the field of view from top to bottom."""
    aspect: float

    def project(self, point_m: Triple) -> tuple[float, float] | None:
        """Where a point of the world falls, perhaps off the screen. None if it is behind the camera."""
        (x_m, y_m, z_m), (east_m, north_m, up_m) = point_m, self.position_m
        return self.project_direction((x_m - east_m, y_m - north_m, z_m - up_m))

    def project_direction(self, direction: Triple) -> tuple[float, float] | None:
        """The same for something infinitely far away, such as a point of the horizon."""
        (x, y, z), ((rx, ry, rz), (fx, fy, fz), (ux, uy, uz)) = direction, self.axes
        if (ahead := fx * x + fy * y + fz * z) <= 1e-6 * math.hypot(x, y, z):
            return None
        scale = self.focal_length / ahead
        return scale * (rx * x + ry * y + rz * z), scale * (ux * x + uy * y + uz * z)

    def project_all(self, points_m: Iterable[Triple]) -> list[tuple[float, float] | None]:
        """As `project`, but None for all that are off the screen."""
        (east_m, north_m, up_m), ((rx, ry, rz), (fx, fy, fz), (ux, uy, uz)), focal_length, aspect = self
        places: list[tuple[float, float] | None] = []
        for x, y, z in points_m:
            x, y, z = x - east_m, y - north_m, z - up_m
            half = (fx * x + fy * y + fz * z) / focal_length
            right, up = rx * x + ry * y + rz * z, ux * x + uy * y + uz * z
            places.append(
                (right / half, up / half) if abs(up) < half and abs(right) < aspect * half else None
            )
        return places

    def sizes(self, centres_m: ArrayLike, radii_m: Floats | float) -> Floats:
        """The radius on the screen of each of many balls. It is 0 for those that are off it."""
        right, ahead, up = np.array(self.axes) @ (np.asarray(centres_m) - self.position_m).T
        tall, wide = 1.0 / self.focal_length, self.aspect / self.focal_length
        seen = np.abs(right) - wide * ahead < radii_m * math.hypot(1.0, wide)
        seen &= np.abs(up) - tall * ahead < radii_m * math.hypot(1.0, tall)
        sizes: Floats = seen * self.focal_length * radii_m / np.maximum(ahead, radii_m)
        return sizes


def focal_length_for(field_rad: float, aspect: float) -> float:
    """A narrow window sees more above and below, and never less to the sides than a 4:3 one."""
    return min(1.0, 0.75 * aspect) / math.tan(0.5 * field_rad)
