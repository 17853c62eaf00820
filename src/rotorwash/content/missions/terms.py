"""The fixed words of a mission, which its file, its cast and its state all use."""

from enum import IntEnum
from typing import Literal, get_args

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
Part = Literal["engine", "all_engines", "tail_rotor"]
Formation = Literal["wedge", "trail", "line", "echelon"]
Health = Literal["fit", "wounded", "killed"]
Job = Literal["pick_up", "drop_off", "hoist", "rope_down", "lift", "deliver"]
"""The work that a crew does at one spot."""
Carrying = Literal[Job, "rescue"]
"""The same as an order or an objective, or the whole of a search and rescue."""
ObjectiveKind = Literal[
    "destroy", "point_attack", "intercept", "reconnoitre", "escort", "defend", "reach", "land", Carrying
]
AnyKind = Literal[ObjectiveKind, "step"]
"""The step of a lesson is an objective too, though it is written apart."""
CARRYING: tuple[Carrying, ...] = get_args(Carrying)
BOUND_FOR_A_PLACE: tuple[Carrying, ...] = ("drop_off", "rope_down", "deliver")

ENTITY_LIMIT = 10_000
AIRCRAFT_LIMIT = 64
PEOPLE_LIMIT = 500
CARGO_LIMIT = 100
WAYPOINT_LIMIT = 500
USUAL_GATE_M, LOWEST_GATE_M, HIGHEST_GATE_M = 15.0, 8.0, 75.0


class Side(IntEnum):
    FRIENDLY = 0
    ENEMY = 1
    NEUTRAL = 2


def side_called(name: SideName) -> Side:
    return Side[name.upper()]
