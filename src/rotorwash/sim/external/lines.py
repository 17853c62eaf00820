"""The hoist and the fast rope. Each hangs straight down, and takes one person at a time.

Outside the gate the line stands still. If the aircraft stays outside it, or flies off, the line is brought in
with whoever is on it.
"""

from collections.abc import Iterator

from rotorwash.base.units import DECISION_S, TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.scenery.scenery import WATER, cover_at
from rotorwash.content.techref.lifting import FastRope, Hoist
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.frame import HoverUnmet
from rotorwash.sim.external.boarding import alight, bound_here, call, come_aboard, on_the_ground, place_of
from rotorwash.sim.external.bookings import NEAR_M, bound_for
from rotorwash.sim.external.deck import WITHIN_M, Deck
from rotorwash.sim.external.spots import hover_spots
from rotorwash.sim.state.external import NOTHING

REACH_M = 6.0
# A spot must leave a pilot this much height to hover in, under the gate.
_HEADROOM_M = 4.0
_STRAPS_ON_S, _LITTER_HOOKS_ON_S, _TAKES_THE_ROPE_S = 4.0, 9.0, 1.0
_ROPE_FALLS_MPS, _ROPE_IS_HAULED_MPS = 9.0, 3.0
_PATIENCE_S, _FLYING_OFF_MPS = 10.0, 4.0
_GATHERS_FROM_M = 160.0


def line_of(deck: Deck) -> Hoist | FastRope | None:
    job, equipment = deck.rig.job, deck.flyer.equipment
    return equipment.hoist if job == "hoist" else equipment.fast_rope if job == "rope_down" else None


def highest_m(deck: Deck, line: Hoist | FastRope) -> float:
    """The gate, or the height from which the line just reaches the ground if that is less."""
    over_gear_m = _drop_m(deck, line) - deck.now.agl_m
    length_m = line.cable_m if isinstance(line, Hoist) else line.length_m
    return min(float(deck.state.pilots[deck.aircraft].gate_m), length_m - over_gear_m)


def spots_for(deck: Deck, around: Point, line: Hoist | FastRope) -> Iterator[Point]:
    return hover_spots(deck, around, highest_m(deck, line) - _HEADROOM_M, may_be_wet=isinstance(line, Hoist))


def would_ride_up(deck: Deck, around: Point, within_m: float, is_ordered: bool) -> list[int]:
    hoist, cast = deck.flyer.equipment.hoist, deck.model.cast.people
    near = on_the_ground(deck, around, within_m, is_ordered)
    return deck.those_who_fit(each for each in near if hoist and cast[each].mass_kg <= hoist.greatest_kg)


def would_slide_down(deck: Deck) -> list[int]:
    return [
        each
        for each in deck.passengers
        if not deck.people[each].is_lying and not deck.people[each].has_litter
    ]


def why_not_hoist(deck: Deck) -> str:
    if not (hoist := deck.flyer.equipment.hoist):
        return f"the {deck.flyer.aircraft.name} has no hoist"
    if not (near := on_the_ground(deck, deck.here, WITHIN_M, is_ordered=True)):
        return f"there is nobody to hoist within {WITHIN_M:.0f} m"
    if not would_ride_up(deck, deck.here, WITHIN_M, is_ordered=True):
        one = deck.model.cast.people[near[0]]
        too_heavy = (
            f"{one.name} weighs {one.mass_kg:,.0f} kg, and the hoist takes {hoist.greatest_kg:,.0f} kg"
        )
        return deck.why_no_room(near[0], []) or too_heavy
    return _why_not_now(deck)


def why_not_rope_down(deck: Deck) -> str:
    if not deck.flyer.equipment.fast_rope:
        return f"the {deck.flyer.aircraft.name} has no fast rope"
    if not would_slide_down(deck):
        return "nobody aboard is fit for the rope" if deck.passengers else "there are no passengers aboard"
    return _why_not_now(deck)


def begin_hoist(deck: Deck) -> None:
    hoist = deck.flyer.equipment.hoist
    assert hoist
    nearest = min(
        (place_of(deck, each) for each in would_ride_up(deck, deck.here, WITHIN_M, True)), key=deck.range_m
    )
    deck.rig.spot_m, deck.rig.reach_m = next(spots_for(deck, nearest, hoist), nearest), REACH_M
    call(deck, would_ride_up(deck, deck.rig.spot_m, _GATHERS_FROM_M, is_ordered=True), deck.rig.spot_m)


def begin_rope_down(deck: Deck) -> None:
    """Where they are bound, if that is near. Otherwise they go down wherever the pilot hovers."""
    places = (place for each in would_slide_down(deck) for place in bound_for(deck.model, deck.state, each))
    bound = next((each for each in places if not each.is_shelter and each.holds(deck.here, WITHIN_M)), None)
    if bound and not bound.holds(deck.here, NEAR_M):
        deck.rig.spot_m, deck.rig.reach_m = bound.place_m, bound.radius_m + NEAR_M


