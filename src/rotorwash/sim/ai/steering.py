"""Flies every AI pilot's goal, ten times a second: it turns the goal into a safe demand for the holds."""

import math

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.scalar import at_least, at_most, clamp, ramp
from rotorwash.base.tables import Table
from rotorwash.base.trig import bearing, hypot
from rotorwash.base.units import GRAVITY_MPS2, TICK_S
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.sim.ai.lookahead import Look, look_ahead, lowest_safe_m
from rotorwash.sim.ai.safety import Distances, choose_velocity, climb_limits
from rotorwash.sim.ai.situation import FASTEST_CLIMB_MPS, Situation, foresee, sense
from rotorwash.sim.ai.wishes import RUN_ON_M, SLIDING_M, Wish, closing_mps, slowest_mps, wish_for
from rotorwash.sim.control.handling import Handling
from rotorwash.sim.control.holds import SPEED_PER_S, touchdown_mps
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.helms import FAR_M, HOVER, LAND, NO_GOAL, PASS, STATION, STAY, Helm
from rotorwash.sim.state.pilot import AUTO_HOVER, AUTOPILOT, FLY, SETTLE, Pilot

# Of the climb that the spare power gives: the share to plan on, and the share that sets the speed at a ridge.
_PLANNED_CLIMB, _STEEPEST_CLIMB = 0.45, 0.6
_LIFT_OFF_MPS, _MOVE_OFF_M, _SKIMMING_M = 2.0, 3.0, 0.5
_ON_THE_SPOT_M, _ON_THE_SPOT_MPS = 4.0, 1.2
_HEIGHT_PER_S, _LEVELLING_MPS2, _LEVER_LAG_S = 0.9, 0.9, 1.0
_FACES_ITS_WAY_FROM_MPS, _SIDEWAYS_MPS, _DODGING_SIDEWAYS_MPS = 8.0, 8.5, 14.0
_LEAST_SPEEDING_MPS2 = 0.4
_BOXED_IN_M = 1.0
_URGENT_SHARE = 0.8
_GOING_ON_S = 4.0


@entry
def steer_all(
    airframes: Table[Airframe],
    handlings: Table[Handling],
    aircraft: Table[Aircraft],
    pilots: Table[Pilot],
    helms: Table[Helm],
    fleet: Table[Situation],
    ground: Ground,
    skyline: Ground,
    apart: Distances,
) -> int:
    """`fleet` is scratch. Returns how many aircraft it leaves to auto hover or to an emergency."""
    unsteered = 0
    for index in range(len(fleet)):
        own, helm, mode = fleet[index], helms[index], pilots[index].mode
        if aircraft[index].alive == 0.0:
            own.is_alive = own.is_steered = helm.is_unsteered = 0
            continue
        sense(own, airframes[index], handlings[index], aircraft[index], helm, ground, skyline)
        is_sound = aircraft[index].sensed.power_available_w > 0.0 and aircraft[index].second.driven > 0.0
        helm.is_unsteered = mode == AUTO_HOVER or (mode == AUTOPILOT and not is_sound)
        unsteered += helm.is_unsteered
        if mode != AUTOPILOT:
            helm.goal.kind = NO_GOAL  # type: ignore[misc]
        own.is_steered = helm.goal.kind != NO_GOAL and is_sound
        if not own.is_steered:
            # A person is taken to go on with a turn for a little while.
            before = pilots[index].holds.last_velocity_mps
            helm.east_mps = own.east_mps + (own.east_mps - before.x) * (_GOING_ON_S / TICK_S)
            helm.north_mps = own.north_mps + (own.north_mps - before.y) * (_GOING_ON_S / TICK_S)
            helm.reach_m = FAR_M
            helm.is_lifting = helm.is_evading = 0
        foresee(own, helm.east_mps, helm.north_mps, helm.reach_m)
        # One that has begun to lift off counts as flying, so that its neighbours wait their turn.
        own.on_ground = own.on_ground and not helm.is_lifting
    for index in range(len(fleet)):
        if fleet[index].is_steered:
            _steer(fleet, index, helms[index], pilots[index], ground, skyline, apart)
    return unsteered


