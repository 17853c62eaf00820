"""A TOML file as people save it: decoded, parsed, and able to say on which line a key stands."""

import codecs
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from rotorwash.base.errors import Fault, InputError, quoted
from rotorwash.base.files import MEGABYTE, read_bytes
from rotorwash.base.reading import require_version

SIZE_LIMIT_BYTES = 8 * MEGABYTE
NESTING_LIMIT = 16
LIST_LIMIT = 10_000
VALUE_LIMIT = 250_000

KeyPath = tuple[str | int, ...]

_TOO_DEEP = f"nested more than {NESTING_LIMIT} levels deep"
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_KEY = rf"{_KEY_PART}(?:[ \t]*\.[ \t]*{_KEY_PART})*"
_TOKEN = re.compile(
    rf"""(?P<key>{_KEY})[ \t]*=
    | \"\"\"(?:[^"\\]++|\\.|"(?!""))*+"{{3,5}} | \'\'\'.*?'{{3,5}}
    | "(?:[^"\\]++|\\.)*+" | (?>{_KEY}) | \#[^\n]* | [][{{}},\n]""",
    re.VERBOSE | re.DOTALL,
)
_HEADER = re.compile(rf"(\[\[?)[ \t]*({_KEY})[ \t]*\]\]?")
_LIST_HEADER = re.compile(r"^\[\[(\w{1,40})\]\]", re.M)
# The parser's time grows with the square of a key's depth, so deep keys are refused before it runs.
_TOO_DEEP_KEY = re.compile(rf"(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}[ \t]*\.[ \t]*){{{NESTING_LIMIT}}}", re.M)


@dataclass(frozen=True)
class Document:
    file: str
    text: str
    data: dict[str, Any]

    def fault(self, path: KeyPath, cause: str) -> Fault:
        lines = (self._lines.get(path[:depth]) for depth in range(len(path), 0, -1))
        line = next((f"line {number}" for number in lines if number), "")
        return Fault(self.file, ", ".join(part for part in (line, dotted(path)) if part), cause)

    def in_order(self, faults: Iterable[Fault]) -> list[Fault]:
        """As they stand in the file. Those of other files come last."""

        def place(fault: Fault) -> tuple[bool, int]:
            found = re.match(r"line (\d+)", fault.place)
            return (False, int(found[1]) if found else 0) if fault.file == self.file else (True, 0)

        return sorted(faults, key=place)

    def require_format(self, newest: int) -> None:
        """Every file states the version of its format, so that a later release can read it."""
        if (version := self.data.get("format")) is None:
            raise InputError(
                self.file, "format", f"missing; begin the file with the line `format = {newest}`"
            )
        # Finding its line takes a pass over the whole text.
        if version != newest or type(version) is not int:
            require_version(self.file, self.fault(("format",), "").place, version, newest)

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        return dict(reversed(list(_keys_and_lines(self.text))))


def dotted(path: KeyPath) -> str:
    """A path as a person would say it. Lists count from 1."""
    text = ""
    for part in path:
        if isinstance(part, int):
            text += f"[{part + 1}]"
        else:
            text += "." + (part if part.isprintable() and len(part) < 60 else quoted(part))
    return text.removeprefix(".")


def read_document(path: Path) -> Document:
    return parse_document(str(path), _decode(path, read_bytes(path, SIZE_LIMIT_BYTES)))


def read_preferences(path: Path, newest: int) -> Document:
    """Any key may be left out, even `format`, and so may the file."""
    text = _decode(path, read_bytes(path, SIZE_LIMIT_BYTES)) if path.exists() else ""
    document = document_of(str(path), {"format": 1} | _parsed(str(path), text), text)
    document.require_format(newest)
    return document


def parse_document(file: str, text: str) -> Document:
    if not (data := _parsed(file, text)):
        raise InputError(file, "", "the file is empty")
    return document_of(file, data, text)


def document_of(file: str, data: dict[str, Any], text: str = "") -> Document:
    """Data that came in another format must be no more than TOML could have held."""
    level: list[Any] = [data]
    for _ in range(NESTING_LIMIT):
        if any(isinstance(each, dict) and not all(isinstance(key, str) for key in each) for each in level):
            raise InputError(file, "", "one of its keys is not text")
        inner = (value for each in level for value in (each.values() if isinstance(each, dict) else each))
        level = [each for each in inner if isinstance(each, dict | list)]
    if level:
        raise InputError(file, "", _TOO_DEEP)
    return Document(file, text, data)


