"""Who is in a profile's flight: the first four wingmen, their replacements, and those who have left it."""

import itertools
import random
import secrets
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rotorwash.base.errors import InputError
from rotorwash.career import names
from rotorwash.career.deeds import Deeds
from rotorwash.career.honours import AWARDS, SERVICE_RIBBONS, TOURS, Decoration, Merit
from rotorwash.career.profile import (
    LONGEST_CALLSIGN,
    LONGEST_NAME,
    WINGMEN,
    Honour,
    Pilot,
    Profile,
    Rank,
    Totals,
)
from rotorwash.career.ranks import GRADES, skill_of
from rotorwash.view.regalia.sitters import SITTERS, asset_of

Closed = Literal["KIA", "MIA", "RETIRED"]

FIRST_RANK: Rank = "2LT"
NO_FLYING = Totals(0, 0, 0, 0, 0, 0)
_JOINING_RANKS: tuple[Rank, ...] = ("WO1", "CW2", "CW3", "2LT", "1LT", "CPT")
_TRIES_BEFORE_NUMBERING = 400


class Identity(NamedTuple):
    name: str
    callsign: str
    portrait_id: str


def new_profile(identity: Identity, seed: int | None = None) -> Profile:
    """The same seed gives the same id and the same wingmen."""
    luck = random.Random(secrets.randbits(64) if seed is None else seed)
    name = _cleaned(identity.name, "name", LONGEST_NAME)
    callsign = _cleaned(identity.callsign, "callsign", LONGEST_CALLSIGN)
    pilot = _pilot(_new_id(luck, ()), Identity(name, callsign, identity.portrait_id), FIRST_RANK, 0)
    profile = Profile(_new_id(luck, ()), pilot, (), (), (), None)
    for _ in range(WINGMEN):
        profile = replace(profile, wingmen=(*profile.wingmen, _recruit(profile, luck)))
    return replace(profile, wingmen=tuple(sorted(profile.wingmen, key=lambda each: -each.experience)))


def new_identity(luck: random.Random, known: Sequence[Pilot] = (), portrait_id: str = "") -> Identity:
    """With no name or callsign of anyone `known`, and the face that fewest of them have had."""
    if not portrait_id:
        serving = {each.portrait_id for each in known if each.status in ("ACTIVE", "MISSING")}
        uses = Counter(each.portrait_id for each in known)
        portrait_id = min(
            luck.sample(list(SITTERS), len(SITTERS)), key=lambda each: (each in serving, uses[each])
        )
    given = names.WOMENS_NAMES if SITTERS[portrait_id].is_woman else names.MENS_NAMES
    name = _unused(luck, [each.name for each in known], given, names.SURNAMES)
    return Identity(name, _unused(luck, [each.callsign for each in known], names.CALLSIGNS), portrait_id)


def with_pilot(profile: Profile, pilot: Pilot) -> Profile:
    """In place of the one that has its id."""
    if pilot.id == profile.pilot.id:
        return replace(profile, pilot=pilot)
    return replace(profile, wingmen=tuple(pilot if each.id == pilot.id else each for each in profile.wingmen))


def closed(profile: Profile, pilot_id: str, status: Closed, fate: str) -> Profile:
    """The pilot goes to the memorial for good, and a replacement joins, last on the roster.

    If it is the player's own, the most experienced wingman who can fly takes over the flight.
    """
    leaving = next(each for each in (profile.pilot, *profile.wingmen) if each.id == pilot_id)
    profile = replace(profile, memorial=(*profile.memorial, replace(leaving, status=status, fate=fate)))
    luck = random.Random(f"{profile.id} {len(profile.memorial)}")
    if leaving is profile.pilot:
        heir = max(profile.ready_wingmen, key=lambda each: each.experience, default=None)
        profile = replace(profile, pilot=heir or _recruit(profile, luck))
    staying = tuple(each for each in profile.wingmen if each.id not in (pilot_id, profile.pilot.id))
    while len(staying) < WINGMEN:
        staying = (*staying, _recruit(replace(profile, wingmen=staying), luck))
    return replace(profile, wingmen=staying)


def _recruit(profile: Profile, luck: random.Random) -> Pilot:
    """With a rank and an earlier tour that no other wingman has, and what that tour would have earned."""
    ranks = {each.rank for each in profile.wingmen}
    ribbons = {ribbon.id for each in profile.wingmen for ribbon in each.ribbons}
    rank = luck.choice([each for each in _JOINING_RANKS if each not in ranks])
    tour = luck.choice([each for each in TOURS if each not in ribbons])
    experience = GRADES[rank].experience + luck.randrange(60, 140) * (2 if GRADES[rank].experience else 1)
    sorties = experience // 40 + 1
    work = (luck.randrange(sorties * most + 1) * (luck.random() < 0.6) for most in (2, 1, 1))
    totals = Totals(
        sorties, sorties - luck.randrange(sorties // 3 + 1), sorties * luck.randrange(900, 1700), *work
    )
    best = Deeds(succeeded=True, kills=totals.kills // 3, rescued=totals.rescued, loads=totals.loads)

    def earned(decorations: dict[str, Decoration]) -> list[Honour]:
        won = (key for key, each in decorations.items() if each.is_earned(Merit(best, totals)))
        return [Honour(key, "", "") for key in won]

    return replace(
        _pilot(_new_id(luck, profile.everyone), new_identity(luck, profile.everyone), rank, experience),
        totals=totals,
        awards=tuple(earned(AWARDS)),
        ribbons=(*earned(SERVICE_RIBBONS), Honour(tour, "", "")),
    )


def _pilot(pilot_id: str, identity: Identity, rank: Rank, experience: int) -> Pilot:
    return Pilot(
        id=pilot_id,
        name=identity.name,
        callsign=identity.callsign,
        rank=rank,
        portrait_id=identity.portrait_id,
        portrait_asset=asset_of(identity.portrait_id),
        skill=skill_of(experience),
        experience=experience,
        status="ACTIVE",
        fate="",
        awards=(),
        ribbons=(),
        totals=NO_FLYING,
        logbook=(),
    )


def _new_id(luck: random.Random, known: Sequence[Pilot]) -> str:
    taken = {each.id for each in known}
    while (drawn := f"{luck.getrandbits(32):08x}") in taken:
        pass
    return drawn


def _unused(luck: random.Random, taken: Sequence[str], *parts: Sequence[str]) -> str:
    """When the lists run out, a number makes it new."""
    folded = {each.casefold() for each in taken}
    for tries in itertools.count():
        number = tries // _TRIES_BEFORE_NUMBERING
        words = " ".join(luck.choice(each) for each in parts) + (f" {number + 1}" if number else "")
        if words.casefold() not in folded:
            break
    return words


def _cleaned(text: str, what: str, longest: int) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(text) <= longest or any(unicodedata.category(each) in ("Cc", "Cs") for each in text):
        raise InputError("", "", f"a {what} is 1 to {longest} printable characters")
    return text
