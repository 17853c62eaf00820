"""The tower's dealings with helicopters: it empties the runways for one that asks, and then clears it."""

from typing import get_args

from rotorwash.base.errors import quoted
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.airfields.airfield import Airfield
from rotorwash.content.airfields.flat import Xy, gap_m
from rotorwash.protocol.events import Event, Refused
from rotorwash.protocol.frame import Readout
from rotorwash.protocol.messages import NOBODY
from rotorwash.protocol.orders import Radio
from rotorwash.protocol.traffic import CallTower, Wanted
from rotorwash.sim.airfield.tower import Obstacle, Tower
from rotorwash.sim.instruments.reader import read_instruments
from rotorwash.sim.model import Model
from rotorwash.sim.state.state import State
from rotorwash.sim.state.traffic import NEVER, Request

ZONE_M = 700.0
"""So near to a runway or a helipad, a helicopter is at the field."""
_HEARD_WITHIN_M = 10_000.0
# A runway that a wreck has closed never empties, so the wait has an end.
_LONGEST_WAIT_TICKS = 240 * TICKS_PER_SECOND
_FLYING_ABOVE_M = 3.0


def range_m(field: Airfield, place: Xy) -> float:
    """To the nearest runway or helipad."""
    gaps_m = [gap_m(*each.ends, place) for each in field.runways]
    return min(gaps_m + [(each.at - place).length for each in field.helipads], default=_HEARD_WITHIN_M)


def request_of(state: State, aircraft: int) -> Request | None:
    return next((each for each in state.traffic.requests if each.aircraft == aircraft), None)


def call_tower(model: Model, state: State, command: CallTower) -> list[Event]:
    """The answer comes at the next decision. To call again is to hear it again."""
    now = read_instruments(model, state, command.aircraft)
    if reason := _objection(model, command, now):
        return [Refused(state.tick, command, reason)]
    wants: Wanted = command.request or ("departure" if now.on_ground else "landing")
    request, earlier = Request(command.aircraft, wants, state.tick), request_of(state, command.aircraft)
    if earlier:
        state.traffic.requests.remove(earlier)
        request.asked_tick = earlier.asked_tick if earlier.cleared_tick == NEVER else state.tick
    state.traffic.requests.append(request)
    name = model.cast.flyers[command.aircraft].name
    words = "Tower, ready for departure." if wants == "departure" else "Tower, inbound for landing."
    return [Radio(state.tick, command.aircraft, name, words, "report")]


def _objection(model: Model, command: CallTower, now: Readout) -> str:
    if command.request is not None and command.request not in get_args(Wanted):
        return f"the request must be departure or landing, not {quoted(command.request)}"
    if not now.alive:
        return "the aircraft has crashed"
    if not model.airport or model.airport.settings.clearances != "tower":
        return "there is no tower to call"
    field = model.airport.field
    away_m = range_m(field, Xy(now.x_m, now.y_m))
    if away_m >= _HEARD_WITHIN_M:
        return f"{field.name} is too far away to call"
    if command.request == "landing" and now.on_ground:
        return "you are on the ground already"
    is_departing = command.request == "departure" or now.on_ground
    return f"you are not at {field.name}; call it from the air" if is_departing and away_m > ZONE_M else ""


def answer_requests(model: Model, state: State, tower: Tower) -> list[Event]:
    assert model.airport
    field, events = model.airport.field, list[Event]()
    for request in list(state.traffic.requests):
        now = read_instruments(model, state, request.aircraft)
        place, words, is_news = Xy(now.x_m, now.y_m), "", False
        request.has_flown |= now.agl_m > _FLYING_ABOVE_M or request.wants == "landing"
        reach_m = ZONE_M if request.wants == "departure" else _HEARD_WITHIN_M
        if not now.alive or (request.has_flown and now.on_ground):
            state.traffic.requests.remove(request)
        elif range_m(field, place) > reach_m:
            state.traffic.requests.remove(request)
            words = "you are clear of the field, good day"
        elif request.cleared_tick == NEVER:
            is_in_the_way = now.on_ground and tower.runways_under([Obstacle(place, 0.0)])
            words, is_news = _answer(request, tower.traffic_in_words(), bool(is_in_the_way), state.tick)
        if words:
            text = f"{model.cast.flyers[request.aircraft].name}, {words}."
            events.append(Radio(state.tick, NOBODY, "Tower", text, "acknowledged" if is_news else "message"))
    return events


def _answer(request: Request, traffic: str, is_on_a_runway: bool, tick: int) -> tuple[str, bool]:
    """The words, if there are any, and whether they are a clearance."""
    is_departing = request.wants == "departure"
    if not traffic or is_on_a_runway or tick - request.asked_tick >= _LONGEST_WAIT_TICKS:
        request.cleared_tick = tick
        words = "cleared for take-off" if is_departing else "cleared to land"
        if is_on_a_runway:
            return f"{words}, leave the runway at once", True
        return (
            f"{words}, look out for {traffic}" if traffic else f"{words}, no traffic",
            True,
        )
    if request.is_told_to_hold:
        return "", False
    request.is_told_to_hold = True
    return f"{'hold position' if is_departing else 'hold clear of the runway'}, for {traffic}", False
