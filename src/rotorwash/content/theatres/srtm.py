"""SRTM `.hgt` tiles.

A tile is a square of big-endian 16-bit heights with no header, rows from north to south. Only its
name says where it is: N49E011 has its south-west sample at 49° N, 11° E. Neighbours share an edge.
"""

import re
from typing import NamedTuple

import numpy as np

from rotorwash.base.errors import InputError
from rotorwash.content.theatres.archives import Source, is_a_web_page
from rotorwash.content.theatres.voids import Grid, mark_voids

LATITUDE_LIMIT = 85

_SIDES_BY_BYTES = {2 * side * side: side for side in (1201, 3601)}
_MOST_BYTES = max(_SIDES_BY_BYTES)
_POSITION = re.compile(r"([NS])(\d\d)_?([EW])(\d\d\d)(?!\d)", re.IGNORECASE | re.ASCII)


class Tile(NamedTuple):
    source: Source
    south: int
    west: int

    def error(self, cause: str) -> InputError:
        return self.source.error(cause)


def tile_name(south: int, west: int) -> str:
    west = (west + 180) % 360 - 180
    return f"{'S' if south < 0 else 'N'}{abs(south):02}{'W' if west < 0 else 'E'}{abs(west):03}"


def is_named_as_tile(source: Source) -> bool:
    return ".hgt" in source.name.casefold() or bool(_POSITION.search(source.name))


def located(source: Source) -> Tile:
    found = _POSITION.search(source.name) or (_POSITION.search(source.path.name) if source.is_alone else None)
    if not found:
        raise source.error(
            "only a tile's name says where it is; name it for its south-west corner, as in N49E011.hgt"
        )
    south = int(found[2]) * (-1 if found[1] in "Ss" else 1)
    west = int(found[4]) * (-1 if found[3] in "Ww" else 1)
    if not (-LATITUDE_LIMIT <= south < LATITUDE_LIMIT and -180 <= west < 180):
        raise source.error(
            f"{found[0]} is out of range: latitude stops at {LATITUDE_LIMIT}° and longitude at 180°"
        )
    return Tile(source, south, west)


def read_tile(tile: Tile) -> Grid:
    """Heights in metres, with row 0 at the south edge, and NaN for a void."""
    data = tile.source.start(_MOST_BYTES + 1)
    if (side := _SIDES_BY_BYTES.get(len(data))) is None:
        raise tile.error(_size_fault(data))
    heights_m = np.frombuffer(data, ">i2").reshape(side, side)[::-1].astype(np.float32)
    if fault := mark_voids(heights_m):
        raise tile.error(f"{fault}; a tile holds big-endian 16-bit metres")
    return heights_m


def _size_fault(data: bytes) -> str:
    if is_a_web_page(data):
        return "this is a web page, not a tile; the download may have needed a login"
    sizes = "a tile has {:,} bytes (3 arc-seconds) or {:,} (1 arc-second)".format(*_SIDES_BY_BYTES)
    if len(data) > _MOST_BYTES:
        return f"too large: {sizes}"
    return f"ends at byte {len(data):,}, and {sizes}; is it cut short?"
