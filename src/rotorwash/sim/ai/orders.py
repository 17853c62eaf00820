"""Orders to the flight."""

from rotorwash.protocol.events import Event, Refused
from rotorwash.protocol.orders import Member, OrderCommand
from rotorwash.sim.model import Model
from rotorwash.sim.state.state import State


def give_order(model: Model, state: State, command: OrderCommand) -> list[Event]:
    return [Refused(state.tick, command, "you have no wingmen")]


def members(model: Model, state: State) -> tuple[Member, ...]:
    return ()
