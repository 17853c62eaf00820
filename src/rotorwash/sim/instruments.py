"""Reads the state into a `Readout`. Displays, the mission and AI pilots all go by the same readings."""

from rotorwash.base.units import TICK_S
from rotorwash.protocol.frame import Readout
from rotorwash.sim.model import Model
from rotorwash.sim.state.state import State


class Readings(dict[int, Readout]):
    """Each aircraft's instruments at one moment, read when they are first asked for."""

    def __init__(self, model: Model, state: State) -> None:
        self._model, self._state = model, state

    def __missing__(self, aircraft: int) -> Readout:
        self[aircraft] = now = read_instruments(self._model, self._state, aircraft)
        return now


def read_instruments(model: Model, state: State, aircraft: int, ticks_ago: int = 0) -> Readout:
    """With `ticks_ago` at 1, the pose is that of the tick before. The last step is simply undone."""
    progress = state.mission.progress[aircraft]
    target = model.cast.flyers[aircraft].route[progress.waypoint]
    return model.read_gauges(
        model.airframes,
        model.handlings,
        state.aircraft,
        state.pilots,
        model.ground,
        model.scenery.skyline,
        int(aircraft),
        min(ticks_ago, state.tick) * TICK_S,
        (int(progress.phase), int(progress.waypoint), float(target.x_m), float(target.y_m)),
    )
