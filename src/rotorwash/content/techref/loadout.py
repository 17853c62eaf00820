"""Hangs weapons on an aircraft's pylons."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from rotorwash.base.errors import InputError, quoted, suggestion
from rotorwash.base.vector import Vec3
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.chain import Chain, chain_of
from rotorwash.content.techref.forces import EquipmentSpec, Pylon
from rotorwash.content.techref.geometry import located

if TYPE_CHECKING:
    from rotorwash.content.techref.catalogue import Catalogue

CLEAN = "clean"
USUAL = "usual"

Loadout = str | Mapping[str, str]
"""`clean`, `usual`, the name of one of the type's loadouts, or the weapon for each pylon."""


class Store(NamedTuple):
    """One launcher on one pylon. A pair of pylons is two stores."""

    pylon: str
    chain: Chain
    place_m: Vec3
    facing_rad: float
    """From the nose, to the right."""
    built_in: bool
    gunner: int = 0
    """Of a door gun: the member of the crew who fires it, where the pilot is 1."""

    @property
    def side(self) -> str:
        return "left" if self.place_m.x < 0.0 else "right" if self.place_m.x > 0.0 else "centre"


def stores_mass_kg(stores: tuple[Store, ...]) -> float:
    return math.fsum(store.chain.loaded_kg for store in stores)


def fit_stores(catalogue: "Catalogue", aircraft: AircraftSpec, loadout: Loadout) -> tuple[Store, ...]:
    """Door guns come last. An error names no file, since the fault is that of whoever asked for this."""
    equipment = catalogue.record(aircraft.equipment, "equipment").spec(EquipmentSpec)
    stores: list[Store] = []
    for pylon, chain in hang(catalogue, equipment, aircraft.name, _by_pylon(aircraft, equipment, loadout)):
        place_m = located(aircraft, pylon.place)
        store = Store(pylon.name, chain, place_m, pylon.facing_rad, pylon.built_in)
        gunners = pylon.crewed_by or (0,)
        if pylon.paired:
            mirrored_m = place_m._replace(x=-place_m.x)
            stores.append(store._replace(place_m=mirrored_m, facing_rad=-pylon.facing_rad, gunner=gunners[0]))
        stores.append(store._replace(gunner=gunners[-1]))
    return tuple(sorted(stores, key=lambda store: store.gunner > 0))


def hang(
    catalogue: "Catalogue", equipment: EquipmentSpec, carrier: str, weapons: Mapping[str, str]
) -> list[tuple[Pylon, Chain]]:
    """Each weapon with its pylon, if they all fit and the `carrier` can bear them."""
    pylons = {pylon.name.casefold(): pylon for pylon in equipment.pylons}
    hung: list[tuple[Pylon, Chain]] = []
    for name, weapon in weapons.items():
        if not (pylon := pylons.get(name.casefold())):
            raise InputError("", "", f"the {carrier} has no pylon {quoted(name)}{suggestion(name, pylons)}")
        if any(pylon is taken for taken, _ in hung):
            raise InputError("", "", f"the pylon {quoted(name)} is given twice")
        if weapon.casefold() not in pylon.takes:
            hint = suggestion(weapon, pylon.takes)
            raise InputError("", "", f"the pylon {quoted(name)} does not take {quoted(weapon)}{hint}")
        hung.append((pylon, chain_of(catalogue, weapon)))
    _check_gunners(hung)
    mass_kg = math.fsum((1 + pylon.paired) * chain.loaded_kg for pylon, chain in hung)
    if mass_kg > equipment.greatest_stores_kg:
        limit = f"the {carrier} carries {equipment.greatest_stores_kg:,.0f} kg"
        raise InputError("", "", f"these stores weigh {mass_kg:,.0f} kg; {limit}")
    return hung


def _check_gunners(hung: list[tuple[Pylon, Chain]]) -> None:
    gunners = [each for pylon, _ in hung for each in pylon.crewed_by]
    for pylon, chain in hung:
        if pylon.crewed_by and chain.guidance:
            raise InputError("", "", f"the pylon {quoted(pylon.name)} is crewed, and cannot guide a missile")
        if pylon.crewed_by and list(map(gunners.count, pylon.crewed_by)) != [1] * (1 + pylon.paired):
            cause = f"each gun of the pylon {quoted(pylon.name)} needs one gunner of its own in `crewed_by`"
            raise InputError("", "", cause)


def _by_pylon(aircraft: AircraftSpec, equipment: EquipmentSpec, loadout: Loadout) -> Mapping[str, str]:
    if not isinstance(loadout, str):
        return loadout
    named = {name.casefold(): stores for name, stores in equipment.loadouts.items()}
    named = {CLEAN: {}, USUAL: next(iter(named.values()), {})} | named
    if loadout.casefold() not in named:
        hint = suggestion(loadout, named)
        raise InputError("", "", f"the {aircraft.name} has no loadout {quoted(loadout)}{hint}")
    return named[loadout.casefold()]
