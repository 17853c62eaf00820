"""The other aircraft that a mission can be flown in."""

from rotorwash.content.scenario import Scenario
from rotorwash.content.techref.catalogue import Record


def others_in_turn(scenario: Scenario, step: int) -> list[Record]:
    """Round the catalogue from this one: forwards for a step of 1, and backwards for −1."""
    ids = scenario.catalogue.ids("aircraft")[::step]
    here = ids.index(scenario.aircraft_id)
    return [scenario.catalogue.record(each) for each in ids[here + 1 :] + ids[:here]]
