"""Where the instruments lead the player: along the route, then to each open objective, and only then home."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rotorwash.content.missions.cast import Side
from rotorwash.content.missions.objectives import Objective
from rotorwash.content.missions.terms import BOUND_FOR_A_PLACE, CARRYING
from rotorwash.content.scenario import Scenario
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.frame import Caution, Frame, Readout
from rotorwash.protocol.messages import PLAYER
from rotorwash.view.chore import JOB_NAMES, chore_of
from rotorwash.view.knowledge import Knowledge

_FOUGHT = ("destroy", "point_attack", "intercept")


class Lead(NamedTuple):
    heading: str
    """What kind of place it is, such as `LAND AT`."""
    name: str
    now: Readout
    """The player's, with this place as its waypoint."""
    objective_m: tuple[float, float] | None = None
    """The place, if it is not one of the route's."""
    is_work: bool = False
    """The pilot must hover or land there."""


def lead_of(scenario: Scenario, known: Knowledge) -> Lead:
    now, route = known.now, scenario.plan.route
    name = route[now.waypoint].name
    if (chore := chore_of(known.frame)) and chore.rig.job and chore.spot_m:
        led = _led_to(scenario, now, chore.spot_m)
        return Lead("THE CREW'S JOB", JOB_NAMES[chore.rig.job], led, chore.spot_m, True)
    if now.waypoint < len(route) - 1:
        return Lead(f"WAYPOINT {now.waypoint + 1} OF {len(route)}", name, now)
    if not (found := _next_objective(scenario, known)):
        is_ringed = now.waypoint < len(scenario.mission.spec.route.rings_m)
        return Lead("THE RING OVER" if is_ringed else "LAND AT", name, now)
    objective, place_m = found
    if now.cautions & Caution.LOW_FUEL:
        return Lead("LOW FUEL: BACK TO", name, now)
    if objective.kind in _FOUGHT and known.ammunition() and not any(known.ammunition().values()):
        return Lead("NO AMMO: BACK TO", name, now)
    is_work, pad = objective.kind in CARRYING, route[-1]
    if is_work and objective.people and math.dist(place_m, (pad.x_m, pad.y_m)) <= pad.radius_m:
        return Lead("LAND AT", name, now)
    return Lead("OBJECTIVE", objective.title, _led_to(scenario, now, place_m), place_m, is_work)


def wanted_entities(objectives: Sequence[Objective], frame: Frame) -> set[int]:
    """Those that an open objective asks the player to attack."""
    waiting = (objectives[each.number] for each in frame.objectives if each.standing == "open")
    return {entity for each in waiting if each.kind in _FOUGHT for entity in each.entities}


def _led_to(scenario: Scenario, now: Readout, place_m: tuple[float, float]) -> Readout:
    x_m, y_m = place_m
    east_m, north_m, ground = x_m - now.x_m, y_m - now.y_m, scenario.ground
    # It counts as a point before the pad, so that nothing prompts a landing there.
    return now._replace(
        waypoint=min(now.waypoint, len(scenario.plan.route) - 2),
        waypoint_bearing_rad=math.atan2(east_m, north_m) % math.tau,
        waypoint_range_m=math.hypot(east_m, north_m),
        waypoint_below_m=height_at(ground, now.x_m, now.y_m) + now.agl_m - height_at(ground, x_m, y_m),
    )


def _next_objective(scenario: Scenario, known: Knowledge) -> tuple[Objective, tuple[float, float]] | None:
    """The first primary one that can be worked on now, and is not the landing that ends the route."""
    standings = {each.number: each.standing for each in known.frame.objectives}
    pad = scenario.plan.route[-1]
    waiting = (scenario.objectives[number] for number, standing in standings.items() if standing == "open")
    for objective in sorted(
        waiting, key=lambda each: (not _is_aboard(each, known), each.kind == "land", each.lasts_to_the_end)
    ):
        is_due = objective.primary and all(standings.get(first, "met") == "met" for first in objective.after)
        # A defence that lasts to the end is met by finishing the rest.
        if not is_due or objective.lasts_to_the_end:
            continue
        place_m = (
            _work_m(scenario, objective, known) if objective.kind in CARRYING else _place_m(objective, known)
        )
        if place_m:
            is_home = math.dist(place_m, (pad.x_m, pad.y_m)) <= pad.radius_m
            is_a_return = objective.step or (objective.kind == "land" and PLAYER in objective.entities)
            if not (is_a_return and is_home):
                return objective, place_m
    return None


def _is_aboard(objective: Objective, known: Knowledge) -> bool:
    """Whether the player has any of those that it is about."""
    work = known.frame.work
    return any(each.aircraft == PLAYER and each.load in objective.loads for each in work.loads) or any(
        each.aircraft == PLAYER and each.person in objective.people for each in work.people
    )


def _work_m(scenario: Scenario, objective: Objective, known: Knowledge) -> tuple[float, float] | None:
    """Where the next of them waits, unless what the player already has must be delivered first."""
    work, here_m = known.frame.work, known.here_m[:2]
    rig = work.rigs[PLAYER]
    waiting = [each for each in work.people if each.person in objective.people and each.is_waiting]
    has_room = any(rig.free_litters if each.is_lying else rig.free_seats for each in waiting)
    if _is_aboard(objective, known) and not has_room:
        if objective.kind in BOUND_FOR_A_PLACE:
            return objective.place_m
        if objective.people:
            pads = (each for each in scenario.plan.pads if each.is_hospital and each.side is Side.FRIENDLY)
            hospitals_m = ((each.x_m, each.y_m) for each in pads)
            if objective.kind == "rescue" or waiting:
                return min(hospitals_m, key=lambda each: math.dist(each, here_m), default=None)
    return next(
        each.place_m for each in known.frame.objectives if scenario.objectives[each.number] is objective
    )


def _place_m(objective: Objective, known: Knowledge) -> tuple[float, float] | None:
    """The nearest that is known and alive of those to attack or escort, or else the briefing's place."""
    if objective.kind not in (*_FOUGHT, "escort"):
        return objective.place_m
    things = (known.find(entity) for entity in objective.entities if entity != PLAYER)
    places_m = [(each.place_m.x, each.place_m.y) for each in things if each and not each.destroyed]
    return min(places_m, key=lambda each: math.dist(each, known.here_m[:2]), default=objective.place_m)
