"""Who and what is waiting for a lift, and where each is bound. The objectives say, and so do wounds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rotorwash.content.missions.cast import Side
from rotorwash.content.missions.objectives import Objective
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.missions.plan import Pad, Waypoint
from rotorwash.content.missions.terms import BOUND_FOR_A_PLACE
from rotorwash.content.techref.cabin import LYING_FROM
from rotorwash.sim.model import Model
from rotorwash.sim.state.state import State

# A landing this far outside a place will do, and the rest is walked.
NEAR_M = 300.0


class Bound(NamedTuple):
    name: str
    place_m: Point
    radius_m: float
    by_rope: bool = False
    is_shelter: bool = False
    """A hospital or a base, which takes people in."""

    def holds(self, point: Point, beyond_m: float = 0.0) -> bool:
        return distance_m(self.place_m, point) <= self.radius_m + beyond_m


def in_force(model: Model, state: State) -> Iterator[tuple[Objective, list[int]]]:
    """Each objective to carry that is open and waits for no other, with those of its number that are done."""
    mission = state.mission
    for index, each in enumerate(model.scenario.objectives):
        is_open = (each.people or each.loads) and mission.standings[index] == "open"
        if is_open and all(mission.standings[first] in ("met", "hidden") for first in each.after):
            yield each, mission.tallies[index].through


def asked_of(model: Model, state: State, person: int) -> list[Objective]:
    if is_out_of_it(model, state, person):
        return []
    return [each for each, done in in_force(model, state) if person in each.people and person not in done]


def is_out_of_it(model: Model, state: State, person: int) -> bool:
    """It has died. One who was dead at the start is still to be carried."""
    return state.external.manifest.people[person].injury >= 1.0 > model.cast.people[person].injury


def is_laid_low(model: Model, state: State, person: int) -> bool:
    """It set out on its feet, and can no longer go where it was sent."""
    return state.external.manifest.people[person].is_lying and model.cast.people[person].injury < LYING_FROM


def is_waiting(model: Model, state: State, person: int) -> bool:
    """On the ground, and in want of a lift. It may not have been found yet."""
    one = state.external.manifest.people[person]
    if one.where != "ground":
        return False
    for objective in asked_of(model, state, person):
        if objective.kind not in BOUND_FOR_A_PLACE or one.delivered_to != objective.place_name:
            return True
    return one.injury < 1.0 and (one.is_stranded or one.injury > 0.0) and not one.delivered_to


def needs_the_hoist(model: Model, state: State, person: int) -> bool:
    return any(each.kind == "hoist" for each in asked_of(model, state, person))


def bound_for(model: Model, state: State, person: int) -> list[Bound]:
    """Any one of these will do."""
    one, asked = state.external.manifest.people[person], asked_of(model, state, person)
    if not is_laid_low(model, state, person):
        for each in asked or _met_without(model, state, person):
            if each.kind in BOUND_FOR_A_PLACE:
                return [_place_of(each)]
    if one.injury or any(each.kind == "rescue" for each in asked):
        return _shelters(model, needs_a_hospital=True)
    standings = zip(model.scenario.objectives, state.mission.standings, strict=True)
    has_more_to_do = any(
        person in each.people and each.kind not in ("pick_up", "hoist") and standing in ("open", "hidden")
        for each, standing in standings
    )
    return (
        _shelters(model, needs_a_hospital=False)
        if (one.came_by or one.is_stranded) and not has_more_to_do
        else []
    )


def load_bound_for(model: Model, state: State, load: int) -> Bound | None:
    asked = (each for each, done in in_force(model, state) if load in each.loads and load not in done)
    return next((_place_of(each) for each in asked if each.kind == "deliver"), None)


def is_load_waiting(model: Model, state: State, load: int) -> bool:
    row, berth = state.external.loads[load], state.external.manifest.berths[load]
    return (
        row.aircraft < 0
        and row.damage < 1.0
        and any(
            load in each.loads
            and load not in done
            and (each.kind == "lift" or berth.delivered_to != each.place_name)
            for each, done in in_force(model, state)
        )
    )


def _met_without(model: Model, state: State, person: int) -> list[Objective]:
    """When enough of a party have arrived, the rest still go with them, unless more is asked of them."""
    mission = state.mission
    named = [index for index, each in enumerate(model.scenario.objectives) if person in each.people]
    is_left = named and person not in mission.tallies[named[-1]].through
    is_over = is_left and all(mission.standings[each] == "met" for each in named)
    return (
        [model.scenario.objectives[named[-1]]] if is_over and not is_out_of_it(model, state, person) else []
    )


def _place_of(objective: Objective) -> Bound:
    assert objective.place_m
    return Bound(objective.place_name, objective.place_m, objective.radius_m, objective.kind == "rope_down")


def _shelters(model: Model, needs_a_hospital: bool) -> list[Bound]:
    """With no hospital a base must do, and with no base the end of the player's route."""
    pads = [each for each in model.plan.pads if each.side == Side.FRIENDLY]
    hospitals = [each for each in pads if each.is_hospital]
    havens = [each for each in pads if each.is_hospital or each.rearms]
    chosen: Sequence[Pad | Waypoint] = (needs_a_hospital and hospitals) or havens or [model.plan.route[-1]]
    return [Bound(each.name, (each.x_m, each.y_m), each.radius_m, is_shelter=True) for each in chosen]
