"""How far the mission has got. Only `mission` writes it."""

from typing import Literal

from msgspec import Struct

from rotorwash.protocol.events import Outcome
from rotorwash.protocol.frame import Phase

NEVER = -1


class Progress(Struct, forbid_unknown_fields=True):
    """One aircraft's."""

    phase: Phase
    waypoint: int = 0
    settled_ticks: int = 0
    """How long it has stood still at the end of its route."""
    crash: str = ""


class Tally(Struct, forbid_unknown_fields=True):
    """One objective's."""

    detail: str = ""
    given_tick: int = 0
    """For a step, 0 until it is in hand."""
    there_since_tick: int = 0
    through: list[int] = []
    """Those of its entities that have got to its place, or have been spotted; or its people or loads
    that are done with. They stay counted."""


class Wire(Struct, forbid_unknown_fields=True):
    """One trigger's."""

    tried: int = 0
    """How often its conditions have come true. Chance may have kept it from firing."""
    fired: int = 0
    was_true: bool = False
    pulses: int = 0
    """The periods and the other triggers' firings that it has answered."""
    due_tick: int = NEVER


class MissionState(Struct, forbid_unknown_fields=True):
    progress: list[Progress]
    standings: list[Literal["hidden", "open", "met", "failed"]]
    """Of each of the scenario's objectives."""
    tallies: list[Tally]
    wires: list[Wire]
    outcome: Outcome = "unfinished"
    reason: str = ""
    score: int = 0
    rescued: int = 0
    """How many survivors of wrecks the score has counted."""
    stranded_ticks: int = 0
    idle_s: int = 0
    """For how long a flight that the AI leads has stood down with its work undone."""
