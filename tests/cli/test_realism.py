"""`--realism`, and what the records make of failures."""

import csv
import json
from pathlib import Path

import pytest
from flying import mission_file

from rotorwash.cli.options import switches
from rotorwash.protocol.commands import SetRealism
from rotorwash.protocol.events import Failed
from rotorwash.protocol.frame import Caution, Phase
from rotorwash.protocol.realism import PRESETS, Realism
from rotorwash.records.playback import Playback
from rotorwash.records.rwr import read_recording


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Realistic", PRESETS["realistic"]),
        ("easy+wind-stability", PRESETS["easy"] ^ Realism.WIND ^ Realism.STABILITY),
        ("realistic-vortex-ring + torque compensation", Realism.WIND | Realism.TORQUE_COMPENSATION),
        ("-vortex_ring", PRESETS["standard"] ^ Realism.VORTEX_RING),
        ("realistic-wind-vortex_ring", 0),
    ],
)
def test_switches_are_added_to_a_preset_and_taken_from_it(text, expected):
    assert switches(text) == expected


@pytest.mark.parametrize("command", [["run"], ["fly"], ["shot", "--out", "a.png"]])
@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("realistc", "did you mean 'realistic'?"),
        ("easy+vortex", "did you mean 'vortex_ring'?"),
        ("wind", "standard+wind"),
        ("easy+", "the choices are"),
        ("", "the choices are easy, realistic, standard"),
    ],
)
def test_a_near_miss_gets_a_suggestion(cli, command, text, hint):
    assert hint in cli(*command, "first-light", "--realism", text).refusal


def test_the_realism_is_recorded_verified_and_in_the_debrief(cli):
    flown = cli("run", "first-light", "--realism", "easy", "--seconds", 2, "--out", "out", "--json").json
    (stamped,) = read_recording(Path("out/sortie.rwr")).commands
    assert (stamped.tick, stamped.command, flown["realism"]) == (0, SetRealism(PRESETS["easy"]), "easy")
    assert cli("replay", "out/sortie.rwr", "--verify", "--json").json["verified"]
    page = Path("out/debrief.html").read_text("utf-8")
    assert "<dt>Realism</dt><dd>Easy</dd>" in page
    assert "<dt>Wind aloft</dt><dd>Calm</dd>" in page
    assert "--realism easy" in cli("run", "first-light", "--realism", "easy", "--seconds", 0).out


def test_a_forced_landing_is_in_every_record(cli):
    mission = mission_file(
        height_m=300, speed_kt=70, player='failures = [{ part = "all_engines", at_s = 2 }]'
    )
    assert cli("run", mission, "--out", "out", "--json").json["reason"].startswith("Forced landing")
    events = [json.loads(line) for line in Path("out/events.jsonl").read_text("utf-8").splitlines()]
    assert [(each["time_s"], each["part"]) for each in events if each["event"] == "failed"] == [
        (2, "all_engines")
    ]
    phases = [row["phase"] for row in csv.DictReader(Path("out/track.csv").read_text("utf-8").splitlines())]
    assert [*dict.fromkeys(phases)] == ["enroute", "autorotation", "landed"]
    page = Path("out/debrief.html").read_text("utf-8")
    assert all(words in page for words in ("Engine failure: no power", ">Failure</text>", "Rotor speed"))
    assert cli("replay", "out/sortie.rwr", "--verify", "--json").json["verified"]
    playback = Playback(read_recording(Path("out/sortie.rwr")))
    assert [type(event) for event in playback.step(1210)] == [Failed]
    now = playback.frame().readout()
    assert (now.phase, now.cautions & Caution.NO_POWER) == (Phase.AUTOROTATION, Caution.NO_POWER)
