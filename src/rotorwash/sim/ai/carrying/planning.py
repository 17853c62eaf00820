"""Turns an order to carry into a task: for whom or what, and where. If there can be none, it says why."""

from collections.abc import Callable, Iterator

from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.missions.terms import Carrying
from rotorwash.content.theatres.ground import height_at
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.external import bookings, hook, jobs
from rotorwash.sim.external.boarding import on_the_ground, place_of
from rotorwash.sim.external.deck import WITHIN_M
from rotorwash.sim.state.crews import Task
from rotorwash.sim.state.external import NOTHING

PARTY_M = 160.0
"""Those this near to one another are fetched together."""
FETCHING = ("pick_up", "hoist", "rescue")
GOING: dict[Carrying, str] = {
    "pick_up": "Going in to pick them up",
    "hoist": "Going in with the hoist",
    "rescue": "Going to the rescue",
    "drop_off": "Going in to land them",
    "rope_down": "Going in with the rope",
    "lift": "Going for the load",
    "deliver": "Taking the load in",
}
_ANYWHERE_M, _POINTED_AT_M = 1e9, 30.0


def consign(seat: Seat, duty: Carrying, at: Point | None) -> Task | str:
    if duty in ("hoist", "rope_down", "lift") and seat.is_weak and seat.deck.load == NOTHING:
        return _lacks_the_gear(seat, duty) or "I am too heavy to hover"
    made = _lacks_the_gear(seat, duty) or _PLANS[duty](seat, duty, at)
    return made[0].upper() + made[1:] if isinstance(made, str) else made


def places_bound_for(seat: Seat) -> Iterator[bookings.Bound]:
    """Of those aboard."""
    for each in seat.deck.passengers:
        yield from bookings.bound_for(seat.model, seat.state, each)


def to_be_saved(seat: Seat, around: Point, within_m: float) -> list[int]:
    """Those who are known, and wait to be taken to a hospital or a base."""
    waiting = on_the_ground(seat.deck, around, within_m, is_ordered=False)
    return [
        each
        for each in waiting
        if any(p.is_shelter for p in bookings.bound_for(seat.model, seat.state, each))
    ]


def search_areas(seat: Seat) -> Iterator[tuple[Point, float]]:
    people = seat.deck.people
    for objective, _ in bookings.in_force(seat.model, seat.state):
        if (
            objective.place_m
            and objective.radius_m
            and not all(people[each].is_known for each in objective.people)
        ):
            yield objective.place_m, objective.radius_m


def _lacks_the_gear(seat: Seat, duty: Carrying) -> str:
    fitted, name = seat.flyer.equipment, seat.flyer.aircraft.name
    gear, what = {
        "hoist": (fitted.hoist, "hoist"),
        "rope_down": (fitted.fast_rope, "fast rope"),
        "lift": (fitted.hook, "cargo hook"),
        "deliver": (fitted.hook, "cargo hook"),
    }.get(duty, (fitted.cabin.seats or fitted.cabin.litters, "seats for passengers"))
    return "" if gear else f"The {name} has no {what}"


def _to_fetch(seat: Seat, duty: Carrying, at: Point | None) -> Task | str:
    deck, around = seat.deck, at or seat.here
    people = on_the_ground(deck, around, WITHIN_M if at else _ANYWHERE_M, is_ordered=bool(at))
    people = people or on_the_ground(deck, around, WITHIN_M, is_ordered=True)
    if not people:
        return "there is nobody there" if at else "nobody is waiting"
    if duty == "pick_up":
        people = [each for each in people if not bookings.needs_the_hoist(seat.model, seat.state, each)]
    return _for_the_nearest(seat, duty, people, around) if people else "they can be reached only with a hoist"


def _for_the_nearest(seat: Seat, duty: Carrying, people: list[int], around: Point) -> Task | str:
    deck = seat.deck
    if not (fitting := [each for each in people if not deck.why_no_room(each, [])]):
        return deck.why_no_room(people[0], [])
    if duty == "hoist" and deck.load != NOTHING:
        return "there is a load on the hook"
    return Task(
        duty, [min((place_of(deck, each) for each in fitting), key=lambda each: distance_m(each, around))]
    )


def _to_rescue(seat: Seat, duty: Carrying, at: Point | None) -> Task | str:
    around = at or seat.here
    if people := to_be_saved(seat, around, WITHIN_M if at else _ANYWHERE_M):
        return _for_the_nearest(seat, duty, people, around)
    if not any(seat.deck.room()):
        return "the cabin is full"
    if centre := at or min((place for place, _ in search_areas(seat)), key=seat.range_m, default=None):
        return Task(duty, [centre], stage="searching")
    return "nobody is waiting for rescue; give me a place to search"


def _to_bring(seat: Seat, duty: Carrying, at: Point | None) -> Task | str:
    if why := jobs.why_not(seat.deck, "rope_down" if duty == "rope_down" else "drop_off"):
        return why
    places = (each for each in places_bound_for(seat) if not (each.is_shelter and duty == "rope_down"))
    return Task(
        duty, [at or min((each.place_m for each in places), key=seat.range_m, default=seat.stopping_place)]
    )


def _to_lift(seat: Seat, duty: Carrying, at: Point | None) -> Task | str:
    deck, state = seat.deck, seat.state
    if why := hook.why_no_hook(deck):
        return why
    claimed = [
        each.task.target for each in seat.roster.crews if each.task.duty == "lift" and each is not seat.crew
    ]
    loads = hook.loads_near(deck, at or seat.here, WITHIN_M if at else _ANYWHERE_M)
    berths = state.external.manifest.berths
    # What has been delivered is left alone, unless it is wanted again or pointed at.
    loads = [
        each
        for each in loads
        if not berths[each].delivered_to
        or bookings.is_load_waiting(seat.model, state, each)
        or (at and distance_m(at, hook.place_of_load(state, each)) < _POINTED_AT_M)
    ]
    if not (loads := [each for each in loads if each not in claimed]):
        return "there is no load for me there" if at else "there is no load for me"
    wanted = [each for each in loads if at or bookings.is_load_waiting(seat.model, state, each)] or loads
    load = next((each for each in wanted if not why_too_heavy(seat, each)), wanted[0])
    return why_too_heavy(seat, load) or Task(duty, [hook.place_of_load(state, load)], target=load)


def why_too_heavy(seat: Seat, load: int) -> str:
    """To lift where it stands, or to hover with where it is bound."""
    bound = bookings.load_bound_for(seat.model, seat.state, load)
    there = bound and hook.why_too_heavy(seat.deck, load, height_at(seat.model.ground, *bound.place_m))
    return hook.why_too_heavy(seat.deck, load) or there or ""


def _to_deliver(seat: Seat, duty: Carrying, at: Point | None) -> Task | str:
    if why := jobs.why_not(seat.deck, "deliver"):
        return why
    bound = bookings.load_bound_for(seat.model, seat.state, seat.deck.load)
    return Task(duty, [at or (bound.place_m if bound else seat.stopping_place)])


_PLANS: dict[Carrying, Callable[[Seat, Carrying, Point | None], Task | str]] = {
    "pick_up": _to_fetch,
    "hoist": _to_fetch,
    "rescue": _to_rescue,
    "drop_off": _to_bring,
    "rope_down": _to_bring,
    "lift": _to_lift,
    "deliver": _to_deliver,
}
