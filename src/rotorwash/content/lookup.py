"""Finds a mission or a theatre from what the user typed: an id in any letter case, or a path."""

import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from rotorwash.base import folders
from rotorwash.base.errors import InputError, near_miss, quoted, suggestion


def installed(subfolder: str, pattern: str) -> list[Path]:
    """The shipped files of one kind, then the user's."""
    roots = (folders.SHIPPED, folders.home())
    found = (path for root in roots for path in sorted((root / subfolder).glob(pattern)))
    return [path for path in found if not path.name.startswith(".")]


def looks_like_path(reference: str) -> bool:
    return "/" in reference or "\\" in reference or reference.casefold().endswith(".toml")


def as_path(reference: str, beside: Path | None = None) -> Path:
    """A typed path. One in a file is relative to that file, and may have been typed on Windows."""
    typed = reference if beside is None else reference.replace("\\", "/")
    path = Path.home() / typed[2:] if typed.startswith("~/") else Path(typed)
    return path if beside is None else beside / path


def as_reference(path: Path) -> str:
    """A path, written so that it cannot be taken for an id."""
    return str(path) if looks_like_path(str(path)) else f"./{path}"


def find(kind: str, reference: str, known: Mapping[str, Path], beside: Path | None = None) -> Path:
    """An id wins over a file or folder of the same name; `./name` means the file."""
    if found := known.get(reference.strip().casefold()):
        return found
    path = as_path(reference, beside)
    # A name that the file system cannot hold is simply not there.
    with suppress(OSError, ValueError):
        if reference and path.exists():
            return path
    if looks_like_path(reference):
        shown = str(path) if str(path).isprintable() and len(str(path)) <= 1000 else quoted(str(path))
        hint = near_miss(path.name, _neighbours(path)) or near_miss(path.stem, known)
        raise InputError("", "", f"no {kind} at {shown}: there is no such file or folder{hint}")
    files = (name for name in _neighbours(path) if name.casefold().endswith(".toml"))
    hint = near_miss(reference, [*known, *files]) or suggestion(reference, known)
    raise InputError("", "", f"no {kind} is called {quoted(reference)}{hint}")


def _neighbours(path: Path) -> list[str]:
    with suppress(OSError, ValueError), os.scandir(path.parent) as entries:
        return [entry.name for entry in islice(entries, 1000)]
    return []
