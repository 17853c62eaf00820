import csv
import gzip
import io
import sys
import zipfile

import numpy as np
import pytest
import rasterio
from authoring import fault_of, hills, write_tile
from PIL import Image
from rasterio.transform import Affine
from rasterio.warp import transform

from rotorwash.content.theatres.ground import build_ground, height_at
from rotorwash.content.theatres.importer import import_theatre
from rotorwash.content.theatres.projection import Projection
from rotorwash.content.theatres.theatre import Theatre

NORTH_FIRST = hills(49, 11)[:60, :80].astype(np.float32)
STEP = 1 / 1200
HEADER = f"ncols 80\nnrows 60\nxllcorner 11\nyllcorner 49\ncellsize {STEP:.14f}\nNODATA_value -9999\n"
ESRI = HEADER + "".join(" ".join(f"{each:.1f}" for each in row) + "\n" for row in NORTH_FIRST)


def imported(*sources, centre=None, size_m=None, range_m=None):
    return import_theatre(sources, "Test", centre and Projection(*centre), size_m, height_range_m=range_m)


def height_m(result, latitude, longitude):
    theatre = Theatre("", result.manifest, result.heights_m)
    point_m = theatre.projection.to_metres(latitude, longitude)
    assert theatre.contains(*point_m)
    return height_at(build_ground(theatre), *point_m)


def tiff(path, heights, crs="EPSG:4326", placed=None, unit=None, **profile):
    placed = placed or Affine(STEP, 0, 11, 0, -STEP, 49 + 60 * STEP)
    bands = heights.reshape(-1, *heights.shape[-2:])
    shape = dict(zip(("count", "height", "width"), bands.shape, strict=True))
    with rasterio.open(
        path, "w", "GTiff", crs=crs, transform=placed, dtype=bands.dtype, **shape, **profile
    ) as file:
        file.write(bands)
        if unit:
            file.units = (unit,)
    return path


def zipped(**members) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name.replace("_", "."), data)
    return buffer.getvalue()


def png(samples) -> bytes:
    Image.fromarray(samples).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


SAVINGS = {
    "plain.asc": ESRI.encode(),
    "windows.ASC": b"\xef\xbb\xbf" + ESRI.replace("\n", "\r\n").encode(),
    "notepad.txt": ESRI.encode("utf-16"),
    "mac.asc": ESRI.replace("\n", "\r").encode(),
    "capitals.asc": ESRI.upper().replace(" ", "\t").encode(),
    "commas.asc": ESRI.replace(".", ",").encode(),
    "one-line.asc": (HEADER + ESRI.removeprefix(HEADER).replace("\n", " ")).encode(),
    "centres.asc": ESRI.replace("xllcorner 11", f"xllcenter {11 + STEP / 2}").encode(),
    "packed.asc.gz": gzip.compress(ESRI.encode()),
    "packed.zip": zipped(dem_asc=ESRI, dem_prj='GEOGCS["GCS_WGS_1984"]'),
}


@pytest.mark.parametrize("name", SAVINGS)
def test_an_esri_grid_keeps_its_samples_however_it_is_saved(name, tmp_path):
    (tmp_path / name).write_bytes(SAVINGS[name])
    result = imported(tmp_path / name)
    assert np.array_equal(result.heights_m, NORTH_FIRST[::-1]) and result.warnings == []
    assert (result.manifest.latitude, result.manifest.longitude) == pytest.approx(
        (49 + 30 * STEP, 11 + 40 * STEP)
    )


def test_geotiffs_in_degrees_join_without_a_seam_and_keep_their_samples(tmp_path):
    tiff(tmp_path / "west.tif", NORTH_FIRST[:, :50])
    tiff(
        tmp_path / "east.tif",
        NORTH_FIRST[:, 50:],
        placed=Affine(STEP, 0, 11 + 50 * STEP, 0, -STEP, 49 + 60 * STEP),
    )
    (tmp_path / "east.zip").write_bytes(zipped(east_tif=(tmp_path / "east.tif").read_bytes()))
    (tmp_path / "east.tif").unlink()
    assert np.array_equal(imported(tmp_path).heights_m, NORTH_FIRST[::-1])


def rolling_m(latitude, longitude):
    return 900 + 300 * np.sin(150 * np.asarray(latitude)) * np.cos(110 * np.asarray(longitude))


