import pytest
from hypothesis import given
from hypothesis import strategies as st

from rotorwash.app.play.clock import Clock


@pytest.mark.parametrize("frames_a_second", [10, 30, 60, 144])
def test_every_second_has_120_ticks_at_any_frame_rate(frames_a_second):
    clock = Clock()
    for _ in range(100):
        assert sum(clock.advance(1 / frames_a_second) for _ in range(frames_a_second)) == 120


@given(st.lists(st.floats(0, 0.25), max_size=50))
def test_the_ticks_and_the_blend_add_up_to_the_time_that_has_passed(frames_s):
    clock = Clock()
    ticks = sum(clock.advance(frame_s) for frame_s in frames_s)
    assert 0 <= clock.blend < 1
    assert ticks + clock.blend == pytest.approx(120 * sum(frames_s), abs=1e-5)


def test_a_long_stall_does_not_throw_the_aircraft_ahead():
    assert Clock().advance(60.0) == 30


def test_compression_multiplies_the_ticks_and_stops_at_its_ends():
    clock = Clock()
    clock.shift(99)
    assert clock.advance(0.1) == 16 * 12
    clock.shift(-99)
    assert clock.advance(0.1) == 12
