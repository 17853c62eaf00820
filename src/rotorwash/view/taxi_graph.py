"""An airfield's graph as lines and dots in space, for either view to draw."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rotorwash.content.airfields.airfield import Airfield
from rotorwash.protocol.traffic import Traffic
from rotorwash.view.drawing.palette import Colour

APPROACH: Colour = (1.0, 0.55, 0.1, 1.0)
TOUCHDOWN: Colour = (0.6, 1.0, 0.1, 1.0)
EXIT: Colour = (0.2, 0.5, 1.0, 1.0)
HOLD: Colour = (1.0, 0.2, 0.2, 1.0)
RESERVED: Colour = (0.3, 1.0, 0.95, 1.0)
TAXIWAY: Colour = (1.0, 1.0, 1.0, 0.7)
LEGEND = (
    ("approach", APPROACH),
    ("touchdown", TOUCHDOWN),
    ("exit", EXIT),
    ("hold", HOLD),
    ("reserved", RESERVED),
)

Place = tuple[float, float, float]


class Stroke(NamedTuple):
    """A dot, if its ends are the same."""

    start_m: Place
    end_m: Place
    colour: Colour
    width: float
    """On the screen, in units of a canvas."""


def graph_of(field: Airfield, traffic: Traffic) -> list[Stroke]:
    """What never changes. Approaches and exits are known only for the field that has the traffic."""
    network, strokes = field.network, list[Stroke]()

    def level(point_m: tuple[float, float]) -> Place:
        return (*point_m, field.level_m)

    def dot(place_m: Place, colour: Colour, width: float) -> Stroke:
        return Stroke(place_m, place_m, colour, width)

    lines = [(network.nodes[each.start], network.nodes[each.end]) for each in network.edges]
    lines += (pair for each in network.links for pair in pairwise((each.stand.at, each.lead, each.joint)))
    strokes += (Stroke(level(start), level(end), TAXIWAY, 1.3) for start, end in lines if start != end)
    strokes += (dot(level(each), TAXIWAY, 3.5) for each in network.nodes)
    strokes += (dot(level(each.at), HOLD, 7.0) for each in network.holds)
    for flight in traffic.schedule if traffic.airfield == field.id else ():
        path_m = (*flight.approach_m, level(flight.touchdown_m))
        strokes += (Stroke(start, end, APPROACH, 1.6) for start, end in pairwise(path_m))
        strokes += (dot(each, APPROACH, 10.0) for each in flight.approach_m)
        strokes += dot(path_m[-1], TOUCHDOWN, 10.0), dot(level(flight.exit_m), EXIT, 10.0)
    return sorted(dict.fromkeys(strokes), key=lambda each: each.width)


def reservations_of(traffic: Traffic, level_m: float) -> Iterator[Stroke]:
    for plane in traffic.aeroplanes:
        for start_m, end_m in pairwise(plane.cleared_m):
            yield Stroke((*start_m, level_m), (*end_m, level_m), RESERVED, 3.5)
