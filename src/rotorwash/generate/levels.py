"""What each difficulty means."""

from typing import NamedTuple

from rotorwash.content.missions.terms import Difficulty


class Level(NamedTuple):
    name: Difficulty
    enemy_skill: str
    flight_skill: str
    more: int
    """Vehicles added to each of the enemy's groups."""
    defences: tuple[tuple[str, ...], ...]
    """For each site of air defence, the types that it may be."""
    briefed: float
    """The chance that the flight is told of each."""
    armour: tuple[str, ...]
    """What the enemy fights with on the ground."""
    bandits: int
    flight: tuple[int, int]
    """The fewest and the most aircraft. A flight is made larger if it could not do the job."""
    greatest_wind_kt: int
    lasts_min: int
    """How long one casualty lasts, less a minute."""


_GUNS = ("zu-23-site", "technical")
LEVELS: dict[str, Level] = {
    each.name: each
    for each in (
        Level("easy", "novice", "veteran", 0, (_GUNS,), 1.0, ("technical", "btr-70"), 0, (3, 5), 10, 24),
        Level(
            "standard",
            "regular",
            "veteran",
            1,
            (("zu-23-site", "zsu-23-4", "igla-team"), _GUNS),
            0.75,
            ("technical", "btr-70", "btr-70", "bmp-2", "t-72"),
            1,
            (2, 5),
            18,
            20,
        ),
        Level(
            "hard",
            "veteran",
            "veteran",
            2,
            (("zsu-23-4",), ("sa-13", "igla-team"), ("zu-23-site", "igla-team"), _GUNS),
            0.5,
            ("btr-70", "bmp-2", "bmp-2", "t-72"),
            2,
            (3, 5),
            24,
            17,
        ),
    )
}
