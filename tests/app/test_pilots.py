"""The screens of a career."""

import pytest
from careers import AWKWARD_NAMES, assert_varied, rewrite, saved
from recorded_battle import fought
from sitting import Sitting, sitting

from rotorwash.app.controls.bindings import Action
from rotorwash.app.screens.debrief import Debrief
from rotorwash.career.assignment import Assignment, Purpose
from rotorwash.career.saves.folders import survey
from rotorwash.career.saves.formats import STEPS
from rotorwash.career.saves.profiles import load_profile
from rotorwash.view.drawing import fonts as scripts

pytestmark = pytest.mark.needs_opengl


@pytest.fixture
def seat():
    """The title screen has not yet looked for a pilot."""
    with sitting() as seated:
        yield seated


def test_two_presses_make_a_pilot_who_belongs_to_the_edition_and_is_opened_again(seat):
    seat.tap(Action.CONFIRM, Action.CONFIRM)
    (made,) = survey("2d")
    assert (seat.screen, seat.shell.profile, survey("3d")) == ("Title", made.profile, [])
    assert_varied(made.profile)
    seat.tap(Action.CONFIRM)
    assert seat.screen == "Training"
    seat.tap(Action.PAUSE)
    seat.click("Edition")
    assert (seat.shell.edition, seat.shell.profile) == ("3d", None)
    seat.click("Edition")
    assert seat.shell.profile == made.profile


def test_typing_replaces_the_suggestion_and_an_awkward_name_is_shown_as_it_is(seat):
    for name in AWKWARD_NAMES:
        seat.click("Pilots", "New pilot", "Portrait", *([] if name[0].isalpha() else ["Name"]))
        for letter in name:
            seat.shell.top.type(letter)
        seat.click("Enlist", "Roster")
        assert (seat.shell.profile.pilot.name, seat.shell.profile.pilot.portrait_id) == (name, "p21")
        assert repr(name) in seat.words
        seat.tap(Action.PAUSE)


def test_a_name_in_another_script_takes_a_font_that_has_it(monkeypatch):
    from font_source_sans_pro import font_files_ttf
    from matplotlib import get_data_path

    shipped, wider = font_files_ttf["SourceSansPro"], f"{get_data_path()}/fonts/ttf/DejaVuSans.ttf"
    monkeypatch.setattr(scripts, "_installed", lambda letters: ["missing.ttf", wider])
    assert [scripts.font_for(each, shipped) for each in ("Zoë", "Zoë Նա", "Zoë 李")] == [
        shipped,
        wider,
        shipped,
    ]


def test_a_second_game_is_told_that_the_pilot_is_open_and_changes_nothing(seat):
    profile, path = saved("2d")
    seat.settle()
    before, second = path.read_bytes(), Sitting(seat.shell.display)
    second.settle()
    assert "open in another Rotorwash window" in second.words
    assert (seat.shell.profile, second.shell.profile, second.shell.keep_profile(profile)) == (
        profile,
        None,
        False,
    )
    second.shell.close()
    assert path.read_bytes() == before


def test_an_older_pilot_is_upgraded_by_a_button_then_copied_and_deleted(seat, monkeypatch):
    profile, path = saved("2d")
    rewrite(path, lambda fields: fields.pop("lessons"))
    monkeypatch.setitem(STEPS, "profile", (lambda fields: fields | {"lessons": []},))
    seat.settle()
    assert "older save" in seat.words
    seat.click("Go on", "Pilots", "Profile", "Upgrade", "Fly as this pilot")
    assert seat.shell.profile == profile
    seat.click("Pilots", "Ada", "Copy to the 3D", "Delete")
    seat.tap(Action.CONFIRM)
    assert path.exists()
    seat.click("Delete", "Delete")
    assert (seat.shell.profile, survey("2d"), [each.name for each in survey("3d")]) == (
        None,
        [],
        ["Ada Quinn"],
    )


def test_a_wingman_is_retired_to_the_memorial_after_a_question(seat):
    profile, path = saved("2d")
    seat.settle()
    seat.click("Roster")
    seat.tap(Action.DOWN, Action.DOWN, Action.RIGHT)
    seat.click("Retire", "Retire", "Memorial")
    (retired,) = load_profile(path.parent).memorial
    assert (retired.id, retired.status) == (profile.wingmen[1].id, "RETIRED")
    assert retired.name in seat.words


def test_the_debrief_enters_the_sortie_and_after_a_failure_to_save_tries_again(seat):
    (_, path), recording = saved("2d"), fought().recording
    seat.settle()
    path.unlink()
    path.mkdir()
    seat.shell.archive.add(recording)
    seat.shell.push(Debrief(seat.shell, Assignment(recording.scenario, purpose=Purpose("quick")), recording))
    assert "was not saved" in seat.words
    path.rmdir()
    seat.click("Go on", "Try to save")
    assert "Combat Action Ribbon" in seat.words
    assert load_profile(path.parent).pilot.totals.sorties == 1
