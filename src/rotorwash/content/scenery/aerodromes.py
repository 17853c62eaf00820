"""Keeps trees, villages and roads off a theatre's airfields, and trees from under their approaches."""

from collections.abc import Iterator, Sequence

import numpy as np

from rotorwash.base.trig import TURN
from rotorwash.content.airfields.airfield import Airfield
from rotorwash.content.airfields.flat import hull, toward
from rotorwash.content.scenery.layout import Road, Village
from rotorwash.content.scenery.rasters import Numbers, cells_under, paint_disc, points_along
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
    """One that meets the fence goes round it."""
    for field in fields:
        fence = _fence_of(field)
        roads = [_round_the_fence(field, fence, each) for each in roads]
    return tuple(roads)


def _fence_of(field: Airfield) -> Numbers:
    posts = hull(
        each + toward(turn * TURN / 8) * (_FENCE_M + _ROAD_STEP_M)
        for each in field.outline
        for turn in range(8)
    )
    return points_along([(*posts, posts[0])], _ROAD_STEP_M)[:, :2]


def _round_the_fence(field: Airfield, fence: Numbers, road: Road) -> Road:
    points_m = points_along([road.points_m], _ROAD_STEP_M)[:, :2]
    points_m = np.vstack([road.points_m[0], points_m, road.points_m[-1]])
    (inside,) = (field.beyond_m(points_m[:, 0], points_m[:, 1]) < _FENCE_M).nonzero()
    if not len(inside):
        return road
    # Roads that ended at one place inside it then end at one post.
    aparts_m = (fence - points_m[each] for each in inside[[0, -1]])
    first, last = (int((each[:, 0] * each[:, 0] + each[:, 1] * each[:, 1]).argmin()) for each in aparts_m)
    onward = (last - first) % len(fence)
    posts = (
        range(first, first + onward + 1)
        if 2 * onward <= len(fence)
        else range(first, first + onward - len(fence) - 1, -1)
    )
    line_m = np.vstack([points_m[: inside[0]], fence.take(posts, 0, mode="wrap"), points_m[inside[-1] + 1 :]])
    return Road(tuple((x_m, y_m) for x_m, y_m in line_m.tolist()) * (1 + (len(line_m) == 1)), road.paved)


def _funnels(field: Airfield) -> Iterator[tuple[float, float, float]]:
    for runway in field.runways:
        for end, way in zip(runway.ends, (runway.way * -1.0, runway.way), strict=True):
            for out_m in range(0, _FUNNEL_M, _FUNNEL_STEP_M):
                yield *(end + way * out_m), runway.hold_m + _FENCE_M + _FUNNEL_WIDENS * out_m
