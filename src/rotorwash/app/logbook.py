"""Keeps the recording and the debrief of the latest flights in the user's own folder."""

import re
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from rotorwash.base import folders
from rotorwash.base.errors import InputError
from rotorwash.records.folder import FILES, write_folder
from rotorwash.records.recording import Recording

KEPT = 30
_OUR_FOLDER = re.compile(r"\d{4}-\d\d-\d\d_\d{6}\.\d{3}")


class Logbook:
    """Writing takes a while, so it is done beside the game. Each entry is a sentence for the player."""

    def __init__(self) -> None:
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._entries: list[Future[str]] = []

    def add(self, recording: Recording) -> None:
        self._entries.append(self._writer.submit(_save, recording))

    @property
    def latest(self) -> str:
        return self._entries[-1].result() if self._entries[-1].done() else "Saving the recording and debrief…"

    def close(self) -> list[str]:
        """Wait until all is written, and return every entry."""
        self._writer.shutdown()
        return [entry.result() for entry in self._entries]


def _save(recording: Recording) -> str:
    if not recording.scenario.theatre.reference:
        return (
            "The flight was not saved, since a replay needs a theatre; `theatre import --airport` makes one"
        )
    shelf = folders.home() / "sorties"
    folder = shelf / datetime.now().strftime("%Y-%m-%d_%H%M%S.%f")[:-3]
    try:
        write_folder(folder, recording)
    except InputError as error:
        return f"The flight was not saved: {error}"
    _forget_oldest(shelf, folder)
    return f"The recording and debrief are in {folder}"


def _forget_oldest(shelf: Path, newest: Path) -> None:
    """A folder that the player has renamed, and any file that they have added, is left alone."""
    with suppress(OSError):
        ours = [each for each in shelf.iterdir() if _OUR_FOLDER.fullmatch(each.name) and each != newest]
        for folder in sorted(ours, reverse=True)[KEPT - 1 :]:
            with suppress(OSError):
                for name in FILES:
                    (folder / name).unlink(missing_ok=True)
                folder.rmdir()
