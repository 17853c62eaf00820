"""What the files and the terminal tell of a battle."""

import csv
import html
import json
import re
import zipfile
from dataclasses import replace

import pytest
from pyacmi import Acmi
from recorded_battle import MARKUP, MISSION, SHED, TANK, entity, fought

from rotorwash.protocol.combat import Destroyed, Hit
from rotorwash.protocol.events import Refused
from rotorwash.protocol.orders import Order, Radio
from rotorwash.records.debrief.logs import radio_log
from rotorwash.records.debrief.page import debrief_html
from rotorwash.records.folder import write_folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    write_folder(path := tmp_path_factory.mktemp("battle"), fought().recording)
    return path


def words(page):
    return " ".join(html.unescape(re.sub(r"<style.*?</style>|<[^>]*>", " ", page, flags=re.DOTALL)).split())


def test_the_track_has_every_aircraft_with_its_callsign_and_role(folder):
    rows = list(csv.DictReader((folder / "track.csv").read_text("utf-8").splitlines()))
    assert [(row["id"], row["role"]) for row in rows[-3:]] == [
        (f"'{MARKUP}", "player"),
        ("Two", "wingman"),
        ("Bandit", "opfor"),
    ]


def test_events_name_their_entities(folder):
    events = [json.loads(line) for line in (folder / "events.jsonl").read_text("utf-8").splitlines()]
    kills = [(each["entity_id"], each["by_id"]) for each in events if each["event"] == "destroyed"]
    assert kills[:2] == [(TANK, MARKUP), (SHED, MARKUP)]
    assert {each["speaker_id"] for each in events if each["event"] == "radio"} >= {"Two"}
    assert [each["time_s"] for each in events] == sorted(each["time_s"] for each in events)


def test_an_independent_reader_finds_the_aircraft_the_missile_and_the_kill(folder):
    recording, end = fought().recording, fought().frames[-1]
    (acmi := Acmi()).load_acmi(str(folder / "flight.zip.acmi"))
    assert (acmi.file_version, acmi.title) == (2.2, "=<b>[red]a\\,b¦c＼")
    assert acmi.briefing == "Armour has halted by the farm.\n\nDestroy it\\, and mind the guns."
    assert acmi.timeframes == sorted(set(acmi.timeframes))

    def last(thing, name):
        return thing.get_value(name, acmi.timeframes[-1])

    by_name = {last(each, "CallSign"): each for each in acmi.objects.values()}
    assert "Reserve" not in by_name
    projection = recording.scenario.theatre.projection
    for name, colour in (("Two", "Blue"), ("Truck 1", "Red"), ("Picket", "Blue")):
        thing, truth = by_name[name], end.battle.entities[entity(recording, name)]
        place_m = (
            *projection.to_metres(last(thing, "Latitude"), last(thing, "Longitude")),
            last(thing, "Altitude"),
        )
        assert place_m == pytest.approx((truth["x_m"], truth["y_m"], truth["z_m"]), abs=1.0)
        assert (last(thing, "Color"), thing.removed_at) == (colour, None)
    assert last(by_name["Two"], "Yaw") == pytest.approx(57.2958 * end.readout(1).heading_rad, abs=0.1)

    kill = next(each for each in recording.events if isinstance(each, Destroyed))
    types = [each.tags for each in acmi.objects.values()]
    missile = list(acmi.objects.values())[types.index("Weapon+Missile")]
    assert (types.count("Air+Rotorcraft"), types.count("Weapon+Rocket"), last(missile, "Parent")) == (
        3,
        2,
        "1",
    )
    assert missile.removed_at == by_name[TANK].removed_at == pytest.approx(kill.time_s, abs=0.2)
    text = zipfile.ZipFile(folder / "flight.zip.acmi").read("flight.txt.acmi").decode("utf-8-sig")
    assert f"0,Event=Destroyed|{by_name[TANK].id}|Tank destroyed by =<b>[red]a\\,b¦c＼\n" in text


def test_the_debrief_has_the_objectives_each_pilots_shooting_the_losses_and_the_radio(folder):
    page, player = (folder / "debrief.html").read_text("utf-8"), fought().frames[-1].battle.entities[0]
    text = words(page)
    assert "Score 100 met Destroy the tank 1 of 1 destroyed not met" in text
    assert f"{MARKUP} player AH-64A {player['shots']} {player['hits']} {player['kills']}" in text
    assert re.search(rf"{player['kills']} of 7 enemy 1 × T-72", text)
    assert all(str(each) in text for each in fought().recording.events if isinstance(each, Radio))
    assert "<b>[red]" not in page
    dots = dict(map(reversed, re.findall(r'class="dot (\w+)"><title>(.*?) \(', page)))
    assert (dots[TANK], dots["Truck 1"], dots["Picket"]) == ("kill", "enemy", "friendly")
    assert not {"Hidden", "Reserve"} & set(dots)
    assert re.findall(r'<polyline class="path (\w+)"', page) == ["friendly"]


def test_a_refused_order_is_in_the_debriefs_radio_log_with_its_reason():
    recording = replace(fought().recording, events=(Refused(0, Order("attack"), "you have no target"),))
    assert [each.text for each in radio_log(recording)] == ["Refused: you have no target"]
    assert debrief_html(recording).count("you have no target") == 1


def test_thousands_of_hits_neither_lengthen_the_debrief_nor_crowd_out_a_kill(folder):
    recording = fought().recording
    hits = (next(each for each in recording.events if isinstance(each, Hit)),) * 5000
    page = debrief_html(replace(recording, events=(*hits, *recording.events, *hits)))
    assert len(page) < len((folder / "debrief.html").read_text("utf-8")) + 100
    assert "Tank destroyed by" in page


def test_an_unmet_objective_is_explained_in_the_terminal_and_in_json(folder, cli):
    why = "0 of 3 destroyed; found, and left standing: Truck 1, Truck 2; never found: Hidden"
    report = cli("replay", folder / "sortie.rwr", "--json").json
    assert report["objectives"][1] == {
        "title": f"{MARKUP} trucks",
        "primary": True,
        "standing": "open",
        "detail": why,
    }
    assert (report["score"], report["losses"][1]["by_type"]["T-72"]) == (100, 1)

    (folder / "farm.toml").write_text(MISSION, "utf-8")
    result = cli("run", folder / "farm.toml", "--seconds", 3)
    assert f"not met {MARKUP} trucks 0 of 3 destroyed;" in " ".join(result.out.split())
    assert "never found:" in " ".join(result.out.split())
    assert len(result.out.splitlines()) < 50
    assert len(result.err.splitlines()) < 5


def test_a_flight_that_is_shot_down_is_read_back_and_told_so(cli, tmp_path):
    site = 'units = [\n  { type = "sa-8", count = 2, x_m = 6200, y_m = 3600, skill = "elite" },'
    text = MISSION.replace("units = [", site).replace("height_m = 120", "height_m = 400")
    (tmp_path / "trap.toml").write_text(text.replace('loadout = "mixed"', 'loadout = "clean"'), "utf-8")
    report = cli("run", "trap.toml", "--seconds", 90, "--out", ".", "--json").json
    assert (report["outcome"], report["pilots"][0]["fate"]) == ("failure", "shot down")
    assert report["losses"][0]["by_type"]["AH-64A"] == 1
    assert cli("replay", "sortie.rwr", "--json").json["pilots"] == report["pilots"]
    assert "Shot down" in (tmp_path / "debrief.html").read_text("utf-8")
    acmi = zipfile.ZipFile("flight.zip.acmi").read("flight.txt.acmi").decode()
    assert acmi.count("0,Event=Destroyed|1|") == 1
