"""Builds the scenery: the theatre's own country, and then what the mission lays over it."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from rotorwash.base.tables import dtype_of
from rotorwash.base.trig import cos, sin
from rotorwash.content.scenery.aerodromes import clear_for, roads_clear_of, villages_clear_of
from rotorwash.content.scenery.country import Country, natural_country
from rotorwash.content.scenery.layout import Disc, Layout, Road, Site
from rotorwash.content.scenery.plants import SPECIES
from rotorwash.content.scenery.rasters import paint_disc, paint_points, points_along
from rotorwash.content.scenery.scenery import (
    FIELD,
    LABEL,
    PLOT_M,
    ROAD,
    VILLAGE,
    WATER,
    WOODS,
    Cover,
    RoadPoint,
    Scenery,
    Species,
    Structure,
)
from rotorwash.content.scenery.skyline import ceilings_over, list_by_block, raise_skyline
from rotorwash.content.scenery.villages import BUILDINGS, build_village, radius_of, street_of
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.content.techref.works import FoliageSpec, MaterialSpec, StructureSpec
from rotorwash.content.theatres.cover import CoverSpec
from rotorwash.content.theatres.ground import Clearing, Ground, build_ground, height_at
from rotorwash.content.theatres.theatre import Theatre

APPROACH_M = 220.0
"""Nothing grows, and no village builds, this near to the edge of a pad."""

_ROAD_STEP_M = 7.0
_VERGE_M = 7.0
_RAGGED = 0.35


class _Type(NamedTuple):
    id: str
    spec: StructureSpec
    material: MaterialSpec


def build_scenery(theatre: Theatre, catalogue: Catalogue, layout: Layout) -> Scenery:
    """A retry, another seed or a restored snapshot gets the same one again. Nothing may write to it."""
    types = []
    for each in sorted({*BUILDINGS, *(site.type for site in layout.structures)}):
        spec = catalogue.record(each, "structure").spec(StructureSpec)
        types.append(_Type(each, spec, catalogue.record(spec.material).spec(MaterialSpec)))
    foliage = tuple(catalogue.record(each, "foliage").spec(FoliageSpec) for each in SPECIES)
    return _build(theatre, tuple(types), foliage, layout)


@lru_cache(maxsize=2)
def _build(
    theatre: Theatre, used: tuple[_Type, ...], foliage: tuple[FoliageSpec, ...], layout: Layout
) -> Scenery:
    types = {each.id: each for each in used}
    wanted = replace(theatre.manifest.cover, **dict(layout.cover))
    country = _country_round_the_airfields(theatre, wanted)
    ground = build_ground(
        theatre, [Clearing(*each) for each in layout.lakes + layout.pads], wanted.sea_level_m
    )
    cover = country.cover._replace(kinds=country.cover.kinds.copy())
    _paint_patches(cover, ground, layout)

    villages = layout.villages + country.villages
    streets = (*country.roads, *layout.roads, *map(street_of, villages))
    tracks = tuple(Road(line, False) for line in dict.fromkeys(layout.tracks) if len(line) > 1)
    frontage = points_along((each.points_m for each in streets), _ROAD_STEP_M)
    # One at a time, since thousands of units may each have a long one.
    for track in tracks:
        paint_points(cover, points_along([track.points_m], _ROAD_STEP_M), _VERGE_M, ROAD)

    def footprints(sites: Sequence[Site]) -> list[Disc]:
        return [(each.x_m, each.y_m, radius_of(types[each.type].spec)) for each in sites]

    reserved = [*_grown(layout.pads, APPROACH_M), *layout.emplacements, *layout.clearings, *layout.woods]
    lanes = np.column_stack([frontage[:, :2], np.full(len(frontage), _VERGE_M)])
    sites = list(layout.structures)
    taken = np.vstack([lanes, *reserved, *footprints(sites)])
    for village in villages:
        built = build_village(village, frontage, taken, ground, cover, lambda each: types[each].spec)
        taken = np.vstack([taken, *footprints(built)])
        sites += built
    for disc in _grown(footprints(sites), cover.cell_m):
        paint_disc(cover, disc, VILLAGE, sparing=[WATER, ROAD])
    paint_points(cover, frontage, _VERGE_M, ROAD)

    labels = {label: row for row, label in enumerate(dict.fromkeys((each.type, each.name) for each in sites))}
    structures = _table(
        Structure,
        [_structure(each, types[each.type], labels[each.type, each.name], ground) for each in sites],
    )
    species = _table(Species, [_species(each) for each in foliage])
    skyline = raise_skyline(ground, cover, species, structures)
    ceilings_m = ceilings_over(skyline)
    listed = list_by_block(ground, structures, *ceilings_m.shape[1:])
    roads = [(*at, i, road.paved) for i, road in enumerate(streets + tracks) for at in road.points_m]
    return Scenery(
        ground,
        skyline,
        cover,
        species,
        structures,
        ceilings_m,
        listed,
        np.array(list(labels), LABEL),
        _table(RoadPoint, roads),
    )


@lru_cache(maxsize=2)
def _country_round_the_airfields(theatre: Theatre, spec: CoverSpec) -> Country:
    """It is the same for most missions on the theatre."""
    country = natural_country(theatre, spec)
    cover = country.cover._replace(kinds=country.cover.kinds.copy())
    for field in theatre.airfields:
        clear_for(field, cover)
    villages, roads = (
        villages_clear_of(theatre.airfields, country.villages),
        roads_clear_of(theatre.airfields, country.roads),
    )
    return country._replace(cover=cover, villages=villages, roads=roads)


def _grown(discs: Sequence[Disc], by_m: float) -> list[Disc]:
    return [(x_m, y_m, radius_m + by_m) for x_m, y_m, radius_m in discs]


def _paint_patches(cover: Cover, ground: Ground, layout: Layout) -> None:
    """Later ones win. On a coarse cover, a patch takes every cell that it touches."""
    coarse_m = 0.75 * (cover.cell_m - PLOT_M)
    for disc in _grown(layout.woods, coarse_m):
        paint_disc(cover, disc, WOODS, sparing=[WATER])
    for disc in _grown(layout.lakes, coarse_m):
        paint_disc(cover, disc, WATER)
    for disc in _grown(layout.pads, APPROACH_M):
        paint_disc(cover, disc, FIELD, _RAGGED, sparing=[WATER])
    for disc in _grown(layout.clearings + layout.emplacements, 0.75 * cover.cell_m):
        paint_disc(cover, disc, FIELD, sparing=[WATER])
    for disc in _grown(layout.pads, cover.cell_m):
        paint_disc(cover, disc, FIELD)
    _trim_shores(cover, ground)


def _trim_shores(cover: Cover, ground: Ground) -> None:
    """Water lies only on level cells of the ground, so that the ground's triangles are its surface too."""
    wet = cover.kinds == WATER
    if not wet.any():
        return
    heights_m, corner_m = ground.heights_m, ground.heights_m[:-1, :-1]
    tilted = (
        (corner_m != heights_m[1:, 1:]) | (corner_m != heights_m[1:, :-1]) | (corner_m != heights_m[:-1, 1:])
    )
    for axis, cell_m in ((1, ground.cell_x_m), (0, ground.cell_y_m)):
        under = (np.arange(wet.shape[axis]) + 0.5) * (cover.cell_m / cell_m)
        tilted = tilted.take(under.astype(np.int64), axis, mode="clip")
    cover.kinds[wet & tilted] = FIELD


