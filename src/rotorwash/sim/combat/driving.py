"""Ground units drive their routes, keep their places in convoys, and go round what is in the way."""

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, ramp, toward, within
from rotorwash.base.trig import bearing, compass_angle, cos, hypot, sin, wrap_angle
from rotorwash.base.units import DECISION_S, DEGREE
from rotorwash.base.vector import Vec3, store
from rotorwash.content.theatres.ground import surface_at
from rotorwash.sim.combat.arsenal import Arsenal
from rotorwash.sim.state.battle import GUARD, PATROL, BattleState
from rotorwash.sim.world.drivable import is_drivable
from rotorwash.sim.world.world import World

_REACHED_M = 5.0
_FEELER_M, _SWERVE_RAD = 7.0, 35.0 * DEGREE
_WRECK_AHEAD_M, _WRECK_BERTH_M = 22.0, 5.0
# However steep the climb, a unit keeps this share of its best speed.
_CRAWL = 0.25
_LOOKS_AHEAD = 12


@kernel
def drive(
    arsenal: Arsenal, battle: BattleState, world: World, entity: int, halts: bool, now_s: float
) -> None:
    traits, actor = arsenal.traits[entity], battle.actors[entity]
    driving, place = actor.driving, actor.position_m
    goal_x_m, goal_y_m, wanted_mps = _goal(arsenal, battle, entity, now_s)
    if halts:
        wanted_mps = 0.0
    if wanted_mps == 0.0 and driving.speed_mps == 0.0:
        return
    course_rad = bearing(goal_x_m - place.x, goal_y_m - place.y)
    if driving.detour_until_s < now_s:
        swerve_rad, gap_share = _in_convoy(arsenal, battle, entity)
        course_rad, wanted_mps = course_rad + swerve_rad, wanted_mps * gap_share
    # The nearest open way round, always tried on the same side first so that it does not dither.
    feeler_m, is_open = traits.half_size_m.y + _FEELER_M, False
    for attempt in range(7):
        way_rad = course_rad + _SWERVE_RAD * (attempt if attempt < 4 else 3 - attempt)
        if is_drivable(world, place.x + feeler_m * sin(way_rad), place.y + feeler_m * cos(way_rad)):
            course_rad, is_open = way_rad, True
            break
    off_rad = wrap_angle(course_rad - actor.heading_rad)
    if wanted_mps > 0.0:
        actor.heading_rad = compass_angle(actor.heading_rad + within(off_rad, traits.turn_radps * DECISION_S))
    east, north = sin(actor.heading_rad), cos(actor.heading_rad)
    surface = surface_at(world.scenery.ground, place.x, place.y)
    rise = surface.slope_x * east + surface.slope_y * north
    uphill = at_least(ramp(rise, traits.steepest_climb, 0.0), _CRAWL)
    wanted_mps = at_most(wanted_mps, traits.top_speed_mps * uphill)
    wanted_mps *= ramp(abs(off_rad), 80.0 * DEGREE, 10.0 * DEGREE) * is_open
    driving.speed_mps = toward(driving.speed_mps, wanted_mps, traits.acceleration_mps2 * DECISION_S)
    if not is_drivable(world, place.x + 2.0 * east, place.y + 2.0 * north):
        driving.speed_mps = 0.0
    place.z = surface.height_m + traits.base_m
    store(actor.velocity_mps, Vec3(east, north, rise) * driving.speed_mps)


@kernel
def _goal(arsenal: Arsenal, battle: BattleState, entity: int, now_s: float) -> tuple[float, float, float]:
    """Where it is making for, and how fast."""
    traits, actor = arsenal.traits[entity], battle.actors[entity]
    driving, place, route = actor.driving, actor.position_m, traits.route
    if now_s <= driving.detour_until_s:
        left_m = hypot(driving.detour_x_m - place.x, driving.detour_y_m - place.y)
        return (
            driving.detour_x_m,
            driving.detour_y_m,
            at_most(at_least(0.5 * left_m - 1.0, 0.0), traits.top_speed_mps),
        )
    if driving.arrived or route.first == route.end or actor.policy.behaviour == GUARD:
        return place.x, place.y, 0.0
    point = arsenal.points[route.first + driving.point]
    if hypot(point.x_m - place.x, point.y_m - place.y) < _REACHED_M + 0.5 * driving.speed_mps:
        is_last = route.first + driving.point + 1 == route.end
        driving.arrived = int(is_last and actor.policy.behaviour != PATROL)
        driving.point = 0 if is_last else driving.point + 1
    return point.x_m, point.y_m, traits.speed_mps


@kernel
def _in_convoy(arsenal: Arsenal, battle: BattleState, entity: int) -> tuple[float, float]:
    """The turn that passes a wreck, and the share of its speed that keeps the gap to the one ahead."""
    traits, actor = arsenal.traits[entity], battle.actors[entity]
    ahead, swerve_rad, share = traits.follows, 0.0, -1.0
    for _ in range(_LOOKS_AHEAD):
        if ahead < 0:
            break
        other = battle.actors[ahead]
        east_m, north_m = other.position_m.x - actor.position_m.x, other.position_m.y - actor.position_m.y
        gap_m = hypot(east_m, north_m)
        if other.alive and share < 0.0:
            actor.driving.arrived |= other.driving.arrived and gap_m < 1.1 * traits.spacing_m
            share = ramp(gap_m, 0.6 * traits.spacing_m, traits.spacing_m)
        along_m = east_m * sin(actor.heading_rad) + north_m * cos(actor.heading_rad)
        right_m = east_m * cos(actor.heading_rad) - north_m * sin(actor.heading_rad)
        if not other.alive and gap_m < _WRECK_AHEAD_M and along_m > 0.0 and abs(right_m) < _WRECK_BERTH_M:
            swerve_rad = -_SWERVE_RAD if right_m > -1.0 else _SWERVE_RAD
        ahead = arsenal.traits[ahead].follows
    return swerve_rad, abs(share)
