"""A scenario: one mission with its theatre, its cast and its scenery, loaded and checked."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec import Struct

from rotorwash.base.errors import InputError
from rotorwash.base.reading import legible
from rotorwash.content import lookup
from rotorwash.content.airfields.traffic import Operation, operation_of
from rotorwash.content.document import Document, document_of, parse_document, read_document
from rotorwash.content.missions.cast import Cast
from rotorwash.content.missions.flyers import Hangar
from rotorwash.content.missions.mission import Mission, find_mission, read_mission
from rotorwash.content.missions.objectives import Objective
from rotorwash.content.missions.plan import Plan
from rotorwash.content.missions.reader import MissionReader
from rotorwash.content.missions.sources import NO_THEATRE, hangar_for, theatre_for
from rotorwash.content.missions.staging import stage
from rotorwash.content.missions.terms import Skill
from rotorwash.content.missions.triggers import Trigger
from rotorwash.content.scenery.build import build_scenery
from rotorwash.content.scenery.layout import Layout
from rotorwash.content.scenery.plants import SPECIES
from rotorwash.content.scenery.scenery import Scenery
from rotorwash.content.scenery.villages import BUILDINGS
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import Catalogue, load_catalogue
from rotorwash.content.techref.loadout import fit_stores
from rotorwash.content.techref.profile import Profile
from rotorwash.content.techref.shape import ShapeSpec
from rotorwash.content.theatres.ground import Ground
from rotorwash.content.theatres.theatre import Theatre, load_theatre

_BY_FILE = "aircraft_by_file"


class PackedScenario(Struct, frozen=True):
    """A scenario as snapshots and recordings store it: all but the theatre, which is only named."""

    mission_id: str
    mission: str
    aircraft: str
    catalogue: dict[str, Any]
    """A catalogue file's data, and the id of each aircraft that the mission names by a path."""
    theatre: str
    theatre_digest: str
    loadout: str | None = None
    """The player's choice, in place of the mission's."""


@dataclass(frozen=True, eq=False)
class Scenario:
    mission: Mission
    theatre: Theatre
    hangar: Hangar
    plan: Plan
    cast: Cast
    objectives: tuple[Objective, ...]
    """With none, the mission is to fly the route and land at its end."""
    triggers: tuple[Trigger, ...]
    layout: Layout
    traffic: Operation | None

    @property
    def catalogue(self) -> Catalogue:
        return self.hangar.catalogue

    @cached_property
    def scenery(self) -> Scenery:
        return build_scenery(self.theatre, self.catalogue, self.layout)

    @property
    def steps(self) -> range:
        """The numbers of the objectives that are the steps of a lesson."""
        return range(len(self.objectives) - len(self.mission.spec.steps), len(self.objectives))

    @property
    def ground(self) -> Ground:
        return self.scenery.ground

    @property
    def aircraft_id(self) -> str:
        """The player's, as are `aircraft`, `shape` and `profile`."""
        return self.cast.flyers[0].aircraft_id

    @property
    def aircraft(self) -> AircraftSpec:
        return self.cast.flyers[0].aircraft

    @property
    def shape(self) -> ShapeSpec:
        return self.cast.flyers[0].shape

    @property
    def profile(self) -> Profile:
        return self.cast.flyers[0].profile

    @property
    def players_reference(self) -> str | None:
        """What loads the aircraft that was asked for in place of the mission's, if one was."""
        if not (chosen := self.hangar.players):
            return None
        is_installed = chosen in load_catalogue().records
        return chosen if is_installed else lookup.as_reference(Path(self.catalogue.record(chosen).file))

    def with_loadout(self, name: str | None) -> "Scenario":
        """For the player alone, who takes less fuel if need be. None is what the mission gives."""
        if name is not None:
            fit_stores(self.catalogue, self.aircraft, name)
        hangar = self.hangar._replace(players_loadout=name)
        return assemble(self.mission, self.theatre, hangar, MissionReader(self.mission.document))

    def packed(self) -> PackedScenario:
        types = [each.aircraft_id for each in self.cast.flyers] + [each.type_id for each in self.cast.units]
        types += (each.type_id for each in self.cast.cargo)
        types += self.traffic.kinds if self.traffic else ()
        named = [*self.mission.spec.policy.types, *(each.id for each in self.cast.weapons)]
        catalogue = self.catalogue.excerpt(dict.fromkeys([*types, *named]))
        if self.hangar.by_file:
            catalogue[_BY_FILE] = dict(self.hangar.by_file)
        theatre, loadout = self.theatre, self.hangar.players_loadout
        text = self.mission.document.text
        return PackedScenario(
            self.mission.id, text, self.aircraft_id, catalogue, theatre.reference, theatre.digest, loadout
        )


