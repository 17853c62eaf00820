"""A short form of `python -m benchmarks.fuzz`, and a test for each kind of fault that it has found."""

import ctypes
import sys
import tomllib

import numpy as np
import pytest
import tomli_w
from authoring import APT_DAT, CATALOGUE_HEAD, fault_of
from msgspec import Raw, msgpack

from rotorwash import Simulation
from rotorwash.app.controls.file import controls_path, load_controls
from rotorwash.app.controls.kits import Controls
from rotorwash.app.shell.settings import Settings, load_settings, settings_path
from rotorwash.base.errors import InputError
from rotorwash.content.airfields.alone import on_a_plain
from rotorwash.content.airfields.aptdat import import_airport
from rotorwash.content.checks.files import check_file
from rotorwash.content.missions.mission import find_mission
from rotorwash.content.theatres.cover import BARE
from rotorwash.content.theatres.importer import import_theatre
from rotorwash.content.theatres.saving import save_theatre
from rotorwash.content.theatres.theatre import Manifest, load_theatre

if sys.platform != "linux":
    pytest.skip("the caps on time and memory are Linux's", allow_module_level=True)

from benchmarks.fuzz import cases, seeds
from benchmarks.fuzz.readers import READERS, Reader

pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")


@pytest.fixture(scope="module")
def seeded_home(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


@pytest.mark.parametrize("name", READERS)
def test_each_damaged_file_loads_and_works_or_gets_one_clear_message(name, seeded_home):
    numbers = range(READERS[name].usual_cases // 80 + 1)
    results = list(cases.run_cases(name, numbers, 1, seeded_home))
    assert [each for each in results if each.is_finding] == []
    assert [each.number for each in results] == list(numbers)


def refuse(*fault):
    raise InputError(*fault)


@pytest.mark.parametrize(
    ("misdeed", "verdict"),
    [
        (lambda: sum(range(10**12)), "over the cap on time"),
        (lambda: bytearray(2 * cases.CAP_BYTES), "MemoryError"),
        (lambda: ctypes.string_at(0), "the worker died"),
        (lambda: {}["key"], "KeyError"),
        (lambda: refuse("", "", "wrong"), "a message with no file"),
        (lambda: refuse("a.txt", "", "\x1b[2J"), "a message with control characters"),
    ],
)
def test_the_harness_finds_a_reader_that_misbehaves_and_goes_on(misdeed, verdict, home, monkeypatch):
    reader = Reader(
        lambda _: [{"a.txt": b"sound"}], lambda path: path.read_bytes() == b"sound" or misdeed(), 2
    )
    monkeypatch.setitem(READERS, "faulty", reader)
    monkeypatch.setattr(cases, "CAP_S", 0.2)
    results = list(cases.run_cases("faulty", range(4), 1, home))
    findings = [each.verdict for each in results if each.is_finding]
    assert len(results) == 4 and findings and all(each.startswith(verdict) for each in findings)


@pytest.fixture(scope="module")
def hovering():
    return Simulation.trimmed("oh-6a")


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda stored: stored.update(format=0), "format: must be a whole number"),
        (lambda stored: stored["state"]["mission"].update({"\x1b" + "x" * 5000: 1}), "unknown field `xx"),
        (
            lambda stored: stored["scenario"]["catalogue"]["foliage"].pop("oak"),
            "scenario: no foliage is called",
        ),
        (lambda stored: stored["scenario"]["catalogue"]["skill"].update({7: {}}), "keys is not text"),
        (
            lambda stored: stored["scenario"]["catalogue"].update(x=Raw(b"\x91" * 400 + b"\1")),
            "nested",
        ),
    ],
)
def test_a_forged_snapshot_gets_a_short_message_that_names_it(edit, words, hovering):
    edit(stored := msgpack.decode(hovering.snapshot()))
    message = fault_of(Simulation.restore, msgpack.encode(stored))
    assert message.startswith("snapshot") and words in message
    assert message.isprintable() and len(message) < 300


@pytest.mark.parametrize("text", ["", "# Nothing yet\n", "\ufeff\r\n", "[keys]\n"])
def test_settings_and_controls_may_leave_out_every_key(text):
    controls_path().write_text(text, encoding="utf-8")
    settings_path().write_text(text.replace("keys", "window"), encoding="utf-8")
    assert load_settings() == Settings()
    assert load_controls().keyboard.buttons == Controls().keyboard.buttons


