"""Names a save of the sortie that is being flown."""

from collections.abc import Callable
from functools import partial

from rotorwash.app.play.saver import Saver
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.career.saves.sorties import LONGEST_NAME
from rotorwash.view.drawing.palette import MUTED
from rotorwash.view.menus.controls import Button, Field
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Gap, Text


class SaveAs(Screen):
    """`saved` is called when it has been."""

    def __init__(self, shell: Shell, saver: Saver, title: str, saved: Callable[[], object]) -> None:
        super().__init__(shell)
        self._saver, self._title, self._saved, self._name = saver, title, saved, ""
        self.cursor.at = 0, 0

    def page(self) -> Page:
        widgets = (
            Field("Name", self._name, partial(setattr, self, "_name"), LONGEST_NAME),
            Button("Save", self._save, is_main=True),
            Text("With no name, it goes by the mission's. No other save is replaced.", MUTED, 14),
            Gap(),
        )
        return Page(self._title, "Save the sortie", [Column(widgets, 520, "centre")])

    def _save(self) -> None:
        if self.shell.attempt(
            "The sortie was not saved", partial(self._saver.save, "named", self._name.strip())
        ):
            self.back()
            self._saved()
