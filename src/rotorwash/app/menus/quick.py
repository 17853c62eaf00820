"""Picks any installed mission."""

from functools import partial
from pathlib import Path

from rotorwash.app.menus.briefing import Briefing
from rotorwash.app.menus.screen import Screen
from rotorwash.app.shell import Shell
from rotorwash.career.assignment import Assignment, Purpose
from rotorwash.content.missions.mission import installed_missions
from rotorwash.content.scenario import Scenario, load_scenario
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Button


class Quick(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._missions = installed_missions()

    def page(self) -> Page:
        buttons = [Button(name, partial(self._load, path)) for name, path in self._missions.items()]
        return Page("Rotorwash", "Quick mission", [Column(buttons)])

    def _load(self, path: Path) -> None:
        self.shell.wait_for(
            path.stem, "The mission has a fault", partial(load_scenario, str(path)), self._brief
        )

    def _brief(self, scenario: Scenario) -> None:
        self.shell.push(
            Briefing(self.shell, Assignment(scenario, 1, self.shell.settings.realism, Purpose("quick")))
        )