def _structure(site: Site, kind: _Type, label: int, ground: Ground) -> tuple[Any, ...]:
    spec, material = kind.spec, kind.material
    along_x, along_y = sin(site.heading_rad), cos(site.heading_rad)
    half_length_m, half_width_m = 0.5 * spec.length_m, 0.5 * spec.width_m
    corners_m = [
        height_at(ground, site.x_m + along_x * a + along_y * b, site.y_m + along_y * a - along_x * b)
        for a in (-half_length_m, half_length_m)
        for b in (-half_width_m, half_width_m)
    ]
    floor_m = height_at(ground, site.x_m, site.y_m)
    # On a slope it stands on a plinth, so that the hill never buries more than half of it.
    floor_m = max(floor_m, max(corners_m) - 0.5 * spec.height_m)
    area_m2 = 2.0 * (spec.length_m + spec.width_m) * spec.height_m + spec.length_m * spec.width_m
    return (
        *(site.x_m, site.y_m, site.heading_rad, along_x, along_y, half_length_m, half_width_m),
        *(min(floor_m, *corners_m), floor_m + spec.height_m, floor_m + spec.height_m * material.rubble),
        *(material.toughness * math.sqrt(area_m2 / 100.0), spec.crushable, label),
        (material.ignores, material.blast, material.fragments, material.fire, material.stops),
    )


def _species(spec: FoliageSpec) -> tuple[float, ...]:
    conical = spec.look == "conifer"
    sizes = spec.height_m, spec.crown_radius_m, spec.crown_base, spec.trunk_radius_m
    return *sizes, conical, spec.toughness, spec.stops_per_metre


def _table(record: type, rows: Sequence[tuple[Any, ...]]) -> Any:
    return np.array(rows, dtype_of(record))
