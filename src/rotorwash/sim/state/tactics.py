"""What the AI crews remember of the fight. Only `ai` writes it."""

from typing import Literal

from msgspec import Struct

from rotorwash.protocol.messages import NOBODY

Stage = Literal["idle", "moving", "hiding", "popping", "running", "breaking"]


class Engagement(Struct, forbid_unknown_fields=True):
    """One aircraft's."""

    stage: Stage = "idle"
    since_tick: int = 0
    target: int = NOBODY
    weapon: int = NOBODY
    point_m: tuple[float, float] = (0.0, 0.0)
    """The firing post, or where it breaks away to."""
    planned_for_m: tuple[float, float] = (0.0, 0.0)
    """Where the target was when the post was chosen."""
    hide_m: float = 0.0
    pop_m: float = 0.0
    """The altitudes at which the post is masked, and at which the target shows."""
    is_covered: bool = False
    """Whether some known enemy can reach the post."""
    looked_tick: int = 0
    """When it last had the target in sight, or began to look from here."""
    rises: int = 0
    failures: int = 0
    spoilt_m: list[tuple[float, float]] = []
    """The latest posts that drew fire or showed nothing."""
    shunned: dict[int, int] = {}
    """Targets that it has given up on, with the tick until which it leaves them alone."""
    dodging_until_tick: int = 0
    turn_rad: float = 0.0
    """How far it is turned off its way, to skirt an enemy."""


class Tactics(Struct, forbid_unknown_fields=True):
    engagements: list[Engagement]
    leads: bool = False
    """The AI has the player's seat. A player who only switches the autopilot on keeps the weapons."""
    uses_cover: bool = True
    """Without it the flight attacks from wherever it is, which is how the worth of cover is measured."""
    searched: int = 0
    """How many places the leader has looked at for its objectives."""
