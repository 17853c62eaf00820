"""Vectors and rotations. The world is x east, y north, z up; a body is x right, y forward, z up."""

import math
import operator
from typing import NamedTuple

from rotorwash.base.kernel import kernel, operator_of
from rotorwash.base.trig import atan2, bearing, cos, hypot, sin


class Vec3(NamedTuple):
    x: float
    y: float
    z: float

    def __add__(self, other: "Vec3") -> "Vec3":  # type: ignore[override]
        return Vec3(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: "Vec3") -> "Vec3":
        return Vec3(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, other: float) -> "Vec3":  # type: ignore[override]
        return Vec3(self.x * other, self.y * other, self.z * other)

    # Without this, `2 * v` would repeat the tuple. Compiled code puts the vector first.
    def __rmul__(self, other: float) -> "Vec3":  # type: ignore[override]
        return self * other


operator_of(Vec3, operator.add, operator.iadd)(Vec3.__add__)
operator_of(Vec3, operator.sub, operator.isub)(Vec3.__sub__)
operator_of(Vec3, operator.mul, operator.imul)(Vec3.__mul__)


class Quat(NamedTuple):
    """A unit quaternion that turns a body's axes into the world's."""

    w: float
    x: float
    y: float
    z: float


class Axes(NamedTuple):
    """A frame's three unit vectors, as its parent frame sees them."""

    right: Vec3
    forward: Vec3
    up: Vec3


class StoredVec3:
    """A vector as a field of a record."""

    x: float
    y: float
    z: float


class StoredQuat:
    w: float
    x: float
    y: float
    z: float


@kernel
def vec(stored: StoredVec3) -> Vec3:
    return Vec3(stored.x, stored.y, stored.z)


@kernel
def store(stored: StoredVec3, value: Vec3) -> None:
    stored.x, stored.y, stored.z = value


@kernel
def quat(stored: StoredQuat) -> Quat:
    return Quat(stored.w, stored.x, stored.y, stored.z)


@kernel
def store_quat(stored: StoredQuat, value: Quat) -> None:
    stored.w, stored.x, stored.y, stored.z = value


@kernel
def dot(a: Vec3, b: Vec3) -> float:
    return a.x * b.x + a.y * b.y + a.z * b.z


@kernel
def cross(a: Vec3, b: Vec3) -> Vec3:
    return Vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)


@kernel
def length(v: Vec3) -> float:
    return math.sqrt(dot(v, v))


@kernel
def unit(v: Vec3) -> Vec3:
    return v * (1.0 / length(v))


@kernel
def axes_of(q: Quat) -> Axes:
    xx, yy, zz = q.x * q.x, q.y * q.y, q.z * q.z
    xy, xz, yz = q.x * q.y, q.x * q.z, q.y * q.z
    wx, wy, wz = q.w * q.x, q.w * q.y, q.w * q.z
    return Axes(
        Vec3(1.0 - 2.0 * (yy + zz), 2.0 * (xy + wz), 2.0 * (xz - wy)),
        Vec3(2.0 * (xy - wz), 1.0 - 2.0 * (xx + zz), 2.0 * (yz + wx)),
        Vec3(2.0 * (xz + wy), 2.0 * (yz - wx), 1.0 - 2.0 * (xx + yy)),
    )


@kernel
def into(axes: Axes, v: Vec3) -> Vec3:
    """A vector of the parent frame, in these axes."""
    return Vec3(dot(axes.right, v), dot(axes.forward, v), dot(axes.up, v))


@kernel
def out_of(axes: Axes, v: Vec3) -> Vec3:
    """A vector in these axes, in the parent frame."""
    return axes.right * v.x + axes.forward * v.y + axes.up * v.z


@kernel
def turned(q: Quat, rotation_rad: Vec3) -> Quat:
    """`q` after a small rotation about its own axes."""
    x, y, z = rotation_rad * 0.5
    qw = q.w - q.x * x - q.y * y - q.z * z
    qx = q.x + q.w * x + q.y * z - q.z * y
    qy = q.y + q.w * y + q.z * x - q.x * z
    qz = q.z + q.w * z + q.x * y - q.y * x
    scale = 1.0 / math.sqrt(qw * qw + qx * qx + qy * qy + qz * qz)
    return Quat(qw * scale, qx * scale, qy * scale, qz * scale)


@kernel
def attitude_from(heading_rad: float, pitch_rad: float, roll_rad: float) -> Quat:
    """Heading as on a compass, then pitch nose up, then roll right side down."""
    ch, sh = cos(0.5 * heading_rad), -sin(0.5 * heading_rad)
    cp, sp = cos(0.5 * pitch_rad), sin(0.5 * pitch_rad)
    cr, sr = cos(0.5 * roll_rad), sin(0.5 * roll_rad)
    return Quat(
        ch * cp * cr - sh * sp * sr,
        ch * sp * cr - sh * cp * sr,
        ch * cp * sr + sh * sp * cr,
        sh * cp * cr + ch * sp * sr,
    )


@kernel
def heading_of(axes: Axes) -> float:
    return bearing(axes.forward.x, axes.forward.y)


@kernel
def pitch_of(axes: Axes) -> float:
    return atan2(axes.forward.z, hypot(axes.forward.x, axes.forward.y))


@kernel
def roll_of(axes: Axes) -> float:
    return atan2(-axes.right.z, axes.up.z)
