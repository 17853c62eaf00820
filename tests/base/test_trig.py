import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rotorwash.base import trig

angles = st.floats(-20.0, 20.0)
lengths = st.floats(-1e9, 1e9).filter(lambda value: value == 0.0 or abs(value) > 1e-100)


def test_sine_and_cosine_agree_with_the_c_library_round_several_turns():
    for step in range(-2000, 2001):
        angle = step * 0.00731
        assert trig.sin(angle) == pytest.approx(math.sin(angle), abs=3e-15)
        assert trig.cos(angle) == pytest.approx(math.cos(angle), abs=3e-15)


def test_the_sine_of_a_tiny_angle_keeps_its_precision():
    assert trig.sin(1e-200) == 1e-200


@given(lengths, lengths)
def test_atan2_agrees_with_the_c_library(y, x):
    assert trig.atan2(y, x + 0.0) == pytest.approx(math.atan2(y, x + 0.0), abs=1e-14)


def test_atan2_is_right_all_round_the_circle():
    for step in range(-314, 315):
        assert trig.atan2(math.sin(step / 100), math.cos(step / 100)) == pytest.approx(step / 100, abs=1e-14)


@given(angles)
def test_wrapping_keeps_the_direction_and_lands_in_range(angle):
    assert abs(trig.wrap_angle(angle)) <= math.pi + 1e-14
    assert 0.0 <= trig.compass_angle(angle) < math.tau
    for wrapped in (trig.wrap_angle(angle), trig.compass_angle(angle)):
        assert math.remainder(wrapped - angle, math.tau) == pytest.approx(0.0, abs=1e-14)


def test_a_hair_west_of_north_is_never_a_whole_turn():
    assert trig.compass_angle(-1e-20) == 0.0


@pytest.mark.parametrize(("east", "north", "degrees"), [(0, 1, 0), (1, 0, 90), (0, -1, 180), (-1, 0, 270)])
def test_a_bearing_is_read_as_on_a_compass(east, north, degrees):
    assert math.degrees(trig.bearing(float(east), float(north))) == pytest.approx(degrees)
