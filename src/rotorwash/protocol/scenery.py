"""What has become of the scenery. The scenery itself is the scenario's, with ids that never change."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.tables import dtype_of
from rotorwash.protocol.messages import BaseEvent


class Damaged(NamedTuple):
    structure: int
    damage: float
    """From 0 to 1."""
    collapsed: int


class Mark(NamedTuple):
    """A scar on a structure, or with −1 for the structure a crater in the ground."""

    x_m: float
    y_m: float
    z_m: float
    radius_m: float
    structure: int


class SceneryChanges(NamedTuple):
    """All that has changed since the start, and not only since the last frame."""

    revision: int
    """It goes up with every change, so that a view need only look when it does."""
    structures: NDArray[Any] = np.zeros(0, dtype_of(Damaged))
    """Rows of `Damaged`, for those that are."""
    felled: NDArray[np.int64] = np.zeros(0, np.int64)
    """The ids of the trees and bushes that are down, in rising order."""
    marks: NDArray[Any] = np.zeros(0, dtype_of(Mark))
    """Rows of `Mark`: the latest ones, oldest first."""


UNTOUCHED = SceneryChanges(0)


class StructureCollapsed(BaseEvent, frozen=True):
    structure: int
    name: str
    by: int

    def __str__(self) -> str:
        return f"{self.name} has collapsed"


class Crushed(BaseEvent, frozen=True):
    """An aircraft has gone through something that gives way."""

    aircraft: int
    structure: int
    """−1 for a bush."""
    name: str
    normal: tuple[float, float, float]
    """A unit vector in the world, from the thing toward the part that touched it."""

    def __str__(self) -> str:
        return f"Crushed: {self.name}"


class FellingStopped(BaseEvent, frozen=True):
    limit: int

    def __str__(self) -> str:
        return f"{self.limit:,} trees and bushes are down, which is the limit: the rest will stand"


SceneryEvent = StructureCollapsed | Crushed | FellingStopped
