"""Goals: what a task asks of the steering. The safety layer may bend any of them.

A speed is an airspeed, and is cut to what the aircraft can do. An aircraft that cannot hover out of ground
effect (`Helm.is_weak`) circles a point that it is asked to hover at, and takes off and lands with a run.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from rotorwash.base.trig import hypot
from rotorwash.content.missions.places import Point
from rotorwash.content.missions.plan import Waypoint
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.sim.state.helms import FAR_M, HOVER, LAND, PASS, STATION, STAY, Goal

CRUISE_MPS = 50.0
LOW_M = 30.0
PASSING_M = 150.0


def fly_through(
    point: Point,
    speed_mps: float = CRUISE_MPS,
    height_m: float = LOW_M,
    then: Point | None = None,
    radius_m: float = PASSING_M,
    to_stop_m: float = FAR_M,
) -> Goal:
    """Pass over a point at a height above the skyline, slowly enough to turn for `then` within the radius.

    It is for the task to notice the arrival: left alone, the aircraft comes round and passes again.
    """
    return Goal(PASS, *point, speed_mps, height_m, -FAR_M, radius_m, *(then or point), to_stop_m)


def fly_along(route: Sequence[Waypoint]) -> Goal:
    """Pass through the first of two or more points, on the way to a stop at the last."""
    point, then = route[:2]
    legs_m = math.fsum(hypot(b.x_m - a.x_m, b.y_m - a.y_m) for a, b in pairwise(route[:3]))
    return fly_through(
        (point.x_m, point.y_m),
        point.speed_mps,
        point.height_m,
        (then.x_m, then.y_m),
        point.radius_m,
        legs_m if len(route) <= 3 else FAR_M,
    )


def hover_at(
    point: Point,
    altitude_m: float,
    heading_rad: float | None = None,
    speed_mps: float = CRUISE_MPS,
    height_m: float = LOW_M,
) -> Goal:
    """Fly to a point and stop, with the gear at an altitude, or as near to it as the skyline allows.

    The speed and the height over the skyline are for the way there. Within 60 m it slides without turning.
    """
    return Goal(
        HOVER,
        *point,
        speed_mps,
        height_m,
        altitude_m,
        faces=int(heading_rad is not None),
        heading_rad=heading_rad or 0.0,
    )


def hover_over(
    ground: Ground,
    point: Point,
    agl_m: float,
    heading_rad: float | None = None,
    speed_mps: float = CRUISE_MPS,
    height_m: float = LOW_M,
) -> Goal:
    """The same, at a height above the ground or above the skyline, whichever is given."""
    return hover_at(point, height_at(ground, *point) + agl_m, heading_rad, speed_mps, height_m)


def keep_station(leader: int, right_m: float, ahead_m: float, above_m: float = 0.0) -> Goal:
    """Hold a place beside another aircraft, measured along its track."""
    return Goal(STATION, right_m, ahead_m, FAR_M, LOW_M, above_m, leader=leader)


def land_on(
    spot: Point, radius_m: float = 15.0, speed_mps: float = CRUISE_MPS, height_m: float = LOW_M
) -> Goal:
    """Approach over the skyline, come down on a spot, and stay. `spots` finds ones that are fit for it."""
    return Goal(LAND, *spot, speed_mps, height_m, radius_m=radius_m)


def stay_down() -> Goal:
    """Stay on the ground with the lever down. In the air it stops, and waits."""
    return Goal(STAY, height_m=LOW_M)
