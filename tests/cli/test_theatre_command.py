import csv

import pytest
from authoring import hills, write_mission, write_tile
from PIL import Image


@pytest.fixture
def tile(tmp_path):
    return write_tile(tmp_path / "N49E011.hgt", hills(49, 11))


@pytest.fixture
def no_preview(monkeypatch):
    """Drawing it is most of an import's time."""
    monkeypatch.setattr("rotorwash.maps.preview.theatre_preview", lambda *_: b"")


def cut(cli, tile, out, *more):
    return cli("theatre", "import", tile, "--out", out, "--center=49.25,11.75", "--size-km", 12, *more)


def test_an_imported_theatre_is_where_it_was_asked_for_and_takes_a_mission(cli, tile, tmp_path):
    result = cut(cli, tile, "maps/franken", "--json")
    assert "Reading N49E011" in result.err
    assert (result.json["title"], result.json["latitude"], result.json["longitude"]) == (
        "franken",
        49.25,
        11.75,
    )
    assert result.json["size_km"] == pytest.approx([12, 12], abs=0.2)
    info = cli("theatre", "info", "maps/franken", "--at=49.26,11.76", "--json").json
    assert (info["elevation_m"], info["airfields"]) == (hills(49, 11)[888, 912], [])
    mission = write_mission(tmp_path / "maps", ("cumberland", "franken"))
    assert cli("check", mission, "--json").json["theatre"] == info["theatre"]


def test_a_folder_named_like_a_shipped_theatre_is_still_the_one_described(cli, tile, no_preview):
    assert "49.25000, 11.75000" in cut(cli, tile, "cumberland").out


def test_importing_again_replaces_a_theatre_and_keeps_the_files_beside_it(cli, tile, tmp_path, no_preview):
    assert cut(cli, tile, "vale").status == 0
    (tmp_path / "vale/notes.txt").write_text("mine")
    assert cut(cli, tile, "vale", "--title", "Second", "--json").json["title"] == "Second"
    assert (tmp_path / "vale/notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["heights.npy", "theatre.toml"])
def test_a_file_that_is_no_part_of_a_theatre_is_never_overwritten(name, cli, tile, tmp_path):
    (tmp_path / name).write_text('play = "Hamlet"')
    assert "would be overwritten" in cut(cli, tile, ".").refusal
    assert (tmp_path / name).read_text() == 'play = "Hamlet"'


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--center=49.5"], "--center: must be 2 finite numbers"),
        (["--center=nan,11"], "--center: must be 2 finite numbers"),
        (["--center=111,49"], "latitude up to ±90"),
        (["--center=11.5,49.5"], "is in tile N11E049"),
        (["--size-km=nan"], "--size-km"),
        (["--size-km=0"], "--size-km"),
        (["--size-km=251"], "--size-km"),
        (["--title= "], "--title"),
        (["--airport", "apt.dat"], "apt.dat: there is no such file"),
        (["absent.hgt"], "absent.hgt: there is no such file"),
    ],
)
def test_a_refused_import_writes_nothing(arguments, words, cli, tile, tmp_path):
    assert words in cli("theatre", "import", tile, "--out", "vale", *arguments).refusal
    assert list(tmp_path.iterdir()) == [tile]


def test_info_describes_a_theatre_and_draws_it(cli, tmp_path):
    assert "236 to 1,076 m" in cli("theatre", "info", "Cumberland", "--plot", "map.png").out
    with Image.open(tmp_path / "map.png") as picture:
        assert len(picture.getcolors(1 << 24)) > 5000


def test_info_refuses_a_point_off_the_map(cli):
    assert (
        "off the map, which covers latitude 36.4" in cli("theatre", "info", "cumberland", "--at=0,0").refusal
    )


@pytest.mark.parametrize("name", ["N49E011.hgt.zip", "N16W062.hgt", "N42E001.hgt.zip"])
def test_a_real_tile_has_the_heights_that_another_reader_found(name, cli, samples, no_preview):
    with (samples / "terrain/expected.csv").open() as file:
        (row,) = (each for each in csv.DictReader(file) if each["file"] == name)
    made = cli("theatre", "import", samples / "terrain" / name, "--out", "real", "--json").json
    found = (made["lowest_m"], made["highest_m"], made["voids_filled"])
    assert found == tuple(float(row[key]) for key in ("min", "max", "nodata_cells"))
    for n in "123":
        info = cli("theatre", "info", "real", f"--at={row['lat' + n]},{row['lon' + n]}", "--json").json
        assert info["elevation_m"] == pytest.approx(float(row["elev" + n]), abs=0.02)
    south_west = f"--at={round(float(row['south']))},{round(float(row['west']))}"
    assert cli("theatre", "info", "real", south_west).status == 0
