"""Flying with the leader: each wingman's place, and following the leader up and down."""

from rotorwash.base.tables import column
from rotorwash.base.trig import hypot
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.protocol.messages import PLAYER
from rotorwash.sim.ai import goals
from rotorwash.sim.ai.landing import is_down, land_near
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.instruments.reader import is_at_rest
from rotorwash.sim.state.crews import Task
from rotorwash.sim.state.helms import LAND, Goal

# Places are a little wider than the distance to be kept, so that keeping station is never an evasion.
_SLACK = 1.13
_OUT, _BACK = 0.78, 0.63
_JOINED_M, _CIRCLING_M = 80.0, 450.0
_LEADER_IS_OFF_M, _LEADER_IS_OFF_MPS = 5.0, 5.0
_LEADER_ON_FINAL_M = 900.0
_BESIDE_M = 1600.0
_STRAGGLING_M, _LOST_M = 500.0, 4000.0
_THOUGHTS_PER_LOOK = 32
_IN_HAND, _WAITING = 0.88, 0.6


def followers(seat: Seat) -> list[int]:
    crews, alive = seat.roster.crews, column(seat.state.aircraft, "alive")
    return [
        each
        for each in seat.model.cast.flight[1:]
        if crews[each].task.duty == "formation" and not crews[each].errand and alive[each]
    ]


def leading_speed_mps(seat: Seat, speed_mps: float) -> float:
    """An AI leader leaves its slowest wingman some speed in hand, and slows for a straggler."""
    for number, each in enumerate(followers(seat), 1):
        now = seat.readings[each]
        behind_m = seat.range_m((now.x_m, now.y_m)) - hypot(*_place_m(seat, number)[:2])
        is_straggling = _STRAGGLING_M < behind_m < _LOST_M and not now.on_ground
        speed_mps = min(speed_mps, now.top_speed_mps * (_WAITING if is_straggling else _IN_HAND))
    return speed_mps


def follow_leader(seat: Seat, task: Task) -> tuple[Goal, float]:
    """The goal, and how far it is from being with the leader, on the ground or in the air."""
    leader = seat.readings[PLAYER]
    leaders_place = (leader.x_m, leader.y_m)
    range_m = seat.range_m(leaders_place)
    is_low = leader.agl_m < _LEADER_IS_OFF_M and leader.ground_speed_mps < _LEADER_IS_OFF_MPS
    landing_at = leaders_place if leader.on_ground or (is_low and task.place_m) else _leaders_spot(seat)
    if (is_low or landing_at) and is_at_rest(seat.now) and range_m < _BESIDE_M:
        task.place_m = seat.here
        seat.finish(task, "With you, on the ground.")
        return goals.stay_down(), 0.0
    if task.place_m and (not landing_at or distance_m(task.place_m, landing_at) > _BESIDE_M):
        task.place_m = task.gate_m = None
    # Where there is no ground to land on, it waits in the air and looks again now and then.
    may_look = task.place_m or task.looks % _THOUGHTS_PER_LOOK == 0
    task.looks = task.looks + 1 if landing_at else 0
    if landing_at and may_look and (goal := land_near(seat, task, landing_at)):
        return goal, 0.0 if is_down(seat, task) else seat.range_m((goal.x_m, goal.y_m)) + seat.now.agl_m
    right_m, ahead_m, above_m = _place_m(seat, followers(seat).index(seat.aircraft) + 1)
    left_m = range_m - hypot(right_m, ahead_m)
    if left_m < (_CIRCLING_M if seat.is_weak else _JOINED_M) and not seat.now.on_ground:
        seat.finish(task, "In formation.")
    return goals.keep_station(PLAYER, right_m, ahead_m, above_m), left_m


def _leaders_spot(seat: Seat) -> Point | None:
    goal = Goal(*column(seat.state.crews.helms, "goal").item(PLAYER))
    leader, spot = seat.readings[PLAYER], (goal.x_m, goal.y_m)
    is_on_final = goal.kind == LAND and distance_m(spot, (leader.x_m, leader.y_m)) < _LEADER_ON_FINAL_M
    return spot if is_on_final else None


def _place_m(seat: Seat, number: int) -> tuple[float, float, float]:
    """Right of the leader, ahead and above. Neighbours are stacked."""
    separation, shape = seat.roster.separation, seat.roster.formation
    step_m = _SLACK * max(separation.player_m, separation.soft_m)
    is_two_sided = shape in ("wedge", "line")
    rank = (number + 1) // 2 if is_two_sided else number
    side = -1.0 if is_two_sided and number % 2 == 0 else 1.0
    out, back = {"trail": (0.0, 1.0), "line": (1.0, 0.0)}.get(shape, (_OUT, _BACK))
    return side * out * rank * step_m, -back * rank * step_m, separation.vertical_m * (rank % 2)
