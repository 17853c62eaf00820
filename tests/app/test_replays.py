"""Watching a recording: the list, the timeline, jumps, and taking the controls."""

from dataclasses import replace

import pytest
from plugs import GAMEPAD, Handed, devices_for
from recorded_battle import fought
from recordings import short_flight
from sitting import sitting

from rotorwash.app.controls.bindings import Action
from rotorwash.app.controls.mouse import Click, Drag, Hover
from rotorwash.app.play.transport import LEAD_TICKS
from rotorwash.app.screens.sortie.watching import Watching
from rotorwash.app.shell import archive
from rotorwash.career.assignment import Purpose
from rotorwash.protocol.commands import TakeControls
from rotorwash.records.rwr import write_recording
from rotorwash.records.verify import first_difference
from rotorwash.view.sight import Sight

pytestmark = pytest.mark.needs_opengl

TRACK_UP = -0.88


@pytest.fixture(scope="module")
def shared_seat():
    with sitting() as seated:
        yield seated


@pytest.fixture
def seat(shared_seat):
    yield shared_seat
    if len(screens := shared_seat.shell.screens) > 1:
        shared_seat.shell.swap(screens[1])
    shared_seat.shell.archive.finish_writing()


def watch(seat, recording):
    seat.shell.push(watching := Watching(seat.shell, recording))
    seat.settle()
    return watching


def test_it_pauses_slows_and_scrubs_by_keys(seat):
    playback = watch(seat, short_flight()).playback
    seat.tap(Action.SLOWER, Action.SLOWER)
    seat.wait(1, 4)
    seat.tap(Action.CONFIRM)
    seat.wait(0.5, 4)
    assert playback.tick == 30
    seat.tap(Action.RIGHT, Action.RIGHT, Action.LEFT)
    assert playback.tick == 630
    seat.shell.top.press(Action.RIGHT)
    seat.wait(3, 4)
    assert playback.finished


def test_the_timeline_takes_clicks_and_drags(seat):
    watching = watch(seat, recording := short_flight())
    watching.point(Click(-0.9, -0.96))
    assert watching.transport.is_paused
    watching.point(Click(0.0, TRACK_UP))
    assert watching.playback.tick == recording.ticks // 2
    for gesture in (Hover(0.2, TRACK_UP), Drag(-0.1, 0.5), Drag(-2.0, 0.0)):
        watching.point(gesture)
    assert watching.playback.tick == 0


def test_it_jumps_between_events_and_from_their_list(seat):
    watching = watch(seat, fought().recording)
    first, second, *later = (each for each in watching.transport.highlights if each.tick > LEAD_TICKS)
    seat.tap(Action.CONFIRM, Action.DOWN, Action.DOWN)
    assert watching.playback.tick == second.tick - LEAD_TICKS
    seat.tap(Action.UP)
    assert watching.playback.tick == first.tick - LEAD_TICKS
    seat.tap(Action.PAUSE)
    last = next(each for each in later if each.tone == "good")
    seat.click(last.text)
    assert (seat.screen, watching.playback.tick) == ("Watching", last.tick - LEAD_TICKS)


def memory(stage):
    witness = stage.map._works.witness
    # A contact's range is as it was in the frame that called it.
    log = [line.text.partition(",")[0] for line in stage.hud.chatter.log]
    return log, witness.fallen, witness.craters, [each.name for each in stage.hud.chatter.kills]


def test_after_a_jump_the_stage_remembers_what_it_would_have_from_watching(seat):
    watching = watch(seat, fought().recording)
    stage, playback = watching.game.stage, watching.playback
    while playback.tick < 3600:
        events = playback.step(24)
        stage.follow(playback.frame(), events, 0.2)
    watched, trail = memory(stage), stage.map.trail._points
    assert len(watched[0]) > 3
    watching.transport.jump(0)
    assert memory(stage) == ([], {}, (), []) and len(stage.map.trail._points) == 1
    watching.transport.jump(3600)
    assert memory(stage) == watched
    assert stage.map.trail._points[-1] == pytest.approx(trail[-1], abs=4.0)


def test_the_smoke_of_a_missile_that_has_struck_is_there_after_a_jump_and_not_before_its_launch(seat):
    watching = watch(seat, fought().recording)
    watching.game.viewing.sight = Sight.CHASE
    watching.transport.jump(120 * 16)
    trails = watching.game.stage._world._effects._trails
    assert len(trails._lengths)
    watching.transport.jump(120 * 8)
    seat.settle()
    assert not len(trails._lengths)


def test_taking_over_from_the_ai_waits_a_moment_and_is_a_new_sortie_that_verifies(seat):
    watch(seat, short_flight()).transport.jump(3700)
    seat.tap(Action.AUTOPILOT)
    flight = seat.flying.flight
    seat.wait(2.5, 4)
    assert flight.recorder.sim.tick == 3700 and seat.flying.assignment.purpose == Purpose("practice")
    seat.wait(1, 4)
    assert seat.commands[-1] == TakeControls() and not flight.frame().readout().autopilot
    assert first_difference(flight.recorder.recording()) is None


def test_the_list_shows_a_damaged_file_and_other_physics_only_plays(seat, home):
    write_recording(home / "sorties" / "old.rwr", replace(short_flight(), physics_version=0))
    (home / "sorties" / "torn.rwr").write_bytes(b"PK\x03\x04 and no more")
    seat.click("Replays")
    seat.wait(0.2)
    assert "cut short" in seat.words
    seat.click("Cannot be opened", "Delete it")
    seat.wait(0.1)
    assert not (home / "sorties" / "torn.rwr").exists()
    seat.click("First", "Verify")
    assert "Not verified: it was recorded with physics version 0" in seat.words
    seat.click("Watch")
    seat.wait(0.5, 4)
    assert seat.shell.top.playback.tick == 60
    seat.tap(Action.AUTOPILOT)
    assert seat.screen == "Trouble" and "physics version 0" in seat.words


def test_sorties_that_count_and_those_that_the_player_keeps_are_never_forgotten(seat, monkeypatch):
    monkeypatch.setattr(archive, "KEPT", 1)
    recording = short_flight()

    def add(counts=False):
        (book := archive.Archive()).add(recording, counts)
        book.close()
        return archive.recordings()[0]

    counted, chosen = add(counts=True), add()
    seat.click("Replays", "First", "Keep for good")
    add()
    assert [add(), chosen, counted] == archive.recordings()


def test_a_gamepad_alone_scrubs_and_takes_over(seat):
    watching = watch(seat, short_flight())
    with devices_for(seat.shell.controls) as devices:
        (hands := Handed(seat, devices)).plug(GAMEPAD)
        hands.push("a")
        tick = watching.playback.tick
        hands.push("right", "start")
        hands.choose("Take the controls")
    assert seat.flying.flight.recorder.sim.tick == tick + 600
