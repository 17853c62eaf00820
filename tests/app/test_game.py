"""The game without its window: real stage, real simulation, and keys given by their meaning."""

import math

import pytest

from rotorwash.app.controls.bindings import Action
from rotorwash.app.controls.mouse import Drag
from rotorwash.app.controls.names import key_names
from rotorwash.app.play.game import Game
from rotorwash.app.play.sortie import Flight
from rotorwash.app.shell import archive as logbooks
from rotorwash.app.shell.archive import Archive
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.commands import Key
from rotorwash.protocol.feel import Look
from rotorwash.protocol.frame import Advisory
from rotorwash.records.playback import Playback
from rotorwash.view.display import Display
from rotorwash.view.preferences import Preferences, Quality
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage

pytestmark = pytest.mark.needs_opengl


@pytest.fixture(scope="module")
def scenario():
    return load_scenario("first-light")


@pytest.fixture(scope="module")
def stage(scenario):
    with Display((320, 180), offscreen=True) as display:
        yield Stage(display, scenario, key_names(), Preferences(Quality.LOW))


@pytest.fixture
def logbook():
    yield (book := Archive())
    book.close()


@pytest.fixture
def new_game(scenario, stage):
    return lambda sight=Sight.TACTICAL: Game(Flight(scenario, 1), stage, sight)


def play(game, seconds, frames_a_second=10):
    for _ in range(round(seconds * frames_a_second)):
        game.advance(1 / frames_a_second)


def commands(game):
    return [each.command for each in game.sortie.recorder.recording().commands]


def test_the_frame_rate_and_the_view_change_nothing_in_the_flight(new_game):
    digests = set()
    for frames_a_second, sight in [
        (10, Sight.COCKPIT),
        (30, Sight.CHASE),
        (144, Sight.TACTICAL),
        (10, Sight.TACTICAL),
    ]:
        game = new_game(sight)
        for key, seconds in [(Key.LEVER_UP, 3.5), (Key.NOSE_DOWN, 0.5), (Key.YAW_LEFT, 1.0)]:
            game.press(key)
            play(game, seconds, frames_a_second)
            game.release(key)
        assert game.sortie.frame().tick == 600
        assert not game.sortie.frame().readout().on_ground
        digests.add(game.sortie.recorder.sim.digest())
    assert len(digests) == 1


def test_three_taps_within_one_frame_move_the_lever_three_steps(new_game):
    game = new_game()
    before = game.sortie.frame().readout().collective
    for _ in range(3):
        game.press(Key.LEVER_UP)
        game.release(Key.LEVER_UP)
    play(game, 1)
    assert game.sortie.frame().readout().collective - before == pytest.approx(0.015, abs=1e-3)


def test_a_flying_key_ends_time_compression_and_takes_over_from_the_autopilot(new_game):
    game = new_game()
    for action in (Action.AUTOPILOT, Action.FASTER, Action.FASTER):
        game.press(action)
    play(game, 1)
    assert (game.sortie.frame().tick, game.sortie.frame().readout().autopilot) == (480, 1)
    game.press(Key.LEVER_UP)
    play(game, 1)
    assert (game.sortie.frame().tick, game.sortie.frame().readout().autopilot) == (600, 0)


def press(game, *meanings):
    for meaning in meanings:
        game.press(meaning)
        game.release(meaning)


def test_auto_hover_lifts_off_steps_its_height_and_gives_way_to_a_cyclic_key(new_game):
    game = new_game()
    press(game, Action.AUTO_HOVER, Key.LEVER_UP, Key.LEVER_UP)
    play(game, 20, frames_a_second=4)
    now = game.sortie.frame().readout()
    assert (now.auto_hover, now.agl_m) == (1, pytest.approx(6, abs=0.7))
    press(game, Key.NOSE_DOWN)
    play(game, 0.1)
    assert not game.sortie.frame().readout().auto_hover


def test_one_key_closes_the_throttle_and_opens_it_again(new_game):
    game = new_game()
    for presses, is_closed in [(1, True), (2, True), (1, False)]:
        press(game, Action.CONFIRM, *[Action.THROTTLE] * presses)
        play(game, 0.1)
        assert bool(game.sortie.frame().readout().advisories & Advisory.THROTTLE_CLOSED) is is_closed


def test_a_replay_ignores_flying_keys(scenario, stage):
    flight = Flight(scenario, 1)
    flight.step(240)
    game = Game(Playback(flight.recorder.recording()), stage, Sight.TACTICAL)
    press(game, Key.LEVER_UP, Action.AUTOPILOT)
    play(game, 3)
    assert (game.sortie.frame().tick, game.sortie.frame().readout().autopilot) == (240, 0)


def test_only_the_oldest_flights_are_forgotten_and_nothing_of_the_players(
    scenario, logbook, home, monkeypatch
):
    monkeypatch.setattr(logbooks, "KEPT", 2)
    names = ["2001-01-01_000000.000", "2002-01-01_000000.000", "2003-01-01_000000.000", "my best"]
    for name in names:
        (home / "sorties" / name).mkdir(parents=True)
        (home / "sorties" / name / "sortie.rwr").touch()
    (home / "sorties" / names[1] / "notes.txt").touch()
    logbook.add(Flight(scenario, 1).recorder.recording())
    logbook.close()
    left = {path.relative_to(home / "sorties").as_posix() for path in home.glob("sorties/*/*")}
    assert len(list(home.glob("sorties/*/sortie.rwr"))) == 3
    assert {f"{names[1]}/notes.txt", f"{names[2]}/sortie.rwr", "my best/sortie.rwr"} <= left
    assert not (home / "sorties" / names[0]).exists()


def test_a_flight_that_cannot_be_saved_says_so(scenario, logbook, home):
    (home / "sorties").touch()
    logbook.add(Flight(scenario, 1).recorder.recording())
    (entry,) = logbook.close()
    assert "not saved" in entry
    assert "sorties" in entry


def test_the_head_turns_while_its_key_is_held_and_the_flight_hears_of_it_in_steps(new_game, stage):
    game = new_game(Sight.COCKPIT)
    game.press(Action.CONFIRM)
    game.press(Action.HEAD_RIGHT)
    play(game, 0.6, frames_a_second=40)
    game.release(Action.HEAD_RIGHT)
    play(game, 1.0, frames_a_second=5)
    turns = [each.yaw_rad for each in commands(game) if isinstance(each, Look)]
    assert stage.gaze.right_rad == pytest.approx(math.radians(60), abs=0.01)
    assert 5 < len(turns) <= 12 and turns[-1] == pytest.approx(stage.gaze.right_rad, abs=math.radians(5))
    game.point(Drag(-9.0, 0.0))
    play(game, 1.0, frames_a_second=5)
    assert stage.gaze.right_rad == pytest.approx(math.radians(-150))
    game.press(Action.HEAD_CENTRE)
    play(game, 1.4, frames_a_second=5)
    assert stage.gaze == (0.0, 0.0) and commands(game)[-1] == Look(0.0)


def test_a_cameras_key_goes_back_to_the_view_that_was_flown_from(new_game):
    game, seen = new_game(Sight.COCKPIT), []
    for action in (
        Action.FLYBY,
        Action.TARGET_CAMERA,
        Action.TARGET_CAMERA,
        Action.FLYBY,
        Action.SWAP_CAMERA,
    ):
        game.press(action)
        seen.append(game.viewing.sight)
    assert seen == [Sight.FLYBY, Sight.TARGET, Sight.COCKPIT, Sight.FLYBY, Sight.COCKPIT]
