"""A catalogue file, taken apart into its records as they are written."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta

from rotorwash.base.errors import Fault, InputError, quoted, suggestion
from rotorwash.content.document import Document, KeyPath
from rotorwash.content.schema import SpecReader
from rotorwash.content.techref.kinds import KINDS

Sources = dict[str, Annotated[str, Meta(min_length=1, max_length=2000)]]

FORMAT = 1
AUTHORITY = "CANONICAL_TECHREF_PLUS_EXPLICIT_SIMULATION_MODEL"
RECORD_LIMIT = 500
ID_LIMIT = 40


@dataclass(frozen=True)
class Entry:
    """A record as it stands in its file."""

    kind: str
    key: str
    table: dict[str, Any]
    document: Document

    def error(self, path: KeyPath, cause: str) -> InputError:
        return InputError(*self.document.fault((self.kind, self.key, *path), cause))


def is_catalogue(document: Document) -> bool:
    data = document.data
    return "authority" in data or any(isinstance(data.get(kind), dict) for kind in KINDS)


def entries_by_id(documents: Iterable[Document]) -> tuple[dict[str, Entry], list[Fault]]:
    entries: dict[str, Entry] = {}
    faults: list[Fault] = []
    for document in documents:
        document.require_format(FORMAT)
        reader = SpecReader(document)
        for entry in _entries_of(reader):
            if earlier := entries.get(entry.key.casefold()):
                reader.refuse((entry.kind, entry.key), f"this id is also used in {earlier.document.file}")
            else:
                entries[entry.key.casefold()] = entry
        faults += reader.faults
    return entries, faults


def _entries_of(reader: SpecReader) -> Iterator[Entry]:
    data = reader.document.data
    if data.get("authority") != AUTHORITY:
        found = f"{quoted(data['authority'])} is refused" if "authority" in data else "missing"
        reader.refuse(("authority",), f'{found}; the one authority is "{AUTHORITY}"')
    listed = reader.read_leniently(Sources, data.get("sources", {}), ("sources",)) or {}
    # A faulty citation has been reported, and the figures that name it need not be.
    sources = {name: citation or name for name, citation in listed.items()}
    top_keys = ("format", "authority", "sources", *KINDS)
    for key in data:
        if key not in top_keys:
            reader.refuse((key,), f"unknown key{suggestion(key, top_keys)}")
    for kind in KINDS:
        tables = data.get(kind, {})
        if not isinstance(tables, dict) or not all(isinstance(table, dict) for table in tables.values()):
            reader.refuse((kind,), f"each record is a table that is headed with its id: [{kind}.some-id]")
            continue
        if len(tables) > RECORD_LIMIT:
            reader.refuse((kind,), f"holds {len(tables):,} records; the limit is {RECORD_LIMIT} in a file")
            continue
        for key, table in tables.items():
            if len(key) > ID_LIMIT or not key.replace("-", "").replace("_", "").isalnum():
                reader.refuse((kind, key), f"an id is made of up to {ID_LIMIT} letters, digits and hyphens")
            else:
                yield Entry(kind, key, _with_citations(table, sources, reader, (kind, key)), reader.document)


def _with_citations(value: Any, sources: dict[str, str], reader: SpecReader, path: KeyPath) -> Any:
    """Short source names replaced by their citations, so that a record can stand without its file."""
    if isinstance(value, list):
        return [_with_citations(each, sources, reader, (*path, i)) for i, each in enumerate(value)]
    if not isinstance(value, dict):
        return value
    table = {key: _with_citations(each, sources, reader, (*path, key)) for key, each in value.items()}
    if isinstance(source := table.get("source"), str) and source:
        table["source"] = sources.get(source, source)
        if source not in sources and not any(mark in source for mark in " /"):
            reader.refuse(path, f"[sources] has no {quoted(source)}{suggestion(source, sources)}")
    return table