@pytest.mark.parametrize(
    ("crs", "centre", "cell", "turn_deg"),
    [
        ("EPSG:32632", (46.5, 11.8), 30, 0),
        ("EPSG:2056", (46.8, 8.2), 25, 20),
        ("EPSG:3857", (-41.2, 174.8), 60, 0),
        ("EPSG:2227", (37.4, -122.1), 100, 0),
        ("EPSG:3413", (70.0, 20.0), 32, 0),
        ("EPSG:32760", (-16.8, 180.0), 30, 0),
    ],
)
def test_a_geotiff_in_any_projection_puts_each_height_in_its_place(crs, centre, cell, turn_deg, tmp_path):
    (x,), (y,) = transform("EPSG:4326", crs, [centre[1]], [centre[0]])
    placed = (
        Affine.translation(x, y)
        @ Affine.rotation(turn_deg)
        @ Affine(cell, 0, -60 * cell, 0, -cell, 50 * cell)
    )
    columns, rows = np.meshgrid(np.arange(120) + 0.5, np.arange(100) + 0.5)
    longitudes, latitudes = transform(crs, "EPSG:4326", *(placed @ (columns.ravel(), rows.ravel())))
    heights = rolling_m(latitudes, np.mod(longitudes, 360)).reshape(100, 120).astype(np.float32)
    result = imported(tiff(tmp_path / "dem.tif", heights, crs, placed))
    for north, east in ((0, 0), (0.005, -0.004), (-0.004, 0.006)):
        latitude, longitude = centre[0] + north, centre[1] + east
        assert height_m(result, latitude, longitude) == pytest.approx(
            rolling_m(latitude, longitude % 360), abs=0.3
        )
    assert result.voids_filled == 0


def test_an_esri_grid_takes_its_projection_from_the_file_beside_it(tmp_path):
    text = ESRI.replace("corner 11", "corner 500000").replace("corner 49", "corner 5000000")
    (grid := tmp_path / "dem.asc").write_text(text.replace(f"{STEP:.14f}", "30"))
    adrift = imported(grid, centre=(10, 20))
    assert (adrift.manifest.latitude, adrift.manifest.cell_x_m) == pytest.approx((10, 30))
    assert "has no .prj" in adrift.warnings[0] and np.array_equal(adrift.heights_m, NORTH_FIRST[::-1])
    (tmp_path / "DEM.PRJ").write_text(rasterio.CRS.from_epsg(32632).to_wkt())
    assert imported(grid).manifest.longitude == pytest.approx(9.015, abs=0.001)


def test_heights_in_feet_become_metres(tmp_path):
    result = imported(tiff(tmp_path / "dem.tif", NORTH_FIRST, unit="ft"))
    assert result.heights_m == pytest.approx(0.3048 * NORTH_FIRST[::-1], abs=0.01)


@pytest.mark.parametrize("mark", [-32768, 32767, -9999, -1, 0, np.nan, -3.4e38])
def test_each_mark_of_a_void_is_filled_from_its_rim(mark, tmp_path):
    holed = NORTH_FIRST.copy()
    holed[20:23, 30:33] = mark
    result = imported(tiff(tmp_path / "dem.tif", holed, nodata=mark if mark in (0, -1) else None))
    assert result.voids_filled == 9 and np.abs(result.heights_m - NORTH_FIRST[::-1]).max() < 15


@pytest.mark.parametrize(("sea_m", "level_m"), [(0.0, 0.0), (np.nan, 0.0), (-2000.0, 0.0), (-40.0, None)])
def test_the_sea_is_found_as_zero_as_a_void_or_as_its_floor_and_low_land_is_left_dry(
    sea_m, level_m, tmp_path
):
    coast = np.tile(3.0 * (np.arange(80, dtype=np.float32) - 30), (60, 1))
    coast[coast <= 0] = sea_m
    result = imported(tiff(tmp_path / "dem.tif", coast))
    assert result.manifest.cover.sea_level_m == level_m and result.heights_m[:, :30].max() <= 0
    assert ("sea_level_m" in "".join(result.warnings)) == (level_m is None)


def test_a_void_beside_high_ground_is_no_sea(tmp_path):
    clipped = NORTH_FIRST + 200
    clipped[:, :20] = np.nan
    result = imported(tiff(tmp_path / "dem.tif", clipped))
    assert result.manifest.cover.sea_level_m is None and result.heights_m.min() > 100


def test_a_survey_finer_than_a_theatre_is_thinned_and_says_so(tmp_path):
    slope = np.tile(0.1 * np.arange(900, dtype=np.float32) + 100, (900, 1))
    result = imported(
        tiff(tmp_path / "lidar.tif", slope, "EPSG:32632", Affine(1, 0, 500_000, 0, -1, 5_000_000))
    )
    assert result.manifest.cell_x_m == pytest.approx(5, abs=0.01) and "thinned" in result.warnings[0]
    assert height_m(result, result.manifest.latitude, 9.005) == pytest.approx(139.3, abs=0.4)


