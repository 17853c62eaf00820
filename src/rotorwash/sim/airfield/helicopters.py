"""Helicopters among the traffic: the order of things at a decision."""

from rotorwash.base.tables import column
from rotorwash.base.vector import Vec3, vec
from rotorwash.content.airfields.flat import Xy
from rotorwash.protocol.events import Event
from rotorwash.sim.airfield.contact import touches
from rotorwash.sim.airfield.movement import STEP_S
from rotorwash.sim.airfield.requests import answer_requests
from rotorwash.sim.airfield.tower import Obstacle
from rotorwash.sim.flight.strikes import wreck
from rotorwash.sim.model import Model
from rotorwash.sim.state.effects import MID_AIR, Effects
from rotorwash.sim.state.state import State

_IN_THE_WAY_BELOW_M = 30.0
_MAY_TOUCH_M = 100.0
_SOLID_FROM = 0.5


def run_traffic(model: Model, state: State, effects: Effects) -> list[Event]:
    assert model.airport
    low = _obstacles(model, state)
    events: list[Event] = [*model.airport.decide(state.traffic, state.tick, low)]
    if state.traffic.requests:
        events += answer_requests(model, state, model.airport.tower(state.traffic, low))
    _collide(model, state, effects)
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


def _collide(model: Model, state: State, effects: Effects) -> None:
    """The helicopter is wrecked. The aeroplane, which only follows a path, goes on."""
    assert model.airport
    places_m = column(state.aircraft, "position_m").tolist()
    for number, plane in enumerate(state.traffic.aeroplanes):
        if not (pose := plane.pose) or pose.presence < _SOLID_FROM:
            continue
        for index, (x_m, y_m, z_m) in enumerate(places_m):
            if abs(x_m - pose.x_m) > _MAY_TOUCH_M or abs(y_m - pose.y_m) > _MAY_TOUCH_M:
                continue
            aircraft, then = state.aircraft[index], plane.next_pose or pose
            offset_m = Vec3(x_m - pose.x_m, y_m - pose.y_m, z_m - model.airport.field.level_m - pose.height_m)
            moves_m = Vec3(then.x_m - pose.x_m, then.y_m - pose.y_m, then.height_m - pose.height_m)
            step_m = vec(aircraft.velocity_mps) * STEP_S - moves_m
            kind, rotor = (
                model.airport.flights[number].trips[0].kind,
                model.cast.flyers[index].aircraft.main_rotor,
            )
            if aircraft.alive and touches(kind, pose, offset_m, step_m, rotor.radius_m):
                # In a crash's report the aeroplanes are numbered after the entities.
                wreck(aircraft, effects, MID_AIR, float(len(model.cast.entities) + number), 0.0)
