"""Keeps trees, villages and roads off a theatre's airfields, and trees from under their approaches."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from rotorwash.content.airfields.airfield import Airfield
from rotorwash.content.scenery.layout import Road, Village
from rotorwash.content.scenery.rasters import cells_under, paint_disc, points_along
from rotorwash.content.scenery.scenery import FIELD, WATER, Cover

_FENCE_M = 40.0
_FUNNEL_M, _FUNNEL_STEP_M, _FUNNEL_WIDENS = 900, 50, 0.1
_ROAD_STEP_M = 20.0


def clear_for(field: Airfield, cover: Cover) -> None:
    west_m, south_m, east_m, north_m = field.bounds_m
    (south, north), (west, east) = cells_under(
        cover,
        np.array([west_m - _FENCE_M, east_m + _FENCE_M]),
        np.array([south_m - _FENCE_M, north_m + _FENCE_M]),
    )
    x_m = cover.west_m + (np.arange(west, east + 1) + 0.5) * cover.cell_m
    y_m = cover.south_m + (np.arange(south, north + 1)[:, None] + 0.5) * cover.cell_m
    cover.kinds[south : north + 1, west : east + 1][field.beyond_m(x_m, y_m) < _FENCE_M] = FIELD
    for disc in _funnels(field):
        paint_disc(cover, disc, FIELD, sparing=[WATER])


def villages_clear_of(fields: Sequence[Airfield], villages: Sequence[Village]) -> tuple[Village, ...]:
    def is_clear(village: Village, field: Airfield) -> bool:
        x_m, y_m, radius_m, _ = village
        gaps = (
            (x_m - x) * (x_m - x) + (y_m - y) * (y_m - y) > (radius_m + wide) * (radius_m + wide)
            for x, y, wide in _funnels(field)
        )
        return bool(field.beyond_m(np.array(x_m), np.array(y_m)) > 2.0 * radius_m + _FENCE_M) and all(gaps)

    return tuple(each for each in villages if all(is_clear(each, field) for field in fields))


def roads_clear_of(fields: Sequence[Airfield], roads: Sequence[Road]) -> tuple[Road, ...]:
    """One that meets the fence stops there, and goes on from the other side."""
    return tuple(part for road in roads for part in _outside(fields, road)) if fields else tuple(roads)


def _outside(fields: Sequence[Airfield], road: Road) -> Iterator[Road]:
    points_m = points_along([road.points_m], _ROAD_STEP_M)[:, :2]
    is_outside = np.all([each.beyond_m(points_m[:, 0], points_m[:, 1]) > _FENCE_M for each in fields], axis=0)
    if is_outside.all():
        yield road
        return
    for is_kept, run in groupby(
        zip(is_outside.tolist(), points_m.tolist(), strict=True), lambda each: each[0]
    ):
        if is_kept and len(line := tuple((x_m, y_m) for _, (x_m, y_m) in run)) > 1:
            yield Road(line, road.paved)


def _funnels(field: Airfield) -> Iterator[tuple[float, float, float]]:
    for runway in field.runways:
        for end, way in zip(runway.ends, (runway.way * -1.0, runway.way), strict=True):
            for out_m in range(0, _FUNNEL_M, _FUNNEL_STEP_M):
                yield *(end + way * out_m), runway.hold_m + _FENCE_M + _FUNNEL_WIDENS * out_m
