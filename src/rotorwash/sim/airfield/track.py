"""Turns a route of straight segments into a track of lines and arcs, and says which way it faces.

| Segment | The aeroplane faces |
|---|---|
| Its phase holds its heading, and it names one | That heading, all the way. |
| It names a heading | Along its motion, and then round an arc that ends on that heading. |
| It names none | Along its motion. Each corner is an arc too, so nothing ever slides. |
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rotorwash.base.trig import atan2, cos, sin
from rotorwash.content.airfields.flat import Xy, simplified
from rotorwash.protocol.traffic import TrafficPhase

HOLDS_ITS_HEADING = frozenset({TrafficPhase.PUSHBACK})

# A corner sharper than about 130° is widened into a loop.
_SHARPEST_COSINE = -0.64
_STRAYS_M, _SAME_POINT_M = 2.5, 0.5
_WIDEST_TURNS = 2.5
_GENTLE_TURNS = 8.0
_SETTLES_M = 6.0


class Segment(NamedTuple):
    end: Xy
    phase: TrafficPhase
    heading_rad: float | None = None
    """To arrive on, or to hold. The segment lies along it, and the turn comes from the one before."""


class Piece(NamedTuple):
    from_m: float
    start: Xy
    way: Xy
    """Of the motion, at the start."""
    heading_rad: float
    """Of the nose, at the start."""
    bend_per_m: float
    """To the right."""


class Track:
    def __init__(self, start: Xy, route: Sequence[Segment], radius_m: float, turn_from: float) -> None:
        self.pieces: list[Piece] = []
        self.length_m = 0.0
        self.stops_m: list[float] = []
        """Where it must stop, to go from a held heading to moving along its nose."""
        held = [each for each in route if each.phase in HOLDS_ITS_HEADING and each.heading_rad is not None]
        for end, _, heading_rad in held:
            self._add(start, (end - start).unit, heading_rad or 0.0, 0.0, (end - start).length)
            self.stops_m.append(self.length_m)
            start = end
        onward = route[len(held) :]
        named = {each.end for each in onward if each.heading_rad is not None}
        self._round_off(
            _tidied([start, *(each.end for each in onward)], named, radius_m), named, radius_m, turn_from
        )
        self._starts_m = [each.from_m for each in self.pieces]

    def at(self, along_m: float) -> tuple[float, float, float]:
        """The place, and the heading that the nose should have there."""
        from_m, (x_m, y_m), (east, north), heading_rad, bend_per_m = self.pieces[
            max(bisect_right(self._starts_m, along_m) - 1, 0)
        ]
        run_m = along_m - from_m
        if not bend_per_m:
            return x_m + east * run_m, y_m + north * run_m, heading_rad
        turn_rad = run_m * bend_per_m
        ahead_m, right_m = sin(turn_rad) / bend_per_m, (1.0 - cos(turn_rad)) / bend_per_m
        return (
            x_m + east * ahead_m + north * right_m,
            y_m + north * ahead_m - east * right_m,
            heading_rad + turn_rad,
        )

    def _add(self, start: Xy, way: Xy, heading_rad: float, bend_per_m: float, length_m: float) -> None:
        if length_m > 1e-6:
            self.pieces.append(Piece(self.length_m, start, way, heading_rad, bend_per_m))
            self.length_m += length_m

    def _round_off(self, points: list[Xy], named: set[Xy], radius_m: float, turn_from: float) -> None:
        ways = [(end - start).unit for start, end in pairwise(points)]
        legs_m = [(end - start).length for start, end in pairwise(points)]
        turns_rad = [
            0.0,
            *(atan2(after.dot(before.right), after.dot(before)) for before, after in pairwise(ways)),
            0.0,
        ]
        tangents = [abs(sin(0.5 * each) / max(cos(0.5 * each), 1e-6)) for each in turns_rad]
        # How far before its corner each arc would like to begin. A slight bend is taken wide.
        wanted_m = [
            each * radius_m * max(1.0, min(_GENTLE_TURNS, 0.6 / max(each, 1e-6))) for each in tangents
        ]
        for corner in range(1, len(ways)):
            if points[corner + 1] in named:
                widest_m = _WIDEST_TURNS * wanted_m[corner]
                wanted_m[corner] = min(
                    max((1.0 - turn_from) * legs_m[corner - 1], wanted_m[corner]), widest_m
                )
        room_m = [
            max(leg_m - _SETTLES_M, 0.5 * leg_m) if end in named else leg_m
            for leg_m, end in zip(legs_m, points[1:], strict=True)
        ]
        shares = [
            min(room / max(first + second, 1e-9), 1.0)
            for room, (first, second) in zip(room_m, pairwise(wanted_m), strict=True)
        ]
        cuts_m = [
            0.0,
            *(wanted * min(pair) for wanted, pair in zip(wanted_m[1:], pairwise(shares), strict=False)),
            0.0,
        ]
        for leg, way in enumerate(ways):
            self._add(
                points[leg] + way * cuts_m[leg],
                way,
                way.heading_rad,
                0.0,
                legs_m[leg] - cuts_m[leg] - cuts_m[leg + 1],
            )
            if (cut_m := cuts_m[leg + 1]) > 1e-6:
                arc_m, turn_rad = cut_m / tangents[leg + 1], turns_rad[leg + 1]
                self._add(
                    points[leg + 1] - way * cut_m,
                    way,
                    way.heading_rad,
                    math.copysign(1.0 / arc_m, turn_rad),
                    arc_m * abs(turn_rad),
                )


def _tidied(points: list[Xy], named: set[Xy], radius_m: float) -> list[Xy]:
    """Without needless corners or sharp ones. The first leg, and any with a heading, keep their lines."""
    kept = [
        0,
        1,
        *(each + step for each, point in enumerate(points) if point in named for step in (-1, 0)),
        len(points) - 1,
    ]
    spans = pairwise(sorted(set(kept)))
    plain = [
        points[0],
        *(each for first, last in spans for each in simplified(points[first : last + 1], _STRAYS_M)[1:]),
    ]
    # Of two that are all but the same, the later may begin a leg that names its heading.
    plain = [
        plain[0],
        *(each for each, after in pairwise(plain[1:]) if (after - each).length > _SAME_POINT_M),
        plain[-1],
    ]
    eased = plain[:1]
    for corner, after in pairwise(plain[1:]):
        coming, going = corner - eased[-1], after - corner
        if coming.unit.dot(going.unit) > _SHARPEST_COSINE:
            eased.append(corner)
            continue
        aside = coming.unit.right * math.copysign(0.8 * radius_m, going.dot(coming.right))
        eased += (
            corner - coming.unit * min(3.0 * radius_m, 0.6 * coming.length),
            corner - aside + coming.unit * (0.8 * radius_m * (coming.length < radius_m)),
            corner + aside + coming.unit * (0.8 * radius_m * (coming.length < radius_m)),
            corner + going.unit * min(3.0 * radius_m, 0.6 * going.length),
        )
    return [*eased, plain[-1]]
