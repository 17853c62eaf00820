"""What the AI crews have been told, and remember. Only `ai` writes it."""

from typing import Literal, NamedTuple

from msgspec import Struct

from rotorwash.base.tables import Table
from rotorwash.content.missions.cast import Group
from rotorwash.content.missions.terms import CARRYING, Carrying
from rotorwash.protocol.messages import NOBODY
from rotorwash.protocol.orders import Formation, Separation
from rotorwash.sim.state.helms import FAR_M, Helm
from rotorwash.sim.state.tactics import Tactics

Duty = Literal[
    "route", "patrol", "guard", "formation", "go_to", "hold", "attack", "scout", "land", "home", Carrying
]
Stage = Literal["searching", "going", "closing", "working"]
Need = Literal["fuel", "ammunition", "damage"]


class Task(Struct, forbid_unknown_fields=True):
    duty: Duty
    points_m: list[tuple[float, float]] = []
    """Those of its order that are still ahead. The last is where it stops or lands."""
    leg: int = 0
    """Along its own route."""
    target: int = NOBODY
    """An entity to attack, or a load to lift."""
    stage: Stage = "going"
    by_hoist: bool = False
    """These two are for tasks that carry."""
    place_m: tuple[float, float] | None = None
    """Where it will hover or land. Nobody else takes a place near it."""
    gate_m: tuple[float, float] | None = None
    """Where a running landing begins its approach."""
    circuits: int = 0
    """For how many thoughts it has been near its spot without getting down."""
    shunned_m: list[tuple[float, float]] = []
    """Spots that it could not get down on."""
    held: int = 0
    """For how many thoughts others have kept it from its spot."""
    looks: int = 0
    """For how many thoughts it has wanted a spot beside the leader."""
    is_owed: bool = False
    """It was ordered, and has yet to be reported as done or stuck."""
    # The least that was ever left to do, and when that was.
    least_left_m: float = FAR_M
    progress_tick: int = 0
    given_tick: int = 0

    def __post_init__(self) -> None:
        """A snapshot may have been tampered with."""
        if self.duty in ("go_to", "scout", "land", "home", *CARRYING) and not self.points_m:
            raise ValueError(f"a task of `{self.duty}` needs a point")
        places = [*self.points_m, *filter(None, (self.place_m, self.gate_m))]
        if not all(abs(x_m) < FAR_M and abs(y_m) < FAR_M for x_m, y_m in places):
            raise ValueError("a task's place is not on the map")


class Crew(Struct, forbid_unknown_fields=True):
    task: Task
    group: Group
    errand: Task | None = None
    """The way home for a `need`. The task waits meanwhile."""
    need: Need | None = None
    is_fighting: bool = False
    serviced_ticks: int = 0
    """For how long it has stood at a base, in want of fuel or ammunition."""
    rests_until_tick: int = 0
    """Having given a task up, it takes up no other by itself for a while."""
    given_up_m: list[tuple[float, float]] = []
    """Where it has lately failed to fetch or to deliver, once for each try."""


class Roster(Struct, forbid_unknown_fields=True):
    crews: list[Crew]
    """One for each aircraft."""
    formation: Formation = "wedge"
    separation: Separation = Separation()


class Crews(NamedTuple):
    roster: Roster
    helms: Table[Helm]
    tactics: Tactics
