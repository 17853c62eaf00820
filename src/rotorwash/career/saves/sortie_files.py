"""The saves of sorties in one pilot's folder, and the list of those that have been settled."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from rotorwash.base.errors import InputError
from rotorwash.career.assignment import Purpose
from rotorwash.career.profile import Id, Profile
from rotorwash.career.saves.formats import current_version
from rotorwash.career.saves.sorties import Heading, Occasion, read_heading
from rotorwash.career.saves.store import SUFFIX, read_stored, write_stored
from rotorwash.career.settle import is_overtaken
from rotorwash.records.verify import newer_physics

_PREFIX, _LEDGER = "sortie-", "settled"


class Ledger(Struct, frozen=True, forbid_unknown_fields=True):
    sorties: Annotated[tuple[Id, ...], Meta(max_length=1_000_000)]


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


def under_way_in(folder: Path, profile: Profile | None) -> Iterator[tuple[Path, Heading]]:
    """Those that can be flown on as they began, the latest first. The list of saves explains the rest."""
    for path in saves_in(folder):
        with suppress(InputError):
            heading = read_heading(path)
            if not (newer_physics(heading.physics_version) or is_spent(folder, heading, profile)):
                yield path, heading


def is_spent(folder: Path, heading: Heading, profile: Profile | None) -> bool:
    """Then the save opens as practice."""
    return heading.sortie in _settled_in(folder) or is_overtaken(profile, heading.purpose)


def attempts_at(folder: Path, purpose: Purpose) -> set[str]:
    """The ids of the sorties that are under way for a lesson. A campaign's are overtaken instead."""
    saves = under_way_in(folder, None) if purpose.kind == "training" else ()
    return {heading.sortie for _, heading in saves if heading.purpose == purpose}


def mark_settled(folder: Path, sorties: set[str]) -> None:
    settled = Ledger((*_settled_in(folder), *sorted(sorties)))
    write_stored(folder / f"{_LEDGER}{SUFFIX}", _LEDGER, current_version(_LEDGER), settled)


def _settled_in(folder: Path) -> tuple[str, ...]:
    path = folder / f"{_LEDGER}{SUFFIX}"
    return read_stored(path, _LEDGER, Ledger).sorties if path.exists() else ()