def _parsed(file: str, text: str) -> dict[str, Any]:
    _refuse_crowds(file, text)
    if deep := _TOO_DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise InputError(file, f"line {line}", _TOO_DEEP)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(file, text, str(error)) from None
    except RecursionError:
        raise InputError(file, "", _TOO_DEEP) from None
    except ValueError:
        raise InputError(file, "", "holds a number with thousands of digits") from None


def _refuse_crowds(file: str, text: str) -> None:
    """Counted in the raw text, because the parser would take many seconds over so much."""
    if text.count("[[") > LIST_LIMIT:
        for name, count in Counter(_LIST_HEADER.findall(text)).most_common(1):
            if count > LIST_LIMIT:
                raise InputError(file, name, f"has {count:,} entries; the limit is {LIST_LIMIT:,}")
    if sum(map(text.count, "=,[")) > VALUE_LIMIT:
        raise InputError(file, "", f"holds more than the limit of {VALUE_LIMIT:,} values")


def _decode(path: Path, data: bytes) -> str:
    """UTF-8, or else what Windows editors write: UTF-16 with its mark, or the Western code page."""
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if is_utf16 else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return re.sub(r"\r\r\n|\r\n?", "\n", text).removesuffix("\x1a")
    raise InputError(path, "", "not a text file; save it as UTF-8")


def _syntax_error(file: str, text: str, message: str) -> InputError:
    cause, _, place = message.removesuffix(")").rpartition(" (at ")
    cause = f"not valid TOML: {cause[:1].lower()}{cause[1:]}"
    lines = text.split("\n")
    if not (found := re.match(r"line (\d+)", place)):
        return InputError(file, f"line {len(lines)}, the end of the file", f"{cause}; is the file cut short?")
    line = lines[int(found[1]) - 1]
    if re.search("[“”‘’]", line):
        cause += '; use straight quotes (")'
    elif "\u00a0" in line:
        cause += "; the line has a no-break space"
    elif re.search(r"=\s*-?\d+,\d+\s*$", line):
        cause += "; write a number with a decimal point and no comma"
    return InputError(file, place, f"{cause}: {quoted(line.strip())}")


def _keys_and_lines(text: str) -> Iterator[tuple[KeyPath, int]]:
    """Every table, key and entry of a list in valid TOML, with its line. The parser keeps no positions."""
    last_index: dict[KeyPath, int] = {}
    table: KeyPath = ()
    current: KeyPath = ()  # The value that is being read. It is empty between statements.
    enclosing: list[tuple[str, KeyPath]] = []
    line, position = 1, 0
    while token := _TOKEN.search(text, position):
        position, mark = token.end(), token[0]
        if token["key"]:
            current = (enclosing[-1][1] if enclosing else table) + _key_parts(token["key"])
        elif mark == "[" and not current and (header := _HEADER.match(text, token.start())):
            position, table = header.end(), _table_at(header, last_index)
        elif mark in ("[", "{"):
            enclosing.append((mark, current))
            yield current, line
            current += (0,) if mark == "[" else ()
            continue
        elif mark in ("]", "}"):
            current = enclosing.pop()[1]
        elif mark == "," and enclosing[-1][0] == "[":
            current = (*current[:-1], int(current[-1]) + 1)
        elif mark == "\n" and not enclosing:
            current = ()
        if token["key"] or mark == "[":
            path = current or table
            yield from ((path[:depth], line) for depth in range(1, len(path) + 1))
        elif enclosing and mark[0] not in "\n,#":
            yield current, line
        line += mark.count("\n")


def _table_at(header: re.Match[str], last_index: dict[KeyPath, int]) -> KeyPath:
    """A header's path, with the index of each list of tables on the way. `[[name]]` starts a new entry."""
    table: KeyPath = ()
    parts = _key_parts(header[2])
    for depth, part in enumerate(parts, start=1):
        table += (part,)
        if header[1] == "[[" and depth == len(parts):
            last_index[table] = last_index.get(table, -1) + 1
        if table in last_index:
            table += (last_index[table],)
    return table


def _key_parts(key: str) -> KeyPath:
    return tuple(part.strip("\"'") for part in re.findall(_KEY_PART, key))
