"""Turns a document's tables into typed specs, converting units and collecting every fault.

A spec is a msgspec struct whose field names end in SI units. msgspec's own conversion is not used
because it stops at the first fault, and knows nothing of units or line numbers.
"""

import datetime
import math
import operator
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar, cast

from msgspec import Meta, Struct, inspect

from rotorwash.base.errors import Fault, InputError, quoted, suggestion
from rotorwash.base.units import DEGREE, spellings
from rotorwash.content.document import LIST_LIMIT, Document, KeyPath

T = TypeVar("T")

FAULT_LIMIT = 200
NAME_LIMIT, TEXT_LIMIT = 80, 20_000

Name = Annotated[str, Meta(min_length=1, max_length=NAME_LIMIT)]
Text = Annotated[str, Meta(max_length=TEXT_LIMIT)]
Latitude = Annotated[float, Meta(ge=-90, le=90)]
Longitude = Annotated[float, Meta(ge=-180, le=180)]
Direction = Annotated[float, Meta(ge=-360 * DEGREE, le=360 * DEGREE)]
Share = Annotated[float, Meta(ge=0, le=1)]

_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)
_BOUNDS = (("gt", operator.gt, "above"), ("ge", operator.ge, "at least"), ("le", operator.le, "at most"))


class Spec(Struct, frozen=True, kw_only=True):
    """Something read from a file, checked, and never changed."""


class SpecReader:
    """Reads values of a document. A faulty value is noted in `faults` and read as None."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.faults: list[Fault] = []

    def read(self, spec: type[T], value: object, path: KeyPath = ()) -> T:
        """The value as a `spec`, or an error that holds every fault."""
        result = self.read_leniently(spec, value, path)
        self.raise_faults()
        return cast(T, result)

    def read_leniently(self, spec: type, value: object, path: KeyPath = ()) -> Any:
        """As much of it as is sound. Anything in the result may be None."""
        return self.convert(_type_info(spec), value, path, 1.0)

    def refuse(self, path: KeyPath, cause: str) -> None:
        self.faults.append(self.document.fault(path, cause))
        if len(self.faults) >= FAULT_LIMIT:
            self.raise_faults()

    def blame(self, path: KeyPath, error: InputError) -> None:
        """Note why the thing that this key names did not load. An unknown name is the key's own fault."""
        self.faults += (each if each.file else self.document.fault(path, each.cause) for each in error.faults)

    def raise_faults(self) -> None:
        if self.faults:
            raise InputError.of(self.faults)

    def field(self, field: inspect.Field, value: object, path: KeyPath, to_si: float) -> Any:
        """One key's value. The catalogue overrides this to take a figure's status off it."""
        return self.convert(field.type, value, path, to_si)

    def missing(self, field: inspect.Field, path: KeyPath) -> Any:
        """What stands for a key that had to be given."""
        return None

    def convert(self, kind: inspect.Type, value: object, path: KeyPath, to_si: float) -> Any:
        match _alternative_for(kind, value), value:
            case inspect.Metadata(type=plain), _:
                return self.convert(plain, value, path, to_si)
            case inspect.StructType() as table, dict():
                return self._table(table, value, path)
            case inspect.VarTupleType() as items, list():
                return self._list(items, value, path, to_si)
            case inspect.VarTupleType(item_type=inspect.StrType() as text), str():
                return (self.convert(text, value, path, to_si),)
            case inspect.TupleType(item_types=items), list() if len(value) == len(items):
                pairs = enumerate(zip(items, value, strict=True))
                return tuple(self.convert(item, each, (*path, i), to_si) for i, (item, each) in pairs)
            case inspect.DictType(value_type=item), dict():
                return {key: self.convert(item, each, (*path, key), to_si) for key, each in value.items()}
            case inspect.FloatType() | inspect.IntType() as number, int() | float() if (
                type(value) is not bool
            ):
                return self._number(number, value, path, to_si)
            case inspect.StrType() as text, str():
                return self._text(text, value, path)
            case inspect.LiteralType(values=values), str():
                return self._choice([str(each) for each in values], value, path)
            case inspect.EnumType(cls=members), str():
                chosen = self._choice([each.value for each in members], value, path)
                return chosen and members(chosen)
            case (inspect.BoolType(), bool()) | (inspect.TimeType(), datetime.time()):
                return value
            case inspect.TimeType(), str():
                return self._time(value, path)
            case inspect.VarTupleType(item_type=inspect.StructType()), dict():
                heading = ".".join(each for each in path if isinstance(each, str))
                self.refuse(path, f"must be a list, not a table; head each entry with [[{heading}]]")
                return None
            case _:
                expected = " or ".join(map(_described, alternatives(kind)))
                self.refuse(path, f"must be {expected}, not {_as_found(value)}")
                return None

    def _table(self, kind: inspect.StructType, table: dict[str, Any], path: KeyPath) -> Any:
        known = _keys_of(kind.cls)
        values: dict[str, Any] = {}
        misspelt = ""
        for key, value in table.items():
            if key not in known:
                hint = _key_hint(key, kind)
                misspelt += hint if hint.endswith("?") else ""
                self.refuse((*path, key), f"unknown key{hint}")
                continue
            field, to_si = known[key]
            if field.name in values:
                self.refuse((*path, key), "given twice, in different units")
            values[field.name] = self.field(field, value, (*path, key), to_si)
        for field in kind.fields:
            if field.required and field.name not in values:
                values[field.name] = self.missing(field, (*path, field.name))
                keys = list(spellings(field.name))
                if not any(repr(key) in misspelt for key in keys):
                    self.refuse((*path, keys[0]), f"missing; give {_described(without_none(field.type))}")
        return kind.cls(**values)

    def _list(self, kind: inspect.VarTupleType, items: list[Any], path: KeyPath, to_si: float) -> Any:
        fewest, most = kind.min_length or 0, kind.max_length or LIST_LIMIT
        if not fewest <= len(items) <= most:
            self.refuse(path, f"must have from {fewest} to {most:,} entries, not {len(items):,}")
            return None
        return tuple(self.convert(kind.item_type, each, (*path, i), to_si) for i, each in enumerate(items))

    def _number(
        self, kind: inspect.FloatType | inspect.IntType, value: float, path: KeyPath, to_si: float
    ) -> float | None:
        if abs(value) > 1e15 or not math.isfinite(value):
            self.refuse(path, f"must be a finite number of an ordinary size, not {quoted(value)}")
            return None
        is_whole = isinstance(kind, inspect.IntType)
        if is_whole and value != int(value):
            self.refuse(path, f"must be a whole number, not {value}")
            return None
        for name, holds, words in _BOUNDS:
            bound = getattr(kind, name)
            # A bound that is given in another unit may differ from it in the last bit.
            is_on_it = (
                bound is not None and name != "gt" and math.isclose(value * to_si, bound, rel_tol=1e-14)
            )
            if bound is not None and not holds(value * to_si, bound) and not is_on_it:
                self.refuse(path, f"must be {words} {bound / to_si:,.6g}, not {value:,}")
                return None
        return int(value) if is_whole else value * to_si

    def _text(self, kind: inspect.StrType, value: str, path: KeyPath) -> str | None:
        text = tidied(value)
        if len(text) < (kind.min_length or 0):
            self.refuse(path, "must not be empty")
        elif kind.max_length and len(text) > kind.max_length:
            self.refuse(path, f"must be at most {kind.max_length:,} characters long, not {len(text):,}")
        elif any(unicodedata.category(each) == "Cc" and each not in "\n\t" for each in text):
            self.refuse(path, f"must not hold control characters: {quoted(text)}")
        else:
            return text
        return None

    def _choice(self, choices: list[str], value: str, path: KeyPath) -> str | None:
        chosen = next((each for each in choices if _as_word(each) == _as_word(value)), None)
        if chosen is None:
            self.refuse(path, f"{quoted(value)} is not allowed{suggestion(value, choices)}")
        return chosen

    def _time(self, value: str, path: KeyPath) -> datetime.time | None:
        try:
            return datetime.time(*(int(part) for part in value.split(":", 2)))  # type: ignore[arg-type]
        except (ValueError, OverflowError):
            self.refuse(path, f"must be {_described(inspect.TimeType())}, not {quoted(value)}")
            return None


