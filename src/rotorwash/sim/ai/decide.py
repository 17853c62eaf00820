"""Picks what an automatic pilot does next: the emergency first, and else the task that it was given."""

from collections.abc import Sequence

from rotorwash.base.tables import Table, as_array
from rotorwash.base.units import TICKS_PER_DECISION
from rotorwash.content.missions.plan import Waypoint
from rotorwash.content.theatres.ground import Ground
from rotorwash.protocol.commands import Command, SetThrottle
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import Advisory, Caution, Readout
from rotorwash.sim.ai.autopilot import steer
from rotorwash.sim.ai.autorotation import autorotate
from rotorwash.sim.ai.hover import hold_hover
from rotorwash.sim.instruments import Readings
from rotorwash.sim.model import Model
from rotorwash.sim.state.crews import Crews
from rotorwash.sim.state.pilot import Demand, Pilot
from rotorwash.sim.state.state import State


def new_crews(model: Model) -> Crews:
    return Crews()


def brief_crews(model: Model, state: State) -> None:
    """Once, when all else stands ready."""


def decide(model: Model, state: State, readings: Readings) -> tuple[list[Command], list[Event]]:
    commands: list[Command] = []
    for index, flyer in enumerate(model.cast.flyers):
        now = readings[index]
        if now.alive and (now.autopilot or now.auto_hover):
            commands += _fly(
                state.pilots, index, now, flyer.route[now.waypoint :], model.ground, TICKS_PER_DECISION
            )
    return commands, []


def _fly(
    pilots: Table[Pilot], aircraft: int, now: Readout, route: Sequence[Waypoint], ground: Ground, ticks: int
) -> list[Command]:
    """Sets the demand for the holds, and returns any commands, which are the ones that a player has."""
    demands = as_array(pilots)["demand"]
    last = Demand(*demands.item(aircraft))
    if now.torque_available == 0.0:
        demands[aircraft] = autorotate(now, ground, last)
    elif now.auto_hover:
        demands[aircraft] = hold_hover(pilots[aircraft], now, ground, ticks)
    else:
        demands[aircraft] = steer(now, route, ground, last)
    # With no torque there is nothing for a tail rotor to balance.
    if now.cautions & Caution.TAIL_ROTOR_LOST.value and not now.advisories & Advisory.THROTTLE_CLOSED.value:
        return [SetThrottle(False, aircraft=aircraft)]
    return []
