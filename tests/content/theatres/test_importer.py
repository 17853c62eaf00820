import gzip
import io
import zipfile

import numpy as np
import pytest
from authoring import fault_of, hills, write_tile

from rotorwash.content.theatres.importer import import_theatre
from rotorwash.content.theatres.projection import Projection
from rotorwash.content.theatres.voids import fill_voids

VOID = -32768
TILE = hills(49, 11).astype(">i2").tobytes()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def imported(*sources, centre=None, size_m=None):
    return import_theatre(sources, "Test", centre and Projection(*centre), size_m)


PACKINGS = {
    "N49E011.hgt": lambda: TILE,
    "n49e011 (1).HGT": lambda: TILE,
    "N49E011.hgt.gz": lambda: gzip.compress(TILE, 1),
    "N49E011.unpacked-by-the-browser.hgt.gz": lambda: TILE,
    "N49E011.SRTMGL3.hgt.zip": lambda: zipped({"N49E011.hgt": TILE}),
    "N49E011.zip": lambda: zipped({"tile.hgt": TILE}),
    "M32.zip": lambda: zipped(
        {"M32/N49E011.hgt": TILE, "__MACOSX/M32/._N49E011.hgt": "x", "readme.txt": "x"}
    ),
}

BROKEN = [
    ("N49E011.hgt", lambda: TILE[:-2], "ends at byte 2,884,800"),
    ("N49E011.hgt", lambda: b"", "ends at byte 0"),
    ("N49E011.hgt", lambda: hills(49, 11).astype("<i2").tobytes(), "big-endian"),
    ("N49E011.hgt", lambda: b"\x80\x00" * 1201**2, "every sample in the chosen area is a void"),
    ("N49E011.hgt.zip", lambda: zipped({"N49E011.hgt": TILE})[:-99], "damaged or cut short"),
    ("N49E011.hgt.gz", lambda: gzip.compress(TILE, 1)[:-4], "damaged or cut short"),
    ("N49E011.hgt.gz", lambda: gzip.compress(bytes(1 << 20), 1) * 2000, "too large"),
    ("N49E011.hgt.zip", lambda: zipped({"N49E011.hgt": "x"}, zipfile.ZIP_BZIP2), "other than deflate"),
    ("N49E011.hgt.zip", lambda: b"<!DOCTYPE html><title>Log in</title>", "a web page"),
    ("photos.zip", lambda: zipped({"a.jpg": "x"}), "holds nothing to import"),
    ("alps.hgt", lambda: TILE, "name it for its south-west corner"),
    ("N49E190.hgt", lambda: TILE, "out of range"),
    ("n49_e011_1arc_v3.tif", lambda: b"II*\0\x08", "the TIFF is damaged"),
    ("notes.txt", lambda: b"x", "not elevation"),
]


@pytest.mark.parametrize("name", PACKINGS)
def test_a_tile_keeps_every_sample_however_it_is_packed(name, tmp_path):
    (tmp_path / name).write_bytes(PACKINGS[name]())
    result = imported(tmp_path / name)
    assert np.array_equal(result.heights_m, hills(49, 11)[::-1])
    assert (result.manifest.latitude, result.manifest.longitude, result.warnings) == (49.5, 11.5, [])


@pytest.mark.parametrize(("name", "content", "words"), BROKEN, ids=[each[2] for each in BROKEN])
def test_a_file_that_is_no_tile_is_named_with_the_cause(name, content, words, tmp_path):
    (tmp_path / name).write_bytes(content())
    message = fault_of(imported, tmp_path / name)
    assert name in message
    assert words in message


def test_a_name_gives_the_south_west_corner_in_the_south_and_west_too(tmp_path):
    manifest = imported(write_tile(tmp_path / "S34W071.hgt", hills(-34, -71))).manifest
    assert (manifest.latitude, manifest.longitude) == (-33.5, -70.5)


@pytest.mark.parametrize(("west", "names"), [(-1, ("W001", "E000")), (179, ("E179", "W180"))])
def test_four_tiles_join_without_a_seam_across_the_equator_and_either_meridian(west, names, tmp_path):
    for south, row in ((-1, "S01"), (0, "N00")):
        for offset, column in enumerate(names):
            write_tile(tmp_path / f"{row}{column}.hgt", hills(south, west + offset))
    (tmp_path / "N40E090.hgt").write_text("far from the centre, so never read")
    heights_m = imported(tmp_path, centre=(0, west + 1), size_m=10_000).heights_m
    assert heights_m.shape == (109, 109)
    assert np.array_equal(heights_m[54:, 54:], hills(0, west + 1)[::-1][:55, :55])
    assert np.array_equal(heights_m[:55, :55], hills(-1, west)[::-1][-55:, -55:])


