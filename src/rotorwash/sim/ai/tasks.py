"""Tasks: each turns what a crew is doing into a goal, and says how much is left, so that none can hang."""

import math
from collections.abc import Callable
from itertools import pairwise

from rotorwash.base.scalar import blend
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.missions.terms import CARRYING
from rotorwash.protocol.frame import Phase
from rotorwash.protocol.messages import PLAYER
from rotorwash.sim.ai import goals
from rotorwash.sim.ai.carrying import loads, people
from rotorwash.sim.ai.formation import follow_leader, leading_speed_mps
from rotorwash.sim.ai.landing import is_down, land_near, left_to_land_m
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.ai.spots import hover_place
from rotorwash.sim.combat import status
from rotorwash.sim.state.crews import Duty, Task
from rotorwash.sim.state.helms import FAR_M, Goal

_HOLDING_M, _SCOUTING_M = 20.0, 60.0
_THERE_M, _THERE_MPS, _CIRCLING_M = 30.0, 3.0, 450.0
# If someone is in the way, this near will do.
_NEAR_ENOUGH_M, _NEAR_ENOUGH_S = 250.0, 15.0
_HOVER_SLACK = 1.15
_PROGRESS_M = 10.0
_PATIENCE_S, _SLOW_PATIENCE_S = 90.0, 300.0
# Going from post to post looks like progress, and may not be.
_LONGEST_ATTACK_S, _LONGEST_CARRY_S = 300.0, 600.0
_LIFT_OFF_M = 5.0
_STANDING_OFF_M = 2000.0


def pursue(seat: Seat, task: Task) -> Goal:
    if task.duty == "formation" and not status.is_alive(seat.state, PLAYER):
        seat.finish(task, "There is nobody to follow.", "stuck")
        seat.say("Lead is down. Going home.", "report")
        seat.new_task(task := Task("home", [seat.flyer.route[-1][1:3]]))
    goal, left_m = _DUTIES[task.duty](seat, task)
    if left_m < task.least_left_m - _PROGRESS_M:
        task.least_left_m, task.progress_tick = left_m, seat.state.tick
    elif seat.crew.is_fighting and task.duty in CARRYING and _age_s(seat, task) < _LONGEST_CARRY_S:
        # Driven off its spot, it counts the way back as progress.
        task.least_left_m = max(task.least_left_m, left_m)
    # Circling for height, a stern chase or a fight may rightly take a while.
    is_slow = seat.is_weak or seat.crew.is_fighting or task.duty in ("attack", "formation")
    is_overlong = task.duty == "attack" and _age_s(seat, task) > _LONGEST_ATTACK_S
    if task.is_owed and (is_overlong or _idle_s(seat, task) > (_SLOW_PATIENCE_S if is_slow else _PATIENCE_S)):
        seat.give_up(task, _hindrance(seat, task))
    return goal


def path_m(seat: Seat, points_m: list[Point]) -> float:
    return math.fsum(distance_m(*leg) for leg in pairwise([seat.here, *points_m]))


def _age_s(seat: Seat, task: Task) -> float:
    return (seat.state.tick - task.given_tick) / TICKS_PER_SECOND


def _idle_s(seat: Seat, task: Task) -> float:
    return (seat.state.tick - task.progress_tick) / TICKS_PER_SECOND


def _hindrance(seat: Seat, task: Task) -> str:
    if seat.now.on_ground:
        return "Too heavy to get out of here" if seat.is_weak else "No room to lift off"
    if task.duty == "formation":
        return "I can't catch you"
    return "I can't get at that target" if task.duty == "attack" else "I can't get there"


def _route(seat: Seat, task: Task) -> tuple[Goal, float]:
    """To the end of its own route, where it lands. The mission says how far the player has got."""
    route, now = seat.flyer.route, seat.now
    if seat.aircraft == PLAYER:
        task.leg = now.waypoint
    task.leg = min(max(task.leg, 0), len(route) - 1)
    point = route[task.leg]
    if task.leg < len(route) - 1:
        if seat.aircraft != PLAYER and seat.range_m(point[1:3]) <= point.radius_m:
            task.leg += 1
        goal = goals.fly_along(route[min(task.leg, len(route) - 2) :])
    elif seat.aircraft == PLAYER and now.phase == Phase.PARKED and now.waypoint_range_m < point.radius_m:
        goal = goals.hover_over(seat.model.ground, seat.here, _LIFT_OFF_M)
    else:
        goal = land_near(seat, task, point[1:3], point.speed_mps, point.height_m) or _wait(seat, point[1:3])
    if seat.aircraft == PLAYER and len(seat.model.cast.flight) > 1:
        goal = goal._replace(speed_mps=leading_speed_mps(seat, goal.speed_mps))
    return goal, 0.0


def _patrol(seat: Seat, task: Task) -> tuple[Goal, float]:
    """Round all of its route but the place where it lands."""
    beat = seat.flyer.route[:-1] or seat.flyer.route
    point, then = beat[task.leg % len(beat)], beat[(task.leg + 1) % len(beat)]
    if len(beat) == 1:
        return _stop_at(seat, task, point[1:3], point.height_m), 0.0
    if seat.range_m(point[1:3]) <= point.radius_m:
        task.leg = (task.leg + 1) % len(beat)
    return goals.fly_through(point[1:3], point.speed_mps, point.height_m, then[1:3], point.radius_m), 0.0


