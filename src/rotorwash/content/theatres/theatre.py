"""A theatre on disk: a folder with `theatre.toml` and `heights.npy`."""

import hashlib
import os
import struct
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta
from msgspec.structs import replace
from numpy.typing import NDArray

from rotorwash.base.errors import InputError, quoted
from rotorwash.content import lookup
from rotorwash.content.airfields.airfield import Airfield, place_airfield
from rotorwash.content.airfields.flat import Xy
from rotorwash.content.airfields.spec import AirfieldSpec, read_airfield
from rotorwash.content.document import Document, read_document
from rotorwash.content.schema import Latitude, Longitude, Name, Spec, SpecReader, Text
from rotorwash.content.theatres.cover import CoverSpec
from rotorwash.content.theatres.heights import read_heights
from rotorwash.content.theatres.projection import Projection

FORMAT = 1
MANIFEST = "theatre.toml"
HEIGHTS = "heights.npy"
AIRFIELDS = "airfields"
AIRFIELD_LIMIT = 20
SIZE_LIMIT_M = 250_000.0
FINEST_M, COARSEST_M = 0.5, 10_000.0
ASPECT_LIMIT = 40
"""A cell's longer side over its shorter. One of degrees reaches 11 at the highest latitude."""
# A position on the very edge may round to just outside it.
_EDGE_M = 0.1

Cell = Annotated[float, Meta(ge=FINEST_M, le=COARSEST_M)]


class Manifest(Spec, frozen=True, kw_only=True):
    format: int = FORMAT
    title: Name
    credit: Text = ""
    latitude: Latitude
    longitude: Longitude
    cell_x_m: Cell
    cell_y_m: Cell
    arid: bool = False
    """It is drawn as sand and rock. That changes nothing in flight."""
    cover: CoverSpec = CoverSpec()


@dataclass(frozen=True, eq=False)
class Theatre:
    """Elevation on a grid whose middle is x = y = 0. Row 0 is the south edge, and column 0 the west."""

    reference: str
    """The id of an installed theatre, or else the folder's full path."""
    manifest: Manifest
    heights_m: NDArray[np.float32]
    airfields: tuple[Airfield, ...] = ()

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
        return abs(x_m) <= half_x_m + _EDGE_M and abs(y_m) <= half_y_m + _EDGE_M

    def with_airfield(self, airfield_id: str, spec: AirfieldSpec, file: Path | str) -> "Theatre":
        """In place of any with the same id."""
        rows, columns = self.heights_m.shape

        def height_m(point: Xy) -> float:
            row = round(point.y / self.manifest.cell_y_m + 0.5 * (rows - 1))
            column = round(point.x / self.manifest.cell_x_m + 0.5 * (columns - 1))
            return float(self.heights_m[min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)])

        try:
            field = place_airfield(
                airfield_id, spec, self.projection, height_m, self.manifest.cover.sea_level_m
            )
        except InputError as error:
            raise InputError(file, *error.faults[0][1:]) from None
        parts = [
            *(end for each in field.runways for end in each.ends),
            *(each.at for each in field.helipads),
            *(each.at for each in field.stands),
        ]
        if strays := [each for each in parts or field.outline if not self.contains(*each)]:
            place = "{:.4f},{:.4f}".format(*self.projection.to_degrees(*strays[0]))
            (south, west), (north, east) = (
                self.projection.to_degrees(*(side * each for each in self.half_size_m)) for side in (-1, 1)
            )
            covered = f"latitude {south:.4f} to {north:.4f}, longitude {west:.4f} to {east:.4f}"
            raise InputError(
                file,
                "",
                f"{airfield_id} is outside the terrain: it reaches {place}, and the terrain covers {covered}",
            )
        others = (each for each in self.airfields if each.id != airfield_id)
        return Theatre(
            self.reference,
            self.manifest,
            self.heights_m,
            tuple(sorted((*others, field), key=lambda each: each.id)),
        )

    def airfield(self, airfield_id: str | None) -> Airfield:
        """An error names no file, since the fault is that of whoever asked."""
        by_id = {each.id: each for each in self.airfields}
        if field := by_id.get((airfield_id or "").strip().upper()) or (
            self.airfields[0] if len(by_id) == 1 and not airfield_id else None
        ):
            return field
        if not by_id:
            raise InputError(
                "", "", f"{self.manifest.title} has no airfield; `theatre import --airport` adds one"
            )
        asked = f"has no airfield {quoted(airfield_id)}" if airfield_id else "has several airfields"
        raise InputError("", "", f"{self.manifest.title} {asked}; the choices are {', '.join(by_id)}")

    @cached_property
    def digest(self) -> str:
        """A hash of all that flight depends on. The title, the credit and the look may change freely."""
        manifest = self.manifest
        grid = struct.pack(
            "<2q4d", *self.heights_m.shape, *self.projection, manifest.cell_x_m, manifest.cell_y_m
        )
        fields = ((each.id, replace(each.spec, credit="")) for each in self.airfields)
        cover = b"".join(map(msgspec.msgpack.encode, (manifest.cover, *fields)))
        return hashlib.sha256(grid + cover + self.heights_m.astype("<f4").tobytes()).hexdigest()


