"""Where villages stand, and the roads that join them along the valleys."""

import heapq
import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.draws import SCENERY, draw
from rotorwash.base.trig import PI
from rotorwash.content.scenery.layout import Point, Polyline, Road, Village
from rotorwash.content.scenery.rasters import Grid, blurred, lattice_draws, spread

MOST_VILLAGES = 120

_LAND_FOR_A_VILLAGE_M2 = 30e6
_ROUGHEST_SITE = 0.4
_MOST_JUNCTIONS = 140
"""Along each side of the grid that roads are found on."""
_FLOODED = 1 << 40
# What a draw is for.
_SITE, _SIZE, _STREET = range(200, 203)


class Lowland(NamedTuple):
    heights_m: Grid
    roughness: Grid
    wet: NDArray[np.bool_]
    west_m: float
    south_m: float
    step_m: float


def settle(land: Lowland, settled: float) -> tuple[tuple[Village, ...], tuple[Road, ...]]:
    dry_m2 = np.count_nonzero(~land.wet) * land.step_m * land.step_m
    wanted = min(MOST_VILLAGES, round(settled * dry_m2 / _LAND_FOR_A_VILLAGE_M2))
    if not wanted:
        return (), ()
    every = math.ceil(max(land.wet.shape) / _MOST_JUNCTIONS)
    coarse = Lowland(
        land.heights_m[::every, ::every],
        blurred(land.roughness, 1)[::every, ::every],
        spread(land.wet, every // 2, every // 2)[::every, ::every],
        land.west_m,
        land.south_m,
        land.step_m * every,
    )
    sites = _sites(coarse, wanted, 0.6 * math.sqrt(dry_m2 / wanted))
    villages = tuple(
        Village(
            *_place_m(coarse, each),
            160.0 + 60.0 * draw(0, SCENERY, each, _SIZE),
            PI * draw(0, SCENERY, each, _STREET),
        )
        for each in sites
    )
    lines = ([_place_m(coarse, each) for each in path] for path in _paths(coarse, sites))
    return villages, tuple(Road(_rounded(_rounded(tuple(line))), True) for line in lines)


def _place_m(land: Lowland, junction: int) -> Point:
    row, column = divmod(junction, land.wet.shape[1])
    return land.west_m + column * land.step_m, land.south_m + row * land.step_m


def _out_of_bounds(land: Lowland) -> NDArray[np.bool_]:
    return np.pad(land.wet[1:-2, 1:-2], (1, 2), constant_values=True)[: len(land.wet), : land.wet.shape[1]]


def _sites(land: Lowland, wanted: int, apart_m: float) -> list[int]:
    """The gentlest junctions that are far enough from one another."""
    rows, columns = land.wet.shape
    faults = land.roughness + 0.08 * lattice_draws(_SITE, rows, columns)
    faults[_out_of_bounds(land)] = np.inf
    sites: list[int] = []
    while len(sites) < wanted and faults.min() < _ROUGHEST_SITE:
        sites.append(int(faults.argmin()))
        north_m = (np.arange(rows)[:, None] - sites[-1] // columns) * land.step_m
        east_m = (np.arange(columns) - sites[-1] % columns) * land.step_m
        faults[north_m * north_m + east_m * east_m < apart_m * apart_m] = np.inf
    return sites


def _paths(land: Lowland, sites: list[int]) -> list[list[int]]:
    """A search spreads from every village at once, and a road is laid where two that are not joined meet."""
    columns = land.wet.shape[1]
    rough = np.clip(land.roughness.astype(np.float64) + 0.2, 0.0, 2.0)
    tolls = np.where(_out_of_bounds(land), _FLOODED, (10.0 + 150.0 * rough * rough).astype(np.int64))
    toll = tolls.ravel().tolist()
    # Each metre that a road climbs in a hundred costs as much as the level road itself.
    height = (land.heights_m.astype(np.float64) * (10_000.0 / land.step_m)).astype(np.int64).ravel().tolist()
    moves = [
        (up * columns + across, 14 if up and across else 10)
        for up in (-1, 0, 1)
        for across in (-1, 0, 1)
        if up or across
    ]
    cost, came_from, village = [_FLOODED] * len(toll), [-1] * len(toll), [-1] * len(toll)
    network = list(range(len(sites)))
    for number, site in enumerate(sites):
        cost[site], village[site] = 0, number
    # A junction that has been reached, with −1; or two neighbours that were reached from different villages.
    waiting = sorted((0, site, -1) for site in sites)
    paths: list[list[int]] = []
    laid: set[int] = set()

    def way_home(junction: int) -> list[int]:
        way = [junction]
        while way[-1] not in laid and came_from[way[-1]] >= 0:
            way.append(came_from[way[-1]])
        return way

    while waiting and len(paths) < len(sites) - 1:
        spent, here, other = heapq.heappop(waiting)
        if other >= 0:
            if (ours := network[village[here]]) != (theirs := network[village[other]]):
                network = [ours if each == theirs else each for each in network]
                paths.append(way_home(here)[::-1] + way_home(other))
                laid.update(paths[-1])
        elif spent == cost[here]:
            for move, length in moves:
                there = here + move
                total = spent + toll[there] * length + abs(height[there] - height[here])
                if total < cost[there]:
                    cost[there], came_from[there], village[there] = total, here, village[here]
                    heapq.heappush(waiting, (total, there, -1))
                elif village[there] != village[here] and cost[there] <= spent:
                    heapq.heappush(waiting, (max(spent, (total + cost[there]) // 2), here, there))
    # Where a road forks from another, both must pass through the fork however they are rounded.
    forks = {end for path in paths for end in (path[0], path[-1])}
    cuts = ([i for i, each in enumerate(path) if each in forks] for path in paths)
    return [path[a : b + 1] for path, cut in zip(paths, cuts, strict=True) for a, b in pairwise(cut)]


def _rounded(line: Polyline) -> Polyline:
    """With its corners cut, and its ends where they were."""
    inner = (
        (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
        for a, b in pairwise(line)
        for share in (0.25, 0.75)
    )
    return (line[0], *inner, line[-1])
