"""Collision avoidance. Only while a crash is foreseen, it adds collective, and at a wall raises the nose."""

import math

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, blend, clamp, ramp, toward
from rotorwash.base.trig import hypot
from rotorwash.base.units import DEGREE, TICK_S
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.sim.control.handling import Handling, spare_climb_mps
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.performance import power_limit_w
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.pilot import Pilot

_FORESIGHT_S, _SAMPLES = 8.0, 16
# Meeting level ground more gently than this is a landing, and is left alone.
_LANDING_SINK_MPS = 1.5
_RIDGE_MARGIN_M = 15.0
_CLIMB_PER_S, _HEAVE_PER_S = 1.2, 4.0
_GREATEST_PULL_MPS2 = 5.0
_FASTEST_LEVER_PER_S, _YIELDING_PER_S = 0.6, 0.15
_GREATEST_FLARE_RAD, _FLARE_RADPS = 35.0 * DEGREE, 20.0 * DEGREE


@kernel
def avoid_ground(
    airframe: Airframe,
    handling: Handling,
    pilot: Pilot,
    aircraft: Aircraft,
    ground: Ground,
    skyline: Ground,
    rising_mps2: float,
) -> None:
    avoidance = pilot.avoidance
    is_watching = pilot.assists.collision_avoidance and aircraft.airborne_ticks > 0
    needed_mps = _needed_climb_mps(airframe, aircraft, ground, skyline) if is_watching else -math.inf
    lacking_mps = needed_mps - aircraft.velocity_mps.z
    if lacking_mps > 0.0 or avoidance.collective > 0.0:
        wanted_mps2 = clamp(_CLIMB_PER_S * lacking_mps, -_GREATEST_PULL_MPS2, _GREATEST_PULL_MPS2)
        per_s = _HEAVE_PER_S * (wanted_mps2 - rising_mps2) / handling.heave_mps2
        headroom = 1.0 - aircraft.torque_w / at_least(power_limit_w(airframe, aircraft), 1.0)
        per_s = clamp(at_most(per_s, headroom), -_YIELDING_PER_S, _FASTEST_LEVER_PER_S)
        if aircraft.sensed.power_available_w == 0.0:
            per_s = -_YIELDING_PER_S
        avoidance.collective = clamp(avoidance.collective + per_s * TICK_S, 0.0, 1.0 - pilot.hand.lever)
    flare_rad = 0.0
    if lacking_mps > 0.0:
        spare_mps = spare_climb_mps(airframe, handling, aircraft, aircraft.sensed.air_mps.y)
        beyond_power_mps = needed_mps - 0.5 * at_least(spare_mps, 0.0)
        flare_rad = (
            _GREATEST_FLARE_RAD
            * ramp(beyond_power_mps, 0.0, 8.0)
            * ramp(aircraft.sensed.air_mps.y, 5.0, 20.0)
        )
    avoidance.pitch_rad = toward(avoidance.pitch_rad, flare_rad, _FLARE_RADPS * TICK_S)


@kernel
def _needed_climb_mps(airframe: Airframe, aircraft: Aircraft, ground: Ground, skyline: Ground) -> float:
    position, velocity = aircraft.position_m, aircraft.velocity_mps
    beneath_m = height_at(ground, position.x, position.y)
    gear_m = position.z + airframe.gear.z_m[0]
    moving = ramp(hypot(velocity.x, velocity.y), 3.0, 15.0)
    needed_mps = -math.inf
    for sample in range(1, _SAMPLES + 1):
        after_s = _FORESIGHT_S * sample / _SAMPLES
        x_m, y_m = position.x + velocity.x * after_s, position.y + velocity.y * after_s
        # The skyline is wider than the trees, so at a crawl it would keep an aircraft out of a clearing.
        ground_m = blend(height_at(ground, x_m, y_m), height_at(skyline, x_m, y_m), moving)
        ridge = moving * ramp(ground_m - beneath_m, 0.0, 10.0)
        climb_mps = (ground_m + ridge * _RIDGE_MARGIN_M - gear_m) / after_s - (
            1.0 - ridge
        ) * _LANDING_SINK_MPS
        needed_mps = at_least(needed_mps, climb_mps)
    return needed_mps