def tidied(text: str) -> str:
    """Names that look the same must match, however they were typed or pasted."""
    return unicodedata.normalize("NFC", text.strip()).replace("\u00a0", " ")


def alternatives(kind: inspect.Type) -> list[inspect.Type]:
    """What a file may give. It has no way to write None."""
    if isinstance(kind, inspect.UnionType):
        return [each for each in kind.types if not isinstance(each, inspect.NoneType)]
    return [kind]


def without_none(kind: inspect.Type) -> inspect.Type:
    return alternatives(kind)[0]


def _alternative_for(kind: inspect.Type, value: object) -> inspect.Type:
    """Where a key takes either a plain value or a table, the table comes second."""
    return alternatives(kind)[-1 if isinstance(value, dict) else 0]


@cache
def _keys_of(spec: type) -> dict[str, tuple[inspect.Field, float]]:
    fields = cast(inspect.StructType, _type_info(spec)).fields
    return {key: (field, to_si) for field in fields for key, to_si in spellings(field.name).items()}


def _as_word(text: str) -> str:
    return text.strip().casefold().replace(" ", "_").replace("-", "_")


def _key_hint(key: str, kind: inspect.StructType) -> str:
    every_spelling = [each for field in kind.fields for each in spellings(field.name)]
    if with_units := [each for each in every_spelling if each.rpartition("_")[0] == key]:
        return f"; it needs a unit: {' or '.join(repr(each) for each in with_units)}?"
    begun = [each for each in every_spelling if len(key) > 2 and each.startswith(key.casefold())]
    if len(begun) == 1:
        return f"; did you mean {begun[0]!r}?"
    hint = suggestion(key, every_spelling)
    usual_spellings = (next(iter(spellings(field.name))) for field in kind.fields)
    return hint if hint.endswith("?") else suggestion(key, usual_spellings)


def _as_found(value: object) -> str:
    """In TOML's words rather than Python's."""
    match value:
        case bool():
            return str(value).lower()
        case str():
            return f"the text {quoted(value)}"
        case dict():
            return "a table"
        case list():
            return f"a list of {len(value):,}"
        case datetime.date() | datetime.time():
            return value.isoformat()
    return quoted(value)


def _described(kind: inspect.Type) -> str:
    match kind:
        case inspect.StructType() | inspect.DictType():
            return "a table"
        case inspect.VarTupleType():
            return "a list"
        case inspect.TupleType():
            return f"a list of {len(kind.item_types)} values"
        case inspect.FloatType() | inspect.IntType():
            return "a number"
        case inspect.BoolType():
            return "true or false"
        case inspect.TimeType():
            return 'a time of day such as "07:30"'
        case inspect.LiteralType():
            return " or ".join(repr(each) for each in kind.values)
        case inspect.EnumType():
            return " or ".join(repr(each.value) for each in kind.cls)
    return "text in quotes"
