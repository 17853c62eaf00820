from pathlib import Path

import pytest
from flying import is_over
from skirmishes import play, road, scenario, skirmish, table
from working import site, until

from rotorwash import Simulation
from rotorwash.protocol.objectives import ObjectiveChanged

# Our tanks stand beside the road, far from the player, and soon destroy what is on it.
GUNS = table(
    "units", 'type = "m1-tank"; side = "friendly"; count = 2; x_m = 7000; y_m = 300; skill = "elite"'
)
TRUCKS = table("units", 'name = "Target"; type = "truck"; count = 2; x_m = 7000; y_m = 0')
ROAD = road((7000, 0), (7300, 0))
DRIVING = 'name = "Convoy"; type = "truck"; count = 2; route = "Road"'
ZONE = table("zones", 'name = "Gate"; x_m = 7300; y_m = 0; radius_m = 120')


def goal(text):
    return table("objectives", text)


def standings(sim):
    return [(each.standing, each.detail) for each in sim.frame().objectives]


def test_the_mission_is_won_when_the_targets_are_destroyed_and_an_open_secondary_does_not_matter():
    sim = skirmish(
        GUNS,
        TRUCKS,
        goal('kind = "destroy"; targets = "target"'),
        goal('kind = "reach"; at = "Away"; primary = false'),
    )
    assert standings(sim)[0] == ("open", "0 of 2 destroyed")
    changes = [each for each in play(sim, 90) if isinstance(each, ObjectiveChanged)]
    assert (sim.outcome, sim.frame().score) == ("success", 100)
    assert standings(sim) == [("met", "2 of 2 destroyed"), ("open", "6.0 km away")]
    assert [str(each) for each in changes] == ["Objective met: Destroy target"]


def test_a_point_attack_is_on_the_enemies_that_stand_at_the_point():
    far = table("units", 'type = "truck"; x_m = -7000; y_m = 0')
    sim = skirmish(GUNS, TRUCKS, far, goal('kind = "point attack"; x_m = 7000; y_m = 0'))
    play(sim, 90)
    assert standings(sim) == [("met", "2 of 2 destroyed")]


@pytest.mark.parametrize(
    ("guns", "where", "outcome", "detail"),
    [
        (GUNS, "", "success", "2 of 2 destroyed"),
        ("", "", "failure", "got through"),
        ("", '; at = "Gate"', "failure", "1 got to Gate"),
    ],
    ids=["stopped", "to-its-end", "to-the-zone"],
)
def test_an_interception_fails_when_too_many_get_through(guns, where, outcome, detail):
    convoy = table("units", f"{DRIVING}; speed_kmh = {8 if guns else 50}")
    sim = skirmish(ZONE, ROAD, guns, convoy, goal(f'kind = "intercept"; targets = "Convoy"{where}'))
    play(sim, 90)
    assert sim.outcome == outcome
    assert detail in standings(sim)[0][1]


@pytest.mark.parametrize(
    ("ambush", "outcome", "detail"), [(False, "success", "2 of 2 there"), (True, "failure", " lost")]
)
def test_an_escort_is_met_on_arrival_and_fails_once_too_few_are_left(ambush, outcome, detail):
    convoy = table("units", f'{DRIVING}; side = "friendly"; speed_kmh = {8 if ambush else 50}')
    guns = GUNS.replace("friendly", "enemy") * ambush
    sim = skirmish(ROAD, guns, convoy, goal('kind = "escort"; targets = "Convoy"'))
    play(sim, 90)
    assert sim.outcome == outcome
    assert detail in standings(sim)[0][1]
    assert (f"Escort Convoy: {standings(sim)[0][1]}" == sim.frame().reason) == ambush


def test_the_tail_of_a_column_counts_as_there_when_it_halts_behind_its_head():
    column = 'name = "Convoy"; type = "truck"; count = 5; route = "Road"; side = "friendly"; spacing_m = 60'
    sim = skirmish(
        ROAD, ZONE, table("units", column), goal('kind = "escort"; targets = "Convoy"; at = "Gate"')
    )
    play(sim, 120)
    assert sim.outcome == "success" and sim.frame().battle.entities["x_m"][-1] < 7300 - 120


@pytest.mark.parametrize(("y_m", "standing"), [(600, "met"), (9900, "open")])
def test_to_reconnoitre_is_to_see_and_a_briefing_is_not_enough(y_m, standing):
    squad = table("units", f'type = "infantry"; x_m = 0; y_m = {y_m}; briefed = true; rules = "hold"')
    sim = skirmish(squad, goal('kind = "reconnoitre"; targets = "enemies"'))
    play(sim, 30)
    assert standings(sim)[0][0] == standing


