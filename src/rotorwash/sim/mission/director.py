"""Moves the mission on, at each decision."""

from rotorwash.base.units import TICKS_PER_DECISION
from rotorwash.protocol.commands import PLAYER, Command
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import Phase
from rotorwash.protocol.objectives import ObjectiveStatus
from rotorwash.sim.instruments import Readings
from rotorwash.sim.mission.progress import failures_due, follow_route, judge
from rotorwash.sim.model import Model
from rotorwash.sim.state.mission import MissionState, Progress
from rotorwash.sim.state.state import State


def new_mission(model: Model) -> MissionState:
    return MissionState(
        [Progress(Phase.ENROUTE if each.airborne else Phase.PARKED) for each in model.cast.flyers]
    )


def direct(model: Model, state: State, readings: Readings) -> tuple[list[Command], list[Event]]:
    mission, spec = state.mission, model.scenario.mission.spec
    events: list[Event] = []
    for index in range(len(state.aircraft)):
        events += follow_route(mission, model.plan, index, readings[index], state.tick, TICKS_PER_DECISION)
    events += judge(mission, model.plan, readings[PLAYER], state.tick, spec.time_limit_s)
    return failures_due(spec.player, state.tick, TICKS_PER_DECISION), events


def objectives(model: Model, state: State) -> tuple[ObjectiveStatus, ...]:
    return ()
