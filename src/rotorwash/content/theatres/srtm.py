"""SRTM `.hgt` tiles: plain, gzipped, or any number of them in a zip.

A tile is a square of big-endian 16-bit heights with no header, rows from north to south. Only its
name says where it is: N49E011 has its south-west sample at 49° N, 11° E. Neighbours share an edge.
"""

import gzip
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.errors import InputError

TILE_LIMIT = 20_000
LATITUDE_LIMIT = 85

_SIDES_BY_BYTES = {2 * side * side: side for side in (1201, 3601)}
_MOST_BYTES = max(_SIDES_BY_BYTES)
# −32768 is the standard mark of a void. Converters write the others.
_VOIDS = (-32768, -32767, -9999, 32767)
_DEEPEST_SEA_M, _HIGHEST_LAND_M = -11_100, 9000
_WILD_SHARE_LIMIT = 0.001

_POSITION = re.compile(r"([NS])(\d\d)_?([EW])(\d\d\d)(?!\d)", re.IGNORECASE | re.ASCII)
_TILE_ENDINGS = (".hgt", ".hgt.gz", ".zip")
_OTHER_FORMATS = {".tif": "GeoTIFF", ".tiff": "GeoTIFF", ".asc": "Esri ASCII", ".png": "PNG"}
_WHAT_IS_READ = "give SRTM tiles: .hgt, .hgt.gz or a .zip of them"


class Tile(NamedTuple):
    """A tile that has been found, but not yet read."""

    path: Path
    member: str
    """Its name in the zip, if it is in one."""
    south: int
    west: int

    def error(self, cause: str) -> InputError:
        return InputError(self.path, self.member, cause)


def tile_name(south: int, west: int) -> str:
    west = (west + 180) % 360 - 180
    return f"{'S' if south < 0 else 'N'}{abs(south):02}{'W' if west < 0 else 'E'}{abs(west):03}"


def find_tiles(path: Path) -> list[Tile]:
    """The tiles in a file, or in the files of a folder."""
    with _reading(path, ""):
        if not path.is_dir():
            return _tiles_in_file(path)
        files = [each for each in sorted(path.iterdir()) if _is_named_as_tile(each.name) and each.is_file()]
    if not files:
        raise InputError(path, "", f"this folder holds no tiles; {_WHAT_IS_READ}")
    return [tile for each in files for tile in find_tiles(each)]


def read_tile(tile: Tile) -> NDArray[np.float32]:
    """Heights in metres, with row 0 at the south edge, and NaN for a void."""
    with _reading(tile.path, tile.member):
        data = _unpacked(tile)
    if (side := _SIDES_BY_BYTES.get(len(data))) is None:
        raise tile.error(_size_fault(data))
    samples = np.frombuffer(data, ">i2").reshape(side, side)[::-1]
    void = np.isin(samples, _VOIDS)
    wild = ((samples < _DEEPEST_SEA_M) | (samples > _HIGHEST_LAND_M)) & ~void
    if (count := np.count_nonzero(wild)) > _WILD_SHARE_LIMIT * samples.size:
        raise tile.error(
            f"{count:,} samples are heights found nowhere on Earth, such as {samples[wild][0]:,} m; "
            "a tile holds big-endian 16-bit metres"
        )
    heights_m = samples.astype(np.float32)
    heights_m[void | wild] = np.nan
    return heights_m


def _tiles_in_file(path: Path) -> list[Tile]:
    if not path.is_file():
        raise InputError(path, "", "not a regular file" if path.exists() else "there is no such file")
    if kind := _OTHER_FORMATS.get(path.suffix.casefold()):
        raise InputError(path, "", f"{kind} elevation cannot be imported; {_WHAT_IS_READ}")
    if not _starts_with(path, b"PK"):
        if not _POSITION.search(path.name) and ".hgt" not in path.name.casefold():
            raise InputError(path, "", f"not an elevation tile; {_WHAT_IS_READ}")
        return [_located(path, "")]
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if _is_named_as_tile(_last_part(name), (".hgt",))]
    if not names:
        raise InputError(path, "", "this zip holds no .hgt file")
    if len(names) > TILE_LIMIT:
        raise InputError(path, "", f"holds {len(names):,} tiles; the limit is {TILE_LIMIT:,}")
    return [_located(path, name, is_alone=len(names) == 1) for name in names]


def _located(path: Path, member: str, is_alone: bool = True) -> Tile:
    found = _POSITION.search(_last_part(member)) or (_POSITION.search(path.name) if is_alone else None)
    if not found:
        cause = "only a tile's name says where it is; name it for its south-west corner, as in N49E011.hgt"
        raise InputError(path, member, cause)
    south = int(found[2]) * (-1 if found[1] in "Ss" else 1)
    west = int(found[4]) * (-1 if found[3] in "Ww" else 1)
    if not (-LATITUDE_LIMIT <= south < LATITUDE_LIMIT and -180 <= west < 180):
        cause = f"{found[0]} is out of range: latitude stops at {LATITUDE_LIMIT}° and longitude at 180°"
        raise InputError(path, member, cause)
    return Tile(path, member, south, west)


def _unpacked(tile: Tile) -> bytes:
    """Never more than a byte beyond the largest tile, whatever the file would unpack to."""
    if not tile.member:
        with (
            gzip.open(tile.path) if _starts_with(tile.path, b"\x1f\x8b\x08") else tile.path.open("rb") as file
        ):
            return file.read(_MOST_BYTES + 1)
    with zipfile.ZipFile(tile.path) as archive:
        entry = archive.getinfo(tile.member)
        if entry.flag_bits & 1:
            raise tile.error("this is locked with a password; unzip it first")
        # The other methods unpack with no bound on memory.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise tile.error("this is packed by an unusual method; unzip it first")
        with archive.open(entry) as member:
            return member.read(_MOST_BYTES + 1)


def _size_fault(data: bytes) -> str:
    if data[:100].lstrip().lower().startswith((b"<!doctype", b"<html", b"<?xml")):
        return "this is a web page, not a tile; the download may have needed a login"
    sizes = "a tile has {:,} bytes (3 arc-seconds) or {:,} (1 arc-second)".format(*_SIDES_BY_BYTES)
    if len(data) > _MOST_BYTES:
        return f"too large: {sizes}"
    return f"ends at byte {len(data):,}, and {sizes}; is it cut short?"


@contextmanager
def _reading(path: Path, member: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise InputError(path, member, "the archive is damaged or cut short; fetch it again") from None
    except OSError as error:
        raise InputError(path, member, f"cannot be read: {error.strerror or error}") from None


def _starts_with(path: Path, mark: bytes) -> bool:
    """Browsers unpack and rename downloads, so the content says how a file is packed, not its name."""
    with path.open("rb") as file:
        return file.read(len(mark)) == mark


def _is_named_as_tile(name: str, endings: tuple[str, ...] = _TILE_ENDINGS) -> bool:
    # macOS adds a hidden twin of each file to a zip or a memory stick.
    return name.casefold().endswith(endings) and not name.startswith(".")


def _last_part(member: str) -> str:
    return member.replace("\\", "/").rpartition("/")[2]
