"""The menu over a flight that stands still."""

from functools import partial
from typing import TYPE_CHECKING

from rotorwash.app.controls.bindings import Action
from rotorwash.app.screens.options.options import Options
from rotorwash.app.screens.sortie.save_as import SaveAs
from rotorwash.app.shell.dialogs import Question
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries.results import objective_widgets
from rotorwash.protocol.commands import Key
from rotorwash.view.menus.controls import Button
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Gap, Heading

if TYPE_CHECKING:
    from rotorwash.app.screens.sortie.flying import Flying


class Pause(Screen):
    def __init__(self, shell: Shell, flying: "Flying") -> None:
        super().__init__(shell)
        self._flying = flying
        self._objectives = objective_widgets(flying.scenario, flying.flight.frame().objectives)

    def page(self) -> Page:
        flying, shell, keys = self._flying, self.shell, self.shell.keys
        title = flying.scenario.mission.spec.title
        saving = f"Under a name. In flight, {keys[Action.QUICK_SAVE]} makes a quick save."
        leave = partial(flying.save_and, partial(shell.swap, flying))

        def key(label: str, action: Action) -> Button:
            return Button(label, partial(self.press, action), keys[action])

        buttons = (
            Button("Go on", self.back, is_main=True),
            Button("Save", lambda: shell.push(SaveAs(shell, flying.saver, title, self._saved)), note=saving),
            Button(
                "Load",
                self.opens(shell.exits.saves),
                note=f"In flight, {keys[Action.QUICK_LOAD]} loads the quick save.",
            ),
            key("Briefing", Action.OBJECTIVES),
            key("Radio log", Action.RADIO_LOG),
            key("Keys", Action.HELP),
            key("Realism and failures", Action.PANEL),
            Button("Settings", self.opens(Options)),
            Heading("Leave"),
            key("Begin again", Action.RESTART),
            Button("End the sortie", self._end, note="It counts as it stands now."),
            Button("Leave it for now", leave, note="It is saved, and Continue goes on with it."),
            key("Quit the game", Action.QUIT),
        )
        columns = Column(buttons, 300), Column((*self._objectives, Gap()), 340, "right")
        return Page(title, flying.news or "Paused", columns, ("{confirm} Choose", "{pause} Go on"))

    def _end(self) -> None:
        if self._flying.assignment.purpose.kind != "campaign":
            self._flying.debrief()
            return
        words = "It counts in the campaign as it stands now, and cannot be flown again."
        self.shell.push(Question(self.shell, "End the sortie", words, "End it", self._flying.debrief))

    def _saved(self) -> None:
        self._flying.news = "Saved"

    def press(self, meaning: Key | Action) -> None:
        match meaning:
            case Action.RESTART:
                self._flying.restart()
            case Action.QUIT:
                self._flying.save_and(self.shell.quit)
            case Action.PAUSE | Action.CONFIRM | Action.UP | Action.DOWN | Action.LEFT | Action.RIGHT:
                super().press(meaning)
            case Action() as action:
                self._flying.game.viewing.press(action)
                self._flying.act(action)

    def release(self, meaning: Key | Action) -> None:
        self._flying.game.viewing.release(meaning)
