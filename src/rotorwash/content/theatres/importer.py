"""Makes a theatre from elevation files of any format that is read."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rotorwash.base.errors import InputError
from rotorwash.base.reading import legible
from rotorwash.content.theatres import srtm
from rotorwash.content.theatres.archives import Source, find_sources, is_a_web_page
from rotorwash.content.theatres.cover import CoverSpec
from rotorwash.content.theatres.laid import Laid
from rotorwash.content.theatres.projection import Projection
from rotorwash.content.theatres.rasters import picture
from rotorwash.content.theatres.rasters.esri import looks_like_esri, open_esri
from rotorwash.content.theatres.rasters.geotiff import open_geotiff
from rotorwash.content.theatres.rasters.mosaic import lay_rasters
from rotorwash.content.theatres.rasters.raster import Raster
from rotorwash.content.theatres.sea import find_sea
from rotorwash.content.theatres.theatre import Manifest, why_not_a_grid
from rotorwash.content.theatres.tiling import lay_tiles
from rotorwash.content.theatres.voids import Grid, fill_voids

_ENDINGS = (".hgt", ".tif", ".tiff", ".asc")
_WHAT_IS_READ = "give SRTM .hgt tiles, GeoTIFF, Esri ASCII or a 16-bit PNG, which may be zipped or gzipped"
_TIFF_MARKS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_NAMES_CREDITED = 12


class Imported(NamedTuple):
    manifest: Manifest
    heights_m: Grid
    tiles: list[str]
    voids_filled: int
    warnings: list[str]


def import_theatre(
    paths: Sequence[Path],
    title: str,
    centre: Projection | None = None,
    size_m: float | None = None,
    on_step: Callable[[str], None] = lambda _: None,
    height_range_m: tuple[float, float] | None = None,
) -> Imported:
    """All of the data, or else a square of it, which is cut where the data ends."""
    sources = [source for path in paths for source in find_sources(path, _ENDINGS, _WHAT_IS_READ)]
    laid = _laid(sources, centre, size_m, height_range_m, on_step)
    heights_m, warnings = laid.heights_m, laid.warnings
    if cause := why_not_a_grid(*laid.cell_m):
        raise sources[0].error(cause)
    if np.isnan(heights_m).all():
        raise sources[0].error("every sample in the chosen area is a void")
    has_sea, doubts = find_sea(heights_m)
    is_void, is_whole = np.isnan(heights_m), np.array_equal(heights_m, np.round(heights_m), equal_nan=True)
    if (guessed := np.count_nonzero(is_void)) > heights_m.size // 10:
        warnings.append(
            f"{guessed / heights_m.size:.0%} of the area is void, and the ground there is a guess"
        )
    voids = int(np.count_nonzero(is_void if laid.is_covered is None else is_void & laid.is_covered))
    if guessed:
        on_step(f"Filling {guessed:,} voids")
        fill_voids(heights_m)
        # Whole metres take half the space.
        np.round(heights_m, 0 if is_whole else 2, out=heights_m)
    names = [legible(each, 80) for each in laid.names[:_NAMES_CREDITED]]
    more = f" and {len(laid.names) - len(names):,} more" * (len(laid.names) > len(names))
    manifest = Manifest(
        title=title,
        credit=f"Elevation from {', '.join(names)}{more}, in {laid.format}.",
        latitude=laid.centre.latitude,
        longitude=laid.centre.longitude,
        cell_x_m=laid.cell_m[0],
        cell_y_m=laid.cell_m[1],
        cover=CoverSpec(sea_level_m=0.0 if has_sea else None),
    )
    return Imported(manifest, heights_m, laid.names, voids, [*warnings, *doubts])


def _laid(
    sources: list[Source],
    centre: Projection | None,
    size_m: float | None,
    range_m: tuple[float, float] | None,
    on_step: Callable[[str], None],
) -> Laid:
    opened = [_opened(each, centre, size_m, range_m) for each in sources]
    rasters = [each for each in opened if isinstance(each, Raster)]
    if adrift := next((each for each in rasters if each.kind == "PNG" or each.warnings), None):
        if len(opened) > 1:
            raise adrift.source.error("this does not say where it is, so it cannot be joined to other files")
        # The centre and a picture's size have said where it lies, and do not cut it.
        return lay_rasters(rasters, None, None if adrift.kind == "PNG" else size_m, on_step)
    if range_m:
        raise InputError("", "--height-range-m", "this is for a PNG; other formats give their own heights")
    if rasters and len(rasters) < len(opened):
        raise rasters[0].source.error("this cannot be joined to SRTM tiles; give one kind or the other")
    tiles = [each for each in opened if isinstance(each, srtm.Tile)]
    return (
        lay_rasters(rasters, centre, size_m, on_step)
        if rasters
        else lay_tiles(tiles, centre, size_m, on_step)
    )


def _opened(
    source: Source, centre: Projection | None, size_m: float | None, range_m: tuple[float, float] | None
) -> Raster | srtm.Tile:
    """By its content, unless it is named as a tile, which could begin with anything."""
    if ".hgt" in source.name.casefold():
        return srtm.located(source)
    start = source.start(400)
    if start.startswith(_TIFF_MARKS):
        return open_geotiff(source)
    if start.startswith(picture.SIGNATURE):
        return picture.open_picture(source, centre, size_m, range_m)
    if looks_like_esri(start):
        return open_esri(source, centre)
    if srtm.is_named_as_tile(source) and not source.name.casefold().endswith((*_ENDINGS, ".png")):
        return srtm.located(source)
    if is_a_web_page(start):
        raise source.error("this is a web page, not elevation; the download may have needed a login")
    raise source.error(f"{'not elevation' if start else 'the file is empty'}; {_WHAT_IS_READ}")
