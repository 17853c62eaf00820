"""The game without its window: real stage, real simulation, and keys given by their meaning."""

import math

import pytest
from flying import FLEET
from recordings import first_light_with

from rotorwash.app import logbook as logbooks
from rotorwash.app.bindings import Action, key_names
from rotorwash.app.game import Game
from rotorwash.app.hangar import Hangar
from rotorwash.app.logbook import Logbook
from rotorwash.app.mouse import Drag
from rotorwash.app.sitting import Screen
from rotorwash.app.sortie import Flight
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.commands import Fail, Key, Press, Release, SetRealism
from rotorwash.protocol.feel import Look
from rotorwash.protocol.frame import Advisory, Caution
from rotorwash.protocol.realism import PRESETS, Realism
from rotorwash.records.playback import Playback
from rotorwash.records.rwr import read_recording
from rotorwash.records.verify import first_difference
from rotorwash.view.display import Display
from rotorwash.view.hud.cards import CardTable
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
    yield (book := Logbook())
    book.close()


@pytest.fixture
def new_game(scenario, stage, logbook):
    return lambda sight=Sight.TACTICAL: Game(Hangar(scenario), begin, stage, logbook, sight)


def begin(scenario, realism):
    return Flight(scenario, 1, realism)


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


def test_time_stands_still_in_the_briefing_and_in_a_pause_which_lets_go_of_the_keys(new_game):
    game = new_game()
    play(game, 1)
    assert game.sortie.frame().tick == 0
    game.press(Key.LEVER_UP)
    play(game, 0.5)
    game.press(Action.PAUSE)
    game.press(Key.NOSE_DOWN)
    play(game, 1)
    assert game.sortie.frame().tick == 60
    game.press(Action.PAUSE)
    play(game, 0.5)
    assert commands(game) == [Press(Key.LEVER_UP), Release(Key.LEVER_UP)]


def test_a_flying_key_ends_time_compression_and_takes_over_from_the_autopilot(new_game):
    game = new_game()
    for action in (Action.AUTOPILOT, Action.FASTER, Action.FASTER):
        game.press(action)
    play(game, 1)
    assert (game.sortie.frame().tick, game.sortie.frame().readout().autopilot) == (480, 1)
    game.press(Key.LEVER_UP)
    play(game, 1)
    assert (game.sortie.frame().tick, game.sortie.frame().readout().autopilot) == (600, 0)


def test_one_press_in_flight_neither_quits_nor_restarts(new_game):
    game = new_game()
    game.press(Action.CONFIRM)
    play(game, 1)
    for action in (Action.RESTART, Action.CONFIRM, Action.QUIT):
        game.press(action)
    assert (game.quitting, game.sortie.frame().tick) == (False, 120)
    game.press(Action.QUIT)
    assert game.quitting


def test_a_crash_states_its_cause_is_saved_once_and_one_key_retries(new_game, logbook, home):
    game = new_game()
    game.press(Key.LEVER_UP)
    play(game, 4)
    game.press(Key.NOSE_DOWN)
    game.release(Key.LEVER_UP)
    game.press(Key.LEVER_DOWN)
    play(game, 30, frames_a_second=4)
    card = game.card()
    assert card.title == "Crashed"
    assert any(letter.isdigit() for letter in card.body)
    game.press(Action.CONFIRM)
    assert (game.screen, game.sortie.frame().tick, game.card()) == (Screen.PLAYING, 0, None)
    (entry,) = logbook.close()
    (folder,) = (home / "sorties").iterdir()
    assert str(folder) in entry
    assert (folder / "debrief.html").is_file()
    assert read_recording(folder / "sortie.rwr").reason.casefold() == card.body.casefold()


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


def test_the_panels_realism_is_one_recorded_command_and_a_retry_keeps_it(new_game):
    game, wanted = new_game(), PRESETS["easy"] ^ Realism.TORQUE_COMPENSATION
    press(game, Action.CONFIRM)
    play(game, 1)
    press(game, Action.PANEL, Action.LEFT, Action.DOWN, Action.DOWN, Action.CONFIRM, Key.LEVER_UP)
    play(game, 1)
    assert [row.value for row in game.card().rows[:4]] == ["Custom", "On", "Off", "Off"]
    press(game, Action.PANEL)
    play(game, 1)
    assert (game.sortie.frame().tick, commands(game)) == (240, [SetRealism(wanted)])
    assert first_difference(game.sortie.recorder.recording()) is None
    press(game, Action.RESTART, Action.RESTART)
    assert (game.sortie.frame().tick, game.sortie.frame().readout().realism) == (0, wanted)


