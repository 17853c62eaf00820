"""Lists, upgrades, copies and deletes whole folders of saves: a profile, with the sorties saved under it."""

import secrets
import shutil
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from rotorwash.base.errors import InputError, quoted, suggestion
from rotorwash.career.assignment import Edition
from rotorwash.career.profile import Profile
from rotorwash.career.saves.envelope import Envelope, open_envelope
from rotorwash.career.saves.profiles import PROFILE_FILE, Claim, load_profile
from rotorwash.career.saves.store import (
    ABANDONED_AFTER_S,
    GUEST,
    SUFFIX,
    UNFINISHED,
    OlderSaveError,
    folder_of,
    namespace,
    require_current,
    tidy,
    write_whole,
)
from rotorwash.career.saves.upgrades import upgrade

State = Literal["current", "older", "refused"]


class SaveFile(NamedTuple):
    path: Path
    kind: str
    version: int
    """0 if it cannot be read."""
    state: State
    fault: str


class Shelved(NamedTuple):
    edition: Edition
    folder: Path
    profile: Profile | None
    """None for the guest's folder, and for a profile that cannot be loaded as it is."""
    files: tuple[SaveFile, ...]
    """The profile's first."""
    saved_s: float

    @property
    def is_guest(self) -> bool:
        return self.folder.name == GUEST

    @property
    def name(self) -> str:
        return (
            self.profile.pilot.name
            if self.profile
            else "No pilot"
            if self.is_guest
            else f"Profile {self.folder.name}"
        )

    @property
    def older(self) -> list[SaveFile]:
        return [each for each in self.files if each.state == "older"]


def survey(edition: Edition) -> list[Shelved]:
    """The latest first. What cannot be loaded is listed too, with the reason."""
    try:
        folders = [each for each in namespace(edition).glob("[!.]*") if each.is_dir()]
    except OSError as error:
        raise InputError(namespace(edition), "", f"cannot be read: {error.strerror}") from None
    found = (shelved(edition, each) for each in sorted(folders))
    return sorted((each for each in found if each.files), key=lambda each: -each.saved_s)


def shelved(edition: Edition, folder: Path) -> Shelved:
    paths = sorted(folder.glob(f"[!.]*{SUFFIX}"), key=lambda each: (each.name != PROFILE_FILE, each.name))
    files, profile, saved_s = [_examined(each) for each in paths], None, 0.0
    if files and files[0].path.name == PROFILE_FILE and files[0].state == "current":
        try:
            profile = load_profile(folder)
        except InputError as error:
            files[0] = files[0]._replace(state="refused", fault=str(error))
    with suppress(OSError, IndexError):
        saved_s = paths[0].stat().st_mtime
    return Shelved(edition, folder, profile, tuple(files), saved_s)


def find(among: list[Shelved], wanted: str) -> Shelved:
    """By its id, or by its pilot's name or callsign."""

    def names(each: Shelved) -> list[str]:
        return [each.folder.name, *([each.name, each.profile.pilot.callsign] if each.profile else [])]

    matches = [each for each in among if wanted.casefold() in map(str.casefold, names(each))]
    if len(matches) > 1:
        choices = ", ".join(f"{each.folder.name} ({each.edition})" for each in matches)
        raise InputError(
            "", "", f"{quoted(wanted)} fits several profiles; give one id and its edition: {choices}"
        )
    if not matches:
        known = {name for each in among for name in names(each)}
        raise InputError("", "", f"there is no profile {quoted(wanted)}{suggestion(wanted, known)}")
    return matches[0]


def upgrade_all(found: Shelved) -> tuple[list[Path], list[InputError]]:
    """The originals that were kept, and the saves that would not convert, which stop no others."""
    kept, faults = [], []
    with closing(Claim(found.folder)):
        for each in found.older:
            try:
                kept.append(upgrade(each.path))
            except InputError as error:
                faults.append(error)
    return [each for each in kept if each], faults


def copy_profile(found: Shelved, to: Edition) -> Path:
    """With its saved sorties, all or nothing. It takes a new id, so it replaces nothing."""
    if faulty := next((each for each in found.files if each.state != "current"), None):
        raise InputError("", "", faulty.fault)
    if not found.profile:
        raise InputError(found.folder, "", "there is no profile here to copy")
    while (target := folder_of(to, secrets.token_hex(4))).exists():
        pass
    building = target.with_name(UNFINISHED + target.name)
    tidy(target.parent, ABANDONED_AFTER_S)
    try:
        for each in found.files:
            label, body = open_envelope(each.path)
            if each.path.name == PROFILE_FILE:
                body = msgspec.msgpack.encode(replace(found.profile, id=target.name))
            write_whole(building / each.path.name, Envelope(replace(label, edition=to), body).sealed())
        building.rename(target)
    except OSError as error:
        raise InputError(target, "", f"cannot be written: {error.strerror}") from None
    finally:
        shutil.rmtree(building, ignore_errors=True)
    return target


def delete(found: Shelved) -> None:
    with closing(Claim(found.folder)):
        try:
            found.folder.unlink() if found.folder.is_symlink() else shutil.rmtree(found.folder)
        except OSError as error:
            raise InputError(found.folder, "", f"cannot be deleted: {error.strerror}") from None


def _examined(path: Path) -> SaveFile:
    kind, version = "", 0
    try:
        label = open_envelope(path).label
        kind, version = label.kind, label.version
        require_current(path, label)
    except InputError as error:
        return SaveFile(
            path, kind, version, "older" if isinstance(error, OlderSaveError) else "refused", str(error)
        )
    return SaveFile(path, kind, version, "current", "")
