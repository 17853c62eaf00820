import pytest

from rotorwash import Simulation
from rotorwash.content.airfields.flat import Xy
from rotorwash.content.airfields.traffic import TrafficSpec, operation_of
from rotorwash.content.checks.obstructions import way_at
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.content.theatres.theatre import load_theatre
from rotorwash.generate.spectating import spectating


@pytest.mark.parametrize("name", ["tamarind", "ochre-basin"])
def test_the_spectator_is_parked_out_of_the_way_until_the_time_is_up(name):
    theatre = load_theatre(name)
    traffic = operation_of(TrafficSpec(mode="cycle", aircraft=2), theatre, load_catalogue())
    sim = Simulation(spectating(theatre, traffic, [], 90, 8.0, 20.0), ai_pilot=False)
    assert not way_at(traffic, Xy(*sim.scenario.plan.points_m[0]))
    sim.step(120 * 18)
    assert sim.outcome == "unfinished" and any(each.speed_mps for each in sim.frame().traffic.aeroplanes)
    sim.step(120 * 4)
    assert sim.outcome == "success"
