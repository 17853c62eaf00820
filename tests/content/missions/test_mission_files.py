import datetime
import math
import random

import pytest
from authoring import MISSION, fault_of, faults_of, write_mission, write_variant

from rotorwash.base.errors import InputError
from rotorwash.content.checks.files import check_file
from rotorwash.content.scenario import load_scenario, unpack_scenario

TITLE = 'title = "Hop"'


def load(folder, *changes):
    return load_scenario(str(write_mission(folder, *changes)))


def test_units_are_converted_once_and_a_waypoint_takes_the_routes_figures(tmp_path):
    scenario = load(tmp_path, ("[route]", "[route]\nspeed_kmh = 180\nheight_ft = 1000"))
    corner, away = scenario.plan.route
    assert scenario.mission.spec.weather.wind_mps == pytest.approx(5.14444)
    assert (corner.speed_mps, corner.height_m) == pytest.approx((50.0, 304.8))
    assert (away.name, away.x_m, away.y_m) == ("Away", 3000.0, 4000.0)


def test_a_place_may_be_given_in_degrees(tmp_path):
    scenario = load(tmp_path, ("x_m = 3000\ny_m = 0", "latitude = 36.5995833\nlongitude = -84.2458333"))
    assert scenario.plan.route[0][1:3] == pytest.approx((0.0, 1109.7), abs=0.5)


def test_names_match_whatever_their_case_accents_or_spaces(tmp_path):
    changes = [('name = "Away"', 'name = "Caf\u00e9 Nord"'), ('at = "Away"', 'at = " CAFE\u0301\u00a0nord"')]
    scenario = load(tmp_path, *changes, ("uh-60a", "UH-60A"), ("cumberland", "Cumberland"))
    assert scenario.plan.route[-1].name == "Café Nord"


@pytest.mark.parametrize("written", ['"7:05"', '"07:05:00"', "07:05:00"])
def test_the_time_of_day_may_be_text_or_a_toml_time(written, tmp_path):
    assert load(tmp_path, (TITLE, f"{TITLE}\ntime = {written}")).mission.spec.time == datetime.time(7, 5)


