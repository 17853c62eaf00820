"""Events: what happened during a step. `str(event)` is a sentence for the player."""

from typing import Literal

from rotorwash.protocol.combat import CombatEvent
from rotorwash.protocol.commands import Command
from rotorwash.protocol.messages import BaseEvent
from rotorwash.protocol.objectives import ObjectiveChanged
from rotorwash.protocol.orders import Radio
from rotorwash.protocol.realism import described
from rotorwash.protocol.scenery import SceneryEvent
from rotorwash.protocol.traffic import TrafficEvent
from rotorwash.protocol.work import WorkEvent

Outcome = Literal["success", "failure", "unfinished"]


class LiftedOff(BaseEvent, frozen=True):
    aircraft: int

    def __str__(self) -> str:
        return "Lifted off"


class TouchedDown(BaseEvent, frozen=True):
    aircraft: int
    sink_mps: float

    def __str__(self) -> str:
        return f"Touched down at {self.sink_mps:.1f} m/s"


class Crashed(BaseEvent, frozen=True):
    aircraft: int
    cause: str
    """A fixed name such as `hard_landing`."""
    detail: str
    """The cause in words, with figures."""

    def __str__(self) -> str:
        return self.detail


class WaypointReached(BaseEvent, frozen=True):
    aircraft: int
    index: int
    name: str

    def __str__(self) -> str:
        return f"Reached {self.name}"


class AutopilotChanged(BaseEvent, frozen=True):
    aircraft: int
    engaged: bool

    def __str__(self) -> str:
        return "Autopilot on" if self.engaged else "Autopilot off"


class AutoHoverChanged(BaseEvent, frozen=True):
    aircraft: int
    engaged: bool

    def __str__(self) -> str:
        return "Auto hover on" if self.engaged else "Auto hover off"


class ThrottleChanged(BaseEvent, frozen=True):
    aircraft: int
    open: bool

    def __str__(self) -> str:
        return "Throttle open" if self.open else "Throttle closed"


class Failed(BaseEvent, frozen=True):
    aircraft: int
    part: str
    """`engine`, `all_engines`, `tail_rotor`, `transmission` or `fuel`."""
    detail: str

    def __str__(self) -> str:
        return self.detail


class RealismChanged(BaseEvent, frozen=True):
    aircraft: int
    switches: int

    def __str__(self) -> str:
        return f"Realism: {described(self.switches)}"


class Refused(BaseEvent, frozen=True):
    command: Command
    reason: str

    def __str__(self) -> str:
        return f"Refused: {self.reason}"


class MissionEnded(BaseEvent, frozen=True):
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
    | CombatEvent
    | SceneryEvent
    | ObjectiveChanged
    | Radio
    | WorkEvent
    | TrafficEvent
)
