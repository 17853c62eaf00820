"""The AI in the player's seat: what the objectives ask for, and where to go for it.

It goes by the briefing, which gives places and routes, and by its side's contacts.
"""

from typing import NamedTuple

from rotorwash.base.trig import bearing, cos, sin
from rotorwash.content.missions.cast import Flyer, Side
from rotorwash.content.missions.objectives import Objective
from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.missions.terms import BOUND_FOR_A_PLACE, CARRYING
from rotorwash.protocol.messages import PLAYER
from rotorwash.sim.ai import goals
from rotorwash.sim.ai.carrying.standing_off import escorts_of, reasons_to_wait, waiting_place_m
from rotorwash.sim.ai.foes import foes_of, has_moved_on
from rotorwash.sim.ai.formation import leading_speed_mps
from rotorwash.sim.ai.landing import land_near
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.ai.weaponry import choose_weapon, is_gunship, when_full
from rotorwash.sim.combat import status
from rotorwash.sim.combat.assembly import HOSTILE, quarry_of
from rotorwash.sim.external.step import has_any_to_carry
from rotorwash.sim.model import Model
from rotorwash.sim.state.helms import Goal
from rotorwash.sim.state.state import State

_SEARCH_MPS, _SEARCH_M, _SEARCH_HIGHER_M, _SEARCHED_M = 38.0, 60.0, 50.0, 350.0
_WATCH_M, _WATCH_MPS, _WATCH_HEIGHT_M = 600.0, 32.0, 70.0
_COVERS_FROM_M = 1200.0


class Aims(NamedTuple):
    quarry: frozenset[int] = frozenset()
    wards_m: tuple[Point, ...] = ()
    """Where those that it protects are."""
    is_open: bool = False
    """There is more to do than to go home."""
    is_urgent: bool = False
    """The route has been flown, so only the objectives say where to go."""
    fleeting: frozenset[int] = frozenset()
    """The quarry that will get away."""
    sites_m: tuple[Point, ...] = ()
    """Where transports must hover or land."""


def aims_of(seat: Seat) -> Aims:
    if seat.flyer.side != Side.FRIENDLY:
        return Aims(is_open=True)
    quarry: set[int] = set()
    wards_m: list[Point] = []
    objectives = objectives_in_hand(seat.model, seat.state)
    for each in objectives:
        quarry.update(quarry_of(each))
        if each.kind in ("escort", "defend"):
            wards_m.append(_ward_m(seat, each))
    is_flown = seat.state.mission.progress[PLAYER].waypoint == len(seat.model.plan.route) - 1
    fleeting = frozenset(
        entity for each in objectives if each.kind == "intercept" for entity in each.entities
    )
    is_open = any(each.kind != "land" for each in objectives)
    sites_m = tuple(site for each in objectives if each.kind in CARRYING for site in _sites_m(seat, each))
    return Aims(frozenset(quarry), tuple(wards_m), is_open, is_flown, fleeting, sites_m)


def lead_on(seat: Seat) -> Goal | None:
    """Once the route has only its landing left: on to the first objective that is still open."""
    if seat.now.waypoint < len(seat.flyer.route) - 1:
        return _hold_short(seat) or _turn_for_home(seat)
    # A defence that lasts to the end needs no one to wait on it.
    for objective in sorted(
        objectives_in_hand(seat.model, seat.state),
        key=lambda each: (each.kind == "land", each.lasts_to_the_end),
    ):
        if goal := _serve(seat, objective):
            return goal._replace(speed_mps=leading_speed_mps(seat, goal.speed_mps))
    return None


def carry_on(seat: Seat) -> Goal | None:
    """A wingman whose leader has withdrawn seeks the objectives itself, and follows it home after that."""
    task = seat.crew.task
    if task.duty != "formation" or task.is_owed or seat.crew.errand:
        return None
    for objective in objectives_in_hand(seat.model, seat.state):
        if objective.kind != "land" and (goal := _serve(seat, objective)):
            task.place_m = task.gate_m = None
            return goal
    return None


