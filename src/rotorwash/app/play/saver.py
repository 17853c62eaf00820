"""Saves one sortie as it is flown. A frame only takes the moment, and another thread writes it."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from rotorwash.app.play.sortie import Flight
from rotorwash.base.errors import InputError
from rotorwash.career.assignment import Assignment
from rotorwash.career.saves.sortie_files import attempts_at, mark_settled, new_id, path_for
from rotorwash.career.saves.sorties import Occasion, moment_of, write_sortie
from rotorwash.career.saves.store import delete_file

AUTOSAVE_S = 60.0


class Saver:
    """`sortie` is the id of the one that was loaded, if it was."""

    def __init__(self, folder: Path, assignment: Assignment, flight: Flight, sortie: str = "") -> None:
        self.folder, self.sortie = folder, sortie or new_id()
        self._assignment, self._flight, self.has_saves = assignment, flight, bool(sortie)
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._writing: deque[tuple[Occasion, Future[None]]] = deque()
        self._flown_s = 0.0

    @property
    def autosave(self) -> Path:
        return path_for(self.folder, "timer", self.sortie)

    @property
    def can_save(self) -> bool:
        return self._flight.is_whole and bool(self._assignment.scenario.theatre.reference)

    def begin(self, occasion: Occasion, name: str = "") -> None:
        """`results` tells how it went."""
        flight, self.has_saves = self._flight, True
        moment = moment_of(self.sortie, self._assignment, flight.recorder, flight.waiting, occasion, name)
        path = path_for(self.folder, occasion, self.sortie)
        self._writing.append((occasion, self._writer.submit(write_sortie, path, moment)))

    def save(self, occasion: Occasion, name: str = "") -> None:
        """It is on the disk when this returns."""
        self.begin(occasion, name)
        self._writing.pop()[1].result()

    def fly(self, elapsed_s: float) -> None:
        self._flown_s += elapsed_s
        if self._flown_s >= AUTOSAVE_S and self.can_save and not self._writing:
            self._flown_s = 0.0
            self.begin("timer")

    def results(self) -> Iterator[tuple[Occasion, InputError | None]]:
        while self._writing and self._writing[0][1].done():
            occasion, work = self._writing.popleft()
            try:
                work.result()
            except InputError as error:
                yield occasion, error
            else:
                yield occasion, None

    def finish_writing(self) -> None:
        wait([work for _, work in self._writing])

    def settle(self) -> None:
        """From now on, its saves and those of earlier attempts open as practice, and Continue skips them."""
        self.finish_writing()
        # The one write of the profile settles a campaign's, so a kill before it loses no result.
        if self._assignment.purpose.kind == "campaign":
            return
        if sorties := attempts_at(self.folder, self._assignment.purpose) | (
            {self.sortie} if self.has_saves else set()
        ):
            mark_settled(self.folder, sorties)

    def autosave_remover(self) -> Callable[[], None]:
        """For the autosave as it is now. One that a new attempt has written by then is left."""
        self.finish_writing()
        stamp = _stamp(path := self.autosave)
        return lambda: delete_file(path) if _stamp(path) == stamp else None

    def close(self) -> None:
        self._writer.shutdown()


def _stamp(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return None
