"""Turns vectors and axes as `base.vector` does, in a fraction of the time that it takes uncompiled."""

import math

from rotorwash.base.vector import Axes, Vec3

_new = tuple.__new__
"""Half the time of a named tuple's own constructor."""


def nested(outer: Axes, inner: Axes) -> Axes:
    """Axes that are given within others, as the parent of those sees them."""
    return _new(Axes, all_out_of(outer, *inner))


def all_out_of(axes: Axes, *vectors: Vec3) -> list[Vec3]:
    (rx, ry, rz), (fx, fy, fz), (ux, uy, uz) = axes
    return [
        _new(Vec3, (rx * x + fx * y + ux * z, ry * x + fy * y + uy * z, rz * x + fz * y + uz * z))
        for x, y, z in vectors
    ]


def all_into(axes: Axes, *vectors: Vec3) -> list[tuple[float, float, float]]:
    (rx, ry, rz), (fx, fy, fz), (ux, uy, uz) = axes
    return [
        (rx * x + ry * y + rz * z, fx * x + fy * y + fz * z, ux * x + uy * y + uz * z) for x, y, z in vectors
    ]


def axes_at(heading_rad: float, pitch_rad: float, roll_rad: float = 0.0) -> Axes:
    """As `axes_of(attitude_from(...))`, whose own sines are slow and are needed only for exact replay."""
    sh, ch, sp, cp = math.sin(heading_rad), math.cos(heading_rad), math.sin(pitch_rad), math.cos(pitch_rad)
    sr, cr = math.sin(roll_rad), math.cos(roll_rad)
    return Axes(
        _new(Vec3, (ch * cr + sh * sp * sr, ch * sp * sr - sh * cr, -cp * sr)),
        _new(Vec3, (sh * cp, ch * cp, sp)),
        _new(Vec3, (ch * sr - sh * sp * cr, -sh * sr - ch * sp * cr, cp * cr)),
    )
