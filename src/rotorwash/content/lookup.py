"""Finds a mission or a theatre from what the user typed: an id in any letter case, or a path."""

from collections.abc import Mapping
from pathlib import Path

from rotorwash.base import folders
from rotorwash.base.errors import InputError, quoted, suggestion


def installed(subfolder: str, pattern: str) -> list[Path]:
    """The shipped files of one kind, then the user's."""
    roots = (folders.SHIPPED, folders.home())
    found = (path for root in roots for path in sorted((root / subfolder).glob(pattern)))
    return [path for path in found if not path.name.startswith(".")]


def looks_like_path(reference: str) -> bool:
    return "/" in reference or "\\" in reference or reference.casefold().endswith(".toml")


def as_path(reference: str, beside: Path | None = None) -> Path:
    """A typed path. One in a file is relative to that file, and may have been typed on Windows."""
    return Path(reference) if beside is None else beside / reference.replace("\\", "/")


def find(kind: str, reference: str, known: Mapping[str, Path], beside: Path | None = None) -> Path:
    """An id wins over a file or folder of the same name; `./name` means the file."""
    if found := known.get(reference.strip().casefold()):
        return found
    path = as_path(reference, beside)
    try:
        if reference and path.exists():
            return path
    except (OSError, ValueError):
        pass  # A name too long for the file system is simply not there.
    if looks_like_path(reference):
        raise InputError("", "", f"no {kind} at {quoted(reference)}: there is no such file or folder")
    raise InputError("", "", f"no {kind} is called {quoted(reference)}{suggestion(reference, known)}")
