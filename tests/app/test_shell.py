"""The screens round a flight."""

import gc
import weakref
from pathlib import Path

import pytest
from recordings import first_light_with
from sitting import sitting
from skirmish import MISSION, write_skirmish

from rotorwash.app.controls.bindings import Action
from rotorwash.app.controls.mouse import Click, Wheel
from rotorwash.app.screens.planning.briefing import Briefing
from rotorwash.app.shell.settings import load_settings
from rotorwash.career.assignment import Assignment
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.commands import Fail, Key, Press, Release, SetRealism
from rotorwash.protocol.feel import SetGyro
from rotorwash.protocol.frame import Caution
from rotorwash.protocol.realism import PRESETS, Realism
from rotorwash.readings import METRIC
from rotorwash.records.rwr import read_recording
from rotorwash.records.verify import first_difference

pytestmark = pytest.mark.needs_opengl


@pytest.fixture(scope="module")
def scenario():
    return load_scenario("first-light")


@pytest.fixture
def seat():
    with sitting() as seated:
        yield seated


@pytest.fixture
def flight(seat, scenario):
    seat.fly(scenario)
    return seat


def tick(seat):
    return seat.flying.flight.frame().tick


def test_time_stands_still_in_a_pause_which_lets_go_of_the_keys(flight):
    flight.shell.top.press(Key.LEVER_UP)
    flight.wait(0.5)
    flight.tap(Action.PAUSE, Key.NOSE_DOWN)
    flight.wait(1)
    assert (flight.screen, tick(flight)) == ("Pause", 60)
    flight.tap(Action.PAUSE)
    flight.wait(0.5)
    assert flight.commands == [Press(Key.LEVER_UP), Release(Key.LEVER_UP)]


def test_one_press_in_flight_neither_quits_nor_restarts(flight):
    flight.wait(1)
    flight.tap(Action.RESTART, Action.CONFIRM, Action.QUIT)
    assert (flight.screen, tick(flight)) == ("Pause", 120)
    flight.tap(Action.QUIT)
    assert not flight.shell.screens


def test_a_crash_states_its_cause_is_kept_once_and_one_key_retries(flight, home):
    press, release = flight.shell.top.press, flight.shell.top.release
    press(Key.LEVER_UP)
    flight.wait(4)
    release(Key.LEVER_UP), press(Key.NOSE_DOWN), press(Key.LEVER_DOWN)
    flight.wait(30, frames_a_second=4)
    card = flight.shell.top.card()
    assert card.title == "Crashed" and any(letter.isdigit() for letter in card.body)
    flight.tap(Action.RESTART)
    assert (flight.screen, tick(flight)) == ("Flying", 0)
    (entry,) = flight.shell.close()
    (folder,) = (home / "sorties").iterdir()
    assert str(folder) in entry and (folder / "debrief.html").is_file()
    assert read_recording(folder / "sortie.rwr").reason.casefold() == card.body.casefold()


def test_a_change_of_realism_is_one_recorded_command_and_a_retry_keeps_it(flight):
    wanted = PRESETS["easy"] ^ Realism.TORQUE_COMPENSATION
    flight.wait(1)
    flight.tap(Action.PANEL, Action.LEFT, Action.DOWN, Action.DOWN, Action.CONFIRM, Key.LEVER_UP)
    flight.click("Cockpit gyro")
    assert "Custom" in flight.words
    flight.tap(Action.PANEL)
    flight.wait(1)
    assert (tick(flight), flight.commands) == (240, [SetRealism(wanted), SetGyro(False)])
    assert first_difference(flight.flying.flight.recorder.recording()) is None
    flight.tap(Action.RESTART, Action.RESTART)
    assert (tick(flight), flight.flying.flight.frame().readout().realism) == (0, wanted)


def test_a_failure_must_be_confirmed_and_a_retry_mends_it(flight):
    flight.tap(Action.PAUSE)
    flight.click("Realism", "All engines")
    flight.tap(Action.CONFIRM, Action.CONFIRM, Action.CONFIRM)
    assert flight.screen == "FlightRealism"
    flight.click("All engines", "Fail it")
    flight.wait(1)
    assert (flight.commands, flight.shell.top.card().title) == ([Fail("all_engines")], "Down safely")
    flight.tap(Action.RESTART)
    assert not flight.flying.flight.frame().readout().cautions & Caution.NO_POWER


def test_the_hover_gate_can_be_raised_and_a_retry_keeps_it(seat):
    seat.fly(load_scenario("dustoff"))
    seat.tap(Action.PANEL)
    seat.click("Hover gate", "Hover gate")
    seat.tap(Action.PANEL, Action.RESTART, Action.RESTART)
    seat.wait(0.2)
    assert seat.flying.flight.frame().work.rigs[0].gate_m == 25.0


