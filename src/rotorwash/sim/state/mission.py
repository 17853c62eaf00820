"""How far the mission has got. Only `mission` writes it."""

from msgspec import Struct

from rotorwash.protocol.events import Outcome
from rotorwash.protocol.frame import Phase


class Progress(Struct, forbid_unknown_fields=True):
    """One aircraft's."""

    phase: Phase
    waypoint: int = 0
    settled_ticks: int = 0
    crash: str = ""


class MissionState(Struct, forbid_unknown_fields=True):
    progress: list[Progress]
    outcome: Outcome = "unfinished"
    reason: str = ""
    score: int = 0
