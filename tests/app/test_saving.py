"""Saving a sortie in flight, and going on with it."""

import errno
import os

import msgspec
import pytest
from recordings import first_light_with
from sitting import Sitting

from rotorwash.app.controls.bindings import Action
from rotorwash.app.play import saver
from rotorwash.app.screens.sortie.resuming import load
from rotorwash.base.errors import InputError, SimulationError
from rotorwash.career.assignment import Purpose
from rotorwash.career.saves import sorties
from rotorwash.career.saves.envelope import Envelope, open_envelope
from rotorwash.career.saves.sortie_files import saves_in
from rotorwash.content.editing.choices import Choices
from rotorwash.content.scenario import load_scenario
from rotorwash.content.techref.entries import AUTHORITY
from rotorwash.protocol.commands import Key, Press, Release
from rotorwash.records import folder
from rotorwash.records.rwr import read_recording
from rotorwash.records.verify import first_difference
from rotorwash.view.display import Display

pytestmark = pytest.mark.needs_opengl


@pytest.fixture(scope="module")
def display():
    with Display((320, 180), offscreen=True) as opened:
        yield opened


@pytest.fixture(scope="module")
def scenario():
    return load_scenario("first-light")


@pytest.fixture
def open_game(display):
    seats = []

    def sit():
        seats.append(Sitting(display))
        return seats[-1]

    yield sit
    for each in seats:
        each.shell.close()


@pytest.fixture
def flight(open_game, scenario):
    (seat := open_game()).fly(scenario, purpose=Purpose("quick"))
    seat.tap(Action.AUTOPILOT)
    seat.wait(2, 4)
    return seat


def sim(seat):
    return seat.flying.flight.recorder.sim


def quick_save(seat):
    seat.tap(Action.QUICK_SAVE)
    seat.flying.saver.finish_writing()
    seat.settle()


