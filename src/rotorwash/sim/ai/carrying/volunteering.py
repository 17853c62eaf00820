"""With the AI in the lead, nobody gives orders to carry: each crew takes up what the objectives ask for.

An ally delivers what it has aboard, and fetches nothing.
"""

from collections.abc import Iterator

from rotorwash.base.units import TICKS_PER_DECISION
from rotorwash.content.missions.cast import Side
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.missions.terms import Carrying
from rotorwash.protocol.messages import PLAYER
from rotorwash.sim.ai.carrying.planning import FETCHING, GOING, PARTY_M, consign, search_areas
from rotorwash.sim.ai.carrying.standing_off import reasons_to_wait
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.ai.weaponry import is_gunship
from rotorwash.sim.external import bookings, hook
from rotorwash.sim.external.boarding import on_the_ground, place_of
from rotorwash.sim.external.step import has_any_to_carry
from rotorwash.sim.state.crews import Task
from rotorwash.sim.state.external import NOTHING

# A waypoint this near to the work only marks it.
_MARKS_IT_M = 700.0
_TRIES = 3


def volunteer(seat: Seat) -> None:
    """The nearest work, once the route has brought it as near to that as it will."""
    if not _is_idle(seat) or not has_any_to_carry(seat.state):
        return
    for duty, site in sorted(
        {*_for_those_aboard(seat), *_for_those_waiting(seat)}, key=lambda each: (seat.range_m(each[1]), each)
    ):
        task = consign(seat, duty, site)
        if isinstance(task, str) and seat.aircraft == PLAYER and seat.state.tick == TICKS_PER_DECISION:
            # It says once, at its first thought, why it leaves work to others.
            seat.say(f"{task}.", "report")
        if isinstance(task, str) or _has_given_up(seat, task) or _is_left_to_others(seat, duty, task):
            continue
        if duty == "lift" and not bookings.is_load_waiting(seat.model, seat.state, task.target):
            continue
        if _is_time(seat, site) and not reasons_to_wait(seat, site):
            task.is_owed = True
            seat.new_task(task)
            seat.say(f"{GOING[duty]}.", "acknowledged")
        return


def _is_idle(seat: Seat) -> bool:
    crew = seat.crew
    is_led = seat.state.crews.tactics.leads or seat.flyer.role == "ally"
    is_free = crew.task.duty in ("route", "formation") and not crew.task.is_owed and not crew.errand
    return (
        is_led and is_free and seat.flyer.side == Side.FRIENDLY and seat.state.tick >= crew.rests_until_tick
    )


def _has_given_up(seat: Seat, task: Task) -> bool:
    """After a few tries at its place, or at the place where its load would have to be set down."""
    bound = bookings.load_bound_for(seat.model, seat.state, task.target) if task.duty == "lift" else None
    return any(
        [distance_m(each, place) < PARTY_M for each in seat.crew.given_up_m].count(True) >= _TRIES
        for place in (task.points_m[-1], *([bound.place_m] if bound else ()))
    )


def _for_those_aboard(seat: Seat) -> Iterator[tuple[Carrying, Point]]:
    model, state, deck = seat.model, seat.state, seat.deck
    if deck.load != NOTHING and (bound := bookings.load_bound_for(model, state, deck.load)):
        yield "deliver", bound.place_m
    for person in deck.passengers:
        is_asked = any(
            each.kind not in ("pick_up", "hoist") for each in bookings.asked_of(model, state, person)
        )
        # A gunship does not fight with passengers, so it takes home those whom it has come by.
        is_by_chance = is_gunship(seat.flyer) and not any(
            person in each.people for each in model.scenario.objectives
        )
        if is_asked or is_by_chance:
            for bound in bookings.bound_for(model, state, person):
                yield "rope_down" if bound.by_rope else "drop_off", bound.place_m


def _for_those_waiting(seat: Seat) -> Iterator[tuple[Carrying, Point]]:
    model, state, deck = seat.model, seat.state, seat.deck
    if seat.aircraft not in model.cast.flight or deck.load != NOTHING:
        return
    yield from (("rescue", place) for place, _ in search_areas(seat))
    for objective, done in bookings.in_force(model, state):
        for load in objective.loads:
            if bookings.is_load_waiting(model, state, load):
                yield "lift", hook.place_of_load(state, load)
        waiting = (each for each in objective.people if each not in done and deck.people[each].is_known)
        first = next((each for each in waiting if bookings.is_waiting(model, state, each)), None)
        if first is None or (objective.kind == "rope_down" and not seat.flyer.equipment.fast_rope):
            continue
        if bookings.needs_the_hoist(model, state, first):
            yield "hoist", place_of(deck, first)
        else:
            yield "rescue" if objective.kind == "rescue" else "pick_up", place_of(deck, first)


def _is_left_to_others(seat: Seat, duty: Carrying, task: Task) -> bool:
    """To those who are on their way with room enough. The leader has the first choice."""
    if task.duty not in (*FETCHING, "lift"):
        return False
    site, crews = task.points_m[-1], seat.roster.crews
    others = [
        Seat(seat.model, seat.state, seat.readings, each)
        for each in seat.model.cast.flight
        if each != seat.aircraft and seat.readings[each].alive and not crews[each].errand
    ]
    going = [each for each in others if _is_going_to(each, duty, task, site)]
    if task.duty == "lift" or task.stage == "searching":
        return bool(going)
    party = on_the_ground(seat.deck, site, PARTY_M, is_ordered=False)
    for each in going:
        if not each.deck.rig.job:
            taken = each.deck.those_who_fit(party)
            party = [person for person in party if person not in taken]
    return not seat.deck.those_who_fit(party)


def _is_going_to(other: Seat, duty: Carrying, task: Task, site: Point) -> bool:
    its: Task | str = other.crew.task
    if other.aircraft == PLAYER and _is_idle(other) and other.deck.load == NOTHING:
        its = consign(other, duty, site)
        if isinstance(its, Task) and _has_given_up(other, its):
            return False
    if isinstance(its, str) or task.duty == "lift":
        return not isinstance(its, str) and its.duty == "lift" and its.target == task.target
    return its.duty in FETCHING and distance_m(its.points_m[-1], site) < PARTY_M


def _is_time(seat: Seat, site: Point) -> bool:
    if seat.flyer.role == "wingman" and seat.has_leader_withdrawn:
        return True
    guide = PLAYER if seat.flyer.role == "wingman" else seat.aircraft
    ahead = seat.model.cast.flyers[guide].route[seat.state.mission.progress[guide].waypoint : -1]
    return not any(_MARKS_IT_M < distance_m(each[1:3], site) < seat.range_m(site) for each in ahead)
