"""Lifting a load, and setting it down."""

from collections.abc import Iterator

from rotorwash.content.missions.places import Point, distance_m
from rotorwash.sim.ai import goals
from rotorwash.sim.ai.carrying.steps import (
    OVER_THE_SPOT_M,
    WORKING_M,
    Step,
    enter_stage,
    give_up,
    hover_for,
    note_progress,
    start_job,
    succeed,
    wait_a_turn,
)
from rotorwash.sim.ai.landing import take_spot
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.ai.spots import is_free
from rotorwash.sim.external import bookings, hook
from rotorwash.sim.external.deck import WITHIN_M, Deck
from rotorwash.sim.external.spots import hover_spots
from rotorwash.sim.state.crews import Task
from rotorwash.sim.state.external import NOTHING
from rotorwash.sim.state.helms import FAR_M

_LOAD_IS_UP_M = 5.0
_LOADS_APART_M = 6.0


def lift(seat: Seat, task: Task) -> Step:
    deck, state = seat.deck, seat.state
    if deck.load != NOTHING:
        load = state.external.loads[deck.load]
        under_m = float(load.position_m.z - seat.model.rigging.slings[deck.load].height_m)
        if not load.on_ground:
            return succeed(seat, task, "The load is up")
        note_progress(seat, task, seat.now.climb_mps > 0.2)
        return goals.hover_at(hook.place_of_load(state, deck.load), under_m + _LOAD_IS_UP_M), 0.0
    if task.target not in hook.loads_near(deck, task.points_m[-1], WITHIN_M):
        return give_up(seat, task, "The load is gone")
    task.place_m = spot = hook.place_of_load(state, task.target)
    height_m = min(0.75 * hook.highest_m(deck, task.target), WORKING_M)
    if (
        next(hover_spots(deck, spot, hook.highest_m(deck, task.target) - hook.HEADROOM_M), None) != spot
        and task.stage == "going"
    ):
        return give_up(seat, task, "There is no room to hover over the load")
    if task.stage == "going":
        enter_stage(seat, task, "closing")
    return hover_for(seat, task, "lift", height_m, OVER_THE_SPOT_M)


def deliver(seat: Seat, task: Task) -> Step:
    """To the steering, a load's underside is the gear. So setting one down is a landing."""
    deck = seat.deck
    if deck.load == NOTHING:
        is_dropped = task.stage != "working"
        return (
            give_up(seat, task, "I have lost the load")
            if is_dropped
            else succeed(seat, task, "The load is down")
        )
    if not (task.place_m or _take_a_place_for_the_load(seat, task)) or not task.place_m:
        return give_up(seat, task, "There is no room to set it down there")
    if waiting := wait_a_turn(seat, task):
        return waiting
    range_m, load = seat.range_m(task.place_m), seat.state.external.loads[deck.load]
    if range_m < OVER_THE_SPOT_M:
        start_job(seat, task, "deliver")
    note_progress(seat, task, bool(load.on_ground) and seat.now.climb_mps < -0.2)
    return goals.land_on(task.place_m), range_m + seat.now.agl_m


def spots_for_a_load(deck: Deck, load: int, around: Point, within_m: float) -> Iterator[Point]:
    """Where it can be set down, nearest first."""
    spots = hover_spots(deck, around, hook.highest_m(deck, load) - 2.0 * hook.HEADROOM_M)
    return (each for each in spots if distance_m(each, around) <= max(within_m - hook.REACH_M, 0.0))


def _take_a_place_for_the_load(seat: Seat, task: Task) -> bool:
    deck, state, around = seat.deck, seat.state, task.points_m[-1]
    bound = bookings.load_bound_for(seat.model, state, deck.load)
    bound = bound if bound and bound.holds(around, WITHIN_M) else None
    loads = [hook.place_of_load(state, each) for each in hook.loads_near(deck, around, WITHIN_M)]
    spots = spots_for_a_load(deck, deck.load, *(bound[1:3] if bound else (around, FAR_M)))
    task.place_m = next(
        (
            each
            for each in spots
            if is_free(each, loads, _LOADS_APART_M)
            and is_free(each, seat.occupied(), seat.roster.separation.firm_m)
        ),
        None,
    )
    return task.place_m is not None or (not bound and take_spot(seat, task, around))
