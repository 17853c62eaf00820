"""An airfield's aeroplanes: what a frame says of them, their events, and a helicopter's call."""

from enum import IntEnum
from typing import Literal, NamedTuple

from rotorwash.protocol.messages import BaseCommand, ToldEvent


class TrafficPhase(IntEnum):
    PARKED = 0
    PUSHBACK = 1
    TAXI = 2
    HOLDING_SHORT = 3
    LINEUP_AND_WAIT = 4
    TAKEOFF_ROLL = 5
    CLIMB_OUT = 6
    APPROACH = 7
    GO_AROUND = 8
    TOUCHDOWN = 9
    """With the roll-out."""
    RUNWAY_EXIT = 10
    TAXI_TO_STAND = 11


class AeroplaneSeen(NamedTuple):
    aeroplane: int
    phase: TrafficPhase
    # Of the ground under its middle, as it stands on its wheels.
    x_m: float
    y_m: float
    z_m: float
    heading_rad: float
    pitch_rad: float
    roll_rad: float
    speed_mps: float
    """Over the ground."""
    presence: float
    """It fades in from 0 at the start of an approach, and out at the end of a climb."""
    cleared_m: tuple[tuple[float, float], ...] = ()
    """The way ahead that is kept for it."""


class Scheduled(NamedTuple):
    """What never changes about an aeroplane."""

    callsign: str
    type_id: str
    stand: str
    departs_by: str
    lands_on: str
    approach_m: tuple[tuple[float, float, float], ...]
    """Where its approach begins, where it must be cleared to land, and the threshold."""
    touchdown_m: tuple[float, float]
    exit_m: tuple[float, float]
    """Where it is clear of the runway."""


class Traffic(NamedTuple):
    airfield: str = ""
    schedule: tuple[Scheduled, ...] = ()
    aeroplanes: tuple[AeroplaneSeen, ...] = ()
    """Those that are in the world. One that has flown off is not, until it returns."""


NO_TRAFFIC = Traffic()

Wanted = Literal["departure", "landing"]


class CallTower(BaseCommand, frozen=True):
    """Ask the tower. With no request, it is for departure on the ground and for landing in the air."""

    request: Wanted | None = None


Call = Literal[
    "pushback",
    "taxi",
    "hold_short",
    "cross",
    "contact",
    "line_up",
    "take_off",
    "approach",
    "land",
    "go_around",
]
RUNWAY_CALLS: tuple[Call, ...] = ("take_off", "land", "go_around")
"""The few that tell the story of a busy field."""


class Cleared(ToldEvent, frozen=True):
    """A call from the ground controller or the tower to an aeroplane."""

    aeroplane: int
    station: Literal["ground", "tower"]
    call: Call


class TripEnded(ToldEvent, frozen=True):
    aeroplane: int
    trip: Literal["departure", "arrival"]


TrafficEvent = Cleared | TripEnded