def test_a_failure_must_be_armed_and_then_confirmed_and_a_retry_mends_it(new_game):
    game, to_all_engines = new_game(), [Action.PANEL, *[Action.DOWN] * 8]
    press(game, *to_all_engines, Action.RIGHT, Action.CONFIRM, Action.PANEL, Action.CONFIRM)
    press(game, *to_all_engines, *[Action.CONFIRM] * 3, Action.RIGHT, Action.RIGHT, Action.PAUSE)
    press(game, *to_all_engines, Action.RIGHT, Action.DOWN, Action.UP, Action.CONFIRM, Action.PANEL)
    play(game, 0.1)
    assert (game.screen, commands(game)) == (Screen.PLAYING, [])
    press(game, *to_all_engines, Action.RIGHT, Action.CONFIRM)
    play(game, 1)
    assert (commands(game), game.card().title) == ([Fail("all_engines")], "Down safely")
    press(game, Action.CONFIRM)
    assert not game.sortie.frame().readout().cautions & Caution.NO_POWER


def test_the_briefing_reaches_every_aircraft_and_leaves_nothing_behind(new_game, stage, scenario):
    game, seen, output = new_game(), set(), stage._display.output
    press(game, Action.RIGHT, Action.LEFT)
    before = len(output.display_regions), len(output.get_engine().windows)
    game.viewing.sight = Sight.CHASE
    game.advance(0.0)
    for _ in FLEET:
        press(game, Action.RIGHT)
        seen.add(game.sortie.recorder.recording().scenario.aircraft_id)
    assert seen == set(FLEET)
    assert (len(output.display_regions), len(output.get_engine().windows)) == before
    press(game, Action.CONFIRM, Action.RIGHT)
    assert game.sortie.recorder.sim.scenario.aircraft_id == scenario.aircraft_id


def test_an_aircraft_that_cannot_lift_the_load_is_passed_over_with_the_reason(stage, logbook, tmp_path):
    heavy = first_light_with(tmp_path / "heavy.toml", {"fuel = 0.75": "payload_kg = 1000"})
    game = Game(Hangar(load_scenario(str(heavy))), begin, stage, logbook, Sight.TACTICAL)
    press(game, Action.LEFT)
    assert "Ka-32" in game.card().rows[0].name
    assert "OH-6A Cayuse cannot fly this mission" in game.card().note


def test_a_replay_ignores_flying_keys_and_saves_nothing(scenario, stage, logbook):
    flight = Flight(scenario, 1)
    flight.step(240)
    game = Game(
        Hangar(scenario), lambda *_: Playback(flight.recorder.recording()), stage, logbook, Sight.TACTICAL
    )
    game.press(Key.LEVER_UP)
    game.press(Action.AUTOPILOT)
    play(game, 3)
    assert (game.card().title, game.sortie.frame().tick) == ("End of the recording", 240)
    game.press(Action.CONFIRM)
    assert (game.sortie.frame().tick, logbook.close()) == (0, [])


def test_a_replay_lists_only_the_keys_that_work_in_it(new_game, scenario, stage, logbook):
    playback = Playback(Flight(scenario, 1).recorder.recording())
    games = new_game(), Game(Hangar(scenario), lambda *_: playback, stage, logbook, Sight.TACTICAL)
    for game in games:
        game.press(Action.HELP)
    flying, watching = (str(game.card().leaves) for game in games)
    for key in ("{lever_up}", "{autopilot}", "{panel}", "{left}"):
        assert key in flying and key not in watching
    assert "{faster}" in watching


def test_the_panel_and_the_key_list_take_each_others_place_and_close_to_what_was_under_them(new_game):
    game, titles = new_game(), []
    for action in (Action.HELP, Action.AUTOPILOT, Action.PANEL, Action.HELP, Action.CONFIRM):
        game.press(action)
        titles.append(game.card().title)
    assert titles == ["Keys", "Keys", "Realism and failures", "Keys", "First Light"]
    press(game, Action.CONFIRM, Action.PANEL, Action.HELP, Action.PAUSE)
    assert (game.card(), game.screen) == (None, Screen.PLAYING)


def test_the_longest_briefing_is_read_whole_page_by_page_with_its_paragraphs(stage, logbook, tmp_path):
    paragraphs = [" ".join(f"w{first + each}" for each in range(30)) for first in range(0, 3300, 30)]
    text = "\n\n".join(paragraphs)
    path = first_light_with(tmp_path / "long.toml", {'briefing = """\n': f'briefing = """\n{text}\n\n'})
    game = Game(Hangar(long := load_scenario(str(path))), begin, stage, logbook, Sight.TACTICAL)
    table, read = CardTable(stage._display.output, key_names()), []
    press(game, Action.UP)
    while game.card().page == len(read):
        table.show(game.card())
        labels = [each.node() for each in table._node.find_all_matches("**/+TextNode")]
        (body,) = (each for each in labels if each.has_wordwrap())
        assert body.get_num_rows() <= 10 and table._node.get_sx() > 0.85
        read.append(body.get_wtext())
        press(game, Action.DOWN)
    table.show(None)
    assert len(text) > 18_000 and "\n".join(read).split() == long.mission.spec.briefing.split()
    assert "w29\n\nw30" in read[0]
    press(game, Action.UP)
    assert (game.card().page, game.screen) == (len(read) - 2, Screen.BRIEFING)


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
