"""A frame's battle at the moment that is drawn, which is up to a tick before the frame's own."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rotorwash.base.units import TICK_S
from rotorwash.protocol.battle import RoundKind
from rotorwash.protocol.frame import Frame
from rotorwash.view.scene.shapes.mesh import Floats

LONGEST_STEP_S = 2.0
"""A longer step than this is a jump to another moment."""
_AGES_S = 60.0


class Motion(NamedTuple):
    places_m: Floats
    velocities_mps: Floats


class Action:
    """Its motions are worked out when they are first asked for, since many frames need neither."""

    def __init__(self, frame: Frame, blend: float) -> None:
        self.battle = frame.battle
        self.lag_s = (1.0 - blend) * TICK_S
        """How long before the frame's tick it is."""
        self.time_s = frame.time_s - self.lag_s

    @cached_property
    def entities(self) -> Motion:
        return moved_back(self.battle.entities, self.lag_s)

    @cached_property
    def rounds(self) -> Motion:
        # A round that has just been fired goes back no further than its muzzle.
        rounds = self.battle.rounds
        return moved_back(rounds, np.minimum(rounds["age_s"], self.lag_s)[:, None])


def news_of(frame: Frame) -> object:
    """It differs from an earlier frame's if anything has since appeared, been launched, burst or died."""
    battle = frame.battle
    return (
        frame.scenery.revision,
        frame.aircraft["alive"].tobytes(),
        [battle.entities[column].tobytes() for column in ("present", "alive", "firing")],
        max(battle.bursts["id"].tolist(), default=None),
        battle.rounds["id"][battle.rounds["kind"] > RoundKind.TRACER.value].tobytes(),
    )


def follows_on(before_s: float, now_s: float) -> bool:
    """Whether what the view remembers still holds. A pause may set the moment back within its tick."""
    return -2.0 * TICK_S < now_s - before_s < LONGEST_STEP_S


def places_of(table: NDArray[Any]) -> Floats:
    return _three_from(table, "x_m")


def _three_from(table: NDArray[Any], first: str) -> Floats:
    """A view of this column and the next two. Every field of a frame's tables takes eight bytes."""
    names = table.dtype.names or ()
    index, numbers = names.index(first), np.ascontiguousarray(table).view(np.float64)
    return numbers.reshape(len(table), len(names))[:, index : index + 3]


def directions(bearings_rad: ArrayLike, elevations_rad: ArrayLike) -> Floats:
    level = np.cos(elevations_rad)
    return np.column_stack(
        np.broadcast_arrays(
            level * np.sin(bearings_rad), level * np.cos(bearings_rad), np.sin(elevations_rad)
        )
    )


def moved_back(table: NDArray[Any], lags_s: Floats | float) -> Motion:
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
