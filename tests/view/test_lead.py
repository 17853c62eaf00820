"""Where the instruments lead the player."""

import dataclasses
import math

import pytest

from rotorwash import Simulation
from rotorwash.protocol.frame import Caution
from rotorwash.view.knowledge import Knowledge
from rotorwash.view.lead import lead_of


@pytest.fixture(scope="module")
def sim():
    return Simulation.load("gunnery-range", seed=1, ai_pilot=False)


def led(sim, met=0, **columns):
    frame = sim.frame()
    rows = frame.aircraft.copy()
    for name, value in columns.items():
        rows[name] = value
    done = [each._replace(standing="met") for each in frame.objectives[:met]]
    frame = dataclasses.replace(frame, aircraft=rows, objectives=(*done, *frame.objectives[met:]))
    return lead_of(sim.scenario, Knowledge(sim.scenario.cast, frame))


def test_the_route_comes_first_then_each_primary_objective_and_then_the_pad(sim):
    assert led(sim)[:2] == ("WAYPOINT 1 OF 3", "Gap")
    assert led(sim, waypoint=2)[:2] == ("OBJECTIVE", "Destroy the trucks")
    assert led(sim, met=2, waypoint=2)[:2] == ("OBJECTIVE", "Destroy the tanks")
    assert led(sim, met=4, waypoint=2)[:2] == ("LAND AT", "Valley Field")


def test_the_bearing_and_the_range_are_the_objectives(sim):
    now = led(sim, met=3, waypoint=2).now
    assert now.waypoint_range_m == pytest.approx(math.hypot(2300 - 3700, 7600 - 1700), abs=5)
    assert math.degrees(now.waypoint_bearing_rad) == pytest.approx(346.7, abs=0.2)


def test_low_fuel_leads_home_and_says_why(sim):
    assert led(sim, waypoint=2, cautions=Caution.LOW_FUEL)[:2] == ("LOW FUEL: BACK TO", "Valley Field")
