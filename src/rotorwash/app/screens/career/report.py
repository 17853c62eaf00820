"""The debrief's column on what a sortie has meant for the pilots."""

from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries import pilot_records
from rotorwash.career.assignment import Assignment
from rotorwash.career.settle import settle
from rotorwash.records.recording import Recording
from rotorwash.view.drawing.palette import CAUTION, MOTION
from rotorwash.view.menus.controls import Button
from rotorwash.view.menus.page import Column
from rotorwash.view.menus.widgets import Fact, Gap, Heading, Text, Widget

_WIDTH = 320.0


class CareerReport:
    """Making it settles the sortie. `keep` then saves the profile."""

    def __init__(self, shell: Shell, assignment: Assignment, recording: Recording) -> None:
        self._shell, self._widgets = shell, tuple[Widget, ...]()
        self._unsaved, self._has_tried = None, False
        if not (before := shell.profile) or assignment.purpose.kind == "practice":
            return
        after, news = settle(before, assignment, recording)
        pilot = next(each for each in after.everyone if each.id == before.pilot.id)
        gained = pilot.experience - before.pilot.experience
        self._unsaved = None if after == before else after
        self._widgets = (
            pilot_records.nameplate(pilot, 90),
            *([Fact("Experience gained", f"+{gained}", MOTION)] if gained else []),
            pilot_records.promotion(pilot),
            *([Heading("News")] if news else []),
            *(widget for each in news for widget in pilot_records.news_widgets(each, shell.units)),
            Gap(6),
        )

    def keep(self) -> None:
        """Only the first call tries. After a failure the column has a button to try again."""
        if not self._has_tried:
            self._has_tried = True
            self._save()

    @property
    def columns(self) -> list[Column]:
        """There is none if the sortie was flown for nobody's record."""
        widgets = self._widgets
        if self._unsaved and self._has_tried:
            warning = Text("This is not saved, and will be lost when you leave.", CAUTION, 15)
            widgets = (Gap(), warning, Button("Try to save it again", self._save), *widgets)
        return [Column(widgets, _WIDTH, "right")] if widgets else []

    def _save(self) -> None:
        if self._unsaved and self._shell.keep_profile(self._unsaved):
            self._unsaved = None