def test_tiles_of_both_resolutions_join_at_the_finer_and_keep_their_samples(tmp_path):
    write_tile(tmp_path / "N49E011.hgt", hills(49, 11))
    write_tile(tmp_path / "N49E012.hgt", fine := hills(49, 12, 3601))
    result = imported(tmp_path, centre=(49.5, 12), size_m=2000)
    up, across = (side // 2 for side in result.heights_m.shape)
    assert result.manifest.cell_y_m == pytest.approx(30.9, abs=0.1)
    assert np.array_equal(result.heights_m[up, across:], fine[1800, : across + 1])
    assert np.array_equal(result.heights_m[up, : across + 1 : 3], hills(49, 11)[600, -across // 3 - 1 :])


def test_a_square_is_cut_where_the_data_ends_and_says_so(tmp_path):
    result = imported(write_tile(tmp_path / "N49E011.hgt", hills(49, 11)), centre=(49, 11.5), size_m=20_000)
    assert result.warnings == ["the data ends inside the square, so it is cut to 20.0 × 10.0 km"]
    assert np.array_equal(result.heights_m[0], hills(49, 11)[-1, 436:765])


def test_a_centre_off_the_data_names_the_tile_that_is_needed(tmp_path):
    tile = write_tile(tmp_path / "N49E011.hgt", hills(49, 11))
    assert "is in tile S34W071" in fault_of(lambda: imported(tile, centre=(-33.5, -70.5)))


def test_tiles_that_span_too_much_are_refused_before_any_is_read(tmp_path):
    for name in ("N49E011.hgt", "N10E011.hgt"):
        (tmp_path / name).touch()
    assert "the limit is 250 km" in fault_of(imported, tmp_path)


def test_a_missing_tile_is_open_sea_beside_sea_and_an_error_beside_land(tmp_path):
    for name in ("N00E000.hgt", "N01E000.hgt", "N00E001.hgt"):
        write_tile(tmp_path / name, np.zeros((1201, 1201), np.int16))
    result = imported(tmp_path, centre=(1, 1), size_m=5000)
    assert result.warnings == ["there is no tile N01E001, so that square is taken for open sea"]
    assert (result.voids_filled, result.heights_m.any()) == (0, False)
    write_tile(tmp_path / "N00E001.hgt", hills(0, 1))
    assert "tile N01E001 is missing" in fault_of(lambda: imported(tmp_path, centre=(1, 1), size_m=5000))


def test_a_void_on_a_slope_is_filled_with_the_slope(tmp_path):
    slope = np.add.outer(np.arange(1201), 2 * np.arange(1201)).astype(np.int16)
    holed = slope.copy()
    holed[500:540, 600:650], holed[7, 7], holed[9, 9] = VOID, -9999, 25_000
    result = imported(write_tile(tmp_path / "N49E011.hgt", holed))
    assert result.voids_filled == 2002
    assert np.array_equal(result.heights_m, slope[::-1])


def test_a_huge_void_at_the_edge_is_filled_with_no_cliff_and_no_new_extreme():
    slope = np.add.outer(np.arange(401.0), np.arange(401.0)).astype(np.float32)
    heights_m = slope.copy()
    heights_m[20:380, 100:] = np.nan
    known = ~np.isnan(heights_m)
    fill_voids(heights_m)
    assert np.array_equal(heights_m[known], slope[known])
    assert 0 <= heights_m.min() <= heights_m.max() <= 800
    assert max(np.abs(np.diff(heights_m, axis=axis)).max() for axis in (0, 1)) < 6


def test_deep_sea_floor_is_raised_with_a_warning_and_noise_at_the_coast_is_kept(tmp_path):
    sea = np.full((1201, 1201), -45, np.int16)
    sea[:10] = -4000
    result = imported(write_tile(tmp_path / "N49E011.hgt", sea))
    assert set(np.unique(result.heights_m)) == {-500, -45}
    assert "sea floor" in result.warnings[0]
