"""What has become of the scenery. The scenery itself is the scenario's, with ids that never change."""

from typing import NamedTuple

from rotorwash.protocol.messages import BaseEvent


class SceneryChanges(NamedTuple):
    revision: int
    """It goes up with every change, so that a view need only look when it does."""


UNTOUCHED = SceneryChanges(0)


class StructureCollapsed(BaseEvent, frozen=True):
    structure: int
    name: str
    by: int

    def __str__(self) -> str:
        return f"{self.name} has collapsed"


SceneryEvent = StructureCollapsed
