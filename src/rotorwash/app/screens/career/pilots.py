"""The edition's profiles: which of them flies, and what else can be done with one."""

import datetime
from collections.abc import Iterator

from rotorwash.app.screens.career.new_pilot import NewPilot
from rotorwash.app.screens.career.roster import ask_to_retire
from rotorwash.app.screens.career.walled import Walled
from rotorwash.app.shell.dialogs import Question
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries import pilot_records
from rotorwash.base.errors import InputError
from rotorwash.career.saves import folders as saves
from rotorwash.career.saves.folders import Shelved
from rotorwash.career.saves.store import EDITIONS
from rotorwash.view.drawing.palette import CAUTION, MOTION, MUTED, WARNING
from rotorwash.view.menus.controls import Button
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.records import portrait_art
from rotorwash.view.menus.widgets import Fact, Gap, Heading, Text, Widget


class Pilots(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._found: list[Shelved] = []
        self._fault = ""

    def enter(self) -> None:
        try:
            self._found = [
                each for each in saves.survey(self.shell.edition) if each.older or not each.is_guest
            ]
        except InputError as error:
            self._fault = str(error)

    def page(self) -> Page:
        shell = self.shell
        widgets = (
            Button("New pilot", lambda: shell.push(NewPilot(shell, self)), is_main=not self._found),
            Button(
                "Fly without a pilot", self._go_alone if shell.profile else None, note="No record is kept."
            ),
            Heading(f"Of the {shell.edition.upper()} edition"),
            *map(self._line, self._found),
            *([] if self._found else [Text(self._fault or "There are none yet.", MUTED), Gap()]),
        )
        return Page("Career", "Pilots", [Column(widgets, 360)])

    def _line(self, found: Shelved) -> Button:
        value, colour = (
            ("Older", CAUTION) if found.older else ("", MUTED) if found.profile else ("Refused", WARNING)
        )
        if _is_open(self.shell, found):
            value, colour = "Flying", MOTION
        pilot = found.profile.pilot if found.profile else None
        return Button(
            found.name,
            lambda: self.shell.push(Papers(self.shell, self, found)),
            value,
            f"{pilot.rank} · {pilot.callsign} · {_day(found)}" if pilot else _day(found),
            colour,
            pilot_records.face(pilot) if pilot else portrait_art(""),
        )

    def _go_alone(self) -> None:
        self.shell.leave_profile()
        self.back()


class Papers(Walled):
    """Of one profile."""

    def __init__(self, shell: Shell, pilots: Pilots, found: Shelved) -> None:
        super().__init__(shell)
        self._pilots, self._found, self._done = pilots, found, ""
        self._other = next(each for each in EDITIONS if each != found.edition)

    def enter(self) -> None:
        super().enter()
        self._found = saves.shelved(self._found.edition, self._found.folder)

    def page(self) -> Page:
        found = self._found
        faults = [Text(each.fault, CAUTION, 15, CAUTION) for each in found.files if each.fault]
        columns = [
            Column(
                (*self._buttons(), *([Gap(), Text(self._done, MOTION, 15), Gap()] if self._done else [])), 290
            )
        ]
        trouble = (Heading("What cannot be loaded"), *faults, Gap()) if faults else ()
        if found.profile:
            pilot = found.profile.pilot
            columns.append(Column((*pilot_records.record_widgets(pilot, False), Gap(6)), 0))
            columns.append(
                Column(
                    (*trouble, *pilot_records.honour_widgets(pilot), *pilot_records.unearned_widgets(pilot)),
                    0,
                )
            )
        else:
            columns.append(
                Column(trouble or (Gap(), Text("There is no pilot here, only saved sorties."), Gap()), 0)
            )
        return Page("Pilots", found.name, columns, is_tall=True)

    def _buttons(self) -> Iterator[Widget]:
        found = self._found
        if found.profile:
            yield Button("Fly as this pilot", self._pick, is_main=True)
        if found.older:
            yield Button("Upgrade", self._upgrade, is_main=not found.profile, note="The originals are kept.")
        if found.profile:
            note = "With the saved sorties. The copy goes its own way."
            yield Button(f"Copy to the {self._other.upper()} edition", self._copy, note=note)
            yield Button("Retire", self._retire, note="To the memorial. A wingman takes over the flight.")
        yield Button(
            "Delete", self._ask_to_delete, note="With the roster, the campaign and the saved sorties."
        )
        yield Heading("On disk")
        yield Fact("Id", found.folder.name)
        yield Fact("Last saved", _day(found))
        yield Fact("Saved sorties", str(len([each for each in found.files if each.kind == "sortie"])))

    def _open(self) -> bool:
        return self.shell.attempt(
            "The pilot was not opened", lambda: self.shell.open_profile(self._found.folder)
        )

    def _pick(self) -> None:
        if self._open():
            self.shell.swap(self._pilots)

    def _retire(self) -> None:
        if self._open() and self.shell.profile:
            ask_to_retire(self.shell, self.shell.profile.pilot)

    def _upgrade(self) -> None:
        def upgrade() -> None:
            if was_open := _is_open(self.shell, self._found):
                self.shell.leave_profile()
            _, faults = saves.upgrade_all(self._found)
            if was_open:
                self.shell.open_profile(self._found.folder)
            if faults:
                raise InputError.of([each.faults[0] for each in faults])
            self._done = "Upgraded. The originals are in the profile's folder."

        self.shell.attempt("Not everything was upgraded", upgrade)
        self.enter()

    def _copy(self) -> None:
        if self.shell.attempt(
            "The pilot was not copied", lambda: saves.copy_profile(self._found, self._other)
        ):
            self._done = f"Copied. Choose {self._other.upper()} on the title screen to fly the copy."

    def _ask_to_delete(self) -> None:
        words = (
            "The pilot, the roster, the memorial, the campaign and the saved sorties will be gone for good."
        )
        self.shell.push(Question(self.shell, f"Delete {self._found.name}?", words, "Delete", self._delete))

    def _delete(self) -> None:
        if _is_open(self.shell, self._found):
            self.shell.leave_profile()
        if self.shell.attempt("The pilot was not deleted", lambda: saves.delete(self._found)):
            self.back()


def _is_open(shell: Shell, found: Shelved) -> bool:
    return bool(shell.profile and shell.profile.id == found.folder.name)


def _day(found: Shelved) -> str:
    return datetime.date.fromtimestamp(found.saved_s).isoformat()
