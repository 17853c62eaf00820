"""The parts of an airfield, in the theatre's metres."""

from typing import NamedTuple

from rotorwash.content.airfields.flat import Xy
from rotorwash.content.airfields.spec import Surface


class Runway(NamedTuple):
    ends: tuple[Xy, Xy]
    names: tuple[str, str]
    width_m: float
    surface: Surface
    displaced_m: tuple[float, float]

    @property
    def length_m(self) -> float:
        return (self.ends[1] - self.ends[0]).length

    @property
    def way(self) -> Xy:
        return (self.ends[1] - self.ends[0]).unit

    @property
    def hold_m(self) -> float:
        """From its centreline to where a nose must stop."""
        length_m = self.length_m
        return 0.5 * self.width_m + (15.0 if length_m < 800.0 else 25.0 if length_m < 1800.0 else 35.0)


class Helipad(NamedTuple):
    name: str
    at: Xy
    heading_rad: float
    size_m: float


class Stand(NamedTuple):
    name: str
    at: Xy
    heading_rad: float
    span_m: float
    """The widest wing that it takes, which is 0 if it is for helicopters."""


class Taxiway(NamedTuple):
    """One straight piece."""

    start: Xy
    end: Xy
    name: str = ""
    is_one_way: bool = False
    span_m: float = 80.0


class Pavement(NamedTuple):
    rings: tuple[tuple[Xy, ...], ...]
    """Its outline, and then its holes."""
    surface: Surface
