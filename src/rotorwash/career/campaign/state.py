"""All that a campaign remembers, as plain data that a profile stores by name."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rotorwash.base.draws import GREATEST_SEED
from rotorwash.content.missions.places import Point
from rotorwash.content.missions.terms import Difficulty

SORTIES = 8
"""Rescues are flown besides."""
VICTORY_FROM, ROUT_AT = 8, -5
"""Of ground gained."""
RESCUE = "rescue"
NO_SITE = -1

Result = Literal["won", "lost", "broken off", "not flown"]
Ending = Literal["victory", "stalemate", "defeat"]
Metres = Annotated[float, Meta(ge=-1e7, le=1e7)]
Degrees = Annotated[float, Meta(ge=0, le=360)]
Words = Annotated[str, Meta(max_length=1000)]
Tally = Annotated[int, Meta(ge=-1, le=10_000)]


class _Placed(Struct, frozen=True, forbid_unknown_fields=True):
    x_m: Metres
    y_m: Metres

    @property
    def point(self) -> Point:
        return self.x_m, self.y_m


class Base(_Placed, frozen=True):
    name: Words


class Site(_Placed, frozen=True):
    """A strongpoint of the enemy's, which the front cannot pass while it is held."""

    name: Words
    what: Words
    why: Words
    is_known: bool
    fell_on: Tally
    """The number of the sortie that broke it, or 0."""

    @property
    def is_held(self) -> bool:
        return not self.fell_on


class Troop(_Placed, frozen=True):
    """One of the enemy's vehicles, guns or squads, or its wreck."""

    type: Words
    heading_deg: Degrees
    site: Tally
    """The one that it is a target at. Air defence and those left over from a sortie have `NO_SITE`."""
    is_known: bool
    is_alive: bool


class Building(_Placed, frozen=True):
    """One of a site's, or any other that has been harmed."""

    type: Words
    heading_deg: Degrees
    site: Tally
    damage: Annotated[float, Meta(ge=0, le=1)]


class Downed(_Placed, frozen=True):
    """A crew that was left on the ground, or that died there."""

    name: Words
    pilot: Words
    """The id on the roster. It is empty for a stranger, or if the pilot is not among the living."""
    count: Annotated[int, Meta(ge=1, le=60)]
    last_chance: Tally
    """The number of the last sortie that can still reach them."""
    fate: Literal["waiting", "rescued", "lost"]


class Flown(_Placed, frozen=True):
    kind: Words
    title: Words
    result: Result
    gain: Annotated[int, Meta(ge=-10, le=10)]
    aircraft_lost: Tally


class Campaign(Struct, frozen=True, forbid_unknown_fields=True):
    theatre: Words
    difficulty: Difficulty
    seed: Annotated[int, Meta(ge=0, le=GREATEST_SEED)]
    title: Words
    home: Base
    axis_deg: Degrees
    """From home toward the enemy."""
    reach_m: Annotated[float, Meta(ge=100, le=100_000)]
    """From home to their first line. All other lengths go by it."""
    sites: Annotated[tuple[Site, ...], Meta(min_length=1, max_length=20)]
    """The last is their headquarters."""
    troops: Annotated[tuple[Troop, ...], Meta(max_length=2000)]
    buildings: Annotated[tuple[Building, ...], Meta(max_length=5000)]
    downed: Annotated[tuple[Downed, ...], Meta(max_length=500)]
    log: Annotated[tuple[Flown, ...], Meta(max_length=100)]

    @property
    def number(self) -> int:
        """Of the next sortie, from 1, counting rescues."""
        return len(self.log) + 1

    @property
    def left(self) -> int:
        return SORTIES - len([each for each in self.log if each.kind != RESCUE])

    @property
    def ground(self) -> int:
        return sum(each.gain for each in self.log)

    @property
    def waiting(self) -> list[int]:
        return [index for index, each in enumerate(self.downed) if each.fate == "waiting"]

    @property
    def ending(self) -> Ending | None:
        """It waits for a crew that can still be fetched, unless the base is overrun."""
        if self.ground <= ROUT_AT:
            return "defeat"
        if self.left > 0 or self.waiting:
            return None
        return "victory" if self.ground >= VICTORY_FROM else "defeat" if self.ground < 0 else "stalemate"
