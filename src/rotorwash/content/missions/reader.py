"""Reads a mission through to its end whatever is wrong with it, so that every fault is found in one go."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from itertools import islice
from typing import Any, Generic, TypeVar

from msgspec import NODEFAULT, inspect

from rotorwash.base.errors import InputError, quoted, suggestion
from rotorwash.base.units import si_name
from rotorwash.content.document import Document, KeyPath
from rotorwash.content.schema import SpecReader, tidied

T = TypeVar("T")


class MissionReader(SpecReader):
    """A faulty value is read as a harmless stand-in, and nothing more is said about that key."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._stood_in: set[KeyPath] = set()
        self._absent: set[KeyPath] = set()
        self._refused: set[KeyPath] = set()
        self._flawed: set[KeyPath] = set()
        self._tables_at_fault: set[KeyPath] = set()

    def refuse(self, path: KeyPath, cause: str) -> None:
        if self.is_sound(path):
            self.pass_over(path)
            super().refuse(path, cause)

    def raise_faults(self) -> None:
        if self.faults:
            raise InputError.of(self.document.in_order(self.faults))

    def lacks(self, table: KeyPath, cause: str) -> None:
        """A key is wanting. Where one of the table's is faulty or misspelt, that may well be it."""
        if not self.has_faulty_key(table):
            self.refuse(table, cause)
        self.pass_over(table)

    def pass_over(self, path: KeyPath) -> None:
        """Whatever seems wrong here from now on only follows from a fault that has been noted."""
        self._refused.add(path)
        self._flawed.update(path[:depth] for depth in range(1, len(path) + 1))

    def has_faulty_key(self, table: KeyPath) -> bool:
        return table in self._tables_at_fault

    def is_sound(self, path: KeyPath) -> bool:
        enclosing = (path[:depth] for depth in range(1, len(path) + 1))
        return path not in self._refused and self._stood_in.isdisjoint(enclosing)

    def is_flawless(self, path: KeyPath) -> bool:
        """Nothing within it is at fault either, so it can be held against what speaks of it."""
        return path not in self._flawed and self.is_sound(path)

    def attempt(self, path: KeyPath, load: Callable[[], T]) -> T | None:
        """Load what a key names. A name that finds nothing is the fault of the mission's own line."""
        try:
            return load() if self.is_sound(path) else None
        except InputError as error:
            self.blame(path, error)
            return None

    def blame(self, path: KeyPath, error: InputError) -> None:
        for fault in error.faults:
            if not fault.file:
                self.refuse(path, fault.cause)
            elif fault not in self.faults:
                self.faults.append(fault)

    def read_leniently(self, spec: type, value: object, path: KeyPath = ()) -> Any:
        result = super().read_leniently(spec, value, path)
        self._stood_in |= (
            {(*each[:-1], _si(each[-1])) for each in self._refused} | self._refused | self._absent
        )
        self._tables_at_fault = {each[:-1] for each in self._stood_in}
        return result

    def field(self, field: inspect.Field, value: object, path: KeyPath, to_si: float) -> Any:
        result = super().convert(field.type, value, path, to_si)
        if result is not None:
            return result
        if field.default_factory is not NODEFAULT:
            return field.default_factory()
        return _stand_in(field.type) if field.required else field.default

    def missing(self, field: inspect.Field, path: KeyPath) -> Any:
        self._absent.add(path)
        return _stand_in(field.type)

    def convert(self, kind: inspect.Type, value: object, path: KeyPath, to_si: float) -> Any:
        result = super().convert(kind, value, path, to_si)
        return _stand_in(kind) if result is None else result


class Named(Generic[T]):
    """Things by their names, in any letter case."""

    def __init__(self, reader: MissionReader, kind: str) -> None:
        self._reader, self._kind = reader, kind
        self._things: dict[str, T] = {}
        self._as_written: list[str] = []
        self.is_whole = True
        """False once a thing has been left out for a fault of its own: an unknown name may be its name."""

    def __contains__(self, name: str) -> bool:
        return folded(name) in self._things

    def add(self, name: str, thing: T, path: KeyPath | None = None) -> None:
        """The first keeps a name. Where there is a `path`, a second is a fault."""
        if not name:
            self.is_whole = False
        elif name not in self:
            self._things[folded(name)] = thing
            self._as_written.append(name)
        elif path:
            self._reader.refuse(path, f"another {self._kind} is also called {quoted(name)}")

    def get(self, name: str) -> T | None:
        return self._things.get(folded(name))

    def find(self, name: str, path: KeyPath, where: str = "") -> T | None:
        if name and name not in self and (self.is_whole or self._is_mistyped(name)):
            hint = suggestion(name, islice(self._as_written, 300))
            self._reader.refuse(path, f"no {self._kind} {where}is called {quoted(name)}{hint}")
        return self.get(name)

    def find_all(self, names: Iterable[str], path: KeyPath, where: str = "") -> list[T]:
        names = list(names)
        found = (
            self.find(name, (*path, i) if len(names) > 1 else path, where) for i, name in enumerate(names)
        )
        return [each for each in found if each is not None]

    def _is_mistyped(self, name: str) -> bool:
        """So near to a known name that it is hardly one that was left out, unless only its number differs."""
        known = list(islice(self._things, 300))
        return not name[-1].isdigit() and bool(get_close_matches(folded(name), known, n=1, cutoff=0.85))


def folded(name: str) -> str:
    return " ".join(tidied(name).casefold().split())


def _si(key: str | int) -> str | int:
    return si_name(key) if isinstance(key, str) else key


def _stand_in(kind: inspect.Type) -> Any:
    match kind:
        case inspect.Metadata(type=plain):
            return _stand_in(plain)
        case inspect.StructType(cls=cls, fields=fields):
            return cls(**{field.name: _stand_in(field.type) for field in fields if field.required})
        case inspect.LiteralType(values=values):
            return values[0]
        case inspect.FloatType(ge=least) | inspect.IntType(ge=least):
            return least or 1
        case inspect.TupleType(item_types=items):
            return tuple(map(_stand_in, items))
        case inspect.VarTupleType():
            return ()
        case inspect.StrType():
            return ""
    return None
