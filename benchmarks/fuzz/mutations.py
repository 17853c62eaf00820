"""Changes a file at random: its bytes, or one value somewhere in its structure."""

import datetime
import math
import random
import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any

from benchmarks.fuzz.forms import opened
from benchmarks.fuzz.seeds import Files
from rotorwash.content.airfields.spec import AirfieldSpec
from rotorwash.content.json_schema import Schema, json_schema
from rotorwash.content.missions.spec import MissionSpec
from rotorwash.content.techref.kinds import KINDS
from rotorwash.content.theatres.theatre import Manifest

_WHOLE = (0, 1, -1, 2, -2, 3, 7, 64, 255, 1000, 65_535, 10**6, 2**31 - 1, -(2**31), 2**53, 2**63 - 1, 10**30)
_REAL = (0.0, -1.0, 0.5, 1e-9, 1e-300, 5e-324, 1e4, -1e6, 1e9, 1e14, 1e300, -1e300, math.nan, math.inf)
_WORDS = (
    *("", " ", "none", "PENDING", "nowhere", "Zoë 李", "²", "a\nb", "\x00", "\x1b[31m", "\u202e", "{x}", "{"),
    *("[/]", "%s", ".", "..", "./", "../x.toml", "x" * 300 + ".toml", "x" * 5000, "a.b", 'a"b', "~/", "12"),
)
_OTHER_TYPES = (None, True, 1, 1.5, "x", [], {}, [[]], [{}], {"x": 1}, b"\x01", datetime.date(2000, 1, 1))
_MARKS = (b"\x00", b"\xff", b"\r", b"\n", b'"', b"'", b"\\", b"[", b"]", b"{", b"=", b".", b",", b"#", b" ")
# Not every format can hold every value.
_CANNOT_HOLD = (
    TypeError,
    ValueError,
    OverflowError,
    LookupError,
    AttributeError,
    RecursionError,
    struct.error,
)
_MOST_REPEATED_BYTES = 200_000


