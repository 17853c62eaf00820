"""Musters a mission's aircraft: the player, the wingmen, and the allied and enemy helicopters."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from rotorwash.base.errors import InputError
from rotorwash.base.trig import bearing
from rotorwash.content.document import KeyPath
from rotorwash.content.missions.cast import Flyer, Policy, Role
from rotorwash.content.missions.places import Area, Point, honeycomb, is_given, offset
from rotorwash.content.missions.plan import PARKING_M, Survey, Waypoint, room_for
from rotorwash.content.missions.policies import Policies, loadout_name
from rotorwash.content.missions.reader import MissionReader, folded
from rotorwash.content.missions.separation import Separation
from rotorwash.content.missions.spec import AirStart, HelicopterSpec, MissionSpec, Way
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.content.techref.forces import EquipmentSpec
from rotorwash.content.techref.loadout import USUAL, Loadout, fit_stores
from rotorwash.content.techref.profile import Profile, resolve_profile
from rotorwash.content.techref.shape import ShapeSpec

_USUAL_FUEL = 0.75
_LEAST_FUEL = 0.1
# A wedge in which neighbours are 128 m apart, or more where the mission asks for more room.
_WEDGE_BACK_M, _WEDGE_OUT_M = 80.0, 100.0
_FIELD_RADIUS_M = 25.0
_NUMBERS = ("Two", "Three", "Four", "Five")


class Hangar(NamedTuple):
    catalogue: Catalogue
    by_file: Mapping[str, str]
    """The id of each aircraft that the mission names by the path of its file."""
    players: str | None
    """The type that replaces the one which the mission gives the player."""
    players_loadout: str | None = None
    """The same for the loadout."""

    def id_of(self, reference: str) -> str:
        return self.by_file.get(reference) or folded(reference)


class _Load(NamedTuple):
    loadout: Loadout
    loadout_at: KeyPath | None
    """With None, a type that lacks this loadout takes its usual one."""
    fuel: float
    may_cut_fuel: bool
    payload_kg: float
    crew: int | None = None


class _Fitted(NamedTuple):
    aircraft_id: str
    aircraft: AircraftSpec
    shape: ShapeSpec
    equipment: EquipmentSpec
    profile: Profile
    policy: Policy


class Muster:
    """An aircraft with a fault is left out."""

    def __init__(
        self, spec: MissionSpec, survey: Survey, hangar: Hangar, policies: Policies, reader: MissionReader
    ) -> None:
        self._spec, self._survey, self._hangar, self._reader = spec, survey, hangar, reader
        self._policies = policies
        self._parked: Counter[Point] = Counter()
        self._facing: dict[Point, float] = {}
        self.fields: list[Area] = []
        """Where helicopters start or land away from any pad."""
        self.flyers = [*self._flight()]
        for index, each in enumerate(spec.helicopters):
            self.flyers += self._helicopters(each, ("helicopters", index))

    def _flight(self) -> Iterator[Flyer]:
        player, plan, hangar = self._spec.player, self._survey.plan, self._hangar
        if player.upset and not player.airborne:
            self._reader.refuse(("player", "upset"), "only a start that is `airborne` can be upset")
        own = hangar.id_of(player.aircraft)
        is_swapped = hangar.players not in (None, own)
        is_changed = is_swapped or hangar.players_loadout is not None
        asked_at = None if is_changed else ("player", "loadout")
        loadout = hangar.players_loadout or player.loadout
        load = _Load(loadout, asked_at, player.fuel, is_changed, player.payload_kg, player.crew)
        members = [(player.callsign, hangar.players or own, load, player.skill, player.group)]
        for index, each in enumerate(self._spec.wingmen):
            load = _Load(
                player.loadout if each.loadout is None else each.loadout,
                None if each.loadout is None else ("wingmen", index, "loadout"),
                player.fuel if each.fuel is None else each.fuel,
                each.fuel is None,
                each.payload_kg,
            )
            callsign = each.callsign or _wingmans_callsign(player.callsign, index)
            members.append(
                (
                    callsign,
                    hangar.id_of(each.aircraft) if each.aircraft else own,
                    load,
                    each.skill,
                    each.group,
                )
            )
        for number, (callsign, type_id, load, skill, group) in enumerate(members):
            path: KeyPath = ("wingmen", number - 1) if number else ("player",)
            is_own_choice = not number or self._spec.wingmen[number - 1].aircraft
            named_at = (*path, "aircraft") if is_own_choice else ("player", "aircraft")
            place = self._spot(plan.points_m[0], player.heading_rad, player.airborne, number)
            if fitted := self._fit(type_id, named_at, load, Policy("PLAYER", True, skill=skill), path):
                role: Role = "wingman" if number else "player"
                start = (*place, player.heading_rad, player.airborne)
                yield Flyer(callsign, role, *fitted, *start, plan.route, group, written_at=path)

    def _helicopters(self, spec: HelicopterSpec, path: KeyPath) -> Iterator[Flyer]:
        type_id = self._hangar.id_of(spec.aircraft)
        self._policies.refuse_other_authority(spec, path)
        policy, loadout, asked_at = self._policies.resolve(type_id, spec, path)
        fuel = _USUAL_FUEL if spec.fuel is None else spec.fuel
        load = _Load(loadout, asked_at, fuel, spec.fuel is None, spec.payload_kg)
        start = self._start_of(spec, path)
        route = self._route_of(spec, start, policy, path)
        heading_rad = spec.heading_rad
        if heading_rad is None:
            ahead = next((each for each in route if each[1:3] != start), None)
            heading_rad = bearing(ahead.x_m - start[0], ahead.y_m - start[1]) if ahead else 0.0
        if fitted := self._fit(type_id, (*path, "aircraft"), load, policy, path):
            role: Role = "opfor" if spec.side == "enemy" else "ally"
            for number in range(spec.count):
                place = self._spot(start, heading_rad, spec.airborne, number)
                name, begins = spec.name or type_id.upper(), (*place, heading_rad, spec.airborne)
                yield Flyer(name, role, *fitted, *begins, route, "SOLO", spec.reserve, path)

    def _start_of(self, spec: HelicopterSpec, path: KeyPath) -> Point:
        if spec.airborne and spec.reserve:
            self._reader.refuse((*path, "reserve"), "a reserve waits on the ground; give a `pad` or a place")
        if [bool(spec.pad), bool(spec.airborne), is_given(spec)].count(True) != 1:
            self._reader.lacks(path, "give one start: a `pad`, a place on the ground, or `airborne`")
            return 0.0, 0.0
        if spec.pad:
            return self._survey.pad(spec.pad, (*path, "pad"))[1:3]
        if spec.airborne:
            return self._survey.places.metres(spec.airborne, (*path, "airborne"))
        return self._field(self._survey.places.metres(spec, path), spec.count)[1:3]

    def _route_of(
        self, spec: HelicopterSpec, start: Point, policy: Policy, path: KeyPath
    ) -> tuple[Waypoint, ...]:
        """It lands where it is told to, or else where it took off, or else where its route ends."""
        points = (self._survey.routes.find(spec.route, (*path, "route")) if spec.route else ()) or ()
        speed_mps, height_m = points[-1][4:] if points else (Way().speed_mps, Way().height_m)
        if name := spec.land_at or spec.pad:
            home = self._survey.pad(name, (*path, "land_at" if spec.land_at else "pad"))[:4]
        elif spec.airborne and points:
            home = self._field(points[-1][1:3], spec.count)
            points = points if policy.behaviour == "patrol" else points[:-1]
        else:
            home = self._field(start, spec.count)
        return (*points, Waypoint(*home, speed_mps, height_m))

    def _field(self, place: Point, count: int) -> Area:
        room_m = max(room_for(self._parked[place] + count), _FIELD_RADIUS_M)
        self.fields.append(Area("", *place, room_m))
        return Area("its field", *place, _FIELD_RADIUS_M)

    def _spot(self, start: Point, heading_rad: float, airborne: AirStart | None, number: int) -> Point:
        if airborne:
            rank, side = (number + 1) // 2, 1.0 if number % 2 else -1.0
            steps = rank * max(1.0, self._spec.separation.player_m / Separation().player_m)
            return offset(start, heading_rad, -steps * _WEDGE_BACK_M, side * steps * _WEDGE_OUT_M)
        self._parked[start] += 1
        ahead, right = honeycomb(self._parked[start])[-1]
        facing_rad = self._facing.setdefault(start, heading_rad)
        return offset(start, facing_rad, ahead * PARKING_M, right * PARKING_M)

    def _fit(
        self, type_id: str, named_at: KeyPath, load: _Load, policy: Policy, path: KeyPath
    ) -> _Fitted | None:
        catalogue = self._hangar.catalogue
        if not (records := self._reader.attempt(named_at, lambda: _records_of(catalogue, type_id))):
            return None
        aircraft, loadout = records[0], load.loadout
        if load.loadout_at is None:
            loadout = _if_it_fits(catalogue, aircraft, loadout)
        stores = self._reader.attempt(
            load.loadout_at or named_at, lambda: fit_stores(catalogue, aircraft, loadout)
        )
        profile = resolve_profile(aircraft, load.fuel, load.crew, load.payload_kg, stores or ())
        # A kilogram short of the limit, so that rounding cannot put it over.
        room_kg = aircraft.mass.greatest_kg - profile.dry_mass_kg - 1.0
        if profile.gross_mass_kg > aircraft.mass.greatest_kg:
            if load.may_cut_fuel and room_kg >= _LEAST_FUEL * aircraft.mass.fuel_kg:
                profile = profile._replace(fuel_kg=room_kg)
            else:
                self._reader.refuse(path, _too_heavy(profile, room_kg))
        return _Fitted(type_id, *records, profile, replace(policy, loadout=loadout_name(loadout)))


def _records_of(catalogue: Catalogue, type_id: str) -> tuple[AircraftSpec, ShapeSpec, EquipmentSpec]:
    aircraft = catalogue.record(type_id, "aircraft").spec(AircraftSpec)
    shape = catalogue.record(aircraft.shape, "shape").spec(ShapeSpec)
    return aircraft, shape, catalogue.record(aircraft.equipment).spec(EquipmentSpec)


def _if_it_fits(catalogue: Catalogue, aircraft: AircraftSpec, loadout: Loadout) -> Loadout:
    with suppress(InputError):
        fit_stores(catalogue, aircraft, loadout)
        return loadout
    return USUAL


def _too_heavy(profile: Profile, room_kg: float) -> str:
    mass = profile.airframe.mass
    cause = f"with this fuel and payload the {profile.airframe.name} weighs {profile.gross_mass_kg:,.0f} kg"
    share = int(100 * room_kg / mass.fuel_kg) / 100
    hint = f", which allows `fuel = {share:g}`" if share >= _LEAST_FUEL else ""
    return f"{cause}; its limit is {mass.greatest_kg:,.0f} kg{hint}"


def _wingmans_callsign(leader: str, index: int) -> str:
    """Dawn 1 leads Dawn 2, Viper leads Viper 2, and Lead leads Two."""
    if folded(leader) == "lead":
        return _NUMBERS[index]
    if numbered := re.fullmatch(r"(.*?)(\d{1,6})", leader):
        return f"{numbered[1]}{int(numbered[2]) + index + 1}"
    return f"{leader} {index + 2}"
