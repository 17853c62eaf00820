"""What has happened to the scenery. Only `world` writes it."""

from typing import NamedTuple

from rotorwash.base.tables import Table


class StructureState:
    damage: float
    collapsed: int


class Wear(NamedTuple):
    structures: Table[StructureState]
