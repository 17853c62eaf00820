import numpy as np
import pytest
from authoring import CATALOGUE_HEAD
from flying import FLEET, TAIL_ROTOR_TYPES, is_over, knots, now, start, taps, watch

from rotorwash import Fail, Key, SetAutopilot, Simulation
from rotorwash.protocol.events import Crashed, TouchedDown, WaypointReached
from rotorwash.protocol.frame import Caution, Phase
from validation.bench import USER_AIRCRAFT


def finish(sim) -> list:
    events = []
    while not is_over(sim):
        events += sim.step(600)
    return events


def test_it_completes_first_light_on_twenty_seeds_with_wind():
    winds = set()
    for seed in range(1, 21):
        sim = Simulation.load("first-light", seed)
        events = finish(sim)
        assert sim.outcome == "success", seed
        assert [each.name for each in events if isinstance(each, WaypointReached)] == [
            "Gap",
            "Saddle",
            "Creek",
        ]
        assert max(each.sink_mps for each in events if isinstance(each, TouchedDown)) < 1
        winds.add(round(knots(np.hypot(now(sim).steady_wind_east_mps, now(sim).steady_wind_north_mps)), 3))
    assert len(winds) == 20 and min(winds) >= 5


@pytest.mark.parametrize("aircraft", [*FLEET, USER_AIRCRAFT], ids=[*FLEET, "a-users-own"])
def test_every_aircraft_completes_first_light_and_the_lever_is_never_dumped(aircraft):
    sim = Simulation.load("first-light", aircraft=aircraft)
    rows = watch(sim, 600, until=is_over)
    assert sim.outcome == "success"
    flying = rows[rows["on_ground"] == 0]
    assert np.diff(flying["collective"]).min() >= -0.0081
    assert flying["torque"].min() > 0.05 and not flying["cautions"].any()
    assert list(dict.fromkeys(rows["phase"])) == list(Phase)[:6]


def test_it_holds_the_routes_speed_and_height():
    sim = start(
        height_m=None,
        ai_pilot=True,
        route="speed_kt = 100\nheight_m = 50",
        weather="wind_kt = 15",
        pad=(0, 9000),
    )
    rows = watch(sim, 110)[700:]
    assert knots(rows["airspeed_mps"]) == pytest.approx(100, abs=2.5)
    assert rows["agl_m"] == pytest.approx(50, abs=1)


@pytest.mark.parametrize("aircraft", ["uh-60a", "oh-6a"])
def test_it_slows_and_climbs_early_for_a_wall_too_steep_to_clear_at_speed(aircraft):
    sim = start(
        aircraft,
        ground="wall",
        speed_kt=110,
        height_m=60,
        ai_pilot=True,
        route="speed_kt = 110\nheight_m = 60",
    )
    rows = watch(sim, 600, until=is_over)
    crossing = rows[(rows["y_m"] > 1000) & (rows["y_m"] < 3500)]
    assert sim.outcome == "success"
    assert crossing["agl_m"].min() > 15
    assert knots(crossing["ground_speed_mps"]).min() < 85
    assert rows["agl_m"][rows["y_m"] < 2400].max() > 250


@pytest.mark.parametrize("aircraft", FLEET)
def test_it_makes_hairpins_short_legs_and_a_downwind_landing(aircraft):
    sim = start(
        aircraft,
        height_m=None,
        heading_deg=180,
        ai_pilot=True,
        route="speed_kt = 130",
        waypoints=[(0, 3000), (100, 500), (400, 600), (-300, 900)],
        pad=(-300, 1000),
        weather="wind_kt = 20\ngust_kt = 6\nwind_from_deg = 150",
    )
    finish(sim)
    assert sim.outcome == "success" and sim.tick < 120 * 420


@pytest.mark.parametrize("aircraft", FLEET)
def test_the_player_can_engage_it_high_fast_and_banked_past_the_pad(aircraft):
    sim = start(aircraft, height_m=400, speed_kt=90, pad=(0, 100))
    watch(sim, 4, [*taps(Key.BANK_LEFT, 80), *taps(Key.NOSE_DOWN, 20)])
    rows = watch(sim, 500, [SetAutopilot(True)], until=is_over)
    assert sim.outcome == "success"
    assert not (rows["cautions"] & Caution.VORTEX_RING).any()


@pytest.mark.parametrize("aircraft", FLEET)
@pytest.mark.parametrize(
    "weather", ["", "wind_kt = 10\ngust_kt = 4\nwind_from_deg = 40"], ids=["calm", "gusty"]
)
def test_every_aircraft_is_landed_after_engine_failure_at_300_m_and_70_knots(aircraft, weather):
    sim, events = (
        start(aircraft, height_m=300, speed_kt=70, ai_pilot=True, weather=weather, player="fuel = 1"),
        [],
    )
    rows = watch(sim, 120, [Fail("all_engines")], until=is_over, events=events)
    assert not [each for each in events if isinstance(each, Crashed)]
    assert sim.frame().reason.startswith("Forced landing")
    assert max(each.sink_mps for each in events if isinstance(each, TouchedDown)) < 2
    assert rows["rotor_speed"][rows["agl_m"] > 20] == pytest.approx(1.02, abs=0.13)


@pytest.mark.parametrize("aircraft", TAIL_ROTOR_TYPES)
def test_after_losing_the_tail_rotor_at_speed_it_closes_the_throttle_and_lands(aircraft):
    sim = start(aircraft, height_m=300, speed_kt=80, ai_pilot=True)
    watch(sim, 120, [Fail("tail_rotor")], until=is_over)
    assert sim.frame().reason.startswith("Forced landing")


@pytest.mark.parametrize(
    ("aircraft", "payload_kg"),
    [("uh-60a", 0), ("uh-60a", 1450), ("ah-64a", 1000), ("ch-47d", 4000), ("ka-32", 1500)],
)
def test_on_one_engine_it_flies_on_and_makes_a_running_landing_if_it_cannot_hover(aircraft, payload_kg):
    sim = start(aircraft, speed_kt=70, ai_pilot=True, pad=(0, 3000), player=f"payload_kg = {payload_kg}")
    watch(sim, 300, [Fail("engine")], until=is_over)
    assert sim.outcome == "success", sim.frame().reason


@pytest.mark.parametrize(("aircraft", "payload_kg"), [("ah-64a", 3400), ("oh-6a", 300)])
@pytest.mark.parametrize("ground", ["flat", "wall"])
def test_too_heavy_to_hover_it_takes_off_in_ground_effect_and_circles_to_climb(aircraft, payload_kg, ground):
    sim = start(aircraft, ground=ground, height_m=None, ai_pilot=True, player=f"payload_kg = {payload_kg}")
    assert now(sim).cautions & Caution.CANNOT_HOVER
    watch(sim, 900, until=is_over)
    assert sim.outcome == "success", sim.frame().reason


def test_sent_to_land_where_it_stands_it_lifts_off_and_lands_again():
    sim = start(height_m=None, ai_pilot=True, pad=(0, 1))
    finish(sim)
    assert sim.outcome == "success" and sim.tick < 120 * 60


def test_a_coaxial_with_a_long_lever_still_steers_in_autorotation(tmp_path):
    (variant := tmp_path / "long.toml").write_text(
        f'{CATALOGUE_HEAD}[aircraft.long]\nbased_on = "ka-32"\ncontrols.collective_low_deg = -8'
    )
    sim = start(variant, height_m=300, speed_kt=70, ai_pilot=True)
    rows = watch(sim, 120, [Fail("all_engines")], until=is_over)
    assert np.abs(rows["drift_right_mps"]).max() < 5
