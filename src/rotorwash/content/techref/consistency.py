"""Checks that the figures of a weapon or of equipment, each sound alone, make sense together."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rotorwash.base.errors import InputError, quoted
from rotorwash.content.schema import Spec
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.arms import (
    CountermeasureSpec,
    FuzeSpec,
    GuidanceSpec,
    LauncherSpec,
    ProjectileSpec,
    Rating,
    WarheadSpec,
    WeaponSpec,
)
from rotorwash.content.techref.chain import Chain, chain_of
from rotorwash.content.techref.forces import ArmourSpec, EquipmentSpec
from rotorwash.content.techref.gyro import GyroSpec, gyro_faults
from rotorwash.content.techref.loadout import CLEAN, USUAL, hang
from rotorwash.content.techref.plausibility import Finding, aircraft_faults

if TYPE_CHECKING:
    from rotorwash.content.techref.catalogue import Catalogue

_DECOYS_SHARE = 0.2


def own_faults(spec: Spec) -> Iterator[Finding]:
    """Those that one record shows alone, each with the path of the figure to blame."""
    match spec:
        case AircraftSpec():
            yield from aircraft_faults(spec)
        case WeaponSpec() if spec.least_range_m >= spec.effective_range_m:
            yield ("effective_range_m",), f"must be above the least range, {spec.least_range_m:,.0f} m"
        case LauncherSpec():
            if bool(spec.projectile) == bool(spec.missile):
                yield (), "give either a `projectile` or a `missile`"
            if spec.lowest_rad > spec.highest_rad:
                yield ("lowest_rad",), "must not be above the highest elevation"
        case ProjectileSpec() if spec.motor and spec.motor.burn_s > spec.lifetime_s:
            yield ("lifetime_s",), f"ends before the motor's burn of {spec.motor.burn_s:g} s"
        case FuzeSpec():
            yield from _fuze(spec)
        case GuidanceSpec(terminal=end) if end.approach == "dive" and not (end.range_m and end.loft_rad):
            yield ("terminal",), "a dive needs a `range_m` and a `loft_deg` above 0"
        case WarheadSpec():
            if (spec.blast or spec.fragments) and not spec.fuze:
                yield ("fuze",), "missing; a warhead with blast or fragments needs a fuze to burst"
            yield from _rating("penetration", spec.penetration)
        case ArmourSpec():
            yield from _rating("protection", spec.protection)
        case EquipmentSpec():
            yield from _equipment(spec)
        case GyroSpec():
            yield from gyro_faults(spec)


def linked_faults(catalogue: "Catalogue", record_id: str, spec: Spec) -> Iterator[Finding]:
    """Those that show only with the records that it links to, none of which may be pending."""
    if isinstance(spec, WeaponSpec):
        yield from _chain(chain_of(catalogue, record_id))
    elif isinstance(spec, AircraftSpec):
        yield from _decoys(catalogue, spec)
    elif isinstance(spec, EquipmentSpec):
        for name, weapons in spec.loadouts.items():
            try:
                hang(catalogue, spec, "aircraft", weapons)
            except InputError as error:
                yield ("loadouts", name), error.faults[0].cause


def _decoys(catalogue: "Catalogue", aircraft: AircraftSpec) -> Iterator[Finding]:
    """They count as part of the empty mass, and an aircraft is lighter by each that it has thrown."""
    dispensers = catalogue.record(aircraft.equipment).spec(EquipmentSpec).dispensers
    mass_kg = math.fsum(
        each.count * catalogue.record(each.countermeasure).spec(CountermeasureSpec).carried_kg
        for each in dispensers
    )
    if mass_kg > _DECOYS_SHARE * aircraft.mass.empty_kg:
        cause = f"its decoys weigh {mass_kg:,.0f} kg, which is over {_DECOYS_SHARE:.0%} of its empty mass"
        yield ("equipment",), cause


def _fuze(spec: FuzeSpec) -> Iterator[Finding]:
    for action, key, figure in (
        ("delay", "delay_s", spec.delay_s),
        ("proximity", "proximity_m", spec.proximity_m),
    ):
        if spec.action == action and not figure:
            yield (key,), f"a {action} fuze needs this figure, above 0"
        elif spec.action != action and figure:
            yield (key,), f"only a {action} fuze has this figure"


def _rating(key: str, rating: Rating | None) -> Iterator[Finding]:
    if rating and rating.rha_mm and not rating.condition:
        yield (key,), "millimetres mean nothing without the `condition` that they were measured under"


def _equipment(spec: EquipmentSpec) -> Iterator[Finding]:
    names = [pylon.name.casefold() for pylon in spec.pylons]
    if twice := next((name for name in names if names.count(name) > 1), None):
        yield ("pylons",), f"two are called {quoted(twice)}"
    taken = {CLEAN, USUAL}
    for name in spec.loadouts:
        if name.casefold() in taken:
            yield ("loadouts", name), f"this name is taken: by another loadout, or as {CLEAN!r} or {USUAL!r}"
        taken.add(name.casefold())
    parts = spec.components
    if not any(getattr(parts, name).exposure for name in parts.__struct_fields__):
        yield ("components",), "at least one needs an exposure above 0, or nothing could be hit"


def _chain(chain: Chain) -> Iterator[Finding]:
    weapon, range_m = chain.weapon, chain.round.range_m
    if weapon.effective_range_m > range_m:
        yield ("effective_range_m",), f"is beyond the range of its round, {range_m:,.0f} m"
    if weapon.burst > chain.launcher.rounds:
        yield ("burst",), f"is more than the {chain.launcher.rounds:,} rounds that its launcher holds"
    if chain.fuze and chain.fuze.arming_m >= weapon.effective_range_m:
        yield ("effective_range_m",), f"its fuze arms only after {chain.fuze.arming_m:,.0f} m"
