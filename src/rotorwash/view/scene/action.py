"""A frame's battle at the moment that is drawn, which is up to a tick before the frame's own."""

from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rotorwash.base.units import TICK_S
from rotorwash.base.vector import Vec3
from rotorwash.protocol.battle import Battle
from rotorwash.protocol.frame import Frame, Readout
from rotorwash.view.scene.shapes.mesh import Floats

LONGEST_STEP_S = 2.0
"""A longer step than this is a jump to another moment."""
_AGES_S = 60.0
_MOTION = itemgetter(*map(Readout._fields.index, ("x_m", "y_m", "z_m", "east_mps", "north_mps", "climb_mps")))


class Motion(NamedTuple):
    places_m: Floats
    velocities_mps: Floats


class Action(NamedTuple):
    time_s: float
    lag_s: float
    """How long before the frame's tick it is."""
    battle: Battle
    entities: Motion
    rounds: Motion


def action_at(frame: Frame, blend: float) -> Action:
    lag_s = (1.0 - blend) * TICK_S
    entities, rounds = frame.battle.entities, frame.battle.rounds
    # A round that has just been fired goes back no further than its muzzle.
    lags_s = np.minimum(rounds["age_s"], lag_s)[:, None]
    return Action(
        frame.time_s - lag_s, lag_s, frame.battle, _moved_back(entities, lag_s), _moved_back(rounds, lags_s)
    )


def follows_on(before_s: float, now_s: float) -> bool:
    """Whether what the view remembers still holds. A pause may set the moment back within its tick."""
    return -2.0 * TICK_S < now_s - before_s < LONGEST_STEP_S


def places_of(table: NDArray[Any]) -> Floats:
    return _three_from(table, "x_m")


def place_at(aircraft: NDArray[Any], row: int, lag_s: float) -> Vec3:
    """Where one of a frame's aircraft was, so long before."""
    x_m, y_m, z_m, east_mps, north_mps, climb_mps = _MOTION(aircraft.item(row))
    return Vec3(x_m - east_mps * lag_s, y_m - north_mps * lag_s, z_m - climb_mps * lag_s)


def _three_from(table: NDArray[Any], first: str) -> Floats:
    """A view of this column and the next two. Every field of a frame's tables takes eight bytes."""
    names = table.dtype.names or ()
    index, numbers = names.index(first), np.frombuffer(np.ascontiguousarray(table), float)
    return numbers.reshape(len(table), len(names))[:, index : index + 3]


def directions(bearings_rad: ArrayLike, elevations_rad: ArrayLike) -> Floats:
    level = np.cos(elevations_rad)
    return np.column_stack(
        np.broadcast_arrays(
            level * np.sin(bearings_rad), level * np.cos(bearings_rad), np.sin(elevations_rad)
        )
    )


def _moved_back(table: NDArray[Any], lags_s: Floats | float) -> Motion:
    velocities_mps = _three_from(table, "east_mps")
    return Motion(places_of(table) - velocities_mps * lags_s, velocities_mps)


class Onsets:
    """When each of some things was first seen to be so. Those that were so already have been for ages."""

    def __init__(self, count: int) -> None:
        self._since_s = np.full(count, np.inf)
        self._time_s = -np.inf

    def ages_s(self, is_so: NDArray[np.bool], time_s: float) -> Floats:
        """Negative for those that are not so."""
        if follows_on(self._time_s, time_s):
            self._since_s = np.where(is_so, np.minimum(self._since_s, time_s), np.inf)
        else:
            self._since_s = np.where(is_so, -_AGES_S, np.inf)
        self._time_s = time_s
        ages_s: Floats = time_s - self._since_s
        return ages_s
