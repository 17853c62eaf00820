"""GeoTIFF, and the projections of other formats. These alone need rasterio."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np

from rotorwash.base.errors import InputError
from rotorwash.base.extras import needs_extra
from rotorwash.base.reading import legible
from rotorwash.base.units import FOOT
from rotorwash.content.theatres.archives import Source
from rotorwash.content.theatres.rasters.raster import (
    Numbers,
    Placement,
    Raster,
    in_degrees,
    require_a_grid,
)
from rotorwash.content.theatres.voids import Grid

Affine = tuple[float, float, float, float, float, float]
"""x = a·column + b·row + c, and y = d·column + e·row + f, from the first sample's outer corner."""

_WGS_84 = "EPSG:4326"
# A datum that is off by less than this is taken for WGS 84, so that the samples can be kept.
_SAME_DEGREES = 2e-5


def open_geotiff(source: Source) -> Raster:
    with _opened(source) as file:
        require_a_grid(source, *file.shape)
        if (
            file.count > 2
            or "palette" in (each.name for each in file.colorinterp)
            or "complex" in file.dtypes[0]
        ):
            raise source.error("this is a picture, and not elevation, which has one band of heights")
        if not file.crs or file.transform.is_identity:
            raise source.error(
                "this TIFF does not say where it is; export it as a GeoTIFF, with its projection"
            )
        placement = projected(source, file.crs.to_wkt(), tuple(file.transform)[:6], file.shape)
        unit = f"{file.units[0] or ''} {file.crs.to_wkt().partition('VERT_CS')[2]}".casefold()
        unit_m = FOOT if any(each in unit for each in ("foot", "feet")) or unit.split()[:1] == ["ft"] else 1.0
        shape, scale, offset = file.shape, unit_m * file.scales[0], unit_m * file.offsets[0]

    def read(rows: slice, columns: slice) -> Grid:
        spans = [range(each.start, each.stop, each.step) for each in (rows, columns)]
        window = tuple((each[0] - each.step // 2, each[-1] - each.step // 2 + each.step) for each in spans)
        counts = len(spans[0]), len(spans[1])
        with _opened(source) as file:
            samples = file.read(1, window=window, out_shape=counts, masked=True)
        with np.errstate(over="ignore"):
            heights_m: Grid = (samples.astype(np.float32) * np.float32(scale) + np.float32(offset)).filled(
                np.nan
            )
        return heights_m

    return Raster(source, "GeoTIFF", shape, placement, read)


def projected(source: Source, wkt: str, affine: Affine, shape: tuple[int, int]) -> Placement:
    try:
        import rasterio
        from rasterio.warp import transform
    except ImportError:
        raise source.error(needs_extra("geo", "its projection")) from None
    a, b, c, d, e, f = affine
    if not a * e - b * d:
        raise source.error("its samples have no size")

    def convert(start: str, end: str, x: Numbers, y: Numbers) -> tuple[Numbers, Numbers]:
        try:
            with rasterio.Env():
                first, second = transform(
                    rasterio.CRS.from_string(start) if start == _WGS_84 else rasterio.CRS.from_wkt(start),
                    rasterio.CRS.from_string(end) if end == _WGS_84 else rasterio.CRS.from_wkt(end),
                    x.ravel(),
                    y.ravel(),
                )
        except Exception as error:  # GDAL's own errors have no public base class.
            raise source.error(f"its projection cannot be used: {legible(error)}") from None
        return np.reshape(first, x.shape), np.reshape(second, y.shape)

    def to_plane(column: Numbers, row: Numbers) -> tuple[Numbers, Numbers]:
        return a * (column + 0.5) + b * (row + 0.5) + c, d * (column + 0.5) + e * (row + 0.5) + f

    def to_samples(longitude: Numbers, latitude: Numbers) -> tuple[Numbers, Numbers]:
        x, y = convert(_WGS_84, wkt, longitude, latitude)
        area = a * e - b * d
        return (e * (x - c) - b * (y - f)) / area - 0.5, (a * (y - f) - d * (x - c)) / area - 0.5

    middle = to_plane(np.array([0.5 * shape[1]]), np.array([0.5 * shape[0]]))
    longitude, latitude = np.subtract(convert(wkt, _WGS_84, *middle), middle)
    if (
        b == d == 0.0
        and a > 0.0 > e
        and abs((longitude + 180.0) % 360.0 - 180.0) + abs(latitude) < _SAME_DEGREES
    ):
        return in_degrees(c + 0.5 * a, f + 0.5 * e, a, -e)
    return Placement(lambda column, row: convert(wkt, _WGS_84, *to_plane(column, row)), to_samples, False)


@contextmanager
def _opened(source: Source) -> Iterator[Any]:
    try:
        import rasterio
    except ImportError:
        raise source.error(needs_extra("geo", "GeoTIFF")) from None
    # Files beside it, and other drivers, could send GDAL to the network.
    with ExitStack() as stack, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        stack.enter_context(
            rasterio.Env(GDAL_DISABLE_READDIR_ON_OPEN="EMPTY_DIR", GTIFF_REPORT_COMPD_CS="YES")
        )
        try:
            if source.is_plain:
                yield stack.enter_context(rasterio.open(source.path.resolve(), driver="GTiff"))
            else:
                yield stack.enter_context(
                    stack.enter_context(rasterio.MemoryFile(source.whole())).open(driver="GTiff")
                )
        except InputError:
            raise
        except Exception:  # GDAL's own errors have no public base class.
            raise source.error("the TIFF is damaged or cut short; fetch it again") from None
