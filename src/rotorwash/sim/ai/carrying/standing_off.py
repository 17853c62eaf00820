"""When a transport keeps back for its escort to work, and where it waits."""

from itertools import pairwise

from rotorwash.base.scalar import blend
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.sim.ai.foes import Foe, foes_of
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.ai.weaponry import can_hurt, is_gunship
from rotorwash.sim.combat import status
from rotorwash.sim.external.people import worsening_per_s

# Rifles are left to the door gunners.
_HEAVY_FROM_M, _MARGIN_M = 800.0, 200.0
_PATIENCE_S = 420.0
_TIME_TO_SAVE_S = 540.0
_STANDS_OFF_M, _STEP_M = 2600.0, 300.0


def escorts_of(seat: Seat) -> list[Seat]:
    """The flight's other gunships that are free to fight."""
    cast, crews = seat.model.cast, seat.roster.crews
    return [
        Seat(seat.model, seat.state, seat.readings, each)
        for each in cast.flight
        if each != seat.aircraft and is_gunship(cast.flyers[each]) and status.is_alive(seat.state, each)
        if not crews[each].errand
    ]


def reasons_to_wait(seat: Seat, site: Point) -> list[Foe]:
    """The heavy weapons known to cover a site, while an escort can deal with them and there is time."""
    waited_s = (seat.state.tick - seat.crew.task.given_tick) / TICKS_PER_SECOND
    if seat.model.forces.at_peace or waited_s > _PATIENCE_S or _is_anyone_dying(seat):
        return []
    guns = [
        foe for foe in _on_the_ground(seat) if foe.reach_m > _HEAVY_FROM_M and foe.covers(*site, _MARGIN_M)
    ]
    escorts = escorts_of(seat) if guns else []
    return [gun for gun in guns if any(can_hurt(escort, gun.entity) for escort in escorts)]


def waiting_place_m(seat: Seat, danger: Point, orbit_m: float) -> Point:
    """Back along the route, at the first place where its orbit is out of all known reach."""
    foes, way = _on_the_ground(seat), [danger, *seat.model.plan.points_m[-2::-1]]
    for start, end in pairwise(way):
        steps = int(distance_m(start, end) / _STEP_M) + 1
        for step in range(1, steps + 1):
            place = blend(start[0], end[0], step / steps), blend(start[1], end[1], step / steps)
            is_covered = any(foe.covers(*place, orbit_m + _MARGIN_M) for foe in foes)
            if distance_m(place, danger) >= _STANDS_OFF_M and not is_covered:
                return place
    return way[-1]


def _on_the_ground(seat: Seat) -> list[Foe]:
    foes = [] if seat.model.forces.at_peace else foes_of(seat)
    return [foe for foe in foes if foe.entity >= len(seat.model.cast.flyers)]


def _is_anyone_dying(seat: Seat) -> bool:
    pairs = zip(seat.model.cast.people, seat.deck.people, strict=True)
    return any(
        one.injury < 1.0 <= one.injury + _TIME_TO_SAVE_S * worsening_per_s(character, one)
        for character, one in pairs
    )
