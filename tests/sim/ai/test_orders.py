import math

import numpy as np
import pytest
from flying import start
from sorties import fly_sortie
from wingmen import answered, flight, fly, range_m

from rotorwash import SetAutoHover, Simulation
from rotorwash.protocol.combat import SelectTarget
from rotorwash.protocol.events import Refused
from rotorwash.protocol.orders import Order, Separation, SetGroup, SetSeparation
from rotorwash.sim.combat import status

A, B, SOLO = (f'group = "{each}"' for each in ("A", "B", "SOLO"))
HERE = ((0.0, 0.0),)


def test_a_groups_point_goes_to_its_members_only_and_regroup_brings_everyone_back():
    sim, point = flight(A, A, B, SOLO), (900.0, 300.0)
    flown = fly(sim, 120, SetAutoHover(True), Order("go_to", "A", (point,)), until=answered(2))
    assert flown.said("acknowledged") == flown.said("done") == [1, 2]
    assert (range_m(flown.rows[-1], point) < 150).tolist() == [False, True, True, False, False]
    assert [each.doing for each in sim.frame().flight[1:]] == ["holding"] * 2 + ["in formation"] * 2
    flown = fly(sim, 120, Order("regroup", "B"), until=answered(4))
    assert flown.said("done") == [1, 2, 3, 4]
    assert range_m(flown.rows[-1], (0, 0)).max() < 350


def test_a_wingman_who_changes_group_takes_the_new_groups_route_and_passes_each_point():
    sim, route = flight(A, A), ((600.0, 600.0), (1200.0, 0.0), (1200.0, -700.0))
    sim.step(1, [SetAutoHover(True), SetGroup(3, "B"), Order("follow_route", "B", route)])
    assert [each.points_m for each in sim.frame().flight] == [(), (), route]
    flown = fly(sim, 200, until=answered(1))
    assert flown.said("done") == [2]
    assert max(range_m(flown.rows[:, 2], point).min() for point in route) < 180


@pytest.mark.parametrize(
    ("shape", "places"),
    [
        ("trail", [(0, -130), (0, -260)]),
        ("line", [(130, 0), (-130, 0)]),
        ("echelon", [(101, -82), (203, -164)]),
    ],
)
def test_the_flight_takes_up_the_formation_that_is_ordered(shape, places):
    last = fly(flight("", "", speed_kt=80), 70, Order("formation", formation=shape)).rows[-1]
    offsets = np.column_stack([last[each][1:] - last[each][0] for each in ("x_m", "y_m")])
    assert offsets == pytest.approx(np.array(places), abs=12)


def test_a_scout_flies_round_the_place_and_rejoins():
    sim = flight("")
    flown = fly(sim, 300, SetAutoHover(True), Order("scout", "2", ((0.0, 1500.0),)), until=answered(1))
    scout = flown.rows[:, 1]
    assert flown.said("done") == [1] and sim.frame().flight[1].doing == "in formation"
    assert scout["x_m"].min() < -300 and scout["x_m"].max() > 300 and scout["y_m"].max() > 1700


def test_four_sent_to_a_lake_in_a_wood_land_apart_on_open_dry_ground():
    scenery = (
        "[scenery]\nwoods = [{ x_m = 0, y_m = 1200, radius_m = 600 }]\n"
        "clearings = [{ x_m = 0, y_m = 1200, radius_m = 230 }]\n"
        "lakes = [{ x_m = 0, y_m = 1200, radius_m = 90 }]"
    )
    sim = flight("", 'aircraft = "ch-47d"', "", "", more=scenery)
    flown = fly(sim, 240, SetAutoHover(True), Order("land", points_m=((0.0, 1200.0),)), until=answered(4))
    down = flown.rows[-1, 1:]
    assert flown.said("done") == [1, 2, 3, 4] and down["alive"].all() and down["on_ground"].all()
    assert (np.abs(range_m(down, (0, 1200)) - 160) < 70).all()
    assert min(np.sort(range_m(down, (each["x_m"], each["y_m"])))[1] for each in down) > 60
    assert flown.least_gap_m > 48


