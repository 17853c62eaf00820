"""Where saves lie, and the one way to write and read them.

Each edition has a namespace, and each profile a folder in it, whose id owes nothing to the name.
"""

import os
import re
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, get_args

import msgspec

from rotorwash.base import folders
from rotorwash.base.errors import InputError, quoted
from rotorwash.base.files import MEGABYTE
from rotorwash.base.version import VERSION
from rotorwash.career.assignment import Edition
from rotorwash.career.profile import ID_PATTERN
from rotorwash.career.saves.envelope import LIMIT_BYTES, Envelope, Label, open_envelope, value_of
from rotorwash.career.saves.formats import current_version

T = TypeVar("T")

EDITIONS: tuple[Edition, ...] = get_args(Edition)
SUFFIX = ".rws"
"""Of every save. `saves list`, `upgrade` and `copy` find them by it."""
GUEST = "guest"
"""The folder for flying without a pilot."""

UNFINISHED = ".unfinished-"
ABANDONED_AFTER_S = 600.0


class OlderSaveError(InputError):
    """An upgrade would put it right."""


class OtherEditionError(InputError):
    """It was moved by hand from the other namespace."""


def namespace(edition: Edition) -> Path:
    return folders.home() / "saves" / edition


def folder_of(edition: Edition, profile_id: str | None) -> Path:
    if profile_id is not None and not re.match(ID_PATTERN, profile_id):
        raise InputError("", "", f"{quoted(profile_id)} is not the id of a profile")
    return namespace(edition) / (profile_id or GUEST)


def edition_of(path: Path) -> Edition | None:
    return next(
        (each for each in EDITIONS if path.absolute().is_relative_to(namespace(each).absolute())), None
    )


def write_stored(path: Path, kind: str, version: int, value: object) -> None:
    """`value` is a struct. Whatever happens meanwhile, `path` is left as it was or is wholly the new save."""
    label = Label(kind, version, edition_of(path) or "", VERSION)
    envelope = Envelope(label, msgspec.msgpack.encode(value))
    write_whole(path, envelope.head(), envelope.body)


def read_stored(path: Path, kind: str, form: type[T]) -> T:
    return value_of(path, current_body(path, kind), form)


def current_body(path: Path, kind: str) -> bytes:
    """Only the current format of `kind`, and only in the namespace that it was written in."""
    label, body = open_envelope(path)
    if label.kind != kind:
        raise InputError(path, "", f"it holds a {label.kind}, and a {kind} is needed")
    require_current(path, label)
    return body


def require_current(path: Path, label: Label) -> None:
    here, current = edition_of(path), current_version(label.kind)
    if here and label.edition != here:
        made_in = next((each for each in EDITIONS if each == label.edition), None)
        advice = (
            f"move it back under {namespace(made_in)}, then use `rotorwash saves copy`" if made_in else ""
        )
        cause = f"it belongs to the {made_in.upper()} edition; {advice}" if made_in else "it is of no edition"
        raise OtherEditionError(path, "", cause)
    formats = f"format {label.version}, and this release reads {current}"
    if label.version > current:
        raise InputError(
            path, "", f"it was saved by a newer Rotorwash ({formats}); update the game to open it"
        )
    if label.version < current:
        advice = "`rotorwash saves upgrade` converts it, and keeps the original"
        raise OlderSaveError(path, "", f"it is an older save ({formats}); {advice}")


def write_whole(path: Path, *parts: bytes) -> None:
    """A link at `path` is replaced and never followed, since a shared folder could aim it anywhere."""
    if sum(map(len, parts)) > LIMIT_BYTES:
        raise InputError(path, "", f"cannot be written: a save is at most {LIMIT_BYTES // MEGABYTE} MB")
    temporary = path.with_name(UNFINISHED + secrets.token_hex(6))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        tidy(path.parent, ABANDONED_AFTER_S)
        with temporary.open("xb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        cause = f"cannot be written: {error.strerror or error}; any earlier save is as it was"
        raise InputError(path, "", cause) from None
    finally:
        with suppress(OSError):
            temporary.unlink()
    # The new name must outlast a power cut too. Windows cannot open a folder, and needs no such help.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def tidy(folder: Path, older_than_s: float | None = None) -> None:
    """Remove what a game that was killed while saving has left."""
    for each in folder.glob(f"{UNFINISHED}*"):
        with suppress(OSError):
            if older_than_s is None or time.time() - each.lstat().st_mtime > older_than_s:
                shutil.rmtree(each) if each.is_dir() and not each.is_symlink() else each.unlink()


def delete_file(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(path, "", f"cannot be deleted: {error.strerror or error}") from None
