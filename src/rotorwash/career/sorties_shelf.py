"""The saves of sorties in one pilot's folder, and the list of those that have been settled."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from rotorwash.base.errors import InputError
from rotorwash.career.formats import current_version
from rotorwash.career.sorties import Heading, Occasion, SortieId, read_heading
from rotorwash.career.store import SUFFIX, read_stored, write_stored

_PREFIX, _LEDGER = "sortie-", "settled"


class Ledger(Struct, frozen=True, forbid_unknown_fields=True):
    sorties: Annotated[tuple[SortieId, ...], Meta(max_length=1_000_000)]


def new_id() -> str:
    return secrets.token_hex(4)


def path_for(folder: Path, occasion: Occasion, sortie: str = "") -> Path:
    """A save's name is never a part of it. Each sortie has an autosave of its own."""
    stem = {"quick": "quick", "named": new_id()}.get(occasion, f"auto-{sortie}")
    return folder / f"{_PREFIX}{stem}{SUFFIX}"


def saves_in(folder: Path) -> list[Path]:
    """The latest first."""
    dated = []
    for path in folder.glob(f"{_PREFIX}*{SUFFIX}"):
        with suppress(OSError):
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def autosaves_in(folder: Path) -> list[Path]:
    return [each for each in saves_in(folder) if each.name.startswith(f"{_PREFIX}auto-")]


def unsettled_in(folder: Path) -> Iterator[tuple[Path, Heading]]:
    """Those that can be read, the latest first. The list of saves tells the faults of the rest."""
    with suppress(InputError):
        settled = settled_in(folder)
        for path in saves_in(folder):
            with suppress(InputError):
                if (heading := read_heading(path)).sortie not in settled:
                    yield path, heading


def settled_in(folder: Path) -> tuple[str, ...]:
    path = folder / f"{_LEDGER}{SUFFIX}"
    return read_stored(path, _LEDGER, Ledger).sorties if path.exists() else ()


def mark_settled(folder: Path, sortie: str) -> None:
    settled = Ledger((*settled_in(folder), sortie))
    write_stored(folder / f"{_LEDGER}{SUFFIX}", _LEDGER, current_version(_LEDGER), settled)


def delete_save(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(path, "", f"cannot be deleted: {error.strerror or error}") from None
