"""Flies every AI pilot's goal, ten times a second: it turns the goal into a safe demand for the holds."""

from rotorwash.base.kernel import entry, kernel
from rotorwash.base.scalar import at_least, at_most, clamp, ramp, within
from rotorwash.base.tables import Table
from rotorwash.base.trig import cos, hypot, sin
from rotorwash.base.units import TICK_S
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.sim.ai.demands import SKIMMING_M, climb_for, demand, settle
from rotorwash.sim.ai.lookahead import Look, look_ahead
from rotorwash.sim.ai.safety import Distances, choose_velocity, climb_limits
from rotorwash.sim.ai.situation import FASTEST_CLIMB_MPS, Situation, foresee, sense
from rotorwash.sim.ai.wishes import SLIDING_M, Wish, wish_for
from rotorwash.sim.control.handling import Handling
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.helms import FAR_M, LAND, NO_GOAL, PASS, STAY, Helm
from rotorwash.sim.state.pilot import AUTO_HOVER, AUTOPILOT, Pilot

# Of the climb that the spare power gives: the share to plan on, and the share that sets the speed at a ridge.
_PLANNED_CLIMB, _STEEPEST_CLIMB = 0.45, 0.6
_AT_REST_MPS = 1.0
_ASIDE_S = 15.0
_BOXED_IN_M = 1.0
_URGENT_SHARE = 0.8
_GOING_ON_S, _TURNS_ON_S, _FURTHEST_TURN_RAD = 4.0, 4.0, 1.2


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
    """Returns how many aircraft it leaves to auto hover or to an emergency.

    `fleet` is scratch, but for any rows past the aircraft's: those are aeroplanes, already filled in.
    """
    unsteered = 0
    for index in range(len(aircraft)):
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
            _second_guess(own, helm, pilots[index])
        foresee(own, helm.east_mps, helm.north_mps, helm.reach_m)
        # One that has begun to lift off counts as flying, so that its neighbours wait their turn.
        own.on_ground = own.on_ground and not helm.is_lifting
    for index in range(len(aircraft)):
        if fleet[index].is_steered:
            _steer(fleet, index, helms[index], pilots[index], ground, skyline, apart)
    return unsteered


@kernel
def _second_guess(own: Situation, helm: Helm, pilot: Pilot) -> None:
    """A person is taken to go on with a turn for a little while, as tightly as now."""
    before = pilot.holds.last_velocity_mps
    east_mps2, north_mps2 = (own.east_mps - before.x) / TICK_S, (own.north_mps - before.y) / TICK_S
    speed_mps = at_least(own.speed_mps, 1.0)
    right_mps2 = (east_mps2 * own.north_mps - north_mps2 * own.east_mps) / speed_mps
    own.turning_mps2 = at_least(own.turning_mps2, abs(right_mps2))
    # A steady acceleration bends a path by less than a right angle, and a hard turn goes further than that.
    more_rad = within(right_mps2 * _TURNS_ON_S / speed_mps, _FURTHEST_TURN_RAD) * ramp(speed_mps, 8.0, 15.0)
    east_mps, north_mps = own.east_mps + east_mps2 * _GOING_ON_S, own.north_mps + north_mps2 * _GOING_ON_S
    helm.east_mps = east_mps * cos(more_rad) + north_mps * sin(more_rad)
    helm.north_mps = north_mps * cos(more_rad) - east_mps * sin(more_rad)
    helm.reach_m = FAR_M
    helm.is_lifting = helm.is_evading = 0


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
    own, goal = fleet[index], helm.goal
    wish = wish_for(own, helm, fleet[goal.leader % len(fleet)], height_at(ground, goal.x_m, goal.y_m))
    least_mps, greatest_mps, nearest_m = climb_limits(fleet, index, apart)
    is_home = goal.kind == STAY or (goal.kind == LAND and wish.range_m < goal.radius_m)
    is_down = own.on_ground or own.agl_m == 0.0
    is_staying = is_down and (is_home or (nearest_m < apart.firm_m and own.speed_mps < _AT_REST_MPS))

    best_climb_mps = clamp(own.spare_mps, 1.0, FASTEST_CLIMB_MPS)
    gradient = _PLANNED_CLIMB * best_climb_mps / at_least(own.speed_mps, 10.0)
    look = _look_along(helm, wish, gradient)
    following_mps, safe_mps, short_m = -FAR_M, 0.0, 0.0
    # A second look is along the way that it has turned to evade.
    for is_second in range(0 if is_staying else 2):
        climb_mps, steepest = look_ahead(skyline, own, look)
        following_mps = at_least(following_mps, climb_mps)
        safe_mps = at_least(safe_mps, steepest * own.speed_mps)
        if is_second:
            break
        speed_mps = at_most(wish.speed_mps, _STEEPEST_CLIMB * best_climb_mps / at_least(steepest, 1e-9))
        short_m = choose_velocity(fleet, index, helm, wish, speed_mps, skyline, apart)
        if not helm.is_evading:
            break
        look = _look_aside(helm, wish, gradient)

    helm.is_boxed_in = (
        own.on_ground and own.is_weak and own.speed_mps < _AT_REST_MPS and short_m > _BOXED_IN_M
    )
    if is_staying or helm.is_boxed_in:
        helm.east_mps = helm.north_mps = helm.reach_m = 0.0
        helm.is_lifting = helm.is_evading = 0
        settle(own, pilot)
        return
    helm.is_lifting, own.on_ground = own.agl_m < SKIMMING_M and not is_home, 0
    climb_mps = climb_for(own, helm, wish, following_mps, ground, skyline)
    # The skyline comes first: it never holds itself down for another aircraft's sake into the ground.
    climb_mps = at_least(at_most(climb_mps, at_least(greatest_mps, safe_mps)), least_mps)
    climb_mps = at_least(climb_mps, short_m) if short_m > 0.0 else climb_mps
    demand(
        own, helm, pilot, wish.range_m, climb_mps, ramp(nearest_m, apart.firm_m, _URGENT_SHARE * apart.firm_m)
    )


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
def _look_aside(helm: Helm, wish: Wish, gradient: float) -> Look:
    speed_mps = at_least(hypot(helm.east_mps, helm.north_mps), 1e-9)
    way_x, way_y = helm.east_mps / speed_mps, helm.north_mps / speed_mps
    far_m = at_most(helm.reach_m, _ASIDE_S * speed_mps)
    to_stop_m = at_least(wish.to_stop_m, far_m + SLIDING_M)
    return Look(way_x, way_y, far_m, 0.0, 0.0, 0.0, to_stop_m, wish.height_m, gradient)
