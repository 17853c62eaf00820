import re
import stat
import zipfile
from pathlib import Path

import numpy as np
import pytest
from authoring import write_mission, write_variant

from rotorwash import Simulation
from rotorwash.content.theatres.cover import BARE
from rotorwash.content.theatres.saving import save_theatre
from rotorwash.content.theatres.theatre import Manifest

MANIFEST = 'format = 1\nid = "Isles"\ntitle = "[red]Isles[/]"\n'


@pytest.fixture
def folder(tmp_path):
    """A pack whose mission needs its own aircraft and its own theatre."""
    root = tmp_path / "my pack"
    write_mission(root / "missions", ("cumberland", "atoll"), ("uh-60a", "gull"))
    write_variant(root / "techref", "main_rotor.chord_m = 0.55", name="gull")
    manifest = Manifest(title="Atoll", latitude=0, longitude=0, cell_x_m=500, cell_y_m=500, cover=BARE)
    save_theatre(root / "theatres" / "atoll", manifest, np.full((21, 21), 5, np.float32))
    (root / "pack.toml").write_text(MANIFEST)
    return root


def zipped(folder, extra=(), prefix=""):
    with zipfile.ZipFile(path := folder.with_name("isles.zip"), "w", zipfile.ZIP_DEFLATED) as archive:
        for file in (each for each in folder.rglob("*") if each.is_file()):
            archive.writestr(prefix + file.relative_to(folder).as_posix(), file.read_bytes())
        for name, data in extra:
            archive.writestr(name, data)
    return path


def test_a_built_pack_installs_in_an_empty_home_and_flies(cli, folder, home):
    built = cli("pack", "build", folder, "--json").json
    assert (built["missions"], built["records"], built["theatres"]) == (["hop"], ["gull"], ["atoll"])
    assert not list(home.iterdir())
    assert cli("pack", "install", built["path"]).status == 0
    assert {path.relative_to(home).parts[:2] for path in home.glob("*/*")} == {("packs", "isles")}
    assert "[red]Isles[/]" in cli("pack", "list").out
    flown = cli("run", "HOP", "--json").json
    assert (flown["outcome"], flown["aircraft"]) == ("success", "gull")
    assert cli("pack", "remove", "ISLES").status == 0
    assert cli("pack", "list", "--json").json == []
    assert "no mission is called" in cli("run", "hop").refusal


def test_a_packs_theatre_keeps_its_airfields(cli, folder):
    (airfields := folder / "theatres" / "atoll" / "airfields").mkdir()
    helipads = 'helipads = [{ name = "Roof", at_m = [0, 0] }]'
    (airfields / "KEY.toml").write_text(f'format = 1\nname = "Key"\nx_m = 900\ny_m = 900\n{helipads}\n')
    airfields.with_name("preview.png").touch()
    result = cli("pack", "install", zipped(folder))
    assert result.status == 0 and "preview.png" not in result.err
    assert [each["id"] for each in cli("theatre", "info", "atoll", "--json").json["airfields"]] == ["KEY"]


def test_check_takes_a_pack_by_its_folder_its_manifest_or_its_zip(cli, folder, home):
    for path in (folder, folder / "pack.toml", zipped(folder)):
        checked = cli("check", path, "--json").json
        assert (checked["kind"], checked["missions"]) == ("pack", ["hop"])
    assert not list(home.iterdir())
    assert "name one of its missions" in cli("check", folder, "--plot", "map.png").refusal
    (folder / "techref" / "gull.toml").unlink()
    assert re.search(r"my pack.missions.hop\.toml: line \d+, player\.aircraft", cli("check", folder).refusal)


def test_a_mission_still_finds_the_files_that_it_names_with_capitals(cli, folder):
    (folder / "theatres" / "atoll").rename(folder / "theatres" / "Île")
    (folder / "techref" / "gull.toml").rename(folder / "techref" / "Gull.toml")
    write_mission(folder / "missions", ("cumberland", "../theatres/Île"), ("uh-60a", "../techref/Gull.toml"))
    assert cli("pack", "install", folder).status == 0
    assert Simulation.load("hop").scenario.aircraft_id == "gull"


def test_an_author_flies_and_restores_a_packs_mission_where_it_lies(folder):
    sim = Simulation.load(folder / "missions" / "hop.toml")
    assert Simulation.restore(sim.snapshot()).digest() == sim.digest()


