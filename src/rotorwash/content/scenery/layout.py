"""All that a mission asks of the scenery, in metres and checked. Equal layouts give equal scenery."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from rotorwash.base.errors import InputError
from rotorwash.content.document import KeyPath
from rotorwash.content.position import Position
from rotorwash.content.scenery.spec import Patch, ScenerySpec, StructurePlacement
from rotorwash.content.schema import SpecReader
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.content.techref.works import MaterialSpec, StructureSpec
from rotorwash.content.theatres.cover import CoverSpec

ROADS_LIMIT_M = 2_000_000.0

Point = tuple[float, float]
Polyline = tuple[Point, ...]
Disc = tuple[float, float, float]
"""Its centre and its radius."""
Locate = Callable[[Position, KeyPath], Point]


class Road(NamedTuple):
    points_m: Polyline
    paved: bool


class Village(NamedTuple):
    x_m: float
    y_m: float
    radius_m: float
    heading_rad: float


class Site(NamedTuple):
    """Where one structure is to stand. Most have no name of their own."""

    type: str
    name: str
    x_m: float
    y_m: float
    heading_rad: float


class Layout(NamedTuple):
    cover: tuple[tuple[str, float | bool], ...] = ()
    """The keys of the theatre's cover that the mission replaces."""
    woods: tuple[Disc, ...] = ()
    clearings: tuple[Disc, ...] = ()
    lakes: tuple[Disc, ...] = ()
    villages: tuple[Village, ...] = ()
    roads: tuple[Road, ...] = ()
    structures: tuple[Site, ...] = ()
    pads: tuple[Disc, ...] = ()
    """Levelled, and cleared widely enough for an approach."""
    tracks: tuple[Polyline, ...] = ()
    """Where ground units drive. They become dirt roads."""
    emplacements: tuple[Disc, ...] = ()
    """Where ground units stand. Nothing grows there, and no village builds there."""


def lay_out(
    spec: ScenerySpec,
    structures: Sequence[StructurePlacement],
    catalogue: Catalogue,
    locate: Locate,
    reader: SpecReader,
) -> Layout:
    """Faults are noted in the reader, and the layout is only of use if there are none."""

    def discs(key: str, patches: Sequence[Patch]) -> tuple[Disc, ...]:
        return tuple((*locate(each, ("scenery", key, i)), each.radius_m) for i, each in enumerate(patches))

    def road(index: int) -> Road:
        path, written = ("scenery", "roads", index, "points"), spec.roads[index]
        return Road(tuple(locate(each, (*path, i)) for i, each in enumerate(written.points)), written.paved)

    def site(index: int, placed: StructurePlacement) -> Site:
        try:
            material = catalogue.record(placed.type, "structure").spec(StructureSpec).material
            catalogue.record(material).spec(MaterialSpec)
        except InputError as error:
            reader.blame(("structures", index, "type"), error)
        place_m = locate(placed, ("structures", index))
        return Site(placed.type.casefold(), placed.name or "", *place_m, placed.heading_rad)

    roads = tuple(map(road, range(len(spec.roads))))
    if sum(math.dist(*leg) for each in roads for leg in pairwise(each.points_m)) > ROADS_LIMIT_M:
        reader.refuse(
            ("scenery", "roads"), f"together they are over the limit of {ROADS_LIMIT_M / 1000:,g} km"
        )
    return Layout(
        tuple(
            (key, value) for key in CoverSpec.__struct_fields__ if (value := getattr(spec, key)) is not None
        ),
        discs("woods", spec.woods),
        discs("clearings", spec.clearings),
        discs("lakes", spec.lakes),
        tuple(
            Village(*locate(each, ("scenery", "villages", i)), each.radius_m, each.heading_rad)
            for i, each in enumerate(spec.villages)
        ),
        roads,
        tuple(site(*each) for each in enumerate(structures)),
    )
