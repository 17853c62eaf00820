"""When a transport keeps back for its escort to work, and where it waits."""

from rotorwash.base.scalar import blend
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.missions.cast import Flyer
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.sim.ai.picture import foes_of
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.ai.weaponry import can_hurt
from rotorwash.sim.combat import status
from rotorwash.sim.external.people import worsening_per_s

# Rifles are left to the door gunners.
_HEAVY_FROM_M, _MARGIN_M = 800.0, 200.0
_PATIENCE_S = 420.0
_TIME_TO_SAVE_S = 540.0
_STANDS_OFF_M = 3000.0


def is_gunship(flyer: Flyer) -> bool:
    return any(abs(each.facing_rad) < 1.0 for each in flyer.profile.stores)


def escorts_of(seat: Seat) -> list[Seat]:
    """The flight's other gunships that are free to fight."""
    cast, crews = seat.model.cast, seat.roster.crews
    return [
        Seat(seat.model, seat.state, seat.readings, each)
        for each in cast.flight
        if each != seat.aircraft and is_gunship(cast.flyers[each]) and status.is_alive(seat.state, each)
        if not crews[each].errand
    ]


def should_wait(seat: Seat, site: Point) -> bool:
    """While a heavy weapon is known to cover the site, an escort can deal with it, and there is time."""
    waited_s = (seat.state.tick - seat.crew.task.given_tick) / TICKS_PER_SECOND
    if seat.model.forces.at_peace or waited_s > _PATIENCE_S or _is_anyone_dying(seat):
        return False
    guns = [
        foe.entity
        for foe in foes_of(seat)
        if foe.entity >= len(seat.model.cast.flyers) and foe.reach_m > _HEAVY_FROM_M
        if foe.covers(*site, _MARGIN_M)
    ]
    return bool(guns) and any(can_hurt(escort, gun) for escort in escorts_of(seat) for gun in guns)


def waiting_place_m(seat: Seat, danger: Point) -> Point:
    """Back toward the route's last waypoint, and near enough for the escort to go ahead from."""
    route = seat.model.plan.route
    refuge = route[max(len(route) - 2, 0)][1:3]
    if distance_m(refuge, danger) < 0.7 * _STANDS_OFF_M:
        refuge = route[-1][1:3]
    share = _STANDS_OFF_M / max(distance_m(refuge, danger), _STANDS_OFF_M)
    return blend(danger[0], refuge[0], share), blend(danger[1], refuge[1], share)


def _is_anyone_dying(seat: Seat) -> bool:
    pairs = zip(seat.model.cast.people, seat.deck.people, strict=True)
    return any(
        one.injury < 1.0 <= one.injury + _TIME_TO_SAVE_S * worsening_per_s(character, one)
        for character, one in pairs
    )
