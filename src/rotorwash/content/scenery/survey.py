"""The scenery read out as plain lists and arrays, for whatever draws it.

The land cover needs no reading out: it is `scenery.cover`, a raster of the kinds in `scenery.py`.
What has been damaged or felled since is in each frame's `scenery`, by the ids that are given here.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.tables import as_array
from rotorwash.content.scenery.layout import Road
from rotorwash.content.scenery.plants import SPECIES, Plot, foot_m, grows, plant_id, size_of, species_of
from rotorwash.content.scenery.rasters import Numbers, Whole
from rotorwash.content.scenery.scenery import PLOT_M, Scenery
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.content.techref.works import FoliageSpec, StructureSpec
from rotorwash.content.theatres.ground import heights_at


class Building(NamedTuple):
    """A structure. It fills its record's length and width, from `base_m` up to `top_m` above sea level."""

    id: int
    type: str
    name: str
    spec: StructureSpec
    x_m: float
    y_m: float
    heading_rad: float
    base_m: float
    top_m: float
    rubble_top_m: float
    """What `top_m` becomes when it collapses."""


class Plants(NamedTuple):
    """An entry in each array for every tree and bush."""

    ids: Whole
    species: Whole
    """Its place in `foliage_of`."""
    # Of its foot.
    x_m: Numbers
    y_m: Numbers
    z_m: Numbers
    height_m: Numbers
    crown_radius_m: Numbers


def buildings_of(scenery: Scenery, catalogue: Catalogue) -> list[Building]:
    """Every structure, in the order of their ids."""
    labels = [
        (kind, name, catalogue.record(kind).spec(StructureSpec)) for kind, name in scenery.labels.tolist()
    ]
    rows = as_array(scenery.structures)[["label", *Building._fields[4:]]].tolist()
    return [
        Building(row, labels[label][0], labels[label][1] or labels[label][2].name, labels[label][2], *place)
        for row, (label, *place) in enumerate(rows)
    ]


def roads_of(scenery: Scenery) -> list[Road]:
    points = as_array(scenery.roads)
    lines = np.split(points, np.flatnonzero(np.diff(points["road"])) + 1) if len(points) else []
    return [Road(tuple(line[["x_m", "y_m"]].tolist()), bool(line["paved"][0])) for line in lines]


def foliage_of(catalogue: Catalogue) -> list[FoliageSpec]:
    """A crown starts at its `crown_base`. A conifer's is a cone, and any other is an ellipsoid."""
    return [catalogue.record(each).spec(FoliageSpec) for each in SPECIES]


def plants_within(scenery: Scenery, west_m: float, south_m: float, east_m: float, north_m: float) -> Plants:
    """Those whose plots have their middles in the rectangle, so that tiles share none and miss none."""
    cover = scenery.cover
    plots_in_a_cell = round(cover.cell_m / PLOT_M)

    def plots(low_m: float, high_m: float, cells: int) -> Whole:
        first, last = np.clip(np.ceil(np.array([low_m, high_m]) / PLOT_M - 0.5), 0, cells * plots_in_a_cell)
        return np.arange(int(first), int(last))

    rows = plots(south_m - cover.south_m, north_m - cover.south_m, cover.kinds.shape[0])
    columns = plots(west_m - cover.west_m, east_m - cover.west_m, cover.kinds.shape[1])
    # The functions of one plot take arrays as well.
    kinds: Any = cover.kinds[np.ix_(rows // plots_in_a_cell, columns // plots_in_a_cell)]
    up, across = np.asarray(grows(kinds)).nonzero()
    found: Any = columns[across], rows[up], kinds[up, across]
    plot, kind = Plot(*found[:2]), found[2]
    x_m, y_m = map(np.asarray, foot_m(cover, plot, kind))
    species = np.asarray(species_of(plot, kind))
    records: NDArray[Any] = as_array(scenery.species)
    size = size_of(plot)
    height_m, radius_m = records["height_m"][species] * size, records["crown_radius_m"][species] * size
    z_m = heights_at(scenery.ground, x_m, y_m)
    return Plants(np.asarray(plant_id(plot)), species, x_m, y_m, z_m, height_m, radius_m)
