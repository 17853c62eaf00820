"""A sortie that is to be flown, and what it is flown for."""

from typing import Literal, NamedTuple

from msgspec import Struct

from rotorwash.content.editing.choices import Choices
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.realism import PRESETS

Edition = Literal["2d", "3d"]


class Purpose(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["practice", "quick", "training", "campaign"] = "practice"
    """Practice counts for nothing in a pilot's record."""
    key: str = ""
    """Which lesson, or which sortie of which campaign."""
    crew: tuple[str, ...] = ()
    """The ids of the pilots of the flight's aircraft, in order. Any beyond them are not of the roster."""


class Assignment(NamedTuple):
    scenario: Scenario
    seed: int = 1
    realism: int = PRESETS["standard"]
    purpose: Purpose = Purpose()
    choices: Choices | None = None
    """What made the scenario out of the one that was issued, if the player has changed it."""

    @property
    def chosen(self) -> Choices:
        return self.choices or Choices.none(self.scenario)

    def choosing(self, choices: Choices) -> "Assignment":
        return self._replace(scenario=choices.scenario(), choices=choices)
