"""Picks the runways in use, and the aeroplanes: each has a stand of its own that is in nobody's way."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from rotorwash.base import draws
from rotorwash.content.airfields.flat import Xy
from rotorwash.content.airfields.network import Link
from rotorwash.content.airfields.parts import Stand
from rotorwash.content.techref.aeroplanes import AeroplaneSpec
from rotorwash.sim.airfield.planning import Planner
from rotorwash.sim.airfield.routing import Router
from rotorwash.sim.airfield.runways import End, ends_by_merit, second_end
from rotorwash.sim.airfield.trips import Trip, radius_of

_AIRLINES = ("Alder", "Bramble", "Cedar", "Harbour", "Heron", "Juniper", "Larch", "Plover", "Rowan", "Summit")
_WING_TIPS_M = 2.0
# What a draw is for.
_ORDER, _TYPE, _AIRLINE, _NUMBER = range(4)


class Flight(NamedTuple):
    callsign: str
    type_id: str
    stand: Stand
    trips: tuple[Trip, Trip]
    """Its departure and its arrival."""


def schedule_flights(
    planner: Planner, kinds: Mapping[str, AeroplaneSpec], wind_mps: Xy, seed: int
) -> list[Flight]:
    """As many as were asked for, or as the field has room for."""
    ends = ends_by_merit(planner.field, planner.skyline, wind_mps)
    best: list[Flight] = []
    # A runway that most stands cannot reach is passed over for the next best.
    for landing in dict.fromkeys(next(each for each in ends if each.index == end.index) for end in ends):
        flights = _flights(planner, kinds, landing, second_end(landing, ends), seed)
        best = flights if len(flights) > 2 * len(best) else best
        if 2 * len(best) >= min(planner.settings.aircraft, len(planner.field.network.links)):
            break
    return best


def _flights(
    planner: Planner, kinds: Mapping[str, AeroplaneSpec], landing: End, second: End | None, seed: int
) -> list[Flight]:
    links, wanted = planner.field.network.links, planner.settings.aircraft
    fitting = sorted(
        (each for each in kinds if landing.takes(kinds[each])), key=lambda each: (-kinds[each].span_m, each)
    )
    routers: dict[str, Router] = {}

    def plan(type_id: str, link: Link) -> tuple[Trip, Trip] | None:
        kind = kinds[type_id]
        leaving = second if second and second.takes(kind) else landing
        router = routers[type_id] = routers.get(type_id) or Router(planner.field, kind, leaving, landing)
        out, back = router.departure(link), router.arrival(link)
        departure = out and back and planner.departure(kind, link, out, leaving)
        arrival = back and departure and planner.arrival(kind, link, back, landing, second or landing)
        return (departure, arrival) if departure and arrival else None

    order = sorted(range(len(links)), key=lambda each: draws.draw(seed, draws.TRAFFIC, each, _ORDER))
    best: list[Flight] = []
    # If the large ones leave too little room, it tries again with smaller.
    for most_m in (np.inf, 30.0, 16.0):
        flights: list[Flight] = []
        for index in order:
            link, luck = links[index], abs(draws.draw(seed, draws.TRAFFIC, index, _TYPE))
            choices = [each for each in fitting if kinds[each].span_m <= min(link.stand.span_m, most_m)]
            for type_id in _largest_and_less(choices, luck):
                is_free = not any(
                    _passes(each, link.stand, kinds[type_id]) for other in flights for each in other.trips
                )
                trips = plan(type_id, link) if is_free else None
                if trips and not any(
                    _passes(each, other.stand, other.trips[0].kind) for other in flights for each in trips
                ):
                    flights.append(Flight(_callsign(seed, len(flights)), type_id, link.stand, trips))
                    break
            if len(flights) == wanted:
                return flights
        best = flights if len(flights) > 1.2 * len(best) else best
    return best


def _largest_and_less(choices: list[str], luck: float) -> Iterator[str]:
    """One of the larger types that fit, and then the smallest."""
    yield from dict.fromkeys(
        [*choices[int(luck * luck * len(choices)) :][:1], *choices[-2:][int(luck < 0.25) :]]
    )


def _passes(trip: Trip, stand: Stand, kind: AeroplaneSpec) -> bool:
    east_m, north_m = trip.blocks_m[:, 0] - stand.at.x, trip.blocks_m[:, 1] - stand.at.y
    room_m = trip.radius_m + radius_of(kind) + _WING_TIPS_M
    return bool((east_m * east_m + north_m * north_m).min() < room_m * room_m)


def _callsign(seed: int, number: int) -> str:
    airline, flight = (abs(draws.draw(seed, draws.TRAFFIC, number, each)) for each in (_AIRLINE, _NUMBER))
    # The last digits differ, so that no two are alike.
    return (
        f"{_AIRLINES[int(airline * len(_AIRLINES))]} {100 * int(1 + 9 * flight) + (17 * number + 11) % 100}"
    )
