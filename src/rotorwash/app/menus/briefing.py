"""What is known before a sortie, and the way into it."""

from rotorwash.app.menus.flying import take_off
from rotorwash.app.menus.screen import Screen
from rotorwash.app.shell import Shell
from rotorwash.career.assignment import Assignment
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Button, Gap, Text


class Briefing(Screen):
    def __init__(self, shell: Shell, assignment: Assignment) -> None:
        super().__init__(shell)
        self.assignment = assignment

    def page(self) -> Page:
        spec = self.assignment.scenario.mission.spec
        fly = Button("Fly", lambda: take_off(self.shell, self.assignment, self), is_main=True)
        column = Column((fly, Gap(), Text(spec.briefing)), 420)
        return Page(f"Briefing · {spec.player.callsign} · {spec.time:%H:%M}", spec.title, [column])
