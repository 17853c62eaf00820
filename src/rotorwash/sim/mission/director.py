"""Moves the mission on, at each decision."""

from rotorwash.base.units import TICKS_PER_DECISION
from rotorwash.protocol.commands import PLAYER, Command
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import Phase
from rotorwash.protocol.objectives import ObjectiveStatus
from rotorwash.sim.instruments import Readings
from rotorwash.sim.mission.progress import failures_due, follow_route, judge
from rotorwash.sim.model import Model
from rotorwash.sim.state.mission import MissionState, Progress, Tally, Wire
from rotorwash.sim.state.state import State


def new_mission(model: Model) -> MissionState:
    return MissionState(
        [Progress(Phase.ENROUTE if each.airborne else Phase.PARKED) for each in model.cast.flyers],
        ["hidden" if each.hidden else "open" for each in model.scenario.objectives],
        [Tally() for _ in model.scenario.objectives],
        [Wire() for _ in model.scenario.triggers],
    )


def direct(model: Model, state: State, readings: Readings) -> tuple[list[Command], list[Event]]:
    mission, spec = state.mission, model.scenario.mission.spec
    events: list[Event] = []
    for index, flyer in enumerate(model.cast.flyers):
        events += follow_route(mission, flyer.route, index, readings[index], state.tick, TICKS_PER_DECISION)
    events += judge(mission, model.plan, readings[PLAYER], state.tick, spec.time_limit_s)
    return failures_due(spec.player, state.tick, TICKS_PER_DECISION), events


def objectives(model: Model, state: State) -> tuple[ObjectiveStatus, ...]:
    mission = state.mission
    return tuple(
        ObjectiveStatus(
            each.title, each.primary, standing, mission.tallies[index].detail, each.place_m, index
        )
        for index, each in enumerate(model.scenario.objectives)
        if (standing := mission.standings[index]) != "hidden"
    )
