"""How an airfield's traffic changes through a flight, and what it was at any tick."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, get_type_hints

import numpy as np
from numpy.typing import NDArray

from rotorwash.protocol.traffic import NO_TRAFFIC, AeroplaneSeen, Scheduled, Traffic, TrafficPhase
from rotorwash.records.history.table_player import TablePlayer, between
from rotorwash.records.history.tables import History, Layout

Point = tuple[float, float]


# All of an `AeroplaneSeen` but its way, which is no number.
_Pose = NamedTuple(  # type: ignore[misc]
    "_Pose",
    [
        (name, float if kind is float else int)
        for name, kind in get_type_hints(AeroplaneSeen).items()
        if name != "cleared_m"
    ],
)


class Kept(NamedTuple):
    """The way that is kept for an aeroplane, as a part of one of the history's."""

    aeroplane: int
    way: int
    first: int
    points: int


# At a walking pace, a coarser place would not give the way that it moves.
LAYOUTS = {"poses": Layout(_Pose, "aeroplane", is_fine=True), "kept": Layout(Kept, "aeroplane")}


class TrafficHistory(NamedTuple):
    airfield: str
    schedule: tuple[Scheduled, ...]
    ways_m: tuple[tuple[Point, ...], ...]
    tables: dict[str, History]

    def ways_before(self, sample: int) -> tuple[tuple[Point, ...], ...]:
        kept, lengths = self.tables["kept"], dict[int, int]()
        for _, way, first, points in kept.values[kept.samples < sample].tolist():
            lengths[way] = max(lengths.get(way, 0), first + points)
        return tuple(self.ways_m[way][: lengths[way]] for way in sorted(lengths))


class TrafficLog:
    """Makes each sample's tables. An aeroplane taxis the same way on every trip, so each is kept once."""

    def __init__(self, ways_m: Iterable[Iterable[Point]] = ()) -> None:
        self._ways_m: list[list[Point]] = []
        self._places: defaultdict[Point, list[tuple[int, int]]] = defaultdict(list)
        """The ways that a point is on, and where."""
        for way, points in enumerate(ways_m):
            self._ways_m.append([])
            self._extend(way, list(points))

    @property
    def ways_m(self) -> tuple[tuple[Point, ...], ...]:
        return tuple(map(tuple, self._ways_m))

    def tables(self, traffic: Traffic) -> dict[str, NDArray[Any]]:
        rows = {
            "poses": [each[: len(_Pose._fields)] for each in traffic.aeroplanes],
            "kept": [self._kept(each) for each in traffic.aeroplanes if each.cleared_m],
        }
        return {name: np.array(rows[name], layout.dtype) for name, layout in LAYOUTS.items()}

    def _kept(self, seen: AeroplaneSeen) -> Kept:
        points = list(seen.cleared_m)
        # In an order that the ways alone decide, so that a resumed log chooses alike.
        for way, first in sorted(self._places[points[0]]):
            known = self._ways_m[way][first : first + len(points)]
            if known == points[: len(known)]:
                self._extend(way, points[len(known) :])
                return Kept(seen.aeroplane, way, first, len(points))
        self._ways_m.append([])
        self._extend(len(self._ways_m) - 1, points)
        return Kept(seen.aeroplane, len(self._ways_m) - 1, 0, len(points))

    def _extend(self, way: int, points: list[Point]) -> None:
        for point in points:
            self._places[point].append((way, len(self._ways_m[way])))
            self._ways_m[way].append(point)


class TrafficPlayer:
    def __init__(self, history: TrafficHistory, ticks: NDArray[np.int64]) -> None:
        self._history, self._ticks = history, ticks
        self._poses, self._kept = (TablePlayer(history.tables[name]) for name in ("poses", "kept"))

    def at(self, tick: int) -> Traffic:
        airfield, schedule, ways_m, _ = self._history
        if not airfield:
            return NO_TRAFFIC
        sample, share = between(self._ticks, tick)
        kept = self._kept.blended(sample, 0.0).astype(int).tolist()
        cleared_m = {aeroplane: ways_m[way][first : first + points] for aeroplane, way, first, points in kept}
        seen = (
            seen_in(row)._replace(cleared_m=cleared_m.get(int(row[0]), ()))
            for row in self._poses.blended(sample, share).tolist()
        )
        return Traffic(airfield, schedule, tuple(seen))


def samples_of(history: TrafficHistory, aeroplane: int) -> Iterator[tuple[int, AeroplaneSeen]]:
    """Each sample at which it is in the world, with its pose."""
    poses = history.tables["poses"]
    rows = poses.rows_of(aeroplane)
    samples, values = poses.samples[rows].tolist(), poses.rows(np.arange(rows.start, rows.stop))
    for index, (sample, ends) in enumerate(zip(samples, poses.ends[rows].tolist(), strict=True)):
        yield sample, seen_in(values[index].tolist())
        span = 1 if ends else samples[index + 1] - sample
        for step in range(1, span):
            change = (values[index + 1] - values[index]) * (step / span) * ~poses.layout.is_whole
            yield sample + step, seen_in((values[index] + change).tolist())


def seen_in(row: list[Any]) -> AeroplaneSeen:
    return AeroplaneSeen(int(row[0]), TrafficPhase(int(row[1])), *row[2:])
