"""Judges each open objective, and says in words how far it has got."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.missions.cast import Flyer, Side
from rotorwash.content.missions.objectives import Objective
from rotorwash.content.missions.places import distance_m
from rotorwash.content.missions.terms import CARRYING, ObjectiveKind
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import Phase
from rotorwash.protocol.objectives import ObjectiveChanged, Standing
from rotorwash.sim.instruments.reader import Readings, is_at_rest
from rotorwash.sim.mission import carriage
from rotorwash.sim.mission.census import Census
from rotorwash.sim.mission.verdict import is_more_coming
from rotorwash.sim.model import Model
from rotorwash.sim.state.mission import Tally
from rotorwash.sim.state.state import State

Finding = tuple[Standing, str]

_SETTLED_S = 2.0
_LANDING_GROUND_M = 400.0


class _Case(NamedTuple):
    model: Model
    state: State
    readings: Readings
    census: Census
    objective: Objective
    tally: Tally
    may_be_met: bool
    """False while it waits for another. It can fail all the same."""

    def there(self, entities: Sequence[int]) -> list[int]:
        assert self.objective.place_m
        return self.census.within(entities, self.objective.place_m, self.objective.radius_m)


def first_detail(objective: Objective) -> str:
    if objective.after or objective.step:
        return ""
    if objective.kind in CARRYING:
        return f"0 of {objective.needed} {carriage.DONE[objective.kind]}"
    counted = {"reconnoitre": "spotted", "escort": "there"}.get(objective.kind, "destroyed")
    if objective.kind in ("defend", "reach", "land") or not objective.entities:
        return ""
    return f"0 of {objective.needed} {counted}"


def review_objectives(model: Model, state: State, readings: Readings, census: Census) -> list[Event]:
    mission, objectives = state.mission, model.scenario.objectives
    events: list[Event] = []
    for index, objective in enumerate(objectives):
        if mission.standings[index] != "open" or objective.kind == "step":
            continue
        tally = mission.tallies[index]
        awaited = _first_awaited(model, state, objective)
        case = _Case(model, state, readings, census, objective, tally, awaited is None)
        standing, detail = _JUDGES[objective.kind](case)
        if awaited is not None and standing != "failed":
            has_failed = mission.standings[awaited] == "failed"
            standing = "failed" if has_failed else "open"
            other = _title_for_the_player(model, state, awaited)
            detail = f"it had to follow {other}" if has_failed else f"after {other}"
        if objective.time_limit_s and standing == "open":
            left_s = objective.time_limit_s - (state.tick - tally.given_tick) / TICKS_PER_SECOND
            standing = "open" if left_s > 0.0 else "failed"
            detail += f"; {_clock(left_s)} left" if left_s > 0.0 else "; out of time"
        tally.detail = detail
        if standing != "open":
            events.append(settle(model, state, index, standing))
    return events


def add_objective(model: Model, state: State, index: int) -> list[Event]:
    mission = state.mission
    if mission.standings[index] != "hidden":
        return []
    mission.tallies[index].given_tick = state.tick
    return [settle(model, state, index, "open")]


def close_objectives(model: Model, state: State) -> list[Event]:
    """A defence that was to last is met when the mission is won."""
    mission = state.mission
    return [
        settle(model, state, index, "met")
        for index, each in enumerate(model.scenario.objectives)
        if mission.outcome == "success" and each.lasts_to_the_end and mission.standings[index] == "open"
    ]


def settle(model: Model, state: State, index: int, standing: Standing) -> ObjectiveChanged:
    mission, objective = state.mission, model.scenario.objectives[index]
    mission.standings[index] = standing
    mission.score += objective.score if standing == "met" else 0
    return ObjectiveChanged(state.tick, index, objective.title, standing, mission.tallies[index].detail)


def _first_awaited(model: Model, state: State, objective: Objective) -> int | None:
    for index in objective.after:
        standing = state.mission.standings[index]
        if standing != "met" and (standing != "hidden" or is_more_coming(model.scenario, state.mission)):
            return index
    return None


def _title_for_the_player(model: Model, state: State, index: int) -> str:
    return (
        "new orders"
        if state.mission.standings[index] == "hidden"
        else f"“{model.scenario.objectives[index].title}”"
    )


def _destroy(case: _Case) -> Finding:
    needed, destroyed = case.objective.needed, case.census.count_destroyed(case.objective.entities)
    return "met" if destroyed >= needed else "open", f"{min(destroyed, needed)} of {needed} destroyed"


def _intercept(case: _Case) -> Finding:
    objective, through = case.objective, _count_arrivals(case)
    destroyed = case.census.count_destroyed(_not_through(case))
    detail = f"{min(destroyed, objective.needed)} of {objective.needed} destroyed"
    if destroyed >= objective.needed:
        return "met", detail
    if through:
        detail += f"; {through} got {f'to {objective.place_name}' if objective.radius_m else 'through'}"
    return "failed" if len(objective.entities) - through < objective.needed else "open", detail


def _escort(case: _Case) -> Finding:
    objective, through = case.objective, _count_arrivals(case)
    lost = case.census.count_destroyed(_not_through(case))
    detail = f"{min(through, objective.needed)} of {objective.needed} there{f'; {lost} lost' if lost else ''}"
    if through >= objective.needed:
        return "met", detail
    return "failed" if len(objective.entities) - lost < objective.needed else "open", detail


def _reconnoitre(case: _Case) -> Finding:
    objective = case.objective
    if not objective.entities:
        return _visit(case, case.model.cast.flight, 1, case.there(case.model.cast.flight), objective.hold_s)
    case.tally.through += (
        each
        for each in _not_through(case)
        if case.census.seen[Side.FRIENDLY][each] or not case.census.alive[each]
    )
    spotted = min(len(case.tally.through), objective.needed)
    return "met" if spotted == objective.needed else "open", f"{spotted} of {objective.needed} spotted"


def _defend(case: _Case) -> Finding:
    objective, state, tally, cast = case.objective, case.state, case.tally, case.model.cast.entities
    words = []
    if objective.entities:
        lost, count = case.census.count_destroyed(objective.entities), len(objective.entities)
        if count - lost < objective.needed:
            return (
                "failed",
                f"{lost} of {count} lost" if count > 1 else f"{cast[objective.entities[0]].name} is lost",
            )
        words.append(f"{count - lost} of {count} safe")
    if objective.radius_m:
        if intruders := case.there(objective.intruders):
            return "failed", f"{cast[intruders[0]].name} got into {objective.place_name}"
        words.append(f"{objective.place_name} is held")
    is_over = False
    if objective.against:
        beaten = case.census.count_destroyed(objective.against)
        is_over = beaten == len(objective.against)
        words.append(f"{beaten} of {len(objective.against)} attackers destroyed")
    if objective.hold_s and not is_over:
        # The clock stands still while it waits for another objective.
        tally.there_since_tick = tally.there_since_tick if case.may_be_met else state.tick
        held_s = (state.tick - max(tally.given_tick, tally.there_since_tick)) / TICKS_PER_SECOND
        left_s = objective.hold_s - held_s
        is_over = left_s <= 0.0
        words += [] if is_over else [f"{_clock(left_s)} to go"]
    return "met" if is_over else "open", "; ".join(words)


def _reach(case: _Case) -> Finding:
    objective = case.objective
    return _visit(
        case, objective.entities, objective.needed, case.there(objective.entities), objective.hold_s
    )


def _land(case: _Case) -> Finding:
    def is_down(aircraft: int) -> bool:
        has_flown = case.state.mission.progress[aircraft].phase == Phase.LANDED
        return has_flown and is_at_rest(case.readings[aircraft])

    objective = case.objective
    down = list(filter(is_down, case.there(objective.entities)))
    return _visit(case, objective.entities, objective.needed, down, objective.hold_s or _SETTLED_S)


def _carry(case: _Case) -> Finding:
    return carriage.judge(case.model, case.state, case.readings, case.objective, case.tally, case.may_be_met)


def _visit(case: _Case, visitors: tuple[int, ...], needed: int, arrived: list[int], hold_s: float) -> Finding:
    """So many must be there at once, and stay for `hold_s`."""
    objective, tally, state = case.objective, case.tally, case.state
    alive = [each for each in visitors if case.census.alive[each]]
    if len(alive) < needed:
        return "failed", f"{len(visitors) - len(alive)} of {len(visitors)} lost"
    there = len(arrived)
    if there >= needed and case.may_be_met:
        tally.there_since_tick = tally.there_since_tick or state.tick
        left_s = hold_s - (state.tick - tally.there_since_tick) / TICKS_PER_SECOND
        return (
            ("met", f"at {objective.place_name}") if left_s <= 0.0 else ("open", f"stay for {_clock(left_s)}")
        )
    tally.there_since_tick = 0
    if needed > 1:
        return "open", f"{there} of {needed} there"
    assert objective.place_m
    away_m = min(distance_m(case.census.place_of(each), objective.place_m) for each in alive)
    return "open", f"{away_m / 1000:.1f} km away" if away_m > objective.radius_m else "not landed yet"


def _count_arrivals(case: _Case) -> int:
    """At the objective's place, or else each at the end of its own route."""
    place_m, radius_m = case.objective.place_m if case.objective.radius_m else None, case.objective.radius_m

    def has_ended_its_route(entity: int) -> bool:
        if not case.census.alive[entity]:
            return False
        if isinstance(member := case.model.cast.entities[entity], Flyer):
            return not place_m and _has_flown_its_route(case, entity)
        # The tail of a long column halts outside the place that its head has driven into.
        has_halted = bool(case.census.arrived[entity])
        return has_halted and (
            not place_m or any(distance_m(each, place_m) <= radius_m for each in member.route_m[-1:])
        )

    coming = _not_through(case)
    inside = case.there(coming) if place_m else []
    case.tally.through += (each for each in coming if each in inside or has_ended_its_route(each))
    return len(case.tally.through)


def _has_flown_its_route(case: _Case, aircraft: int) -> bool:
    progress, route = case.state.mission.progress[aircraft], case.model.cast.flyers[aircraft].route
    if progress.waypoint < len(route) - 1 or not case.census.present[aircraft]:
        return False
    # A raider has got through at its last waypoint, while one that is escorted must be seen down.
    if case.objective.kind == "intercept" and len(route) > 1 and progress.phase != Phase.PARKED:
        return True
    return progress.phase == Phase.LANDED and case.readings[aircraft].waypoint_range_m < _LANDING_GROUND_M


def _not_through(case: _Case) -> list[int]:
    through = set(case.tally.through)
    return [each for each in case.objective.entities if each not in through]


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


_JUDGES: dict[ObjectiveKind, Callable[[_Case], Finding]] = {
    "destroy": _destroy,
    "point_attack": _destroy,
    "intercept": _intercept,
    "reconnoitre": _reconnoitre,
    "escort": _escort,
    "defend": _defend,
    "reach": _reach,
    "land": _land,
    **dict.fromkeys(CARRYING, _carry),
}
