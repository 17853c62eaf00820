"""The people and the cargo of a mission: where each starts, and what objectives call them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from rotorwash.base.errors import quoted
from rotorwash.content.document import KeyPath
from rotorwash.content.missions.cast import Cargo, Cast, Flyer, Person, Side
from rotorwash.content.missions.places import Places, honeycomb, is_given
from rotorwash.content.missions.plan import Plan
from rotorwash.content.missions.reader import MissionReader, Named
from rotorwash.content.missions.roster import Roster
from rotorwash.content.missions.spec import CargoPlacement, MissionSpec, PeopleSpec
from rotorwash.content.missions.terms import PEOPLE_LIMIT, Health, ObjectiveKind
from rotorwash.content.techref.cabin import LYING_FROM, room_in
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.content.techref.lifting import AIRCREW, CargoSpec, PersonSpec

_INJURIES: dict[Health, float] = {"fit": 0.0, "wounded": LYING_FROM, "killed": 1.0}
_APART_M = 2.0
_STATIONS = ("pilot", "copilot", "crew chief")

Consigned = tuple[tuple[int, ...], tuple[int, ...]]
"""People, and loads."""


class Consignment:
    """What has a fault is left out."""

    def __init__(
        self, spec: MissionSpec, roster: Roster, places: Places, catalogue: Catalogue, reader: MissionReader
    ) -> None:
        self._roster, self._places, self._catalogue, self._reader = roster, places, catalogue, reader
        self._named: Named[Consigned] = Named(reader, "party of people or cargo")
        self._people, self._cargo = list(self._crews()), list[Cargo]()
        if (count := sum(each.count for each in spec.people)) > PEOPLE_LIMIT:
            reader.refuse(("people",), f"there are {count:,} of them; the limit is {PEOPLE_LIMIT}")
            reader.raise_faults()
        for index, party in enumerate(spec.people):
            self._add_party(party, ("people", index))
        for index, cargo in enumerate(spec.cargo):
            self._add_cargo(cargo, ("cargo", index))
        self._named.is_whole &= reader.is_flawless(("people",)) and reader.is_flawless(("cargo",))
        self.cast: Cast = replace(roster.cast, people=tuple(self._people), cargo=tuple(self._cargo))

    def find(self, names: Iterable[str], path: KeyPath) -> Consigned:
        groups = self._named.find_all(names, path)
        people, loads = (tuple(sorted({each for group in groups for each in group[part]})) for part in (0, 1))
        return people, loads

    def _crews(self) -> Iterator[Person]:
        for index, flyer in enumerate(self._roster.cast.flyers):
            kind = self._catalogue.record(AIRCREW, "person").spec(PersonSpec)
            mass_kg, party = flyer.aircraft.mass.crew_member_kg, f"{flyer.name}'s crew"
            gunners = {each.gunner: f"{each.side} door gunner" for each in flyer.profile.stores}
            for seat in range(flyer.profile.crew):
                station = _STATIONS[seat] if seat < len(_STATIONS) else f"crew member {seat + 1}"
                station = gunners.get(seat + 1, station)
                yield Person(f"{flyer.name}'s {station}", party, AIRCREW, kind, mass_kg, index, is_crew=True)

    def _add_party(self, spec: PeopleSpec, path: KeyPath) -> None:
        reader, first = self._reader, len(self._people)
        record = reader.attempt((*path, "type"), partial(self._catalogue.record, spec.type, "person"))
        kind = record and reader.attempt((*path, "type"), partial(record.spec, PersonSpec))
        if spec.lasts_s and spec.health != "wounded":
            reader.refuse((*path, "lasts_s"), 'only the wounded worsen; add `health = "wounded"`')
        if bool(spec.aboard) == is_given(spec):
            reader.lacks(
                path, "give one start: a place on the ground, or `aboard` and an aircraft's callsign"
            )
        if spec.aboard and spec.missing:
            reader.refuse((*path, "missing"), "those who start aboard cannot be missing")
        aboard = self._carrier(spec.aboard, (*path, "aboard")) if spec.aboard else -1
        x_m, y_m = self._places.metres(spec, path) if is_given(spec) else (0.0, 0.0)
        if record and kind and (aboard >= 0 or not spec.aboard):
            self._people += (
                Person(
                    f"{spec.name} {number}" if spec.count > 1 else spec.name,
                    spec.name,
                    record.id,
                    kind,
                    spec.mass_kg or kind.mass_kg,
                    aboard,
                    x_m + _APART_M * right,
                    y_m + _APART_M * ahead,
                    injury=_INJURIES[spec.health],
                    lasts_s=spec.lasts_s or 0.0,
                    is_missing=spec.missing,
                    written_at=path,
                )
                for number, (ahead, right) in enumerate(honeycomb(spec.count), 1)
            )
            if aboard >= 0 and (cause := self._overload(aboard)):
                reader.refuse((*path, "aboard"), cause)
        self._named.add(spec.name, (tuple(range(first, len(self._people))), ()), (*path, "name"))

    def _carrier(self, name: str, path: KeyPath) -> int:
        found, cast = self._roster.find([name], path), self._roster.cast
        if len(found) == 1 and found[0] < len(cast.flyers) and cast.flyers[found[0]].side == Side.FRIENDLY:
            return found[0]
        if found:
            self._reader.refuse(path, f"{quoted(name)} is not one friendly helicopter")
        return -1

    def _overload(self, aircraft: int) -> str:
        flyer: Flyer = self._roster.cast.flyers[aircraft]
        cabin, name = flyer.equipment.cabin, flyer.aircraft.name
        seated, lying, mass_kg = 0, 0, flyer.profile.gross_mass_kg
        for each in self._people:
            if each.aboard == aircraft and not each.is_crew:
                is_lying = each.injury >= LYING_FROM
                if not room_in(cabin, seated, lying)[is_lying]:
                    return f"they do not fit: the {name} has {cabin.seats} seats, or {cabin.litters} litters"
                seated, lying, mass_kg = seated + (not is_lying), lying + is_lying, mass_kg + each.mass_kg
        if mass_kg <= (limit_kg := flyer.aircraft.mass.greatest_kg):
            return ""
        return f"with them the {name} weighs {mass_kg:,.0f} kg; its limit is {limit_kg:,.0f} kg"

    def _add_cargo(self, spec: CargoPlacement, path: KeyPath) -> None:
        place_m, reader = self._places.metres(spec, path), self._reader
        record = reader.attempt((*path, "type"), partial(self._catalogue.record, spec.type, "cargo"))
        if not record or not (kind := reader.attempt((*path, "type"), partial(record.spec, CargoSpec))):
            return
        name, mass_kg, sling_m = (
            spec.name or kind.name,
            spec.mass_kg or kind.mass_kg,
            spec.sling_m or kind.sling_m,
        )
        self._named.add(name, ((), (len(self._cargo),)), (*path, "name") if spec.name else path)
        cargo = Cargo(name, record.id, kind, mass_kg, sling_m, *place_m, spec.heading_rad, path, spec.hooked)
        if spec.hooked and (cause := self._cannot_hang(cargo)):
            reader.refuse((*path, "hooked"), cause)
        self._cargo.append(cargo)

    def _cannot_hang(self, cargo: Cargo) -> str:
        if not (flyers := self._roster.cast.flyers) or flyers[0].role != "player":
            return ""
        player, hook = flyers[0], flyers[0].equipment.hook
        if not hook:
            return f"the {player.aircraft.name} has no cargo hook"
        if cargo.mass_kg > hook.greatest_kg:
            return f"it weighs {cargo.mass_kg:,.0f} kg, and the hook takes {hook.greatest_kg:,.0f} kg"
        if any(each.is_hooked for each in self._cargo):
            return "there is a load on the hook already"
        least_m = 1.1 * cargo.sling_m + cargo.kind.height_m
        is_clear = player.airborne and player.airborne.height_m >= least_m
        return "" if is_clear else f"the player must start `airborne`, at least {least_m:.0f} m up"


def why_not_carried(
    kind: ObjectiveKind, people: tuple[int, ...], loads: tuple[int, ...], cast: Cast, plan: Plan
) -> str:
    """Why an objective makes no sense for these, if it does not."""
    is_for_cargo = kind in ("lift", "deliver")
    if people and is_for_cargo:
        return f"{quoted(cast.people[people[0]].party)} is people; use `pick_up`, `drop_off` or `rescue`"
    if loads and not is_for_cargo:
        return f"{quoted(cast.cargo[loads[0]].name)} is cargo; use `lift` or `deliver`"
    if kind == "rescue" and not any(pad.is_hospital and pad.side == Side.FRIENDLY for pad in plan.pads):
        return "there is no hospital to take them to; give a pad `hospital = true`"
    lame = next((cast.people[each] for each in people if cast.people[each].injury), None)
    return f"{quoted(lame.party)} is not fit to go down a rope" if lame and kind == "rope_down" else ""
