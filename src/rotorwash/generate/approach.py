"""Where the flight starts, and its low way from there to the action."""

import numpy as np

from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.scenery.rasters import spread
from rotorwash.generate import paths
from rotorwash.generate.dice import Dice
from rotorwash.generate.draft import USUAL_REACH_M, Draft, Task
from rotorwash.generate.land import Land, Mask, UnsuitableError

NEAREST_BASE_M = 2600.0
_LONGEST_APPROACH_M = 6000.0
_SHORTEST_LEG_M = 600.0
_FROM_EDGE_M = 1000.0
_POP_UP_M = 60.0
_BLIND_TOLL = 5000.0
_GREATEST_CLIMB = 0.1


def pick_base(land: Land, dice: Dice, site: Point, where: Mask | bool = True) -> Point:
    """On level ground at about the site's height, as far off as usual if there is room; or else at sea."""

    def drawbacks(cell: int) -> float:
        around = land.range_m(land.point(cell)) < 450.0
        return float(land.height_m[around].max() - land.height_m[around].min() + 20 * land.wooded.flat[cell])

    easy = np.abs(land.height_m - land.altitude_m(site)) < _GREATEST_CLIMB * land.range_m(site)
    for share in (1.0, 0.8, 0.6, NEAREST_BASE_M / USUAL_REACH_M):
        ring = land.ring(site, share * USUAL_REACH_M, 1.2 * share * USUAL_REACH_M) & easy & where
        if cells := land.some(dice, ring & land.inside(_FROM_EDGE_M), 12) or land.some(dice, ring, 12):
            return land.point(min(cells, key=drawbacks))
        if len(afloat := np.flatnonzero(ring & ~spread(~land.wet, 1, 1))) and share < 1.0:
            return land.point(int(afloat[dice.whole(0, len(afloat) - 1)]))
    raise UnsuitableError(f"it has no room for a base {NEAREST_BASE_M / 1000:g} km from the action")


def plan_route(draft: Draft, task: Task) -> list[Point]:
    """To a place from which each aim can be seen, by the way that the enemy sees least of."""
    land, route = draft.land, [draft.home]
    if task.joins and all(distance_m(task.joins, point) > range_m for point, range_m in draft.threats):
        route += paths.flying(land, draft.home, draft.threats).legs_to(land.cell(task.joins))
    for number, aim in enumerate(task.aims):
        off_m = min(task.stand_off_m * draft.scale, 0.6 * distance_m(route[-1], aim))
        ways = paths.flying(land, route[-1], draft.threats)
        blindness = np.where(land.in_sight(aim, 1.2 * off_m, _POP_UP_M), 0.0, _BLIND_TOLL)
        if (post := ways.cheapest(land.ring(aim, 0.75 * off_m, 1.1 * off_m), blindness)) is not None:
            route += ways.legs_to(post)
        if number == 0 and (len(route) == 1 or paths.length_m(route) > _LONGEST_APPROACH_M):
            raise UnsuitableError("its hills leave no short way from a base to the action")
    kept = [route[-1]]
    for point in route[-2:0:-1]:
        if min(distance_m(point, kept[-1]), distance_m(point, draft.home)) >= _SHORTEST_LEG_M:
            kept.append(point)
    return kept[::-1]
