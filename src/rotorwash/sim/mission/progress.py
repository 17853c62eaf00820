"""Follows each aircraft along its route."""

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.missions.cast import Flyer
from rotorwash.content.missions.places import distance_m
from rotorwash.content.missions.spec import Player
from rotorwash.protocol.commands import Command, Fail
from rotorwash.protocol.frame import Phase, Readout
from rotorwash.sim.instruments.reader import is_at_rest
from rotorwash.sim.state.mission import Progress

SETTLED_TICKS = 2 * TICKS_PER_SECOND

_TAKEOFF_ENDS_M, _TAKEOFF_ENDS_MPS = 15.0, 15.0
_APPROACH_FROM_M = 1200.0
_LANDING_RADII = 2.0
_CORRIDOR_M = 600.0
"""A formation keeps this near to the line of a leg."""
_LOOK_AHEAD = 12


def follow_route(
    progress: Progress, flyer: Flyer, now: Readout, ticks_since: int, is_strict: bool
) -> int | None:
    """The waypoint that has just been reached, if any. With `is_strict`, none may be missed or left out."""
    last = len(flyer.route) - 1
    is_last, radius_m = progress.waypoint == last, flyer.route[progress.waypoint].radius_m
    is_there = now.waypoint_range_m <= radius_m
    progress.phase = _phase(progress, now, is_last, radius_m)
    is_down = is_last and is_there and progress.phase == Phase.LANDED and is_at_rest(now)
    progress.settled_ticks = progress.settled_ticks + ticks_since if is_down else 0
    if is_last or not now.alive:
        return None
    reached = progress.waypoint if is_there else None
    if reached is None and not is_strict and not now.on_ground:
        reached = _reached_another_way(flyer, progress.waypoint, now)
    if reached is not None:
        goes_round = flyer.policy.behaviour == "patrol" and reached == last - 1
        progress.waypoint = 0 if goes_round else reached + 1
    return reached


def _reached_another_way(flyer: Flyer, waypoint: int, now: Readout) -> int | None:
    """By passing abeam of it, or by leaving the leg and coming upon a later waypoint."""
    route, target = flyer.route, flyer.route[waypoint]
    if waypoint or flyer.policy.behaviour != "patrol":
        before = route[waypoint - 1] if waypoint else flyer
        leg_x, leg_y = target.x_m - before.x_m, target.y_m - before.y_m
        own_x, own_y = now.x_m - before.x_m, now.y_m - before.y_m
        share = (own_x * leg_x + own_y * leg_y) / max(leg_x * leg_x + leg_y * leg_y, 1.0)
        along = min(max(share, 0.0), 1.0)
        if distance_m((own_x, own_y), (along * leg_x, along * leg_y)) <= _CORRIDOR_M:
            # A route that comes back the way it went has later waypoints on this very leg.
            return waypoint if share >= 1.0 else None
    if flyer.policy.behaviour == "patrol":
        return None
    for later in range(waypoint + 1, min(waypoint + _LOOK_AHEAD, len(route) - 1)):
        if distance_m((now.x_m, now.y_m), route[later][1:3]) <= route[later].radius_m:
            return later
    return None


def failures_due(player: Player, tick: int, ticks_since: int) -> list[Command]:
    return [
        Fail(each.part)
        for each in player.failures
        if tick - ticks_since < max(each.at_s * TICKS_PER_SECOND, 1.0) <= tick
    ]


def _phase(progress: Progress, now: Readout, is_last: bool, radius_m: float) -> Phase:
    if not now.alive:
        return Phase.CRASHED
    if now.on_ground:
        return Phase.PARKED if progress.phase == Phase.PARKED else Phase.LANDED
    if now.torque_available == 0.0:
        return Phase.AUTOROTATION
    if is_last and now.waypoint_range_m < _LANDING_RADII * radius_m:
        return Phase.LANDING
    is_leaving = progress.phase in (Phase.PARKED, Phase.LANDED, Phase.TAKEOFF)
    if is_leaving and now.agl_m < _TAKEOFF_ENDS_M and now.ground_speed_mps < _TAKEOFF_ENDS_MPS:
        return Phase.TAKEOFF
    return Phase.APPROACH if is_last and now.waypoint_range_m < _APPROACH_FROM_M else Phase.ENROUTE
