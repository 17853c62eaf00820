"""Transports and their escorts under fire."""

import math

from flying import is_over, now
from working import HOSPITAL, objective, people, rig, site, table, until

from rotorwash.protocol.combat import Destroyed
from rotorwash.protocol.orders import Radio

ESCORT = table("wingmen", aircraft="ah-64a", loadout="usual", skill="veteran")
FIELD = table("zones", name="Field", x_m=0, y_m=3300, radius_m=80)
INSERT = people(aboard="Lead", count=4), FIELD, objective("rope_down", "Patrol", at="Field")


def test_a_transport_keeps_out_of_reach_until_its_escort_has_cleared_the_site():
    gun = table("units", type="btr-70", x_m=300, y_m=3800, briefed=True)
    sim, furthest_m = site(*INSERT, gun, ESCORT, ai_pilot=True, height_m=None), 0.0
    while not any(isinstance(each, Destroyed) for each in sim.step(120)):
        furthest_m = max(furthest_m, now(sim).y_m)
        assert not is_over(sim)
    assert furthest_m < 1500.0
    until(sim, is_over, 400.0)
    assert sim.outcome == "success"


def test_it_does_not_wait_while_a_casualty_is_dying():
    gun = table("units", type="btr-70", x_m=300, y_m=3800, briefed=True)
    tables = people(y_m=3300, health="wounded", lasts_min=8), objective("rescue", "Patrol"), HOSPITAL
    events = site(*tables, gun, ESCORT, ai_pilot=True, height_m=None).step(240)
    assert "Going to the rescue." in [each.text for each in events if isinstance(each, Radio)]


def test_a_gunship_circles_a_leader_who_is_at_work():
    sim = site(
        *INSERT, table("units", type="truck", x_m=-3000, y_m=-3000), ESCORT, ai_pilot=True, height_m=None
    )
    until(sim, lambda sim: rig(sim).passengers == 2, 400.0)
    escort = sim.frame().readout(1)
    assert escort.ground_speed_mps > 15.0 and 300 < math.hypot(escort.x_m, escort.y_m - 3300) < 900
