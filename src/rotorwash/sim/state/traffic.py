"""An airfield's aeroplanes, and what its controllers remember. Only `airfield` writes it."""

from typing import Annotated

from msgspec import Meta, Struct, field

from rotorwash.protocol.traffic import TrafficPhase, Wanted

NEVER = -1

# A snapshot may have been tampered with.
Figure = Annotated[float, Meta(ge=-1e8, le=1e8)]
Count = Annotated[int, Meta(ge=0, le=10**6)]


class Pose(Struct, frozen=True, array_like=True):
    phase: TrafficPhase
    x_m: Figure
    y_m: Figure
    height_m: Figure
    """Above the field."""
    heading_rad: Figure
    pitch_rad: Figure = 0.0
    roll_rad: Figure = 0.0
    speed_mps: Figure = 0.0
    presence: Figure = 1.0


class Aeroplane(Struct, forbid_unknown_fields=True):
    is_arriving: bool
    """Which trip it is on, or waits to begin."""
    ready_tick: int
    """When it may begin that trip, or `NEVER` if it has no more to fly."""
    # At the last decision and at the next, between which a frame blends. Out of the world it has none.
    pose: Pose | None = None
    next_pose: Pose | None = None
    along_m: Figure = 0.0
    stretches: Count = 0
    """How many of its trip's it has been cleared for. With none, it has not begun."""
    asks_tick: int = 0
    stopped_ticks: int = 0
    climb_mps: Figure = 0.0
    going_around_ticks: int = 0
    trips: int = 0


class Strip(Struct, forbid_unknown_fields=True):
    """What a controller has noted of one aeroplane."""

    reserved_to: int = NEVER
    """The last block of its trip that is kept for it."""
    has_the_runway: bool = False
    refused_tick: int = NEVER
    """Since when it has been asking in vain."""
    told: str = ""
    """The last call, which is not repeated."""


class Request(Struct, forbid_unknown_fields=True):
    """What a helicopter has asked of the tower."""

    aircraft: Count
    wants: Wanted
    asked_tick: int
    cleared_tick: int = NEVER
    is_told_to_hold: bool = False
    has_flown: bool = False
    """Since it asked."""


class TrafficState(Struct, forbid_unknown_fields=True):
    aeroplanes: list[Aeroplane] = []
    strips: list[Strip] = []
    blocked_ticks: list[int] = field(default_factory=lambda: [NEVER, NEVER])
    """Since when the first in line to depart, and the first to arrive, has found no way through."""
    requests: list[Request] = []
