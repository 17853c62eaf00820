"""The shipped lessons, and the guide's, taken through the real simulation."""

import re

import pytest
from manual import example, page
from pupil import take_lesson

from rotorwash import Key, Simulation
from rotorwash.app.controls.names import key_names
from rotorwash.app.screens.career.training import REALISM
from rotorwash.content.checks.files import check_file
from rotorwash.content.missions.mission import find_mission, installed_missions
from rotorwash.content.missions.steps import ACTIONS
from rotorwash.content.scenario import load_scenario
from rotorwash.view.advice.tutor import step_in_hand

LESSONS = re.findall(r"^\| `(\d-\w+)` \|", page("playing"), re.MULTILINE)


def test_the_manual_lists_every_lesson_and_none_is_among_the_missions():
    assert sorted(each.stem for each in find_mission("1-hover").parent.glob("*.toml")) == LESSONS
    assert set(LESSONS).isdisjoint(installed_missions())


@pytest.mark.parametrize("name", LESSONS)
def test_a_pupil_who_only_does_as_told_passes_within_five_minutes_and_one_who_does_nothing_does_not(name):
    scenario = check_file(find_mission(name))
    frame = take_lesson(scenario, realism=REALISM, until_s=300).frame()
    assert frame.outcome == "success", (frame.reason, step_in_hand(frame))
    idle = Simulation(scenario, ai_pilot=False)
    idle.step(120 * 60)
    # The last lesson begins in trimmed flight, which its first step only asks the pupil to leave alone.
    assert step_in_hand(idle.frame()).number == scenario.steps[name == "7-autorotation"]


def test_the_hints_bring_back_a_pupil_who_begins_with_a_heavy_hand():
    highest_m = [0.0]

    def lean_on_the_keys(flight, _):
        tick = flight.recorder.sim.tick
        for key, first, last in (
            (Key.LEVER_UP, 60, 444),
            (Key.BANK_LEFT, 600, 696),
            (Key.NOSE_DOWN, 720, 816),
        ):
            if first <= tick <= last:
                flight.press(key) if tick < last else flight.release(key)
        highest_m.append(flight.frame().readout().agl_m if tick % 600 == 0 else 0.0)

    frame = take_lesson(load_scenario("1-hover"), realism=REALISM, watch=lean_on_the_keys).frame()
    assert max(highest_m) > 25
    assert frame.outcome == "success", (frame.reason, step_in_hand(frame))


def test_the_guides_lesson_can_be_passed_by_its_hints(tmp_path):
    (path := tmp_path / "tower.toml").write_text(example("take-off.toml"), encoding="utf-8")
    assert take_lesson(check_file(path), until_s=90).frame().reason == "Clear of the trees."


def test_each_name_that_an_author_may_use_has_a_key_and_is_in_the_guide():
    assert set(ACTIONS) <= set(key_names())
    assert [each for each in ACTIONS if f"`{each}`" not in page("missions")] == []
