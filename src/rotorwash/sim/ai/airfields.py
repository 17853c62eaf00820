"""AI pilots at an airfield with traffic: they call the tower, wait for it, and look out for aeroplanes."""

import numpy as np

from rotorwash.base.tables import Table, as_array, new_table
from rotorwash.base.units import DECISION_S
from rotorwash.content.airfields.airfield import Airfield
from rotorwash.content.airfields.flat import Xy, gap_m, nearest_on
from rotorwash.content.missions.terms import Side
from rotorwash.protocol.traffic import CallTower, TrafficPhase, Wanted
from rotorwash.sim.ai import goals
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.ai.situation import STEPS, Situation, step_s
from rotorwash.sim.airfield.airport import Airport
from rotorwash.sim.airfield.requests import ZONE_M, range_m, request_of
from rotorwash.sim.state.helms import LAND, STAY, Goal
from rotorwash.sim.state.state import State
from rotorwash.sim.state.traffic import NEVER

_CALLS_FROM_M, _COMMITTED_M = 3500.0, 150.0
_HOLDS_ABEAM_M, _HOLDS_AT_M = 900.0, 50.0
_AHEAD_S = np.cumsum([step_s(each) for each in range(STEPS)])
_FAST = (TrafficPhase.TAKEOFF_ROLL, TrafficPhase.TOUCHDOWN)


def heed_the_tower(seat: Seat, airport: Airport, goal: Goal) -> Goal:
    """The goal, or one that waits. A wingman in formation goes on its leader's clearance."""
    task = seat.crew.errand or seat.crew.task
    is_exempt = seat.crew.is_fighting or task.duty == "formation" or seat.flyer.side != Side.FRIENDLY
    if is_exempt or airport.settings.clearances != "tower" or not airport.flights:
        return goal
    if not (wants := _wanted(seat, airport.field, goal)):
        return goal
    request = request_of(seat.state, seat.aircraft)
    if not request or request.wants != wants:
        seat.commands.append(CallTower(wants, aircraft=seat.aircraft))
    elif request.cleared_tick != NEVER:
        return goal
    # The tower's wait has an end, and is no sign that the task is stuck.
    task.progress_tick = seat.state.tick
    if wants == "departure":
        return goals.stay_down()
    place = _holding_place(airport.field, Xy(*seat.here), Xy(goal.x_m, goal.y_m))
    return goals.hover_over(
        seat.model.scenery.skyline, place, _HOLDS_AT_M, None, goal.speed_mps, goal.height_m
    )


def _wanted(seat: Seat, field: Airfield, goal: Goal) -> Wanted | None:
    left_m = seat.range_m((goal.x_m, goal.y_m))
    if seat.now.on_ground:
        is_staying = goal.kind == STAY or (goal.kind == LAND and left_m < goal.radius_m)
        is_at_rest = seat.now.ground_speed_mps < 1.0
        return (
            "departure" if is_at_rest and not is_staying and range_m(field, Xy(*seat.here)) < ZONE_M else None
        )
    is_inbound = goal.kind == LAND and _COMMITTED_M < left_m < _CALLS_FROM_M
    return "landing" if is_inbound and range_m(field, Xy(goal.x_m, goal.y_m)) < ZONE_M else None


def _holding_place(field: Airfield, here: Xy, spot: Xy) -> Xy:
    """Abeam the spot, on its own side of the nearest runway, and so under no approach to that one."""
    runway = min(field.runways, key=lambda each: gap_m(each.ends[0], each.ends[1], here))
    side = 1.0 if (here - runway.ends[0]).dot(runway.way.right) > 0.0 else -1.0
    return nearest_on(*runway.ends, spot) + runway.way.right * (side * _HOLDS_ABEAM_M)


def with_aeroplanes(airport: Airport, state: State) -> Table[Situation]:
    """The steering's scratch, with a further row for each aeroplane, which is taken to go straight on."""
    planes = zip(airport.flights, state.traffic.aeroplanes, strict=True)
    present = [
        (flight.trips[0], pose, each.next_pose or pose) for flight, each in planes if (pose := each.pose)
    ]
    fleet = new_table(Situation, len(state.aircraft) + len(present))
    if present:
        rows = as_array(fleet)[len(state.aircraft) :]
        now = np.array([(pose.x_m, pose.y_m, pose.height_m) for _, pose, _ in present])
        then = np.array([(pose.x_m, pose.y_m, pose.height_m) for _, _, pose in present])
        velocity_mps = (then - now) / DECISION_S
        rows["is_alive"], rows["climb_mps"] = 1, velocity_mps[:, 2]
        rows["on_ground"] = [not pose.height_m and pose.phase not in _FAST for _, pose, _ in present]
        rows["size_m"] = rows["bulk_m"] = [trip.radius_m for trip, _, _ in present]
        rows["speed_mps"] = [abs(pose.speed_mps) for _, pose, _ in present]
        rows["stray_m"] = rows["speed_mps"] * _AHEAD_S[-1] + rows["bulk_m"]
        rows["x_m"], rows["y_m"], rows["gear_m"] = now[:, 0], now[:, 1], now[:, 2] + airport.field.level_m
        rows["path_x_m"], rows["path_y_m"] = (now[:, [n]] + velocity_mps[:, [n]] * _AHEAD_S for n in (0, 1))
    return fleet
