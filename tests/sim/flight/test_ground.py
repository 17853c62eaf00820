import math
import re

import numpy as np
import pytest
from flying import FLEET, is_over, knots, now, set_state, start, taps, watch

from rotorwash import PRESETS, Key, Press, Realism, SetAutoHover, SetControls, SetRealism
from rotorwash.protocol.events import Crashed, LiftedOff, TouchedDown
from rotorwash.protocol.frame import Advisory, Caution


def only(events, kind):
    (event,) = (each for each in events if isinstance(each, kind))
    return event


def land_by_auto_hover(sim, events):
    return watch(sim, 40, [SetAutoHover(True), *taps(Key.LEVER_DOWN, 3)], events=events)


@pytest.mark.parametrize("aircraft", FLEET)
def test_a_parked_aircraft_stays_put_in_a_gusty_wind(aircraft):
    events = []
    rows = watch(
        start(aircraft, height_m=None, weather="wind_kt = 25\ngust_kt = 10\nwind_from_deg = 70"),
        60,
        events=events,
    )
    assert events == []
    assert max(np.ptp(rows[each]) for each in ("x_m", "y_m", "z_m")) < 0.05
    assert (rows["agl_m"] == 0).all()


@pytest.mark.parametrize("aircraft", FLEET)
def test_raising_the_lever_to_the_mark_lifts_off_nearly_straight_up(aircraft):
    sim, events = start(aircraft, height_m=None), []
    watch(sim, 9, [Press(Key.LEVER_UP)], until=lambda sim: now(sim).collective > now(sim).hover_collective)
    rows = watch(sim, 4, taps(Key.LEVER_UP)[1:], events=events)
    assert only(events, LiftedOff)
    assert rows["agl_m"][-1] > 3 and rows["ground_speed_mps"].max() < 1.5


@pytest.mark.parametrize("aircraft", FLEET)
@pytest.mark.parametrize("heading_deg", [0, 90])
def test_it_lands_on_a_slope_and_does_not_creep(aircraft, heading_deg):
    sim, events = start(aircraft, ground="slope-8", height_m=4, heading_deg=heading_deg), []
    land_by_auto_hover(sim, events)
    rows = watch(sim, 30)
    assert rows["alive"].all() and only(events, TouchedDown).sink_mps < 1
    assert np.ptp(rows["x_m"]) < 0.01
    lean_deg = math.degrees(rows["pitch_rad"][-1] if heading_deg else -rows["roll_rad"][-1])
    assert lean_deg == pytest.approx(8, abs=3)


@pytest.mark.parametrize("aircraft", ["uh-60a", "ah-64a"])
def test_too_steep_a_slope_is_warned_of_refused_by_auto_hover_and_a_crash_by_hand(aircraft):
    sim, events = start(aircraft, ground="slope-35", height_m=4), []
    assert now(sim).cautions & Caution.STEEP_SLOPE
    assert land_by_auto_hover(sim, events)["alive"].all()
    assert events[-1].reason == "the ground here is too steep to land on"
    watch(sim, 30, [SetAutoHover(False), *taps(Key.LEVER_DOWN, 6)], lambda sim: now(sim).on_ground, events)
    watch(sim, 30, [Press(Key.LEVER_DOWN)], events=events)
    assert only(events, Crashed).cause in ("rollover", "rotor_strike", "airframe_strike")


def test_pulling_sideways_while_light_on_the_gear_rolls_the_aircraft_over():
    sim, events = start(height_m=None), []
    rows = watch(sim, 15, [SetControls(0.36, 0.0, 1.0, -0.2)], events=events, until=is_over)
    assert re.fullmatch(r"Rolled over: \d+° of bank on the gear", only(events, Crashed).detail)
    assert (rows["cautions"] & Caution.ROLLOVER).any()


@pytest.mark.parametrize("aircraft", FLEET)
def test_a_running_landing_rolls_or_slides_to_a_stop(aircraft):
    sim, events = start(aircraft, height_m=1.5, speed_kt=35), []
    watch(sim, 30, taps(Key.LEVER_DOWN, 8), until=lambda sim: now(sim).on_ground, events=events)
    assert knots(now(sim).ground_speed_mps) > 25 and now(sim).advisories & Advisory.RUNNING_LANDING
    rows = watch(sim, 20, [Press(Key.LEVER_DOWN)], events=events)
    assert rows["alive"].all() and rows["ground_speed_mps"][-1] < 0.05
    assert 25 < rows["y_m"][-1] - rows["y_m"][0] < 200


def dropped(sink_mps: float, *commands):
    sim, events = start(height_m=1), []
    set_state(sim, "position_m.z", lambda z_m: z_m - 1.002)
    set_state(sim, "velocity_mps.z", lambda _: -sink_mps)
    watch(sim, 2, [*commands, Press(Key.LEVER_DOWN)], events=events)
    return sim, events


def test_a_hard_landing_states_its_sink_and_the_limit():
    assert now(dropped(2.8)[0]).alive
    sim, events = dropped(6.1)
    assert only(events, Crashed).detail == sim.frame().reason == "Hard landing: sink 6.1 m/s, limit 3"
    assert sim.outcome == "failure"


def test_forgiving_landings_take_twice_the_sink():
    forgiving = SetRealism(PRESETS["standard"] | Realism.FORGIVING_LANDINGS)
    assert now(dropped(5.5, forgiving)[0]).alive
    assert dropped(6.5, forgiving)[0].frame().reason == "Hard landing: sink 6.5 m/s, limit 6"


def test_drifting_into_a_hillside_strikes_the_rotor_and_the_wreck_stays_there():
    sim, events = start(ground="wall", height_m=60, speed_kt=8), []
    set_state(sim, "position_m.y", lambda _: 2520.0 - 60)
    watch(sim, 60, events=events, until=is_over)
    assert re.fullmatch(
        r"The rotor struck the ground at \d+ kt, with \d+° of tilt", only(events, Crashed).detail
    )
    rows = watch(sim, 2)
    assert np.ptp(rows["z_m"]) == np.ptp(rows["rotor_angle_rad"]) == 0
    assert sim.step(0, [Press(Key.LEVER_UP)])[0].reason == "the aircraft has crashed"
