"""Lays a mission out as a person would write it, with its comments."""

import json
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from rotorwash.content.missions.places import Point

Value: TypeAlias = "str | float | Sequence[Value] | Mapping[str, Value] | None"

_WIDTH = 110


class Table(NamedTuple):
    header: str
    """With its brackets. That of the file's own keys is empty."""
    keys: Mapping[str, Value]
    """Those that are None are left out."""
    comment: str = ""


def at(point: Point) -> dict[str, Value]:
    return {"x_m": round(point[0]), "y_m": round(point[1])}


def as_toml(tables: Iterable[Table]) -> str:
    return "\n\n".join("\n".join(_lines(each)) for each in tables) + "\n"


def _lines(table: Table) -> Iterable[str]:
    for line in table.comment.splitlines():
        yield from textwrap.wrap(line, _WIDTH, initial_indent="# ", subsequent_indent="# ")
    if table.header:
        yield table.header
    for key, value in table.keys.items():
        if isinstance(value, str) and "\n" in value:
            yield f'{key} = """\n{_folded(value)}"""'
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            yield "\n".join((f"{key} = [", *(f"  {_inline(each)}," for each in value), "]"))
        elif value is not None:
            yield f"{key} = {_inline(value)}"


def _folded(text: str) -> str:
    """A backslash joins each line of a paragraph to the next."""
    wrapper = textwrap.TextWrapper(_WIDTH - 2, break_long_words=False, break_on_hyphens=False)
    return "\n".join(" \\\n".join(wrapper.wrap(_inline(line)[1:-1])) for line in text.split("\n"))


def _inline(value: Value) -> str:
    if isinstance(value, Mapping):
        pairs = (f"{key} = {_inline(each)}" for key, each in value.items() if each is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, Sequence) and not isinstance(value, str):
        return f"[{', '.join(map(_inline, value))}]"
    # JSON's strings, numbers and truths are also TOML's, but for this one character.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
