"""Picks a flight that can hover where it is going, and carries enough to do the job."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.cabin import room_in
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.content.techref.chain import Chain
from rotorwash.content.techref.forces import EquipmentSpec, VehicleSpec
from rotorwash.content.techref.loadout import CLEAN, fit_stores
from rotorwash.content.techref.penetration import judge_hit
from rotorwash.content.techref.profile import Profile, resolve_profile
from rotorwash.content.techref.works import MaterialSpec, StructureSpec
from rotorwash.generate.draft import Burden, Draft, Task
from rotorwash.generate.land import UnsuitableError
from rotorwash.sim.analysis.level_flight import level_trim
from rotorwash.sim.flight.trim import TrimError

_GUNSHIPS = ("ah-64a", "ah-64a", "ah-1s")
_OTHERS = ("ah-64a", "ah-1s", "ah-1s", "oh-6a", "uh-60a")
_CARRIERS = ("uh-60a", "uh-60a", "uh-60a", "ch-47d", "ka-32", "k-max")
_TRANSPORT = "transport"
_FUELS = (0.6, 0.45, 0.3)
_MOST_POWER = 0.92
"""Of what it has, to hover out of ground effect."""
# A degree's warmth thins the air as much as this much height does.
_METRES_PER_DEGREE = 37.0
_LARGEST = 5
# The share of its rounds that a planner counts on to hit, with some in hand.
_HITS = {"gun": 0.04, "pod": 0.08, "rails": 0.55, "tubes": 0.5}


class Fit(NamedTuple):
    type_id: str
    loadout: str
    fuel: float
    profile: Profile
    carries: bool = False
    """The sortie's people or its load."""


def pick_flight(
    draft: Draft, task: Task, altitude_m: float, warmer_c: float, players: str | None
) -> list[Fit]:
    """The player's comes first."""
    dice, catalogue = draft.dice, draft.catalogue
    thin_m = altitude_m + _METRES_PER_DEGREE * max(warmer_c, 0.0)
    targets = [*task.quarry, *draft.defenders]
    fits = fits_at(catalogue, thin_m, players)

    def one_of(types: Sequence[str]) -> Fit:
        able = [each for each in types if fits[each]] or [each for each in _OTHERS if fits[each]]
        # One of its two best loadouts for this job.
        ranked = sorted(fits[dice.pick(able)], key=lambda each: _left_over(catalogue, [each], 3 * targets))
        return ranked[dice.chance(0.3) and len(ranked) > 1]

    if task.burden:
        carrier = _carrier(draft, task.burden, thin_m, players)
        flight = [carrier, one_of(_GUNSHIPS)]
        if players and carrier.type_id != players:
            flight = [one_of([players]), flight[1], carrier]
        # With one escort, a single hit on it would leave the transport to face the guns alone.
        size = max(dice.whole(*draft.level.flight) - 1, len(flight) + 1)
        flight += [one_of(_GUNSHIPS) for _ in range(size - len(flight))]
    else:
        leader = one_of([players] if players else _OTHERS[:-1] if not task.quarry else _GUNSHIPS)
        size = dice.whole(*draft.level.flight)
        flight = [leader, one_of(_GUNSHIPS), *(one_of(_OTHERS) for _ in range(size - 2))]
    if draft.has_bandits and (
        fighters := [fit for each in _GUNSHIPS for fit in fits[each] if _is_fighter(fit)]
    ):
        flight[1] = dice.pick(fighters)
    for _ in range(3 * _LARGEST):
        if not _left_over(catalogue, [each for each in flight if not each.carries], targets):
            return flight
        if len(flight) == _LARGEST:
            spare = (each for each in flight[2:] if not each.carries)
            flight.remove(max(spare, key=lambda each: _left_over(catalogue, [each], 3 * targets)))
        flight.append(one_of(_GUNSHIPS))
    raise UnsuitableError("its ground is too high for a flight to lift the weapons that the job needs")


def _carrier(draft: Draft, burden: Burden, altitude_m: float, players: str | None) -> Fit:
    """The player's type, if that can hover there with the burden."""
    catalogue = draft.catalogue
    for type_id in filter(None, (players, *draft.dice.shuffled(_CARRIERS))):
        aircraft = catalogue.record(type_id, "aircraft").spec(AircraftSpec)
        fitted = catalogue.record(aircraft.equipment).spec(EquipmentSpec)
        loadout = _TRANSPORT if _TRANSPORT in fitted.loadouts else CLEAN
        stores = fit_stores(catalogue, aircraft, loadout)
        for fuel in _FUELS if _is_fitted_for(fitted, burden) else ():
            profile = resolve_profile(aircraft, fuel, stores=stores)
            laden = profile._replace(payload_kg=burden.mass_kg)
            if laden.gross_mass_kg <= aircraft.mass.greatest_kg and _can_hover(laden, altitude_m):
                return Fit(type_id, loadout, fuel, profile, carries=True)
    raise UnsuitableError("its ground is too high for a transport to hover with its load")


