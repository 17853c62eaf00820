"""The fixed words of a mission, which its file, its cast and its state all use."""

from enum import IntEnum
from typing import Literal

Role = Literal["player", "wingman", "ally", "opfor"]
Group = Literal["A", "B", "SOLO"]
Skill = Literal["novice", "regular", "veteran", "elite"]
"""Each is the id of a record of the catalogue."""
Rules = Literal["free", "return_fire", "hold"]
Behaviour = Literal["advance", "patrol", "guard", "hunt"]
"""`advance` follows its route to the end, `patrol` goes round it for ever, `guard` stays where it is, and
`hunt` leaves its route for any enemy that its side knows of."""
SideName = Literal["friendly", "enemy", "neutral"]
Difficulty = Literal["easy", "standard", "hard"]
ObjectiveKind = Literal[
    "destroy", "point_attack", "intercept", "reconnoitre", "escort", "defend", "reach", "land"
]

ENTITY_LIMIT = 10_000
AIRCRAFT_LIMIT = 64


class Side(IntEnum):
    FRIENDLY = 0
    ENEMY = 1
    NEUTRAL = 2


def side_called(name: SideName) -> Side:
    return Side[name.upper()]
