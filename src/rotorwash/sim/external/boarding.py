"""Getting in and out: who is called to an aircraft, and what becomes of one who leaves it."""

from typing import Literal

from rotorwash.base.scalar import blend
from rotorwash.base.trig import PI, bearing, cos, sin
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.scenery.scenery import WATER, cover_at
from rotorwash.protocol.messages import NOBODY
from rotorwash.protocol.work import Alighted, Boarded
from rotorwash.sim.external.bookings import NEAR_M, Bound, bound_for, is_waiting
from rotorwash.sim.external.deck import Deck

_SOUNDING_M = 15.0
_CLEAR_OF_IT_M, _FAN_RAD, _IN_A_FAN = 22.0, 0.2, 12
_WELL_INSIDE = 0.7


def place_of(deck: Deck, person: int) -> Point:
    return deck.people[person].x_m, deck.people[person].y_m


def on_the_ground(deck: Deck, around: Point, within_m: float, is_ordered: bool) -> list[int]:
    """Those near a point who would come if called: the worst hurt first, and the dead last.

    Unless the crew has been told to take them, that is only those who want a lift.
    """
    model, state = deck.model, deck.state
    near = [
        n
        for n, each in enumerate(deck.people)
        if each.where == "ground"
        and each.is_known
        and each.called_by in (NOBODY, deck.aircraft)
        and distance_m(around, (each.x_m, each.y_m)) <= within_m
    ]
    wanting = [
        n for n in near if is_waiting(model, state, n) and (is_ordered or not deck.people[n].is_told_to_stay)
    ]
    if is_ordered:
        wanting = [*wanting, *(n for n in near if n not in wanting and deck.people[n].injury >= 1.0)] or near
    return sorted(wanting, key=lambda n: (deck.people[n].injury >= 1.0, not deck.people[n].is_lying, n))


def is_dry_way(deck: Deck, start: Point, end: Point) -> bool:
    steps = int(distance_m(start, end) / _SOUNDING_M) + 1
    way = (
        (blend(start[0], end[0], step / steps), blend(start[1], end[1], step / steps))
        for step in range(steps + 1)
    )
    return all(cover_at(deck.model.scenery.cover, *each) != WATER for each in way)


def call(deck: Deck, people: list[int], to_m: Point) -> None:
    for number, one in enumerate(deck.people):
        if number in people:
            one.called_by, one.goal_m = deck.aircraft, None if (one.x_m, one.y_m) == to_m else to_m
        elif one.called_by == deck.aircraft:
            one.called_by, one.goal_m = NOBODY, None


def come_aboard(deck: Deck, person: int, by: Literal["door", "hoist"]) -> None:
    one = deck.people[person]
    if one.where == "ground":
        deck.take_on(person, "aboard")
    one.where, one.came_by = "aboard", by
    deck.rig.moved += 1
    text = f"{deck.model.cast.people[person].name} is aboard {deck.flyer.name}"
    deck.events.append(Boarded(deck.state.tick, text, deck.aircraft, person, by))


def bound_here(deck: Deck, person: int, by_rope: bool) -> Bound | None:
    """A rope will do where a landing would, but not the other way about."""
    places = bound_for(deck.model, deck.state, person)
    fitting = (each for each in places if (not each.is_shelter if by_rope else not each.by_rope))
    return next((each for each in fitting if each.holds(deck.here, NEAR_M)), None)


def alight(deck: Deck, person: int, by: Literal["door", "rope"], at_m: Point) -> None:
    one, name = deck.people[person], deck.model.cast.people[person].name
    bound = bound_here(deck, person, by == "rope")
    deck.put_off(person, at_m)
    one.left_by, one.is_told_to_stay, one.delivered_to = by, bound is None, bound.name if bound else ""
    one.goal_m = _out_of_the_way_m(deck, at_m, bound)
    deck.rig.moved += 1
    text = f"{name} is out of {deck.flyer.name}"
    if bound:
        one.where = "safe" if bound.is_shelter else "ground"
        text = f"{name}{'’s body' if one.injury >= 1.0 else ''} is delivered to {bound.name}"
    deck.events.append(
        Alighted(deck.state.tick, text, deck.aircraft, person, by, one.delivered_to, one.health)
    )


def _out_of_the_way_m(deck: Deck, at_m: Point, bound: Bound | None) -> Point | None:
    """They fan out to each side, and go on into the place if they were put down outside it."""
    moved = deck.rig.moved
    spread_rad = _FAN_RAD * ((moved // 2) % _IN_A_FAN - 2)
    way_rad, out_m, from_m = (
        deck.now.heading_rad + (0.5 * PI + spread_rad) * (1 - 2 * (moved % 2)),
        _CLEAR_OF_IT_M,
        at_m,
    )
    if bound and not bound.is_shelter and not bound.holds(at_m, -_CLEAR_OF_IT_M):
        from_m, out_m = bound.place_m, _WELL_INSIDE * bound.radius_m
        way_rad = bearing(at_m[0] - from_m[0], at_m[1] - from_m[1]) + spread_rad * 2.0 / max(0.2 * out_m, 2.0)
    goal_m = from_m[0] + out_m * sin(way_rad), from_m[1] + out_m * cos(way_rad)
    return goal_m if from_m != at_m or is_dry_way(deck, at_m, goal_m) else None
