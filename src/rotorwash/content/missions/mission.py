"""Finds and reads mission files."""

from pathlib import Path
from typing import NamedTuple

from rotorwash.content import lookup
from rotorwash.content.document import Document
from rotorwash.content.missions.reader import MissionReader
from rotorwash.content.missions.spec import FORMAT, MissionSpec


class Mission(NamedTuple):
    id: str
    spec: MissionSpec
    document: Document


def installed_missions() -> dict[str, Path]:
    """By id. A shipped mission keeps its id, whatever the user calls a file."""
    return {path.stem.casefold(): path for path in reversed(lookup.installed("missions", "*.toml"))}


def installed_lessons() -> dict[str, Path]:
    """By id: the shipped course and then the user's own, each in the order of their files' names."""
    lessons: dict[str, Path] = {}
    for path in lookup.installed("lessons", "*.toml"):
        lessons.setdefault(path.stem.casefold(), path)
    return lessons


def find_mission(reference: str) -> Path:
    return lookup.find("mission", reference, installed_lessons() | installed_missions())


def read_mission(mission_id: str, reader: MissionReader) -> Mission:
    """Its faults are left in the reader, to be raised with those that are found in resolving it."""
    document = reader.document
    document.require_format(FORMAT)
    return Mission(mission_id, reader.read_leniently(MissionSpec, document.data), document)
