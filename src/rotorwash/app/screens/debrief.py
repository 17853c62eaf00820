"""How a sortie went."""

import webbrowser
from functools import partial

from rotorwash.app.controls.bindings import Action
from rotorwash.app.screens.career.report import CareerReport
from rotorwash.app.screens.career.training import onward_buttons
from rotorwash.app.screens.planning.briefing import Briefing
from rotorwash.app.screens.planning.map_screen import MapScreen
from rotorwash.app.screens.sortie.watching import Watching
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries.cards import verdict
from rotorwash.app.summaries.plots import flown_plot
from rotorwash.app.summaries.results import (
    carried_widgets,
    crews,
    fate_of,
    loss_widgets,
    result_widgets,
    shooting_of,
)
from rotorwash.app.summaries.wording import capitalised
from rotorwash.base import folders
from rotorwash.base.errors import InputError
from rotorwash.base.files import write_file
from rotorwash.career.assignment import Assignment
from rotorwash.career.deeds import lost_aircraft
from rotorwash.career.rereading import restocked
from rotorwash.protocol.commands import Key
from rotorwash.readings import clock
from rotorwash.records.folder import DEBRIEF
from rotorwash.records.playback import last_frame
from rotorwash.records.recording import Recording
from rotorwash.records.reports.summary import explanation
from rotorwash.records.reports.tally import tally
from rotorwash.view.drawing.canvas import Node
from rotorwash.view.drawing.palette import MUTED, WARNING, WHITE
from rotorwash.view.drawing.text import Label
from rotorwash.view.menus.controls import Button
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Fact, Gap, Heading, Text, Widget

_WIDTH, _ROOMY, _OVER_THE_CREWS, _CREW = 360.0, 500.0, 8.0, 21.0


class Debrief(MapScreen):
    def __init__(self, shell: Shell, assignment: Assignment, recording: Recording) -> None:
        super().__init__(shell)
        self._assignment, self._recording = assignment, recording
        frame, scenario, counted = last_frame(recording), recording.scenario, tally(recording)
        self._title, self._accent = verdict(scenario, frame)
        self._onward = onward_buttons(self, assignment.purpose, recording.outcome)
        self._crews, self._lost = crews(recording, counted), lost_aircraft(recording, frame)
        self._results: list[Widget] = [
            Heading("The sortie"),
            Text(capitalised(explanation(recording)), self._accent),
            Fact("Time", clock(frame.time_s)),
            Fact("Score", f"{frame.score:,}"),
            *result_widgets(recording, counted),
            *carried_widgets(scenario.cast, frame.work, shell.units),
            *loss_widgets(counted),
        ]
        self._career = CareerReport(shell, assignment, recording)
        self.show_land(scenario, flown_plot(recording, counted))

    def enter(self) -> None:
        super().enter()
        self._career.keep()

    def page(self) -> Page:
        shell, recording = self.shell, self._recording
        write = partial(_open_report, recording)
        report = partial(
            shell.wait_for, "The full report", "The report was not opened", write, lambda _: None
        )
        buttons = [
            *self._onward,
            Button("Done", self.back, is_main=not self._onward),
            *(
                [Button("Fly again", self._again, note="With the same choices.")]
                if self._may_fly_again
                else []
            ),
            Button("Watch the replay", lambda: shell.push(Watching(shell, recording))),
            Button("Open the full report", report, note="Its plots and logs, in your browser."),
        ]
        kept = Text(shell.archive.latest, MUTED, 13)
        columns = Column((*buttons, *self._results, Gap(), kept), _WIDTH), *self._career.columns
        return Page(
            f"Debrief · {recording.scenario.mission.spec.title}", self._title, columns, accent=self._accent
        )

    def press(self, meaning: Key | Action) -> None:
        if meaning is Action.RESTART and self._may_fly_again:
            self._again()
        elif meaning is Action.QUIT:
            self.shell.quit()
        else:
            super().press(meaning)

    def under_the_map(self) -> tuple[float, object]:
        return _OVER_THE_CREWS + _CREW * len(self._crews), None

    def draw_under(self, node: Node, width: float) -> None:
        left = (0.38 if width > _ROOMY else 0.26) * width
        for index, pilot in enumerate(self._crews):
            y = -_OVER_THE_CREWS - (index + 0.5) * _CREW
            name = pilot.callsign + f", {pilot.aircraft}" * (width > _ROOMY)
            Label(node, (4, y), 15, name, WHITE, "left", width=left - 10)
            is_lost = index in self._lost
            fate, colour = fate_of(pilot, is_lost), WARNING if is_lost else MUTED
            Label(node, (left, y), 15, fate, colour, "left", width=width - left - 62)
            Label(node, (width - 4, y), 15, shooting_of(pilot), WHITE, "right")

    @property
    def _may_fly_again(self) -> bool:
        return self._assignment.purpose.kind not in ("campaign", "training")

    def _again(self) -> None:
        self.shell.swap(self, Briefing(self.shell, restocked(self._assignment)))


def _open_report(recording: Recording) -> None:
    from rotorwash.records.debrief.page import debrief_html

    write_file(path := (folders.home() / DEBRIEF).absolute(), debrief_html(recording))
    if not webbrowser.open(path.as_uri()):
        raise InputError(path, "", "it is written, but no browser could be started to show it")