def hoist(deck: Deck) -> None:
    rig, winch = deck.rig, deck.flyer.equipment.hoist
    assert winch and rig.spot_m
    may_work, step_m = _may_work(deck, winch), winch.speed_mps * DECISION_S
    coming = [n for n, each in enumerate(deck.people) if each.called_by == deck.aircraft]
    if rig.subject != NOTHING or not coming or _must_recover(deck):
        rig.line_m = max(rig.line_m - step_m * (may_work or _must_recover(deck) or not coming), 0.0)
        if rig.line_m == 0.0:
            _take_in(deck, coming)
    elif may_work:
        drop_m = _drop_m(deck, winch)
        rig.line_m = min(rig.line_m + step_m, drop_m)
        there = [each for each in coming if deck.people[each].goal_m is None]
        if there and rig.line_m > drop_m - 1.0:
            _hook_on(deck, there[0])


def rope_down(deck: Deck) -> None:
    rig, rope = deck.rig, deck.flyer.equipment.fast_rope
    assert rope
    may_work, drop_m = _may_work(deck, rope), _drop_m(deck, rope)
    queue = _queue_for_the_rope(deck)
    if may_work and not rig.spot_m:
        # The job now belongs to this place, so that it lapses, and is not taken up at the next hover.
        rig.spot_m, rig.reach_m = deck.here, NEAR_M
    if _must_recover(deck) or not queue:
        rig.line_m = max(rig.line_m - _ROPE_IS_HAULED_MPS * DECISION_S, 0.0)
        rig.slid_m = min(rig.slid_m, rig.line_m)
        if rig.line_m == 0.0:
            _take_in(deck, queue)
    elif may_work and rig.line_m < drop_m - 1.0:
        rig.line_m = min(rig.line_m + _ROPE_FALLS_MPS * DECISION_S, drop_m)
    elif may_work and rig.subject == NOTHING:
        if _has_worked(deck, _TAKES_THE_ROPE_S):
            rig.subject, rig.slid_m, deck.people[queue[0]].where = queue[0], 0.0, "rope"
    elif may_work:
        rig.line_m, rig.slid_m = drop_m, rig.slid_m + rope.speed_mps * DECISION_S
        if rig.slid_m >= drop_m:
            alight(deck, rig.subject, "rope", deck.point_m(rope.place)[:2])
            rig.subject, rig.slid_m = NOTHING, 0.0


def _why_not_now(deck: Deck) -> str:
    return "there is a load on the hook" if deck.load != NOTHING else ""


def _drop_m(deck: Deck, line: Hoist | FastRope) -> float:
    top_m = deck.point_m(line.place)
    return max(top_m.z - height_at(deck.model.ground, top_m.x, top_m.y), 0.0)


def _may_work(deck: Deck, line: Hoist | FastRope) -> bool:
    rig, unmet = deck.rig, deck.now.hover_unmet
    if deck.now.agl_m > highest_m(deck, line):
        unmet |= HoverUnmet.TOO_HIGH.value
    is_over_water = isinstance(line, FastRope) and cover_at(deck.model.scenery.cover, *deck.here) == WATER
    if is_over_water or (rig.spot_m and distance_m(deck.here, rig.spot_m) > rig.reach_m):
        unmet |= HoverUnmet.OFF_THE_SPOT.value
    rig.paused_ticks = rig.paused_ticks + TICKS_PER_DECISION if unmet else 0
    return deck.pass_gate(unmet)


def _must_recover(deck: Deck) -> bool:
    is_leaving = deck.now.ground_speed_mps > _FLYING_OFF_MPS or deck.now.on_ground
    return bool(deck.rig.is_stopping or is_leaving or deck.rig.paused_ticks > _PATIENCE_S * TICKS_PER_SECOND)


def _queue_for_the_rope(deck: Deck) -> list[int]:
    """Those who are bound here. If none is, everyone who is fit."""
    fit = would_slide_down(deck)
    if bound := [each for each in fit if bound_here(deck, each, by_rope=True)]:
        deck.rig.is_ordered = False
    queue = bound or (fit if deck.rig.is_ordered else [])
    return queue if deck.rig.subject == NOTHING else [deck.rig.subject]


def _has_worked(deck: Deck, seconds: float) -> bool:
    deck.rig.worked_ticks += TICKS_PER_DECISION
    if is_done := deck.rig.worked_ticks >= seconds * TICKS_PER_SECOND:
        deck.rig.worked_ticks = 0
    return is_done


def _hook_on(deck: Deck, person: int) -> None:
    one = deck.people[person]
    if deck.why_no_room(person, []):
        # It has come to need a litter since it was called.
        call(deck, would_ride_up(deck, (one.x_m, one.y_m), _GATHERS_FROM_M, False), (one.x_m, one.y_m))
    elif _has_worked(deck, _LITTER_HOOKS_ON_S if one.is_lying else _STRAPS_ON_S):
        deck.take_on(person, "hoist")
        deck.rig.subject = person


def _take_in(deck: Deck, still_to_go: list[int]) -> None:
    """The line is all the way in."""
    rig = deck.rig
    if rig.subject != NOTHING and rig.job == "hoist":
        come_aboard(deck, rig.subject, "hoist")
    elif rig.subject != NOTHING:
        deck.people[rig.subject].where = "aboard"
    rig.subject, rig.worked_ticks = NOTHING, 0
    done = f"{rig.moved} {'hoisted' if rig.job == 'hoist' else 'roped down'}"
    if not still_to_go:
        deck.end_job("finished", done)
    elif rig.is_stopping or (rig.has_begun and deck.is_at_rest):
        # After a landing the doors take over.
        deck.end_job("stopped", f"the line is in, with {done}")