def test_with_no_level_ground_in_reach_an_order_to_land_is_refused_with_the_reason():
    flown = fly(flight("", ground="slope-35", height_m=300), 1, Order("land", points_m=HERE))
    assert flown.said("refused") == [1] and flown.heard("no clear, level ground")


def test_an_order_that_cannot_progress_is_reported_as_stuck():
    sim = flight("", height_m=None)
    sim.step(1200, [SetAutoHover(True), SetSeparation(Separation(150, 100, 150, 12))])
    flown = fly(sim, 120, Order("go_to", "2", ((0.0, 2000.0),)), until=answered(1))
    assert flown.said("stuck") == [1] and flown.heard("No room to lift off")
    assert flown.rows["on_ground"][:, 1].all()


def test_weapons_are_held_and_freed_for_those_who_are_told():
    sim = flight(*['aircraft = "ah-1s"\nloadout = "usual"'] * 2, 'loadout = "clean"')
    flown = fly(sim, 0.5, Order("weapons_hold"), Order("weapons_free", "3"))
    assert [each.weapons_free for each in sim.frame().flight[1:3]] == [False, True]
    assert flown.said("refused") == [3] and flown.heard("unarmed")


def test_an_attack_is_done_only_when_the_target_is_known_to_be_destroyed():
    truck = '[[units]]\ntype = "truck"\nx_m = 0\ny_m = 9000\nbriefed = true'
    sim = flight('aircraft = "ah-64a"\nloadout = "usual"', more=truck)
    flown = fly(sim, 6, SetAutoHover(True), SelectTarget(2), Order("attack"))
    assert flown.said("acknowledged") == [1] and sim.frame().flight[1].doing == "attacking"
    sim._state.battle.actors[2].alive = 0
    assert fly(sim, 2).said("done") == []
    status.reveal(sim._state, 0, 2)
    assert fly(sim, 2).said("done") == [1] and sim.frame().flight[1].doing == "in formation"


def test_a_command_that_makes_no_sense_is_refused_with_its_reason_and_changes_nothing():
    ally = '[[helicopters]]\naircraft = "uh-60a"\nside = "friendly"\npad = "Away"'
    sim = flight(A, more=ally)
    before = sim.digest()
    for command, reason in [
        (Order("hold", "3"), "not in your flight"),
        (Order("hold", "1"), "not in your flight"),
        (Order("hold", "B"), "nobody"),
        (Order("hold", aircraft=2), "not yours"),
        (Order("dance"), "there is no order"),
        (Order("formation", formation="vic"), "there is no formation"),
        (Order("go_to"), "one point"),
        (Order("hold", points_m=HERE), "no points"),
        (Order("follow_route", points_m=HERE * 33), "from 1 to 32"),
        (Order("go_to", points_m=((math.nan, 0.0),)), "finite"),
        (Order("land", points_m=((0.0, math.inf),)), "finite"),
        (Order("scout", points_m=((0.0,),)), "two finite"),
        (Order("go_to", points_m=((0.0, 10_001.0),)), "off the map"),
        (Order("attack"), "no target"),
        (SetGroup(3, "B"), "not in your flight"),
        (SetGroup(2, "C"), "there is no group"),
        (SetSeparation(Separation(hard_m=80)), "hard distance"),
        (SetSeparation(Separation(soft_m=math.nan)), "finite"),
    ]:
        (refusal,) = sim.step(0, [command])
        assert isinstance(refusal, Refused) and reason in refusal.reason, command
    assert sim.digest() == before
    assert start().step(0, [Order("hold")])[0].reason == "you have no wingmen"


def test_a_snapshot_taken_in_the_middle_of_orders_goes_on_to_the_same_digest():
    sim = flight(A, B, speed_kt=60)
    sim.step(1205, [Order("land", "A", ((300, 900),)), Order("scout", "B", ((-900, 0),))])
    twin = Simulation.restore(sim.snapshot())
    assert sim.step(2400) == twin.step(2400) and sim.digest() == twin.digest()


def test_a_mixed_flight_in_the_mountains_carries_out_random_orders_unharmed():
    sortie = fly_sortie(9, orders_until_s=120)
    assert not sortie.faults and sortie.counts["finished"]
    assert sortie.counts["done"] == sortie.counts["acknowledged"] > 3
