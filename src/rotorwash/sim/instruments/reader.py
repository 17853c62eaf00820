"""Asks the compiled gauges for one aircraft's readings, or for a frame's."""

from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.tables import dtype_of
from rotorwash.base.units import TICK_S
from rotorwash.protocol.frame import Caution, Readout
from rotorwash.sim.instruments.gauges import Query
from rotorwash.sim.model import Model
from rotorwash.sim.state.state import State

_QUERY, _READOUT = dtype_of(Query), dtype_of(Readout)
_ROW = Struct("".join("d" if _READOUT[name].kind == "f" else "q" for name in Readout._fields))
_AT_REST_MPS = 0.5
_STRANDING = int(Caution.NO_POWER | Caution.TAIL_ROTOR_LOST)


class Readings(dict[int, Readout]):
    """Each aircraft's instruments at one moment, read when they are first asked for."""

    def __init__(self, model: Model, state: State) -> None:
        self._model, self._state = model, state

    def __missing__(self, aircraft: int) -> Readout:
        self[aircraft] = now = read_instruments(self._model, self._state, aircraft)
        return now


def is_at_rest(now: Readout) -> bool:
    """On the ground, and not rolling."""
    return bool(now.on_ground) and now.ground_speed_mps < _AT_REST_MPS


def is_stranded(now: Readout) -> bool:
    """At rest, and unable to fly again."""
    return bool(now.cautions & _STRANDING) and is_at_rest(now)


def read_instruments(model: Model, state: State, aircraft: int) -> Readout:
    return Readout._make(_ROW.unpack(_read(model, state, [(*_route(model, state, aircraft), 0.0)]).tobytes()))


def read_fleet(model: Model, state: State) -> tuple[NDArray[Any], NDArray[Any]]:
    """Every aircraft as it is, and with the pose of the tick before. The last step is simply undone."""
    routes = [_route(model, state, each) for each in range(len(state.aircraft))]
    rows = _read(
        model, state, [(*each, ago_s) for ago_s in (0.0, min(1, state.tick) * TICK_S) for each in routes]
    )
    rows.flags.writeable = False
    return rows[: len(routes)], rows[len(routes) :]


def _read(model: Model, state: State, queries: list[tuple[float, ...]]) -> NDArray[Any]:
    # With so many fields, `np.empty` takes longer than reading the gauges does.
    rows = np.frombuffer(bytearray(len(queries) * _READOUT.itemsize), _READOUT)
    model.read_gauges(
        model.airframes,
        model.handlings,
        state.aircraft,
        state.pilots,
        model.ground,
        model.scenery.skyline,
        np.array(queries, _QUERY),
        rows,
    )
    return rows


def _route(model: Model, state: State, aircraft: int) -> tuple[float, ...]:
    """A `Query`, but for its last field."""
    progress = state.mission.progress[aircraft]
    target = model.cast.flyers[aircraft].route[progress.waypoint]
    return aircraft, progress.phase, progress.waypoint, target.x_m, target.y_m
