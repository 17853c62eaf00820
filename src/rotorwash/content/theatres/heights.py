"""A theatre's grid of heights, as NumPy stores one. Nothing in the file is unpickled."""

import io
from pathlib import Path
from tokenize import TokenError

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.errors import InputError
from rotorwash.base.files import MEGABYTE, read_bytes

HEIGHTS_LIMIT_BYTES = 512 * MEGABYTE
LOWEST_M, HIGHEST_M = -500.0, 9000.0


def read_heights(path: Path) -> NDArray[np.float32]:
    data = read_bytes(path, HEIGHTS_LIMIT_BYTES)
    stream = io.BytesIO(data)
    try:
        np.lib.format.read_magic(stream)
        shape, by_columns, dtype = np.lib.format.read_array_header_1_0(stream)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError, TokenError):
        raise InputError(path, "header", "not a NumPy array file") from None
    if len(shape) != 2 or min(shape) < 2 or dtype.kind not in "iuf":
        raise InputError(path, "header", "must hold a grid of numbers, at least 2 by 2")
    needed = stream.tell() + shape[0] * shape[1] * dtype.itemsize
    if len(data) < needed:
        raise InputError(
            path, f"byte {len(data):,}", f"the file is cut short; it should have {needed:,} bytes"
        )
    samples = np.frombuffer(data, dtype, shape[0] * shape[1], stream.tell())
    grid = samples.reshape(shape, order="F" if by_columns else "C")
    if (wrong := ~((grid >= LOWEST_M) & (grid <= HIGHEST_M))).any():
        row, column = np.unravel_index(wrong.argmax(), shape)
        cause = f"the height {grid[row, column]} is not between {LOWEST_M:g} and {HIGHEST_M:g} m"
        raise InputError(path, f"row {row}, column {column}", cause)
    heights_m = np.ascontiguousarray(grid, np.float32)
    heights_m.flags.writeable = False
    return heights_m
