import csv
import gzip
import re
from pathlib import Path

import numpy as np
import pytest
from authoring import APT_DAT, VALE, fault_of, hills, write_tile
from manual import example

from rotorwash.content.airfields import aptindex
from rotorwash.content.airfields.aptdat import import_airport
from rotorwash.content.scenery.build import build_scenery
from rotorwash.content.scenery.layout import Layout
from rotorwash.content.scenery.scenery import FIELD, cover_at
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.content.theatres.ground import height_at
from rotorwash.content.theatres.theatre import load_theatre

ROOF = "17 40 0 0 XROF Roof\n102 H1 49.4 11.4 0 12 12 2 0 0 0.25 0\n"


def read(tmp_path, data, icao=None, name="apt.dat"):
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return import_airport(tmp_path / name, icao)


def test_an_airport_is_read_in_metres_about_its_middle(tmp_path):
    airport = read(tmp_path, APT_DAT)
    spec = airport.spec
    assert (airport.id, spec.name, airport.elevation_m) == ("XVAL", "Vallée Field", pytest.approx(396.24))
    assert np.array(spec.runways[0].ends_m) == pytest.approx(np.array([[-724.4, 0], [724.4, 0]]), abs=0.2)
    assert [(each.name, each.size) for each in spec.stands] == [("Gate 1", "B"), ("Old ramp", "C")]
    assert [(each.one_way, each.size) for each in spec.taxiways] == [
        (False, "C"),
        (True, "E"),
        (False, "E"),
        (False, "F"),
    ]
    (apron,) = spec.pavements
    assert apron.surface == "concrete" and max(x_m for x_m, _ in apron.outline_m) > 150


@pytest.mark.parametrize(
    "data",
    [
        APT_DAT.replace("\n", "\r\n").encode("utf-8-sig"),
        APT_DAT.replace("\n", "\r").encode("latin-1"),
        APT_DAT.replace(" 49", "\t  49").replace("\n", " \n\n"),
        VALE.rstrip(),
        gzip.compress(APT_DAT.encode()),
    ],
    ids=["windows", "latin-1", "spaced", "bare", "gzipped"],
)
def test_it_reads_the_same_however_it_is_saved(data, tmp_path):
    assert read(tmp_path, data).text == read(tmp_path, APT_DAT).text


@pytest.mark.parametrize("icao", ["XVAL", "xval", "EDXV"])
def test_one_is_picked_from_many_a_piece_at_a_time(icao, tmp_path, monkeypatch):
    monkeypatch.setattr(aptindex, "_CHUNK_BYTES", 97)
    many = ROOF * 3 + VALE + ROOF
    assert read(tmp_path, many.replace("\n", "\r\n"), icao).text == read(tmp_path, APT_DAT).text
    assert "line 10: field 3" in fault_of(read, tmp_path, many.replace("H1 49.50200", "H1 x"), icao)


@pytest.mark.parametrize(
    ("data", "icao", "words"),
    [
        (ROOF + VALE, None, r"holds 2 airports; choose one with --icao:\n  XROF +Roof\n  XVAL +Vallée"),
        (ROOF + VALE, "XVAK", "did you mean 'XVAL'"),
        (APT_DAT[:130] + "\n", None, "line 6: this row of type 100 has only"),
        (APT_DAT[: APT_DAT.index("-5.0 Old") + 2], None, "line 30: it stops in the middle of this line"),
        (APT_DAT.replace("49.50160 011.50000", "48.50160 011.50000"), None, "line 28: this is 111 km out"),
        (APT_DAT.replace("49.50160 011.50000", "nan 011.50000"), None, "line 28: field 2 must be a number"),
        ("<!DOCTYPE html>", None, "a web page"),
        ("", None, "there is no airport"),
    ],
)
def test_a_file_that_will_not_do_says_why(data, icao, words, tmp_path):
    assert re.search(words, fault_of(read, tmp_path, data, icao))


def test_a_file_that_may_be_cut_between_lines_gets_a_warning(tmp_path):
    cut = APT_DAT[: APT_DAT.index("1202")]
    assert "no closing `99`" in read(tmp_path, cut).warnings[0]
    assert read(tmp_path, APT_DAT).warnings == read(tmp_path, VALE + ROOF, "XVAL").warnings == []


def test_an_import_is_centred_on_its_airport_which_is_graded_and_cleared(cli, tmp_path):
    Path("apt.dat").write_text(APT_DAT, encoding="utf-8")
    tile = write_tile(tmp_path / "N49E011.hgt", hills(49, 11))
    made = cli(
        "theatre", "import", tile, "--airport", "apt.dat", "--size-km", 8, "--out", "vale", "--json"
    ).json
    assert [
        (each["id"], each["runways"], each["helipads"], each["stands"]) for each in made["airfields"]
    ] == [("XVAL", 1, 1, 2)]
    assert (made["latitude"], made["longitude"]) == pytest.approx((49.5, 11.5), abs=1e-3)
    theatre = load_theatre("./vale")
    field, scenery = theatre.airfields[0], build_scenery(theatre, load_catalogue(), Layout())
    assert np.ptp(theatre.heights_m[40:45]) > 20 and len(field.network.holds) == 2
    for point in field.network.nodes:
        assert (height_at(scenery.skyline, *point), cover_at(scenery.cover, *point)) == (field.level_m, FIELD)
    assert "XVAL" in cli("check", "vale/airfields/XVAL.toml").out


@pytest.mark.parametrize("more", [[], ["--center=49.2,11.2", "--size-km=5"]])
def test_an_airport_outside_the_terrain_is_refused_and_nothing_is_written(more, cli, tmp_path):
    Path("apt.dat").write_text(APT_DAT if more else APT_DAT.replace(" 49.", " 47."), encoding="utf-8")
    tile = write_tile(tmp_path / "N49E011.hgt", hills(49, 11))
    assert (
        "XVAL is outside the terrain"
        in cli("theatre", "import", tile, "--airport", "apt.dat", "--out", "vale", *more).refusal
    )
    assert not Path("vale").exists()


def test_a_field_with_no_runway_says_that_it_has_no_traffic(cli):
    Path("roof.dat").write_text(ROOF)
    assert "no aeroplane traffic" in cli("airfield", "roof.dat", "--json").json["note"]


def test_the_manuals_airfield_works_on_a_theatre(cli, tmp_path):
    tile = write_tile(tmp_path / "N49E011.hgt", hills(49, 11))
    cli("theatre", "import", tile, "--size-km", 12, "--out", "vale")
    Path("vale/airfields").mkdir()
    Path("vale/airfields/farm.toml").write_text(example("andorra/airfields/farm.toml"))
    assert cli("airfield", "vale", "--aircraft", 2, "--json").json["departures"] == 2


def test_the_real_samples_have_their_counts(samples):
    with (samples / "airports" / "expected.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 40
    for row in rows:
        spec = import_airport(samples / "airports" / row["file"], row["icao"]).spec
        counts = int(row["runways"]), int(row["helipads"]), int(row["stands"]) + int(row["legacy_stands"])
        assert (len(spec.runways), len(spec.helipads), len(spec.stands)) == counts
