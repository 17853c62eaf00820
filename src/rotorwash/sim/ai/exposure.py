"""How far a place or a path lies open to known enemies. A row of `threats` is a place and a reach."""

import math

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.trig import cos, hypot, sin
from rotorwash.base.units import DEGREE
from rotorwash.base.vector import Vec3
from rotorwash.content.theatres.ground import height_at
from rotorwash.sim.world.sight import foliage_between
from rotorwash.sim.world.world import World

_HIDDEN_BY_M, _FLIES_M = 15.0, 35.0
_TURNS, _TURN_RAD = 3, 25.0 * DEGREE
# In the measure of one threat that has a clear shot from close by.
_LOST_GROUND, _CHANGE_OF_MIND_PER_RAD, _BACK_ON_COURSE_PER_RAD = 0.8, 0.17, 0.22


@kernel
def exposure_at(world: World, threats: NDArray[np.float64], point_m: Vec3) -> float:
    """Each threat that reaches the point and can see it counts 1 close by, and half that at its limit."""
    total = 0.0
    for row in range(len(threats)):
        threat_m = Vec3(threats[row, 0], threats[row, 1], threats[row, 2])
        share = hypot(point_m.x - threat_m.x, point_m.y - threat_m.y) / threats[row, 3]
        if share < 1.0 and foliage_between(world, threat_m, point_m, -1) < _HIDDEN_BY_M:
            total += 1.0 - 0.5 * share
    return total


@kernel
def flown_over(world: World, x_m: float, y_m: float) -> Vec3:
    return Vec3(x_m, y_m, height_at(world.scenery.skyline, x_m, y_m) + _FLIES_M)


@entry
def least_exposed_turn(
    world: World,
    threats: NDArray[np.float64],
    x_m: float,
    y_m: float,
    way_rad: float,
    last_rad: float,
    ahead_m: float,
) -> float:
    best_rad, least = 0.0, math.inf
    for index in range(2 * _TURNS + 1):
        turn_rad = _TURN_RAD * ((index + 1) // 2) * (1 - 2 * (index % 2))
        cost = _LOST_GROUND * (1.0 - cos(turn_rad)) + _CHANGE_OF_MIND_PER_RAD * abs(turn_rad - last_rad)
        cost += _BACK_ON_COURSE_PER_RAD * abs(turn_rad)
        for step in range(1, 3):
            out_m = 0.5 * step * ahead_m
            if cost < least:
                point_m = flown_over(
                    world, x_m + out_m * sin(way_rad + turn_rad), y_m + out_m * cos(way_rad + turn_rad)
                )
                cost += exposure_at(world, threats, point_m)
        if cost < least:
            best_rad, least = turn_rad, cost
    return best_rad
