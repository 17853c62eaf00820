"""People board a landed aircraft and leave it, one at a time."""

from rotorwash.base.trig import cos, sin
from rotorwash.base.units import TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.content.missions.places import Point
from rotorwash.sim.external.boarding import (
    alight,
    bound_here,
    call,
    come_aboard,
    is_dry_way,
    on_the_ground,
    place_of,
)
from rotorwash.sim.external.bookings import NEAR_M, needs_the_hoist
from rotorwash.sim.external.deck import WITHIN_M, Deck

_STEPS_THROUGH_S, _IS_LIFTED_THROUGH_S = 1.5, 6.0
_DOOR_M = 2.5
_DOOR_MOVES_M = 2.0


def could_board(deck: Deck, is_ordered: bool) -> list[int]:
    near = on_the_ground(deck, deck.here, WITHIN_M if is_ordered else NEAR_M, is_ordered)
    return [each for each in near if not needs_the_hoist(deck.model, deck.state, each)]


def would_board(deck: Deck, is_ordered: bool) -> list[int]:
    near = could_board(deck, is_ordered)
    return deck.those_who_fit(each for each in near if is_dry_way(deck, place_of(deck, each), deck.here))


def bound_to_leave(deck: Deck) -> list[int]:
    return [each for each in deck.passengers if bound_here(deck, each, by_rope=False)]


def why_not_pick_up(deck: Deck) -> str:
    if not (near := could_board(deck, is_ordered=True)):
        if on_the_ground(deck, deck.here, WITHIN_M, is_ordered=True):
            return "those here can be reached only with a hoist"
        return f"there is nobody to pick up within {WITHIN_M:.0f} m"
    if not deck.those_who_fit(near):
        return deck.why_no_room(near[0], [])
    return "there is water between you and them" if deck.is_at_rest and not would_board(deck, True) else ""


def why_not_drop_off(deck: Deck) -> str:
    return "" if deck.passengers else "there are no passengers aboard"


def pick_up(deck: Deck) -> None:
    if not _is_open(deck):
        return
    rig, door_m = deck.rig, _door_m(deck)
    coming = [n for n, each in enumerate(deck.people) if each.called_by == deck.aircraft]
    if not coming or not rig.spot_m or deck.range_m(rig.spot_m) > _DOOR_M + _DOOR_MOVES_M:
        # Once some are aboard, an order has been met, and only those who want a lift still come.
        coming, rig.spot_m = would_board(deck, rig.is_ordered and not rig.moved), door_m
        call(deck, coming, door_m)
    if not coming:
        left = could_board(deck, is_ordered=False)
        why = deck.why_no_room(left[0], []) if left else ""
        more = f"; {len(left)} left behind, as {why}" if why else ""
        deck.end_job("finished", f"{rig.moved} picked up{more}")
    elif there := [each for each in coming if deck.people[each].goal_m is None]:
        if deck.why_no_room(there[0], []):
            rig.spot_m = None
        elif _is_through(deck, there[0]):
            come_aboard(deck, there[0], "door")


def drop_off(deck: Deck) -> None:
    """Those who are bound here leave. If none is, an order puts everyone off."""
    if not _is_open(deck):
        return
    rig, leaving = deck.rig, bound_to_leave(deck)
    if leaving:
        rig.is_ordered = False
    elif rig.is_ordered:
        leaving = deck.passengers
    if not leaving:
        deck.end_job("finished", f"{rig.moved} dropped off")
    elif _is_through(deck, leaving[0]):
        alight(deck, leaving[0], "door", _door_m(deck))


def _is_open(deck: Deck) -> bool:
    """An order waits for the landing. Lifting off again ends the job."""
    if deck.is_at_rest:
        deck.rig.has_begun = True
    elif deck.rig.has_begun and not deck.now.on_ground:
        deck.end_job("stopped", f"doors shut, with {deck.rig.moved} through them")
        return False
    return deck.is_at_rest


def _is_through(deck: Deck, person: int) -> bool:
    rig = deck.rig
    rig.worked_ticks += TICKS_PER_DECISION
    takes_s = _IS_LIFTED_THROUGH_S if deck.people[person].is_lying else _STEPS_THROUGH_S
    if rig.worked_ticks < takes_s * TICKS_PER_SECOND:
        return False
    rig.worked_ticks = 0
    return True


def _door_m(deck: Deck) -> Point:
    """On the right side, abreast of the mast."""
    heading_rad = deck.now.heading_rad
    return deck.here[0] + _DOOR_M * cos(heading_rad), deck.here[1] - _DOOR_M * sin(heading_rad)
