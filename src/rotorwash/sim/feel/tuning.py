"""The gyro's figures as a record for kernels."""

from typing import get_args

from rotorwash.base.tables import Table, new_table
from rotorwash.base.vector import StoredVec3, Vec3, store, vec
from rotorwash.content.techref.gyro import GyroSpec, Joint

NO_JOINT, HINGE, BALL, BALL_WITH_TRANSLATION = range(len(get_args(Joint)))


class Anchors:
    upper: StoredVec3
    lower: StoredVec3
    stiffness: StoredVec3
    damping: StoredVec3


class Tuning:
    exaggeration: float
    eye_joint: int
    sway_joint: int
    eye: Anchors
    body: Anchors
    normal_sway: float
    damaged_sway: float
    sway_bias: float
    sway_rate: float
    least_sway: float
    greatest_sway: float
    sway_reach_rad: float
    rotor_buffet: float
    translation_buffet: float
    ring_buffet: float
    stall_buffet: float
    touchdown: float
    fatal_heat: float
    cooling: float


def tune(spec: GyroSpec) -> Table[Tuning]:
    table = new_table(Tuning, 1)
    row, eye, body, sway, buffet = table[0], spec.eye, spec.body, spec.sway, spec.buffet
    row.exaggeration, row.touchdown = spec.exaggeration, spec.touchdown
    row.fatal_heat, row.cooling = spec.fatal_heat, spec.cooling
    row.eye_joint, row.sway_joint = map(get_args(Joint).index, (spec.eye_joint, spec.sway_joint))
    _set(row.eye, eye.upper_m, eye.lower_m, (eye.stiffness,) * 3, (eye.damping,) * 3)
    _set(row.body, body.upper_rad, body.lower_rad, body.stiffness, body.damping)
    row.normal_sway, row.damaged_sway, row.sway_bias = sway.normal, sway.damaged, sway.bias
    row.sway_rate, row.least_sway, row.greatest_sway = sway.rate, sway.least, sway.greatest
    row.sway_reach_rad = sway.reach_rad
    row.rotor_buffet, row.translation_buffet = buffet.rotor, buffet.translation
    row.ring_buffet, row.stall_buffet = buffet.vortex_ring, buffet.stall
    return table


def midpoint(anchors: Anchors) -> Vec3:
    """Where its spring comes to rest."""
    return (vec(anchors.upper) + vec(anchors.lower)) * 0.5


def _set(anchors: Anchors, *vectors: tuple[float, float, float]) -> None:
    fields = anchors.upper, anchors.lower, anchors.stiffness, anchors.damping
    for field, vector in zip(fields, vectors, strict=True):
        store(field, Vec3(*vector))
