from pathlib import Path

import pytest
from commanding import SCRIPTS, lead_by_orders

from benchmarks.missions import MISSIONS, fly
from rotorwash import Simulation
from rotorwash.content.checks.files import check_file
from rotorwash.content.missions.cast import Side
from rotorwash.content.missions.mission import find_mission
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.work import LoadHooked

SHIPPED = sorted(each.stem for each in find_mission("first-light").parent.glob("*.toml"))
LESSONS = {"first-light", "gunnery-range", "island-shuttle"}


@pytest.fixture(scope="module")
def combat():
    return {name: load_scenario(name) for name in MISSIONS}


@pytest.mark.parametrize("name", SHIPPED)
def test_each_passes_its_check_and_is_listed_for_the_player(name):
    assert check_file(find_mission(name)).mission.id == name
    assert f"| `{name}` |" in (Path(__file__).parent.parent / "docs/playing.md").read_text(encoding="utf-8")


def test_the_benchmark_flies_all_but_the_lessons():
    assert set(MISSIONS) == set(SHIPPED) - LESSONS


def test_each_has_a_briefing_wingmen_a_secondary_objective_and_a_radio(combat):
    for name, scenario in combat.items():
        assert len(scenario.mission.spec.briefing.split()) > 80, name
        assert len(scenario.cast.flight) > 1, name
        assert {each.primary for each in scenario.objectives} == {True, False}, name
        assert any(each.then.radio for each in scenario.mission.spec.triggers), name


def test_between_them_they_use_every_kind_of_objective_and_every_armed_type(combat):
    kinds = {each.kind for scenario in combat.values() for each in scenario.objectives if each.primary}
    assert kinds == {
        "destroy",
        "point_attack",
        "intercept",
        "reconnoitre",
        "escort",
        "defend",
        "reach",
        "land",
        *("drop_off", "hoist", "rope_down", "deliver", "rescue"),
    }
    flyers = [each for scenario in combat.values() for each in scenario.cast.flyers]
    armed = {each.aircraft_id for each in flyers if each.profile.stores}
    assert armed == {"ah-64a", "ah-1s", "oh-6a", "uh-60a", "ch-47d", "ka-32"}


def test_big_push_has_twelve_helicopters_and_150_ground_units_on_two_sides(combat):
    cast = combat["big-push"].cast
    vehicles = [each for each in cast.units if each.vehicle]
    assert len(cast.flyers) >= 12
    assert len(vehicles) >= 150
    for forces in (cast.flyers, vehicles):
        assert {each.side for each in forces} == {Side.FRIENDLY, Side.ENEMY}


def test_the_ai_leads_five_aircraft_to_win_ridge_raid(combat):
    assert len(combat["ridge-raid"].cast.flight) == 5
    result = fly("ridge-raid", 1)
    assert result.is_won, result.reason
    assert 8 <= result.minutes <= 20


def test_the_village_falls_if_the_flight_stays_at_home():
    result = fly("the-narrows", 1, "idle")
    assert not result.is_won
    assert result.reason.startswith("Keep the enemy out of the village")


@pytest.mark.parametrize("name", SCRIPTS)
def test_the_ai_wins_each_mission_that_carries(name):
    result = fly(name, 1)
    assert result.is_won, result.reason
    assert 8 <= result.minutes <= 20


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_leader_who_gives_orders_wins_each_too(name, combat):
    lead_by_orders(sim := Simulation(combat[name], 1))
    assert sim.outcome == "success", sim.frame().reason


def test_the_sergeant_dies_if_dustoff_stays_at_home():
    assert fly("dustoff", 1, "idle").reason.endswith("Sergeant Okafor has died")


def test_a_type_too_small_for_heavy_lift_leaves_it_to_the_wingman_and_says_why():
    sim, events = Simulation.load("heavy-lift", aircraft="oh-6a"), []
    while sim.outcome == "unfinished":
        events += sim.step(1200)
    assert sim.outcome == "success"
    assert {each.aircraft for each in events if isinstance(each, LoadHooked)} == {1}
    assert "Crane 1: Generator is" in str(events[0]) and "kg too heavy" in str(events[0])
