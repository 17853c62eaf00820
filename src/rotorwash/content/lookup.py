"""Finds a mission or a theatre from what the user typed: an id in any letter case, or a path."""

import os
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import reduce
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from rotorwash.base import folders
from rotorwash.base.errors import InputError, near_miss, quoted, suggestion
from rotorwash.content.document import read_document

PACK_MANIFEST = "pack.toml"


class _Included(NamedTuple):
    folder: Path
    id: str
    alone: bool


_included: ContextVar[_Included | None] = ContextVar("included", default=None)


def packs_folder() -> Path:
    return folders.home() / "packs"


def _matching(folder: Path, pattern: str) -> list[Path]:
    """A home that is another user's, as in many containers, must not stop the shipped missions."""
    try:
        return sorted(folder.glob(pattern))
    except PermissionError:
        return []


def installed_packs() -> list[Path]:
    manifests = _matching(packs_folder(), f"*/{PACK_MANIFEST}")
    return [each.parent for each in manifests if not each.parent.name.startswith(".")]


def installed(subfolder: str, pattern: str) -> list[Path]:
    """The shipped files of one kind, then the user's, then those of the packs."""
    roots = [folders.home(), *installed_packs()]
    if included := _included.get():
        others = (
            each
            for each in roots
            if (each.parent, each.name) != (packs_folder(), included.id) and not included.alone
        )
        roots = [included.folder, *others]
    found = (path for root in (folders.SHIPPED, *roots) for path in _matching(root / subfolder, pattern))
    return [path for path in found if not path.name.startswith(".")]


@contextmanager
def including(pack: Path, pack_id: str, alone: bool = False) -> Iterator[None]:
    """Meanwhile, a pack's folder counts as installed, in place of the one that has its id.

    With `alone`, nothing else does but what is shipped.
    """
    token = _included.set(_Included(pack, pack_id, alone))
    try:
        yield
    finally:
        _included.reset(token)


@contextmanager
def including_pack_of(mission: Path) -> Iterator[None]:
    """An author can fly a pack's missions where they lie."""
    folder = mission.resolve().parent.parent
    is_installed = folder.parent == packs_folder().resolve()
    if _included.get() or is_installed or not os.path.lexists(folder / PACK_MANIFEST):
        yield
        return
    with including(folder, str(read_document(folder / PACK_MANIFEST).data.get("id", "")).casefold()):
        yield


def is_only_included(path: Path) -> bool:
    included = _included.get()
    return bool(included and path.is_relative_to(included.folder))


def looks_like_path(reference: str) -> bool:
    return "/" in reference or "\\" in reference or reference.casefold().endswith(".toml")


def as_path(reference: str, beside: Path | None = None) -> Path:
    """A typed path. One in a file is relative to that file, and may have been typed on Windows."""
    typed = reference if beside is None else reference.replace("\\", "/")
    path = Path.home() / typed[2:] if typed.startswith("~/") else Path(typed)
    return path if beside is None else reduce(_child_in_any_case, path.parts, beside)


def _child_in_any_case(folder: Path, name: str) -> Path:
    """Windows and macOS find a file whatever its letter case, and a pack keeps its files in lower case."""
    if os.path.lexists(folder / name):
        return folder / name
    alike = [each for each in _neighbours(folder / name) if _caseless(each) == _caseless(name)]
    return folder / (alike[0] if len(alike) == 1 else name)


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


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
