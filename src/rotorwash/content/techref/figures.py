"""A figure and its status, and the ways that a catalogue file may write one."""

from enum import StrEnum
from typing import Any, NamedTuple

from msgspec import inspect

from rotorwash.base.errors import quoted, suggestion
from rotorwash.content.document import Document, KeyPath, dotted
from rotorwash.content.schema import SpecReader, without_none


class Status(StrEnum):
    SOURCE_FACT = "SOURCE_FACT"
    SIMULATION_BASELINE = "SIMULATION_BASELINE"
    PENDING = "PENDING"


class Figure(NamedTuple):
    key: str
    """Its place in the record, with the unit that it was written in: `main_rotor.radius_ft`."""
    value: Any
    """As written. None while it is pending."""
    status: Status
    citation: str
    note: str


class Link(NamedTuple):
    path: KeyPath
    kind: str
    id: str


_FIGURE_KEYS = ("value", "source", "status", "note")


class FigureReader(SpecReader):
    """Reads a record, and lists its figures and links on the way. A pending figure is read as None."""

    def __init__(self, document: Document, record_path: KeyPath) -> None:
        super().__init__(document)
        self._depth = len(record_path)
        self.figures: list[Figure] = []
        self.needed_but_pending: list[KeyPath] = []
        self.links: list[Link] = []

    def convert(self, kind: inspect.Type, value: object, path: KeyPath, to_si: float) -> Any:
        result = super().convert(kind, value, path, to_si)
        if result and (linked := linked_kind(kind)):
            self.links.append(Link(path, linked, result := result.casefold()))
        return result

    def field(self, field: inspect.Field, value: object, path: KeyPath, to_si: float) -> Any:
        if not _is_numeric(field.type):
            return super().field(field, value, path, to_si)
        if isinstance(value, str) and value.upper() == Status.PENDING:
            value = {"status": value}
        written: dict[str, Any] = value if isinstance(value, dict) else {"value": value}
        if (status := self._status(written, path)) is None:
            return None
        citation, note = written.get("source", ""), written.get("note", "")
        self.figures.append(Figure(dotted(path[self._depth :]), written.get("value"), status, citation, note))
        if status is not Status.PENDING:
            return super().field(field, written["value"], path, to_si)
        if field.required or field.default is not None:
            self.needed_but_pending.append(path)
        return None

    def _status(self, written: dict[str, Any], path: KeyPath) -> Status | None:
        if cause := _fault_in(written):
            self.refuse(path, cause)
            return None
        return _status_of(written)


def linked_kind(kind: inspect.Type) -> str:
    """The kind of record that a key of this type names, if it is a link."""
    kind = without_none(kind)
    return str((kind.extra or {}).get("link", "")) if isinstance(kind, inspect.Metadata) else ""


def _status_of(written: dict[str, Any]) -> Status:
    implied = Status.SOURCE_FACT if "source" in written else Status.SIMULATION_BASELINE
    return Status(written.get("status", implied).upper())


def _fault_in(written: dict[str, Any]) -> str:
    for key, value in written.items():
        if key not in _FIGURE_KEYS:
            return f"unknown key {quoted(key)}{suggestion(key, _FIGURE_KEYS)}"
        if key != "value" and not isinstance(value, str):
            return f"its {key} must be text in quotes, not {quoted(value)}"
    if (stated := written.get("status", Status.PENDING)).upper() not in Status.__members__:
        return f"{quoted(stated)} is not a status{suggestion(stated, Status.__members__)}"
    status = _status_of(written)
    if status is Status.PENDING:
        return "a PENDING figure has no value" if "value" in written else ""
    if "value" not in written:
        return 'has no value; write "PENDING" if it is unknown'
    if status is Status.SOURCE_FACT and not written.get("source", "").strip():
        return "a SOURCE_FACT needs a citation; give it a `source`"
    return ""


def _is_numeric(kind: inspect.Type) -> bool:
    """A number, or a list of numbers or of such lists, is one figure."""
    match without_none(kind):
        case inspect.VarTupleType(item_type=item):
            return _is_numeric(item)
        case inspect.TupleType(item_types=items):
            return all(_is_numeric(item) for item in items)
        case other:
            return isinstance(other, inspect.FloatType | inspect.IntType)
