"""How the mission's objectives stand."""

from typing import Literal, NamedTuple

from rotorwash.protocol.messages import BaseEvent

Standing = Literal["open", "met", "failed"]


class StepStatus(NamedTuple):
    """How the step of a lesson that is in hand stands."""

    began_tick: int
    share: float
    """How much of it is done, from 0 to 1."""
    hint: int
    """The number of the first of its own hints that is due, or −1."""


class ObjectiveStatus(NamedTuple):
    title: str
    primary: bool
    standing: Standing
    detail: str
    """How far it has got or why it failed, such as `3 of 5 destroyed`."""
    place_m: tuple[float, float] | None
    """Where the briefing puts it, or for people and cargo where to go next. None while it waits for a
    reconnaissance."""
    number: int = 0
    """Its place among the scenario's objectives. A frame leaves out those that are still hidden."""
    step: StepStatus | None = None


class ObjectiveChanged(BaseEvent, frozen=True):
    index: int
    title: str
    standing: Standing
    detail: str

    def __str__(self) -> str:
        return f"Objective {'added' if self.standing == 'open' else self.standing}: {self.title}"
