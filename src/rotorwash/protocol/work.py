"""Work with people and cargo: its commands, its events, and what a frame says of it."""

from typing import Literal, NamedTuple

from rotorwash.content.missions.terms import Health as Health
from rotorwash.content.missions.terms import Job as Job
from rotorwash.protocol.messages import BaseCommand, ToldEvent

SLIDES_FROM_M = 40.0
"""Auto hover slides over a job's spot from this near."""


class StartWork(BaseCommand, frozen=True):
    """Tell the crew to do a job. It waits for the pilot: for a landing, or for a hover over the spot."""

    job: Job | None = None
    """None takes whichever the frame offers."""


class StopWork(BaseCommand, frozen=True):
    """Whoever is on the cable or the rope is first brought back in. A load stays on the hook."""


class ReleaseLoad(BaseCommand, frozen=True):
    """The emergency release. It opens the hook at once, wherever the load is."""


class SetHoverGate(BaseCommand, frozen=True):
    """The highest hover from which the flight works the sling, the hoist and the rope."""

    height_m: float


WorkCommand = StartWork | StopWork | ReleaseLoad | SetHoverGate


class WorkChanged(ToldEvent, frozen=True):
    aircraft: int
    job: Job
    stage: Literal["started", "paused", "resumed", "finished", "stopped"]


class Boarded(ToldEvent, frozen=True):
    aircraft: int
    person: int
    by: Literal["door", "hoist"]


class Alighted(ToldEvent, frozen=True):
    aircraft: int
    person: int
    by: Literal["door", "rope"]
    place: str
    """Its name, if it is where the person was bound. A hospital has then taken in a casualty."""
    health: Health


class Died(ToldEvent, frozen=True):
    """Of wounds."""

    person: int


class Found(ToldEvent, frozen=True):
    aircraft: int
    people: tuple[int, ...]


class CrewDown(ToldEvent, frozen=True):
    """Those aboard a friendly aircraft that will fly no more have got out, and wait beside it."""

    aircraft: int
    survivors: int
    killed: int


class LoadHooked(ToldEvent, frozen=True):
    aircraft: int
    load: int


class LoadReleased(ToldEvent, frozen=True):
    aircraft: int
    load: int
    how: Literal["set_down", "emergency", "parted"]
    place: str
    """Its name, if it is where the load was bound."""


class LoadDamaged(ToldEvent, frozen=True):
    load: int
    damage: float
    """All that it has taken. It is ruined at 1."""


WorkEvent = (
    WorkChanged | Boarded | Alighted | Died | Found | CrewDown | LoadHooked | LoadReleased | LoadDamaged
)

Where = Literal["aboard", "ground", "hoist", "rope", "safe"]
"""`safe` is indoors at a hospital or a base, and out of the mission."""


class PersonSeen(NamedTuple):
    person: int
    """Its number in the cast."""
    where: Where
    aircraft: int
    """The one that it is in or hangs from, or −1."""
    health: Health
    is_lying: bool
    """On a litter."""
    is_known: bool
    """False for the missing. They are there to be seen, but no map shows them."""
    is_waiting: bool
    """On the ground, and in want of a lift."""
    # Of its feet. They mean nothing aboard.
    x_m: float
    y_m: float
    z_m: float
    east_mps: float
    north_mps: float
    left_s: float
    """Until it dies of its wounds, or 0 if it is not worsening."""
    delivered_to: str


class LoadSeen(NamedTuple):
    load: int
    aircraft: int
    """Whose hook it is on, or −1."""
    # The middle of its underside.
    x_m: float
    y_m: float
    z_m: float
    east_mps: float
    north_mps: float
    climb_mps: float
    heading_rad: float
    agl_m: float
    tension_n: float
    damage: float
    delivered_to: str


class RigSeen(NamedTuple):
    """One aircraft's cabin, hook and line."""

    aircraft: int
    job: Job | None
    words: str
    """How the job stands, or what it waits for."""
    unmet: int
    """The `HoverUnmet` flags that hold the job up."""
    gate_m: float
    spot_m: tuple[float, float] | None
    """Where the aircraft should be, for the job or for the one on offer."""
    reach_m: float
    """How near to the spot."""
    line: Literal["hoist", "rope"] | None
    line_m: float
    """How much of it is out. It hangs straight down from its place on the aircraft."""
    load: int
    """The one on the hook, or −1."""
    passengers: int
    free_seats: int
    free_litters: int
    offer: Job | None = None
    """What `StartWork()` would begin. This and the next are for the player alone."""
    lift_margin_kg: float = 0.0
    """How much more it could hover with here."""


class Work(NamedTuple):
    people: tuple[PersonSeen, ...] = ()
    """Everyone but the crews who are at their stations."""
    loads: tuple[LoadSeen, ...] = ()
    rigs: tuple[RigSeen, ...] = ()
    """One for each aircraft, or none while there is nobody and nothing to carry."""


NO_WORK = Work()
