import math
import re

import numpy as np
import pytest
from flying import now, watch
from swinging import GRAVITY_MPS2, snatch, swing_period_s, two_body_period_s
from working import cargo, hang, load, objective, refusal, rig, site, swing_deg, until

from rotorwash import HoverUnmet, ReleaseLoad, SetAutoHover, SetAutopilot, Simulation, StartWork
from rotorwash.protocol.work import LoadDamaged, LoadHooked, LoadReleased
from rotorwash.sim.analysis.level_flight import level_trim


def test_hooking_on_and_letting_go_change_the_gross_mass_in_their_own_ticks():
    sim = site(cargo(mass_kg=1200))
    events = sim.step(0, [StartWork()])
    while not any(isinstance(each, LoadHooked) for each in events):
        before, events = now(sim), sim.step(1)
    after = now(sim)
    assert after.mass_kg - before.mass_kg == pytest.approx(1200, abs=0.01)
    assert after.hover_collective > before.hover_collective + 0.03
    assert after.spare_hover_climb_mps < before.spare_hover_climb_mps - 1.0
    sim.step(0, [ReleaseLoad()])
    assert now(sim).mass_kg == pytest.approx(after.mass_kg - 1200)


def test_a_load_on_the_ground_weighs_nothing_on_the_rotor():
    sim = site(cargo(mass_kg=2000), height_m=5.0)
    unhooked_w = watch(sim, 10)["power_w"][-1]
    until(sim, LoadHooked, commands=[StartWork("lift")])
    assert watch(sim, 10)["power_w"][-1] == pytest.approx(unhooked_w, rel=0.005)


@pytest.mark.parametrize(("aircraft", "mass_kg"), [("uh-60a", 1800), ("k-max", 2000), ("ch-47d", 6000)])
def test_with_a_load_hanging_still_the_power_is_the_trim_at_the_gross_mass(aircraft, mass_kg):
    sim = site(cargo(mass_kg=mass_kg), aircraft=aircraft, height_m=5.0)
    hang(sim)
    own = now(sim)
    trimmed = level_trim(sim.scenario.cast.flyers[0].aircraft, 0.0, own.mass_kg, own.z_m)
    assert load(sim).tension_n == pytest.approx(mass_kg * GRAVITY_MPS2, rel=0.002)
    assert own.power_w / 1e3 == pytest.approx(trimmed.engine_power_kw, rel=0.02)


def test_a_load_weighs_on_the_rotor_as_soon_as_it_leaves_the_ground():
    sim = site(cargo(mass_kg=2000, sling_m=5), height_m=3.0)
    hang(sim, 4.0, 20.0)
    assert 0.5 < load(sim).agl_m < 3.0
    assert sim._state.aircraft[0].first.thrust_n == pytest.approx(now(sim).mass_kg * GRAVITY_MPS2, rel=0.04)


@pytest.mark.parametrize(("mass_kg", "sling_m"), [(300, 8), (3000, 8), (1500, 30)])
def test_the_swing_has_the_period_of_the_two_body_pendulum(mass_kg, sling_m):
    measured_s, aircraft_kg = swing_period_s(mass_kg, sling_m)
    assert measured_s == pytest.approx(two_body_period_s(mass_kg, aircraft_kg, sling_m), rel=0.03)


def test_auto_hover_damps_a_swing():
    sim = site(cargo())
    hang(sim, settling_s=10.0)
    sim._state.external.loads[0].velocity_mps.x = 4.0
    widest = [max(swing_deg(sim) for _ in range(100) if sim.step(12) is not None) for _ in range(3)]
    assert widest[0] > 12.0 and widest[2] < 2.0


@pytest.mark.parametrize("mass_kg", [50, 2500])
@pytest.mark.parametrize("sling_m", [5, 40])
@pytest.mark.parametrize("speed_kt", [0, 80])
def test_a_snatch_is_bounded_and_dies_away(mass_kg, sling_m, speed_kt):
    result = snatch(mass_kg, sling_m, speed_kt, slack_m=0.3)
    assert 1.2 < result.peak_weights < result.bound_weights
    assert result.is_held and result.is_flying and result.last_weights < 2.0


def test_a_sling_parts_under_a_snatch_that_the_hook_could_not_take():
    sim = site(cargo(mass_kg=2500, sling_m=10))
    hang(sim, settling_s=0.0)
    sim._state.external.loads[0].position_m.z += 8.0
    (released,) = (each for each in until(sim, LoadReleased) if isinstance(each, LoadReleased))
    assert released.how == "parted" and now(sim).alive


