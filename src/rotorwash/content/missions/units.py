"""Deploys a mission's ground units: singly, spread about a point, or as a convoy along a route."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from rotorwash.base.draws import SCENERY, draw
from rotorwash.base.errors import quoted, suggestion
from rotorwash.base.trig import bearing
from rotorwash.content.document import KeyPath
from rotorwash.content.missions.cast import Unit
from rotorwash.content.missions.places import Point, distance_m, honeycomb, is_given, offset
from rotorwash.content.missions.plan import Survey
from rotorwash.content.missions.policies import Policies, Resolved
from rotorwash.content.missions.reader import MissionReader, folded
from rotorwash.content.missions.spec import UnitSpec
from rotorwash.content.missions.terms import side_called
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.content.techref.chain import Chain, chain_of
from rotorwash.content.techref.forces import VehicleSpec
from rotorwash.content.techref.loadout import CLEAN, USUAL

_CRUISE_SHARE = 0.6
_RAGGEDNESS = 0.15
"""A share of the spacing, so that a group does not stand like a parade."""


class _Post(NamedTuple):
    x_m: float
    y_m: float
    heading_rad: float
    route_m: tuple[Point, ...] = ()
    passed_m: tuple[Point, ...] = ()


class _Type(NamedTuple):
    id: str
    vehicle: VehicleSpec
    weapons: tuple[Chain, ...]


class Deployment:
    """An entry with a fault is left out."""

    def __init__(
        self, survey: Survey, catalogue: Catalogue, policies: Policies, reader: MissionReader
    ) -> None:
        self._survey, self._catalogue, self._policies, self._reader = survey, catalogue, policies, reader
        self._types: dict[str, _Type] = {}
        self.tracks: dict[tuple[Point, ...], None] = {}
        """The lines that units drive along, each once."""

    def units(self, spec: UnitSpec, path: KeyPath, first_entity: int) -> list[Unit]:
        self._policies.refuse_other_authority(spec, path)
        paths = [(*path, "type", i) if len(spec.type) > 1 else (*path, "type") for i in range(len(spec.type))]
        found = [
            self._reader.attempt(at, partial(self._type, each)) if each else None
            for each, at in zip(spec.type, paths, strict=True)
        ]
        types = [each for each in found if each]
        resolved = [self._policies.resolve(each.id, spec, path) for each in types]
        posts = self._posts(spec, path, len(spec.type) * spec.count)
        if not types or len(types) < len(found):
            return []
        speed_mps = self._speed_mps(spec, types, path)
        armed = [self._armed(*each) for each in zip(types, resolved, strict=True)]
        units = []
        for number, post in enumerate(posts):
            kind, (weapons, loadout) = types[number % len(types)], armed[number % len(types)]
            policy = replace(resolved[number % len(types)].policy, loadout=loadout)
            # In a mixed group, what each one is says more than the group's name.
            name = spec.name if spec.name and len(set(spec.type)) == 1 else kind.vehicle.name
            units.append(
                Unit(
                    name,
                    side_called(spec.side),
                    kind.id,
                    kind.vehicle,
                    weapons,
                    policy,
                    *post[:3],
                    route_m=post.route_m + (post.passed_m if policy.behaviour == "patrol" else ()),
                    speed_mps=min(speed_mps, kind.vehicle.speed_mps),
                    follows=first_entity + number - 1 if number and spec.route else -1,
                    spacing_m=spec.spacing_m,
                    briefed=spec.briefed,
                    reserve=spec.reserve,
                    written_at=path,
                )
            )
        return units

    def _type(self, reference: str) -> _Type:
        if reference not in self._types:
            record = self._catalogue.record(reference, "vehicle")
            vehicle = record.spec(VehicleSpec)
            weapons = tuple(chain_of(self._catalogue, each) for each in vehicle.weapons)
            self._types[reference] = _Type(record.id, vehicle, weapons)
        return self._types[reference]

    def _armed(self, kind: _Type, resolved: Resolved) -> tuple[tuple[Chain, ...], str]:
        """A ground unit has all its weapons, none, or one of them."""
        choices = {USUAL: kind.weapons, CLEAN: (), **{each.id: (each,) for each in kind.weapons}}
        name = folded(resolved.loadout) if isinstance(resolved.loadout, str) else ""
        if name in choices:
            return choices[name], name
        if resolved.loadout_at:
            cause = f"has no loadout {quoted(name)}" if name else "has no pylons"
            self._reader.refuse(
                resolved.loadout_at, f"the {kind.vehicle.name} {cause}{suggestion(name, choices)}"
            )
        return kind.weapons, USUAL

    def _speed_mps(self, spec: UnitSpec, types: Sequence[_Type], path: KeyPath) -> float:
        slowest = min((each.vehicle for each in types), key=lambda each: each.speed_mps)
        if not spec.route:
            return spec.speed_mps or _CRUISE_SHARE * max(each.vehicle.speed_mps for each in types)
        if not slowest.speed_mps:
            self._reader.refuse((*path, "route"), f"the {slowest.name} cannot move; give it a place instead")
        elif spec.speed_mps and spec.speed_mps > 1.01 * slowest.speed_mps:
            self._reader.refuse(
                path, f"the {slowest.name} goes no faster than {slowest.speed_mps * 3.6:.0f} km/h"
            )
        return spec.speed_mps or _CRUISE_SHARE * slowest.speed_mps

    def _posts(self, spec: UnitSpec, path: KeyPath, count: int) -> list[_Post]:
        places = self._survey.places
        line = [places.metres(spec, path)] if is_given(spec) or not spec.route else []
        if spec.route:
            line += (each[1:3] for each in self._survey.routes.find(spec.route, (*path, "route")) or ())
            line = [*line[:1], *(point for before, point in pairwise(line) if point != before)]
        if len(line) < 2:
            if spec.route and line and not is_given(spec):
                self._reader.refuse((*path, "route"), "has one waypoint, so give a place to start from too")
            elif spec.route and self._reader.faults:
                self._reader.pass_over((*path, "route"))
            spread = _spread(line[0] if line else (0.0, 0.0), spec.heading_rad or 0.0, spec.spacing_m, count)
            return [_Post(*places.on_the_map(each, path), spec.heading_rad or 0.0) for each in spread]
        self.tracks[tuple(line)] = None
        posts = list(_along(line, spec.spacing_m, count))
        if len(posts) < count:
            cause = f"{count} units {spec.spacing_m:g} m apart do not fit on it; it holds {len(posts)}"
            self._reader.refuse((*path, "route"), cause)
        return posts[::-1]


def _spread(centre: Point, heading_rad: float, spacing_m: float, count: int) -> Iterator[Point]:
    for number, spot in enumerate(honeycomb(count)):
        ragged = _RAGGEDNESS if number else 0.0
        ahead, right = (each + ragged * draw(0, SCENERY, number, axis) for axis, each in enumerate(spot))
        yield offset(centre, heading_rad, ahead * spacing_m, right * spacing_m)


def _along(line: Sequence[Point], spacing_m: float, count: int) -> Iterator[_Post]:
    """From the tail, which is on the first point, to the head."""
    placed, passed_m = 0, 0.0
    for leg, (start, end) in enumerate(pairwise(line), start=1):
        length_m, east_m, north_m = distance_m(start, end), end[0] - start[0], end[1] - start[1]
        ahead, behind, heading_rad = tuple(line[leg:]), tuple(line[:leg]), bearing(east_m, north_m)
        while placed < count and (share := (placed * spacing_m - passed_m) / length_m) < 1.0:
            yield _Post(start[0] + share * east_m, start[1] + share * north_m, heading_rad, ahead, behind)
            placed += 1
        if placed == count:
            return
        passed_m += length_m
