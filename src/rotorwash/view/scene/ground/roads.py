"""The roads as both views draw them. Each stops at a pad, whose markings it would hide."""

import math
from collections.abc import Iterator
from itertools import pairwise

from rotorwash.content.missions.plan import Pad
from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.layout import Point, Road
from rotorwash.content.scenery.survey import roads_of

_VERGE_M = 6.0


def drawn_roads(scenario: Scenario) -> list[Road]:
    roads = roads_of(scenario.scenery)
    for pad in scenario.plan.pads:
        roads = [
            Road(tuple(run), road.paved) for road in roads for run in _outside(road, pad) if len(run) > 1
        ]
    # Where a track joins a paved road, the paving is on top.
    return sorted(roads, key=lambda road: road.paved)


def _outside(road: Road, pad: Pad) -> Iterator[list[Point]]:
    run, radius_m = [road.points_m[0]], pad.radius_m + _VERGE_M
    for (x_m, y_m), end_m in pairwise(road.points_m):
        if not (length_m := math.dist((x_m, y_m), end_m)):
            continue
        east, north = (end_m[0] - x_m) / length_m, (end_m[1] - y_m) / length_m
        along_m = (pad.x_m - x_m) * east + (pad.y_m - y_m) * north
        aside_m = (pad.x_m - x_m) * north - (pad.y_m - y_m) * east
        half_m = math.sqrt(max(radius_m**2 - aside_m**2, 0.0))
        in_m, out_m = along_m - half_m, along_m + half_m
        if half_m and in_m < length_m and out_m > 0.0:
            yield [*run, (x_m + east * in_m, y_m + north * in_m)] if in_m > 0.0 else run
            run = [(x_m + east * out_m, y_m + north * out_m)] if out_m < length_m else []
        run.append(end_m)
    yield run
