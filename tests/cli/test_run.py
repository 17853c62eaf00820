import csv
import io
import json
from pathlib import Path

import pytest
from command_line import Cli
from recordings import first_light_with
from rich.console import Console

from rotorwash.sim.simulation import Simulation

COLUMNS = "time_s,id,role,phase,x_m,y_m,z_m,agl_m,heading_deg,pitch_deg,roll_deg,speed_mps,mass_kg,alive"


def track(folder: Path) -> list[dict[str, str]]:
    with (folder / "track.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def events(folder: Path) -> list[dict[str, object]]:
    return [json.loads(line) for line in (folder / "events.jsonl").read_text(encoding="utf-8").splitlines()]


def test_the_first_mission_is_flown_written_down_and_verified(cli: Cli, tmp_path: Path) -> None:
    result, out = cli("run", "First-Light", "--out", "a/b", "--json").json, tmp_path / "a" / "b"
    assert result["outcome"] == "success"
    assert sorted(result["files"]) == sorted(str(path.relative_to(tmp_path)) for path in out.iterdir())
    assert (out / "track.csv").read_text(encoding="utf-8").partition("\n")[0] == COLUMNS
    rows = track(out)
    assert [float(row["time_s"]) for row in rows] == [n / 5 for n in range(round(5 * result["seconds"]) + 1)]
    assert (rows[0]["id"], rows[0]["role"], rows[0]["phase"]) == ("Dawn 1", "player", "parked")
    assert (rows[-1]["phase"], rows[-1]["alive"]) == ("landed", "1")
    names = [event["event"] for event in events(out)]
    assert (names[0], names[-1]) == ("mission_started", "mission_ended")
    assert [event["name"] for event in events(out) if "name" in event][:3] == ["Gap", "Saddle", "Creek"]
    assert "Mission complete" in (out / "debrief.html").read_text(encoding="utf-8")
    verdict = cli("replay", out / "sortie.rwr", "--verify", "--json").json
    assert (verdict["verified"], verdict["ticks"]) == (True, round(120 * result["seconds"]))


def test_it_reports_what_the_library_does_for_the_same_ticks(cli: Cli, tmp_path: Path) -> None:
    result = cli("run", "first-light", "--seed", 5, "--seconds", 30.1, "--out", ".", "--json").json
    sim = Simulation.load("first-light", seed=5)
    sim.step(3600)
    now, row = sim.frame().readout(), track(tmp_path)[-1]
    sim.step(12)
    assert (result["outcome"], result["seconds"], result["digest"]) == ("unfinished", 30.1, sim.digest())
    expected = {"time_s": 30, "x_m": now.x_m, "y_m": now.y_m, "z_m": now.z_m, "agl_m": now.agl_m}
    expected |= {"speed_mps": now.ground_speed_mps, "mass_kg": now.mass_kg}
    expected |= {
        f"{name}_deg": getattr(now, f"{name}_rad") * 57.29578 for name in ("heading", "pitch", "roll")
    }
    assert {name: float(row[name]) for name in expected} == pytest.approx(expected, abs=0.006)


def test_a_run_of_no_time_still_writes_every_file(cli: Cli, tmp_path: Path) -> None:
    assert "Unfinished" in cli("run", "first-light", "--seconds", 0, "--out", "o").out
    assert len(track(tmp_path / "o")) == len(events(tmp_path / "o")) == 1
    assert cli("replay", "o/sortie.rwr", "--verify", "--json").json["ticks"] == 0


def test_a_lost_mission_is_no_error(cli: Cli, tmp_path: Path) -> None:
    mission = first_light_with(tmp_path / "m.toml", {"time_limit_min = 30": "time_limit_s = 4"})
    result = cli("run", mission, "--seconds", "1e308", "--json").json
    assert result["outcome"] == "failure"
    assert 4 <= result["seconds"] <= 4.2


def test_with_no_folder_it_writes_nothing_and_says_how_to(cli: Cli, tmp_path: Path) -> None:
    result = cli("run", "first-light", "--seconds", 60, "--seed", 4)
    assert not list(tmp_path.iterdir())
    assert "rotorwash run first-light --seed 4 --seconds 60 --out " in result.out
    assert all(each in result.out for each in ("Valley Field", "Hollow Camp", "###", "Top airspeed"))
    assert "Flying First Light" in result.err
    assert "\x1b" not in result.out + result.err


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        ("file", "this is a file"),
        ("file/in", "this is a file"),
        ("taken", "a folder has this name"),
        ("x" * 300, ""),
    ],
)
def test_a_bad_folder_is_found_before_the_flight(cli: Cli, tmp_path: Path, out: str, cause: str) -> None:
    (tmp_path / "file").write_text("mine")
    (tmp_path / "taken" / "track.csv").mkdir(parents=True)
    result = cli("run", "first-light", "--out", out)
    assert cause in result.refusal
    assert "Flying" not in result.err
    assert (tmp_path / "file").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["frist-light"], "did you mean 'first-light'"),
        (["first-light", "--aircraft", "uh60"], "did you mean 'uh-60a'"),
        (["first-light", "--seconds", "nan"], "--seconds"),
        (["first-light", "--seconds", "-1"], "--seconds"),
    ],
)
def test_bad_arguments_leave_no_folder(cli: Cli, tmp_path: Path, arguments: list[str], cause: str) -> None:
    assert cause in cli("run", *arguments, "--out", "o").refusal
    assert not list(tmp_path.iterdir())


def test_names_stay_text_in_a_spreadsheet_and_in_the_terminal(cli: Cli, tmp_path: Path) -> None:
    changes = {'"Dawn 1"': '"=SUM(1,2)\\n\\"李\\""', "First Light": "[bold]Hi[/red]"}
    result = cli("run", first_light_with(tmp_path / "m.toml", changes), "--seconds", 1, "--out", ".")
    assert {row["id"] for row in track(tmp_path)} == {'\'=SUM(1,2) "李"'}
    assert "[bold]Hi[/red]" in result.out


@pytest.mark.parametrize(("encoding", "has_blocks"), [("utf-8", True), ("ascii", False)])
def test_the_map_is_in_colour_where_the_console_can_draw_it(encoding, has_blocks, cli, monkeypatch):
    # It is strict, so a character that the encoding lacks is an error.
    screen = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    console = Console(file=screen, force_terminal=True, color_system="truecolor", no_color=False)
    monkeypatch.setattr("rotorwash.cli.terminal.out", console)
    assert cli("run", "first-light", "--seconds", 60).status == 0
    shown = screen.buffer.getvalue().decode(encoding)
    assert ("▀" in shown, "#" in shown) == (has_blocks, not has_blocks)


def test_the_commands_that_it_suggests_keep_the_loadout(cli):
    printed = cli("run", "first-light", "--loadout", "usual", "--seconds", "1").out
    assert printed.count("first-light --loadout usual") == 2
    assert "no loadout" in cli("shot", "first-light", "--loadout", "nuclear", "--out", "a.png").refusal
