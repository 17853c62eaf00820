"""Finds and reads mission files."""

from pathlib import Path
from typing import NamedTuple

from rotorwash.content import lookup
from rotorwash.content.document import Document, read_document
from rotorwash.content.missions.spec import FORMAT, MissionSpec
from rotorwash.content.schema import SpecReader


class Mission(NamedTuple):
    id: str
    spec: MissionSpec
    document: Document


def installed_missions() -> dict[str, Path]:
    """By id. A shipped mission keeps its id, whatever the user calls a file."""
    return {path.stem.casefold(): path for path in reversed(lookup.installed("missions", "*.toml"))}


def find_mission(reference: str) -> Path:
    return lookup.find("mission", reference, installed_missions())


def read_mission(path: Path) -> Mission:
    return mission_from(path.stem.casefold(), read_document(path))


def mission_from(mission_id: str, document: Document) -> Mission:
    document.require_format(FORMAT)
    return Mission(mission_id, SpecReader(document).read(MissionSpec, document.data), document)
