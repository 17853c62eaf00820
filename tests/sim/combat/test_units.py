import math
from itertools import pairwise

import numpy as np
import pytest
from fighting import FIRST, battle, of, shoot, unit, wait

from rotorwash.protocol.combat import Destroyed, Fired, Hit

ROAD = """[[routes]]
name = "Road"
speed_kmh = 36
waypoints = [{ x_m = 400, y_m = 3000 }, { x_m = 400, y_m = 3600 }]
"""
CONVOY = unit("truck", 3000, keys='route = "Road"\ncount = 4\nspacing_m = 40') + ROAD
FEARLESS = '[skill.regular]\nbased_on = "regular"\ntakes_cover = 0\n'


def places(sim):
    return sim.frame().battle.entities[FIRST:][["x_m", "y_m"]].tolist()


def test_a_convoy_keeps_its_order_and_its_gaps_round_a_corner_to_the_end():
    sim = battle(CONVOY)
    gaps = []
    for _ in range(130):
        sim.step(120)
        gaps += (math.dist(*pair) for pair in pairwise(places(sim)))
    assert min(gaps) > 20 and max(gaps) < 70
    assert math.dist(places(sim)[0], (400, 3600)) < 15
    assert (
        all(abs(x_m - 400) < 10 for x_m, _ in places(sim))
        and not sim.frame().battle.entities["north_mps"][FIRST:].any()
    )


def test_a_convoy_drives_round_its_wrecked_leader():
    sim = battle(CONVOY, records=FEARLESS)
    assert [each.entity for each in of(Destroyed, shoot(sim, "hellfire"))] == [FIRST]
    nearest_m = math.inf
    for _ in range(500):
        sim.step(30)
        nearest_m = min(nearest_m, *(math.dist(places(sim)[0], each) for each in places(sim)[1:]))
    assert nearest_m > 3 and math.dist(places(sim)[1], (400, 3600)) < 15


def test_a_unit_under_fire_runs_for_the_woods():
    woods = "[[scenery.woods]]\nx_m = 120\ny_m = 1400\nradius_m = 90\n"
    tough = '[vehicle.truck]\nbased_on = "truck"\ntoughness = 1e5\n' + FEARLESS.replace("= 0", "= 1")
    sim = battle(unit("truck", 1520, keys='skill = "regular"') + woods, records=tough, height_m=40)
    shoot(sim, "m230")
    wait(sim, 25)
    assert math.dist(places(sim)[0], (0, 1520)) > 25 and not sim.frame().battle.contacts["in_sight"][0]


def test_skill_brings_the_first_shot_sooner_and_more_of_them_home():
    def duel(skill, seed):
        sim = battle(unit("zu-23-site", 1600, keys=f'skill = "{skill}"'), records=ARMOURED, seed=seed)
        first = of(Fired, wait(sim, 60, lambda events: of(Fired, events)))[0]
        wait(sim, 8)
        return first.time_s, sim.frame().battle.entities["hits"][FIRST]

    seconds, hits = np.array(
        [np.mean([duel(skill, seed) for seed in range(3)], axis=0) for skill in SKILLS]
    ).T
    assert (np.diff(seconds) < 0).all() and hits[-1] > 1.5 * hits[0]


SKILLS = ("novice", "regular", "veteran", "elite")
ARMOURED = '[equipment.ah-64a-equipment]\nbased_on = "ah-64a-equipment"\narmour = "composite-armour"\n'


@pytest.mark.parametrize(
    ("rules", "before", "after"), [("free", True, True), ("return_fire", False, True), ("hold", False, False)]
)
def test_rules_of_engagement_say_when_a_unit_fires(rules, before, after):
    def fires(events):
        return FIRST in [each.entity for each in of(Fired, events)]

    sim = battle(unit("bmp-2", 1000, keys=f'rules = "{rules}"'), records=ARMOURED + FEARLESS)
    assert fires(wait(sim, 20)) == before
    assert fires(shoot(sim, "m230") + wait(sim, 10)) == after


def test_ground_units_of_two_sides_fight_by_the_same_rules():
    sim = battle(
        unit("m1-tank", 5000, 0, 'side = "friendly"')
        + unit("bmp-2", 6200, 0, "")
        + unit("truck", 5600, 300, 'side = "neutral"')
    )
    events = wait(sim, 60)
    assert [(each.entity, each.by) for each in of(Destroyed, events)] == [(2, 1)]
    assert 3 not in [each.entity for each in of(Hit, events)]
