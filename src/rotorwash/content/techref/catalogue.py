"""Loads the catalogue: the shipped files, then the user's, then any that a command names."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from rotorwash.base import folders
from rotorwash.base.errors import Fault, InputError, quoted, suggestion
from rotorwash.content import lookup
from rotorwash.content.document import Document, dotted, read_document
from rotorwash.content.techref.consistency import linked_faults
from rotorwash.content.techref.entries import AUTHORITY, FORMAT, Entry, entries_by_id
from rotorwash.content.techref.inheritance import inherited
from rotorwash.content.techref.kinds import AMBIENT_KINDS, KINDS
from rotorwash.content.techref.record import Record, as_written, read_record


@dataclass(frozen=True)
class Catalogue:
    records: dict[str, Record]
    """By id, in lower case."""

    def ids(self, kind: str | None = None) -> list[str]:
        return sorted(record.id for record in self.records.values() if kind in (None, record.kind))

    def record(self, reference: str, kind: str | None = None) -> Record:
        if (found := self.records.get(reference.strip().casefold())) and kind in (None, found.kind):
            return found
        raise InputError(
            "", "", f"no {kind or 'record'} is called {quoted(reference)}{self._hint(reference, kind)}"
        )

    def _hint(self, reference: str, kind: str | None) -> str:
        """People know a type by its name, as a Shilka or an Apache, sooner than by its id."""
        ids, words = self.ids(kind), f" {reference.strip().casefold()} "
        named = [each for each in ids if words in f" {self.records[each].name.casefold()} "]
        if len(named) == 1:
            return f"; did you mean {named[0]!r}?"
        return suggestion(reference, ids) or (f"; `rotorwash techref list {kind}` gives them" if kind else "")

    def extended(self, documents: Iterable[Document]) -> "Catalogue":
        """With the records of these files. They replace earlier ones that have the same id."""
        entries, faults = entries_by_id(documents)
        added: dict[str, Record] = {}
        kinds = {each.id: each.kind for each in self.records.values()}
        kinds = {record_id: entry.kind for record_id, entry in entries.items()} | kinds
        for record_id, entry in entries.items():
            try:
                if kinds[record_id] != entry.kind:
                    raise entry.error((), f"this id is taken by the {kinds[record_id]} of that name")
                table = inherited(entry, entries, self.records)
                added[record_id] = read_record(record_id, entry, table, kinds)
            except InputError as error:
                faults += error.faults
        catalogue = Catalogue(self.records | added)
        if faults := faults or list(catalogue._faults_between(entries)):
            raise InputError.of(faults)
        return catalogue

    def linked(self, reference: str) -> list[Record]:
        """The record, then all that it links to, however indirectly, the nearest first."""
        found = [self.record(reference)]
        seen = {found[0].id}
        for record in found:
            for link in record.links:
                if link.id not in seen:
                    seen.add(link.id)
                    found.append(self.records[link.id])
        return found

    def records_of(self, document: Document) -> list[Record]:
        return [record for record in self.records.values() if record.file == document.file]

    def excerpt(self, ids: Iterable[str]) -> dict[str, Any]:
        """A catalogue file's data, with these records, the ambient ones, and all that they link to."""
        data: dict[str, Any] = {"format": FORMAT, "authority": AUTHORITY}
        wanted = [*ids, *(each for kind in AMBIENT_KINDS for each in self.ids(kind))]
        while wanted:
            record = self.record(wanted.pop())
            data.setdefault(record.kind, {})[record.id] = record.table
            wanted += [link.id for link in record.links if link.id not in data.get(link.kind, ())]
        return data

    def _faults_between(self, entries: dict[str, Entry]) -> Iterator[Fault]:
        """An earlier record that a new one has upset is the fault of the new one."""
        for record in self.records.values() if entries else ():
            family = self.linked(record.id)
            blamed = next((entries[each.id] for each in family if each.id in entries), None)
            if not blamed or any(each.pending for each in family):
                continue
            for place, cause in linked_faults(self, record.id, record.spec(KINDS[record.kind])):
                path = tuple(as_written(place, record.table))
                if record.id not in entries:
                    path, cause = (), f"this upsets {dotted((record.kind, record.id, *path))}: {cause}"
                yield blamed.error(path, cause).faults[0]


def load_catalogue() -> Catalogue:
    files = lookup.installed("techref", "**/*.toml")
    shipped = [path for path in files if path.is_relative_to(folders.SHIPPED)]
    catalogue = _shipped_catalogue(tuple((path, path.stat().st_mtime_ns) for path in shipped))
    return catalogue.extended(read_document(path) for path in files if path not in shipped)


@lru_cache(maxsize=1)
def _shipped_catalogue(files: tuple[tuple[Path, int], ...]) -> Catalogue:
    """Each file comes with the time of its last change, so that an edit is read."""
    return Catalogue({}).extended(read_document(path) for path, _ in files)


def find_aircraft(
    reference: str, beside: Path | None = None, catalogue: Catalogue | None = None
) -> tuple[Catalogue, Record]:
    """An aircraft by its id, or by the path of a file that holds one, which is added to the catalogue."""
    catalogue = catalogue or load_catalogue()
    if not lookup.looks_like_path(reference):
        return catalogue, catalogue.record(reference, "aircraft")
    document = read_document(lookup.find("aircraft", reference, {}, beside))
    catalogue = catalogue.extended([document])
    ids = list(document.data.get("aircraft", ()))
    if len(ids) != 1:
        cause = f"holds {len(ids)} aircraft; a file that is flown by its path must hold one"
        raise InputError(*document.fault(("aircraft",), cause))
    return catalogue, catalogue.record(ids[0])
