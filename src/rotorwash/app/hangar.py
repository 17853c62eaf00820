"""The other aircraft that a mission can be flown in."""

from dataclasses import replace

from rotorwash.content.scenario import Scenario
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import Record
from rotorwash.content.techref.shape import ShapeSpec


def others_in_turn(scenario: Scenario, step: int) -> list[Record]:
    """Round the catalogue from this one: forwards for a step of 1, and backwards for −1."""
    ids = scenario.catalogue.ids("aircraft")[::step]
    here = ids.index(scenario.aircraft_id)
    return [scenario.catalogue.record(each) for each in ids[here + 1 :] + ids[:here]]


def flown_in(scenario: Scenario, record: Record) -> Scenario:
    aircraft = record.spec(AircraftSpec)
    shape = scenario.catalogue.record(aircraft.shape, "shape").spec(ShapeSpec)
    return replace(scenario, aircraft_id=record.id, aircraft=aircraft, shape=shape)
