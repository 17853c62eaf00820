"""An airfield as its file gives it. Every point is in metres east and north of the field's own origin."""

import json
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from rotorwash.base.units import DEGREE
from rotorwash.content.document import Document, read_document
from rotorwash.content.schema import Direction, Latitude, Longitude, Name, Spec, SpecReader, Text

FORMAT = 1
REACH_LIMIT_M = 15_000.0
SHORTEST_RUNWAY_M = 30.0
RUNWAY_LIMIT, STAND_LIMIT, TAXIWAY_LIMIT, PAVEMENT_LIMIT, RING_LIMIT = 16, 2000, 6000, 5000, 5000

Offset = Annotated[float, Meta(ge=-REACH_LIMIT_M, le=REACH_LIMIT_M)]
Spot = tuple[Offset, Offset]
Displaced = Annotated[float, Meta(ge=0, le=3000)]
Surface = Literal["asphalt", "concrete", "grass", "dirt"]
HARD_SURFACES: tuple[Surface, ...] = ("asphalt", "concrete")
Size = Literal["A", "B", "C", "D", "E", "F"]
SPANS_M: dict[Size, float] = {"A": 15.0, "B": 24.0, "C": 36.0, "D": 52.0, "E": 65.0, "F": 80.0}
"""The widest wing that a stand or a taxiway of each size takes."""


class RunwaySpec(Spec, frozen=True, kw_only=True):
    ends_m: tuple[Spot, Spot]
    names: tuple[Name, Name] | None = None
    """Of the take-offs from each end. Without them, they are numbered by heading."""
    width_m: Annotated[float, Meta(ge=3, le=300)] = 30.0
    surface: Surface = "asphalt"
    displaced_m: tuple[Displaced, Displaced] = (0.0, 0.0)


class HelipadSpec(Spec, frozen=True, kw_only=True):
    name: Name
    at_m: Spot
    heading_rad: Direction = 0.0
    size_m: Annotated[float, Meta(ge=3, le=300)] = 24.0


class StandSpec(Spec, frozen=True, kw_only=True):
    name: Name
    at_m: Spot
    heading_rad: Direction
    size: Size = "C"
    helicopters_only: bool = False


class TaxiwaySpec(Spec, frozen=True, kw_only=True):
    points_m: Annotated[tuple[Spot, ...], Meta(min_length=2, max_length=500)]
    name: Annotated[str, Meta(max_length=80)] = ""
    one_way: bool = False
    size: Size = "F"


class PavementSpec(Spec, frozen=True, kw_only=True):
    outline_m: Annotated[tuple[Spot, ...], Meta(min_length=3, max_length=RING_LIMIT)]
    holes_m: tuple[Annotated[tuple[Spot, ...], Meta(min_length=3, max_length=RING_LIMIT)], ...] = ()
    surface: Surface = "asphalt"


class AirfieldSpec(Spec, frozen=True, kw_only=True):
    format: int
    name: Name
    credit: Text = ""
    # The origin: in the theatre's metres, or on the Earth.
    x_m: float | None = None
    y_m: float | None = None
    latitude: Latitude | None = None
    longitude: Longitude | None = None
    turned_rad: Direction = 0.0
    """The whole field, clockwise about its origin."""
    elevation_m: Annotated[float, Meta(ge=-500, le=9000)] | None = None
    """Without it, the middle one of the terrain's heights along its runways."""
    runways: Annotated[tuple[RunwaySpec, ...], Meta(max_length=RUNWAY_LIMIT)] = ()
    helipads: Annotated[tuple[HelipadSpec, ...], Meta(max_length=200)] = ()
    stands: Annotated[tuple[StandSpec, ...], Meta(max_length=STAND_LIMIT)] = ()
    taxiways: Annotated[tuple[TaxiwaySpec, ...], Meta(max_length=TAXIWAY_LIMIT)] = ()
    pavements: Annotated[tuple[PavementSpec, ...], Meta(max_length=PAVEMENT_LIMIT)] = ()


def is_airfield(document: Document) -> bool:
    return "theatre" not in document.data and any(
        each in document.data for each in ("runways", "helipads", "stands")
    )


def read_airfield(path: Path) -> AirfieldSpec:
    return airfield_from(read_document(path))


def airfield_from(document: Document) -> AirfieldSpec:
    document.require_format(FORMAT)
    reader = SpecReader(document)
    spec = reader.read(AirfieldSpec, document.data)
    given = [each is not None for each in (spec.x_m, spec.y_m, spec.latitude, spec.longitude)]
    if given not in ([True, True, False, False], [False, False, True, True]):
        reader.refuse(
            ("name",), "give the field's origin: either `x_m` and `y_m`, or `latitude` and `longitude`"
        )
    for index, runway in enumerate(spec.runways):
        (x_m, y_m), (to_x_m, to_y_m) = runway.ends_m
        left_m = SHORTEST_RUNWAY_M + max(runway.displaced_m)
        if (to_x_m - x_m) * (to_x_m - x_m) + (to_y_m - y_m) * (to_y_m - y_m) < left_m * left_m:
            reader.refuse(("runways", index, "ends_m"), f"the ends must be at least {left_m:g} m apart")
    if sum(len(each.points_m) - 1 for each in spec.taxiways) > TAXIWAY_LIMIT:
        reader.refuse(("taxiways",), f"together they have more than {TAXIWAY_LIMIT:,} straight pieces")
    reader.raise_faults()
    return spec


def as_toml(spec: AirfieldSpec) -> str:
    """It leaves out what is usual. JSON's strings, numbers and lists are also TOML's."""

    def keys(table: Spec) -> str:
        lines = []
        for field in msgspec.structs.fields(table):
            name, value = field.name, getattr(table, field.name)
            if value != field.default and not (isinstance(value, tuple) and isinstance(value[0], Spec)):
                if name.endswith("_rad"):
                    name, value = f"{name.removesuffix('_rad')}_deg", round(value / DEGREE, 2)
                lines.append(f"{name} = {json.dumps(value, ensure_ascii=False)}\n")
        return "".join(lines)

    lists = ("runways", "helipads", "stands", "taxiways", "pavements")
    return keys(spec) + "".join(
        f"\n[[{name}]]\n{keys(each)}" for name in lists for each in getattr(spec, name)
    )
