"""How a sortie went."""

from rotorwash.app.cards import verdict
from rotorwash.app.debriefing import carried_widgets, loss_widgets, objective_widgets
from rotorwash.app.menus.screen import Screen
from rotorwash.app.menus.watching import Watching
from rotorwash.app.shell import Shell
from rotorwash.career.assignment import Assignment
from rotorwash.readings import clock
from rotorwash.records.playback import Playback
from rotorwash.records.recording import Recording
from rotorwash.view.hud.palette import MUTED
from rotorwash.view.knowledge import Knowledge
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Button, Fact, Gap, Heading, Text


class Debrief(Screen):
    def __init__(self, shell: Shell, assignment: Assignment, recording: Recording) -> None:
        super().__init__(shell)
        self._assignment, self._recording = assignment, recording
        (playback := Playback(recording)).seek(recording.ticks)
        frame, scenario, units = playback.frame(), recording.scenario, shell.units
        self._title, self._accent = verdict(frame)
        known = Knowledge(scenario.cast, frame)
        self._facts = [Fact("Time", clock(frame.time_s)), Fact("Score", f"{frame.score:,}")]
        self._results = (
            *objective_widgets(scenario, frame.objectives),
            *carried_widgets(scenario.cast, frame.work, units),
            *(loss_widgets(known) if known else ()),
            Gap(),
        )

    def page(self) -> Page:
        shell, recording = self.shell, self._recording
        buttons = (
            Button("Done", self.back, is_main=True),
            Button("Watch the replay", lambda: shell.push(Watching(shell, recording))),
            Heading("The sortie"),
            *self._facts,
            Gap(),
            Text(shell.logbook.latest, MUTED, 13),
        )
        columns = Column(buttons, 300), Column(self._results, 380)
        return Page(
            f"Debrief · {recording.scenario.mission.spec.title}", self._title, columns, accent=self._accent
        )