def cover_the_leader(seat: Seat) -> Goal | None:
    """A gunship circles a leader who is at work in the field, and does not hover or land beside it."""
    task, leaders = seat.crew.task, seat.roster.crews[PLAYER].task
    if task.duty != "formation" or task.is_owed or seat.crew.errand or not has_any_to_carry(seat.state):
        return None
    if seat.model.forces.at_peace or not is_gunship(seat.flyer) or not status.is_alive(seat.state, PLAYER):
        return None
    place_m = status.position_of(seat.state, PLAYER)[:2]
    is_coming_in = leaders.duty in CARRYING and distance_m(leaders.points_m[-1], place_m) < _COVERS_FROM_M
    if not is_coming_in and not seat.state.external.manifest.rigs[PLAYER].job:
        return None
    homes = (pad[1:3] for pad in seat.model.plan.pads if pad.rearms or pad.is_hospital)
    if any(distance_m(each, place_m) < 1.25 * _COVERS_FROM_M for each in homes):
        return None
    task.place_m = None
    return _circle(seat, place_m)


def _hold_short(seat: Seat) -> Goal | None:
    """A transport does not follow its route in under the guns that it is waiting to have silenced."""
    if is_gunship(seat.flyer) or not has_any_to_carry(seat.state):
        return None
    for site in aims_of(seat).sites_m:
        if any(gun.covers(*seat.here, 2.0 * _WATCH_M) for gun in reasons_to_wait(seat, site)):
            return _circle(seat, waiting_place_m(seat, site, _WATCH_M))
    return None


def _turn_for_home(seat: Seat) -> Goal | None:
    """With the work done, what is left of the route is flown only where it leads homeward."""
    home, objectives = seat.flyer.route[-1], seat.model.scenario.objectives
    if not any(each.kind in (*HOSTILE, *CARRYING) for each in objectives) or aims_of(seat).is_open:
        return None
    if distance_m(seat.flyer.route[seat.now.waypoint][1:3], home[1:3]) < seat.range_m(home[1:3]):
        return None
    return land_near(seat, seat.crew.task, home[1:3], leading_speed_mps(seat, home.speed_mps), home.height_m)


def objectives_in_hand(model: Model, state: State) -> list[Objective]:
    """The primary ones that are open, and wait for no other."""
    standings = state.mission.standings
    pairs = zip(model.scenario.objectives, standings, strict=True)
    return [
        each
        for each, standing in pairs
        if standing == "open"
        and each.primary
        and all(standings[first] in ("met", "hidden") for first in each.after)
    ]


def _serve(seat: Seat, objective: Objective) -> Goal | None:
    is_ours = seat.aircraft in objective.entities and objective.place_m
    if objective.kind == "land":
        is_elsewhere = is_ours and objective.place_m != seat.flyer.route[-1][1:3]
        return goals.land_on(objective.place_m) if objective.place_m and is_elsewhere else None
    if objective.kind == "reach":
        skyline = seat.model.scenery.skyline
        return (
            goals.hover_over(skyline, objective.place_m, goals.LOW_M)
            if objective.place_m and is_ours
            else None
        )
    if objective.kind in ("escort", "defend"):
        return _circle(seat, _ward_m(seat, objective))
    if objective.kind in CARRYING:
        is_resting = seat.state.tick < seat.crew.rests_until_tick
        hot = next(
            (each for each in _sites_m(seat, objective) if is_resting or reasons_to_wait(seat, each)), None
        )
        return _circle(seat, waiting_place_m(seat, hot, _WATCH_M)) if hot else _cover_the_work(seat)
    if objective.kind in HOSTILE and not _could_anyone_destroy(seat, objective):
        return None
    return _leave_it_to_the_escort(seat, objective) or _search(seat, objective)


def _could_anyone_destroy(seat: Seat, objective: Objective) -> bool:
    """Any that is left of its targets. It counts on each friend that is not crippled to rearm."""
    model, state = seat.model, seat.state
    for index, flyer in enumerate(model.cast.flyers):
        is_able = status.is_alive(state, index) and seat.roster.crews[index].need != "damage"
        if is_able and flyer.side == Side.FRIENDLY:
            friend = Seat(model, state, seat.readings, index)
            full = when_full(friend, flyer.profile.stores)
            left = (
                each for each in objective.entities if not status.is_known_destroyed(state, flyer.side, each)
            )
            if any(choose_weapon(friend, full, each, 0.0) for each in left):
                return True
    return False


