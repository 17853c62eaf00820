"""Keeps the recording and the debrief of each flight in the user's own folder."""

import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from rotorwash.base import folders
from rotorwash.base.errors import InputError
from rotorwash.base.files import write_file
from rotorwash.career.saves.store import delete_file
from rotorwash.records.folder import FILES, RECORDING, write_folder
from rotorwash.records.recorder import Recorder
from rotorwash.records.recording import Recording
from rotorwash.records.rwr import read_label

KEPT = 30
"""Of those that are not marked to be kept for good."""

_MARK = "kept.txt"
_OUR_FOLDER = re.compile(r"\d{4}-\d\d-\d\d_\d{6}\.\d{3}")


class _Flight(NamedTuple):
    folder: Path
    recording: Recording
    for_good: bool
    continues: str


class Archive:
    """Writing takes a while, so it is done beside the game. Each entry is a sentence for the player."""

    def __init__(self) -> None:
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._entries: list[Future[str]] = []
        self._owed: list[_Flight] = []
        """Those that could not be written. Each is tried again with the next flight, and at the end."""

    def add(self, flight: Recording | Recorder, counts: bool = False, continues: str = "") -> None:
        """One that `counts` for a pilot is kept for good, and so is any success.

        It replaces the recording that it `continues`, which is named by its digest.
        A recorder must be stepped no more.
        """
        self._entries.append(self._writer.submit(self._save, flight, counts, continues))

    def once_safe(self, act: Callable[[], object]) -> None:
        """When all that has been added is on the disk, and never if it cannot be."""
        self._writer.submit(lambda: self._owed or act())

    @property
    def is_writing(self) -> bool:
        return bool(self._entries) and not self._entries[-1].done()

    @property
    def latest(self) -> str:
        if self.is_writing:
            return "Saving the recording and debrief…"
        return self._entries[-1].result() if self._entries else ""

    def finish_writing(self) -> None:
        wait(self._entries)

    def close(self) -> list[str]:
        """Wait until all is written, and return every entry."""
        self._writer.shutdown()
        return [*(entry.result() for entry in self._entries), *self._pay()]

    def _save(self, flown: Recording | Recorder, counts: bool, continues: str) -> str:
        recording = flown.recording() if isinstance(flown, Recorder) else flown
        for_good = counts or recording.outcome == "success"
        if not recording.scenario.theatre.reference:
            return "The flight was not saved: a replay needs a theatre; `theatre import --airport` makes one"
        self._pay()
        folder = _shelf() / datetime.now().strftime("%Y-%m-%d_%H%M%S.%f")[:-3]
        flight = _Flight(folder, recording, for_good, continues)
        try:
            return _write(*flight)
        except InputError as error:
            self._owed.append(flight)
            return f"The flight was not saved: {error}. It is tried again after the next, and when you quit"

    def _pay(self) -> list[str]:
        entries = []
        for flight in [*self._owed]:
            with suppress(InputError):
                entries.append(_write(*flight))
                self._owed.remove(flight)
        return entries


def recordings() -> list[Path]:
    """The latest first. A file that the player has put among the folders counts too."""
    found = [*_shelf().glob("[!.]*.rwr"), *_shelf().glob(f"*/{RECORDING}")]
    return sorted((each for each in found if each.is_file()), key=time_of, reverse=True)


def time_of(recording: Path) -> float:
    with suppress(OSError):
        return recording.stat().st_mtime
    return 0.0


def may_expire(recording: Path) -> bool:
    """A folder that the player has renamed never does."""
    return bool(_OUR_FOLDER.fullmatch(recording.parent.name))


def is_kept(recording: Path) -> bool:
    return not may_expire(recording) or recording.with_name(_MARK).exists()


def keep(recording: Path, for_good: bool) -> None:
    delete_file(recording.with_name(_MARK))
    if for_good:
        write_file(
            recording.with_name(_MARK), "While this file is here, the game never deletes this flight.\n"
        )


def forget(recording: Path) -> None:
    """Any file that the player has added to its folder is left alone."""
    folder = recording.parent
    delete_file(recording)
    if folder != _shelf():
        for name in (*FILES, _MARK):
            delete_file(folder / name)
        with suppress(OSError):
            folder.rmdir()


def _shelf() -> Path:
    return folders.home() / "sorties"


def _write(folder: Path, recording: Recording, for_good: bool, continues: str) -> str:
    write_folder(folder, recording)
    keep(folder / RECORDING, for_good)
    passing = [each for each in recordings() if not is_kept(each) and each.parent != folder]
    for age, each in enumerate(sorted(passing, reverse=True), not for_good):
        with suppress(InputError):
            if age >= KEPT or (continues and read_label(each).digest == continues):
                forget(each)
    return f"The recording and debrief are in {folder}"
