"""What a pack holds, and whether all of it works with nothing but Rotorwash beside it."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rotorwash.base import folders
from rotorwash.base.errors import Fault, InputError, quoted
from rotorwash.content import lookup
from rotorwash.content.checks.files import check_file
from rotorwash.content.document import read_document
from rotorwash.content.lookup import PACK_MANIFEST
from rotorwash.content.missions.mission import read_mission
from rotorwash.content.missions.reader import MissionReader
from rotorwash.content.missions.sources import files_named
from rotorwash.content.models.gltf import is_gltf, read_model
from rotorwash.content.models.rigging import check_models
from rotorwash.content.scenario import Scenario
from rotorwash.content.schema import Name, Spec, SpecReader, Text
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.content.techref.kinds import KINDS
from rotorwash.content.theatres.theatre import MANIFEST, load_theatre

FORMAT = 1

_ID = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,39}")


class PackSpec(Spec, frozen=True, kw_only=True):
    format: int
    id: Name
    title: Name
    version: Name = "1"
    author: Name | None = None
    description: Text = ""


class Pack(NamedTuple):
    id: str
    spec: PackSpec
    missions: list[str]
    records: list[str]
    theatres: list[str]
    models: list[str]


def read_pack(folder: Path) -> Pack:
    document = read_document(folder / PACK_MANIFEST)
    document.require_format(FORMAT)
    spec = SpecReader(document).read(PackSpec, document.data)
    if not _ID.fullmatch(spec.id.casefold()):
        cause = f"{quoted(spec.id)} cannot be a folder's name; use up to 40 letters, digits and hyphens"
        raise InputError(*document.fault(("id",), cause))
    models = sorted(each.name for each in _model_files(folder))
    ids = ids_under(folder)
    return Pack(spec.id.casefold(), spec, ids["mission"], ids["record"], ids["theatre"], models)


def _model_files(folder: Path) -> list[Path]:
    return sorted(filter(is_gltf, folder.glob("models/**/*")))


def ids_under(root: Path) -> dict[str, list[str]]:
    """Those of the missions, the records and the theatres in a pack, a home folder or the shipped data."""

    def visible(pattern: str) -> list[Path]:
        return [path for path in sorted(root.glob(pattern)) if not path.name.startswith(".")]

    files = [read_document(path).data for path in visible("techref/**/*.toml")]
    tables = (table for data in files for kind in KINDS if isinstance(table := data.get(kind), dict))
    return {
        "mission": [path.stem.casefold() for path in visible("missions/*.toml")],
        "record": sorted(key.casefold() for table in tables for key in table),
        "theatre": [path.parent.name.casefold() for path in visible(f"theatres/*/{MANIFEST}")],
    }


def clashes(folder: Path, root: Path, owner: str) -> list[Fault]:
    """A pack only adds: it never changes what an id that is already in use means."""
    theirs = ids_under(root)
    return [
        Fault(str(folder), "", f"its {kind} {quoted(each)} has the id of one {owner}; rename one of them")
        for kind, ids in ids_under(folder).items()
        for each in sorted(set(ids) & set(theirs[kind]))
    ]


def check_pack(folder: Path, try_to_start: Callable[[Scenario], object] | None = None) -> Pack:
    """An error holds every fault."""
    pack = read_pack(folder)
    if not any(pack[2:]):
        raise InputError(folder, "", "it holds nothing under missions/, techref/, theatres/ or models/")
    if faults := clashes(folder, folders.SHIPPED, "that is shipped"):
        raise InputError.of(faults)
    checks: list[Callable[[], object]] = [lambda: check_models(list(load_catalogue().records.values()))]
    checks += (partial(read_model, path) for path in _model_files(folder))
    checks += (partial(load_theatre, str(path)) for path in sorted(folder.glob("theatres/*")))
    checks += (
        partial(_check_mission, path, folder, try_to_start) for path in sorted(folder.glob("missions/*"))
    )
    with lookup.including(folder, pack.id, alone=True):
        for check in checks:
            try:
                check()
            except InputError as error:
                faults += error.faults
    if faults:
        raise InputError.of(faults)
    return pack


def _check_mission(path: Path, folder: Path, try_to_start: Callable[[Scenario], object] | None) -> None:
    document = read_document(path)
    spec = read_mission(path.stem, MissionReader(document)).spec
    for key, reference in ((("theatre",), spec.theatre), *files_named(spec)):
        named = lookup.as_path(reference, path.parent)
        if lookup.looks_like_path(reference) and not named.resolve().is_relative_to(folder.resolve()):
            raise InputError(*document.fault(key, f"{quoted(reference)} is outside the pack; copy it in"))
    content = check_file(path)
    if not isinstance(content, Scenario):
        raise InputError(path, "", "this is a catalogue file, which belongs under techref/")
    if try_to_start:
        try_to_start(content)
