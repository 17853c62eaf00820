"""What a career remembers, as plain data. No field has a default, since a save must state them all."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rotorwash.career.campaign.state import Campaign
from rotorwash.content.missions.terms import Skill

WINGMEN = 4
LONGEST_NAME, LONGEST_CALLSIGN = 32, 16
LOGBOOK_PAGES = 500
ID_PATTERN = r"^[0-9a-f]{8}\Z"

Rank = Literal["WO1", "CW2", "CW3", "CW4", "CW5", "2LT", "1LT", "CPT", "MAJ", "LTC", "COL"]
Status = Literal["ACTIVE", "MISSING", "KIA", "MIA", "RETIRED"]
"""The missing may yet be rescued. The last three close an identity for good."""

_ONE_LINE = r"^[^\x00-\x1f\x7f-\x9f]*\Z"
Id = Annotated[str, Meta(pattern=ID_PATTERN)]
Words = Annotated[str, Meta(max_length=300)]
Count = Annotated[int, Meta(ge=0, le=10**12)]
Date = Annotated[str, Meta(pattern=r"^(\d{4}-\d\d-\d\d)?\Z")]
"""Empty for what came before the profile."""


class _Stored(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Totals(_Stored, frozen=True):
    sorties: Count
    successes: Count
    seconds: Count
    kills: Count
    rescued: Count
    loads: Count


class Entry(_Stored, frozen=True):
    """A line of a logbook."""

    date: Date
    kind: Literal["quick", "training", "campaign"]
    mission: Words
    aircraft: Words
    result: Words
    totals: Totals
    digest: Words
    """Of the recording, so that no flight counts twice."""


class Honour(_Stored, frozen=True):
    id: Words
    date: Date
    citation: Words


class Pilot(_Stored, frozen=True):
    id: Id
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME, pattern=_ONE_LINE)]
    callsign: Annotated[str, Meta(min_length=1, max_length=LONGEST_CALLSIGN, pattern=_ONE_LINE)]
    rank: Rank
    portrait_id: Words
    portrait_asset: Words
    """What draws the portrait. It is looked up among those that ship, and is never a path."""
    skill: Skill
    experience: Count
    status: Status
    fate: Words
    """Where and how they were lost, or left."""
    awards: Annotated[tuple[Honour, ...], Meta(max_length=100)]
    ribbons: Annotated[tuple[Honour, ...], Meta(max_length=100)]
    totals: Totals
    logbook: Annotated[tuple[Entry, ...], Meta(max_length=LOGBOOK_PAGES)]
    """The latest, in order. The totals count all."""


class Profile(_Stored, frozen=True):
    id: Id
    pilot: Pilot
    wingmen: Annotated[tuple[Pilot, ...], Meta(min_length=WINGMEN, max_length=WINGMEN)]
    """In the order that they fly. One who is missing keeps the place."""
    memorial: Annotated[tuple[Pilot, ...], Meta(max_length=10_000)]
    lessons: Annotated[tuple[Words, ...], Meta(max_length=200)]
    """Those passed."""
    campaign: Campaign | None

    @property
    def ready_wingmen(self) -> tuple[Pilot, ...]:
        return tuple(each for each in self.wingmen if each.status == "ACTIVE")

    @property
    def everyone(self) -> tuple[Pilot, ...]:
        return (self.pilot, *self.wingmen, *self.memorial)
