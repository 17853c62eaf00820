import json

import pytest
from authoring import MISSION, write_mission, write_variant
from PIL import Image

STATUSES = ("SOURCE_FACT", "SIMULATION_BASELINE", "PENDING")


def test_missions_lists_shipped_and_own_and_a_broken_one_stops_nothing(cli, home):
    write_mission(home / "missions", ("Hop", "[b]Hop[/] :cat:"))
    write_mission(home / "missions", ("x_km = 3", "x_km = 300"), name="lost.toml")
    write_mission(home / "missions", name="First-Light.toml")
    listed = cli("missions", "--json").json
    sound = {each["id"]: each for each in listed if not each["fault"]}
    assert (sound["first-light"]["title"], sound["hop"]["route_km"]) == ("First Light", 7.0)
    assert sorted(each["id"] for each in listed if each["fault"]) == ["first-light", "lost"]
    result = cli("missions")
    assert result.status == 0
    assert "[b]Hop[/] :cat:" in result.out
    assert "broken" in result.out
    assert "fly first-light`" in result.out
    assert "off the map" in result.err


def test_check_lists_faults_of_every_kind_at_once_in_the_order_of_the_file(cli, tmp_path):
    changes = [
        ("wind_kt", "wnid_kt"),
        ("x_m = 0", "x_m = nan"),
        ("uh-60a", "uh-6a"),
        ("x_m = 3000", "x_km = 99"),
    ]
    path = write_mission(tmp_path, *changes, ('at = "Away"', 'at = "Awy"'))
    result = cli("check", path, "--json", "--plot", "route.png")
    assert "has 5 faults" in result.refusal
    lines = [fault["place"].split(",")[0] for fault in json.loads(result.out)["faults"]]
    assert lines == ["line 6", "line 10", "line 19", "line 23", "line 25"]
    assert all(line in result.err for line in lines)
    assert not (tmp_path / "route.png").exists()


def test_check_refuses_a_mission_that_the_simulation_could_not_start(cli, tmp_path):
    path = write_mission(tmp_path, ('pad = "Home"', 'pad = "Home"\npayload_kg = 50_000'))
    assert "line 18, player" in cli("check", path).refusal


def test_check_stops_counting_in_a_file_that_is_all_faults(cli, tmp_path):
    path = write_mission(tmp_path, ("[weather]", "".join(f"k{n} = 1\n" for n in range(900)) + "[weather]"))
    assert "at least 200 faults" in cli("check", path).refusal


@pytest.mark.parametrize(
    ("name", "kind"), [("FIRST-LIGHT", "mission"), ("uh-60a", "catalogue"), ("cumberland", "theatre")]
)
def test_check_takes_a_shipped_id(name, kind, cli):
    assert cli("check", name, "--json").json["kind"] == kind


def test_check_draws_the_route_and_a_title_is_never_taken_for_mathematics(cli, tmp_path):
    path = write_mission(tmp_path, ('"Hop"', "'$\\bad{$ 東'"), ('"Corner"', "'$^$'"))
    assert cli("check", path, "--plot", "route.png").status == 0
    with Image.open(tmp_path / "route.png") as picture:
        counts = {colour: count for count, colour in picture.convert("RGB").getcolors(1 << 24)}
    assert counts[0xB0, 0x12, 0x6B] > 1000


def test_a_mission_with_no_route_is_not_said_to_have_one(cli, tmp_path):
    route = MISSION[MISSION.index("[route]") :]
    path = write_mission(tmp_path, (route, '[[objectives]]\nkind = "reach"\nat = "Away"\n'))
    assert "Hop: the uh-60a, over cumberland" in cli("check", path, "--plot", "route.png").out
    with Image.open(tmp_path / "route.png") as picture:
        counts = {colour: count for count, colour in picture.convert("RGB").getcolors(1 << 24)}
    # The section's colour.
    assert counts.get((0xB9, 0xB1, 0x84), 0) < 1000


def test_an_aircraft_that_is_named_without_its_ending_gets_the_file_suggested(cli, tmp_path):
    (tmp_path / "gull.toml").touch()
    refusal = cli("check", write_mission(tmp_path, ("uh-60a", "gull"))).refusal
    assert refusal.endswith("player.aircraft: no aircraft is called 'gull'; did you mean 'gull.toml'?")


def test_a_needed_pending_figure_is_a_warning_in_a_catalogue_and_a_fault_in_a_mission(cli, tmp_path):
    result = cli("check", write_variant(tmp_path, 'main_rotor.chord_m = "PENDING"'))
    assert result.status == 0
    assert result.err.startswith("warning: ")
    assert "main_rotor.chord_m: this figure is PENDING" in result.err
    assert "PENDING" in cli("check", write_mission(tmp_path, ("uh-60a", "mine.toml"))).refusal


def test_check_lists_every_fault_of_a_catalogue(cli, tmp_path):
    path = write_variant(tmp_path, "mass.empty_kg = -1\nmain_rotor.blads = 4")
    path.write_text(path.read_text().replace("CANONICAL", "MY"))
    assert "has 3 faults" in cli("check", path).refusal


def test_the_audit_counts_the_figures_that_show_lists(cli, home):
    write_variant(home / "techref", 'main_rotor.chord_m = "PENDING"')
    ids = [record["id"] for record in cli("techref", "list", "--json").json]
    shown = [
        each["status"] for name in ids for each in cli("techref", "show", name, "--json").json["figures"]
    ]
    audit = cli("techref", "audit", "--json").json
    assert [audit[status] for status in STATUSES] == [shown.count(status) for status in STATUSES]
    assert audit["unusable_records"] == ["mine"]
    assert "mine: main_rotor.chord_m" in cli("techref", "audit").out
    assert "UH-60A" in cli("techref", "list", "aircraft").out


def test_show_gives_a_figures_status_citation_and_note(cli, tmp_path):
    path = write_variant(
        tmp_path, 'main_rotor.chord_m = { value = 0.61, source = "A Book", note = "[/odd]" }'
    )
    lines = cli("techref", "show", path).out.splitlines()
    (row,) = (line.split() for line in lines if line.startswith("main_rotor.chord_m"))
    assert row[1:3] == ["0.61", "SOURCE_FACT"]
    citation, note = row[3].replace("][", "] [").split()
    assert {f"{citation} A Book", f"{note} [/odd]"} <= set(lines)


def test_check_sends_a_recording_to_the_command_that_verifies_it(cli):
    cli("run", "first-light", "--seconds", 0, "--out", ".")
    assert "`rotorwash replay sortie.rwr --verify`" in cli("check", "sortie.rwr").refusal
