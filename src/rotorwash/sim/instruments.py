"""Reads the state into a `Readout`. Displays, the mission and AI pilots all go by the same readings."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.kernel import always_alike
from rotorwash.base.tables import dtype_of
from rotorwash.base.units import TICK_S
from rotorwash.protocol.frame import Readout
from rotorwash.sim.fleet_gauges import read_fleet
from rotorwash.sim.model import Model
from rotorwash.sim.state.state import State


class Readings(dict[int, Readout]):
    """Each aircraft's instruments at one moment, read when they are first asked for."""

    def __init__(self, model: Model, state: State) -> None:
        self._model, self._state = model, state

    def __missing__(self, aircraft: int) -> Readout:
        self[aircraft] = now = read_instruments(self._model, self._state, aircraft)
        return now


class FleetReader:
    """Reads all of one simulation's aircraft in one call."""

    def __init__(self, model: Model) -> None:
        self._model, self._read = model, always_alike(read_fleet)

    def rows(self, state: State) -> tuple[NDArray[Any], NDArray[Any]]:
        """As they are, and with the pose of the tick before. The last step is simply undone."""
        model, count = self._model, len(state.aircraft)
        routes: Any = np.array([_route(model, state, index) for index in range(count)])
        rows: Any = np.empty(2 * count, dtype_of(Readout))
        self._read(
            model.airframes,
            model.handlings,
            state.aircraft,
            state.pilots,
            model.ground,
            model.scenery.skyline,
            min(1, state.tick) * TICK_S,
            routes,
            rows,
        )
        rows.flags.writeable = False
        return rows[:count], rows[count:]


def read_instruments(model: Model, state: State, aircraft: int) -> Readout:
    return model.read_gauges(
        model.airframes,
        model.handlings,
        state.aircraft,
        state.pilots,
        model.ground,
        model.scenery.skyline,
        int(aircraft),
        0.0,
        _route(model, state, aircraft),
    )


def _route(model: Model, state: State, aircraft: int) -> tuple[int, int, float, float]:
    progress = state.mission.progress[aircraft]
    target = model.cast.flyers[aircraft].route[progress.waypoint]
    return int(progress.phase), int(progress.waypoint), float(target.x_m), float(target.y_m)
