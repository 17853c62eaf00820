"""Events: what happened during a step. `str(event)` is a sentence for the player."""

import re
from typing import Literal

from msgspec import Struct

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.protocol.commands import Command
from rotorwash.protocol.realism import described

Outcome = Literal["success", "failure", "unfinished"]


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class _Event(Struct, frozen=True, tag=_snake_case, tag_field="event"):
    tick: int

    @property
    def time_s(self) -> float:
        return self.tick / TICKS_PER_SECOND


class LiftedOff(_Event, frozen=True):
    aircraft: int

    def __str__(self) -> str:
        return "Lifted off"


class TouchedDown(_Event, frozen=True):
    aircraft: int
    sink_mps: float

    def __str__(self) -> str:
        return f"Touched down at {self.sink_mps:.1f} m/s"


class Crashed(_Event, frozen=True):
    aircraft: int
    cause: str
    """A fixed name such as `hard_landing`."""
    detail: str
    """The cause in words, with figures."""

    def __str__(self) -> str:
        return self.detail


class WaypointReached(_Event, frozen=True):
    aircraft: int
    index: int
    name: str

    def __str__(self) -> str:
        return f"Reached {self.name}"


class AutopilotChanged(_Event, frozen=True):
    aircraft: int
    engaged: bool

    def __str__(self) -> str:
        return "Autopilot on" if self.engaged else "Autopilot off"


class AutoHoverChanged(_Event, frozen=True):
    aircraft: int
    engaged: bool

    def __str__(self) -> str:
        return "Auto hover on" if self.engaged else "Auto hover off"


class ThrottleChanged(_Event, frozen=True):
    aircraft: int
    open: bool

    def __str__(self) -> str:
        return "Throttle open" if self.open else "Throttle closed"


class Failed(_Event, frozen=True):
    aircraft: int
    part: str
    """`engine`, `all_engines`, `tail_rotor`, `transmission` or `fuel`."""
    detail: str

    def __str__(self) -> str:
        return self.detail


class RealismChanged(_Event, frozen=True):
    aircraft: int
    switches: int

    def __str__(self) -> str:
        return f"Realism: {described(self.switches)}"


class Refused(_Event, frozen=True):
    command: Command
    reason: str

    def __str__(self) -> str:
        return f"Refused: {self.reason}"


class MissionEnded(_Event, frozen=True):
    outcome: Outcome
    reason: str

    def __str__(self) -> str:
        return f"Mission {'complete' if self.outcome == 'success' else 'failed'}: {self.reason}"


Event = (
    LiftedOff
    | TouchedDown
    | Crashed
    | WaypointReached
    | AutopilotChanged
    | AutoHoverChanged
    | ThrottleChanged
    | Failed
    | RealismChanged
    | Refused
    | MissionEnded
)
