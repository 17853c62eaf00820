"""Landing near a place: each aircraft takes a spot of its own, and gives it up if someone else is on it."""

from collections.abc import Sequence

from rotorwash.content.missions.places import Point, distance_m
from rotorwash.protocol.messages import PLAYER
from rotorwash.protocol.orders import Separation
from rotorwash.sim.ai import goals
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.ai.spots import SEARCHES_M, approach_gate, is_free, landing_spot
from rotorwash.sim.instruments.reader import is_at_rest
from rotorwash.sim.state.crews import Task
from rotorwash.sim.state.helms import FAR_M, Goal

ON_THE_SPOT_M = 20.0
_WATCHED_FROM_M = 600.0
_OWN_PARKING_M = 250.0
_RUNNING_ROOMS_M = (90.0, 45.0)
_SPOT_SLACK_M, _OFF_THE_WAYS_M = 3.0, 25.0
_CIRCUIT_M, _COMMITTED_M, _SHUNNED_M = 1000.0, 40.0, 250.0
_MOST_CIRCUITS, _MOST_SHUNNED, _MOST_HELD = 150, 8, 40


def is_down(seat: Seat, task: Task) -> bool:
    is_there = task.place_m is not None and seat.range_m(task.place_m) < _radius_m(seat)
    return is_there and is_at_rest(seat.now)


def take_spot(seat: Seat, task: Task, around: Point, searches_m: Sequence[float] = SEARCHES_M) -> bool:
    """A pad's mark and its own parking place are known to be good. Any other ground is surveyed."""
    model, barred = seat.model, _barred(seat, task)
    known = [around] if around in (pad[1:3] for pad in (*model.plan.pads, seat.flyer.route[-1])) else []
    if (
        not seat.flyer.airborne
        and distance_m(parking := (seat.flyer.x_m, seat.flyer.y_m), around) < _OWN_PARKING_M
    ):
        known.insert(len(known) if seat.flyer.role == "player" else 0, parking)
    if seat.now.on_ground and seat.aircraft != PLAYER and seat.range_m(around) < _OWN_PARKING_M:
        known.insert(0, seat.here)
    spot = next(
        (each for each in known if all(distance_m(each, at) >= wide_m for at, wide_m in barred)), None
    )
    size_m = seat.deck.size_m
    for room_m in (*_RUNNING_ROOMS_M, size_m) if seat.is_weak else (size_m,):
        spot = spot or landing_spot(model.scenery, around, room_m, barred + _ways(seat, around), searches_m)
    task.place_m = spot
    task.gate_m = approach_gate(model.scenery, spot, seat.here) if spot and seat.is_weak else None
    return spot is not None


def _apart_m(seat: Seat) -> float:
    """From the next spot. A wide separation must not keep the player off the pad that ends the mission."""
    firm_m = seat.roster.separation.firm_m
    return min(firm_m, Separation().firm_m) if seat.aircraft == PLAYER else firm_m


def _barred(seat: Seat, task: Task) -> list[tuple[Point, float]]:
    spacing_m = _apart_m(seat) + _SPOT_SLACK_M
    return [*((each, spacing_m) for each in seat.taken()), *((each, _SHUNNED_M) for each in task.shunned_m)]


def _ways(seat: Seat, around: Point) -> list[tuple[Point, float]]:
    """Where it would stop an airfield's traffic."""
    if not (airport := seat.model.airport):
        return []
    near = (each for each in airport.ways if distance_m(each.at, around) < 1.1 * SEARCHES_M[-1])
    return [(at, radius_m + seat.deck.size_m + _OFF_THE_WAYS_M) for at, radius_m in near]


def land_near(
    seat: Seat, task: Task, around: Point, speed_mps: float = goals.CRUISE_MPS, height_m: float = goals.LOW_M
) -> Goal | None:
    """None if there is nowhere to land."""
    if task.place_m and not seat.now.on_ground and seat.range_m(task.place_m) < _WATCHED_FROM_M:
        crowded_m = _apart_m(seat) * (0.5 if seat.aircraft == PLAYER else 1.0)
        if not is_free(task.place_m, seat.occupied(), crowded_m):
            task.place_m = None
    _give_up_circling(seat, task)
    has_run_out = is_at_rest(seat.now) and seat.aircraft != PLAYER
    if has_run_out and task.place_m and seat.range_m(task.place_m) < _OWN_PARKING_M and seat.is_weak:
        # Where a running landing ends will do, since it may not be able to lift off again.
        task.place_m = seat.here
    if _is_shut_out(seat, task):
        task.place_m = landing_spot(
            seat.model.scenery,
            seat.here,
            seat.deck.size_m,
            _barred(seat, task) + _ways(seat, seat.here),
            SEARCHES_M,
        )
    if task.place_m is None:
        take_spot(seat, task, around)
    if task.place_m is None:
        return None
    if task.gate_m and (seat.range_m(task.gate_m) < goals.PASSING_M or is_down(seat, task)):
        task.gate_m = None
    if task.gate_m:
        to_stop_m = distance_m(task.gate_m, task.place_m)
        return goals.fly_through(task.gate_m, speed_mps, height_m, task.place_m, to_stop_m=to_stop_m)
    return goals.land_on(task.place_m, _radius_m(seat), speed_mps, height_m)


def left_to_land_m(seat: Seat, goal: Goal) -> float:
    """For a goal that `land_near` gave: to its point, from a gate on to the spot, and down."""
    return (
        seat.range_m((goal.x_m, goal.y_m))
        + (goal.to_stop_m if goal.to_stop_m < FAR_M else 0.0)
        + seat.now.agl_m
    )


def _is_shut_out(seat: Seat, task: Task) -> bool:
    """Those already down may leave no way through to its spot. It then lands where it has got to."""
    is_stopped = task.place_m and seat.now.ground_speed_mps < 1.0 and not seat.now.on_ground
    is_held = is_stopped and seat.aircraft != PLAYER and seat.state.crews.helms[seat.aircraft].is_evading
    task.held = task.held + 1 if is_held else 0
    if task.held <= _MOST_HELD:
        return False
    task.held = 0
    return True


def _give_up_circling(seat: Seat, task: Task) -> None:
    """A running landing may find no way in. It then tries elsewhere, or at its own pad once more."""
    is_near = task.place_m and not task.gate_m and seat.range_m(task.place_m) < _CIRCUIT_M
    task.circuits = task.circuits + 1 if is_near and not seat.now.on_ground and seat.is_weak else 0
    if task.place_m and task.circuits > _MOST_CIRCUITS and seat.now.agl_m > _COMMITTED_M:
        if seat.aircraft != PLAYER:
            task.shunned_m = [*task.shunned_m[-_MOST_SHUNNED:], task.place_m]
        task.place_m, task.circuits = None, 0


def _radius_m(seat: Seat) -> float:
    """A running landing ends less exactly. The player's must end on the pad."""
    if seat.aircraft == PLAYER:
        return seat.flyer.route[-1].radius_m
    return 2.0 * ON_THE_SPOT_M if seat.is_weak else ON_THE_SPOT_M
