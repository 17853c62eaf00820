"""An airfield's traffic in a recording, and in the files that are made from one."""

import csv
import io
import json
import math
from dataclasses import replace

import pytest

from rotorwash import CallTower, Simulation
from rotorwash.base.errors import InputError
from rotorwash.records.debrief.logs import radio_log
from rotorwash.records.playback import Playback
from rotorwash.records.recorder import Recorder
from rotorwash.records.reports.acmi import acmi_text
from rotorwash.records.reports.events_jsonl import events_jsonl
from rotorwash.records.reports.track_csv import track_csv
from rotorwash.records.rwr import read_recording, write_recording
from rotorwash.records.verify import first_difference


@pytest.fixture(scope="module")
def flown(tmp_path_factory):
    recorder, seen = Recorder(Simulation.load("island-shuttle", ai_pilot=False)), {}
    recorder.step(0, [CallTower()])
    for ticks in [120] * 240 + [7]:
        recorder.step(ticks)
        seen[recorder.sim.tick] = recorder.sim.frame().traffic
    write_recording(path := tmp_path_factory.mktemp("traffic") / "sortie.rwr", recorder.recording())
    return read_recording(path), seen


def test_playback_shows_the_traffic_that_was_flown(flown):
    recording, seen = flown
    playback = Playback(recording)
    assert any(each.cleared_m for each in seen[recording.ticks].aeroplanes)
    for tick, was in seen.items():
        playback.seek(tick)
        now = playback.frame().traffic
        assert now[:2] == was[:2]
        for played, real in zip(now.aeroplanes, was.aeroplanes, strict=True):
            assert (played[:2], played.cleared_m) == (real[:2], real.cleared_m)
            assert played[2:-1] == pytest.approx(real[2:-1], abs=0.03)


def test_it_verifies_unless_an_aeroplane_has_been_moved(flown):
    recording, _ = flown
    assert first_difference(recording) is None
    tables = recording.traffic.tables
    (values := tables["poses"].values.copy())[5, 2] += 1000
    moved = recording.traffic._replace(tables=tables | {"poses": tables["poses"]._replace(values=values)})
    assert "poses" in first_difference(replace(recording, traffic=moved)).cause


def test_a_file_with_an_aeroplane_that_is_not_in_its_schedule_is_refused(flown, tmp_path):
    recording, _ = flown
    short = recording.traffic._replace(schedule=recording.traffic.schedule[:-1])
    write_recording(path := tmp_path / "short.rwr", replace(recording, traffic=short, events=()))
    with pytest.raises(InputError, match=r"traffic\.msgpack, poses\.aeroplane"):
        read_recording(path)


def test_the_track_has_each_aeroplane_five_times_a_second_in_order_of_time(flown):
    recording, seen = flown
    rows = list(csv.DictReader(io.StringIO(track_csv(recording))))
    assert [float(row["time_s"]) for row in rows] == sorted(float(row["time_s"]) for row in rows)
    assert {"parked", "pushback", "taxi", "approach", "touchdown"} <= {row["phase"] for row in rows}
    name = recording.traffic.schedule[0].callsign
    its = [row for row in rows if row["id"] == name and row["role"] == "traffic"]
    assert len(its) == 240 * 5 + 1
    for second in range(1, 241):
        place = float(its[5 * second]["x_m"]), float(its[5 * second]["y_m"])
        assert math.dist(place, seen[120 * second].aeroplanes[0][2:4]) < 0.01


def test_the_events_and_tacview_name_the_aeroplanes_and_the_debrief_keeps_the_calls_that_matter(flown):
    recording, _ = flown
    calls = [
        each for each in map(json.loads, events_jsonl(recording).splitlines()) if each["event"] == "cleared"
    ]
    assert calls and all(each["id"] in each["text"] for each in calls)
    assert acmi_text(recording).count("Type=Air+FixedWing") >= 7
    log = " ".join(each.text for each in radio_log(recording))
    assert "Lifeline 1, cleared for take-off" in log and "cleared to land" in log and "push back" not in log
