"""Turns vectors and axes as `base.vector` does, in a fraction of the time that it takes uncompiled."""

from rotorwash.base.vector import Axes, Vec3


def nested(outer: Axes, inner: Axes) -> Axes:
    """Axes that are given within others, as the parent of those sees them."""
    return Axes(*all_out_of(outer, *inner))


def all_out_of(axes: Axes, *vectors: Vec3) -> list[Vec3]:
    """As `out_of`, which in plain Python takes eleven calls for each."""
    (rx, ry, rz), (fx, fy, fz), (ux, uy, uz) = axes
    return [
        Vec3(rx * x + fx * y + ux * z, ry * x + fy * y + uy * z, rz * x + fz * y + uz * z)
        for x, y, z in vectors
    ]
