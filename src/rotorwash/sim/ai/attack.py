"""Flying an attack: from a post, by popping up and hiding again, or else in running passes."""

import math

import numpy as np

from rotorwash.base.scalar import blend, clamp, within
from rotorwash.base.trig import PI, bearing, cos, hypot, sin
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.base.vector import Vec3, dot, unit
from rotorwash.content.missions.places import Point
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.battle import ThreatLevel
from rotorwash.protocol.messages import NOBODY
from rotorwash.sim.ai import goals
from rotorwash.sim.ai.foes import Foe, velocity_of
from rotorwash.sim.ai.posts import Brief, find_post
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.ai.skirting import CREEPING_M, threat_table
from rotorwash.sim.ai.weaponry import Choice, kind_of
from rotorwash.sim.ai.wishes import APPROACH_SLOPE, SLIDING_M
from rotorwash.sim.combat import status
from rotorwash.sim.combat.stores import stores_of
from rotorwash.sim.state.helms import Goal
from rotorwash.sim.state.tactics import Engagement, Stage
from rotorwash.sim.world.world import World

_AT_THE_POST_M, _AT_THE_POST_MPS = 70.0, 8.0
_MOVED_M = 400.0
_HIDES_S, _STAYS_UP_S, _LOOKS_S, _LONGEST_MOVE_S = 5.0, 25.0, 6.0, 150.0
_RISE_M, _RISES = 20.0, 3
_FAILURES, _SHUNS_S, _SPOILT_KEPT = 4, 90.0, 4
_RUN_MPS, _RUN_ABOVE_M, _LONGEST_RUN_S, _BREAK_S = 34.0, 20.0, 70.0, 22.0
# Fire that comes in flatter than this scatters far over and short.
_LEAST_DIP = {"gun": 0.03, "rocket": 0.07, "missile": -0.12}
_NOSE_UP = 0.12
_BRAKING_MPS2 = 1.2
_SHY_M, _FLYING_M = 350.0, 10.0
_STALKING_MPS, _CHASING_MPS, _CLOSING_PER_S, _HEIGHT_IN_HAND = 18.0, 65.0, 0.025, 0.04
_ON_THE_MAP_M = 500.0
_LINE_OF_FIRE_M = (0.0, 250.0, 500.0, 750.0)


def seconds_in_stage(seat: Seat, own: Engagement) -> float:
    return (seat.state.tick - own.since_tick) / TICKS_PER_SECOND


def enter(seat: Seat, own: Engagement, stage: Stage) -> None:
    own.stage, own.since_tick, own.looked_tick = stage, seat.state.tick, seat.state.tick


def disengage(own: Engagement) -> None:
    own.stage, own.target, own.weapon = "idle", NOBODY, NOBODY


def attack(seat: Seat, own: Engagement, foes: list[Foe], foe: Foe, choice: Choice) -> Goal | None:
    """None if it gives the target up."""
    actor = seat.state.battle.actors[seat.aircraft]
    is_guiding = actor.trigger.guiding >= 0
    has_moved = hypot(foe.place_m.x - own.planned_for_m[0], foe.place_m.y - own.planned_for_m[1]) > _MOVED_M
    is_new = (own.target, own.weapon) != (foe.entity, choice.weapon)
    if is_new:
        own.failures = own.failures if own.target == foe.entity else 0
        own.target, own.weapon = foe.entity, choice.weapon
    if actor.sight.target == foe.entity and actor.sight.bands:
        own.looked_tick = seat.state.tick
    if is_flying(seat, foe):
        return _chase(seat, own, foe, choice, is_new)
    is_busy = is_guiding or own.stage == "breaking" or (own.stage == "running" and not is_new)
    if (
        (own.stage == "idle" or is_new or has_moved)
        and not is_busy
        and not _plan(seat, own, foes, foe, choice)
    ):
        return None
    if seat.is_weak or own.stage in ("running", "breaking"):
        return _make_passes(seat, own, foes, foe, choice)
    return _use_post(seat, own, foes, foe, choice)


def see_it_home(seat: Seat, own: Engagement) -> Goal:
    """It keeps the target in sight for a missile that is on its way, though that was its last."""
    if own.stage != "running":
        return goals.hover_at(own.point_m, own.pop_m, seat.now.heading_rad)
    place_m = status.last_known(seat.state, seat.flyer.side, own.target)
    return _level_at(seat, goals.fly_through(place_m[:2], _RUN_MPS), seat.gear_m)


def is_flying(seat: Seat, foe: Foe) -> bool:
    is_aircraft = foe.entity < len(seat.state.aircraft)
    return is_aircraft and foe.place_m.z > height_at(seat.model.ground, *foe.place_m[:2]) + _FLYING_M


