"""Judges the objectives that carry people and cargo."""

from rotorwash.content.missions.objectives import Objective
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.protocol.objectives import Standing
from rotorwash.sim.external import bookings
from rotorwash.sim.external.hook import place_of_load
from rotorwash.sim.instruments.reader import Readings
from rotorwash.sim.mission.hindrances import hindrance_to, loss_in_words
from rotorwash.sim.model import Model
from rotorwash.sim.state.mission import Tally
from rotorwash.sim.state.state import State

DONE = {
    "pick_up": "aboard",
    "hoist": "hoisted",
    "drop_off": "there",
    "rope_down": "down",
    "rescue": "saved",
    "lift": "lifted",
    "deliver": "delivered",
}
_RESCUED_SCORE = 50


def judge(
    model: Model, state: State, readings: Readings, objective: Objective, tally: Tally, may_be_met: bool
) -> tuple[Standing, str]:
    """One that is done stays counted."""
    left = [each for each in objective.people or objective.loads if each not in tally.through]
    is_done, is_lost = (
        (_is_person_done, _is_person_lost) if objective.people else (_is_load_done, _is_load_lost)
    )
    lost = [each for each in left if is_lost(model, state, objective, each)]
    if may_be_met:
        tally.through += (each for each in left if each not in lost and is_done(state, objective, each))
    done, needed = len(tally.through), objective.needed
    detail = f"{min(done, needed)} of {needed} {DONE[objective.kind]}"
    if done >= needed:
        return "met", detail
    spare = len(objective.people or objective.loads) - needed - len(lost)
    detail += f"; {loss_in_words(model, state, objective, lost)}" if lost else ""
    if spare < 0:
        return "failed", detail
    left = [each for each in left if each not in lost and each not in tally.through]
    hindrance, is_final = hindrance_to(model, state, readings, objective, left, spare)
    return "failed" if is_final else "open", f"{detail}; {hindrance}" if hindrance else detail


def next_place_m(model: Model, state: State, objective: Objective, tally: Tally) -> Point | None:
    """Where the next of them waits, or else where those who are on their way are bound."""
    people = state.external.manifest.people
    for load in objective.loads:
        if load not in tally.through and bookings.is_load_waiting(model, state, load):
            return place_of_load(state, load)
    left = [each for each in objective.people if each not in tally.through]
    for each in left:
        if bookings.is_waiting(model, state, each):
            return (people[each].x_m, people[each].y_m) if people[each].is_known else objective.place_m
    if objective.kind == "rescue" and objective.place_m:
        places = [place.place_m for each in left[:1] for place in bookings.bound_for(model, state, each)]
        return min(
            places, key=lambda each: distance_m(each, objective.place_m or each), default=objective.place_m
        )
    return objective.place_m


def reward_rescues(state: State) -> None:
    """For each who came out of a wreck and has been brought home alive."""
    people = state.external.manifest.people
    rescued = [each.is_stranded and each.where == "safe" and each.injury < 1.0 for each in people].count(True)
    state.mission.score += _RESCUED_SCORE * (rescued - state.mission.rescued)
    state.mission.rescued = rescued


def _is_person_done(state: State, objective: Objective, person: int) -> bool:
    one = state.external.manifest.people[person]
    if objective.kind == "rescue":
        return one.where == "safe"
    if objective.kind in ("pick_up", "hoist"):
        return one.where in ("aboard", "safe") and (objective.kind == "pick_up" or one.came_by == "hoist")
    assert objective.place_m
    is_there = (
        one.where == "ground" and distance_m((one.x_m, one.y_m), objective.place_m) <= objective.radius_m
    )
    return is_there and one.left_by in (("rope",) if objective.kind == "rope_down" else ("rope", "door"))


def _is_person_lost(model: Model, state: State, objective: Objective, person: int) -> bool:
    is_sent = objective.kind in ("drop_off", "rope_down")
    return bookings.is_out_of_it(model, state, person) or (
        is_sent and bookings.is_laid_low(model, state, person)
    )


def _is_load_done(state: State, objective: Objective, load: int) -> bool:
    row = state.external.loads[load]
    if objective.kind == "lift":
        return bool(row.aircraft >= 0 and not row.on_ground)
    return state.external.manifest.berths[load].delivered_to == objective.place_name


def _is_load_lost(model: Model, state: State, objective: Objective, load: int) -> bool:
    return bool(state.external.loads[load].damage >= 1.0)