def fill_the_disk(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", refuse)


def test_a_quick_load_goes_back_paused_and_lets_go_of_the_keys(flight):
    flight.shell.top.press(Key.LEVER_UP)
    flight.wait(0.5, 4)
    quick_save(flight)
    saved = sim(flight).digest()
    flight.wait(1, 4)
    flight.tap(Action.QUICK_LOAD)
    assert (flight.screen, sim(flight).digest()) == ("Pause", saved)
    flight.click("Go on")
    flight.wait(0.5, 4)
    assert flight.commands[-2:] == [Press(Key.LEVER_UP), Release(Key.LEVER_UP)]
    assert first_difference(flight.flying.flight.recorder.recording()) is None


def test_quitting_saves_and_continue_goes_on_after_the_mission_has_gone(open_game, tmp_path, home):
    path = first_light_with(tmp_path / "mine.toml", {})
    (seat := open_game()).fly(load_scenario(str(path)), purpose=Purpose("training", "hover"))
    seat.tap(Action.AUTOPILOT)
    seat.wait(1, 4)
    saved = sim(seat).digest()
    seat.tap(Action.QUIT, Action.QUIT)
    seat.shell.close()
    path.write_text("nonsense", encoding="utf-8")
    (seat := open_game()).click("Continue")
    assert (seat.screen, sim(seat).digest()) == ("Pause", saved)
    assert seat.flying.assignment.purpose == Purpose("training", "hover")
    (kept,) = home.glob("sorties/*/sortie.rwr")
    assert read_recording(kept).digest == saved


def test_a_sortie_that_is_left_and_then_finished_has_one_replay(flight, home):
    flight.tap(Action.PAUSE)
    flight.click("Leave it for now", "Continue", "Go on")
    flight.wait(0.5, 4)
    flight.tap(Action.PAUSE)
    flight.click("End the sortie")
    flight.shell.close()
    assert [read_recording(each).ticks for each in home.glob("sorties/*/sortie.rwr")] == [300]


def test_after_a_load_the_hangar_and_the_route_still_know_what_was_issued(open_game, scenario):
    issued = Choices.none(scenario)
    chosen = issued._replace(outfits=(issued.outfits[0]._replace(aircraft="oh-6a"),), stops=issued.stops[1:])
    (seat := open_game()).fly(chosen.scenario(), choices=chosen)
    quick_save(seat)
    (seat := open_game()).click("Continue", "End the sortie", "Fly again")
    briefing = seat.shell.top
    assert briefing.assignment.chosen.stops == chosen.stops
    assert briefing.assignment.scenario.aircraft_id == "oh-6a"
    assert briefing.assignment.scenario.catalogue.ids("aircraft") == scenario.catalogue.ids("aircraft")
    seat.click("Hangar", "Reset", "Done", "Route", "Reset")
    seat.tap(Action.PAUSE)
    reset = briefing.assignment.scenario
    assert (reset.aircraft_id, reset.plan.route) == ("uh-60a", scenario.plan.route)


def test_a_save_does_not_follow_an_edit_of_the_catalogue(open_game, tmp_path):
    records = 'format = 1\nauthority = "{}"\naircraft.mine = {{ based_on = "uh-60a", name = "{}" }}\n'
    (file := tmp_path / "mine.toml").write_text(records.format(AUTHORITY, "Before"), encoding="utf-8")
    (seat := open_game()).fly(load_scenario("first-light", str(file)))
    quick_save(seat)
    file.write_text(records.format(AUTHORITY, "After"), encoding="utf-8")
    (path,) = saves_in(seat.shell.saves)
    assert sorties.open_sortie(path).assignment.scenario.aircraft.name == "Before"


def test_any_name_is_only_a_name_and_a_save_can_be_deleted(flight, home):
    flight.tap(Action.PAUSE)
    flight.click("Save")
    for letter in "../CON/Zoë 李":
        flight.shell.top.type(letter)
    flight.click("Save")
    assert flight.shell.top.page().title == "Saved"
    assert [each.parent for each in home.rglob("*.rws")] == [home / "saves" / "2d" / "guest"]
    flight.click("Load", "../CON/Zoë 李", "Delete", "Delete it")
    assert "none yet" in flight.words and not saves_in(flight.shell.saves)


def test_a_sortie_that_has_been_settled_opens_again_only_as_practice(flight):
    quick_save(flight)
    flight.tap(Action.RESTART, Action.RESTART, Action.PAUSE)
    flight.click("End the sortie")
    flight.shell.swap(flight.shell.screens[1])
    assert "Continue" not in flight.words
    load(flight.shell, saves_in(flight.shell.saves)[0])
    flight.settle()
    assert flight.flying.assignment.purpose == Purpose() and "as practice" in flight.words


def test_after_a_kill_the_flight_up_to_its_autosave_can_be_watched(flight, open_game, monkeypatch):
    monkeypatch.setattr(saver, "AUTOSAVE_S", 2.2)
    flight.wait(1, 4)
    flight.flying.saver.finish_writing()
    # The first game is never closed before the second looks.
    (seat := open_game()).click("Replays", "First")
    assert seat.screen == "Watching" and seat.shell.top.playback.recording.seconds == 2.25


def test_a_step_that_fails_keeps_the_recording_and_the_last_good_autosave(flight, home, monkeypatch):
    flight.flying.saver.save("timer")
    before = flight.flying.saver.autosave.read_bytes()

    def fail(*_):
        raise SimulationError("not a number")

    monkeypatch.setattr(sim(flight), "step", fail)
    with pytest.raises(SimulationError):
        flight.wait(1)
    flight.shell.close()
    assert [each.read_bytes() for each in saves_in(flight.shell.saves)] == [before]
    assert read_recording(next(home.glob("sorties/*/sortie.rwr"))).ticks == 240


def test_a_full_disk_is_told_and_loses_neither_the_old_save_nor_the_flight(flight, monkeypatch):
    quick_save(flight)
    (path,) = saves_in(flight.shell.saves)
    before = path.read_bytes()
    fill_the_disk(monkeypatch)
    quick_save(flight)
    assert flight.screen == "Trouble" and "No space left" in flight.words
    flight.tap(Action.CONFIRM, Action.QUIT, Action.QUIT)
    assert "Leave without saving" in flight.words
    flight.tap(Action.CONFIRM)
    assert flight.screen == "Pause" and path.read_bytes() == before


def test_a_recording_that_could_not_be_written_keeps_its_autosave_and_is_tried_again(
    flight, home, monkeypatch
):
    flight.flying.saver.save("timer")
    with monkeypatch.context() as patch:
        patch.setattr(folder, "RECORDING", "x" * 300)
        flight.tap(Action.RESTART, Action.RESTART)
        flight.shell.archive.finish_writing()
    assert "not saved" in flight.shell.archive.latest and saves_in(flight.shell.saves)
    flight.shell.close()
    assert read_recording(next(home.glob("sorties/*/sortie.rwr"))).ticks == 240


def test_a_save_of_earlier_physics_flies_on_and_its_recording_says_why_it_cannot_be_verified(flight):
    quick_save(flight)
    (path,) = saves_in(flight.shell.saves)
    label, body = open_envelope(path)
    fields, digest = msgspec.msgpack.decode(body), sim(flight).digest()
    fields["heading"]["physics_version"] = 0
    path.write_bytes(Envelope(label, msgspec.msgpack.encode(fields)).sealed())
    recorder = sorties.open_sortie(path).recorder
    assert recorder.sim.digest() == digest
    recorder.step(120)
    assert "physics version 0" in first_difference(recorder.recording()).cause


def test_a_save_of_later_physics_or_with_a_wrong_field_says_so(flight):
    quick_save(flight)
    (path,) = saves_in(flight.shell.saves)
    label, body = open_envelope(path)
    fields = msgspec.msgpack.decode(body)
    for change, words in (
        ({"heading": fields["heading"] | {"physics_version": 99}}, "physics version 99"),
        ({"heading": fields["heading"] | {"sortie": "../../x"}}, "heading"),
        ({"state": b"\x01"}, "state"),
        ({"choices": {"issued": fields["scenario"], "sources": [0, 1, 7]}}, "choices"),
        ({"waiting": [b"\x01"]}, "not a command"),
        ({"scenario": fields["scenario"] | {"mission": "["}}, "its mission"),
    ):
        path.write_bytes(Envelope(label, msgspec.msgpack.encode(fields | change)).sealed())
        with pytest.raises(InputError, match=words):
            sorties.open_sortie(path)
    path.write_bytes(path.read_bytes()[:-9])
    tick = sim(flight).tick
    flight.tap(Action.QUICK_LOAD)
    assert "checksum" in flight.words and sim(flight).tick == tick
