"""A village's buildings: they line whatever roads run through it, and keep off what the mission needs."""

from collections.abc import Callable

import numpy as np

from rotorwash.base.trig import bearing, cos, hypot, sin
from rotorwash.content.scenery.layout import Road, Site, Village
from rotorwash.content.scenery.rasters import Numbers, discs_of, draws
from rotorwash.content.scenery.scenery import ROAD, WATER, Cover, cover_at
from rotorwash.content.techref.works import StructureSpec
from rotorwash.content.theatres.ground import Ground, surface_at

BUILDINGS = ("house", "cottage", "hut", "barn", "church", "fence")
"""The structure records that villages are built of."""

_TYPES = ("house",) * 5 + ("cottage",) * 2 + ("hut", "hut", "barn")
_FENCED = 0.4
_FRONT_GARDEN_M = 9.0
_BACK_GARDEN_M = 12.0
_OUTSKIRTS_M = 100.0
_STEEPEST = 0.22
_EVERY_NTH_POINT = 4
_LOTS = 300


def street_of(village: Village) -> Road:
    east_m, north_m = village.radius_m * sin(village.heading_rad), village.radius_m * cos(village.heading_rad)
    return Road(
        ((village.x_m - east_m, village.y_m - north_m), (village.x_m + east_m, village.y_m + north_m)), False
    )


def radius_of(spec: StructureSpec) -> float:
    return 0.5 * hypot(spec.length_m, spec.width_m)


def build_village(
    village: Village,
    frontage: Numbers,
    taken: Numbers,
    ground: Ground,
    cover: Cover,
    spec_of: Callable[[str], StructureSpec],
) -> list[Site]:
    """`frontage` is rows of x, y and direction along its roads.

    It keeps off the discs that are `taken`, and off the tracks that the cover already shows.
    """
    away_m = _distances_m(frontage, village.x_m, village.y_m)
    lots = np.flatnonzero(away_m < village.radius_m)[::_EVERY_NTH_POINT]
    lots = lots[np.argsort(away_m[lots], kind="stable")]
    reach_m = village.radius_m + _OUTSKIRTS_M
    taken = taken[_distances_m(taken, village.x_m, village.y_m) - taken[:, 2] < reach_m]
    taken = np.vstack([taken, discs_of(cover, ROAD, village.x_m, village.y_m, reach_m)])
    first_draw = int(village.x_m) * 4099 + int(village.y_m) * 61
    luck = (0.5 + 0.5 * draws(_LOTS, first_draw + np.arange(6 * len(lots)))).reshape(-1, 2, 3).tolist()
    sites: list[Site] = []

    def place(kind: str, x_m: float, y_m: float, heading_rad: float) -> bool:
        nonlocal taken
        radius_m, surface = radius_of(spec_of(kind)), surface_at(ground, x_m, y_m)
        if (
            hypot(surface.slope_x, surface.slope_y) > _STEEPEST
            or cover_at(cover, x_m, y_m) == WATER
            or abs(x_m) + radius_m > -ground.west_m
            or abs(y_m) + radius_m > -ground.south_m
            or (_distances_m(taken, x_m, y_m) < taken[:, 2] + radius_m).any()
        ):
            return False
        sites.append(Site(kind, "", x_m, y_m, heading_rad))
        taken = np.vstack([taken, (x_m, y_m, radius_m + 1.0)])
        return True

    for lot, sides in zip(lots, luck, strict=True):
        x_m, y_m, along_x, along_y = frontage[lot].tolist()
        heading_rad = bearing(along_x, along_y)
        for side, (vacancy, choice, fencing) in zip((1.0, -1.0), sides, strict=True):
            # The houses thin out toward the edge.
            if vacancy < 0.7 * away_m[lot] / village.radius_m:
                continue
            kind = _TYPES[int(choice * len(_TYPES))] if sites else "church"
            back_m = _FRONT_GARDEN_M + radius_of(spec_of(kind)) + 4.0 * fencing
            right_x, right_y = side * along_y, -side * along_x
            if place(kind, x_m + right_x * back_m, y_m + right_y * back_m, heading_rad) and fencing < _FENCED:
                back_m += radius_of(spec_of(kind)) + _BACK_GARDEN_M
                place("fence", x_m + right_x * back_m, y_m + right_y * back_m, heading_rad)
    return sites


def _distances_m(rows: Numbers, x_m: float, y_m: float) -> Numbers:
    east_m, north_m = rows[:, 0] - x_m, rows[:, 1] - y_m
    distances_m: Numbers = np.sqrt(east_m * east_m + north_m * north_m)
    return distances_m