@pytest.mark.parametrize(
    ("parts", "terms", "outcome", "detail"),
    [
        ([], 'at = "Gate"', "failure", "Convoy 1 got into Gate"),
        ([], 'at = "Gate"; hold_s = 5', "success", "Gate is held"),
        (
            [GUNS],
            'targets = "m1-tank"; against = "Convoy"',
            "success",
            "2 of 2 safe; 2 of 2 attackers destroyed",
        ),
    ],
    ids=["overrun", "held", "beaten-off"],
)
def test_a_defence_lasts_for_its_time_or_until_the_attackers_are_beaten(parts, terms, outcome, detail):
    convoy = table("units", f"{DRIVING}; speed_kmh = {8 if parts else 50}")
    sim = skirmish(ZONE, ROAD, convoy, *parts, goal(f'kind = "defend"; {terms}'))
    play(sim, 90)
    assert (sim.outcome, standings(sim)[0][1]) == (outcome, detail)


def test_an_attack_is_not_marked_until_the_reconnaissance_before_it_is_met():
    find = goal('name = "Find"; kind = "reconnoitre"; targets = "Target"; at = "Gate"')
    sim = skirmish(ZONE, GUNS, TRUCKS, find, goal('kind = "destroy"; targets = "Target"; after = "Find"'))
    assert [each.place_m for each in sim.frame().objectives] == [(7300, 0), None]
    play(sim, 30)
    assert sim.frame().objectives[1].place_m == pytest.approx((7000, 0), abs=50)


def test_a_defence_that_follows_another_objective_is_timed_from_then():
    first = goal('name = "First"; kind = "reach"; at = "Home"; hold_s = 6')
    sim = skirmish(first, goal('kind = "defend"; at = "Home"; hold_s = 5; after = "First"'))
    met_s = [each.time_s for each in play(sim, 20) if isinstance(each, ObjectiveChanged)]
    assert met_s[1] - met_s[0] == pytest.approx(5, abs=1)


def test_a_defence_with_no_end_is_met_with_the_other_objectives_or_at_the_time_limit():
    defence = goal('kind = "defend"; at = "Home"')
    sim = skirmish(defence, goal('kind = "reach"; at = "Home"; hold_s = 3'))
    play(sim, 10)
    assert (sim.tick, [each[0] for each in standings(sim)]) == (4 * 120, ["met", "met"])
    path = Path(scenario(defence).mission.document.file)
    path.write_text(path.read_text().replace("time_limit_min = 300", "time_limit_s = 6"))
    alone = Simulation.load(path, ai_pilot=False)
    play(alone, 10)
    assert (alone.tick, alone.outcome) == (6 * 120, "success")


def test_an_objective_with_its_own_time_limit_counts_down_and_fails():
    sim = skirmish(goal('kind = "reach"; at = "Away"; time_limit_s = 5'))
    play(sim, 2)
    assert standings(sim) == [("open", "6.0 km away; 0:03 left")]
    play(sim, 10)
    assert (sim.outcome, sim.frame().reason) == ("failure", "Reach Away: 6.0 km away; out of time")


def test_a_landing_counts_only_after_a_flight_and_after_the_objectives_above_it():
    parked = skirmish(goal('kind = "land"; at = "Home"'))
    play(parked, 6)
    assert standings(parked) == [("open", "not landed yet")]
    hop = {"ai_pilot": True, "height_m": 20.0, "pad": (0.0, 60.0)}
    early = skirmish(goal('kind = "reach"; x_km = 5; y_km = 5; title = "Look"'), goal('kind = "land"'), **hop)
    done = skirmish(goal('kind = "reach"; at = "Away"'), goal('kind = "land"'), **hop)
    play(done, 120)
    assert (done.outcome, done.frame().readout().on_ground) == ("success", 1)
    early.step(120)
    assert standings(early)[1] == ("open", "after “Look”")


def test_a_flight_can_meet_a_landing_at_a_pad_that_holds_only_one():
    hop = {"ai_pilot": True, "height_m": 20.0, "pad": (0.0, 60.0)}
    sim = skirmish(table("wingmen", "", ""), goal('kind = "land"; targets = "flight"'), **hop)
    play(sim, 240)
    assert standings(sim) == [("met", "at Away")]


def test_losing_the_player_loses_the_mission_whatever_the_objectives():
    tanks = table("units", 'type = "t-72"; count = 3; x_m = 0; y_m = 300; skill = "elite"')
    guns = table("units", 'type = "zsu-23-4"; x_m = 300; y_m = 0; skill = "elite"')
    sim = skirmish(tanks, guns, goal('kind = "defend"; at = "Away"'))
    play(sim, 90)
    assert (sim.outcome, standings(sim)[0][0]) == ("failure", "open")


@pytest.mark.parametrize(("pad", "outcome"), [((0, 0.1), "success"), ((0, 2000), "failure")])
def test_a_player_whom_fire_forces_down_is_judged_by_where(pad, outcome):
    sim = site(TRUCKS, goal('kind = "land"'), height_m=1.5, pad=pad)
    sim.step(120)
    sim._state.battle.actors[0].blows, sim._state.aircraft[0].engines_running = 1, 0.0
    until(sim, is_over, 30)
    assert sim.outcome == outcome and sim.frame().reason.startswith(("Every", "Forced down"))