def test_a_png_takes_its_size_and_its_heights_from_the_user(tmp_path):
    (picture := tmp_path / "hills.png").write_bytes(png((NORTH_FIRST * 40).astype(np.uint16)))
    result = imported(picture, centre=(45.8, 6.9), size_m=7900, range_m=(100, 100 + 65535 / 40))
    assert result.heights_m == pytest.approx(100 + NORTH_FIRST[::-1], abs=0.01)
    assert (result.manifest.cell_x_m, result.manifest.latitude, result.warnings) == (
        pytest.approx(100),
        pytest.approx(45.8),
        [],
    )
    assert "--size-km K, its width, and --height-range-m" in fault_of(imported, picture)


BROKEN = [
    ("a.asc", ESRI[:-300].encode(), "line 66: it ends after"),
    ("a.asc", (ESRI + "5").encode(), "more heights than the 80 by 60"),
    ("a.asc", ESRI.replace("\n", "\nx ", 8).replace("\nx ", "\n", 7).encode(), "line 9: 'x' is not a number"),
    ("a.asc", ESRI.replace("cellsize", "celsize").encode(), "line 5: there is no key 'celsize'"),
    ("a.asc", ESRI.replace("nrows 60\n", "").encode(), "there is no `nrows`"),
    ("a.asc", ESRI.replace("nrows 60", "nrows 1e9").encode(), "the limit for this format"),
    ("a.asc", ESRI.replace("nrows 60", "nrows inf").encode(), "must be a finite number"),
    ("a.asc", ESRI.replace(f"{STEP:.14f}", "0").encode(), "must be above 0"),
    ("a.asc", b"", "the file is empty"),
    ("a.tif", b"<!DOCTYPE html>", "a web page"),
    ("a.png", png(NORTH_FIRST.astype(np.uint16))[:60], "damaged or cut short"),
    ("a.png", png(np.arange(48, dtype=np.uint8).reshape(4, 4, 3)), "in colour"),
]


@pytest.mark.parametrize(("name", "content", "words"), BROKEN, ids=[each[2] for each in BROKEN])
def test_a_broken_raster_is_named_with_the_cause(name, content, words, tmp_path):
    (tmp_path / name).write_bytes(content)
    keys = {"size_m": 5000, "range_m": (0, 100)} if name == "a.png" else {}
    message = fault_of(lambda: imported(tmp_path / name, **keys))
    assert name in message and words in message


@pytest.mark.filterwarnings("ignore")
def test_a_tiff_that_is_no_use_says_why(tmp_path, monkeypatch):
    good = tiff(tmp_path / "good.tif", NORTH_FIRST)
    (cut := tmp_path / "cut.tif").write_bytes(good.read_bytes()[:9000])
    wide = tiff(tmp_path / "wide.tif", NORTH_FIRST, placed=Affine(0.05, 0, 11, 0, -0.05, 50))
    assert "damaged or cut short" in fault_of(imported, cut)
    assert "does not say where it is" in fault_of(
        imported, tiff(tmp_path / "bare.tif", NORTH_FIRST, crs=None)
    )
    assert "is a picture" in fault_of(imported, tiff(tmp_path / "photo.tif", np.zeros((3, 9, 9), np.uint8)))
    assert "the limit is 250 km" in fault_of(imported, wide)
    assert "outside the data, which covers latitude 49.0004" in fault_of(
        lambda: imported(good, centre=(11, 49))
    )
    assert "cannot be joined to SRTM" in fault_of(
        imported, good, write_tile(tmp_path / "N49E011.hgt", hills(49, 11))
    )
    monkeypatch.setitem(sys.modules, "rasterio", None)
    assert "GeoTIFF needs the `geo` extra. Install it with: " in fault_of(imported, good)


def test_an_archive_that_unpacks_past_a_gigabyte_is_refused_unread(tmp_path):
    data = bytearray(zipped(dem_asc=ESRI))
    size_at = data.rindex(b"PK\x01\x02") + 24
    data[size_at : size_at + 4] = (1_200_000_000).to_bytes(4, "little")
    (tmp_path / "huge.zip").write_bytes(data)
    assert "unpacks to 1.2 GB, and the limit is 1 GB" in fault_of(imported, tmp_path / "huge.zip")


def test_the_real_samples_have_their_heights(samples):
    with (samples / "terrain" / "expected.csv").open() as file:
        rows = [each for each in csv.DictReader(file) if each["file"].endswith((".tif", ".asc"))]
    assert len(rows) == 4
    for row in rows:
        result = imported(samples / "terrain" / row["file"])
        with rasterio.open(samples / "terrain" / row["file"]) as source:
            heights = source.read(1, masked=True)
        for point in "123":
            down, across = int(row[f"row{point}"]), int(row[f"col{point}"])
            relief_m = np.ptp(heights[max(down - 1, 0) : down + 2, across - 1 : across + 2].compressed())
            error_m = height_m(result, float(row[f"lat{point}"]), float(row[f"lon{point}"])) - float(
                row[f"elev{point}"]
            )
            assert abs(error_m) <= 0.25 * relief_m + 0.05
