"""The hangar's hover margin is the flight model's own."""

import pytest

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.editing.amending import amended
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.commands import SetAutoHover
from rotorwash.sim.analysis.hover_margin import hover_margin
from rotorwash.sim.analysis.level_flight import level_trim
from rotorwash.sim.simulation import Simulation


@pytest.mark.parametrize("aircraft", ["uh-60a", "ch-47d", "oh-6a"])
def test_it_agrees_with_trim_and_its_heaviest_mass_takes_all_the_power(aircraft):
    scenario = load_scenario("first-light", aircraft)
    spec, mass_kg = scenario.aircraft, scenario.profile.gross_mass_kg
    margin, trimmed = hover_margin(spec, mass_kg, 2000.0, 0.0), level_trim(spec, 0.0, mass_kg, 2000.0)
    assert margin.spare == pytest.approx(1 - trimmed.engine_power_kw / trimmed.power_available_kw)
    limits = [level_trim(spec, 0.0, share * margin.heaviest_kg, 2000.0).limit for share in (0.995, 1.005)]
    assert ["it needs" in each for each in limits] == [False, True]
    assert hover_margin(spec, mass_kg, 2000.0, 30.0).spare < margin.spare - 0.02


@pytest.mark.parametrize(("aircraft", "warmer_c"), [("uh-60a", 25.0), ("k-max", -20.0)])
def test_the_simulation_hovers_on_the_power_that_it_says(aircraft, warmer_c):
    def hover(data):
        data["player"] = {"aircraft": aircraft, "airborne": {"x_m": 0, "y_m": 0, "height_m": 900}}
        data["weather"] = {"warmer_c": warmer_c}

    scenario = amended(load_scenario("first-light"), hover)
    sim = Simulation(scenario, ai_pilot=False)
    sim.step(10 * TICKS_PER_SECOND, [SetAutoHover(True)])
    now = sim.frame().readout()
    margin = hover_margin(scenario.aircraft, now.mass_kg, now.z_m, warmer_c)
    assert now.agl_m > 800 and abs(now.climb_mps) < 0.1
    assert now.power_w == pytest.approx(margin.needed_w, rel=0.01)
