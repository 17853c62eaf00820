"""Finds a firing post: in range of the target, hidden low down, and in view of it a little higher."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.scalar import at_least, at_most, blend
from rotorwash.base.trig import bearing, cos, hypot, sin
from rotorwash.base.units import DEGREE
from rotorwash.base.vector import Vec3
from rotorwash.content.theatres.ground import height_at
from rotorwash.sim.ai.exposure import exposure_at, flown_over
from rotorwash.sim.world.sight import foliage_between
from rotorwash.sim.world.world import World

# Lines run out from the target, close together on the aircraft's side of it and wider apart further round.
_BANDS, _WAYS, _WAY_RAD, _WIDENING_RAD = 4, 17, 3.0 * DEGREE, 0.85 * DEGREE
_SAMPLE_M, _BEST_MASK_M = 50.0, 18.0
_NEARBY, _NEARBY_M = 7, 220.0
_LOWEST_M, _HIGHEST_M, _CLEAR_M = 8.0, 520.0, 5.0
_CLEAR_OF_LEAVES_M = 3.0
_STRIDE_M, _MOST_STRIDES = 400.0, 10
# Every cost is in seconds.
_TRAVEL_MPS, _CLIMB_MPS = 28.0, 2.5
_EXPOSED_S, _SEEN_ON_THE_WAY_S, _SEEN_WHEN_UP_S, _SLOW_TO_HIDE_S_PER_M = 150.0, 90.0, 35.0, 1.2
_IN_LINE_M = 900.0
_FAR_S, _TAKEN_S, _TAKEN_M = 40.0, 200.0, 160.0


class Brief(NamedTuple):
    here_m: Vec3
    target_m: Vec3
    structure: int
    least_m: float
    most_m: float
    """The ranges to fire from."""
    unguided: bool
    """Then nearer is better."""
    least_dip: float
    most_dip: float
    """The slopes of the line of fire, downward, that the weapon allows."""


class Post(NamedTuple):
    x_m: float
    y_m: float
    hide_m: float
    pop_m: float
    is_covered: bool
    cost_s: float
    """Infinite if there is no post at all."""


@entry
def find_post(world: World, brief: Brief, threats: NDArray[np.float64], taken: NDArray[np.float64]) -> Post:
    """A row of `threats` is a place and a reach. One of `taken` is a place to keep away from."""
    here_m, target_m, ground = brief.here_m, brief.target_m, world.scenery.ground
    back_rad = bearing(here_m.x - target_m.x, here_m.y - target_m.y)
    best = Post(here_m.x, here_m.y, 0.0, 0.0, False, math.inf)
    for index in range(_NEARBY + _BANDS * _WAYS):
        centre_m, out_m, way_rad = here_m, _NEARBY_M * (index > 0), back_rad + index * 60.0 * DEGREE
        if index >= _NEARBY:
            way, band = divmod(index - _NEARBY, _BANDS)
            turns = (way + 1) // 2
            way_rad = back_rad + (1 - 2 * (way % 2)) * turns * (_WAY_RAD + turns * _WIDENING_RAD)
            centre_m, out_m = target_m, _behind_a_crest_m(world, brief, way_rad, band)
        x_m, y_m = centre_m.x + out_m * sin(way_rad), centre_m.y + out_m * cos(way_rad)
        range_m = hypot(x_m - target_m.x, y_m - target_m.y)
        cost_s = (
            hypot(x_m - here_m.x, y_m - here_m.y) / _TRAVEL_MPS
            + brief.unguided * _FAR_S * range_m / brief.most_m
        )
        crowded = 0.0
        for row in range(len(taken)):
            east_m, north_m = taken[row, 0] - x_m, taken[row, 1] - y_m
            along_m = (east_m * (target_m.x - x_m) + north_m * (target_m.y - y_m)) / range_m
            across_m = abs(east_m * (target_m.y - y_m) - north_m * (target_m.x - x_m)) / range_m
            is_in_line = 0.0 < along_m < _IN_LINE_M and across_m < 0.3 * _TAKEN_M
            crowded = at_least(crowded, 1.0 if hypot(east_m, north_m) < _TAKEN_M else 0.5 * is_in_line)
        cost_s += _TAKEN_S * crowded
        is_on_the_map = abs(x_m) < -ground.west_m and abs(y_m) < -ground.south_m
        if brief.least_m <= range_m <= brief.most_m and is_on_the_map and cost_s < best.cost_s:
            post = _weigh(world, brief, threats, x_m, y_m, range_m, cost_s, best.cost_s)
            best = post if post.cost_s < best.cost_s else best
    return best


@kernel
def _behind_a_crest_m(world: World, brief: Brief, way_rad: float, band: int) -> float:
    """Along one line from the target and within one band of range: where a short climb would unmask it."""
    east, north, target_m = sin(way_rad), cos(way_rad), brief.target_m
    nearest_m = blend(brief.least_m, brief.most_m, (band + 0.01) / _BANDS)
    farthest_m = blend(brief.least_m, brief.most_m, (band + 0.99) / _BANDS)
    horizon, best_m, least_m, out_m = -math.inf, farthest_m, math.inf, 3.0 * _SAMPLE_M
    while out_m < farthest_m:
        above_m = (
            height_at(world.scenery.skyline, target_m.x + east * out_m, target_m.y + north * out_m)
            - target_m.z
        )
        horizon = at_least(horizon, above_m / out_m)
        mask_m = horizon * out_m - above_m - _LOWEST_M
        off_m = abs(mask_m - _BEST_MASK_M) * (3.0 if mask_m < _BEST_MASK_M else 1.0)
        if out_m >= nearest_m and off_m <= least_m:
            best_m, least_m = out_m, off_m
        out_m += _SAMPLE_M
    return best_m


@kernel
def _weigh(
    world: World,
    brief: Brief,
    threats: NDArray[np.float64],
    x_m: float,
    y_m: float,
    range_m: float,
    cost_s: float,
    to_beat_s: float,
) -> Post:
    skyline, here_m, target_m = world.scenery.skyline, brief.here_m, brief.target_m
    hide_m = height_at(skyline, x_m, y_m) + _LOWEST_M
    low_m = at_least(hide_m, target_m.z + brief.least_dip * range_m)
    high_m = at_most(hide_m + _HIGHEST_M, target_m.z + brief.most_dip * range_m)
    # The first two tries are the highest and the lowest. The rest close in on where the target just shows.
    for attempt in range(9):
        tried_m = high_m if attempt == 0 else low_m if attempt == 1 else 0.5 * (low_m + high_m)
        shows = (
            foliage_between(world, target_m, Vec3(x_m, y_m, tried_m), brief.structure) < _CLEAR_OF_LEAVES_M
        )
        if low_m > high_m or (attempt == 0 and not shows):
            return Post(x_m, y_m, 0.0, 0.0, False, math.inf)
        low_m, high_m = (low_m, tried_m) if shows else (tried_m, high_m)
        if high_m - low_m < _CLEAR_M:
            break
    pop_m, is_covered = high_m + _CLEAR_M, False
    way_m = hypot(x_m - here_m.x, y_m - here_m.y)
    cost_s += at_least(pop_m - (here_m.z if way_m < _NEARBY_M else hide_m), 0.0) / _CLIMB_MPS
    slow_s = _SEEN_WHEN_UP_S + at_most(_SLOW_TO_HIDE_S_PER_M * (pop_m - hide_m), _EXPOSED_S)
    # Up, then down, and then along the way there.
    stops = min(int(way_m / _STRIDE_M), _MOST_STRIDES)
    for place in range(2 + stops):
        share = (place - 1.0) / (stops + 1.0)
        point_m = Vec3(x_m, y_m, pop_m if place == 0 else hide_m)
        if place >= 2:
            point_m = flown_over(world, blend(here_m.x, x_m, share), blend(here_m.y, y_m, share))
        exposure = exposure_at(world, threats, point_m) if cost_s < to_beat_s else 0.0
        is_covered |= place == 0 and exposure > 0.0
        # It can outdraw one enemy, but not a second that fires while it guides its own missile.
        up_s = slow_s * at_least(2.0 * exposure - 1.0, 1.0)
        cost_s += exposure * (up_s if place == 0 else _EXPOSED_S if place == 1 else _SEEN_ON_THE_WAY_S)
    return Post(x_m, y_m, hide_m, pop_m, is_covered, cost_s)
