"""Helicopters among the traffic: the order of things at a decision."""

from rotorwash.base.tables import column
from rotorwash.content.airfields.flat import Xy
from rotorwash.protocol.events import Event
from rotorwash.sim.airfield.collisions import collide
from rotorwash.sim.airfield.requests import answer_requests
from rotorwash.sim.airfield.tower import Obstacle
from rotorwash.sim.model import Model
from rotorwash.sim.state.effects import Effects
from rotorwash.sim.state.state import State

_IN_THE_WAY_BELOW_M = 30.0


def run_traffic(model: Model, state: State, effects: Effects) -> list[Event]:
    assert model.airport
    low = _obstacles(model, state)
    events: list[Event] = [*model.airport.decide(state.traffic, state.tick, low)]
    if state.traffic.requests:
        events += answer_requests(model, state, model.airport.tower(state.traffic, low))
    collide(model, state, effects)
    return events


def _obstacles(model: Model, state: State) -> list[Obstacle]:
    """Those that are low over the field, wrecks too."""
    assert model.airport
    field, sizes_m = model.airport.field, column(model.airframes, "reach_m").tolist()
    west_m, south_m, east_m, north_m = field.bounds_m
    return [
        Obstacle(Xy(x_m, y_m), size_m)
        for (x_m, y_m, z_m), size_m in zip(
            column(state.aircraft, "position_m").tolist(), sizes_m, strict=True
        )
        if west_m < x_m < east_m and south_m < y_m < north_m and z_m < field.level_m + _IN_THE_WAY_BELOW_M
    ]
