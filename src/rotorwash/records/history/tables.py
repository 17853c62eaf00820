"""How one of a frame's tables changes through a flight, as rows of whole numbers."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.tables import dtype_of
from rotorwash.base.units import TICK_S
from rotorwash.protocol.battle import (
    Burst,
    Contact,
    Entity,
    Gunnery,
    Round,
    Station,
    Threat,
)

Whole = NDArray[np.int32]

_STEPS = {"m": 0.02, "mps": 0.02, "rad": 0.001, "s": TICK_S, "n": 10.0, "kg": 1.0}
_STEPS_OF_FIRE = {"m": 0.2, "mps": 1.0, "s": TICK_S}
_FINE_STEPS = {"m": 0.001, "mps": 0.005, "rad": 0.0001}
_SHARE_STEP = 0.001


@dataclass(frozen=True)
class Layout:
    row: type
    key: str = ""
    """The column that tells which thing a row is about. Without one, it is the row's place."""
    jumps: tuple[str, ...] = ()
    """When one of these changes, the others jump with it, and are not blended."""
    is_fine: bool = False

    @cached_property
    def dtype(self) -> np.dtype[Any]:
        return dtype_of(self.row)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return self.dtype.names or ()

    @cached_property
    def is_whole(self) -> NDArray[np.bool_]:
        return np.array([self.dtype[name].kind == "i" for name in self.names])

    @cached_property
    def steps(self) -> tuple[float, ...]:
        """What each column is rounded to."""
        by_unit = _STEPS_OF_FIRE if self.row in (Round, Burst) else _FINE_STEPS if self.is_fine else _STEPS
        # A burst's radius tells a shell from solid shot, so a small one must not round to nothing.
        steps = {name: by_unit.get(name.rpartition("_")[2], _SHARE_STEP) for name in self.names}
        steps["radius_m"] = _STEPS["m"]
        return tuple(
            1.0 if whole else steps[name] for name, whole in zip(self.names, self.is_whole, strict=True)
        )


LAYOUTS = {
    "entities": Layout(Entity, jumps=("present",)),
    "contacts": Layout(Contact, "entity", ("in_sight",)),
    "rounds": Layout(Round, "id"),
    "bursts": Layout(Burst, "id"),
    "stations": Layout(Station),
    "gunnery": Layout(Gunnery, jumps=("target", "weapon", "has_impact")),
    "threats": Layout(Threat, jumps=("entity", "level")),
}
"""By their names in `Battle`."""


class History(NamedTuple):
    """Rows in the order of their keys, and then of time."""

    keys: Whole
    samples: Whole
    """Places in the track's list of ticks."""
    ends: NDArray[np.bool_]
    """Whether the thing is gone at the next sample. If not, it lasts to the next row."""
    values: Whole
    """A column for each of the layout's, in multiples of its step."""
    layout: Layout
    steps: tuple[float, ...]
    absent: frozenset[str] = frozenset()
    """The columns that were added after it was recorded. They hold zeros."""

    def column(self, name: str) -> NDArray[np.float64]:
        index = self.layout.names.index(name)
        return self.values[:, index].astype(np.float64) * self.steps[index]

    def rows(self, chosen: NDArray[Any]) -> NDArray[np.float64]:
        return np.asarray(self.values[chosen] * np.array(self.steps), np.float64)

    @property
    def begins(self) -> NDArray[np.bool_]:
        """Whether the thing was not there at the sample before."""
        return np.roll(self.ends, 1)

    @property
    def until(self) -> Whole:
        """The first sample that each row no longer stands for."""
        return np.where(self.ends, self.samples + 1, np.roll(self.samples, -1))

    def rows_of(self, key: int) -> slice:
        return slice(*np.searchsorted(self.keys, [key, key + 1]).tolist())
