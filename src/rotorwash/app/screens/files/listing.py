"""A list of files that opens at once, and fills in as they are read."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path

from rotorwash.app.shell.dialogs import Question
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries.wording import capitalised
from rotorwash.base.errors import InputError
from rotorwash.view.drawing.palette import WARNING
from rotorwash.view.menus.controls import Button

WIDTH = 350.0

_READS_FOR_S = 0.012


class Listing(Screen, ABC):
    """It reads them again whenever it comes to the top."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.rows: list[Button] = []
        self._paths: Sequence[Path] = ()
        self._read = 0

    @abstractmethod
    def paths(self) -> Sequence[Path]: ...

    @abstractmethod
    def row_for(self, path: Path) -> Button | None:
        """It may raise `InputError`."""

    @abstractmethod
    def open_damaged(self, path: Path, error: InputError) -> None: ...

    def enter(self) -> None:
        self.rows, self._paths, self._read = [], self.paths(), 0
        # As far as the cursor, or it would lose its place.
        while self.cursor.at and len(self.rows) <= self.cursor.at[1] and self._read_one():
            pass
        self.advance(0.0)

    def advance(self, elapsed_s: float) -> None:
        until_s = time.perf_counter() + _READS_FOR_S
        while self._read_one() and time.perf_counter() < until_s:
            pass

    def _read_one(self) -> bool:
        if self._read == len(self._paths):
            return False
        path, self._read = self._paths[self._read], self._read + 1
        try:
            row = self.row_for(path)
        except InputError as error:
            row = self._damaged_row(path, error)
        self.rows += [row] if row else []
        return True

    def _damaged_row(self, path: Path, error: InputError) -> Button:
        cause = error.faults[0].cause
        return Button(
            "Cannot be opened",
            lambda: self.open_damaged(path, error),
            "Fault",
            capitalised(cause),
            WARNING,
            note=str(error).removeprefix(f"{path.parent.parent}").lstrip("/\\"),
        )


def ask_to_delete(screen: Screen, what: str, delete: Callable[[], object], preface: str = "") -> None:
    """From a list, or from the screen of one of its files. Afterwards, the list is on top."""
    shell = screen.shell

    def agree() -> None:
        if shell.attempt(f"The {what} was not deleted", delete):
            screen.enter() if isinstance(screen, Listing) else screen.back()

    shell.push(
        Question(shell, f"Delete this {what}", f"{preface}It cannot be brought back.", "Delete it", agree)
    )