def test_a_zip_of_the_folder_itself_with_a_desktops_litter_installs(cli, folder):
    extra = [("__MACOSX/._x", b""), ("isles/.DS_Store", b""), ("isles\\notes.docx", b"")]
    result = cli("pack", "install", zipped(folder, extra, "isles/"), "--json")
    assert result.json["missions"] == ["hop"]
    assert "left out, as a pack has no place for them: notes.docx" in result.err


def link():
    info = zipfile.ZipInfo("missions/link.toml")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../stray.toml", "leads out"),
        ("techref/../../../stray.toml", "leads out"),
        ("techref\\..\\..\\..\\stray.toml", "leads out"),
        ("ABSOLUTE", "leads out"),
        ("C:stray.toml", "leads out"),
        ("missions/nul.toml", "rename it"),
        ("missions/HOP.toml", "letter case"),
        (link(), "no links"),
    ],
    ids=str,
)
def test_a_name_that_could_lead_elsewhere_is_refused_and_nothing_is_written(
    name, cause, cli, folder, home, tmp_path
):
    path = zipped(folder, [(str(tmp_path / "stray.toml") if name == "ABSOLUTE" else name, b"format = 1")])
    assert cause in cli("pack", "install", path).refusal
    assert not [*home.iterdir(), *tmp_path.rglob("stray.toml"), *home.parent.glob("stray.toml")]


@pytest.mark.parametrize("pack_id", ["../up", "a/b", ".", "con"])
def test_an_id_must_be_fit_to_name_a_folder(pack_id, cli, folder, home):
    (folder / "pack.toml").write_text(MANIFEST.replace("Isles", pack_id, 1))
    assert "line 2, id" in cli("pack", "install", folder).refusal
    assert not list(home.iterdir())


def test_a_pack_must_hold_all_that_it_needs(cli, folder, home, tmp_path):
    (home / "techref").mkdir()
    (folder / "techref" / "gull.toml").rename(home / "techref" / "gull.toml")
    write_mission(folder / "missions", ("uh-60a", "../../mine.toml"), name="two.toml")
    write_variant(tmp_path)
    result = cli("pack", "build", folder)
    assert "has 2 faults" in result.refusal
    assert f"{folder / 'missions' / 'hop.toml'}: line 19, player.aircraft: no aircraft" in result.err
    assert "is outside the pack" in result.err
    assert not list(tmp_path.glob("*.zip"))


def test_a_pack_never_changes_what_an_id_means(cli, folder, home):
    write_mission(home / "missions")
    assert "its mission 'hop' has the id of one of your own" in cli("pack", "install", folder).refusal
    write_variant(folder / "techref", name="uh-60a")
    assert "its record 'uh-60a' has the id of one that is shipped" in cli("pack", "install", folder).refusal


def test_an_installed_pack_is_replaced_only_on_request_and_only_by_a_sound_one(cli, folder, home):
    cli("pack", "install", folder)
    (folder / "pack.toml").write_text(f'{MANIFEST}version = "2"')
    assert "--replace" in cli("pack", "install", folder).refusal
    broken = zipped(folder, [("missions/bad.toml", b"format = ")])
    assert "bad.toml" in cli("pack", "install", broken, "--replace").refusal
    assert [each["version"] for each in cli("pack", "list", "--json").json] == ["1"]
    cli("pack", "install", folder, "--replace")
    assert [each["version"] for each in cli("pack", "list", "--json").json] == ["2"]
    assert [each.name for each in (home / "packs").iterdir()] == ["isles"]


def test_what_is_too_big_damaged_or_no_pack_is_refused_in_words(cli, folder):
    many = zipped(folder, [(f"models/{number}.bin", b"") for number in range(2001)])
    assert "limit of 2,000" in cli("pack", "install", many).refusal
    Path("cut.zip").write_bytes(zipped(folder).read_bytes()[:-30])
    assert "cut short" in cli("pack", "install", "cut.zip").refusal
    assert "not a pack" in cli("pack", "install", folder / "pack.toml").refusal
    assert "no pack.toml" in cli("pack", "install", folder / "missions").refusal
    (folder / "models").mkdir()
    with (folder / "models" / "huge.bin").open("wb") as file:
        file.truncate(257 * 1024 * 1024)
    assert "limit of 256 MB" in cli("pack", "install", folder).refusal
