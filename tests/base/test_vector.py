import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rotorwash.base import vector as v
from rotorwash.base.vector import Vec3

headings, pitches, rolls = st.floats(0.01, 6.27), st.floats(-1.5, 1.5), st.floats(-3.1, 3.1)


def axes(heading_deg=0.0, pitch_deg=0.0, roll_deg=0.0):
    return v.axes_of(v.attitude_from(*map(math.radians, (heading_deg, pitch_deg, roll_deg))))


def test_arithmetic_is_that_of_vectors_and_not_of_tuples():
    a, b = Vec3(1.0, 2.0, 3.0), Vec3(4.0, 6.0, 8.0)
    assert (a + b, b - a, a * 2, 2 * a) == ((5, 8, 11), (3, 4, 5), (2, 4, 6), (2, 4, 6))
    assert (v.dot(a, b), v.cross(a, b)) == (40, (-2, 4, -2))
    assert v.unit(Vec3(0.0, 3.0, 4.0)) == pytest.approx((0, 0.6, 0.8))


def test_heading_ninety_points_the_nose_east():
    assert axes(heading_deg=90).forward == pytest.approx((1, 0, 0), abs=1e-14)


def test_positive_pitch_is_nose_up_and_positive_roll_is_right_side_down():
    assert axes(pitch_deg=30).forward.z == pytest.approx(0.5)
    assert axes(roll_deg=30).right.z == pytest.approx(-0.5)


@given(headings, pitches, rolls)
def test_an_attitude_gives_its_angles_back(heading, pitch, roll):
    frame = v.axes_of(v.attitude_from(heading, pitch, roll))
    found = (v.heading_of(frame), v.pitch_of(frame), v.roll_of(frame))
    assert found == pytest.approx((heading, pitch, roll), abs=1e-12)


@given(headings, pitches, rolls)
def test_axes_are_right_handed_and_a_vector_survives_the_trip_through_them(heading, pitch, roll):
    frame = v.axes_of(v.attitude_from(heading, pitch, roll))
    assert v.cross(frame.right, frame.forward) == pytest.approx(frame.up, abs=1e-13)
    assert v.out_of(frame, v.into(frame, Vec3(1.0, -2.0, 3.0))) == pytest.approx((1, -2, 3))


def test_small_turns_are_about_the_bodys_own_axes_and_add_up():
    attitude = v.attitude_from(math.radians(90), 0.0, 0.0)
    for _ in range(500):
        attitude = v.turned(attitude, Vec3(0.001, 0.0, 0.0))
    assert attitude == pytest.approx(v.attitude_from(math.radians(90), 0.5, 0.0), abs=1e-7)
