"""The lessons in their order, and the way from one to the next."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from rotorwash.app.screens.sortie.flying import take_off
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries.mission_facts import spec_in
from rotorwash.base.errors import InputError
from rotorwash.career.assignment import Assignment, Purpose
from rotorwash.career.crewing import crewed
from rotorwash.content.missions.mission import installed_lessons
from rotorwash.content.scenario import Scenario, load_scenario
from rotorwash.protocol.events import Outcome
from rotorwash.protocol.realism import PRESETS, Realism
from rotorwash.view.drawing.palette import MOTION, MUTED
from rotorwash.view.menus.controls import Button
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Gap, Meter, Text

REALISM = int(PRESETS["standard"] | Realism.FORGIVING_LANDINGS)
"""Whatever the settings say, since the hints count on the stability system."""


class Lesson(NamedTuple):
    id: str
    path: Path
    title: str
    teaches: str
    """The first paragraph of its briefing, and `advice` is the rest."""
    advice: str = ""


def course() -> list[Lesson]:
    return [_lesson(*each) for each in installed_lessons().items()]


def _lesson(lesson_id: str, path: Path) -> Lesson:
    try:
        spec = spec_in(path)
    except InputError:
        return Lesson(lesson_id, path, path.stem, "Its file has a fault. Choose it to see what.")
    teaches, _, advice = spec.briefing.partition("\n\n")
    return Lesson(lesson_id, path, spec.title, teaches, advice)


class Training(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._course = course()

    def enter(self) -> None:
        profile = self.shell.profile
        self._passed = {each.id for each in self._course} & set(profile.lessons if profile else ())
        self._next = next((each for each in self._course if each.id not in self._passed), None)
        self.cursor.at = None

    def page(self) -> Page:
        count, passed = len(self._course), len(self._passed)
        progress = Meter("Passed", f"{passed} of {count}", MOTION, passed / max(count, 1))
        buttons = [self._button(number, each) for number, each in enumerate(self._course, 1)]
        unkept = (
            ()
            if self.shell.profile
            else (Gap(), Text("With no pilot chosen, passes are not kept.", MUTED, 14))
        )
        column = Column((progress, Gap(6), *buttons, *unkept), 420)
        return Page("Flight school", "Training", [column], ("{confirm} Fly", "{pause} Back"))

    def _button(self, number: int, lesson: Lesson) -> Button:
        is_next = lesson is self._next
        return Button(
            f"{number}. {lesson.title}",
            partial(begin_lesson, self.shell, lesson),
            "Passed" if lesson.id in self._passed else "Next" if is_next else "",
            lesson.teaches,
            MOTION,
            is_main=is_next,
            note=lesson.advice,
        )


def begin_lesson(shell: Shell, lesson: Lesson, instead_of: Screen | None = None) -> None:
    def fly(scenario: Scenario) -> None:
        assignment = Assignment(scenario, 1, REALISM, Purpose("training", lesson.id))
        take_off(shell, crewed(assignment, shell.profile), instead_of)

    shell.wait_for(lesson.title, "The lesson has a fault", partial(load_scenario, str(lesson.path)), fly)


def onward_buttons(debrief: Screen, purpose: Purpose, outcome: Outcome) -> list[Button]:
    """For a lesson's debrief: the next one after a pass, and else the same again."""
    lessons = course() if purpose.kind == "training" else []
    ids, has_passed = [each.id for each in lessons], outcome == "success"
    return [
        Button(
            "Next lesson" if has_passed else "Try again",
            partial(begin_lesson, debrief.shell, each, debrief),
            detail=each.title,
            is_main=True,
        )
        for each in (lessons[ids.index(purpose.key) + has_passed :][:1] if purpose.key in ids else ())
    ]