def test_a_load_trails_by_its_drag():
    sim = site(cargo("supply-net"), waypoints=[(0, 9000)], route="speed_kt = 70")
    hang(sim, settling_s=0.0)
    sim.step(120 * 90, [SetAutopilot(True)])
    own, kind = now(sim), sim.scenario.cast.cargo[0].kind
    drag_n = 0.5 * 1.21 * kind.drag_area_m2 * own.airspeed_mps**2
    assert own.airspeed_mps > 30.0
    assert load(sim).tension_n == pytest.approx(math.hypot(drag_n, kind.mass_kg * GRAVITY_MPS2), rel=0.02)
    assert own.y_m - load(sim).y_m == pytest.approx(10.0 * drag_n / load(sim).tension_n, abs=0.6)


@pytest.mark.parametrize(("height_m", "least", "most"), [(0.2, 0.0, 0.0), (1.5, 0.1, 0.9), (12.0, 1.0, 1.0)])
def test_a_drop_damages_a_load_by_its_height(height_m, least, most):
    sim = site(cargo())
    hang(sim, 20.0, 5.0)
    sim._state.pilots[0].hover.gear_m -= load(sim).agl_m - height_m
    sim.step(120 * 30)
    events = sim.step(120 * 5, [ReleaseLoad()])
    assert least <= load(sim).damage <= most and load(sim).agl_m == 0.0
    assert any(isinstance(each, LoadDamaged) for each in events) == bool(most)


def test_auto_hover_keeps_its_height_when_the_load_is_dropped():
    sim = site(cargo(mass_kg=2000))
    hang(sim, 30.0, 10.0)
    heights_m = watch(sim, 15, [ReleaseLoad()])["agl_m"]
    assert np.ptp(heights_m) < 3.0


@pytest.mark.parametrize(
    ("aircraft", "ground", "mass_kg", "words"),
    [
        ("oh-6a", "flat", 500, r"Load is \d+ kg too heavy: it weighs 500 kg, and the"),
        ("k-max", "flat", 2800, "79 kg too heavy: it weighs 2,800 kg, and the hook takes 2,721 kg"),
        ("uh-60a", "plateau", 2000, "and the power here lifts"),
        ("ah-64a", "flat", 100, "has no cargo hook"),
    ],
)
def test_a_lift_that_is_too_much_is_refused_with_the_margin(aircraft, ground, mass_kg, words):
    sim = site(
        cargo(mass_kg=mass_kg), aircraft=aircraft, ground=ground, player='fuel = 0.1\nloadout = "clean"'
    )
    assert re.search(words, refusal(sim, StartWork("lift")))


def test_the_heaviest_lift_that_is_allowed_can_be_flown():
    margin_kg = rig(site(cargo(), ground="plateau")).lift_margin_kg
    sim = site(cargo(mass_kg=math.floor(margin_kg)), ground="plateau")
    hang(sim, 50.0, 20.0)
    assert load(sim).agl_m > 30.0 and now(sim).rotor_speed > 0.98


def test_the_hook_up_waits_for_the_sling_to_reach_and_auto_hover_slides_over_the_load():
    sim = site(cargo(x_m=20, y_m=15), height_m=13.0)
    sim.step(240, [StartWork()])
    assert rig(sim).unmet & HoverUnmet.OFF_THE_SPOT and rig(sim).spot_m == (20.0, 15.0)
    sim.step(120 * 30)
    assert (rig(sim).unmet, rig(sim).words, rig(sim).load) == (HoverUnmet.TOO_HIGH, "come lower", -1)
    sim._state.pilots[0].hover.gear_m = 100.0 + rig(sim).gate_m - 0.5
    until(sim, LoadHooked, 20.0)


def test_a_snapshot_in_mid_swing_continues_to_the_same_digest():
    sim = site(cargo(), weather="wind_kt = 12\ngust_kt = 5")
    hang(sim, 20.0, 0.0)
    sim._state.external.loads[0].velocity_mps.y = 3.0
    sim.step(100, [SetAutoHover(False)])
    twin = Simulation.restore(sim.snapshot())
    sim.step(600)
    for _ in range(120):
        twin.step(5)
    assert swing_deg(sim) > 1.0 and twin.digest() == sim.digest()


def test_a_ruined_load_fails_its_objective():
    sim = site(cargo(), objective("deliver", "Load", at="Away"))
    hang(sim, 30.0, 0.0)
    sim.step(120 * 6, [ReleaseLoad()])
    assert (sim.outcome, sim.frame().reason) == (
        "failure",
        "Deliver Load at Away: 0 of 1 delivered; Load is ruined",
    )
