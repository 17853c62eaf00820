"""Finds each stand's way to a runway, and back from it."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rotorwash.content.airfields.airfield import Airfield
from rotorwash.content.airfields.flat import Xy
from rotorwash.content.airfields.network import NO_RUNWAY, Link
from rotorwash.content.techref.aeroplanes import AeroplaneSpec
from rotorwash.sim.airfield.runways import End, take_off_room_m

# Costs are in metres of taxiing. Nothing is forbidden, so that no flaw in a graph can strand an aeroplane.
_ALONG_A_RUNWAY, _WRONG_WAY, _TOO_NARROW, _ONTO_A_RUNWAY_M = 6.0, 12.0, 5.0, 150.0
_RIGHT_ANGLE_M, _TURNING_BACK_M = 25.0, 700.0
_RUNWAY_LEFT_BEHIND, _ROLLING_ON = 0.8, 1.2
# An arrival keeps off the departures' way where it can, so that the two streams seldom meet.
_AGAINST_THE_STREAM = 1.5

Step = tuple[int, int]
"""An edge in one direction, by its two nodes."""


class Way(NamedTuple):
    points: list[Xy]
    names: list[str]
    """Of the taxiways."""
    along_m: float
    """Where it meets the runway, from that end's start."""


class Router:
    """For one type of aeroplane. It is Dijkstra's search over steps, so that a turn can have a cost.

    A library's would break ties in its own way, which could change with its version.
    """

    def __init__(self, field: Airfield, kind: AeroplaneSpec, departs_by: End, lands_on: End) -> None:
        self._field, self._kind, self._nodes = field, kind, field.network.nodes
        self._costs: dict[Step, float] = {}
        self._names: dict[Step, str] = {}
        self._neighbours: defaultdict[int, list[int]] = defaultdict(list)
        on_a_runway = {node for each in field.network.on_runways for node in each}
        for edge in field.network.edges:
            length_m = (self._nodes[edge.end] - self._nodes[edge.start]).length
            rate = (
                _ALONG_A_RUNWAY
                if edge.runway != NO_RUNWAY
                else _TOO_NARROW
                if edge.span_m < kind.span_m
                else 1.0
            )
            for step, is_wrong in (
                ((edge.start, edge.end), False),
                ((edge.end, edge.start), edge.is_one_way),
            ):
                cost_m = length_m * (rate + _WRONG_WAY * is_wrong) + _ONTO_A_RUNWAY_M * (
                    step[1] in on_a_runway and edge.runway == NO_RUNWAY
                )
                if step not in self._costs:
                    self._neighbours[step[0]].append(step[1])
                if cost_m < self._costs.get(step, math.inf):
                    self._costs[step] = cost_m
                    self._names[step] = edge.name if edge.runway == NO_RUNWAY else ""
        self._departs_by, self._lands_on = departs_by, lands_on
        self._outward = self._search(
            self._entries(), lambda step: ((each, step[0]) for each in self._neighbours[step[0]])
        )
        stream = {step for link in field.network.links for step in self._steps(link, self._outward, False)}
        for start, end in stream:
            self._costs[end, start] *= _AGAINST_THE_STREAM
        self._inward = self._search(
            self._exits(), lambda step: ((step[1], each) for each in self._neighbours[step[1]])
        )

    def departure(self, link: Link) -> Way | None:
        """From the stand's joint to the runway's centreline."""
        steps = self._steps(link, self._outward, False)
        points = [link.joint, *(self._nodes[end] for _, end in steps)]
        return self._way(points, steps, self._departs_by, points[-1]) if steps else None

    def arrival(self, link: Link) -> Way | None:
        """From where it turns off the runway's centreline to the stand's joint."""
        steps = self._steps(link, self._inward, True)[::-1]
        points = [*(self._nodes[start] for start, _ in steps), link.joint]
        return self._way(points, steps, self._lands_on, points[0]) if steps else None

    def _way(self, points: list[Xy], steps: list[Step], end: End, meeting: Xy) -> Way:
        names = list(dict.fromkeys(filter(None, map(self._names.__getitem__, steps))))
        return Way(points, names, (meeting - end.start).dot(end.way))

    def _on(self, end: End) -> Iterator[tuple[int, float]]:
        for node in self._field.network.on_runways[end.index]:
            yield node, (self._nodes[node] - end.start).dot(end.way)

    def _entries(self) -> Iterator[tuple[float, Step]]:
        end, kind = self._departs_by, self._kind
        needed_m = take_off_room_m(kind)
        for node, along_m in self._on(end):
            for before in self._neighbours[node] if along_m + needed_m <= end.runway.length_m + 1.0 else ():
                cost_m = self._costs[before, node] + self._turn_m(self._way_of((before, node)), end.way)
                yield cost_m + _RUNWAY_LEFT_BEHIND * along_m, (before, node)

    def _exits(self) -> Iterator[tuple[float, Step]]:
        end, kind = self._lands_on, self._kind
        slowed_m = min(end.slowed_m(kind), end.runway.length_m)
        for node, along_m in self._on(end):
            for after in self._neighbours[node] if along_m >= slowed_m - 1.0 else ():
                cost_m = self._costs[node, after] + self._turn_m(end.way, self._way_of((node, after)))
                yield cost_m + _ROLLING_ON * (along_m - slowed_m), (node, after)

    def _way_of(self, step: Step) -> Xy:
        return (self._nodes[step[1]] - self._nodes[step[0]]).unit

    @staticmethod
    def _turn_m(before: Xy, after: Xy) -> float:
        straightness = before.dot(after)
        return _RIGHT_ANGLE_M * (1.0 - straightness) + _TURNING_BACK_M * (straightness < -0.6)

    def _search(
        self, seeds: Iterable[tuple[float, Step]], beside: Callable[[Step], Iterable[Step]]
    ) -> dict[Step, tuple[float, Step]]:
        """For each step: its cost to or from the runway, and the next one toward that, or itself."""
        waiting = [(cost_m, step, step) for cost_m, step in seeds]
        heapq.heapify(waiting)
        ways, found = {step: self._way_of(step) for step in self._costs}, dict[Step, tuple[float, Step]]()
        while waiting:
            cost_m, step, toward = heapq.heappop(waiting)
            if step not in found:
                found[step] = cost_m, toward
                for each in beside(step):
                    if each not in found:
                        heapq.heappush(
                            waiting,
                            (cost_m + self._costs[each] + self._turn_m(ways[step], ways[each]), each, step),
                        )
        return found

    def _steps(self, link: Link, found: dict[Step, tuple[float, Step]], is_inward: bool) -> list[Step]:
        """From the stand's edge toward the runway."""
        edge = self._field.network.edges[link.edge]
        leaving = (
            link.joint - link.lead if (link.joint - link.lead).length > 1.0 else link.stand.at - link.lead
        )
        arriving = leaving * -1.0 if (link.joint - link.lead).length > 1.0 else leaving

        def cost_m(step: Step) -> float:
            # Only the part of the edge on the runway's side of the joint is taxied.
            unused_m = (self._nodes[step[is_inward]] - link.joint).length
            share = unused_m / max((self._nodes[step[1]] - self._nodes[step[0]]).length, 1e-6)
            turn_m = self._turn_m(self._way_of(step), (arriving if is_inward else leaving).unit)
            return found[step][0] - share * self._costs[step] + turn_m

        steps = sorted(
            (each for each in ((edge.start, edge.end), (edge.end, edge.start)) if each in found), key=cost_m
        )[:1]
        while steps and found[steps[-1]][1] != steps[-1]:
            steps.append(found[steps[-1]][1])
        return steps
