"""Fetching people and putting them down, by a landing or on a line."""

from rotorwash.content.missions.places import distance_m
from rotorwash.content.missions.terms import Job
from rotorwash.content.techref.lifting import FastRope, Hoist
from rotorwash.sim.ai.carrying.planning import PARTY_M, places_bound_for, to_be_saved
from rotorwash.sim.ai.carrying.search import search
from rotorwash.sim.ai.carrying.steps import (
    OVER_THE_SPOT_M,
    WORKING_M,
    Step,
    give_up,
    hover_for,
    note_progress,
    pause,
    start_job,
    succeed,
)
from rotorwash.sim.ai.landing import is_down, land_near, left_to_land_m, take_spot
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.ai.spots import hover_place, is_free
from rotorwash.sim.external import bookings, lines
from rotorwash.sim.external.boarding import is_dry_way, on_the_ground, place_of
from rotorwash.sim.external.deck import WITHIN_M
from rotorwash.sim.state.crews import Task

_UNDER_THE_GATE_M, _READY_FROM_M = 2.5, 120.0
_ROOM_SLACK = 1.15
# Further than this from a landing, it would rather hoist them.
_WALK_M = 250.0
FURTHEST_WALK_M = 0.9 * WITHIN_M


def fetch(seat: Seat, task: Task) -> Step:
    if task.duty == "pick_up" and task.stage == "going" and task.place_m is None:
        _choose_how(seat, task, FURTHEST_WALK_M)
    if step := _fetch_by(seat, task, "hoist" if task.duty == "hoist" or task.by_hoist else "pick_up"):
        return step
    return succeed(seat, task, f"{len(seat.deck.passengers)} aboard")


def bring(seat: Seat, task: Task) -> Step:
    deck, job = seat.deck, "rope_down" if task.duty == "rope_down" else "drop_off"
    if not deck.rig.job and (task.stage == "working" or not deck.passengers):
        return succeed(seat, task, "They are down" if job == "rope_down" else "Dropped off")
    if job == "drop_off":
        return _land_for(seat, task, "drop_off")
    rope = seat.flyer.equipment.fast_rope
    assert rope
    if task.place_m is None:
        apart_m = _ROOM_SLACK * seat.roster.separation.soft_m
        others = seat.taken()
        arounds = (task.points_m[-1], hover_place(task.points_m[-1], others, apart_m))
        spots = (each for around in arounds for each in lines.spots_for(deck, around, rope))
        task.place_m = next((each for each in spots if is_free(each, others, 0.9 * apart_m)), None)
    return _work_the_line(seat, task, "rope_down", rope)


def rescue(seat: Seat, task: Task) -> Step:
    """It searches, takes them on by a landing or the hoist, and flies them to a hospital."""
    deck = seat.deck
    if task.stage == "searching":
        return search(seat, task)
    if task.stage == "going" and task.place_m is None:
        _choose_how(seat, task, _WALK_M)
    if step := _fetch_by(seat, task, "hoist" if task.by_hoist else "pick_up"):
        return step
    shelters = [each.place_m for each in places_bound_for(seat) if each.is_shelter]
    if not shelters:
        return succeed(seat, task, "There is nobody left here")
    shelter = min(shelters, key=seat.range_m)
    if more := deck.those_who_fit(to_be_saved(seat, seat.here, 0.5 * seat.range_m(shelter))):
        onward = Task("rescue", [min((place_of(deck, each) for each in more), key=seat.range_m)])
    else:
        seat.say(f"{len(deck.passengers)} aboard. Taking them home.", "report")
        onward = Task("drop_off", [shelter])
    onward.is_owed = task.is_owed
    seat.new_task(onward)
    return pause(seat)


def _fetch_by(seat: Seat, task: Task, job: Job) -> Step | None:
    """None once all who will fit are aboard."""
    deck, around = seat.deck, task.points_m[-1]
    if deck.rig.job != job:
        left = on_the_ground(deck, around, PARTY_M, is_ordered=task.stage != "working")
        if not deck.those_who_fit(left):
            return None
    if job == "pick_up":
        return _land_for(seat, task, job)
    hoist = seat.flyer.equipment.hoist
    assert hoist
    task.place_m = task.place_m or next(lines.spots_for(deck, around, hoist), None)
    return _work_the_line(seat, task, job, hoist)


def _choose_how(seat: Seat, task: Task, walk_m: float) -> None:
    deck, around, hoist = seat.deck, task.points_m[-1], seat.flyer.equipment.hoist
    party = on_the_ground(deck, around, PARTY_M, is_ordered=False)
    is_cut_off = task.duty == "rescue" and any(
        bookings.needs_the_hoist(seat.model, seat.state, each) for each in party
    )
    can_land = not is_cut_off and take_spot(seat, task, around, (walk_m,))
    can_land = can_land and is_dry_way(deck, around, task.place_m or around)
    spot = (
        next(lines.spots_for(deck, around, hoist), None)
        if hoist and not can_land and not seat.is_weak
        else None
    )
    task.by_hoist = bool(hoist and (spot or is_cut_off))
    task.place_m = spot if task.by_hoist else task.place_m


def _land_for(seat: Seat, task: Task, job: Job) -> Step:
    deck, goal = seat.deck, land_near(seat, task, task.points_m[-1])
    is_too_far = (
        job == "pick_up" and task.place_m and distance_m(task.place_m, task.points_m[-1]) > FURTHEST_WALK_M
    )
    is_too_far = is_too_far or (job == "drop_off" and _would_fall_short(seat, task))
    if goal is None or is_too_far:
        return give_up(seat, task, "There is nowhere to land near enough")
    if is_down(seat, task) and (why := start_job(seat, task, job)):
        return give_up(seat, task, why)
    note_progress(seat, task, bool(deck.rig.job) and deck.is_at_rest)
    return goal, left_to_land_m(seat, goal)


def _would_fall_short(seat: Seat, task: Task) -> bool:
    """Its passengers are bound where it was sent, and could not walk there from its spot."""
    places = [each for each in places_bound_for(seat) if each.holds(task.points_m[-1])]
    spot = task.place_m
    return bool(spot and places) and not any(spot and each.holds(spot, bookings.NEAR_M) for each in places)


def _work_the_line(seat: Seat, task: Task, job: Job, line: Hoist | FastRope) -> Step:
    highest_m = lines.highest_m(seat.deck, line)
    if task.place_m is None:
        return give_up(seat, task, f"I can't hover within {highest_m:.0f} m of the ground there")
    if job == "hoist" and seat.deck.rig.job == job:
        task.place_m = seat.deck.rig.spot_m
    ready_from_m = _READY_FROM_M if job == "hoist" else OVER_THE_SPOT_M
    return hover_for(seat, task, job, min(WORKING_M, highest_m - _UNDER_THE_GATE_M), ready_from_m)
