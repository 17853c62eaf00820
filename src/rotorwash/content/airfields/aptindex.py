"""Picks one airport's lines out of an X-Plane `apt.dat`, which may be hundreds of megabytes."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from rotorwash.base.errors import InputError, quoted, suggestion
from rotorwash.base.files import MEGABYTE
from rotorwash.base.reading import legible
from rotorwash.content.theatres.archives import UNPACKED_LIMIT_BYTES, Source, find_sources, is_a_web_page

AIRPORT_LIMIT_BYTES = 32 * MEGABYTE

_CHUNK_BYTES = 4 * MEGABYTE
_LISTED = 40
_ALIASES = (b"icao_code", b"iata_code", b"faa_code")
# Each begins with a newline, which makes the search ten times as quick as `^` would.
_HEADER = re.compile(rb"\n[ \t]*1[67]?[ \t]+-?[\d.]+[ \t]+\S+[ \t]+\S+[ \t]+(\S+)[ \t]*([^\n]*)")
_FIRST_LINE, _LAST_LINE = re.compile(rb"(\xef\xbb\xbf)?\s*[IA]\s"), re.compile(rb"\n[ \t]*99(?!\S)")


class Excerpt(NamedTuple):
    source: Source
    first_line: int
    lines: list[str]
    """The first is the airport's header."""
    may_be_cut: bool
    """The file stops in this airport, with no closing `99`. An excerpt made by hand may lack one too."""


class _Entry(NamedTuple):
    id: str
    name: str
    line: int
    text: bytes
    is_last: bool


def _decoded(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def find_airport(path: Path, wanted: str | None) -> Excerpt:
    """By its id, or else by its ICAO, IATA or FAA code. With none wanted, the file must hold just one."""
    sources = find_sources(path, ("apt.dat", ".dat"), "give an X-Plane apt.dat")
    source = next((each for each in sources if each.name.casefold() == "apt.dat"), sources[0])
    code = (wanted or "").strip()
    alias = re.compile(
        rb"\n1302[ \t]+(?:%b)[ \t]+%b\s" % (b"|".join(_ALIASES), re.escape(code.encode(errors="replace"))),
        re.IGNORECASE,
    )
    names, chosen = dict[str, str](), None
    for entry in airports_in(source):
        if code and entry.id.casefold() == code.casefold():
            chosen = entry
            break
        names.setdefault(entry.id, entry.name)
        chosen = chosen or (
            entry if not code or (b"1302" in entry.text and alias.search(entry.text + b"\n")) else None
        )
        if not code and len(names) > _LISTED:
            break
    if chosen and (code or len(names) == 1):
        return _excerpt(source, chosen)
    if not names:
        is_a_page = is_a_web_page(source.start(100))
        raise source.error(
            "this is a web page, not an apt.dat"
            if is_a_page
            else "there is no airport in this file; give an X-Plane apt.dat"
        )
    if code:
        raise source.error(f"none of its {len(names):,} airports is {quoted(code)}{suggestion(code, names)}")
    listing = "".join(f"\n  {each:8} {legible(name, 50)}" for each, name in list(names.items())[:_LISTED])
    count = f"more than {_LISTED}" if len(names) > _LISTED else f"{len(names)}"
    raise source.error(f"it holds {count} airports; choose one with --icao:{listing}")


def _excerpt(source: Source, entry: _Entry) -> Excerpt:
    lines = _decoded(entry.text).split("\n")[1:]
    may_be_cut = entry.is_last and not _LAST_LINE.search(entry.text)
    # A file that opens as a whole one does, and stops within a line, is no excerpt.
    if may_be_cut and lines[-1].strip() and _FIRST_LINE.match(source.start(100)):
        cause = "it stops in the middle of this line, with no closing `99`; is the file cut short?"
        raise source.error(cause, f"line {entry.line + len(lines) - 1:,}")
    return Excerpt(source, entry.line, lines, may_be_cut)


def airports_in(source: Source) -> Iterator[_Entry]:
    """It holds only a few megabytes at a time."""
    held, line, total = b"\n", 1, 0
    is_utf16 = source.start(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    with source.opened() as stored:
        file = (
            codecs.EncodedFile(cast(BinaryIO, stored), "utf-8", "utf-16", "replace") if is_utf16 else stored
        )
        while True:
            chunk = file.read(_CHUNK_BYTES)
            if chunk.endswith(b"\r"):
                chunk += file.read(1)
            if (total := total + len(chunk)) > UNPACKED_LIMIT_BYTES:
                raise source.error(f"it is over the limit of {UNPACKED_LIMIT_BYTES / 1e9:g} GB")
            if total == len(chunk):
                chunk = chunk.removeprefix(b"\xef\xbb\xbf")
            # An excerpt that was pasted from a web page has no-break spaces.
            chunk = chunk.replace(b"\xc2\xa0", b" ") if b"\xc2" in chunk else chunk
            held += chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in chunk else chunk
            headers = list(_HEADER.finditer(held))
            # The last may go on in the next chunk.
            ends = [each.start() for each in headers[1:]] + [len(held)] * (not chunk)
            done = headers[0].start() if headers else max(held.rfind(b"\n"), 0)
            line += held.count(b"\n", 0, done)
            for header, done in zip(headers, ends, strict=False):
                text = held[header.start() : done]
                yield _Entry(
                    legible(_decoded(header[1]), 40),
                    _decoded(header[2]).strip(),
                    line,
                    text,
                    done == len(held),
                )
                line += text.count(b"\n")
            if not chunk:
                return
            if len(held := held[done:]) > AIRPORT_LIMIT_BYTES:
                cause = f"an airport runs on past the limit of {AIRPORT_LIMIT_BYTES // MEGABYTE} MB"
                raise InputError(source.path, f"line {line:,}", cause)
