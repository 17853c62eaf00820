"""One record of the catalogue, read and checked by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar, cast

from msgspec import inspect

from rotorwash.base.errors import Fault, InputError, quoted, suggestion
from rotorwash.base.units import si_name
from rotorwash.content.document import KeyPath
from rotorwash.content.schema import Spec
from rotorwash.content.techref.consistency import own_faults
from rotorwash.content.techref.entries import Entry
from rotorwash.content.techref.figures import Figure, FigureReader, Link, linked_kind
from rotorwash.content.techref.kinds import KINDS

S = TypeVar("S", bound=Spec)


@dataclass(frozen=True)
class Record:
    id: str
    kind: str
    table: dict[str, Any]
    """As written, with what it is based on merged in and its citations spelt out."""
    file: str
    figures: tuple[Figure, ...]
    _spec: Spec
    pending: tuple[Fault, ...]
    """The PENDING figures that keep it from being used."""
    links: tuple[Link, ...]

    @property
    def name(self) -> str:
        return str(self.table.get("name", ""))

    def spec(self, kind: type[S]) -> S:
        """The typed figures. A pending one that the simulation needs is an error, never a default."""
        if self.pending:
            raise InputError.of(self.pending)
        assert isinstance(self._spec, kind)
        return self._spec


_sound: dict[tuple[str, str], tuple[str, Record]] = {}
"""The last that was read without a fault under each kind and key, with the text of its table."""


def read_record(record_id: str, entry: Entry, table: dict[str, Any], kinds: dict[str, str]) -> Record:
    """Most of those in a save or a recording have been read already, and are not read again."""
    text, known = _sound.get((entry.kind, entry.key), ("", None))
    if known and text == repr(table) and all(kinds.get(each.id) == each.kind for each in known.links):
        return replace(known, file=entry.document.file)
    if not (record := _read(record_id, entry, table, kinds)).pending:
        _sound[entry.kind, entry.key] = repr(table), record
    return record


def _read(record_id: str, entry: Entry, table: dict[str, Any], kinds: dict[str, str]) -> Record:
    path = (entry.kind, entry.key)
    reader = FigureReader(entry.document, path)
    spec = reader.read_leniently(KINDS[entry.kind], table, path)
    links = (*reader.links, *_implied_links(entry.kind, table, path))
    for link in links:
        if kinds.get(link.id) != link.kind:
            hint = suggestion(link.id, (each for each in kinds if kinds[each] == link.kind))
            reader.refuse(link.path, f"no {link.kind} is called {quoted(link.id)}{hint}")
    reader.raise_faults()
    cause = "this figure is PENDING, and the simulation needs it; give a value or an estimate"
    pending = tuple(entry.document.fault(each, cause) for each in reader.needed_but_pending)
    if not pending:
        for place, fault in own_faults(spec):
            reader.refuse((*path, *as_written(place, table)), fault)
        reader.raise_faults()
    return Record(
        record_id, entry.kind, table, entry.document.file, tuple(reader.figures), spec, pending, links
    )


def as_written(si_path: Sequence[str], table: dict[str, Any]) -> Iterator[str]:
    for name in si_path:
        key = next((key for key in table if si_name(key) == name), name)
        yield key
        table = table.get(key, {})


def _implied_links(kind: str, table: dict[str, Any], path: KeyPath) -> Iterator[Link]:
    """Those that a record has by default."""
    for field in _fields_of(kind):
        if field.name not in table and isinstance(field.default, str) and (linked := linked_kind(field.type)):
            yield Link(path, linked, field.default)


@cache
def _fields_of(kind: str) -> tuple[inspect.Field, ...]:
    return cast(inspect.StructType, inspect.type_info(KINDS[kind])).fields