def test_a_card_closes_to_what_was_under_it_by_key_or_by_clicks(flight):
    flight.tap(Action.HELP, Action.AUTOPILOT, Action.HELP)
    assert flight.screen == "Flying"
    flight.tap(Action.PAUSE, Action.HELP)
    for _ in flight.shell.top.card().leaves:
        flight.shell.top.point(Click(0.0, 0.0))
    assert (flight.screen, flight.commands) == ("Pause", [])


def test_an_open_menu_of_orders_takes_the_pause_key(seat, tmp_path):
    seat.fly(load_scenario(write_skirmish(tmp_path)))
    seat.tap(Action.ORDERS, Action.PAUSE)
    assert seat.screen == "Flying"


def test_a_sortie_that_is_ended_goes_to_its_debrief(flight):
    flight.wait(1)
    flight.tap(Action.PAUSE)
    flight.click("End the sortie")
    assert flight.screen == "Debrief" and "Broken off" in flight.words
    flight.click("Done")
    assert flight.screen == "Title"


def test_settings_apply_at_once_and_are_kept(flight):
    flight.tap(Action.UNITS, Action.PAUSE)
    flight.click("Settings")
    flight.click("Cockpit shake", across=0.46)
    stage = flight.flying.game.stage
    assert (stage.units, stage.preferences.shake) == (METRIC, 0.0)
    assert load_settings().preferences == stage.preferences


def test_settings_that_cannot_be_kept_say_so_and_still_hold(seat, home):
    (home / "settings.toml").mkdir()
    seat.click("Settings", "Units")
    assert "not kept" in seat.words and seat.shell.units is METRIC


@pytest.mark.parametrize("by_wheel", [False, True])
def test_the_longest_briefing_can_be_read_whole(seat, tmp_path, by_wheel):
    text = "\n\n".join(" ".join(f"w{first + each}" for each in range(30)) for first in range(0, 3300, 30))
    path = first_light_with(tmp_path / "long.toml", {'briefing = """\n': f'briefing = """\n{text}\n\n'})
    seat.shell.push(screen := Briefing(seat.shell, Assignment(load_scenario(str(path)))))
    board, read = seat.shell.board, set()
    for _ in range(110):
        columns = board.lay_out(screen.page(), screen.cursor).columns
        read.update(w for c in columns for row in c.shown for w in getattr(c.rows[row], "text", "").split())
        left, top, *_ = max(columns, key=lambda each: len(each.rows)).plate
        place = (left + 9) / board.canvas.half_width, (top - 9) / board.canvas.half_height
        screen.point(Wheel(*place, -1)) if by_wheel else screen.press(Action.DOWN)
    assert len(text) > 18_000 and read >= set(text.split())


def test_a_faulty_file_loses_nothing_and_a_mended_one_is_reloaded(seat, tmp_path):
    path = Path(write_skirmish(tmp_path))
    seat.fly(load_scenario(str(path), "ah-1s"))
    flight = seat.flying.flight
    path.write_text(MISSION.replace('"t-72"', '"t-27"'), "utf-8")
    seat.tap(Action.RELOAD)
    assert all(each in seat.words for each in ("t-27", "skirmish.toml", "not reloaded"))
    seat.tap(Action.PAUSE)
    assert (seat.screen, seat.flying.flight) == ("Flying", flight)
    path.write_text(MISSION.replace("Destroy the tank", "Kill {it} [now]"), "utf-8")
    seat.tap(Action.RELOAD, Action.PAUSE)
    assert "Kill {it} [now]" in seat.words and seat.flying.scenario.aircraft_id == "ah-1s"


def test_flight_after_flight_leaves_nothing_behind(seat):
    output, counts, flown = seat.shell.display.output, [], []
    seat.shell.edition = "3d"
    for aircraft in ("oh-6a", "ka-32"):
        seat.fly(load_scenario("first-light", aircraft))
        seat.tap(Action.SWAP_CAMERA, Action.PAUSE)
        flying = seat.flying
        flown.append(
            [*map(weakref.ref, (flying, flying.flight.recorder, flying.scenario, flying.game.stage.hud))]
        )
        del flying
        seat.click("End the sortie", "Done")
        counts.append((len(output.display_regions), len(output.get_engine().windows)))
    assert counts[0] == counts[1]
    seat.shell.archive.finish_writing()
    gc.collect()
    assert [each() for each in flown[0]] == [None] * 4
