"""People, loads and rigs are recorded, played and reported."""

import html
import json
import math
import re
from functools import cache
from typing import get_args

import numpy as np
import pytest
from fighting import unit
from flying import mission_file
from pyacmi import Acmi
from recordings import edit_member
from working import cargo, objective, people, table

from rotorwash import (
    InputError,
    ReleaseLoad,
    SetAutoHover,
    SetHoverGate,
    SetWeaponsFree,
    Simulation,
    StartWork,
    StopWork,
)
from rotorwash.cli.reports import flight_report
from rotorwash.protocol.commands import Key, Press, Release
from rotorwash.protocol.work import NO_WORK, Alighted, Boarded, Died, LoadHooked, LoadReleased, WorkCommand
from rotorwash.records.folder import write_folder
from rotorwash.records.formats.planes import from_planes, to_planes
from rotorwash.records.playback import Playback
from rotorwash.records.recorder import Recorder
from rotorwash.records.reports.deliveries import deliveries
from rotorwash.records.rwr import read_recording, write_recording
from rotorwash.records.verify import first_difference

MARKUP = "<b>[red]a,b|c"
SCENE = (
    people(MARKUP, aboard="Lead", count=2),
    people("Hurt", x_m=2, y_m=3, health="wounded"),
    people("Dying", x_m=900, y_m=-400, health="wounded", lasts_s=40),
    people("Stranded", x_m=-700, y_m=500, health="wounded"),
    people("Lost", x_m=1500, y_m=1500, missing=True),
    people("Bystander", x_m=-900, y_m=-900),
    cargo(),
    cargo(name="Spare", x_m=600, y_m=600),
    table("pads", name="Knoll", x_m=0, y_m=0, radius_m=80),
    objective("rope_down", MARKUP, at="Knoll"),
    objective("deliver", "Load", at="Knoll"),
    table("objectives", kind="land"),
    unit("truck", 0, 600, 'rules = "hold"\nspeed_kmh = 1'),
)


@cache
def flown():
    """The recording, and the frames of the flight at ticks on and off its samples."""
    player = 'fuel = 0.4\nloadout = "usual"\ncallsign = "Lead"'
    sim = Simulation.load(mission_file(height_m=8.0, player=player, more="\n".join(SCENE)), ai_pilot=False)
    recorder, frames = Recorder(sim), []

    def go(seconds, *commands, until=None):
        for step in range(round(seconds * 120 / 18)):
            events = recorder.step(18, () if step else commands)
            frames.append(sim.frame())
            if until and any(isinstance(each, until) for each in events):
                return
        assert not until

    go(0.3, StopWork(), SetHoverGate(20.0), SetWeaponsFree(False), SetAutoHover(True))
    go(5)
    go(90, StartWork("hoist"), until=Boarded)
    go(5, StopWork(), SetWeaponsFree(True))
    go(60, StartWork("rope_down"), until=Alighted)
    go(20)
    go(60, StartWork("lift"), until=LoadHooked)
    for _ in range(8):
        go(0.3, Press(Key.LEVER_UP))
        go(1.5, Release(Key.LEVER_UP))
    go(10)
    go(1, ReleaseLoad())
    go(6.1)
    return recorder.recording(), frames


@pytest.fixture
def sortie(tmp_path):
    write_recording(tmp_path / "sortie.rwr", flown()[0])
    return tmp_path / "sortie.rwr"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    write_folder(path := tmp_path_factory.mktemp("work"), flown()[0])
    return path