class Mutator:
    def __init__(self, luck: random.Random) -> None:
        self._luck = luck
        self._words: list[str] = []
        self.changes: list[str] = []
        """What was done, and where."""

    def files(self, seed: Files) -> Files:
        files = dict(seed)
        for _ in range(self._luck.choice((1, 1, 1, 1, 1, 2, 3))):
            name = self._luck.choice(list(files))
            files[name] = self._bytes(files[name], name, name)
        return files

    def _bytes(self, data: bytes, name: str, place: str) -> bytes:
        if self._luck.random() < 0.92 and (form := opened(name, data)):
            self._words = list(islice(_words_in(form.content), 400)) or self._words
            for _ in range(5):
                done = len(self.changes)
                with suppress(*_CANNOT_HOLD):
                    return form.sealed(self._within(form.content, name, place))
                del self.changes[done:]
        return self._scrambled(data, place)

    def _within(self, value: Any, name: str, place: str) -> Any:
        luck = self._luck
        if isinstance(value, bytes):
            return self._bytes(value, name, place)
        if isinstance(value, str) and value.startswith("format = "):
            return self._bytes(value.encode(), "mission.toml", place).decode(errors="replace")
        if not isinstance(value, dict | list):
            return self._noted(place, self._other(value))
        if isinstance(value, dict) and luck.random() < 0.3 and (new := self._with_a_key(value, place)):
            return new
        if not value or luck.random() < 0.07:
            return self._reshaped(value, place)
        keys = list(value) if isinstance(value, dict) else luck.sample(range(len(value)), min(len(value), 50))
        (key,) = luck.choices(keys, [_weight(value[each]) for each in keys])
        changed = value.copy()
        changed[key] = self._within(value[key], str(key), f"{place}/{key}")
        return changed

    def _other(self, value: Any) -> Any:
        luck = self._luck
        if luck.random() < 0.08 or not isinstance(value, int | float | str):
            return luck.choice(_OTHER_TYPES)
        if isinstance(value, bool):
            return not value
        if isinstance(value, str):
            return luck.choice(luck.choice((_WORDS, self._words or _WORDS)))
        if luck.random() < 0.4:
            scaled = value * luck.choice((-1, 0.001, 0.1, 0.5, 2, 10, 1000)) + luck.choice((0, 0, 1, -1))
            return type(value)(scaled)
        return luck.choice(_REAL if isinstance(value, float) or luck.random() < 0.1 else _WHOLE)

    def _reshaped(self, value: dict[Any, Any] | list[Any], place: str) -> Any:
        luck, is_table = self._luck, isinstance(value, dict)
        items = list(value.items()) if is_table else list(value)
        ways = ("drop", "drop", "copy", "copy", "shuffle", "halve", "empty", "repeat", "nest", "swap")
        way, at = luck.choice(ways if items else ("fill", "swap")), luck.randrange(len(items) or 1)
        self.changes.append(f"{place}: {way} {str(items[at][0] if is_table and items else at)[:40]!r}")
        match way:
            case "swap":
                return luck.choice(_OTHER_TYPES)
            case "nest":
                for _ in range(luck.choice((1, 15, 150))):
                    value = {"x": value} if is_table else [value]
                return value
            case "fill":
                filling = luck.choice((*_WHOLE, [1.0, 2.0], "x"))
                return {"x": filling} if is_table else [filling]
            case "drop":
                del items[at]
            case "copy":
                items.append((self._other(items[at][0]), items[at][1]) if is_table else items[at])
            case "shuffle":
                luck.shuffle(items)
            case "halve" | "empty":
                del items[at * (way == "halve") :]
            case "repeat":
                times = min(luck.choice((20, 600, 20_000)), _MOST_REPEATED_BYTES // len(repr(items[at])))
                items += (
                    (f"{items[at][0]}{n}", items[at][1]) if is_table else items[at] for n in range(times)
                )
        return dict(items) if is_table else items

    def _with_a_key(self, table: dict[Any, Any], place: str) -> dict[Any, Any] | None:
        """One that such a table may have, at the edge of what it allows."""
        fitting = [each for each in _tables().values() if table and table.keys() <= each["properties"].keys()]
        if not fitting:
            return None
        key, schema = self._luck.choice(list(self._luck.choice(fitting)["properties"].items()))
        stem = key.rpartition("_")[0] or key
        others = {name: each for name, each in table.items() if name.rpartition("_")[0] != stem}
        return others | {key: self._noted(f"{place}/{key}", self._allowed_by(schema))}

    def _allowed_by(self, schema: Schema) -> Any:
        luck = self._luck
        if "$ref" in schema:
            keys = (table := _tables()[schema["$ref"].rpartition("/")[2]])["properties"]
            needed = [rule["anyOf"][0]["required"][0] for rule in table.get("allOf", ())]
            chosen = (*table.get("required", ()), *needed, luck.choice(list(keys)))
            return {key: self._allowed_by(keys[key]) for key in chosen}
        if "anyOf" in schema:
            return self._allowed_by(schema["anyOf"][0] if "type" in schema else luck.choice(schema["anyOf"]))
        match schema.get("type"), schema.get("items"):
            case "array", list(items):
                return [self._allowed_by(each) for each in items]
            case "array", item:
                return [self._allowed_by(item) for _ in range(max(schema["minItems"], luck.randrange(3)))]
            case "number" | "integer", _:
                least = schema.get("minimum", schema.get("exclusiveMinimum", -1e14) + 1e-200)
                return luck.choice((least, schema.get("maximum", 1e14)))
            case "boolean", _:
                return luck.random() < 0.5
        return luck.choice(schema.get("enum") or self._words or _WORDS)

    def _scrambled(self, data: bytes, place: str) -> bytes:
        luck = self._luck
        # Headers and directories lie at the ends.
        near = min(int(luck.expovariate(1 / 150)), len(data))
        at = luck.choice((near, near, len(data) - near, luck.randint(0, len(data))))
        numbers = (luck.choice(_WHOLE) % 2**32).to_bytes(4, "little"), struct.pack("<d", luck.choice(_REAL))
        written = luck.choice((luck.randbytes(1), luck.choice(_MARKS), numbers[0][:2], *numbers))
        way, middle, end = luck.choice(
            (
                *[("overwrite", written, at + len(written))] * 5,
                ("insert", luck.choice(_MARKS) * luck.choice((1, 1, 3, 50_000)), at),
                ("delete", b"", at + luck.choice((1, 4, 100))),
                ("repeat", data[at : at + luck.choice((4, 60))] * luck.choice((1, 2000)), at),
                ("cut", b"", len(data)),
            )
        )
        self.changes.append(f"{place}: {way} at byte {at} {middle[:8]!r}")
        return data[:at] + middle + data[end:]

    def _noted(self, place: str, value: Any) -> Any:
        self.changes.append(f"{place} = {value!r:.70}")
        return value


def _weight(value: Any) -> float:
    """What holds more is chosen more often, but a lone number still has its turn."""
    if isinstance(value, dict):
        return 1.0 + math.sqrt(len(value) + sum(len(each) for each in value.values() if type(each) is dict))
    return 1.0 + math.log10(1 + len(value)) if isinstance(value, list | bytes | str) else 1.0


def _words_in(value: Any, levels: int = 10) -> Iterator[str]:
    if isinstance(value, dict | list) and levels:
        for each in islice(value.values() if isinstance(value, dict) else value, 40):
            yield from _words_in(each, levels - 1)
    elif isinstance(value, str) and len(value) < 60:
        yield value


@cache
def _tables() -> dict[str, Schema]:
    tables = {}
    for spec in (*KINDS.values(), AirfieldSpec, Manifest, MissionSpec):
        schema = json_schema(spec, "")
        tables |= schema["definitions"] | {spec.__name__: schema}
    return tables
