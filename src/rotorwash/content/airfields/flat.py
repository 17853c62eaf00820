"""Points and lines on level ground."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rotorwash.base.trig import bearing, cos, sin


class Xy(NamedTuple):
    x: float
    y: float

    def __add__(self, other: "Xy") -> "Xy":  # type: ignore[override]
        return Xy(self.x + other.x, self.y + other.y)

    def __sub__(self, other: "Xy") -> "Xy":
        return Xy(self.x - other.x, self.y - other.y)

    def __mul__(self, factor: float) -> "Xy":  # type: ignore[override]
        return Xy(self.x * factor, self.y * factor)

    def dot(self, other: "Xy") -> float:
        return self.x * other.x + self.y * other.y

    @property
    def length(self) -> float:
        return math.sqrt(self.x * self.x + self.y * self.y)

    @property
    def unit(self) -> "Xy":
        return self * (1.0 / max(self.length, 1e-12))

    @property
    def right(self) -> "Xy":
        return Xy(self.y, -self.x)

    @property
    def heading_rad(self) -> float:
        return bearing(self.x, self.y)


def toward(heading_rad: float) -> Xy:
    return Xy(sin(heading_rad), cos(heading_rad))


def nearest_on(start: Xy, end: Xy, point: Xy) -> Xy:
    line = end - start
    return start + line * min(max((point - start).dot(line) / max(line.dot(line), 1e-12), 0.0), 1.0)


def gap_m(start: Xy, end: Xy, point: Xy) -> float:
    return (nearest_on(start, end, point) - point).length


def crossing(start: Xy, end: Xy, other_start: Xy, other_end: Xy) -> Xy | None:
    line, other = end - start, other_end - other_start
    if abs(skew := line.dot(other.right)) < 1e-9:
        return None
    share, others = (
        (other_start - start).dot(other.right) / skew,
        (other_start - start).dot(line.right) / skew,
    )
    return start + line * share if 0.0 <= share <= 1.0 and 0.0 <= others <= 1.0 else None


def simplified(points: Sequence[Xy], within_m: float) -> list[Xy]:
    """The fewest of them that keep so near to the rest, by Douglas and Peucker's method."""
    kept, waiting = {0, len(points) - 1}, [(0, len(points) - 1)]
    while waiting:
        first, last = waiting.pop()
        gaps = ((gap_m(points[first], points[last], points[each]), each) for each in range(first + 1, last))
        widest_m, middle = max(gaps, default=(0.0, 0))
        if widest_m > within_m:
            kept.add(middle)
            waiting += (first, middle), (middle, last)
    return [points[each] for each in sorted(kept)]


def hull(points: Iterable[Xy]) -> list[Xy]:
    """The convex outline, clockwise."""
    ordered, outline = sorted(set(points)), list[Xy]()
    for sweep in (ordered, ordered[::-1]):
        side: list[Xy] = []
        for point in sweep:
            while len(side) > 1 and (point - side[-1]).dot((side[-1] - side[-2]).right) <= 0.0:
                side.pop()
            side.append(point)
        outline += side[:-1]
    return outline