def test_on_a_sample_the_played_work_is_the_flown_work(sortie):
    playback, seen = Playback(read_recording(sortie)), set()
    slack = {"n": 50.0, "kg": 5.0, "s": 0.05, "rad": 0.005}
    for frame in (each for each in flown()[1][::-1] if each.tick % 24 == 0):
        playback.seek(frame.tick)
        played = playback.frame()
        assert played.battle.stations.tolist() == frame.battle.stations.tolist()
        for rows, again in zip(frame.work, played.work, strict=True):
            for row, copy in zip(rows, again, strict=True):
                for name, was, now in zip(row._fields, row, copy, strict=True):
                    if isinstance(was, float | tuple):
                        assert now == pytest.approx(was, abs=slack.get(name.rpartition("_")[2], 0.1)), name
                    else:
                        assert now == was and (type(now) is bool) == isinstance(was, bool | np.bool_), name
        seen |= {each.where for each in played.work.people} | {played.work.rigs[0].job}
    assert seen >= {"aboard", "ground", "hoist", "rope", "rope_down", "lift"}


def test_between_samples_loads_and_people_are_where_they_were(sortie):
    playback, misses_m = Playback(read_recording(sortie)), []
    for frame in flown()[1]:
        playback.seek(frame.tick)
        played = playback.frame().work
        for was, now in zip(frame.work.people + frame.work.loads, played.people + played.loads, strict=True):
            if getattr(was, "where", "") == getattr(now, "where", "") != "aboard":
                misses_m.append(math.dist((was.x_m, was.y_m, was.z_m), (now.x_m, now.y_m, now.z_m)))
    assert max(misses_m) < 0.8 and np.percentile(misses_m, 99) < 0.2


def test_a_flight_with_nothing_to_carry_plays_none():
    recorder = Recorder(Simulation.load("first-light"))
    recorder.step(100)
    assert Playback(recorder.recording()).frame().work == NO_WORK and not deliveries(recorder.recording())


def test_every_command_of_the_work_is_read_back_and_it_verifies(sortie):
    recording = read_recording(sortie)
    assert {type(each.command) for each in recording.commands} > set(get_args(WorkCommand))
    assert recording.events == flown()[0].events and first_difference(recording) is None


def set_column(table: str, name: str, value: int):
    def edit(stored):
        column = stored["tables"][table]["columns"][name]
        column[1] = to_planes(np.full_like(from_planes(column[1]), value))

    return edit


def test_a_load_that_was_moved_in_the_file_does_not_verify(sortie):
    edit_member(sortie, "work.msgpack", set_column("loads", "x_m", 7))
    assert first_difference(read_recording(sortie)).cause == "the table of loads differs"


@pytest.mark.parametrize(
    ("edit", "place"),
    [
        (set_column("people", "person", 99), "people.person"),
        (set_column("people", "aircraft", 3), "people.aircraft"),
        (set_column("people", "where", 10_000), "people.where"),
        (set_column("people", "health", 0), "people.health"),
        (set_column("people", "delivered_to", -1), "people.delivered_to"),
        (set_column("loads", "load", 1), "loads.keys"),
        (set_column("rigs", "load", 2), "rigs.load"),
        (lambda stored: stored["tables"].pop("rigs"), "rigs"),
        (lambda stored: stored["tables"].pop("loads"), "loads"),
    ],
)
def test_a_damaged_table_is_refused(sortie, edit, place):
    edit_member(sortie, "work.msgpack", edit)
    with pytest.raises(InputError, match=f"work.msgpack, {place}"):
        read_recording(sortie)


@pytest.mark.parametrize(("event", "key"), [("boarded", "person"), ("load_hooked", "load")])
def test_an_event_about_nobody_is_refused(sortie, event, key):
    edit_member(
        sortie, "events.msgpack", lambda all: next(e for e in all if e["event"] == event).update({key: 99})
    )
    with pytest.raises(InputError, match=f"its {key} cannot be"):
        read_recording(sortie)


