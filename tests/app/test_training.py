import pytest
from sitting import sitting

from rotorwash.app.controls.bindings import Action
from rotorwash.app.screens.planning.briefing import Briefing
from rotorwash.base import folders
from rotorwash.career.assignment import Assignment
from rotorwash.career.roster import Identity, new_profile
from rotorwash.content.missions.mission import installed_lessons
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.commands import Fail, Key
from rotorwash.protocol.realism import Realism

DRILL = """
format = 1
title = "Drill"
theatre = "cumberland"
briefing = "One key."
pads = [{ name = "Field", x_m = 3700, y_m = 1700 }]
player = { aircraft = "oh-6a", airborne = { at = "Field", height_ft = 60 } }
steps = [{ title = "Rest", say = "{auto_hover} {{now}}", check.flown_by = "auto_hover", praise = "{So}" }]
"""


@pytest.fixture
def school():
    (folder := folders.home() / "lessons").mkdir(parents=True, exist_ok=True)
    (folder / "a.toml").write_text(DRILL, encoding="utf-8")
    (folder / "b.toml").write_text(DRILL.replace("Drill", "Encore"), encoding="utf-8")
    (folder / "c.toml").write_text("format = ", encoding="utf-8")
    with sitting() as seated:
        assert seated.shell.keep_profile(new_profile(Identity("Ada", "Wren", "p04"), 1))
        seated.click("Learn to fly")
        yield seated


def marks(school):
    return {
        each.label: each.value for each in school.shell.top.page().columns[0].widgets if each.takes_the_cursor
    }


def test_a_pass_is_kept_and_its_debrief_offers_the_next_lesson(school):
    assert marks(school)["1. The Hover"] == "Next"
    school.click("8. Drill")
    assert school.flying.flight.frame().readout().realism & Realism.FORGIVING_LANDINGS
    school.tap(Action.AUTO_HOVER)
    school.wait(3.5, 4)
    assert "Lesson passed" in school.words
    school.tap(Action.CONFIRM)
    assert school.shell.profile.lessons == ("a",)
    school.click("Next lesson")
    assert school.flying.scenario.mission.spec.title == "Encore"
    school.tap(Action.PAUSE)
    school.click("End the sortie", "Done")
    assert (marks(school)["8. Drill"], marks(school)["9. Encore"]) == ("Passed", "")


def test_a_lesson_that_was_left_is_not_continued_once_it_has_been_flown_afresh(school):
    for way_out in (["Leave it for now"], ["End the sortie", "Done"]):
        school.click("8. Drill")
        school.wait(0.2)
        school.tap(Action.PAUSE)
        school.click(*way_out)
        school.tap(Action.PAUSE)
        assert ("Continue" in school.words) == (way_out == ["Leave it for now"])
        school.click("Training")


def test_every_shipped_lesson_can_be_briefed_as_the_fly_command_does_and_read_again(school):
    for path in list(installed_lessons().values())[:7]:
        school.shell.push(Briefing(school.shell, Assignment(load_scenario(str(path)))))
        school.tap(Action.RELOAD)
        assert school.screen == "Briefing" and "Fly" in school.words
        school.tap(Action.PAUSE)


def test_one_key_tries_again_after_a_crash(school):
    school.click("8. Drill")
    school.flying.flight.send(Fail("all_engines"))
    school.shell.top.press(Key.NOSE_DOWN)
    school.wait(6, 4)
    assert "Crashed" in school.words and "Try again" in school.words
    school.tap(Action.CONFIRM)
    assert school.screen == "Flying" and school.flying.flight.frame().readout().alive
    assert school.shell.profile.lessons == ()


def test_a_lesson_with_a_fault_says_where_it_is(school):
    school.click("10. c")
    assert school.screen == "Trouble" and "c.toml" in school.words
