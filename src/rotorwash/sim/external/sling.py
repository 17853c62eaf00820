"""A load is a point mass. Its sling is a spring and a damper that can only pull."""

import math

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, ramp
from rotorwash.base.tables import Table
from rotorwash.base.trig import hypot
from rotorwash.base.units import GRAVITY_MPS2, TICK_S
from rotorwash.base.vector import Vec3, axes_of, cross, dot, into, length, out_of, quat, store, unit, vec
from rotorwash.content.theatres.ground import Ground, surface_at
from rotorwash.sim.external.rigging import Hook, Sling
from rotorwash.sim.flight.body import body_mass_kg
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.external import Load
from rotorwash.sim.world.wind import wind_at

# A sling is chosen for its load, so each stretches by the same share. The bounce then takes 40 ticks or more.
STRETCH = 0.01
_DAMPING_RATIO = 0.3
_FRICTION = 0.9
# Dragged at its ruinous speed, a load lasts this long.
_SCRAPED_S = 5.0
_MOST_STEADYING_MPS2 = 1.5


@kernel
def move_load(sling: Sling, hooks: Table[Hook], load: Load, fleet: Table[Aircraft], ground: Ground) -> None:
    """One tick. It comes before the aircraft's, so that both ends of the sling feel the same pull."""
    is_hooked, top_m, velocity_mps = load.aircraft >= 0, vec(load.position_m), vec(load.velocity_mps)
    if load.on_ground and not is_hooked and length(velocity_mps) == 0.0:
        return
    # A loose load falls through the same air as any aircraft.
    aircraft = fleet[max(load.aircraft, 0)]
    ground_m, slope_x, slope_y = surface_at(ground, top_m.x, top_m.y)
    airflow_mps = wind_at(aircraft, top_m.z - ground_m) - velocity_mps
    force_n = airflow_mps * (0.5 * aircraft.sensed.density * sling.drag_m2 * length(airflow_mps))
    if is_hooked:
        force_n += _pull_n(sling, hooks[load.aircraft], load, aircraft)
    acceleration = force_n * (1.0 / sling.mass_kg) - Vec3(0.0, 0.0, GRAVITY_MPS2)
    velocity_mps += acceleration * TICK_S
    top_m += velocity_mps * TICK_S

    resting_m = at_least(ground_m, load.floor_m) + sling.height_m
    was_down, load.on_ground = load.on_ground, top_m.z <= resting_m
    if load.on_ground:
        up = unit(Vec3(-slope_x, -slope_y, 1.0)) if ground_m >= load.floor_m else Vec3(0.0, 0.0, 1.0)
        top_m = Vec3(top_m.x, top_m.y, resting_m)
        velocity_mps = _meet_ground(sling, load, velocity_mps, up, was_down)
    store(load.position_m, top_m)
    store(load.velocity_mps, velocity_mps)
    if is_hooked:
        store(aircraft.slung.steadying_mps2, _steadying_mps2(sling, load, aircraft))


@kernel
def harm_of(sling: Sling, speed_mps: float) -> float:
    return ramp(speed_mps, sling.harmless_mps, sling.ruinous_mps)


@kernel
def _pull_n(sling: Sling, hook: Hook, load: Load, aircraft: Aircraft) -> Vec3:
    """On the load. The aircraft is given the opposite."""
    axes, arm_m = axes_of(quat(aircraft.attitude)), vec(hook.place_m) - vec(aircraft.centre_m)
    line_m = vec(aircraft.position_m) + out_of(axes, arm_m) - vec(load.position_m)
    hook_mps = vec(aircraft.velocity_mps) + out_of(axes, cross(vec(aircraft.rates_radps), arm_m))
    span_m = at_least(length(line_m), 1e-9)
    along = line_m * (1.0 / span_m)
    stiffness_npm = sling.mass_kg * GRAVITY_MPS2 / (STRETCH * sling.length_m)
    reduced_kg = 1.0 / (1.0 / sling.mass_kg + 1.0 / body_mass_kg(aircraft))
    damping_nspm = 2.0 * _DAMPING_RATIO * math.sqrt(stiffness_npm * reduced_kg)
    stretch_m = span_m - sling.length_m
    tension_n = stiffness_npm * stretch_m + damping_nspm * dot(hook_mps - vec(load.velocity_mps), along)
    load.has_parted |= stretch_m > 0.0 and tension_n > hook.parts_n
    load.tension_n = at_least(tension_n, 0.0) if stretch_m > 0.0 and not load.has_parted else 0.0
    pull_n = into(axes, along * -load.tension_n)
    store(aircraft.slung.pull_n, pull_n)
    store(aircraft.slung.pull_nm, cross(arm_m, pull_n))
    weight_n = sling.mass_kg * GRAVITY_MPS2
    aircraft.slung.weight_n = at_most(along.z * load.tension_n, weight_n) if load.on_ground else weight_n
    return along * load.tension_n


@kernel
def _meet_ground(sling: Sling, load: Load, velocity_mps: Vec3, up: Vec3, was_down: int) -> Vec3:
    """It does not bounce, and slides against Coulomb friction."""
    closing_mps = at_least(-dot(velocity_mps, up), 0.0)
    velocity_mps += up * closing_mps
    sliding_mps = length(velocity_mps)
    harm = harm_of(sling, sliding_mps) * (TICK_S / _SCRAPED_S) + (
        0.0 if was_down else harm_of(sling, closing_mps)
    )
    load.damage = at_most(load.damage + harm, 1.0)
    return velocity_mps * (at_least(sliding_mps - _FRICTION * closing_mps, 0.0) / at_least(sliding_mps, 1e-9))


@kernel
def _steadying_mps2(sling: Sling, load: Load, aircraft: Aircraft) -> Vec3:
    """Moving toward a swinging load takes its energy. A steady trail is no swing, and is left alone."""
    aside_m = vec(load.position_m) - vec(aircraft.position_m)
    is_swinging = not load.on_ground and load.tension_n > 0.0
    swing_m = aside_m - vec(load.trail_m)
    store(load.trail_m, vec(load.trail_m) + swing_m * (sling.settling_per_s * TICK_S if is_swinging else 1.0))
    swing_mps = vec(load.velocity_mps) - vec(aircraft.velocity_mps)
    wanted = swing_m * sling.following_per_s2 + swing_mps * sling.following_per_s
    share = _MOST_STEADYING_MPS2 / at_least(hypot(wanted.x, wanted.y), _MOST_STEADYING_MPS2)
    return Vec3(wanted.x, wanted.y, 0.0) * (share if is_swinging else 0.0)