def test_everyone_is_accounted_for():
    recording = flown()[0]
    carried = json.loads(json.dumps(flight_report.as_json(recording)))["carried"]
    fates = {
        each["name"]: (each["fate"], each["state"], each["place"], each["by"], each["how"])
        for each in carried
    }
    assert fates == {
        f"{MARKUP} 1": ("delivered", "fit", "Knoll", "Lead", "rope"),
        f"{MARKUP} 2": ("delivered", "fit", "Knoll", "Lead", "rope"),
        "Load": ("ruined", "ruined", "", "Lead", ""),
        "Hurt": ("aboard", "wounded", "", "Lead", ""),
        "Stranded": ("left", "wounded", "", "", ""),
        "Spare": ("left", "intact", "", "", ""),
        "Lost": ("missing", "fit", "", "", ""),
        "Dying": ("died", "killed", "", "", ""),
    }
    first, died = (
        next(each for each in recording.events if isinstance(each, kind)) for kind in (Alighted, Died)
    )
    dying = next(each for each in carried if each["name"] == "Dying")
    assert carried[0]["time_s"] == first.time_s
    assert (dying["time_s"], dying["x_m"], dying["y_m"]) == (died.time_s, 900, -400)


@pytest.mark.parametrize("mission", ["dustoff", "heavy-lift"])
def test_each_delivery_of_a_shipped_mission_is_listed_at_its_place(mission):
    recorder = Recorder(sim := Simulation.load(mission))
    while sim.outcome == "unfinished":
        recorder.step(120)
    recording = recorder.recording()
    told = [each for each in recording.events if isinstance(each, Alighted | LoadReleased) and each.place]
    listed = [each for each in deliveries(recording) if each.fate == "delivered"]
    assert (
        [(each.time_s, each.place) for each in listed] == [(each.time_s, each.place) for each in told] != []
    )
    goals_m = [each.place_m for each in sim.scenario.objectives if each.place_m]
    goals_m += [(pad.x_m, pad.y_m) for pad in sim.scenario.plan.pads if pad.is_hospital]
    assert all(each.by and min(math.dist(each[-2:], goal) for goal in goals_m) < 100 for each in listed)


def test_the_debrief_and_the_terminal_list_them_as_text(folder, capsys):
    page = (folder / "debrief.html").read_text("utf-8")
    flight_report.show(flown()[0])
    assert MARKUP not in page
    for text in (html.unescape(re.sub(r"<[^>]*>", " ", page)), capsys.readouterr().out):
        words = " ".join(text.split())
        assert f"delivered {MARKUP} (2) to Knoll, by rope" in words and "missing Lost never found" in words
    pins = re.findall(r'class="pin (\w+)">.*?>(\d+)</text>', page, re.DOTALL)
    assert sorted(pins) == [("delivered", "2"), *[("died", "1")] * 2, *[("left", "1")] * 3]


def test_the_events_name_who_and_what(folder):
    lines = {
        each["event"]: each for each in map(json.loads, (folder / "events.jsonl").read_text().splitlines())
    }
    assert [lines["boarded"][key] for key in ("id", "person_id", "by")] == ["Lead", "Hurt", "hoist"]
    assert (lines["load_released"]["load_id"], lines["load_released"]["how"]) == ("Load", "emergency")


def test_tacview_has_the_loads_and_whoever_is_outside(folder):
    recording, frames = flown()
    (acmi := Acmi()).load_acmi(str(folder / "flight.zip.acmi"))
    end = acmi.timeframes[-1]
    by_name = {each.get_value("CallSign", end): each for each in acmi.objects.values()}
    boarded = next(each for each in recording.events if isinstance(each, Boarded))
    assert by_name["Hurt"].removed_at == pytest.approx(boarded.time_s, abs=0.21)
    assert by_name["<b>[red]a\\,b¦c 1"].removed_at is None and "Human" in by_name["Stranded"].tags
    highest = max(frames, key=lambda frame: frame.work.loads[0].z_m)
    assert highest.work.loads[0].agl_m > 3.0
    assert by_name["Load"].get_value("Altitude", highest.time_s) == pytest.approx(
        highest.work.loads[0].z_m, abs=0.6
    )
