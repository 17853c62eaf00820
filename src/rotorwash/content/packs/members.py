"""Reads a pack's files into memory from a folder or a zip, under names that cannot lead out of its folder."""

import io
import os
import re
import stat
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from fnmatch import fnmatch
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rotorwash.base.errors import InputError, quoted
from rotorwash.base.files import ARCHIVE_DAMAGE, MEGABYTE, read_bytes
from rotorwash.base.zips import most_members, unpacked
from rotorwash.content.lookup import PACK_MANIFEST
from rotorwash.content.theatres.saving import PREVIEW

SIZE_LIMIT_BYTES = 256 * MEGABYTE
FILE_LIMIT = 2000

_TAKEN = re.compile(
    r"""pack\.toml | [^/]+\.(md|txt) | licen[cs]e
    | missions/[^/]+\.toml | techref/.+\.toml
    | theatres/[^/]+/[^/]+\.(toml|npy|md|txt) | theatres/[^/]+/airfields/[^/]+\.toml
    | models/.+\.(gltf|glb|bin|png|jpe?g|md|txt)""",
    re.VERBOSE | re.IGNORECASE,
)
# What some system or other would take for a path, a device or a stream, or could not hold.
_UNSAFE_PART = re.compile(r'|.*[<>:"|?*].*|.*[. ]|(con|prn|aux|nul|com\d|lpt\d)(\..*)?', re.IGNORECASE)
_LONGEST_NAME = 160


class Members(NamedTuple):
    files: dict[str, bytes]
    left_out: list[str]
    """Files that a pack has no place for."""


class _Entry(NamedTuple):
    name: str
    size_bytes: int
    is_plain_file: bool
    read: Callable[[], bytes]


def pack_at(path: Path) -> Path | None:
    """The folder or the zip, if the path names a pack or its manifest."""
    if path.name.casefold() == PACK_MANIFEST:
        return path.parent
    return path if path.suffix.casefold() == ".zip" or os.path.lexists(path / PACK_MANIFEST) else None


def read_members(source: Path) -> Members:
    listed = list(islice(_in_folder(source) if source.is_dir() else _in_zip(source), FILE_LIMIT + 1))
    if len(listed) > FILE_LIMIT:
        raise _too_many(source)
    for entry in listed:
        _require_safe(source, entry)
    entries = _from_the_manifest(source, [each for each in listed if not _is_litter(each.name)])
    taken = [each for each in entries if _TAKEN.fullmatch(each.name)]
    if sum(each.size_bytes for each in taken) > SIZE_LIMIT_BYTES:
        largest = max(taken, key=lambda each: each.size_bytes).name
        raise InputError(source, largest, f"the pack is over the limit of {SIZE_LIMIT_BYTES // MEGABYTE} MB")
    files: dict[str, bytes] = {}
    seen: set[str] = set()
    for entry in taken:
        if (name := _usual_spelling(entry.name)).casefold() in seen:
            raise InputError(source, name, "another file has this name, but for its letter case")
        seen.add(name.casefold())
        files[name] = entry.read()
    others = (each.name for each in entries if not _TAKEN.fullmatch(each.name))
    # An import leaves a preview in its theatre, which is no news to the author.
    return Members(files, [each for each in others if not fnmatch(each, f"theatres/*/{PREVIEW}")])


def _in_folder(folder: Path) -> Iterator[_Entry]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(each for each in folders if not _is_litter(each))
        links = [each for each in folders if Path(parent, each).is_symlink()]
        for path in (Path(parent, each) for each in sorted(names + links) if not _is_litter(each)):
            found, read = path.lstat(), partial(read_bytes, path, SIZE_LIMIT_BYTES)
            yield _Entry(
                path.relative_to(folder).as_posix(), found.st_size, stat.S_ISREG(found.st_mode), read
            )


def _in_zip(path: Path) -> Iterator[_Entry]:
    data = read_bytes(path, SIZE_LIMIT_BYTES)
    # Folders are members too.
    if most_members(data) > 2 * FILE_LIMIT:
        raise _too_many(path)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except ARCHIVE_DAMAGE:
        cause = "cut short or damaged" if data.startswith(b"PK") else "not a pack, which is a folder or a zip"
        raise InputError(path, "", cause) from None
    for member in archive.infolist():
        # Some of Windows' own tools write its backslashes into a zip.
        if not (name := member.filename.replace("\\", "/")).endswith("/"):
            is_plain = stat.S_IFMT(member.external_attr >> 16) in (0, stat.S_IFREG)
            yield _Entry(name, member.file_size, is_plain, partial(unpacked, path, archive, member))


def _require_safe(source: Path, entry: _Entry) -> None:
    name, parts = entry.name, entry.name.removeprefix("./").split("/")
    if ".." in parts or not parts[0] or ":" in parts[0] or "\\" in name:
        raise InputError(source, quoted(name), "this name leads out of the pack's own folder")
    if not entry.is_plain_file:
        raise InputError(source, quoted(name), "a pack holds only plain files, and no links")
    is_odd = not name.isprintable() or any(map(_UNSAFE_PART.fullmatch, parts))
    if (is_odd or len(name.encode(errors="replace")) > _LONGEST_NAME) and not _is_litter(name):
        raise InputError(source, quoted(name), "not every system can hold a file of this name; rename it")


def _from_the_manifest(source: Path, entries: list[_Entry]) -> list[_Entry]:
    """People often zip the folder itself rather than what is in it."""
    names = [each.name for each in entries if each.name.rpartition("/")[2].casefold() == PACK_MANIFEST]
    top = min(names, key=len, default="")[: -len(PACK_MANIFEST)]
    if not names or not all(each.name.startswith(top) for each in entries):
        cause = (
            f'no {PACK_MANIFEST} at its top; write one with `format = 1`, `id = "..."` and `title = "..."`'
        )
        raise InputError(source, "", cause)
    return [each._replace(name=each.name.removeprefix(top)) for each in entries]


def _is_litter(name: str) -> bool:
    parts = name.removeprefix("./").split("/")
    return any(each.startswith(".") or each in ("__MACOSX", "Thumbs.db", "desktop.ini") for each in parts)


def _usual_spelling(name: str) -> str:
    """Files are found by their folder and their ending, in lower case. A model names its own parts."""
    name = unicodedata.normalize("NFC", name)
    folder, _, rest = name.partition("/")
    if folder.casefold() == "models":
        return f"models/{rest}"
    return name.lower() if rest or name.casefold() == PACK_MANIFEST else name


def _too_many(source: Path) -> InputError:
    return InputError(source, "", f"holds more files than the limit of {FILE_LIMIT:,}")
