"""Each of the gyro's oddities, worked through from its statement in docs/flight-model.md."""

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rotorwash import GyroStatus
from rotorwash.base.vector import Vec3, store, vec
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.content.techref.gyro import GyroSpec
from rotorwash.sim.feel.gyro import new_gyro
from rotorwash.sim.feel.springs import STEP_S, impulse, step_body, step_eye, torque, yaw_kick
from rotorwash.sim.feel.step import JOINT_THRESHOLD, step_sway, write_joints
from rotorwash.sim.feel.tuning import tune

WIDE, approx = (1.0, 1.0, 1.0), pytest.approx


def fitted(**changes):
    """A table of changes alters that part of the spec."""
    spec = load_catalogue().record("basic-gyro").spec(GyroSpec)
    for name, change in changes.items():
        value = msgspec.structs.replace(getattr(spec, name), **change) if isinstance(change, dict) else change
        spec = msgspec.structs.replace(spec, **{name: value})
    tuning = tune(spec)[0]
    return tuning, new_gyro(tuning)[0]


def test_the_eye_is_pulled_by_both_anchors_and_moves_by_its_velocity_with_no_time_step():
    tuning, gyro = fitted(eye={"upper_m": (0.5, 1.0, 1.0), "lower_m": (-0.1, -1.0, -1.0)})
    store(gyro.eye.place, Vec3(0.1, 0.0, 0.0))
    step_eye(tuning.eye, gyro.eye)
    velocity = (5 * (0.5 - 0.1) + 5 * (-0.1 - 0.1)) / 30
    assert (gyro.eye.velocity.x, gyro.eye.place.x) == approx((velocity, 0.1 + velocity))


def test_damping_overwrites_the_force_and_carries_into_the_next_step():
    tuning, gyro = fitted()
    store(gyro.eye.force, Vec3(0.3, 0.0, 0.0))
    step_eye(tuning.eye, gyro.eye)
    assert (gyro.eye.velocity.x, gyro.eye.force.x) == approx((0.01, -0.1))
    step_eye(tuning.eye, gyro.eye)
    assert gyro.eye.velocity.x == approx(0.01 + (-0.1 - 2 * 5 * 0.01) / 30)


def test_the_anchors_are_the_clamps_and_the_lower_one_comes_last():
    tuning, gyro = fitted(eye={"upper_m": (0.06, 0.05, -0.2), "lower_m": (-0.06, -0.05, 0.3)})
    store(gyro.eye.force, Vec3(900.0, -900.0, 900.0))
    step_eye(tuning.eye, gyro.eye)
    assert vec(gyro.eye.place) == (0.06, -0.05, 0.3)
    assert gyro.eye.velocity.x == approx(30.0)


def test_the_midpoint_of_the_anchors_is_the_steady_eye_offset():
    tuning, gyro = fitted(eye={"upper_m": (0.1, 0.3, 0.0), "lower_m": (0.0, -0.1, -0.2)})
    assert vec(gyro.joints.eye_m) == approx((0.05, 0.1, -0.1))
    store(gyro.eye.place, Vec3(0.0, 0.0, 0.0))
    for _ in range(120):
        step_eye(tuning.eye, gyro.eye)
    assert vec(gyro.eye.place) == approx((0.05, 0.1, -0.1))


def test_the_body_crosses_its_spring_force_and_its_orientation_but_not_its_damping():
    body = {"upper_rad": WIDE, "lower_rad": (-1.0,) * 3, "stiffness": (2, 3, 5), "damping": (7, 11, 13)}
    tuning, gyro = fitted(body=body)
    store(gyro.body.place, Vec3(0.1, 0.2, 0.4))
    step_body(tuning.body, gyro.body)
    x, y, z = 2 * -0.8 / 30, 3 * -0.4 / 30, 5 * -0.2 / 30
    assert vec(gyro.body.velocity) == approx((x, y, z))
    assert vec(gyro.body.force) == approx((-7 * x, -11 * y, -13 * z))
    assert vec(gyro.body.place) == approx((0.1 + z, 0.2 + y, 0.4 + x))