Inspector = Callable[[Scenario, MissionReader], None]


def load_scenario(
    mission_reference: str, aircraft: str | None = None, loadout: str | None = None
) -> Scenario:
    """`aircraft` and `loadout` replace the player's own. An error holds every fault."""
    path = find_mission(mission_reference)
    scenario = scenario_from(path, read_document(path), aircraft)
    return scenario if loadout is None else scenario.with_loadout(loadout)


def scenario_from(
    path: Path, document: Document, aircraft: str | None = None, inspect: Inspector | None = None
) -> Scenario:
    """`inspect` may note more faults. It is given as much of the scenario as is sound."""
    reader = MissionReader(document)
    mission = read_mission(path.stem.casefold(), reader)
    with lookup.including_pack_of(path):
        theatre = theatre_for(mission.spec, path.parent, reader)
        hangar = hangar_for(mission.spec, path.parent, aircraft, reader)
    return assemble(mission, theatre, hangar, reader, inspect if theatre is not NO_THEATRE else None)


def scenario_on(
    theatre: Theatre, mission_id: str, document: Document, catalogue: Catalogue | None = None
) -> Scenario:
    """A mission that has no file, on a theatre that need have none either."""
    reader = MissionReader(document)
    return assemble(
        read_mission(mission_id, reader), theatre, Hangar(catalogue or load_catalogue(), {}, None), reader
    )


def unpack_scenario(packed: PackedScenario, file: str, theatre_path: Path | None = None) -> Scenario:
    """`file` is what it was stored in. `theatre_path` says where the theatre is, if it has moved."""
    try:
        return _unpacked(packed, file, theatre_path)
    except InputError as error:
        # Only the first fault, since `check` cannot list those of a stored scenario.
        first = error.faults[0]
        raise InputError(
            first.file or file, first.place or "scenario" * (not first.file), first.cause
        ) from None


def _unpacked(packed: PackedScenario, file: str, theatre_path: Path | None) -> Scenario:
    reader = MissionReader(parse_document(f"{file} (its mission)", packed.mission))
    mission = read_mission(packed.mission_id, reader)
    try:
        theatre = load_theatre(str(theatre_path or packed.theatre))
    except InputError as error:
        raise InputError(file, "theatre", str(error)) from None
    if theatre.digest != packed.theatre_digest:
        raise InputError(
            file, "theatre", f"the heights of {theatre.reference} have changed since it was made"
        )
    records = dict(packed.catalogue)
    try:
        by_file = msgspec.convert(records.pop(_BY_FILE, {}), dict[str, str])
    except msgspec.ValidationError as error:
        raise InputError(file, _BY_FILE, legible(error)) from None
    catalogue = Catalogue({}).extended([document_of(f"{file} (its catalogue)", records)])
    # The simulation and the scenery ask for these only later.
    for kind, ids in (("skill", get_args(Skill)), ("structure", BUILDINGS), ("foliage", SPECIES)):
        for each in ids:
            catalogue.record(each, kind)
    return assemble(mission, theatre, Hangar(catalogue, by_file, packed.aircraft, packed.loadout), reader)


def assemble(
    mission: Mission,
    theatre: Theatre,
    hangar: Hangar,
    reader: MissionReader,
    inspect: Inspector | None = None,
) -> Scenario:
    traffic = None
    if (asked := mission.spec.traffic) and theatre is not NO_THEATRE and reader.is_flawless(("traffic",)):
        traffic = reader.attempt(("traffic",), partial(operation_of, asked, theatre, hangar.catalogue))
    scenario = Scenario(mission, theatre, hangar, *stage(mission.spec, theatre, hangar, reader), traffic)
    if inspect:
        inspect(scenario, reader)
    reader.raise_faults()
    return scenario
