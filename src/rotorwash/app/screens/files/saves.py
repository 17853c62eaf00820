"""The screens that list a pilot's saved sorties, and load or delete one."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from rotorwash.app.screens.files.listing import WIDTH, Listing, ask_to_delete
from rotorwash.app.screens.sortie.resuming import load
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries.wording import one_line, when
from rotorwash.base.errors import InputError
from rotorwash.base.units import TICK_S
from rotorwash.career.saves.sortie_files import is_spent, saves_in, under_way_in
from rotorwash.career.saves.sorties import Heading as SaveHeading
from rotorwash.career.saves.sorties import read_heading
from rotorwash.career.saves.store import delete_file
from rotorwash.readings import clock
from rotorwash.records.verify import newer_physics
from rotorwash.view.drawing.palette import CAUTION, MUTED, SETTING
from rotorwash.view.menus.controls import Button
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Fact, Gap, Heading, Text, Widget

_OCCASIONS = {"named": "Saved", "quick": "Quick save", "timer": "Autosave", "leaving": "Autosave"}
_PURPOSES = {
    "practice": "Practice",
    "quick": "A quick mission",
    "training": "A lesson",
    "campaign": "The campaign",
}


def continue_button(shell: Shell, kind: str | None = None) -> Button | None:
    """For the latest save of a sortie that is under way, of one `kind` if given. It reads the disk."""
    for path, heading in under_way_in(shell.saves, shell.profile):
        if kind and heading.purpose.kind != kind:
            continue
        note = f"{one_line(heading.title)} at {clock(heading.tick * TICK_S)}, saved {when(heading.saved_s)}."
        return Button("Continue", partial(load, shell, path), is_main=True, note=note)
    return None


class Saves(Listing):
    def paths(self) -> Sequence[Path]:
        return saves_in(self.shell.saves)

    def row_for(self, path: Path) -> Button:
        heading = read_heading(path)
        title, flown = one_line(heading.title), clock(heading.tick * TICK_S)
        is_flyable = not newer_physics(heading.physics_version)
        return Button(
            one_line(heading.name) or title,
            lambda: self.shell.push(_Save(self, path, heading)),
            flown if is_flyable else "Newer release",
            f"{_OCCASIONS[heading.occasion]} · {when(heading.saved_s)}",
            SETTING if is_flyable else CAUTION,
            note=f"{title}, in the {one_line(heading.aircraft)}, at {flown}.",
        )

    def open_damaged(self, path: Path, error: InputError) -> None:
        ask_to_delete(self, "save", partial(delete_file, path), f"{error}\n\n")

    def page(self) -> Page:
        shell = self.shell
        hint = (
            f"There are none yet. In flight, {shell.keys['quick_save']} or the pause menu saves the sortie."
        )
        whose = shell.profile.pilot.name if shell.profile else "With no pilot"
        return Page(whose, "Saved sorties", [Column(self.rows or (Gap(), Text(hint, MUTED), Gap()), WIDTH)])


class _Save(Screen):
    def __init__(self, saves: Saves, path: Path, heading: SaveHeading) -> None:
        super().__init__(shell := saves.shell)
        self._saves, self._path, self._heading = saves, path, heading
        self._versions, self._is_settled = newer_physics(heading.physics_version), False
        with suppress(InputError):
            self._is_settled = heading.purpose.kind != "practice" and is_spent(
                path.parent, heading, shell.profile
            )

    def page(self) -> Page:
        heading = self._heading
        widgets: list[Widget] = [
            Button("Load", None if self._versions else self._load, is_main=True),
            Button("Delete", lambda: ask_to_delete(self, "save", partial(delete_file, self._path))),
            Heading("The sortie"),
            Text(one_line(heading.title)),
            Text(one_line(heading.aircraft), MUTED, 15),
            Fact("Flown", clock(heading.tick * TICK_S)),
            Fact("Saved", when(heading.saved_s)),
            Fact("Counts for", "Nothing" if self._is_settled else _PURPOSES[heading.purpose.kind]),
            Gap(),
        ]
        if self._versions:
            widgets += (
                Text(f"It was saved with {self._versions}, so it cannot be flown on.", CAUTION, 15),
                Gap(),
            )
        elif self._is_settled:
            widgets += (
                Text(
                    "It has counted once, or the career has moved on, so it opens as practice.", CAUTION, 15
                ),
                Gap(),
            )
        title = one_line(heading.name or heading.title)
        return Page(_OCCASIONS[heading.occasion], title, [Column(widgets, WIDTH)])

    def _load(self) -> None:
        self.shell.swap(self._saves)
        load(self.shell, self._path)