def _guard(seat: Seat, task: Task) -> tuple[Goal, float]:
    """Where it began, in the air or on the ground."""
    post, start = (seat.flyer.x_m, seat.flyer.y_m), seat.flyer.airborne
    if start:
        task.place_m = post
        return goals.hover_over(seat.model.ground, post, start.height_m, seat.flyer.heading_rad), 0.0
    return land_near(seat, task, post) or _wait(seat, post), 0.0


def _go_to(seat: Seat, task: Task) -> tuple[Goal, float]:
    """Through each of the points, to a hover at the last."""
    if goal := _pass_points(seat, task, goals.LOW_M):
        return goal, path_m(seat, task.points_m)
    goal = _stop_at(seat, task, task.points_m[-1], _HOLDING_M)
    left_m = seat.range_m((goal.x_m, goal.y_m))
    is_there = (
        left_m < _CIRCLING_M if seat.is_weak else left_m < _THERE_M and seat.now.ground_speed_mps < _THERE_MPS
    )
    is_near_enough = left_m < _NEAR_ENOUGH_M and _idle_s(seat, task) > _NEAR_ENOUGH_S
    if (is_there or is_near_enough) and not seat.now.on_ground:
        seat.finish(task, "Too heavy to hover. Circling here." if seat.is_weak else "Holding here.")
        task.duty = "hold"
    return goal, left_m


def _hold(seat: Seat, task: Task) -> tuple[Goal, float]:
    if task.points_m:
        return _go_to(seat, task)
    task.place_m = seat.here
    seat.finish(task, "Holding on the ground.")
    return goals.stay_down(), 0.0


def _scout(seat: Seat, task: Task) -> tuple[Goal, float]:
    if goal := _pass_points(seat, task, _SCOUTING_M):
        return goal, path_m(seat, task.points_m)
    seat.finish(task, "Area scouted. Rejoining.")
    seat.new_task(Task("formation"))
    return follow_leader(seat, seat.crew.task)


def _attack(seat: Seat, task: Task) -> tuple[Goal, float]:
    """It closes to where the target was last known to be. The tactics fly the attack itself."""
    cast, state, side = seat.model.cast, seat.state, seat.flyer.side
    if not 0 <= task.target < len(cast.entities) or status.is_known_destroyed(state, side, task.target):
        seat.finish(task, "Target destroyed. Rejoining.")
        seat.new_task(Task("formation"))
        return follow_leader(seat, seat.crew.task)
    x_m, y_m, _ = map(float, status.last_known(state, side, task.target))
    range_m = seat.range_m((x_m, y_m))
    if task.place_m is None or distance_m(task.place_m, (x_m, y_m)) > 1.5 * _STANDING_OFF_M:
        share, task.place_m = _STANDING_OFF_M / max(range_m, _STANDING_OFF_M), None
        x_m, y_m = blend(x_m, seat.here[0], share), blend(y_m, seat.here[1], share)
    return _stop_at(seat, task, (x_m, y_m), _SCOUTING_M), range_m


def _land(seat: Seat, task: Task) -> tuple[Goal, float]:
    goal = land_near(seat, task, task.points_m[-1])
    if goal is None:
        seat.give_up(task, "There is nowhere to land there")
        return _wait(seat, task.points_m[-1]), 0.0
    if is_down(seat, task):
        seat.finish(task, "On the ground.")
    return goal, left_to_land_m(seat, goal)


def _pass_points(seat: Seat, task: Task, height_m: float) -> Goal | None:
    """None once only the last is left. Those who share a route take it at different heights."""
    points_m = task.points_m
    passing_m = max(goals.PASSING_M, 2.0 * seat.roster.separation.soft_m)
    while len(points_m) > 1 and seat.range_m(points_m[0]) < passing_m:
        del points_m[0]
    if len(points_m) < 2:
        return None
    height_m += seat.roster.separation.vertical_m * (seat.aircraft % 2)
    stops_next = len(points_m) == 2 and task.duty != "scout"
    to_stop_m = distance_m(*points_m) if stops_next else FAR_M
    return goals.fly_through(points_m[0], goals.CRUISE_MPS, height_m, points_m[1], passing_m, to_stop_m)


def _stop_at(seat: Seat, task: Task, around: Point, height_m: float) -> Goal:
    if task.place_m is None:
        task.place_m = hover_place(around, seat.taken(), _HOVER_SLACK * seat.roster.separation.soft_m)
    return goals.hover_over(seat.model.scenery.skyline, task.place_m, height_m)


def _wait(seat: Seat, point: Point) -> Goal:
    return goals.hover_over(seat.model.scenery.skyline, point, _HOLDING_M)


_DUTIES: dict[Duty, Callable[[Seat, Task], tuple[Goal, float]]] = {
    "route": _route,
    "patrol": _patrol,
    "guard": _guard,
    "formation": follow_leader,
    "go_to": _go_to,
    "hold": _hold,
    "attack": _attack,
    "scout": _scout,
    "land": _land,
    "home": _land,
    "pick_up": people.fetch,
    "hoist": people.fetch,
    "drop_off": people.bring,
    "rope_down": people.bring,
    "rescue": people.rescue,
    "lift": loads.lift,
    "deliver": loads.deliver,
}
