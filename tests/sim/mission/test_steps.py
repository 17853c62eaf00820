import pytest

from rotorwash import Key, Press, Release, SetAutoHover, SetAutopilot, Simulation
from rotorwash.base.errors import InputError
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.frame import Caution
from rotorwash.records.playback import Playback
from rotorwash.records.recorder import Recorder
from rotorwash.records.rwr import read_recording, write_recording
from rotorwash.view.advice.tutor import step_in_hand

HEAD = """
format = 1
title = "Drill"
theatre = "cumberland"
pads = [{ name = "Field", x_m = 3700, y_m = 1700 }]
player = { aircraft = "uh-60a", airborne = { at = "Field", height_ft = 100 } }
"""
HOVER = """
[[steps]]
title = "Hover"
say = "Keep still, with {lever_up} and {{care}}"
check = { height_ft = [5, 200], heading_deg = [350, 10], flown_by = "hand" }
hold_s = 6
hints = [{ when.landed = true, say = "Up" }, { when.flown_by = "auto_hover", say = "Yourself" }]
praise = "Still as a stone"
"""


@pytest.fixture
def lesson(tmp_path):
    def load(steps=HOVER):
        (path := tmp_path / "drill.toml").write_text(HEAD + steps, encoding="utf-8")
        return load_scenario(str(path))

    return load


def status(sim):
    return step_in_hand(sim.frame()).step


def test_a_hold_shows_its_progress_and_its_end_wins_the_mission(lesson):
    sim = Simulation(lesson(), ai_pilot=False)
    sim.step(372)
    assert status(sim).share == pytest.approx(0.5)
    sim.step(480)
    assert (sim.outcome, sim.frame().reason) == ("success", "Still as a stone")


@pytest.mark.parametrize("helper", [SetAutoHover, SetAutopilot])
def test_a_hover_that_is_flown_for_the_pupil_does_not_count(lesson, helper):
    sim = Simulation(lesson(), ai_pilot=False)
    sim.step(120 * 8, [helper(True)])
    assert sim.frame().readout().agl_m > 2
    assert (sim.outcome, status(sim).share) == ("unfinished", 0.0)
    assert status(sim).hint == (1 if helper is SetAutoHover else -1)


def test_a_moment_outside_the_check_begins_the_hold_again(lesson):
    sim = Simulation(lesson(), ai_pilot=False)
    sim.step(600)
    sim.step(12, [SetAutoHover(True)])
    sim.step(132, [SetAutoHover(False)])
    assert status(sim).share == pytest.approx(1 / 6)


def test_a_heading_is_checked_round_through_north(lesson):
    sim = Simulation(lesson(), ai_pilot=False)
    sim.step(24, [Press(Key.YAW_LEFT)])
    sim.step(120, [Release(Key.YAW_LEFT)])
    assert sim.frame().readout().heading_rad > 6 and status(sim).share > 0
    sim.step(180, [Press(Key.YAW_LEFT)])
    assert status(sim).share == 0


def test_a_step_is_passed_over_and_the_next_breaks_what_it_names(lesson):
    first = HOVER + "unless.landed = false\n"
    sim = Simulation(lesson(first + HOVER.replace("Hover", "Glide") + 'fail = "all_engines"'), ai_pilot=False)
    sim.step(48)
    assert step_in_hand(sim.frame()).title == "Glide"
    assert sim.frame().readout().cautions & Caution.NO_POWER


def test_a_snapshot_and_a_recording_keep_the_progress(lesson, tmp_path):
    recorder = Recorder(Simulation(lesson(), ai_pilot=False))
    recorder.step(480)
    twin, midway = Simulation.restore(recorder.sim.snapshot()), status(recorder.sim)
    assert status(twin) == midway and midway.share > 0.6
    recorder.step(480)
    twin.step(480)
    assert (twin.outcome, twin.digest()) == ("success", recorder.sim.digest())
    write_recording(path := tmp_path / "drill.rwr", recorder.recording())
    (playback := Playback(read_recording(path))).seek(480)
    assert status(playback) == midway


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("{lever_up}", "{lever_upp}", "say: no key is called 'lever_upp'; did you mean 'lever_up'?"),
        ("{lever_up}", "{lever_up.__class__}", "no key is called"),
        ("{lever_up}", "{lever_up:>9}", "only the key's name"),
        ("{{care}}", "{", "a brace has no partner"),
        ('"Up"', '"{}"', "hints[1].say: no key is called ''"),
        ("[5, 200]", "[200, 5]", "the least, and then the most"),
        ("[5, 200]", "[5, -2]", "must be at least 0"),
        ("[5, 200]", "5", "must be a list of 2 values"),
        ('flown_by = "hand"', 'at = "Feild"', "did you mean 'Field'?"),
        ('flown_by = "hand"', 'weapon = "m230"', "does not carry 'm230'"),
        ('flown_by = "hand"', 'wingmen = "hold"', "no wingmen"),
        ('flown_by = "hand"', 'met = "Hover"', "no objective above this step"),
        ("when.landed = true", "when = {}", "give a condition"),
    ],
)
def test_a_faulty_step_gets_one_message_with_its_line(lesson, old, new, words):
    with pytest.raises(InputError) as caught:
        lesson(HOVER.replace(old, new))
    assert len(caught.value.faults) == 1
    assert words in str(caught.value) and "line " in str(caught.value)
