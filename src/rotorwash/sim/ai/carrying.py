"""Tasks that carry. The pilot flies to where the job can be done, and gives the player's own commands."""

import math
from collections.abc import Callable, Iterator

from rotorwash.base.trig import TURN, cos, sin
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.missions.terms import Carrying, Job
from rotorwash.content.techref.lifting import FastRope, Hoist
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.work import StartWork
from rotorwash.sim.ai import goals
from rotorwash.sim.ai.consigning import PARTY_M, places_bound_for, search_areas, to_be_saved
from rotorwash.sim.ai.landing import is_down, land_near, take_spot
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.ai.spots import hover_place, is_free
from rotorwash.sim.external import bookings, hook, jobs, lines
from rotorwash.sim.external.deck import WITHIN_M, Deck
from rotorwash.sim.external.passage import is_dry_way, on_the_ground, place_of
from rotorwash.sim.external.spots import hover_spots
from rotorwash.sim.state.crews import Stage, Task
from rotorwash.sim.state.external import NOTHING
from rotorwash.sim.state.helms import FAR_M, Goal

Step = tuple[Goal, float]
"""The goal, and how far it is from done."""

_WORKING_M, _UNDER_THE_GATE_M = 10.0, 2.5
_READY_FROM_M, _OVER_THE_LOAD_M = 120.0, 5.0
_LOAD_IS_UP_M = 5.0
_ROOM_SLACK = 1.15
_LOADS_APART_M = 6.0
# Further than this from a landing, it would rather hoist them.
_WALK_M = 250.0
FURTHEST_WALK_M = 0.9 * WITHIN_M
# The turns of the search lie so close that the missing hear it from one or the other.
_SEARCH_MPS, _SEARCH_HEIGHT_M, _TURNS_APART_M, _SEARCH_STEP_M, _USUAL_SEARCH_M = (
    33.0,
    60.0,
    380.0,
    300.0,
    1200.0,
)


def _fetch(seat: Seat, task: Task) -> Step:
    if task.duty == "pick_up" and task.stage == "going" and task.place_m is None:
        _choose_how(seat, task, FURTHEST_WALK_M)
    if step := _fetch_by(seat, task, "hoist" if task.duty == "hoist" or task.by_hoist else "pick_up"):
        return step
    return _done(seat, task, f"{len(seat.deck.passengers)} aboard")


def _bring(seat: Seat, task: Task) -> Step:
    deck, job = seat.deck, "rope_down" if task.duty == "rope_down" else "drop_off"
    if not deck.rig.job and (task.stage == "working" or not deck.passengers):
        return _done(seat, task, "They are down" if job == "rope_down" else "Dropped off")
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


def _rescue(seat: Seat, task: Task) -> Step:
    """It searches, takes them on by a landing or the hoist, and flies them to a hospital."""
    deck = seat.deck
    if task.stage == "searching":
        return _search(seat, task)
    if task.stage == "going" and task.place_m is None:
        _choose_how(seat, task, _WALK_M)
    if step := _fetch_by(seat, task, "hoist" if task.by_hoist else "pick_up"):
        return step
    shelters = [each.place_m for each in places_bound_for(seat) if each.is_shelter]
    if not shelters:
        return _done(seat, task, "There is nobody left here")
    shelter = min(shelters, key=seat.range_m)
    if more := deck.those_who_fit(to_be_saved(seat, seat.here, 0.5 * seat.range_m(shelter))):
        onward = Task("rescue", [min((place_of(deck, each) for each in more), key=seat.range_m)])
    else:
        seat.say(f"{len(deck.passengers)} aboard. Taking them home.", "report")
        onward = Task("drop_off", [shelter])
    onward.is_owed = task.is_owed
    seat.new_task(onward)
    return _wait(seat)