@pytest.mark.parametrize(("path", "load"), [(settings_path, load_settings), (controls_path, load_controls)])
def test_newer_settings_and_controls_say_so(path, load):
    path().write_text("format = 2\nunheard_of = 1\n")
    assert "line 1, format: version 2 needs a newer Rotorwash" in fault_of(load)


def test_an_airport_at_the_pole_has_a_place_in_degrees(tmp_path):
    (path := tmp_path / "apt.dat").write_text("17 9300 0 0 XPOL Pole\n102 H1 -90 0 0 12 12 2 0 0 0.25 0\n")
    assert on_a_plain(import_airport(path, None), path).projection.to_degrees(100.0, 0.0)[0] == -90.0


@pytest.mark.parametrize(("encoding", "space"), [("utf-16", " "), ("cp1252", " "), ("utf-8", "\u00a0")])
def test_an_apt_dat_from_notepad_or_a_web_page_is_the_same_airport(encoding, space, tmp_path):
    (path := tmp_path / "apt.dat").write_text(APT_DAT, encoding="utf-8")
    clean = import_airport(path, None)
    path.write_text(APT_DAT.replace(" ", space), encoding=encoding, newline="\r\n")
    assert import_airport(path, None) == clean


def theatre_with(folder, cell_y_m=500.0, **airfield):
    manifest = Manifest(title="Flat", latitude=0, longitude=0, cell_x_m=500, cell_y_m=cell_y_m, cover=BARE)
    field = {"format": 1, "name": "X", "x_m": 0, "y_m": 0, "runways": [{"ends_m": [[0, 0], [900, 0]]}]}
    more = {"airfields/X.toml": tomli_w.dumps(field | airfield).encode()}
    save_theatre(folder, manifest, np.zeros((9, 9), np.float32), more)
    return str(folder)


def test_an_airfield_whose_taxiways_all_cross_is_refused_before_they_are_joined(tmp_path):
    taxiways = [{"points_m": [[each, 100], [600 - each, 700]]} for each in range(600)]
    assert "X.toml: taxiways: too crowded" in fault_of(
        load_theatre, theatre_with(tmp_path, taxiways=taxiways)
    )


def test_cells_like_needles_are_refused_in_a_theatre_and_on_import(tmp_path):
    assert "cell_x_m: its cells are 500 by 1 m" in fault_of(
        load_theatre, theatre_with(tmp_path, cell_y_m=1.0)
    )
    (path := tmp_path / "a.asc").write_text(
        "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 900\ndx 0.1\ndy 9\n1 2 3 4"
    )
    assert "a.asc: its cells are 0.1 by 9 m" in fault_of(import_theatre, [path], "Test")


def test_elevation_that_is_too_wide_is_named(tmp_path):
    (path := tmp_path / "a.asc").write_text("ncols 99\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 9000\n")
    assert "a.asc: the theatre would be 882 km across" in fault_of(import_theatre, [path], "Test")


def test_samples_that_lie_on_top_of_each_other_are_refused(tmp_path):
    header = "ncols 2\nnrows 2\nxllcorner 11\nyllcorner 49\ncellsize 1e-300\n"
    (path := tmp_path / "a.asc").write_text(f"{header}1 2 3 4")
    assert fault_of(import_theatre, [path], "Test").endswith("its samples have no size")


def test_an_error_of_gdals_own_is_a_damaged_tiff(tmp_path, monkeypatch):
    import rasterio

    (path := tmp_path / "a.tif").write_bytes(seeds.geotiffs(tmp_path)[0]["a.tif"])

    def fail(*_arguments, **_options):
        raise rasterio._err.CPLE_AppDefinedError(3, 1, "Key 0 of unknown type.")

    monkeypatch.setattr(rasterio, "open", fail)
    assert "a.tif: the TIFF is damaged" in fault_of(import_theatre, [path], "Test")


def test_decoys_that_outweigh_their_aircraft_are_refused(tmp_path):
    text = f'{CATALOGUE_HEAD}[countermeasure.chaff]\nbased_on = "chaff"\ncarried_kg = 20000\n'
    (path := tmp_path / "heavy.toml").write_text(text)
    with pytest.raises(InputError, match=r"heavy\.toml: line 3.*its decoys weigh"):
        check_file(path)


def test_an_escort_of_units_that_have_a_fault_is_refused_for_that_fault(tmp_path):
    mission = tomllib.loads(find_mission("big-push").read_text("utf-8"))
    mission["units"] = [{"type": ["nothing"], "spacing_km": 0.01}]
    (path := tmp_path / "bare.toml").write_text(tomli_w.dumps(mission))
    with pytest.raises(InputError, match=r"bare\.toml: line \d+.*units"):
        check_file(path)
