"""Puts the controllers' answers into words."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rotorwash.content.airfields.airfield import Airfield
from rotorwash.protocol.traffic import Call, Cleared
from rotorwash.protocol.traffic import TrafficPhase as Phase
from rotorwash.sim.airfield.schedule import Flight
from rotorwash.sim.airfield.trips import Trip
from rotorwash.sim.state.traffic import Strip

_Line = tuple[Literal["ground", "tower"], Call, str]


class Answer(NamedTuple):
    """To an aeroplane that has asked for this stretch of its trip."""

    flight: Flight
    trip: Trip
    stretch: int
    is_cleared: bool
    is_obstructed: bool
    """A helicopter is on the runway that it would land on."""


def radio(field: Airfield, answer: Answer, aeroplane: int, strip: Strip, tick: int) -> Iterator[Cleared]:
    """The last call is not repeated."""
    for station, call, words in _lines(field, answer, strip.told):
        if strip.told != words:
            strip.told = words
            yield Cleared(
                tick, f"{station.title()}: {answer.flight.callsign}, {words}.", aeroplane, station, call
            )


def _lines(field: Airfield, answer: Answer, told: str) -> Iterator[_Line]:
    trip, stand, is_cleared = answer.trip, answer.flight.stand.name, answer.is_cleared
    stretch, runway = trip.stretches[answer.stretch], f"runway {trip.end.name}"
    via = f" via {', '.join(trip.via[:6])}" if trip.via else ""
    match stretch.phase, is_cleared:
        case Phase.PUSHBACK, True:
            yield "ground", "pushback", f"push back from stand {stand}, for {runway}"
        case Phase.APPROACH, True:
            yield "tower", "approach", f"continue the approach to {runway}"
        case Phase.TOUCHDOWN, True:
            yield "tower", "land", f"{runway}, cleared to land"
        case Phase.TOUCHDOWN, False:
            why = "a helicopter is on the runway" if answer.is_obstructed else "the runway is occupied"
            yield "tower", "go_around", f"go around, {why}"
        case Phase.LINEUP_AND_WAIT, _:
            if not told.startswith(f"hold short of {runway},"):
                yield "ground", "contact", "contact the tower"
            if is_cleared:
                yield "tower", "line_up", f"{runway}, line up and wait"
            else:
                yield "tower", "hold_short", f"hold short of {runway}, for traffic"
        case Phase.TAKEOFF_ROLL, True:
            yield "tower", "take_off", f"{runway}, cleared for take-off"
        case Phase.TAXI, True if answer.stretch == 1:
            yield "ground", "taxi", f"taxi to {runway}{via}"
        case Phase.TAXI_TO_STAND, True if answer.stretch == 2:
            yield "tower", "contact", "contact ground"
            yield "ground", "taxi", f"taxi to stand {stand}{via}"
    if stretch.runways and stretch.phase in (Phase.TAXI, Phase.TAXI_TO_STAND):
        crossed = " and ".join(
            "/".join(each.names) for n, each in enumerate(field.runways) if stretch.runways >> n & 1
        )
        if is_cleared:
            yield "tower", "cross", f"cross runway {crossed}"
        else:
            yield "tower", "hold_short", f"hold short of runway {crossed}"
