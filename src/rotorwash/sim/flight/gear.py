"""The landing gear: a spring and a damper at each point, with friction that sticks and then slips."""

import math

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, blend, ramp
from rotorwash.base.units import TICK_S, TICKS_PER_SECOND
from rotorwash.base.vector import (
    Axes,
    Vec3,
    axes_of,
    cross,
    dot,
    into,
    length,
    out_of,
    quat,
    store,
    unit,
    vec,
)
from rotorwash.content.theatres.ground import Ground, height_at, surface_at
from rotorwash.sim.flight.airframe import Undercarriage
from rotorwash.sim.flight.loads import Surroundings
from rotorwash.sim.flight.strikes import wreck
from rotorwash.sim.state.aircraft import GEAR_POINTS, Aircraft
from rotorwash.sim.state.effects import HARD_LANDING, TOUCHDOWN, Effects, report

# A shorter hop is a bounce, and no lift-off or landing is reported for it.
LIFT_OFF_TICKS = TICKS_PER_SECOND // 2
# A damper takes hold over this much travel, so that the first touch is not a blow.
_DAMPER_TRAVEL_M = 0.03
_RUNNING_FROM_MPS, _RUNNING_AT_MPS = 0.5, 3.0
_FORGIVING_GRIP = 0.25


@kernel
def sink_limit_mps(gear: Undercarriage, aircraft: Aircraft) -> float:
    return gear.sink_limit_mps * (1.0 + aircraft.switches.forgiving)


@kernel
def gear_arm_m(gear: Undercarriage, aircraft: Aircraft, axes: Axes, index: int) -> Vec3:
    """From the centre of gravity to a gear point, in the world."""
    return out_of(axes, Vec3(gear.x_m[index], gear.y_m[index], gear.z_m[index]) - vec(aircraft.centre_m))


@kernel
def gear_height_m(gear: Undercarriage, aircraft: Aircraft, ground: Ground) -> float:
    """The lowest gear point above the ground. It is negative by the sag when the gear carries weight."""
    axes = axes_of(quat(aircraft.attitude))
    lowest_m = math.inf
    for index in range(GEAR_POINTS):
        point = vec(aircraft.position_m) + gear_arm_m(gear, aircraft, axes, index)
        lowest_m = at_most(lowest_m, point.z - height_at(ground, point.x, point.y))
    return lowest_m


@kernel
def add_gear_loads(
    gear: Undercarriage, aircraft: Aircraft, around: Surroundings, ground: Ground, effects: Effects
) -> None:
    axes = axes_of(quat(aircraft.attitude))
    rates_radps = out_of(axes, vec(aircraft.rates_radps))
    force_n = moment_nm = Vec3(0.0, 0.0, 0.0)
    sink_mps = -math.inf
    for index in range(GEAR_POINTS):
        arm_m = gear_arm_m(gear, aircraft, axes, index)
        point = vec(aircraft.position_m) + arm_m
        surface = surface_at(ground, point.x, point.y)
        if point.z >= surface.height_m:
            aircraft.grip_east_m[index] = aircraft.grip_north_m[index] = 0.0
            continue
        normal = unit(Vec3(-surface.slope_x, -surface.slope_y, 1.0))
        velocity_mps = vec(aircraft.velocity_mps) + cross(rates_radps, arm_m)
        depth_m = (surface.height_m - point.z) * normal.z
        damped_m = gear.damping_s * dot(velocity_mps, normal) * ramp(depth_m, 0.0, _DAMPER_TRAVEL_M)
        load_n = gear.stiffness_n_per_m[index] * at_least(depth_m - damped_m, 0.0)
        push_n = normal * load_n + _friction_n(gear, aircraft, index, axes, normal, velocity_mps, load_n)
        force_n += push_n
        moment_nm += cross(arm_m, push_n)
        sink_mps = at_least(sink_mps, -dot(vec(aircraft.velocity_mps), normal))

    store(around.contact_force_n, vec(around.contact_force_n) + into(axes, force_n))
    store(around.contact_moment_nm, vec(around.contact_moment_nm) + into(axes, moment_nm))
    aircraft.sensed.gear_load_n = force_n.z
    limit_mps = sink_limit_mps(gear, aircraft)
    if sink_mps > limit_mps:
        wreck(aircraft, effects, HARD_LANDING, sink_mps, limit_mps)
    elif sink_mps > -math.inf and aircraft.airborne_ticks > LIFT_OFF_TICKS:
        report(effects, aircraft, TOUCHDOWN, at_least(sink_mps, 0.0), limit_mps)
    if sink_mps > -math.inf:
        aircraft.airborne_ticks = 0


@kernel
def _friction_n(
    gear: Undercarriage,
    aircraft: Aircraft,
    index: int,
    axes: Axes,
    normal: Vec3,
    velocity_mps: Vec3,
    load_n: float,
) -> Vec3:
    """A spring to the point of grip holds the aircraft on a slope with no creep, until the grip gives."""
    sliding_mps = velocity_mps - normal * dot(velocity_mps, normal)
    east_m = aircraft.grip_east_m[index] + sliding_mps.x * TICK_S
    north_m = aircraft.grip_north_m[index] + sliding_mps.y * TICK_S
    stretch_m = Vec3(east_m, north_m, -(east_m * normal.x + north_m * normal.y) / normal.z)
    pull_n = (stretch_m + sliding_mps * (0.5 * gear.damping_s)) * -gear.stiffness_n_per_m[index]

    # Once it is moving, it runs more easily along its length than across it.
    ahead = axes.forward - normal * dot(axes.forward, normal)
    running = ramp(abs(dot(sliding_mps, ahead)), _RUNNING_FROM_MPS, _RUNNING_AT_MPS)
    along_n = ahead * dot(pull_n, ahead)
    across_n = pull_n - along_n
    along_grip = blend(gear.grip, gear.running_friction, running)
    skidding = aircraft.switches.forgiving * ramp(length(sliding_mps), 0.1, _RUNNING_FROM_MPS)
    across_grip = blend(gear.grip, _FORGIVING_GRIP, skidding)
    needed_n = length(along_n * (1.0 / along_grip) + across_n * (1.0 / across_grip))
    held = load_n / needed_n if needed_n > load_n else 1.0
    aircraft.grip_east_m[index], aircraft.grip_north_m[index] = east_m * held, north_m * held
    return pull_n * held
