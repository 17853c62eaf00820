"""The safety layer, under every goal: the nearest velocity to the wished one that keeps clear of everything.

Each aircraft foresees its own path and the others' for 25 s. If the wished path is clear it is flown. If
not, velocities round it are tried, and the cheapest wins. Aircraft choose in turn, and each sees what those
before it chose, so that two never dodge the same way.
"""

import math
from typing import NamedTuple

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, blend, square
from rotorwash.base.tables import Table
from rotorwash.base.trig import hypot
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.sim.ai.situation import STEPS, Situation, foresee, step_s
from rotorwash.sim.ai.wishes import Wish, over_the_ground_mps, slowest_mps
from rotorwash.sim.state.helms import LAND, Helm

_PLAYER = 0
# Costs are in the square of a change of velocity.
_SOFT_COST, _FIRM_COST, _SKYLINE_COST_PER_M2 = 7_000.0, 150_000.0, 500.0
_SLOWING_COST, _LEFT_TURN_COST, _CHANGE_COST = 2.0, 1.3, 0.4
_HALF_AS_URGENT_S = 6.0
_SOFT_EDGE = 0.08
_CHANGES_MPS = (1.5, 4.0, 9.0, 17.0, 30.0, 48.0)
_WAYS, _WAY_COS, _WAY_SIN = 12, math.sqrt(0.75), 0.5
# An evasion is foreseen to last this long, even where the goal is to stand still.
_EVASION_S = 14.0
_SKYLINE_MARGIN_M = 6.0
# Either aircraft may begin to climb or sink at any time, so a gap in height is trusted less and less.
_GAP_DOUBT_MPS = 3.0
_PARKED_ROOM_M = 12.0
_FINAL_M = 200.0
_SOON_STEPS = 7
_PURSUED_S = 7.0
_PARTING_S, _PASSING_MPS = 2.5, 25.0


class Distances(NamedTuple):
    """Between aircraft."""

    soft_m: float
    firm_m: float
    """Between the hard and the soft: every effort is made to keep it, so that the hard one is never met."""
    player_m: float
    vertical_m: float


