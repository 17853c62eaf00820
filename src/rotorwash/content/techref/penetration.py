"""What a direct hit does to armour. It fails closed: millimetres count only where both sides are sourced."""

from typing import Literal, NamedTuple

from rotorwash.content.techref.arms import Rating, WarheadSpec
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.content.techref.figures import Status
from rotorwash.content.techref.forces import ArmourSpec
from rotorwash.content.techref.record import Record

WORTH_A_DOOR_GUN = 0.1
"""A door gunner fires only at what lets this share of a hit through."""


class Verdict(NamedTuple):
    share: float
    """Of the warhead's direct damage, that gets through."""
    basis: Literal["RHA_GATE", "SOURCE_BLOCKED", "QUALITATIVE_EFFECT_ONLY"]


def judge_hit(catalogue: Catalogue, warhead_id: str, armour_id: str) -> Verdict:
    """The gate is all or nothing. Two figures under different conditions cannot be compared."""
    striking, struck = catalogue.record(warhead_id, "warhead"), catalogue.record(armour_id, "armour")
    warhead, armour = striking.spec(WarheadSpec), struck.spec(ArmourSpec)
    reach = _sourced(striking, "penetration", warhead.penetration)
    depth = _sourced(struck, "protection", armour.protection)
    if reach and depth and reach.condition == depth.condition:
        return Verdict(float(reach.rha_mm >= depth.rha_mm), "RHA_GATE")
    share: float = getattr(armour.passes, warhead.category)
    return Verdict(share, "SOURCE_BLOCKED" if reach or depth else "QUALITATIVE_EFFECT_ONLY")


def points_of_a_hit(catalogue: Catalogue, warhead_id: str, armour_id: str) -> dict[str, float]:
    """What gets through, of each of a direct hit's blows."""
    warhead = catalogue.record(warhead_id, "warhead").spec(WarheadSpec)
    passes = catalogue.record(armour_id, "armour").spec(ArmourSpec).passes
    return {
        "direct": warhead.damage * judge_hit(catalogue, warhead_id, armour_id).share,
        "blast": warhead.blast.damage * passes.explosive if warhead.blast else 0.0,
        "fragments": warhead.fragments.damage * passes.fragment if warhead.fragments else 0.0,
        "fire": warhead.incendiary * passes.incendiary,
    }


class _Sourced(NamedTuple):
    rha_mm: float
    condition: list[str]


def _sourced(record: Record, key: str, rating: Rating | None) -> _Sourced | None:
    if not (rating and rating.rha_mm and rating.primary and rating.condition):
        return None
    statuses = {figure.key: figure.status for figure in record.figures}
    if statuses[f"{key}.rha_mm"] is not Status.SOURCE_FACT:
        return None
    return _Sourced(rating.rha_mm, rating.condition.casefold().split())
