"""The taxi graph: taxiways joined to each other and to the runways, and the stands linked to them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rotorwash.base.errors import InputError
from rotorwash.content.airfields.flat import Xy, crossing, gap_m, nearest_on, toward
from rotorwash.content.airfields.parts import Runway, Stand, Taxiway

NO_RUNWAY = -1
LONGEST_LINK_M = 500.0
PAIR_LIMIT = 250_000
"""Of taxiways that come near each other, and of stands with the taxiways near them. Each pair is tested."""

_MEETS_M, _VERGE_M, _OVERRUN_M = 2.0, 3.0, 80.0
# A stand's lead-in line is looked along for a taxiway, between these distances behind it.
_SHORTEST_LEAD_M, _LONGEST_LEAD_M = 12.0, 100.0
_USUAL_LEAD_SPANS = 1.1
_NEAR_A_RUNWAY_M = 350.0
_HOLD_STEP_M = 2.0


class Edge(NamedTuple):
    start: int
    end: int
    name: str
    is_one_way: bool
    span_m: float
    runway: int = NO_RUNWAY
    """The one whose centreline it lies along."""


class Link(NamedTuple):
    """From a stand straight back to its lead, and from there to an edge."""

    stand: Stand
    lead: Xy
    joint: Xy
    edge: int


class Hold(NamedTuple):
    at: Xy
    way: Xy
    """Along the taxiway, toward the runway."""
    runway: int


class Network(NamedTuple):
    nodes: tuple[Xy, ...]
    edges: tuple[Edge, ...]
    on_runways: tuple[tuple[int, ...], ...]
    """For each runway, the nodes on its centreline, from its first end to its second."""
    links: tuple[Link, ...]
    """For each stand that can get to a runway."""
    holds: tuple[Hold, ...]


def build_network(runways: Sequence[Runway], taxiways: Sequence[Taxiway], stands: Sequence[Stand]) -> Network:
    numbers: dict[Xy, int] = {}
    portals: list[dict[Xy, float]] = [{each.ends[0]: 0.0, each.ends[1]: each.length_m} for each in runways]

    def node(point: Xy) -> int:
        return numbers.setdefault(point, len(numbers))

    def snapped(point: Xy) -> tuple[Xy, int]:
        """A point on a runway is moved to its centreline."""
        for index, runway in enumerate(runways):
            along_m, aside_m = (
                (point - runway.ends[0]).dot(runway.way),
                (point - runway.ends[0]).dot(runway.way.right),
            )
            if (
                abs(aside_m) <= 0.5 * runway.width_m + _VERGE_M
                and -_OVERRUN_M <= along_m <= runway.length_m + _OVERRUN_M
            ):
                along_m = min(max(along_m, 0.0), runway.length_m)
                close = (each for each, its_m in portals[index].items() if abs(its_m - along_m) < _MEETS_M)
                portals[index].setdefault(
                    moved := next(close, runway.ends[0] + runway.way * along_m), along_m
                )
                return moved, index
        return point, NO_RUNWAY

    edges: dict[Edge, None] = {}
    for taxiway, points in _cut_where_they_meet(runways, taxiways):
        for (start, first), (end, second) in pairwise(map(snapped, points)):
            if start != end and (first != second or first == NO_RUNWAY):
                edges[Edge(node(start), node(end), taxiway.name, taxiway.is_one_way, taxiway.span_m)] = None
    on_runways = tuple(tuple(map(node, sorted(each, key=each.__getitem__))) for each in portals)
    for index, (runway, along) in enumerate(zip(runways, on_runways, strict=True)):
        edges |= {Edge(*pair, "/".join(runway.names), False, 80.0, index): None for pair in pairwise(along)}
    nodes, listed = tuple(numbers), tuple(edges)
    usable = _reaching_a_runway(listed, on_runways)
    lines = [(nodes[listed[each].start], nodes[listed[each].end]) for each in usable]
    linked = [each for each in stands if each.span_m]
    reaches = _boxes([(each.at, each.at) for each in linked], LONGEST_LINK_M + 50.0)
    links = (
        _link(stand, {usable[each]: lines[each] for each in near}, runways)
        for stand, near in zip(linked, _overlapping(reaches, _boxes(lines, 0.0), "stands"), strict=True)
    )
    return Network(
        nodes, listed, on_runways, tuple(filter(None, links)), tuple(_holds(nodes, listed, runways))
    )


def _cut_where_they_meet(
    runways: Sequence[Runway], taxiways: Sequence[Taxiway]
) -> Iterator[tuple[Taxiway, list[Xy]]]:
    """Each with its ends, and the points between them where another crosses it or ends on it."""
    boxes = _boxes([each[:2] for each in taxiways], _MEETS_M)
    neighbours = _overlapping(boxes, boxes, "taxiways")
    cuts: defaultdict[int, list[Xy]] = defaultdict(list)
    for first, one in enumerate(taxiways):
        cuts[first] += filter(None, (crossing(one.start, one.end, *each.ends) for each in runways))
        for second in takewhile(first.__gt__, neighbours[first]):
            other = taxiways[second]
            on_one = [each for each in other[:2] if gap_m(one.start, one.end, each) < _MEETS_M]
            on_other = [each for each in one[:2] if gap_m(other.start, other.end, each) < _MEETS_M]
            if (
                not on_one
                and not on_other
                and (point := crossing(one.start, one.end, other.start, other.end))
            ):
                on_one = on_other = [point]
            cuts[first] += on_one
            cuts[second] += on_other
    for index, each in enumerate(taxiways):
        between = sorted(
            set(cuts[index]) - {each.start, each.end}, key=lambda at: ((at - each.start).length, at)
        )
        yield each, [each.start, *between, each.end]


def _reaching_a_runway(edges: Sequence[Edge], on_runways: Sequence[Sequence[int]]) -> list[int]:
    """The taxiways' edges. A part of the graph that is cut off from every runway is left out."""
    neighbours: defaultdict[int, list[int]] = defaultdict(list)
    for each in edges:
        neighbours[each.start].append(each.end)
        neighbours[each.end].append(each.start)
    reached, waiting = set[int](), [node for each in on_runways for node in each]
    while waiting:
        if (node := waiting.pop()) not in reached:
            reached.add(node)
            waiting += neighbours[node]
    return [index for index, each in enumerate(edges) if each.start in reached and each.runway == NO_RUNWAY]


