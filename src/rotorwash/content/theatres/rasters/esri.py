"""Esri ASCII grids: lines of `key value`, and then the heights, row by row from the north."""

import math
import re

import numpy as np

from rotorwash.base.errors import quoted, suggestion
from rotorwash.content.theatres.archives import Source
from rotorwash.content.theatres.projection import Projection
from rotorwash.content.theatres.rasters.geotiff import projected
from rotorwash.content.theatres.rasters.raster import (
    Placement,
    Raster,
    in_degrees,
    require_a_grid,
    round_about,
)
from rotorwash.content.theatres.voids import Grid

SAMPLE_LIMIT = 100_000_000

_KEYS = (
    "ncols",
    "nrows",
    "xllcorner",
    "xllcenter",
    "yllcorner",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
)
_HEADER_LINE = re.compile(rb"\s*(?!nan\b)([a-z_]\w*)[ \t]+(\S+)[ \t]*(?=[\r\n])", re.IGNORECASE)
_WORD = re.compile(rb"\S+")
_HEADER_BYTES, _PROJECTION_BYTES, _CHUNK_BYTES = 4096, 20_000, 4_000_000
_COARSEST_DEGREES = 0.1


def looks_like_esri(start: bytes) -> bool:
    first = _HEADER_LINE.match(_plain(start))
    return bool(first and first[1].decode().casefold() in _KEYS)


def open_esri(source: Source, centre: Projection | None) -> Raster:
    header, _ = _header(source, _plain(source.start(_HEADER_BYTES)))
    for keys in (
        ("ncols",),
        ("nrows",),
        ("xllcorner", "xllcenter"),
        ("yllcorner", "yllcenter"),
        ("cellsize", "dx"),
    ):
        if not any(each in header for each in keys):
            raise source.error(f"there is no `{keys[0]}`", "header")
    shape = int(header["nrows"]), int(header["ncols"])
    require_a_grid(source, *shape, SAMPLE_LIMIT)
    placement, warnings = _placed(source, header, shape, centre)
    return Raster(
        source,
        "Esri ASCII",
        shape,
        placement,
        lambda rows, columns: _heights(source, shape)[rows, columns],
        warnings,
    )


def _plain(data: bytes) -> bytes:
    """As other programs and countries save it: with a byte-order mark, in UTF-16, or with decimal commas."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = data.decode("utf-16", "replace").encode()
    return data.removeprefix(b"\xef\xbb\xbf").rstrip(b"\x1a").replace(b",", b".")


def _header(source: Source, data: bytes) -> tuple[dict[str, float], int]:
    """With where the heights begin."""
    header, end = dict[str, float](), 0
    while line := _HEADER_LINE.match(data, end):
        key, end = line[1].decode().casefold(), line.end()
        if key not in _KEYS:
            raise source.error(f"there is no key {quoted(key)}{suggestion(key, _KEYS)}", _line_of(data, end))
        header[key] = _number(source, data, line[2], end)
        if key != "nodata_value" and not abs(header[key]) < 1e12:
            raise source.error(f"`{key}` must be a finite number", _line_of(data, end))
    return header, end


def _placed(
    source: Source, header: dict[str, float], shape: tuple[int, int], centre: Projection | None
) -> tuple[Placement, tuple[str, ...]]:
    across = header.get("cellsize", header.get("dx", 0.0))
    if min(across, down := header.get("dy", across)) <= 0.0:
        raise source.error("the size of a cell must be above 0", "header")
    west = header.get("xllcorner", header.get("xllcenter", 0.0) - 0.5 * across)
    north = header.get("yllcorner", header.get("yllcenter", 0.0) - 0.5 * down) + shape[0] * down
    projection = source.beside(".prj")
    wkt = projection.start(_PROJECTION_BYTES).decode("utf-8-sig", "replace").strip() if projection else ""
    if projection and wkt.startswith("PROJC"):
        return projected(projection, wkt, (across, 0.0, west, 0.0, -down, north), shape), ()
    if across <= _COARSEST_DEGREES and abs(west) <= 360.0 and abs(north) <= 90.0 + down:
        return in_degrees(west + 0.5 * across, north - 0.5 * down, across, down), ()
    where = "the middle of it is put at --center" if centre else "it is put at 0° N, 0° E; --center moves it"
    warning = f"{source.name} is in metres, and has no .prj file to say where, so {where}"
    return round_about(centre or Projection(0.0, 0.0), shape, across, down), (warning,)


def _heights(source: Source, shape: tuple[int, int]) -> Grid:
    data = _plain(source.whole())
    header, start = _header(source, data)
    heights, count, needed = np.empty(math.prod(shape), np.float32), 0, math.prod(shape)
    # A piece at a time, because a list of all the words would take twenty times the file.
    while start < len(data):
        cut = _WORD.search(data, start + _CHUNK_BYTES)
        end = cut.end() if cut else len(data)
        words = data[start:end].split()
        try:
            numbers = np.array(list(map(float, words)))
        except ValueError:
            numbers = np.array(
                [_number(source, data, each[0], each.end()) for each in _WORD.finditer(data, start, end)]
            )
        if count + len(words) > needed:
            raise source.error(
                f"there are more heights than the {shape[1]:,} by {shape[0]:,} that the header gives"
            )
        with np.errstate(over="ignore"):
            heights[count : count + len(words)] = np.where(
                numbers == header.get("nodata_value", np.nan), np.nan, numbers
            )
        count, start = count + len(words), end
    if count < needed:
        cause = f"it ends after {count:,} of its {needed:,} heights; is it cut short?"
        raise source.error(cause, _line_of(data, len(data.rstrip())))
    return heights.reshape(shape)


def _number(source: Source, data: bytes, word: bytes, end: int) -> float:
    try:
        return float(word)
    except ValueError:
        raise source.error(
            f"{quoted(word.decode(errors='replace'))} is not a number", _line_of(data, end)
        ) from None


def _line_of(data: bytes, offset: int) -> str:
    return "line {:,}".format(max(data.count(b"\n", 0, offset), data.count(b"\r", 0, offset)) + 1)