def _plan(seat: Seat, own: Engagement, foes: list[Foe], foe: Foe, choice: Choice) -> bool:
    model, now, tactics = seat.model, seat.now, seat.state.crews.tactics
    chain = model.cast.weapons[choice.weapon]
    launcher, kind = chain.launcher, kind_of(chain)
    # It cannot stop where it is, but where braking would bring it.
    coast_s = 0.5 * now.ground_speed_mps / _BRAKING_MPS2 * (not seat.is_weak)
    here_m = Vec3(now.x_m + now.east_mps * coast_s, now.y_m + now.north_mps * coast_s, now.z_m)
    most_m = choice.range_m * (1.0 - 0.15 * own.failures)
    least_m = max(1.25 * chain.weapon.least_range_m, (0.7 if seat.is_weak else 0.2) * most_m)
    most_dip = sin(-launcher.lowest_rad) / max(cos(launcher.lowest_rad), 0.5) - _NOSE_UP
    structure = int(model.forces.arsenal.traits[foe.entity].structure)
    brief = Brief(
        here_m, foe.place_m, structure, least_m, most_m, kind != "missile", _LEAST_DIP[kind], most_dip
    )
    near = [each for each in foes if each.covers(*foe.place_m[:2], most_m) or each.covers(*seat.here)]
    others = (
        each
        for each in tactics.engagements
        if each is not own and each.stage in ("moving", "popping", "hiding")
    )
    taken = [point for each in others for point in _line_of_fire(each)]
    post = find_post(
        World(model.scenery, seat.state.scenery),
        brief,
        threat_table(near if tactics.uses_cover else []),
        np.array([*taken, *own.spoilt_m], float).reshape(-1, 2),
    )
    if post.cost_s == math.inf or own.failures >= _FAILURES:
        _shun(seat, own, foe)
        return False
    own.point_m, own.planned_for_m, own.rises = (post.x_m, post.y_m), foe.place_m[:2], 0
    own.hide_m, own.pop_m, own.is_covered = post.hide_m, post.pop_m, post.is_covered
    if not tactics.uses_cover:
        own.pop_m = max(own.pop_m, now.z_m)
    enter(seat, own, "moving")
    return True


def _shun(seat: Seat, own: Engagement, foe: Foe) -> None:
    own.shunned[foe.entity] = seat.state.tick + int(_SHUNS_S * TICKS_PER_SECOND)
    disengage(own)


def _line_of_fire(other: Engagement) -> list[Point]:
    (x_m, y_m), (to_x_m, to_y_m) = other.point_m, other.planned_for_m
    range_m = max(hypot(to_x_m - x_m, to_y_m - y_m), 1.0)
    return [
        (blend(x_m, to_x_m, each / range_m), blend(y_m, to_y_m, each / range_m)) for each in _LINE_OF_FIRE_M
    ]


def _spoil(seat: Seat, own: Engagement, foes: list[Foe], foe: Foe, choice: Choice) -> bool:
    own.spoilt_m = [*own.spoilt_m, own.point_m][-_SPOILT_KEPT:]
    return _plan(seat, own, foes, foe, choice)


def _use_post(seat: Seat, own: Engagement, foes: list[Foe], foe: Foe, choice: Choice) -> Goal | None:
    now, actor, waited_s = seat.now, seat.state.battle.actors[seat.aircraft], seconds_in_stage(seat, own)
    gear_m, is_planned = seat.gear_m, True
    if own.stage == "moving":
        if seat.range_m(own.point_m) < _AT_THE_POST_M and now.ground_speed_mps < _AT_THE_POST_MPS:
            enter(seat, own, "popping")
        elif waited_s > _LONGEST_MOVE_S:
            own.failures += 1
            is_planned = _spoil(seat, own, foes, foe, choice)
    elif own.stage == "hiding":
        if waited_s > _HIDES_S and not actor.danger.level:
            is_planned = _spoil(seat, own, foes, foe, choice)
    elif actor.trigger.guiding < 0:
        if gear_m < own.pop_m - 4.0 and now.climb_mps > 0.3:
            own.looked_tick = seat.state.tick
        is_blind = seat.state.tick - own.looked_tick > _LOOKS_S * TICKS_PER_SECOND
        is_fruitless = (
            seat.state.tick / TICKS_PER_SECOND - actor.trigger.fired_s > 2.0 * _STAYS_UP_S < waited_s
        )
        if own.is_covered and waited_s > _STAYS_UP_S and actor.danger.level >= ThreatLevel.TRACKING:
            enter(seat, own, "hiding")
        elif is_blind and own.rises < _RISES:
            own.pop_m, own.rises, own.looked_tick = own.pop_m + _RISE_M, own.rises + 1, seat.state.tick
        elif is_blind or (is_fruitless and gear_m > own.pop_m - 10.0) or waited_s > _LONGEST_MOVE_S:
            own.failures += 1
            is_planned = _spoil(seat, own, foes, foe, choice)
    if not is_planned:
        return None
    is_up = own.stage == "popping" or (own.stage == "moving" and not own.is_covered)
    altitude_m = own.pop_m if is_up else own.hide_m
    if actor.trigger.guiding >= 0 and is_up:
        altitude_m = max(altitude_m, gear_m)
    return goals.hover_at(own.point_m, altitude_m, _firing_heading(seat, own, foe), height_m=CREEPING_M)