def _link(stand: Stand, lines: dict[int, tuple[Xy, Xy]], runways: Sequence[Runway]) -> Link | None:
    """`lines` are the edges that may be near enough, by number."""
    if any(gap_m(*each.ends, stand.at) < each.hold_m for each in runways):
        return None
    back = toward(stand.heading_rad) * -1.0
    near, far = stand.at + back * _SHORTEST_LEAD_M, stand.at + back * _LONGEST_LEAD_M
    behind = [
        ((at - stand.at).length, each, at)
        for each, line in lines.items()
        if (at := crossing(near, far, *line))
    ]
    if behind:
        _, edge, joint = min(behind)
        return Link(stand, joint, joint, edge)
    lead = stand.at + back * (_USUAL_LEAD_SPANS * min(stand.span_m, 36.0))
    joints = [(nearest_on(*line, lead), each) for each, line in lines.items()]

    def cost_m(joint: Xy) -> float:
        is_too_near = any(gap_m(*each.ends, joint) < each.hold_m for each in runways)
        is_across = any(crossing(lead, joint, *each.ends) for each in runways)
        return (joint - lead).length + _NEAR_A_RUNWAY_M * is_too_near + LONGEST_LINK_M * is_across

    closest = sorted(joints, key=lambda each: ((each[0] - lead).length, each[1]))[:12]
    best = min(((cost_m(joint), each, joint) for joint, each in closest), default=None)
    return Link(stand, lead, best[2], best[1]) if best and best[0] <= LONGEST_LINK_M else None


def _boxes(lines: ArrayLike, margin_m: float) -> NDArray[np.float64]:
    """For each line: west, south, east and north."""
    ends = np.array(lines, np.float64).reshape(-1, 2, 2)
    return np.hstack([ends.min(axis=1) - margin_m, ends.max(axis=1) + margin_m])


def _overlapping(boxes: NDArray[np.float64], others: NDArray[np.float64], key: str) -> list[list[int]]:
    """For each box, the others that it overlaps, in order."""
    (wests, souths, easts, norths), found, pairs = others.T.copy(), [], 0
    for west, south, east, north in boxes.tolist():
        is_near = (wests < east) & (easts > west) & (souths < north) & (norths > south)
        found.append(is_near.nonzero()[0].tolist())
        if (pairs := pairs + len(found[-1])) > PAIR_LIMIT:
            cause = f"too crowded: they and the taxiways near them make over {PAIR_LIMIT:,} pairs"
            raise InputError("", key, cause)
    return found


def _holds(nodes: Sequence[Xy], edges: Sequence[Edge], runways: Sequence[Runway]) -> Iterator[Hold]:
    """Wherever a taxiway comes within a runway's holding distance."""
    for index, runway in enumerate(runways):
        hold_m = runway.hold_m
        is_inside = [gap_m(*runway.ends, each) < hold_m for each in nodes]
        for edge in edges:
            if edge.runway == NO_RUNWAY and is_inside[edge.start] != is_inside[edge.end]:
                outer, inner = (
                    nodes[each] for each in sorted((edge.start, edge.end), key=is_inside.__getitem__)
                )
                way = (inner - outer).unit
                while (inner - outer).length > _HOLD_STEP_M:
                    middle = (inner + outer) * 0.5
                    outer, inner = (
                        (outer, middle) if gap_m(*runway.ends, middle) < hold_m else (middle, inner)
                    )
                yield Hold(outer, way, index)