def test_a_value_on_its_limit_is_allowed_in_any_unit(tmp_path):
    assert load(tmp_path, ("wind_kt = 10", "wind_kmh = 111.12")).mission.spec.weather.wind_mps > 30


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("wind_kt", "wnid_kt", "line 6, weather.wnid_kt", "unknown key; did you mean 'wind_kt'?"),
        ("wind_kt", "wind", "line 6, weather.wind", "it needs a unit"),
        ("title", "titel", "line 2, titel", "did you mean 'title'?"),
        ("= 10", "= nan", "line 6, weather.wind_kt", "finite number"),
        ("= 10", "= -inf", "line 6, weather.wind_kt", "finite number"),
        ("= 10", "= 0x" + "F" * 5000, "line 6, weather.wind_kt", "finite number"),
        ("= 10", "= 61", "line 6, weather.wind_kt", "must be at most 60, not 61"),
        ("= 10", "= -1", "line 6, weather.wind_kt", "must be at least 0"),
        ("= 10", '= "10"', "line 6, weather.wind_kt", "must be a number, not the text '10'"),
        ("= 10", "= true", "line 6, weather.wind_kt", "must be a number, not true"),
        ("= 10", "= 10\nwind_mps = 5", "line 7, weather.wind_mps", "given twice"),
        ("[weather]", "[[weather]]", "line 5, weather", "must be a table, not a list of 1"),
        ('"Hop"', '"  "', "line 2, title", "must not be empty"),
        ('"Hop"', '"\\u001b[2J"', "line 2, title", "control characters"),
        ('"Hop"', f'"{"x" * 81}"', "line 2, title", "at most 80 characters"),
        (TITLE, f'{TITLE}\ntime = "25:00"', "line 3, time", "a time of day"),
        ('land_at = "Away"', "", "line 22, route.land_at", "missing"),
        ('at = "Away"', 'at = "Awya"', "line 23, route.land_at", "did you mean 'Away'?"),
        ("cumberland", "cumberlnd", "line 3, theatre", "did you mean 'cumberland'?"),
        ("uh-60a", "uh60", "line 19, player.aircraft", "did you mean 'uh-60a'?"),
        ("uh-60a", "absent.toml", "line 19, player.aircraft", "absent.toml: there is no such file"),
        ("x_m = 3000", "x_km = 99", "line 25, route.waypoints[1]", "x 99,000 m, y 0 m is off the map"),
        ("x_m = 3000\ny_m = 0", "latitude = 0\nlongitude = 0", "line 25, route.waypoints[1]", "off the map"),
        ("x_m = 3000", "latitude = 36.6", "line 25, route.waypoints[1]", "give either"),
        ('pad = "Home"', "", "line 18, player", "give either `pad`"),
        ("[player]", '[[pads]]\nname = "HOME"\nx_m = 1\ny_m = 1\n[player]', "line 19, pads[3].name", "also"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_reported_once_with_its_file_place_and_cause(old, new, place, cause, tmp_path):
    path = write_mission(tmp_path, (old, new))
    (fault,) = faults_of(load_scenario, str(path))
    assert (fault.file, fault.place) == (str(path), place)
    assert cause in fault.cause
    assert faults_of(check_file, path) == (fault,)


def test_a_mistyped_coordinate_is_not_also_reported_as_missing(tmp_path):
    assert "finite" in fault_of(check_file, write_mission(tmp_path, ("x_m = 3000", "x_m = nan")))


def test_any_value_in_any_place_loads_or_is_refused_in_words(tmp_path):
    odd = [
        "nan",
        "-1",
        "1e300",
        '""',
        "true",
        "[]",
        "[[1]]",
        "[{}]",
        "{}",
        "{a=1}",
        "1979-05-27",
        '"\\u0000"',
    ]
    lines, chance, refused = MISSION.splitlines(), random.Random(1), 0
    for _ in range(60):
        changed = list(lines)
        for index in chance.sample(range(1, len(lines)), 3):
            key, is_key, _ = lines[index].partition(" = ")
            changed[index] = f"{key} = {chance.choice(odd)}" if is_key else ""
        (tmp_path / "a.toml").write_text("\n".join(changed))
        try:
            check_file(tmp_path / "a.toml")
        except InputError as error:
            assert all(fault.file and fault.cause for fault in error.faults)
            refused += 1
    assert refused > 45


def test_a_file_that_is_cut_short_is_refused_wherever_the_cut_falls(tmp_path):
    for length in range(0, MISSION.index('"Away"\n\n[[route') + 6, 4):
        (tmp_path / "cut.toml").write_text(MISSION[:length])
        assert "cut.toml" in faults_of(check_file, tmp_path / "cut.toml")[0].file


def test_an_aircraft_file_is_found_beside_the_mission_by_a_windows_path(tmp_path):
    write_variant(tmp_path / "fleet", "main_rotor.chord_m = 0.6")
    scenario = load(tmp_path, ('"uh-60a"', "'fleet\\mine.toml'"))
    assert (scenario.aircraft_id, scenario.aircraft.main_rotor.chord_m) == ("mine", 0.6)


def test_a_packed_scenario_needs_neither_its_mission_file_nor_its_aircraft_file(tmp_path):
    write_variant(tmp_path, "main_rotor.chord_m = 0.6")
    scenario = load(tmp_path, ("uh-60a", "mine.toml"))
    for path in tmp_path.iterdir():
        path.unlink()
    twin = unpack_scenario(scenario.packed(), "sortie.rwr")
    assert (twin.aircraft, twin.shape, twin.plan) == (scenario.aircraft, scenario.shape, scenario.plan)


def test_a_misspelt_id_or_file_name_gets_a_suggestion(tmp_path, monkeypatch):
    write_mission(tmp_path, name="evening.toml")
    monkeypatch.chdir(tmp_path)
    assert fault_of(load_scenario, "first-lite").endswith("did you mean 'first-light'?")
    assert fault_of(load_scenario, "first-light.toml").endswith("did you mean 'first-light'?")
    assert fault_of(load_scenario, "evening").endswith("did you mean 'evening.toml'?")
    assert str(tmp_path / ("long" * 20)) in fault_of(load_scenario, str(tmp_path / ("long" * 20) / "a.toml"))


def test_first_light_runs_from_pad_to_pad_at_least_eight_kilometres_apart():
    plan = load_scenario("First-Light").plan
    assert math.dist((plan.start_x_m, plan.start_y_m), plan.route[-1][1:3]) >= 8000
