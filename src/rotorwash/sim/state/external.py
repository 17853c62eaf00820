"""People and cargo, and the work that moves them. Only `external` writes it, but for combat's wounds."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from rotorwash.base.tables import Table
from rotorwash.base.vector import StoredVec3
from rotorwash.content.missions.terms import Health, Job
from rotorwash.content.techref.cabin import LYING_FROM
from rotorwash.protocol.messages import NOBODY
from rotorwash.protocol.work import Where

NOTHING = -1
NO_FLOOR_M = -1e6

# A snapshot may have been tampered with.
Metres = Annotated[float, Meta(ge=-1e8, le=1e8)]
Share = Annotated[float, Meta(ge=0, le=1)]


class Person(Struct, forbid_unknown_fields=True):
    """One of the cast's people. It is in one place, since `where` is all that says so."""

    where: Where
    aircraft: int = NOBODY
    """The one that it is in or hangs from."""
    is_crew: bool = False
    """At its station. Once it has left its aircraft it is a passenger like any other."""
    injury: Share = 0.0
    """Wounded above 0, and killed at 1."""
    has_litter: bool = False
    """Aboard. One who is hit in a seat stays in it."""
    x_m: Metres = 0.0
    y_m: Metres = 0.0
    goal_m: tuple[Metres, Metres] | None = None
    """Where it is walking to."""
    called_by: int = NOBODY
    """The aircraft that is keeping room for it."""
    is_known: bool = True
    is_stranded: bool = False
    """It has come out of a wreck, and is bound for any base."""
    is_told_to_stay: bool = False
    """It was put off short of where it is bound, and boards again only when it is called."""
    came_by: Literal["door", "hoist"] | None = None
    left_by: Literal["door", "rope"] | None = None
    delivered_to: str = ""

    @property
    def health(self) -> Health:
        return "killed" if self.injury >= 1.0 else "wounded" if self.injury else "fit"

    @property
    def is_lying(self) -> bool:
        return self.injury >= LYING_FROM


class Rig(Struct, forbid_unknown_fields=True):
    """What one aircraft's crew is doing at its doors, its hook and its line."""

    job: Job | None = None
    subject: int = NOTHING
    """The load to lift, or the person that the line is out for or has on it."""
    spot_m: tuple[Metres, Metres] | None = None
    reach_m: Metres = 0.0
    line_m: Metres = 0.0
    """How much of the cable or the rope is out."""
    slid_m: Metres = 0.0
    """How far down the rope its rider is."""
    worked_ticks: int = 0
    """On the present step of the job."""
    is_ordered: bool = False
    """Unlike work that the crew takes up by itself, it is for anyone who is there."""
    has_begun: bool = False
    unmet: int = 0
    paused_ticks: int = 0
    is_stopping: bool = False
    """The line is being brought in for good."""
    moved: int = 0
    """People, in this job."""
    doors_are_shut: bool = False
    """The pilot has stopped the work, so the crew takes up none until it has flown again."""
    grounded_s: int = 0
    """For how long it has been at rest and unable to fly."""
    is_abandoned: bool = False


class Berth(Struct, forbid_unknown_fields=True):
    """What is known of a load, beyond its motion."""

    told_damage: Share = 0.0
    has_flown: bool = False
    has_settled: bool = True
    delivered_to: str = ""


class Manifest(Struct, forbid_unknown_fields=True):
    people: list[Person]
    rigs: list[Rig]
    berths: list[Berth]


class Load:
    aircraft: int
    """Whose hook it is on, or `NOBODY`."""
    position_m: StoredVec3
    """Of its top, where the sling meets it."""
    velocity_mps: StoredVec3
    trail_m: StoredVec3
    """Where it has lately hung, from the aircraft."""
    heading_rad: float
    tension_n: float
    damage: float
    on_ground: int
    has_parted: int
    """The sling has broken, and the hook has yet to be cleared."""
    floor_m: float
    """A roof that is under it. The ground is its floor where that is higher."""


class External(NamedTuple):
    manifest: Manifest
    loads: Table[Load]
