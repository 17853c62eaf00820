"""Loads what a mission names outside itself: its theatre, and catalogue files of its own."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from rotorwash.base.errors import quoted
from rotorwash.content import lookup
from rotorwash.content.document import KeyPath, read_document
from rotorwash.content.missions.flyers import Hangar
from rotorwash.content.missions.reader import MissionReader
from rotorwash.content.missions.spec import MissionSpec
from rotorwash.content.techref.catalogue import Catalogue, find_aircraft, load_catalogue
from rotorwash.content.theatres.theatre import Manifest, Theatre, installed_theatres, load_theatre

NO_THEATRE = Theatre(
    "",
    Manifest(title="", latitude=0, longitude=0, cell_x_m=1e20, cell_y_m=1e20),
    np.zeros((2, 2), np.float32),
)
"""Stands in for one that cannot be loaded: no place is off it."""


def theatre_for(spec: MissionSpec, folder: Path, reader: MissionReader) -> Theatre:
    theatre = reader.attempt(("theatre",), lambda: load_theatre(spec.theatre, folder)) or NO_THEATRE
    where = installed_theatres().get(theatre.reference)
    if where and lookup.is_only_included(where):
        # Its id will mean nothing to whoever opens the recording.
        return replace(theatre, reference=str(where.resolve()))
    return theatre


def hangar_for(spec: MissionSpec, folder: Path, players: str | None, reader: MissionReader) -> Hangar:
    catalogue, by_file = load_catalogue(), dict[str, str]()
    for path, reference in files_named(spec):
        if path[0] == "catalogue":
            catalogue = reader.attempt(path, partial(_with_file, catalogue, reference, folder)) or catalogue
        elif reference not in by_file:
            if found := reader.attempt(path, partial(find_aircraft, reference, folder, catalogue)):
                catalogue, by_file[reference] = found[0], found[1].id
            else:
                reader.pass_over(path)
    for path, name in _aircraft_named(spec):
        file = f"{name}.toml"
        if name.casefold() not in catalogue.records and os.path.lexists(lookup.as_path(file, folder)):
            reader.refuse(path, f"no aircraft is called {quoted(name)}; did you mean {quoted(file)}?")
            reader.pass_over(path)
    if players is None:
        return Hangar(catalogue, by_file, None)
    catalogue, chosen = find_aircraft(players, None, catalogue)
    return Hangar(catalogue, by_file, chosen.id)


def files_named(spec: MissionSpec) -> Iterator[tuple[KeyPath, str]]:
    """Each catalogue file, with the key that names it."""
    yield from ((("catalogue", index), each) for index, each in enumerate(spec.catalogue))
    yield from (each for each in _aircraft_named(spec) if lookup.looks_like_path(each[1]))


def _aircraft_named(spec: MissionSpec) -> Iterator[tuple[KeyPath, str]]:
    aircraft: list[tuple[KeyPath, str | None]] = [(("player",), spec.player.aircraft)]
    aircraft += ((("wingmen", index), each.aircraft) for index, each in enumerate(spec.wingmen))
    aircraft += ((("helicopters", index), each.aircraft) for index, each in enumerate(spec.helicopters))
    yield from (((*path, "aircraft"), each) for path, each in aircraft if each)


def _with_file(catalogue: Catalogue, reference: str, folder: Path) -> Catalogue:
    return catalogue.extended([read_document(lookup.find("catalogue", reference, {}, folder))])
