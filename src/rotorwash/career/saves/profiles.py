"""Profiles on disk. One game at a time has each of them open."""

import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from rotorwash.base.errors import InputError
from rotorwash.career.assignment import Edition
from rotorwash.career.profile import Profile
from rotorwash.career.saves.formats import current_version
from rotorwash.career.saves.store import SUFFIX, folder_of, namespace, read_stored, tidy, write_stored

PROFILE_FILE = f"profile{SUFFIX}"


class Claim:
    """The right to change a profile's folder. The system takes it back if the game is killed."""

    def __init__(self, folder: Path) -> None:
        # It lies beside the folder, so that nothing in a shared folder can stand in for it.
        self.folder, self._lock = (
            folder,
            FileLock(folder.with_name(f".{folder.name}.lock"), thread_local=False),
        )
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
        except Timeout:
            cause = "this pilot is open in another Rotorwash window; close that one first"
            raise InputError(folder, "", cause) from None
        except OSError as error:
            raise InputError(folder, "", f"cannot be opened: {error.strerror or error}") from None
        tidy(folder)

    def close(self) -> None:
        self._lock.release()


def save_profile(edition: Edition, profile: Profile) -> None:
    write_stored(
        folder_of(edition, profile.id) / PROFILE_FILE, "profile", current_version("profile"), profile
    )


def latest_profile(edition: Edition) -> Path | None:
    """The folder of the one that was last opened or saved."""
    with suppress(OSError, ValueError):
        return max(
            namespace(edition).glob(f"[!.]*/{PROFILE_FILE}"), key=lambda each: each.stat().st_mtime_ns
        ).parent
    return None


def mark_as_latest(folder: Path) -> None:
    if not (path := folder / PROFILE_FILE).is_symlink():
        with suppress(OSError):
            os.utime(path)


def load_profile(folder: Path) -> Profile:
    profile = read_stored(folder / PROFILE_FILE, "profile", Profile)
    if profile.id != folder.name:
        raise InputError(folder, "", f"the folder of this profile must be named {profile.id}; rename it")
    return profile
