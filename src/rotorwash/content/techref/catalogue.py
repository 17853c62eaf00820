"""Loads the catalogue: the shipped files, then the user's, then any that a command names."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast

from msgspec import Meta, inspect

from rotorwash.base import folders
from rotorwash.base.errors import Fault, InputError, quoted, suggestion
from rotorwash.base.units import si_name
from rotorwash.content import lookup
from rotorwash.content.document import Document, KeyPath, dotted, read_document
from rotorwash.content.schema import Spec, SpecReader
from rotorwash.content.techref import arms, forces, lifting, works
from rotorwash.content.techref.aeroplanes import AeroplaneSpec
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.consistency import linked_faults, own_faults
from rotorwash.content.techref.figures import Figure, FigureReader, Link, Status, linked_kind
from rotorwash.content.techref.gyro import GyroSpec
from rotorwash.content.techref.shape import ShapeSpec

S = TypeVar("S", bound=Spec)
Sources = dict[str, Annotated[str, Meta(min_length=1, max_length=2000)]]

FORMAT = 1
AUTHORITY = "CANONICAL_TECHREF_PLUS_EXPLICIT_SIMULATION_MODEL"
BASED_ON_LIMIT = 16
RECORD_LIMIT = 500

KINDS: dict[str, type[Spec]] = {
    "aircraft": AircraftSpec,
    "shape": ShapeSpec,
    "equipment": forces.EquipmentSpec,
    "gyro": GyroSpec,
    "vehicle": forces.VehicleSpec,
    "armour": forces.ArmourSpec,
    "sensor": forces.SensorSpec,
    "skill": forces.SkillSpec,
    "weapon": arms.WeaponSpec,
    "launcher": arms.LauncherSpec,
    "projectile": arms.ProjectileSpec,
    "missile": arms.MissileSpec,
    "guidance": arms.GuidanceSpec,
    "seeker": arms.SeekerSpec,
    "warhead": arms.WarheadSpec,
    "fuze": arms.FuzeSpec,
    "countermeasure": arms.CountermeasureSpec,
    "person": lifting.PersonSpec,
    "cargo": lifting.CargoSpec,
    "aeroplane": AeroplaneSpec,
    "material": works.MaterialSpec,
    "structure": works.StructureSpec,
    "foliage": works.FoliageSpec,
}
# Any mission may come to use these without naming them.
AMBIENT_KINDS = ("aeroplane", "skill", "person", "material", "structure", "foliage")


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


@dataclass(frozen=True)
class _Entry:
    """A record as it stands in its file."""

    kind: str
    key: str
    table: dict[str, Any]
    document: Document

    def error(self, path: KeyPath, cause: str) -> InputError:
        return InputError(*self.document.fault((self.kind, self.key, *path), cause))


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
        entries, faults = _entries_by_id(documents)
        added: dict[str, Record] = {}
        kinds = {each.id: each.kind for each in self.records.values()}
        kinds = {record_id: entry.kind for record_id, entry in entries.items()} | kinds
        for record_id, entry in entries.items():
            try:
                if kinds[record_id] != entry.kind:
                    raise entry.error((), f"this id is taken by the {kinds[record_id]} of that name")
                added[record_id] = _read_record(record_id, entry, self._inherited(entry, entries), kinds)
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

    def _faults_between(self, entries: dict[str, _Entry]) -> Iterator[Fault]:
        """An earlier record that a new one has upset is the fault of the new one."""
        for record in self.records.values() if entries else ():
            family = self.linked(record.id)
            blamed = next((entries[each.id] for each in family if each.id in entries), None)
            if not blamed or any(each.pending for each in family):
                continue
            for place, cause in linked_faults(self, record.id, record.spec(KINDS[record.kind])):
                path = tuple(_as_written(place, record.table))
                if record.id not in entries:
                    path, cause = (), f"this upsets {dotted((record.kind, record.id, *path))}: {cause}"
                yield blamed.error(path, cause).faults[0]

    def _inherited(self, entry: _Entry, beside: dict[str, _Entry], depth: int = 0) -> dict[str, Any]:
        table = dict(entry.table)
        if (base := table.pop("based_on", None)) is None:
            return table
        if not isinstance(base, str):
            raise entry.error(("based_on",), f"must be an id in quotes, not {quoted(base)}")
        base_id = base.strip().casefold()
        if depth >= BASED_ON_LIMIT:
            raise entry.error(
                ("based_on",), f"goes round in a circle, or through over {BASED_ON_LIMIT} records"
            )
        if (sibling := beside.get(base_id)) and sibling is not entry and sibling.kind == entry.kind:
            return _merged(_as_estimates(self._inherited(sibling, beside, depth + 1), base_id), table)
        if base_id in self.ids(entry.kind):
            inherited = self.records[base_id].table
            return _merged(
                inherited if base_id == entry.key.casefold() else _as_estimates(inherited, base_id), table
            )
        siblings = (key for key, each in beside.items() if each.kind == entry.kind and each is not entry)
        hint = suggestion(base_id, {*self.ids(entry.kind), *siblings})
        raise entry.error(("based_on",), f"no {entry.kind} is called {quoted(base)}{hint}")


def load_catalogue() -> Catalogue:
    files = lookup.installed("techref", "**/*.toml")
    shipped = [path for path in files if path.is_relative_to(folders.SHIPPED)]
    catalogue = _shipped_catalogue(tuple((path, path.stat().st_mtime_ns) for path in shipped))
    return catalogue.extended(read_document(path) for path in files if path not in shipped)


@lru_cache(maxsize=1)
def _shipped_catalogue(files: tuple[tuple[Path, int], ...]) -> Catalogue:
    """Each file comes with the time of its last change, so that an edit is read."""
    return Catalogue({}).extended(read_document(path) for path, _ in files)


def find_aircraft(reference: str, beside: Path | None = None) -> tuple[Catalogue, Record]:
    """An aircraft by its id, or by the path of a catalogue file that holds one, with its catalogue."""
    catalogue = load_catalogue()
    if not lookup.looks_like_path(reference):
        return catalogue, catalogue.record(reference, "aircraft")
    document = read_document(lookup.find("aircraft", reference, {}, beside))
    catalogue = catalogue.extended([document])
    ids = list(document.data.get("aircraft", ()))
    if len(ids) != 1:
        cause = f"holds {len(ids)} aircraft; a file that is flown by its path must hold one"
        raise InputError(*document.fault(("aircraft",), cause))
    return catalogue, catalogue.record(ids[0])


def is_catalogue(document: Document) -> bool:
    data = document.data
    return "authority" in data or any(isinstance(data.get(kind), dict) for kind in KINDS)


def _entries_by_id(documents: Iterable[Document]) -> tuple[dict[str, _Entry], list[Fault]]:
    entries: dict[str, _Entry] = {}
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


def _entries_of(reader: SpecReader) -> Iterator[_Entry]:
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
            if len(key) > 40 or not key.replace("-", "").replace("_", "").isalnum():
                reader.refuse((kind, key), "an id is made of up to 40 letters, digits and hyphens")
            else:
                yield _Entry(kind, key, _with_citations(table, sources, reader, (kind, key)), reader.document)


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


def _as_estimates(table: dict[str, Any], base_id: str) -> dict[str, Any]:
    """A fact about one type is only an estimate for another that is based on it."""
    if "source" in table and "value" in table:
        return {**table, "status": Status.SIMULATION_BASELINE.value, "note": f"as for {base_id}"}
    return {
        key: _as_estimates(each, base_id) if isinstance(each, dict) else each for key, each in table.items()
    }


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """A changed figure replaces the whole of the old one, in any unit, and so loses its citation."""
    changed = {si_name(key) for key in changes}
    merged = {key: value for key, value in base.items() if key in changes or si_name(key) not in changed}
    for key, value in changes.items():
        both_sections = _is_section(value) and _is_section(merged.get(key))
        merged[key] = _merged(merged[key], value) if both_sections else value
    return {key: value for key, value in merged.items() if value != "none"}


def _is_section(value: object) -> bool:
    return isinstance(value, dict) and "value" not in value and "status" not in value


def _read_record(record_id: str, entry: _Entry, table: dict[str, Any], kinds: dict[str, str]) -> Record:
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
            reader.refuse((*path, *_as_written(place, table)), fault)
        reader.raise_faults()
    return Record(
        record_id, entry.kind, table, entry.document.file, tuple(reader.figures), spec, pending, links
    )


def _as_written(si_path: Sequence[str], table: dict[str, Any]) -> Iterator[str]:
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
