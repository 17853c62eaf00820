"""An aircraft as it is to be flown: the airframe, with its fuel, its crew and its stores."""

from typing import NamedTuple

from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.loadout import Store, stores_mass_kg


class Profile(NamedTuple):
    airframe: AircraftSpec
    fuel_kg: float
    crew: int
    payload_kg: float
    stores: tuple[Store, ...]

    @property
    def pilots_stores(self) -> tuple[Store, ...]:
        """All but the door guns."""
        return tuple(each for each in self.stores if not each.gunner)

    @property
    def dry_mass_kg(self) -> float:
        mass = self.airframe.mass
        return mass.empty_kg + self.crew * mass.crew_member_kg + self.payload_kg + stores_mass_kg(self.stores)

    @property
    def gross_mass_kg(self) -> float:
        return self.dry_mass_kg + self.fuel_kg


def resolve_profile(
    airframe: AircraftSpec,
    fuel: float,
    crew: int | None = None,
    payload_kg: float = 0.0,
    stores: tuple[Store, ...] = (),
) -> Profile:
    """`fuel` is a share of a full load. Unless it is given, the crew is the usual one and any gunners."""
    usual = max((airframe.mass.crew, *(each.gunner for each in stores)))
    return Profile(
        airframe,
        fuel * airframe.mass.fuel_kg,
        usual if crew is None else crew,
        payload_kg,
        stores,
    )
