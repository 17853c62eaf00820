"""Finds every fault of a file in one go, where loading it would stop at the first stage that has any."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from rotorwash.base.errors import InputError
from rotorwash.content import lookup
from rotorwash.content.document import Document, KeyPath, read_document
from rotorwash.content.missions.mission import installed_missions
from rotorwash.content.missions.plan import plan_mission
from rotorwash.content.missions.spec import FORMAT, MissionSpec, Player, Route
from rotorwash.content.scenario import Scenario, load_scenario
from rotorwash.content.schema import SpecReader
from rotorwash.content.techref.catalogue import Record, find_aircraft, is_catalogue, load_catalogue
from rotorwash.content.theatres.theatre import MANIFEST, Manifest, Theatre, installed_theatres, load_theatre

# Stands in for a theatre that cannot be loaded: no place is off it.
_ENDLESS = Theatre(
    "",
    Manifest(title="", latitude=0, longitude=0, cell_x_m=1e20, cell_y_m=1e20),
    np.zeros((2, 2), np.float32),
)


def find_file(reference: str) -> Path:
    """A path, or the id of a mission, a theatre or a record of the catalogue."""
    known = {**installed_theatres(), **installed_missions()}
    if lookup.looks_like_path(reference) or reference.strip().casefold() in known:
        return lookup.find("mission or catalogue", reference, known)
    records = {record.id: Path(record.file) for record in load_catalogue().records.values()}
    return lookup.find("mission or catalogue", reference, records | known)


def check_file(path: Path) -> Scenario | Theatre | list[Record]:
    """What the file holds, or else an error with all of its faults."""
    if path.is_dir() or path.name == MANIFEST:
        return load_theatre(lookup.as_reference(path))
    document = read_document(path)
    try:
        if is_catalogue(document):
            return load_catalogue().extended([document]).records_of(document)
        return _check_mission(path, document)
    except InputError as error:
        raise InputError.of(document.in_order(error.faults)) from None


def _check_mission(path: Path, document: Document) -> Scenario:
    document.require_format(FORMAT)
    reader = _FirstCauses(document)
    spec = reader.read_leniently(MissionSpec, document.data)
    if not reader.faults:
        return load_scenario(lookup.as_reference(path))
    theatre = _ENDLESS
    try:
        if spec.theatre:
            theatre = load_theatre(spec.theatre, path.parent)
    except InputError as error:
        reader.blame(("theatre",), error)
    try:
        if spec.player and spec.player.aircraft:
            reader.faults += find_aircraft(spec.player.aircraft, path.parent)[1].pending
    except InputError as error:
        reader.blame(("player", "aircraft"), error)
    if spec.pads and all(pad and pad.name for pad in spec.pads):
        with suppress(InputError):  # The reader has as many faults as it will take.
            plan_mission(_with_gaps_filled(spec), theatre, reader)
    raise InputError.of(reader.faults)


def _with_gaps_filled(spec: Any) -> MissionSpec:
    """With stand-ins for the faulty parts, so that the places in the sound ones can be checked."""
    first = spec.pads[0]
    route = spec.route or Route(land_at=first.name)
    waypoints = route.waypoints if route.waypoints and all(route.waypoints) else ()
    route = replace(route, waypoints=waypoints, land_at=route.land_at or first.name)
    filled: MissionSpec = replace(
        spec, player=spec.player or Player(aircraft="", pad=first.name), route=route
    )
    return filled


class _FirstCauses(SpecReader):
    """Keeps quiet about a table that already has a faulty key, when all it can say is that one is missing."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._tables_at_fault: set[KeyPath] = set()

    def refuse(self, path: KeyPath, cause: str) -> None:
        if not (path in self._tables_at_fault and cause.startswith("give either")):
            self._tables_at_fault.add(path[:-1])
            super().refuse(path, cause)
