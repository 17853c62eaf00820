"""A theatre on disk: a folder with `theatre.toml` and `heights.npy`."""

import hashlib
import io
import json
import struct
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tokenize import TokenError
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from rotorwash.base.errors import InputError
from rotorwash.base.files import MEGABYTE, read_bytes, write_file
from rotorwash.content import lookup
from rotorwash.content.document import Document, read_document
from rotorwash.content.schema import Latitude, Longitude, Name, Spec, SpecReader, Text
from rotorwash.content.theatres.projection import Projection

FORMAT = 1
MANIFEST = "theatre.toml"
HEIGHTS = "heights.npy"
SIZE_LIMIT_M = 250_000.0
HEIGHTS_LIMIT_BYTES = 512 * MEGABYTE
LOWEST_M, HIGHEST_M = -500.0, 9000.0

Cell = Annotated[float, Meta(ge=0.5, le=10_000)]


class Manifest(Spec, frozen=True, kw_only=True):
    format: int = FORMAT
    title: Name
    credit: Text = ""
    latitude: Latitude
    longitude: Longitude
    cell_x_m: Cell
    cell_y_m: Cell


@dataclass(frozen=True, eq=False)
class Theatre:
    """Elevation on a grid whose middle is x = y = 0. Row 0 is the south edge, and column 0 the west."""

    reference: str
    """The id of an installed theatre, or else the folder's full path."""
    manifest: Manifest
    heights_m: NDArray[np.float32]

    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Theatre) and other.digest == self.digest

    @property
    def projection(self) -> Projection:
        return Projection(self.manifest.latitude, self.manifest.longitude)

    @property
    def half_size_m(self) -> tuple[float, float]:
        """From the centre to the east edge, and to the north edge."""
        rows, columns = self.heights_m.shape
        return 0.5 * (columns - 1) * self.manifest.cell_x_m, 0.5 * (rows - 1) * self.manifest.cell_y_m

    def contains(self, x_m: float, y_m: float) -> bool:
        half_x_m, half_y_m = self.half_size_m
        return abs(x_m) <= half_x_m and abs(y_m) <= half_y_m

    @cached_property
    def digest(self) -> str:
        """A hash of all that flight depends on. The title and the credit may change freely."""
        manifest = self.manifest
        grid = struct.pack(
            "<2q4d", *self.heights_m.shape, *self.projection, manifest.cell_x_m, manifest.cell_y_m
        )
        return hashlib.sha256(grid + self.heights_m.astype("<f4").tobytes()).hexdigest()


def installed_theatres() -> dict[str, Path]:
    manifests = reversed(lookup.installed("theatres", f"*/{MANIFEST}"))
    return {manifest.parent.name.casefold(): manifest.parent for manifest in manifests}


def load_theatre(reference: str, beside: Path | None = None) -> Theatre:
    installed = installed_theatres()
    path = lookup.find("theatre", reference, installed, beside)
    folder = path.parent if path.name == MANIFEST else path
    if not (folder / MANIFEST).is_file():
        raise InputError(
            path, "", f"not a theatre, which is a folder with a {MANIFEST}; see `theatre import`"
        )
    document = read_document(folder / MANIFEST)
    document.require_format(FORMAT)
    manifest = SpecReader(document).read(Manifest, document.data)
    name = next((name for name, known in installed.items() if known == folder), str(folder.resolve()))
    theatre = Theatre(name, manifest, _read_heights(folder / HEIGHTS))
    _check_size(theatre, document)
    return theatre


def save_theatre(folder: Path, manifest: Manifest, heights_m: NDArray[np.float32]) -> None:
    buffer = io.BytesIO()
    whole_metres = np.array_equal(heights_m, np.round(heights_m))
    np.save(buffer, np.ascontiguousarray(heights_m, "<i2" if whole_metres else "<f4"), allow_pickle=False)
    write_file(folder / HEIGHTS, buffer.getvalue())
    # JSON's strings and numbers are also TOML's.
    fields = msgspec.structs.asdict(manifest).items()
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields)
    write_file(folder / MANIFEST, "".join(lines))


def _read_heights(path: Path) -> NDArray[np.float32]:
    data = read_bytes(path, HEIGHTS_LIMIT_BYTES)
    stream = io.BytesIO(data)
    try:
        np.lib.format.read_magic(stream)
        shape, by_columns, dtype = np.lib.format.read_array_header_1_0(stream)
    except (ValueError, TokenError):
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


def _check_size(theatre: Theatre, document: Document) -> None:
    for key, half_m in zip(("cell_x_m", "cell_y_m"), theatre.half_size_m, strict=True):
        if 2.0 * half_m > SIZE_LIMIT_M:
            cause = (
                f"makes the theatre {half_m / 500:,.0f} km across; the limit is {SIZE_LIMIT_M / 1000:g} km"
            )
            raise InputError(*document.fault((key,), cause))
