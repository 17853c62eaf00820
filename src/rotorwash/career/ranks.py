"""Ranks and skill, and the experience that each takes."""

from typing import NamedTuple

from rotorwash.career.profile import Rank
from rotorwash.content.missions.terms import Skill


class Grade(NamedTuple):
    title: str
    experience: int
    next: Rank | None


GRADES: dict[Rank, Grade] = {
    "WO1": Grade("Warrant Officer", 0, "CW2"),
    "CW2": Grade("Chief Warrant Officer 2", 150, "CW3"),
    "CW3": Grade("Chief Warrant Officer 3", 450, "CW4"),
    "CW4": Grade("Chief Warrant Officer 4", 1000, "CW5"),
    "CW5": Grade("Chief Warrant Officer 5", 2000, None),
    "2LT": Grade("Second Lieutenant", 0, "1LT"),
    "1LT": Grade("First Lieutenant", 150, "CPT"),
    "CPT": Grade("Captain", 450, "MAJ"),
    "MAJ": Grade("Major", 1000, "LTC"),
    "LTC": Grade("Lieutenant Colonel", 2000, "COL"),
    "COL": Grade("Colonel", 3500, None),
}
SKILL_FROM: dict[Skill, int] = {"novice": 0, "regular": 100, "veteran": 600, "elite": 1400}


def skill_of(experience: int) -> Skill:
    return [skill for skill, least in SKILL_FROM.items() if experience >= least][-1]


def rank_due(rank: Rank, experience: int) -> Rank | None:
    above = GRADES[rank].next
    return above if above and experience >= GRADES[above].experience else None