def _lift(seat: Seat, task: Task) -> Step:
    deck, state = seat.deck, seat.state
    if deck.load != NOTHING:
        load = state.external.loads[deck.load]
        under_m = float(load.position_m.z - seat.model.rigging.slings[deck.load].height_m)
        if not load.on_ground:
            return _done(seat, task, "The load is up")
        _note_progress(seat, task, seat.now.climb_mps > 0.2)
        return goals.hover_at(hook.place_of_load(state, deck.load), under_m + _LOAD_IS_UP_M), 0.0
    if task.target not in hook.loads_near(deck, task.points_m[-1], WITHIN_M):
        return _fail(seat, task, "The load is gone")
    task.place_m = spot = hook.place_of_load(state, task.target)
    height_m = min(0.75 * hook.highest_m(deck, task.target), _WORKING_M)
    if (
        next(hover_spots(deck, spot, hook.highest_m(deck, task.target) - hook.HEADROOM_M), None) != spot
        and task.stage == "going"
    ):
        return _fail(seat, task, "There is no room to hover over the load")
    if task.stage == "going":
        _enter(seat, task, "closing")
    return _hover_for(seat, task, "lift", height_m, _OVER_THE_LOAD_M)


def _deliver(seat: Seat, task: Task) -> Step:
    """To the steering, a load's underside is the gear. So setting one down is a landing."""
    deck = seat.deck
    if deck.load == NOTHING:
        is_dropped = task.stage != "working"
        return (
            _fail(seat, task, "I have lost the load") if is_dropped else _done(seat, task, "The load is down")
        )
    if not (task.place_m or _take_a_place_for_the_load(seat, task)) or not task.place_m:
        return _fail(seat, task, "There is no room to set it down there")
    if waiting := _wait_a_turn(seat, task):
        return waiting
    range_m, load = seat.range_m(task.place_m), seat.state.external.loads[deck.load]
    if range_m < _OVER_THE_LOAD_M:
        _start(seat, task, "deliver")
    _note_progress(seat, task, bool(load.on_ground) and seat.now.climb_mps < -0.2)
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
        return _fail(seat, task, "There is nowhere to land near enough")
    if is_down(seat, task) and (why := _start(seat, task, job)):
        return _fail(seat, task, why)
    _note_progress(seat, task, bool(deck.rig.job) and deck.is_at_rest)
    to_gate_m = seat.range_m((goal.x_m, goal.y_m))
    return goal, to_gate_m + (goal.to_stop_m if goal.to_stop_m < FAR_M else 0.0) + seat.now.agl_m


def _would_fall_short(seat: Seat, task: Task) -> bool:
    """Its passengers are bound where it was sent, and could not walk there from its spot."""
    places = [each for each in places_bound_for(seat) if each.holds(task.points_m[-1])]
    spot = task.place_m
    return bool(spot and places) and not any(spot and each.holds(spot, bookings.NEAR_M) for each in places)


def _work_the_line(seat: Seat, task: Task, job: Job, line: Hoist | FastRope) -> Step:
    highest_m = lines.highest_m(seat.deck, line)
    if task.place_m is None:
        return _fail(seat, task, f"I can't hover within {highest_m:.0f} m of the ground there")
    if job == "hoist" and seat.deck.rig.job == job:
        task.place_m = seat.deck.rig.spot_m
    ready_from_m = _READY_FROM_M if job == "hoist" else _OVER_THE_LOAD_M
    return _hover_for(seat, task, job, min(_WORKING_M, highest_m - _UNDER_THE_GATE_M), ready_from_m)


def _hover_for(seat: Seat, task: Task, job: Job, height_m: float, ready_from_m: float) -> Step:
    assert task.place_m
    if waiting := _wait_a_turn(seat, task):
        return waiting
    range_m, rig = seat.range_m(task.place_m), seat.deck.rig
    if range_m < ready_from_m and (why := _start(seat, task, job)):
        return _fail(seat, task, why)
    _note_progress(seat, task, rig.job == job and not rig.unmet)
    goal = goals.hover_over(seat.model.ground, task.place_m, height_m)
    return goal, range_m + abs(seat.now.z_m - goal.altitude_m)