@kernel
def _steer(
    fleet: Table[Situation],
    index: int,
    helm: Helm,
    pilot: Pilot,
    ground: Ground,
    skyline: Ground,
    apart: Distances,
) -> None:
    own, goal, demand = fleet[index], helm.goal, pilot.demand
    leader = fleet[goal.leader % len(fleet)]
    wish = wish_for(own, helm, leader, height_at(ground, goal.x_m, goal.y_m))
    least_mps, greatest_mps, nearest_m = climb_limits(fleet, index, apart)
    is_landing = goal.kind == LAND and wish.reach_m < FAR_M
    is_home = goal.kind == STAY or (
        goal.kind == LAND and hypot(goal.x_m - own.x_m, goal.y_m - own.y_m) < goal.radius_m
    )
    is_staying = (is_home and own.agl_m == 0.0) or (own.on_ground and (is_home or nearest_m < apart.firm_m))

    best_climb_mps = clamp(own.spare_mps, 1.0, FASTEST_CLIMB_MPS)
    gradient = _PLANNED_CLIMB * best_climb_mps / at_least(own.speed_mps, 10.0)
    look = _look_along(helm, wish, gradient)
    climb_mps, safe_mps, short_m = -FAR_M, 0.0, 0.0
    # The second look is along the way that it has turned to evade.
    for is_second in range(0 if is_staying else 2):
        following_mps, steepest = look_ahead(skyline, own, look)
        climb_mps, safe_mps = at_least(climb_mps, following_mps), at_least(safe_mps, steepest * own.speed_mps)
        if is_second:
            break
        speed_mps = at_most(wish.speed_mps, _STEEPEST_CLIMB * best_climb_mps / at_least(steepest, 1e-9))
        speed_mps = at_least(speed_mps, slowest_mps(own, goal, wish, wish.way_x, wish.way_y))
        slowed = Wish(
            wish.way_x,
            wish.way_y,
            speed_mps,
            wish.range_m,
            wish.reach_m,
            wish.to_stop_m,
            wish.height_m,
            wish.altitude_m,
        )
        short_m = choose_velocity(fleet, index, helm, slowed, skyline, apart)
        if not helm.is_evading:
            break
        speed_mps = at_least(hypot(helm.east_mps, helm.north_mps), 1e-9)
        way_x, way_y, far_m = (
            helm.east_mps / speed_mps,
            helm.north_mps / speed_mps,
            at_most(helm.reach_m, 15.0 * speed_mps),
        )
        look = Look(
            way_x,
            way_y,
            far_m,
            0.0,
            0.0,
            0.0,
            at_least(wish.to_stop_m, far_m + SLIDING_M),
            wish.height_m,
            gradient,
        )

    helm.is_boxed_in = own.on_ground and own.is_weak and own.speed_mps < 1.0 and short_m > _BOXED_IN_M
    if is_staying or helm.is_boxed_in:
        helm.east_mps = helm.north_mps = helm.reach_m = 0.0
        helm.is_lifting = helm.is_evading = 0
        demand.speed_mps, demand.climb_mps, demand.task = 0.0, 0.0, SETTLE  # type: ignore[misc]
        demand.heading_rad = bearing(own.nose_east, own.nose_north)  # type: ignore[misc]
        return
    helm.is_lifting, own.on_ground = own.agl_m < _SKIMMING_M and not is_home, 0

    lowest_m = lowest_safe_m(skyline, own.x_m, own.y_m, own.size_m)
    if goal.kind == HOVER and wish.range_m < SLIDING_M and own.speed_mps < 2.0 and not own.is_weak:
        climb_mps = at_most(climb_mps, _levelling_mps(own, lowest_m + 1.0))
    climb_mps = at_least(climb_mps, _levelling_mps(own, at_least(wish.altitude_m, lowest_m)))
    if is_landing and not helm.is_evading:
        if (
            own.is_weak
            and wish.range_m < RUN_ON_M
            and lowest_m < own.gear_m - own.agl_m + 4.0
            and _is_open(own, wish, ground, skyline)
        ):
            climb_mps = 1.5 * touchdown_mps(own.agl_m)
        elif wish.range_m < _ON_THE_SPOT_M and own.speed_mps < _ON_THE_SPOT_MPS:
            climb_mps = at_most(touchdown_mps(own.agl_m), -0.15 * own.agl_m)
    climb_mps = at_least(at_most(climb_mps, at_least(greatest_mps, safe_mps)), least_mps)
    if short_m > 0.0:
        climb_mps = at_least(climb_mps, at_most(short_m, FASTEST_CLIMB_MPS))
    fastest_mps = _LIFT_OFF_MPS if own.agl_m < _MOVE_OFF_M else FASTEST_CLIMB_MPS
    demand.climb_mps, demand.task = clamp(climb_mps, -own.descent_mps, fastest_mps), FLY  # type: ignore[misc]
    # A violent escape takes power and room beneath.
    able = ramp(own.over_skyline_m, 6.0, 15.0) * ramp(own.spare_mps, 1.0, 3.0)
    demand.urgency = able * ramp(nearest_m, apart.firm_m, _URGENT_SHARE * apart.firm_m)  # type: ignore[misc]
    _ask_for_velocity(own, helm, pilot, wish.range_m)


