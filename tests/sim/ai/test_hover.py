import math

import numpy as np
import pytest
from flying import FLEET, hold, now, set_state, start, taps, watch

from rotorwash import Key, SetAutoHover
from rotorwash.protocol.frame import HoverUnmet

ON = [SetAutoHover(True)]


def wander_m(rows) -> float:
    places = np.column_stack([rows[each] for each in ("x_m", "y_m", "z_m")])
    return np.linalg.norm(places - places[0], axis=1).max()


@pytest.mark.parametrize("aircraft", FLEET)
@pytest.mark.parametrize("height_m", [10, 100])
def test_from_ten_knots_it_settles_in_eight_seconds_and_then_holds_for_a_minute(aircraft, height_m):
    rows = watch(start(aircraft, height_m=height_m, speed_kt=10), 68, ON)[79:]
    assert rows["ground_speed_mps"].max() < 0.1
    assert wander_m(rows) < 0.5
    assert np.ptp(rows["collective"]) < 0.005


@pytest.mark.parametrize("aircraft", FLEET)
def test_from_cruise_it_stops_without_touching_a_rising_hillside(aircraft):
    rows = watch(start(aircraft, ground="slope-8", speed_kt=90, heading_deg=90, height_m=40), 60, ON)
    assert rows["agl_m"].min() > 5
    assert wander_m(rows[-100:]) < 0.5


def test_after_a_pickup_it_finds_the_lever_for_the_new_mass_and_the_old_height():
    sim = start(height_m=60)
    before = watch(sim, 5, ON)[-1]
    set_state(sim, "dry_mass_kg", lambda kg: kg + 1200)
    rows = watch(sim, 25)
    assert rows["agl_m"].min() > 58.5
    assert rows["agl_m"][-1] == pytest.approx(60, abs=0.1)
    assert rows["collective"][-1] == pytest.approx(rows["hover_collective"][-1], abs=0.01)
    assert rows["collective"][-1] > before["collective"] + 0.05
    assert np.ptp(rows["collective"][100:]) < 0.005


def test_it_holds_its_spot_in_gusts_and_captures_a_new_one_when_pushed_far_off():
    sim = start(height_m=12, weather="wind_kt = 15\ngust_kt = 6")
    watch(sim, 20, ON)
    rows = watch(sim, 60)
    assert wander_m(rows) < 2
    assert (rows["hover_unmet"] == 0).mean() > 0.95
    set_state(sim, "velocity_mps.x", lambda _: 12.0)
    later = watch(sim, 50)[-200:]
    assert later["x_m"][0] - rows["x_m"][-1] > 15
    assert wander_m(later) < 2


def test_the_lever_keys_step_its_height_and_the_yaw_keys_turn_it_on_the_spot():
    sim = start(height_m=10)
    watch(sim, 3, ON)
    assert watch(sim, 15, taps(Key.LEVER_UP))["agl_m"][-1] == pytest.approx(12, abs=0.1)
    assert watch(sim, 15, taps(Key.LEVER_DOWN, 2))["agl_m"][-1] == pytest.approx(8, abs=0.1)
    hold(sim, Key.YAW_RIGHT, 4)
    after = watch(sim, 12)[-1]
    assert after["auto_hover"] and 45 < math.degrees(after["heading_rad"]) < 140
    assert math.hypot(after["x_m"], after["y_m"]) < 1
    hold(sim, Key.NOSE_DOWN, 0.1)
    assert not now(sim).auto_hover


def test_it_lifts_off_from_the_pad_and_lands_from_its_lowest_step():
    sim = start(height_m=None)
    assert watch(sim, 20, ON)["agl_m"][-1] == pytest.approx(2, abs=0.2)
    after = watch(sim, 15, taps(Key.LEVER_DOWN))[-1]
    assert after["on_ground"] and after["alive"] and after["collective"] == 0


def test_the_gate_names_what_is_unmet_whoever_is_flying():
    def unmet(**how):
        return HoverUnmet(int(watch(start(**how), 2)["hover_unmet"][-1]))

    assert unmet(height_m=14.9) == 0
    assert unmet(height_m=15.1) == HoverUnmet.TOO_HIGH
    assert unmet(height_m=10, speed_kt=4) == HoverUnmet.DRIFTING
    assert unmet(height_m=None) == HoverUnmet.ON_THE_GROUND
    assert now(start(height_m=10)).hover_unmet == HoverUnmet.SETTLING
    assert (
        watch(start(height_m=5), 2, taps(Key.LEVER_UP, 12))["hover_unmet"][-1] == HoverUnmet.CHANGING_HEIGHT
    )