@kernel
def choose_velocity(
    fleet: Table[Situation],
    index: int,
    helm: Helm,
    wish: Wish,
    wished_mps: float,
    skyline: Ground,
    apart: Distances,
) -> float:
    """Leaves the choice in the helm and its path in `fleet`. Returns by how much it fails the skyline."""
    own = fleet[index]
    wished_mps = at_least(wished_mps, slowest_mps(own, helm.goal, wish, wish.way_x, wish.way_y))
    wished_x, wished_y = wish.way_x * wished_mps, wish.way_y * wished_mps
    # The player's seat holds its course and an aircraft about to land its approach, unless it gets close.
    stands_on = index == _PLAYER or (helm.goal.kind == LAND and wish.range_m < _FINAL_M)
    last_x, last_y, steadiness = helm.east_mps, helm.north_mps, _CHANGE_COST * helm.is_evading
    least, short_m, turn_x, turn_y = math.inf, 0.0, 1.0, 0.0
    # It tries the wish, its last choice, a stop, and then rings round the wish.
    for trial in range(-3, _WAYS * len(_CHANGES_MPS)):
        east_mps, north_mps = wished_x, wished_y
        if trial == -2:
            east_mps, north_mps = last_x, last_y
        elif trial == -1:
            east_mps, north_mps = 0.0, 0.0
        elif trial >= 0:
            change_mps = _CHANGES_MPS[trial // _WAYS]
            if square(change_mps) >= least:
                break
            east_mps += change_mps * (wish.way_x * turn_x + wish.way_y * turn_y)
            north_mps += change_mps * (wish.way_y * turn_x - wish.way_x * turn_y)
            turn_x, turn_y = turn_x * _WAY_COS - turn_y * _WAY_SIN, turn_x * _WAY_SIN + turn_y * _WAY_COS
        speed_mps = hypot(east_mps, north_mps)
        if speed_mps > 1e-6:
            way_x, way_y = east_mps / speed_mps, north_mps / speed_mps
            speed_mps = at_most(speed_mps, over_the_ground_mps(own, way_x, way_y, own.top_speed_mps))
            speed_mps = at_least(speed_mps, slowest_mps(own, helm.goal, wish, way_x, way_y))
            east_mps, north_mps = way_x * speed_mps, way_y * speed_mps
        elif own.is_weak and trial > -3:
            continue
        along_mps = (east_mps - wished_x) * wish.way_x + (north_mps - wished_y) * wish.way_y
        right_mps = (east_mps - wished_x) * wish.way_y - (north_mps - wished_y) * wish.way_x
        cost = _SLOWING_COST * square(along_mps) + square(right_mps) * (
            _LEFT_TURN_COST if right_mps < 0.0 else 1.0
        )
        cost += steadiness * (square(east_mps - last_x) + square(north_mps - last_y))
        if cost >= least:
            continue
        reach_m = wish.reach_m + _EVASION_S * hypot(along_mps, right_mps)
        foresee(own, east_mps, north_mps, reach_m)
        lack_m = _skyline_lack_m(own, skyline)
        danger = _SKYLINE_COST_PER_M2 * square(lack_m) + _crowding(fleet, index, stands_on, apart)
        is_clear = trial == -3 and danger == 0.0
        if cost + danger < least:
            least, short_m = cost + danger, lack_m
            helm.east_mps, helm.north_mps, helm.reach_m = east_mps, north_mps, reach_m
            helm.is_evading = trial > -3
        if is_clear:
            return 0.0
    foresee(own, helm.east_mps, helm.north_mps, helm.reach_m)
    return short_m


@kernel
def climb_limits(fleet: Table[Situation], index: int, apart: Distances) -> tuple[float, float, float]:
    """The least and the greatest climb that part it from those it will soon pass, and the nearest of those.

    The higher aircraft climbs, and the lower one does not. A pilot who may not be looking is climbed over.
    """
    own = fleet[index]
    least_mps, greatest_mps, nearest_m = -math.inf, math.inf, math.inf
    for number in range(len(fleet)):
        other = fleet[number]
        if number == index or not other.is_alive or other.on_ground:
            continue
        miss_m = hypot(own.x_m - other.x_m, own.y_m - other.y_m)
        if miss_m > own.stray_m + other.stray_m + apart.soft_m:
            continue
        for step in range(_SOON_STEPS):
            miss_m = at_most(miss_m, math.sqrt(_least_gap_m2(own, other, step)))
        if not other.is_steered:
            miss_m = at_most(miss_m, _pursued_miss_m(own, other))
        above_m = own.gear_m - other.gear_m
        nearest_m = at_most(nearest_m, hypot(miss_m, above_m))
        # Neighbours on a landing zone must be free to rise and sink past each other.
        is_passing = own.speed_mps + other.speed_mps > _PASSING_MPS
        if miss_m > blend(apart.firm_m, apart.soft_m, 0.3 * is_passing):
            continue
        # What cannot be had to the side is taken in height.
        gap_m = at_least(math.sqrt(at_least(square(apart.firm_m) - square(miss_m), 0.0)), apart.vertical_m)
        bias_m = (2.0 if index > number else -2.0) if other.is_steered else apart.vertical_m
        if above_m + bias_m > 0.0:
            least_mps = at_least(
                least_mps, other.climb_mps * (not other.is_steered) + (gap_m - above_m) / _PARTING_S
            )
        elif own.over_skyline_m > _SKYLINE_MARGIN_M:
            greatest_mps = at_most(greatest_mps, (-above_m - gap_m) / _PARTING_S)
    return least_mps, greatest_mps, nearest_m


@kernel
def _pursued_miss_m(own: Situation, other: Situation) -> float:
    """A person may go on turning toward it, so that the gap goes on closing as it is about to."""
    soon_m = hypot(own.path_x_m[1] - other.path_x_m[1], own.path_y_m[1] - other.path_y_m[1])
    then_m = hypot(own.path_x_m[2] - other.path_x_m[2], own.path_y_m[2] - other.path_y_m[2])
    return at_least(soon_m - (soon_m - then_m) * (_PURSUED_S / step_s(2)), 0.0)


@kernel
def _skyline_lack_m(own: Situation, skyline: Ground) -> float:
    """By how much the path would fail to clear the skyline, at the best climb that it has."""
    margin_m = at_most(_SKYLINE_MARGIN_M, own.over_skyline_m - 2.0)
    x_m, y_m, ceiling_m, lack_m = own.x_m, own.y_m, own.gear_m, 0.0
    for step in range(STEPS):
        east_m, north_m = (own.path_x_m[step] - x_m) / 3.0, (own.path_y_m[step] - y_m) / 3.0
        rise_m = (own.ceiling_m[step] - ceiling_m) / 3.0
        for _ in range(3):
            x_m, y_m, ceiling_m = x_m + east_m, y_m + north_m, ceiling_m + rise_m
            lack_m = at_least(lack_m, height_at(skyline, x_m, y_m) + margin_m - ceiling_m)
    return lack_m


@kernel
def _crowding(fleet: Table[Situation], index: int, stands_on: bool, apart: Distances) -> float:
    own, cost = fleet[index], 0.0
    for number in range(len(fleet)):
        other = fleet[number]
        now_m = hypot(own.x_m - other.x_m, own.y_m - other.y_m)
        if number == index or not other.is_alive or now_m > own.stray_m + other.stray_m + apart.player_m:
            continue
        firm_m = apart.firm_m + other.bulk_m
        soft_m = apart.player_m if number == _PLAYER else apart.soft_m + other.bulk_m
        if other.on_ground:
            # The player may lift off at any moment. Anyone else waits until the air is clear.
            firm_m = firm_m if number == _PLAYER else own.size_m + other.size_m + _PARKED_ROOM_M
            firm_m = soft_m = at_most(firm_m, at_least(now_m - 1.0, own.size_m + other.size_m))
        elif stands_on and other.is_steered:
            soft_m = firm_m
        above_m = own.gear_m - other.gear_m
        parting_mps = (own.climb_mps - other.climb_mps) * (1.0 if above_m > 0.0 else -1.0)
        closing_mps = at_least(-parting_mps, 0.0) + (0.0 if other.on_ground else _GAP_DOUBT_MPS)
        ahead_s = 0.0
        for step in range(STEPS):
            ahead_s += step_s(step)
            gap_m2 = _least_gap_m2(own, other, step) + square(
                at_least(abs(above_m) - closing_mps * ahead_s, 0.0)
            )
            if gap_m2 < square(soft_m):
                gap_m = math.sqrt(gap_m2)
                urgency = 1.0 / (1.0 + ahead_s / _HALF_AS_URGENT_S)
                within = 1.0 - gap_m / soft_m
                cost += urgency * _SOFT_COST * within * (within + _SOFT_EDGE)
                cost += urgency * _FIRM_COST * square(at_least(1.0 - gap_m / firm_m, 0.0))
    return cost


@kernel
def _least_gap_m2(own: Situation, other: Situation, step: int) -> float:
    """The square of the least level distance between two paths during one step."""
    end_x, end_y = own.path_x_m[step] - other.path_x_m[step], own.path_y_m[step] - other.path_y_m[step]
    start_x = own.path_x_m[step - 1] - other.path_x_m[step - 1] if step else own.x_m - other.x_m
    start_y = own.path_y_m[step - 1] - other.path_y_m[step - 1] if step else own.y_m - other.y_m
    back_x, back_y = start_x - end_x, start_y - end_y
    share = -(end_x * back_x + end_y * back_y) / (square(back_x) + square(back_y) + 1e-9)
    share = at_most(at_least(share, 0.0), 1.0)
    return square(end_x + back_x * share) + square(end_y + back_y * share)