@kernel
def _look_along(helm: Helm, wish: Wish, gradient: float) -> Look:
    goal = helm.goal
    then_x, then_y = goal.then_x_m - goal.x_m, goal.then_y_m - goal.y_m
    second_m = hypot(then_x, then_y) if goal.kind == PASS else 0.0
    first_m, share = wish.range_m if second_m > 0.0 else wish.reach_m, 1.0 / at_least(second_m, 1e-9)
    return Look(
        wish.way_x,
        wish.way_y,
        first_m,
        then_x * share,
        then_y * share,
        second_m,
        wish.to_stop_m,
        wish.height_m,
        gradient,
    )


@kernel
def _levelling_mps(own: Situation, altitude_m: float) -> float:
    """The climb that gets to an altitude quickly, and can still be stopped in time."""
    rise_m = altitude_m - own.gear_m - _LEVER_LAG_S * own.climb_mps
    return math.copysign(closing_mps(abs(rise_m), _LEVELLING_MPS2, _HEIGHT_PER_S), rise_m)


@kernel
def _is_open(own: Situation, wish: Wish, ground: Ground, skyline: Ground) -> bool:
    """Whether nothing stands between it and the spot."""
    for sample in range(1, 9):
        ahead_m = wish.range_m * sample / 8.0
        x_m, y_m = own.x_m + wish.way_x * ahead_m, own.y_m + wish.way_y * ahead_m
        if height_at(skyline, x_m, y_m) > height_at(ground, x_m, y_m) + 1.0:
            return False
    return True


@kernel
def _ask_for_velocity(own: Situation, helm: Helm, pilot: Pilot, range_m: float) -> None:
    """It rises clear of the ground and turns to face its way before it gathers speed, with power to spare."""
    goal, demand = helm.goal, pilot.demand
    speed_mps = hypot(helm.east_mps, helm.north_mps)
    is_braking = speed_mps < 0.5 and own.speed_mps > 8.0
    way_x, way_y = (own.east_mps, own.north_mps) if is_braking else (helm.east_mps, helm.north_mps)
    course_rad = bearing(way_x, way_y)

    clear_m = _SKIMMING_M if own.is_weak else _MOVE_OFF_M
    is_sliding = range_m < (SLIDING_M if goal.kind == HOVER else 40.0) or goal.kind == STATION
    if own.agl_m > clear_m or goal.kind == HOVER:
        if (
            speed_mps > _FACES_ITS_WAY_FROM_MPS and (helm.is_evading or goal.kind != HOVER)
        ) or not is_sliding:
            demand.heading_rad = course_rad  # type: ignore[misc]
        elif goal.faces:
            demand.heading_rad = goal.heading_rad  # type: ignore[misc]

    spare_mps = own.spare_mps - _STEEPEST_CLIMB * at_least(demand.climb_mps, 0.0)
    speeding_mps2 = at_least(GRAVITY_MPS2 * spare_mps / at_least(own.airspeed_mps, 1.0), _LEAST_SPEEDING_MPS2)
    facing = (way_x * own.nose_east + way_y * own.nose_north) / at_least(hypot(way_x, way_y), 1e-9)
    if own.speed_mps < _DODGING_SIDEWAYS_MPS + 1.0 and facing < 0.7 and (own.agl_m < 10.0 or not own.is_weak):
        sideways_mps = _DODGING_SIDEWAYS_MPS if helm.is_evading else _SIDEWAYS_MPS
        fastest_mps = 2.0 * ramp(own.agl_m, 0.5 * clear_m, clear_m)
        if not own.is_weak:
            fastest_mps = at_most(fastest_mps + 3.0 * at_least(own.agl_m - clear_m, 0.0), sideways_mps)
    elif own.is_weak and own.airspeed_mps < 20.0:
        fastest_mps = at_least(own.speed_mps + 1.5 * (own.agl_m - clear_m), 0.0)
    else:
        fastest_mps = 0.5 * ramp(own.agl_m, 0.0, 0.5) + 3.0 * at_least(own.agl_m - clear_m, 0.0)
        fastest_mps = own.speed_mps + 1.5 * (own.agl_m - clear_m) if own.is_weak else fastest_mps
        if own.airspeed_mps > 10.0:
            fastest_mps = at_most(fastest_mps, own.speed_mps + speeding_mps2 / SPEED_PER_S)
    demand.course_rad, demand.speed_mps = course_rad, at_most(speed_mps, fastest_mps)  # type: ignore[misc]
