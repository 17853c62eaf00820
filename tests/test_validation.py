"""The flight model against published data."""

import numpy as np
import pytest
from flying import FLEET, TAIL_ROTOR_TYPES

from validation import dynamics, page


@pytest.mark.parametrize(
    ("case", "mean", "worst"),
    [
        ("uh60_hover", 5, 5),
        ("ah1s_hover", 5, 5),
        ("uh60_level", 5, 12),
        ("ah1s_level", 5, 12),
        ("uh60_ground_effect", 0.03, 0.03),
        ("uh60_pitch", 2.5, 2.5),
        ("ah1s_fuel", 2, 3),
        ("harrington", 5, 15),
        ("castles_gray", 8, 20),
    ],
)
def test_the_model_follows_the_data(case, mean, worst):
    errors = page.comparisons()[case].errors
    assert errors.mean() <= mean
    assert errors.max() <= worst


def test_top_speed_and_climb_are_within_a_tenth_wherever_one_is_published():
    rows = page.performances()
    assert len(rows) == 10
    assert [row for row in rows if abs(row.model / row.published - 1) > 0.1] == []


@pytest.mark.parametrize("speed_kt", [0, 40])
def test_the_oh6s_main_derivatives_are_within_a_factor_of_one_and_a_half(speed_kt):
    table = {each.name: each for each in dynamics.oh6_derivatives(speed_kt)}
    for name in dynamics.MAIN_TERMS:
        assert 1 / 1.5 <= table[name].model / table[name].reference <= 1.5, name


@pytest.mark.parametrize("aircraft", FLEET)
def test_with_no_assists_the_hover_is_unstable(aircraft):
    rates = dynamics.step_response(aircraft, "cyclic_forward", 40.0, 1e-4)["rates_radps"]
    swing = np.hypot(rates["x"], rates["y"])
    assert swing[-1200:].max() > 5 * swing[:1200].max()


@pytest.mark.parametrize("aircraft", FLEET)
def test_each_control_moves_each_aircraft_the_way_it_is_named(aircraft):
    def after(control):
        return dynamics.step_response(aircraft, control, 0.7)[-1]

    assert after("collective")["velocity_mps"]["z"] > 0.3
    assert after("cyclic_forward")["rates_radps"]["x"] < -0.02
    assert after("cyclic_right")["rates_radps"]["y"] > 0.02
    assert after("pedal_right")["rates_radps"]["z"] < -0.02


@pytest.mark.parametrize("aircraft", FLEET)
def test_raising_the_collective_yaws_only_a_single_rotor_and_against_its_turning(aircraft):
    yaw_right = -dynamics.step_response(aircraft, "collective", 1.0)[-1]["rates_radps"]["z"]
    assert yaw_right > 0.05 if aircraft in TAIL_ROTOR_TYPES else abs(yaw_right) < 0.02


def test_the_page_is_up_to_date():
    assert page.PAGE.read_text(encoding="utf-8") == page.text(), "run `python -m validation`"
