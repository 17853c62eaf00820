import pytest
from readouts import frame_with

from rotorwash.base.units import DEGREE
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.frame import Caution
from rotorwash.view.hud.coaching import Prompt, prompt_for

PLAN = load_scenario("first-light").plan
HOVERING = {"agl_m": 20, "waypoint_range_m": 2500, "clearing_climb_mps": -5}
CRUISING = HOVERING | {"agl_m": 80, "airspeed_mps": 42, "ground_speed_mps": 42, "trim_pitch_rad": -5 * DEGREE}
ARRIVING = HOVERING | {"waypoint": len(PLAN.route) - 1, "waypoint_below_m": 20}


@pytest.mark.parametrize(
    ("columns", "prompt"),
    [
        (HOVERING | {"on_ground": 1}, Prompt.LIFT_OFF),
        (HOVERING | {"on_ground": 1, "autopilot": 1}, Prompt.NONE),
        (HOVERING | {"agl_m": 2}, Prompt.GAIN_HEIGHT),
        (HOVERING, Prompt.NOSE_DOWN),
        (HOVERING | {"waypoint_bearing_rad": 300 * DEGREE}, Prompt.YAW_LEFT),
        (CRUISING, Prompt.NONE),
        (CRUISING | {"heading_rad": 340 * DEGREE, "waypoint_bearing_rad": 10 * DEGREE}, Prompt.BANK_RIGHT),
        (CRUISING | {"trim_roll_rad": 15 * DEGREE}, Prompt.ROLL_OUT_LEFT),
        (CRUISING | {"clearing_climb_mps": 3}, Prompt.CLIMB),
        (CRUISING | {"clearing_climb_mps": 3, "climb_mps": 4}, Prompt.NONE),
        (CRUISING | {"clearing_climb_mps": 12}, Prompt.CLIMB_SLOWER),
        (CRUISING | {"cautions": Caution.TOO_STEEP}, Prompt.EASE_OFF),
        (ARRIVING | {"waypoint_range_m": 900, "ground_speed_mps": 42}, Prompt.SLOW_DOWN),
        (
            ARRIVING | {"waypoint_range_m": 500, "ground_speed_mps": 15, "waypoint_below_m": 200},
            Prompt.DESCEND,
        ),
        (ARRIVING | {"waypoint_range_m": 80, "ground_speed_mps": 4}, Prompt.HOVER),
        (ARRIVING | {"waypoint_range_m": 5}, Prompt.LAND),
        (ARRIVING | {"waypoint_range_m": 5, "on_ground": 1}, Prompt.SETTLE),
        (ARRIVING | {"waypoint_range_m": 60, "on_ground": 1}, Prompt.LIFT_OFF),
    ],
)
def test_the_prompt_fits_the_moment(columns, prompt):
    assert prompt_for(frame_with(**columns).readout(), PLAN) is prompt