def _is_fitted_for(fitted: EquipmentSpec, burden: Burden) -> bool:
    if burden.job == "deliver":
        return bool(fitted.hook and fitted.hook.greatest_kg >= burden.mass_kg)
    gear = {"hoist": fitted.hoist, "rope_down": fitted.fast_rope}.get(burden.job, True)
    room = room_in(fitted.cabin, 0, 0)
    return bool(gear) and room.seats >= burden.seats and room.litters >= burden.litters


def fits_at(catalogue: Catalogue, altitude_m: float, players: str | None) -> dict[str, list[Fit]]:
    """By type, the ways to load it that leave it able to hover there."""
    types = dict.fromkeys(filter(None, (players, *_OTHERS)))
    fits = {each: list(_fits(catalogue, each, altitude_m)) for each in types}
    if players and not fits[players]:
        raise UnsuitableError(f"its ground is too high for the {catalogue.record(players).name} to hover")
    if not any(fits[each] for each in _OTHERS):
        raise UnsuitableError("its ground is too high for an armed helicopter to hover")
    return fits


def _fits(catalogue: Catalogue, type_id: str, altitude_m: float) -> Iterator[Fit]:
    """Each loadout with the most fuel that lets it hover. It goes clean only if it has no loadout."""
    aircraft = catalogue.record(type_id, "aircraft").spec(AircraftSpec)
    for loadout in catalogue.record(aircraft.equipment).spec(EquipmentSpec).loadouts or [CLEAN]:
        stores = fit_stores(catalogue, aircraft, loadout)
        for fuel in _FUELS:
            if _can_hover(profile := resolve_profile(aircraft, fuel, stores=stores), altitude_m):
                yield Fit(type_id, loadout, fuel, profile)
                break


def _is_fighter(fit: Fit) -> bool:
    return any(store.chain.weapon.against == ("air",) for store in fit.profile.stores)


def _can_hover(profile: Profile, altitude_m: float) -> bool:
    return _hovers(profile.airframe, profile.gross_mass_kg, altitude_m)


@lru_cache(maxsize=256)
def _hovers(aircraft: AircraftSpec, mass_kg: float, altitude_m: float) -> bool:
    """Every sortie on a theatre begins by asking the same of its lowest ground."""
    with suppress(TrimError):
        hover = level_trim(aircraft, 0.0, mass_kg, altitude_m)
        return hover.within_limits and hover.engine_power_kw <= _MOST_POWER * hover.power_available_kw
    return False


def _left_over(catalogue: Catalogue, flight: Sequence[Fit], targets: Sequence[str]) -> int:
    """How many targets still stand when each, from the toughest down, has had the weapon that suits it."""
    stores = [store for each in flight for store in each.profile.pilots_stores]
    chains = {store.chain.id: store.chain for store in stores}
    hits = dict.fromkeys((name for name, chain in chains.items() if "ground" in chain.weapon.against), 0.0)
    for store in (store for store in stores if store.chain.id in hits):
        hits[store.chain.id] += store.chain.launcher.rounds * _HITS[store.chain.launcher.look]
    needs = [{name: _hits_to_kill(catalogue, chains[name], each) for name in hits} for each in targets]
    standing = 0
    for need in sorted(needs, key=lambda each: -max(each.values(), default=0.0)):
        if enough := [name for name in hits if need[name] <= hits[name]]:
            best = min(enough, key=lambda name: need[name] / hits[name])
            hits[best] -= need[best]
        else:
            standing += 1
    return standing


def _hits_to_kill(catalogue: Catalogue, chain: Chain, type_id: str) -> float:
    record = catalogue.record(type_id)
    if record.kind == "vehicle":
        vehicle = record.spec(VehicleSpec)
        points = chain.warhead.damage * judge_hit(catalogue, chain.round.warhead, vehicle.armour)[0]
        toughness = vehicle.toughness
    else:
        material = catalogue.record(record.spec(StructureSpec).material).spec(MaterialSpec)
        points, toughness = chain.warhead.damage - material.ignores, material.toughness
    return max(toughness / max(points, 1e-3), 1.0)