def test_an_impulse_adds_the_negated_direction_to_the_eye():
    tuning, gyro = fitted(exaggeration=2.0)
    store(gyro.eye.force, Vec3(1.0, 1.0, 1.0))
    impulse(tuning, gyro, Vec3(0.6, 0.0, -0.8), 0.5)
    assert vec(gyro.eye.force) == approx((0.4, 1.0, 1.8))
    assert vec(gyro.body.force) == (0.0, 0.0, 0.0)


def test_a_torque_zeroes_y_and_negates_all_that_has_accumulated():
    tuning, gyro = fitted(exaggeration=2.0)
    store(gyro.body.force, Vec3(1.0, 1.0, 1.0))
    torque(tuning, gyro, Vec3(0.6, 0.3, -0.8), 0.5)
    assert vec(gyro.body.force) == approx((-0.4, 0.0, -1.8))


def test_a_yaw_kick_goes_into_both_x_and_y():
    tuning, gyro = fitted(exaggeration=2.0)
    store(gyro.body.force, Vec3(1.0, 2.0, 3.0))
    yaw_kick(tuning, gyro, Vec3(0.6, 0.3, -0.8), 0.5)
    assert vec(gyro.body.force) == approx((0.4, 1.4, 3.0))


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.floats(2.0, 45.0), st.floats(2.0, 12.0))
def test_a_spring_whose_constants_sum_to_under_sixty_dies_away(stiffness, damping):
    assert after_a_nudge(stiffness, damping) < 1e-6


def test_a_spring_just_past_sixty_does_not():
    assert after_a_nudge(50.5, 10.0) > 0.01


def after_a_nudge(stiffness, damping):
    tuning, gyro = fitted(eye={"stiffness": stiffness, "damping": damping})
    impulse(tuning, gyro, Vec3(1.0, 0.0, 0.0), 0.01)
    for _ in range(400):
        step_eye(tuning.eye, gyro.eye)
    return abs(gyro.eye.place.x)


def sways(status, start, **sway):
    tuning, gyro = fitted(sway={"normal": 0.1, "damaged": 0.8, "rate": 3.0} | sway)
    gyro.status, gyro.sway, found = status, start, []
    for _ in range(12):
        step_sway(tuning, gyro)
        found.append(gyro.sway)
    return found


@pytest.mark.parametrize("status", list(GyroStatus)[1:])
def test_sway_moves_at_a_fixed_rate_to_the_damaged_level_plus_the_bias_and_never_overshoots(status):
    assert sways(status, 0.1, bias=0.05) == approx(np.minimum(0.1 + 3.0 * STEP_S * np.arange(1, 13), 0.85))


def test_sway_is_clamped_after_it_has_moved():
    assert sways(GyroStatus.RUNNING, 0.8, least=0.45, greatest=0.6) == approx([0.6, 0.5] + [0.45] * 10)


@pytest.mark.parametrize(
    ("joint", "written"), [("hinge", (0.005, 0, 0)), ("ball", (0.005, 0.01, 0.015)), ("none", (0, 0, 0))]
)
def test_sway_scales_the_joints_own_channel(joint, written):
    tuning, gyro = fitted(sway_joint=joint)
    gyro.sway = 0.5
    write_joints(tuning, gyro, Vec3(0.01, 0.02, 0.03))
    assert vec(gyro.joints.sway_rad) == approx(written)


@pytest.mark.parametrize("joint", ["none", "hinge", "ball", "ball-with-translation"])
def test_only_a_ball_joint_with_translation_takes_the_eye(joint):
    tuning, gyro = fitted(eye_joint=joint)
    gyro.eye.place.x, gyro.body.place.y = 0.01, 0.02
    write_joints(tuning, gyro, Vec3(0.0, 0.0, 0.0))
    assert (gyro.joints.eye_m.x, gyro.joints.tip_rad.y) == ((0.01, 0.02) if "with" in joint else (0, 0))


@pytest.mark.parametrize(("share", "writes"), [(0.9, 0), (1.1, 1)])
def test_a_joint_is_written_only_when_it_has_changed_by_more_than_the_threshold(share, writes):
    tuning, gyro = fitted()
    gyro.sway, gyro.body.place.z = 1.0, share * JOINT_THRESHOLD
    write_joints(tuning, gyro, Vec3(0.0, share * JOINT_THRESHOLD, 0.0))
    assert (gyro.joints.eye_writes, gyro.joints.sway_writes) == (writes, writes)
