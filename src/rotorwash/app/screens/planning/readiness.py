"""Whether the flight, as it is fitted out, can hover and do its job. Each check runs the flight model."""

from typing import NamedTuple

from rotorwash.base.errors import InputError
from rotorwash.content.editing.outfits import hindrances, riders_kg
from rotorwash.content.scenario import Scenario
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.theatres.ground import height_at
from rotorwash.sim.analysis.hover_margin import HoverMargin, hover_margin
from rotorwash.sim.mission.survey import survey_work
from rotorwash.sim.simulation import Simulation


class Hovering(NamedTuple):
    aircraft: AircraftSpec
    mass_kg: float
    altitude_m: float
    warmer_c: float

    def margin(self) -> HoverMargin:
        return hover_margin(*self)


def hovering(scenario: Scenario, member: int) -> Hovering:
    """At its mass on taking off, at the hover gate over the highest place that the mission takes it to."""
    flyer, spec, cast = scenario.cast.flyers[member], scenario.mission.spec, scenario.cast
    places_m = [*scenario.plan.points_m, *(each.place_m for each in scenario.objectives if each.place_m)]
    places_m += [(each.x_m, each.y_m) for each in cast.cargo]
    places_m += [(each.x_m, each.y_m) for each in cast.people if each.aboard < 0]
    altitude_m = max(height_at(scenario.ground, *each) for each in places_m) + spec.hover_gate_m
    mass_kg = flyer.profile.gross_mass_kg + riders_kg(scenario, member)
    return Hovering(flyer.aircraft, mass_kg, float(altitude_m), spec.weather.warmer_c)


def shortcomings(scenario: Scenario) -> list[str]:
    """Why it could not do the mission's job. An error says why it could not even start."""
    if scenario.mission.spec.player.airborne:
        Simulation(scenario)
    causes = hindrances(scenario)
    try:
        survey_work(scenario)
    except InputError as error:
        causes += (each.cause for each in error.faults)
    return causes