def _wait_a_turn(seat: Seat, task: Task) -> Step | None:
    """Two whose work lies close together cannot both be there. The nearer goes first."""
    assert task.place_m
    apart_m, own_m = seat.roster.separation.soft_m, seat.range_m(task.place_m)
    for other, crew in enumerate(seat.roster.crews if own_m < WITHIN_M else ()):
        its = crew.task.place_m
        if (
            crew is seat.crew
            or crew.task.duty not in CARRIERS
            or not its
            or distance_m(its, task.place_m) > apart_m
        ):
            continue
        if distance_m((seat.readings[other].x_m, seat.readings[other].y_m), its) < own_m:
            _note_progress(seat, task, True)
            share = 2.5 * apart_m / max(own_m, 1.0)
            off_m = its[0] + (seat.here[0] - its[0]) * share, its[1] + (seat.here[1] - its[1]) * share
            return goals.hover_over(seat.model.scenery.skyline, off_m, goals.LOW_M), own_m
    return None


def _search(seat: Seat, task: Task) -> Step:
    """Outward from the middle, in a spiral."""
    centre = task.points_m[-1]
    radius_m = next((wide_m for place, wide_m in search_areas(seat) if place == centre), _USUAL_SEARCH_M)
    if found := seat.deck.those_who_fit(to_be_saved(seat, centre, radius_m + WITHIN_M)):
        task.points_m = [min((place_of(seat.deck, each) for each in found), key=seat.range_m)]
        _enter(seat, task, "going")
        return _wait(seat)
    if seat.range_m(_on_the_spiral(centre, task.leg)) < goals.PASSING_M:
        task.leg += 1
        _enter(seat, task, "searching")
    point = _on_the_spiral(centre, task.leg)
    if distance_m(point, centre) > radius_m + 0.5 * _TURNS_APART_M:
        return _fail(seat, task, "I have searched, and found nobody")
    speed_mps = _SEARCH_MPS if task.leg else goals.CRUISE_MPS
    then = _on_the_spiral(centre, task.leg + 1)
    return goals.fly_through(point, speed_mps, _SEARCH_HEIGHT_M, then), seat.range_m(point)


def _on_the_spiral(centre: Point, step: int) -> Point:
    angle_rad = math.sqrt(2.0 * TURN * _SEARCH_STEP_M * max(step, 0) / _TURNS_APART_M)
    out_m = _TURNS_APART_M * angle_rad / TURN
    return centre[0] + out_m * sin(angle_rad), centre[1] + out_m * cos(angle_rad)


def _start(seat: Seat, task: Task, job: Job) -> str:
    """Returns the reason, if the job would be refused."""
    if not seat.deck.rig.job:
        if why := jobs.why_not(seat.deck, job):
            return why[0].upper() + why[1:]
        seat.commands.append(StartWork(job, aircraft=seat.aircraft))
    if seat.deck.rig.job in (None, job):
        task.stage = "working"
    return ""


def _enter(seat: Seat, task: Task, stage: Stage) -> None:
    task.stage, task.least_left_m, task.progress_tick = stage, FAR_M, seat.state.tick


def _note_progress(seat: Seat, task: Task, is_progressing: bool) -> None:
    if is_progressing:
        task.progress_tick = seat.state.tick


def _wait(seat: Seat) -> Step:
    """For one thought, until the next task or stage takes over."""
    if seat.now.on_ground:
        return goals.stay_down(), FAR_M
    gear_m = height_at(seat.model.ground, *seat.here) + seat.now.agl_m
    return goals.hover_at(
        seat.stopping_place if seat.now.ground_speed_mps > 3.0 else seat.here, gear_m
    ), FAR_M


def _done(seat: Seat, task: Task, words: str) -> Step:
    seat.finish(task, f"{words}.")
    seat.resume()
    return _wait(seat)


def _fail(seat: Seat, task: Task, why: str) -> Step:
    seat.give_up(task, why)
    return _wait(seat)


CARRIERS: dict[Carrying, Callable[[Seat, Task], Step]] = {
    "pick_up": _fetch,
    "hoist": _fetch,
    "drop_off": _bring,
    "rope_down": _bring,
    "lift": _lift,
    "deliver": _deliver,
    "rescue": _rescue,
}
