"""What has happened to the scenery. Only `world` writes it."""

from typing import NamedTuple

from rotorwash.base.tables import Table
from rotorwash.base.vector import StoredVec3

MOST_FELLED = 2048
MOST_MARKS = 256


class StructureState:
    damage: float
    collapsed: int
    by: int
    """Who brought it down."""
    untold: int
    """1 from its collapse until the event for it."""


class Felled:
    plant: int


class StoredMark:
    x_m: float
    y_m: float
    z_m: float
    radius_m: float
    structure: int


class Crush:
    tick: int
    aircraft: int
    structure: int
    normal: StoredVec3


class Tally:
    revision: int
    untold: int
    """Whether anything waits to become an event."""
    felled: int
    felling_stopped: int
    """1 once the table of them is full, and 2 once that has been told."""
    marks: int
    """All that were ever made."""
    crushes: int


class Wear(NamedTuple):
    structures: Table[StructureState]
    felled: Table[Felled]
    """The rows in use are in rising order."""
    marks: Table[StoredMark]
    """A ring, in which the newest takes the place of the oldest."""
    crushes: Table[Crush]
    """Since the last decision."""
    tally: Table[Tally]