def _firing_heading(seat: Seat, own: Engagement, foe: Foe) -> float:
    """A weapon that faces outward wants the target off the nose."""
    chain, stores = (
        seat.model.cast.weapons[own.weapon],
        stores_of(seat.model, seat.state.battle, seat.aircraft),
    )
    facing_rad = next(
        (store.facing_rad for store, mount in stores if mount.rounds and store.chain.id == chain.id), 0.0
    )
    return bearing(foe.place_m.x - seat.here[0], foe.place_m.y - seat.here[1]) - facing_rad


def _make_passes(seat: Seat, own: Engagement, foes: list[Foe], foe: Foe, choice: Choice) -> Goal | None:
    """For an aircraft that cannot hover. Its post is where the run begins."""
    waited_s = seconds_in_stage(seat, own)
    if own.stage == "breaking" and waited_s > _BREAK_S * (1.0 + (foe.range_m < 0.8 * choice.range_m)):
        if not _plan(seat, own, foes, foe, choice):
            return None
    elif own.stage == "running":
        if _must_break(seat, own, foe, choice, 0.4) or waited_s > _LONGEST_RUN_S:
            own.failures += bool(
                seat.state.battle.actors[seat.aircraft].trigger.fired_s < own.since_tick / TICKS_PER_SECOND
            )
            break_away(seat, own, foe.place_m[:2], choice.range_m)
    elif own.stage != "breaking" and (seat.range_m(own.point_m) < 500.0 or waited_s > _LONGEST_MOVE_S):
        enter(seat, own, "running")
    if own.stage == "running":
        return _level_at(seat, goals.fly_through(foe.place_m[:2], _RUN_MPS), own.pop_m + _RUN_ABOVE_M)
    if own.stage == "breaking":
        return goals.fly_through(own.point_m, height_m=CREEPING_M)
    goal = goals.fly_through(own.point_m, then=foe.place_m[:2], radius_m=500.0)
    return goal if own.is_covered else goal._replace(altitude_m=own.pop_m + _RUN_ABOVE_M)


def _chase(seat: Seat, own: Engagement, foe: Foe, choice: Choice, is_new: bool) -> Goal | None:
    """Another helicopter: straight at it and a little above, and away before the two meet."""
    if (
        is_new
        or own.stage not in ("running", "breaking")
        or (own.stage == "breaking" and seconds_in_stage(seat, own) > 0.6 * _BREAK_S)
    ):
        enter(seat, own, "running")
    elif own.stage == "running" and foe.range_m < _SHY_M:
        if foe.age_s > _LOOKS_S:
            _shun(seat, own, foe)
            return None
        break_away(seat, own, foe.place_m[:2], choice.range_m)
    if own.stage == "breaking":
        return goals.fly_through(own.point_m)
    # It closes gently, since speed puts its nose down and its guns off the target.
    away_mps = dot(velocity_of(seat, foe), unit(foe.place_m - Vec3(*seat.here, foe.place_m.z - 1.0)))
    speed_mps = away_mps + _CLOSING_PER_S * (foe.range_m - choice.range_m)
    goal = goals.fly_through(foe.place_m[:2], clamp(speed_mps, _STALKING_MPS, _CHASING_MPS))
    return _level_at(seat, goal, foe.place_m.z + _HEIGHT_IN_HAND * min(foe.range_m, choice.range_m))


def _must_break(seat: Seat, own: Engagement, foe: Foe, choice: Choice, share: float) -> bool:
    least_m = seat.model.cast.weapons[own.weapon].weapon.least_range_m
    is_guiding = seat.state.battle.actors[seat.aircraft].trigger.guiding >= 0
    return foe.range_m < max(least_m, 0.0 if is_guiding else share * choice.range_m)


def break_away(seat: Seat, own: Engagement, danger: Point, distance_m: float) -> None:
    """Away from a place, on the side that it is already turning to."""
    away_rad = bearing(seat.here[0] - danger[0], seat.here[1] - danger[1])
    away_rad += math.copysign(0.2 * PI, sin(seat.now.heading_rad - away_rad))
    out_m = max(distance_m, 2500.0)
    half_x_m, half_y_m = seat.model.scenario.theatre.half_size_m
    own.point_m = (
        within(seat.here[0] + out_m * sin(away_rad), half_x_m - _ON_THE_MAP_M),
        within(seat.here[1] + out_m * cos(away_rad), half_y_m - _ON_THE_MAP_M),
    )
    enter(seat, own, "breaking")


def _level_at(seat: Seat, goal: Goal, altitude_m: float) -> Goal:
    """The steering climbs to a goal's altitude only as it nears the point, and this undoes that."""
    return goal._replace(
        altitude_m=altitude_m + APPROACH_SLOPE * max(seat.range_m((goal.x_m, goal.y_m)) - SLIDING_M, 0.0)
    )