def _sites_m(seat: Seat, objective: Objective) -> list[Point]:
    """Where an objective's people wait or are sought, and where they or its loads are bound."""
    people = seat.state.external.manifest.people
    waiting = (one for each in objective.people if (one := people[each]).where == "ground" and one.is_known)
    first = next((one for one in waiting if not one.delivered_to), None)
    is_searching = not all(people[each].is_known for each in objective.people)
    is_bound = objective.kind in BOUND_FOR_A_PLACE or is_searching
    return [
        *([(first.x_m, first.y_m)] if first else []),
        *([objective.place_m] if objective.place_m and is_bound else []),
    ]


def _leave_it_to_the_escort(seat: Seat, objective: Objective) -> Goal | None:
    """A transport does not go over an enemy whose place is known."""
    if objective.kind not in HOSTILE or is_gunship(seat.flyer) or not has_any_to_carry(seat.state):
        return None
    known = [
        foe.place_m[:2]
        for foe in foes_of(seat)
        if foe.entity in objective.entities and not has_moved_on(seat, foe)
    ]
    return _circle(seat, waiting_place_m(seat, known[0], _WATCH_M)) if known and escorts_of(seat) else None


def _cover_the_work(seat: Seat) -> Goal | None:
    """It stays over a wingman who is doing the carrying, until that one is nearly home."""
    for wingman in seat.model.cast.flight[1:]:
        if seat.roster.crews[wingman].task.duty in CARRYING and status.is_alive(seat.state, wingman):
            place_m = status.position_of(seat.state, wingman)[:2]
            if distance_m(place_m, seat.flyer.route[-1][1:3]) > 3.0 * _WATCH_M:
                return _circle(seat, place_m)
    return None


def _ward_m(seat: Seat, objective: Objective) -> Point:
    living = (each for each in objective.entities if status.is_alive(seat.state, each))
    first = next((each for each in living if not status.has_arrived(seat.state, each)), None)
    return (objective.place_m or seat.here) if first is None else status.position_of(seat.state, first)[:2]


def _circle(seat: Seat, centre: Point) -> Goal:
    def round_by(angle_rad: float) -> Point:
        way_rad = bearing(seat.here[0] - centre[0], seat.here[1] - centre[1]) + angle_rad
        return centre[0] + _WATCH_M * sin(way_rad), centre[1] + _WATCH_M * cos(way_rad)

    speed_mps = _WATCH_MPS if seat.range_m(centre) < 3.0 * _WATCH_M else goals.CRUISE_MPS
    return goals.fly_through(round_by(0.9), speed_mps, _WATCH_HEIGHT_M, round_by(1.8), _WATCH_M)


def _search(seat: Seat, objective: Objective) -> Goal | None:
    """Over each place where one that is left might be, and higher each time round."""
    state, tactics = seat.state, seat.state.crews.tactics
    places: list[Point] = []
    for entity in objective.entities:
        member = seat.model.cast.entities[entity]
        is_done = status.has_been_seen if objective.kind == "reconnoitre" else status.is_known_destroyed
        if is_done(state, Side.FRIENDLY, entity):
            continue
        route = [each[1:3] for each in member.route] if isinstance(member, Flyer) else list(member.route_m)
        if status.is_known(state, Side.FRIENDLY, entity):
            places.append(status.last_known(state, Side.FRIENDLY, entity)[:2])
        # Going up a route from its end meets whoever is coming down it.
        places += [*route[:: -max(len(route) // 5, 1)], (member.x_m, member.y_m)]
        if len(places) > 8:
            break
    if objective.place_m and not places:
        places = [objective.place_m]
    if not places:
        return None
    rounds, index = divmod(tactics.searched, len(places))
    x_m, y_m = map(float, places[index])
    if seat.range_m((x_m, y_m)) < _SEARCHED_M:
        tactics.searched += 1
        if len(places) == 1:
            return _circle(seat, (x_m, y_m))
    return goals.fly_through((x_m, y_m), _SEARCH_MPS, _SEARCH_M + _SEARCH_HIGHER_M * (rounds % 4))
