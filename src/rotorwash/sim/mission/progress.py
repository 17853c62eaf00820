"""Follows each aircraft along the route, and decides the mission."""

from collections.abc import Sequence

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.missions.plan import Plan, Waypoint
from rotorwash.content.missions.spec import Player
from rotorwash.protocol.commands import PLAYER, Command, Fail
from rotorwash.protocol.events import Event, MissionEnded, WaypointReached
from rotorwash.protocol.frame import Caution, Phase, Readout
from rotorwash.sim.state.mission import MissionState, Progress

_SETTLED_TICKS = 2 * TICKS_PER_SECOND
_AT_REST_MPS = 0.5
_TAKEOFF_ENDS_M, _TAKEOFF_ENDS_MPS = 15.0, 15.0
_APPROACH_FROM_M = 1200.0
_LANDING_RADII = 2.0
_STRANDING = int(Caution.NO_POWER | Caution.TAIL_ROTOR_LOST)


def follow_route(
    mission: MissionState, route: Sequence[Waypoint], aircraft: int, now: Readout, tick: int, ticks_since: int
) -> list[Event]:
    progress = mission.progress[aircraft]
    target = route[progress.waypoint]
    is_last = progress.waypoint == len(route) - 1
    is_there = now.waypoint_range_m <= target.radius_m
    progress.phase = _phase(progress, now, is_last, target.radius_m)
    is_down = is_last and is_there and progress.phase == Phase.LANDED and now.ground_speed_mps < _AT_REST_MPS
    progress.settled_ticks = progress.settled_ticks + ticks_since if is_down else 0
    if is_there and not is_last and now.alive:
        progress.waypoint += 1
        return [WaypointReached(tick, aircraft, progress.waypoint - 1, target.name)]
    return []


def failures_due(player: Player, tick: int, ticks_since: int) -> list[Command]:
    return [
        Fail(each.part)
        for each in player.failures
        if tick - ticks_since < max(each.at_s * TICKS_PER_SECOND, 1.0) <= tick
    ]


def judge(mission: MissionState, plan: Plan, player: Readout, tick: int, time_limit_s: float) -> list[Event]:
    if mission.outcome != "unfinished":
        return []
    progress = mission.progress[PLAYER]
    is_at_rest = player.on_ground and player.ground_speed_mps < _AT_REST_MPS
    if progress.crash:
        mission.outcome, mission.reason = "failure", progress.crash
    elif progress.settled_ticks >= _SETTLED_TICKS:
        mission.outcome = "success"
        mission.reason = f"Landed at {plan.route[-1].name}, {player.waypoint_range_m:.1f} m from the mark"
    elif player.cautions & _STRANDING and is_at_rest and not progress.settled_ticks:
        mission.outcome = "failure"
        how = (
            "Broken down on the ground"
            if progress.phase == Phase.PARKED
            else "Forced landing, with all aboard safe"
        )
        mission.reason = f"{how}, short of {plan.route[-1].name}"
    elif tick >= time_limit_s * TICKS_PER_SECOND:
        mission.outcome, mission.reason = (
            "failure",
            f"Out of time: the limit is {time_limit_s / 60:g} minutes",
        )
    else:
        return []
    return [MissionEnded(tick, mission.outcome, mission.reason)]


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