def installed_theatres() -> dict[str, Path]:
    manifests = reversed(lookup.installed("theatres", f"*/{MANIFEST}"))
    return {manifest.parent.name.casefold(): manifest.parent for manifest in manifests}


def load_theatre(reference: str, beside: Path | None = None) -> Theatre:
    installed = installed_theatres()
    path = lookup.find("theatre", reference, installed, beside)
    folder = path.parent if path.name == MANIFEST else path
    if not os.path.lexists(folder / MANIFEST):
        cause = f"not a theatre, which is a folder with a {MANIFEST}; `rotorwash theatre import` makes one"
        raise InputError(path, "", cause)
    document = read_document(folder / MANIFEST)
    document.require_format(FORMAT)
    manifest = SpecReader(document).read(Manifest, document.data)
    whole_path = folder.resolve()
    name = next((name for name, known in installed.items() if known.resolve() == whole_path), str(whole_path))
    theatre = Theatre(name, manifest, read_heights(folder / HEIGHTS))
    _check_size(theatre, document)
    return with_airfields_in(folder, theatre)


def with_airfields_in(folder: Path, theatre: Theatre, but: str = "") -> Theatre:
    """A file's name is its airfield's id."""
    files = sorted(each for each in (folder / AIRFIELDS).glob("[!.]*") if each.suffix.casefold() == ".toml")
    if len(files) > AIRFIELD_LIMIT:
        raise InputError(
            folder / AIRFIELDS, "", f"holds {len(files):,} airfields; the limit is {AIRFIELD_LIMIT}"
        )
    for path in files:
        if path.stem.upper() != but:
            theatre = theatre.with_airfield(path.stem.upper(), read_airfield(path), path)
    return theatre


def why_not_a_grid(cell_x_m: float, cell_y_m: float) -> str:
    shorter_m, longer_m = sorted((cell_x_m, cell_y_m))
    if longer_m > COARSEST_M:
        return f"its samples are {longer_m:,.0f} m apart, and the limit is {COARSEST_M:,.0f} m"
    if shorter_m < (least_m := max(FINEST_M, longer_m / ASPECT_LIMIT)):
        sides = f"{cell_x_m:.3g} by {cell_y_m:.3g} m"
        return f"its cells are {sides}, and the shorter side must be at least {least_m:.3g} m"
    return ""


def _check_size(theatre: Theatre, document: Document) -> None:
    for key, half_m in zip(("cell_x_m", "cell_y_m"), theatre.half_size_m, strict=True):
        if 2.0 * half_m > SIZE_LIMIT_M:
            cause = (
                f"makes the theatre {half_m / 500:,.0f} km across; the limit is {SIZE_LIMIT_M / 1000:g} km"
            )
            raise InputError(*document.fault((key,), cause))
    if cause := why_not_a_grid(theatre.manifest.cell_x_m, theatre.manifest.cell_y_m):
        raise InputError(*document.fault(("cell_x_m",), cause))
