"""Orders to the flight, the radio, and what a frame says of each member."""

from typing import Literal, NamedTuple

from rotorwash.content.missions.cast import Group
from rotorwash.content.missions.separation import Separation as Separation
from rotorwash.content.missions.terms import Carrying
from rotorwash.protocol.messages import BaseCommand, BaseEvent

Task = Literal[
    "regroup",
    "formation",
    "go_to",
    "follow_route",
    "hold",
    "attack",
    "weapons_free",
    "weapons_hold",
    "scout",
    "land",
    "return_to_base",
    Carrying,
]
Formation = Literal["wedge", "trail", "line", "echelon"]


MOST_POINTS = 32


class Order(BaseCommand, frozen=True):
    task: Task
    to: str = "flight"
    """`flight`, `A`, `B`, or one wingman's number in the flight, from `2` to `5`."""
    points_m: tuple[tuple[float, float], ...] = ()
    """The place to go to, scout or land at, or the route to follow. An order to carry may give a place
    too. Without one it is for whatever waits nearest, or for where those aboard are bound."""
    formation: Formation = "wedge"


class SetGroup(BaseCommand, frozen=True):
    wingman: int
    """Its number in the flight, from 2 to 5."""
    group: Group


class SetSeparation(BaseCommand, frozen=True):
    separation: Separation


OrderCommand = Order | SetGroup | SetSeparation


class Radio(BaseEvent, frozen=True):
    """A line of the radio log."""

    speaker: int
    """An entity, or −1 for someone who is not in the world."""
    callsign: str
    text: str
    kind: Literal["acknowledged", "refused", "done", "stuck", "report", "message"]

    def __str__(self) -> str:
        return f"{self.callsign}: {self.text}"


class Member(NamedTuple):
    """One of the player's flight."""

    aircraft: int
    group: Group
    doing: str
    """In a word or two."""
    weapons_free: bool
    points_m: tuple[tuple[float, float], ...]
    """Where it has yet to go."""
