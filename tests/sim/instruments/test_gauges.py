import pytest
from flying import now, start

from rotorwash import Key, Press


@pytest.mark.parametrize(
    ("key", "rate", "angle"),
    [
        (Key.NOSE_UP, "pitch_rate_radps", "pitch_rad"),
        (Key.BANK_RIGHT, "roll_rate_radps", "roll_rad"),
        (Key.YAW_RIGHT, "yaw_rate_radps", "heading_rad"),
    ],
)
def test_near_level_flight_a_body_rate_is_how_fast_its_angle_grows(key, rate, angle):
    sim = start(heading_deg=90)
    sim.step(90, [Press(key)])
    before = now(sim)
    sim.step(1)
    assert getattr(now(sim), rate) > 0.05
    assert getattr(now(sim), rate) == pytest.approx(
        120 * (getattr(now(sim), angle) - getattr(before, angle)), rel=0.05
    )
