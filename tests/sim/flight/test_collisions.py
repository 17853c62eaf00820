import numpy as np
import pytest
from flying import FLEET, now, start, watch
from landscapes import PLAIN_M, patch, structure

from rotorwash import Fail, SetAutoHover, Simulation
from rotorwash.protocol.events import Crashed
from rotorwash.protocol.scenery import Crushed, StructureCollapsed
from rotorwash.sim.flight.falling import SUNK_M
from rotorwash.sim.flight.strikes import wreck
from rotorwash.sim.state.effects import MID_AIR, SHOT_DOWN


def only(kind, events):
    return [each for each in events if isinstance(each, kind)]


def fly_north(more, height_m, aircraft="uh-60a", seconds=3):
    sim = start(aircraft, height_m=height_m, speed_kt=60, more=more)
    return sim, sim.step(seconds * 120)


@pytest.mark.parametrize("aircraft", [FLEET[0], "ch-47d"])
def test_flying_into_a_wood_wrecks_the_aircraft_and_it_falls_to_the_ground(aircraft):
    sim, events = fly_north(patch("woods", 0, 130, 80), 10, aircraft, seconds=8)
    (crash,) = only(Crashed, events)
    assert crash.cause == "tree_strike" and "struck a tree at 60 kt" in crash.detail
    assert 30.0 < now(sim).y_m < 90.0 and 0.0 < now(sim).z_m - PLAIN_M < 2.5


def test_the_same_wood_is_safe_just_above_its_tops():
    sim, events = fly_north(patch("woods", 0, 130, 80), 25, seconds=8)
    assert now(sim).alive and now(sim).y_m > 220.0 and not only(Crashed, events)


def test_a_crash_into_a_building_names_it_and_damages_it():
    sim, events = fly_north(structure("church", 0, 60), 6)
    assert [each.cause for each in only(Crashed, events)] == ["structure_strike"]
    assert 0.02 < sim.frame().scenery.structures["damage"][0] < 0.5


@pytest.mark.parametrize(
    ("aside_m", "causes"), [(8.5, ["The rotor struck a structure at 60 kt"]), (10.5, [])]
)
def test_the_rotor_reaches_as_far_as_its_tips(aside_m, causes):
    _, events = fly_north(structure("radio-mast", aside_m, 50), 15)
    assert [each.detail for each in only(Crashed, events)] == causes


def test_a_hut_is_crushed_with_a_jolt_and_the_aircraft_flies_on():
    untouched, _ = fly_north("", 2, seconds=1)
    sim, events = fly_north(structure("hut", 0, 30), 2, seconds=1)
    (crush,) = only(Crushed, events)
    assert (crush.name, crush.structure) == ("Hut", 0)
    assert np.linalg.norm(crush.normal) == pytest.approx(1.0) and crush.normal[1] < -0.3
    assert [(each.name, each.by) for each in only(StructureCollapsed, events)] == [("Hut", 0)]
    assert now(sim).alive and 0.1 < now(untouched).ground_speed_mps - now(sim).ground_speed_mps < 1.1


def test_a_low_pass_over_farmland_crushes_a_hedge():
    sim = start(height_m=1.5, speed_kt=60, more="[scenery]\nhedged = 1")
    events = []
    watch(sim, 20, events=events, until=lambda _: only(Crushed, events))
    assert (only(Crushed, events)[0].name, now(sim).alive) == ("Bush", 1)
    assert len(sim.frame().scenery.felled) == len(only(Crushed, events))


def test_rubble_is_an_obstacle():
    sim = start(height_m=1.5, speed_kt=60, more=structure("church", 0, 40))
    sim._state.scenery.structures[0].collapsed = 1
    assert [each.cause for each in only(Crashed, sim.step(240))] == ["rubble_strike"]


@pytest.mark.parametrize("height_m", [2, 40])
def test_an_aircraft_that_comes_down_on_water_ditches_and_sinks(height_m):
    sim = start(height_m=height_m, more=patch("lakes", 0, 0, 400))
    events = sim.step(30 * 120, [Fail("all_engines")])
    assert [each.cause for each in only(Crashed, events)] == ["ditched"]
    assert now(sim).z_m == pytest.approx(PLAIN_M - SUNK_M, abs=0.1)


def test_a_hover_over_water_stays_dry():
    sim = start(height_m=2, more=patch("lakes", 0, 0, 400))
    sim.step(10 * 120, [SetAutoHover(True)])
    assert now(sim).alive


@pytest.mark.parametrize(
    ("kind", "speed_kt", "cause"), [(SHOT_DOWN, 100, "shot_down"), (MID_AIR, 0, "mid_air")]
)
def test_a_wreck_falls_along_an_arc_and_rests_on_the_slope(kind, speed_kt, cause):
    sim = start(ground="slope-8", height_m=200, speed_kt=speed_kt, heading_deg=90)
    wreck(sim._state.aircraft[0], sim._effects, kind, 3.0, 0.0)
    events = []
    path = watch(sim, 12, events=events)
    assert [each.cause for each in only(Crashed, events)] == [cause]
    assert path["z_m"][0] - path["z_m"][20] == pytest.approx(20.0, rel=0.25)
    assert (path["x_m"][-1] > 150.0) == (speed_kt > 0)
    assert 0.0 < path["z_m"][-1] - 1500.0 - path["x_m"][-1] * np.tan(np.radians(8.0)) < 2.0
    assert path["z_m"][-1] == path["z_m"][-20]


def test_a_crash_through_a_village_goes_on_alike_from_a_snapshot_and_in_any_steps():
    more = structure("hut", 0, 30) + structure("barn", 0, 70)
    whole, split = (start(height_m=2, speed_kt=60, more=more) for _ in range(2))
    expected, events = whole.step(480), []
    for ticks in (101, 7, 5, 130, 237):
        events += split.step(ticks)
        split = Simulation.restore(split.snapshot())
    assert only(Crushed, events) and only(Crashed, events)
    assert (split.digest(), events) == (whole.digest(), expected)
