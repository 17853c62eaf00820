"""What each member of the player's flight takes: an aircraft, its stores, its fuel and a group."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rotorwash.base.errors import InputError
from rotorwash.content.checks.dead_ends import inspect_script
from rotorwash.content.editing.amending import Data
from rotorwash.content.missions.policies import loadout_name
from rotorwash.content.missions.reader import MissionReader
from rotorwash.content.missions.spec import Player, Wingman
from rotorwash.content.missions.terms import Group
from rotorwash.content.scenario import Scenario
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.loadout import Loadout, fit_stores
from rotorwash.content.techref.profile import resolve_profile

LEAST_FUEL = 0.05


class Outfit(NamedTuple):
    aircraft: str
    loadout: Loadout
    fuel: float
    """A share of full tanks."""
    group: Group


def outfits_of(scenario: Scenario) -> tuple[Outfit, ...]:
    """The player's first. Each is whole, even where the mission leaves a wingman to follow the player."""
    spec, outfits = scenario.mission.spec, []
    members: tuple[Player | Wingman, ...] = (spec.player, *spec.wingmen)
    for member, flyer in zip(members, scenario.cast.flyers, strict=False):
        asked = spec.player.loadout if member.loadout is None else member.loadout
        loadout = asked if loadout_name(asked) == flyer.policy.loadout else flyer.policy.loadout
        fuel, full_kg = spec.player.fuel if member.fuel is None else member.fuel, flyer.aircraft.mass.fuel_kg
        if flyer.profile.fuel_kg != fuel * full_kg:
            fuel = flyer.profile.fuel_kg / full_kg
        outfits.append(Outfit(flyer.aircraft_id, loadout, fuel, flyer.group))
    return tuple(outfits)


def write_outfits(data: Data, outfits: Sequence[Outfit]) -> None:
    """Every key of every member, so that a change to the player reaches no wingman."""
    for table, outfit in zip((data["player"], *data.get("wingmen", ())), outfits, strict=True):
        table.update(outfit._asdict())


def riders_kg(scenario: Scenario, member: int) -> float:
    """Of the passengers that it starts with."""
    riders = (each for each in scenario.cast.people if each.aboard == member and not each.is_crew)
    return math.fsum(each.mass_kg for each in riders)


def most_fuel(scenario: Scenario, member: int, outfit: Outfit) -> float:
    """The share, in hundredths, that its greatest mass leaves room for. An error if that is too little."""
    catalogue, spec = scenario.catalogue, scenario.mission.spec
    aircraft = catalogue.record(outfit.aircraft, "aircraft").spec(AircraftSpec)
    payload_kg = scenario.cast.flyers[member].profile.payload_kg + riders_kg(scenario, member)
    stores = fit_stores(catalogue, aircraft, outfit.loadout)
    dry_kg = resolve_profile(
        aircraft, 0.0, None if member else spec.player.crew, payload_kg, stores
    ).dry_mass_kg
    # A kilogram short of the limit, so that rounding cannot put it over.
    share = math.floor(100 * (aircraft.mass.greatest_kg - dry_kg - 1.0) / aircraft.mass.fuel_kg) / 100
    if share < LEAST_FUEL:
        limit = f"its limit is {aircraft.mass.greatest_kg:,.0f} kg"
        raise InputError(
            "", "", f"the {aircraft.name} would weigh {dry_kg:,.0f} kg with no fuel, and {limit}"
        )
    return min(share, 1.0)


def hindrances(scenario: Scenario) -> list[str]:
    """Why the flight could not do its job, as it is armed and equipped."""
    inspect_script(scenario, reader := MissionReader(scenario.mission.document))
    return [each.cause for each in reader.faults if "objectives" in each.place or "player" in each.place]
