"""Moves the mission on, at each decision."""

from rotorwash.base.units import TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.content.missions.objectives import Objective
from rotorwash.content.missions.places import Point
from rotorwash.content.missions.terms import CARRYING
from rotorwash.protocol.commands import PLAYER, Command
from rotorwash.protocol.events import Event, MissionEnded, WaypointReached
from rotorwash.protocol.frame import Phase
from rotorwash.protocol.objectives import ObjectiveStatus
from rotorwash.sim.ai.seat import DECISIONS_PER_THOUGHT, THOUGHT_TICKS
from rotorwash.sim.instruments.reader import Readings
from rotorwash.sim.mission.carriage import next_place_m, reward_rescues
from rotorwash.sim.mission.census import Census
from rotorwash.sim.mission.objectives import close_objectives, first_detail, review_objectives
from rotorwash.sim.mission.progress import failures_due, follow_route
from rotorwash.sim.mission.stalemate import judge_stalemate
from rotorwash.sim.mission.steps import review_step, step_in_hand, step_status
from rotorwash.sim.mission.triggers import run_triggers
from rotorwash.sim.mission.verdict import judge_flight, judge_objectives, judge_time
from rotorwash.sim.model import Model
from rotorwash.sim.state.mission import MissionState, Progress, Tally, Wire
from rotorwash.sim.state.state import State


def new_mission(model: Model) -> MissionState:
    scenario = model.scenario
    return MissionState(
        [Progress(Phase.ENROUTE if each.airborne else Phase.PARKED) for each in model.cast.flyers],
        ["hidden" if each.hidden else "open" for each in scenario.objectives],
        [Tally(first_detail(each)) for each in scenario.objectives],
        [Wire() for _ in scenario.triggers],
    )


def direct(model: Model, state: State, readings: Readings) -> tuple[list[Command], list[Event]]:
    events, spec = _follow_routes(model, state, readings), model.scenario.mission.spec
    commands = failures_due(spec.player, state.tick, TICKS_PER_DECISION) if spec.player.failures else []
    if state.mission.outcome == "unfinished":
        if spec.steps:
            breakages, passed = review_step(model, state, readings)
            commands += breakages
            events += passed
        events += _move_on(model, state, readings)
    return commands, events


def objectives(model: Model, state: State) -> tuple[ObjectiveStatus, ...]:
    mission, in_hand = state.mission, step_in_hand(model, state)
    return tuple(
        ObjectiveStatus(
            each.title,
            each.primary,
            standing,
            mission.tallies[index].detail,
            None if each.step and index != in_hand else _place_m(model, state, each, mission.tallies[index]),
            index,
            step_status(model, state, index, Readings(model, state)[PLAYER]) if index == in_hand else None,
        )
        for index, each in enumerate(model.scenario.objectives)
        if (standing := mission.standings[index]) != "hidden"
    )


def _place_m(model: Model, state: State, objective: Objective, tally: Tally) -> Point | None:
    if _is_still_to_find(model, state.mission, objective):
        return None
    return next_place_m(model, state, objective, tally) if objective.kind in CARRYING else objective.place_m


def _is_still_to_find(model: Model, mission: MissionState, objective: Objective) -> bool:
    """To mark an attack that waits for a reconnaissance would end the search before it began."""
    return objective.kind != "land" and any(
        model.scenario.objectives[first].kind == "reconnoitre" and mission.standings[first] != "met"
        for first in objective.after
    )


def _follow_routes(model: Model, state: State, readings: Readings) -> list[Event]:
    """The player at every decision, and each of the others when its pilot reads the instruments anyway."""
    progress, flyers = state.mission.progress, model.cast.flyers
    first = (state.tick // TICKS_PER_DECISION - 1) % DECISIONS_PER_THOUGHT or DECISIONS_PER_THOUGHT
    for index in range(first, len(flyers), DECISIONS_PER_THOUGHT):
        follow_route(progress[index], flyers[index], readings[index], THOUGHT_TICKS, False)
    is_strict = not model.scenario.objectives
    reached = follow_route(progress[PLAYER], flyers[PLAYER], readings[PLAYER], TICKS_PER_DECISION, is_strict)
    if reached is None:
        return []
    return [WaypointReached(state.tick, PLAYER, reached, flyers[PLAYER].route[reached].name)]


def _move_on(model: Model, state: State, readings: Readings) -> list[Event]:
    scenario, mission = model.scenario, state.mission
    events: list[Event] = []
    verdict = judge_flight(scenario, mission, readings[PLAYER])
    if state.tick % TICKS_PER_SECOND == 0 or verdict:
        census = Census(state)
        reward_rescues(state)
        events += review_objectives(model, state, readings, census)
        verdict = verdict or run_triggers(model, state, census, events) or judge_objectives(scenario, mission)
        verdict = verdict or judge_stalemate(model, state, readings[PLAYER])
    if verdict := verdict or judge_time(scenario, mission, state.tick):
        mission.outcome, mission.reason = verdict
        events += close_objectives(model, state)
        events.append(MissionEnded(state.tick, *verdict))
    return events
