"""Converts an older save, when asked to, and keeps the original beside it."""

from itertools import count
from pathlib import Path

import msgspec
from msgspec.structs import replace

from rotorwash.base.errors import InputError
from rotorwash.base.version import VERSION
from rotorwash.career.profile import Profile
from rotorwash.career.saves.envelope import Envelope, fields_of, open_envelope, value_of
from rotorwash.career.saves.formats import STEPS, current_version
from rotorwash.career.saves.store import OlderSaveError, require_current, write_whole


def form_of(kind: str) -> type:
    """What each kind of save must read as."""
    # A sortie brings in the whole simulation, which a list of saves does without.
    from rotorwash.career.saves.sortie_files import Ledger
    from rotorwash.career.saves.sorties import StoredSortie

    return {"profile": Profile, "sortie": StoredSortie, "settled": Ledger}[kind]


def upgrade(path: Path) -> Path | None:
    """Returns where the original now is, or None if the save was current. A failure writes nothing."""
    original = open_envelope(path)
    label = original.label
    try:
        require_current(path, label)
    except OlderSaveError:
        pass
    else:
        return None
    fields = fields_of(path, original.body)
    for version, step in enumerate(STEPS[label.kind][label.version - 1 :], label.version):
        try:
            fields = step(fields)
        except (LookupError, TypeError, ValueError, AttributeError):
            raise InputError(
                path, "", f"it cannot be upgraded, since it is no valid save of format {version}"
            ) from None
    body = msgspec.msgpack.encode(fields)
    value_of(path, body, form_of(label.kind))
    names = (f"{path.name}.format-{label.version}{f'-{number}' if number > 1 else ''}" for number in count(1))
    kept = next(each for each in map(path.with_name, names) if not each.exists())
    write_whole(kept, original.sealed())
    write_whole(
        path, Envelope(replace(label, version=current_version(label.kind), release=VERSION), body).sealed()
    )
    return kept
