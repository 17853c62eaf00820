"""Bends a pilot's way round the fire of known enemies."""

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.trig import bearing, cos, sin
from rotorwash.base.units import DEGREE
from rotorwash.sim.ai import goals
from rotorwash.sim.ai.exposure import least_exposed_turn
from rotorwash.sim.ai.foes import Foe
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.state.helms import HOVER, LAND, PASS, Goal
from rotorwash.sim.world.world import World

_LOOKS_M = 1000.0
_THREATS_WEIGHED, _MARGIN_M = 6, 200.0
# Slowly, it can keep down to the ground where that falls away.
_CREEPING_MPS, CREEPING_M = 36.0, 15.0
_TURNING_MPS, _STRAIGHT_COSINE = 18.0, 0.8


def threat_table(foes: list[Foe]) -> NDArray[np.float64]:
    """The worst few of them, as rows of a place and a reach."""
    worst = sorted(foes, key=lambda each: each.range_m - each.reach_m)[:_THREATS_WEIGHED]
    return np.array([(*each.place_m, each.reach_m + _MARGIN_M) for each in worst]).reshape(-1, 4)


def skirt(seat: Seat, goal: Goal, foes: list[Foe]) -> Goal:
    """It never turns so far as to stop gaining on its goal."""
    if goal.kind not in (PASS, HOVER, LAND) or seat.now.on_ground:
        return goal
    aircraft, own = len(seat.state.aircraft), seat.state.crews.tactics.engagements[seat.aircraft]
    near = [each for each in foes if each.entity >= aircraft and 0.0 < each.reach_m > each.range_m - _LOOKS_M]
    if not near:
        own.turn_rad = 0.0
        return goal
    (x_m, y_m), world = seat.here, World(seat.model.scenery, seat.state.scenery)
    way_rad = bearing(goal.x_m - x_m, goal.y_m - y_m)
    is_near = seat.range_m((goal.x_m, goal.y_m)) < _LOOKS_M
    own.turn_rad = (
        0.0
        if is_near
        else least_exposed_turn(world, threat_table(near), x_m, y_m, way_rad, own.turn_rad, _LOOKS_M)
    )
    is_within_reach = any(each.range_m < each.reach_m for each in near) and own.stage == "moving"
    speed_mps = goal.speed_mps
    if is_within_reach:
        # A wide turn would carry it out of the cover that its way was chosen for.
        is_turning = cos(way_rad + own.turn_rad - seat.now.heading_rad) < _STRAIGHT_COSINE
        speed_mps = min(speed_mps, _TURNING_MPS if is_turning else _CREEPING_MPS)
    height_m = min(goal.height_m, CREEPING_M if is_within_reach else goals.LOW_M)
    if abs(own.turn_rad) < DEGREE:
        return goal._replace(speed_mps=speed_mps, height_m=height_m)
    out_m, way_rad = 2.0 * _LOOKS_M, way_rad + own.turn_rad
    return goals.fly_through((x_m + out_m * sin(way_rad), y_m + out_m * cos(way_rad)), speed_mps, height_m)
