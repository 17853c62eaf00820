"""How a round flies, and where to point a weapon so that it arrives."""

import math
from typing import NamedTuple

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, clamp
from rotorwash.base.units import GRAVITY_MPS2
from rotorwash.base.vector import Vec3, dot, length
from rotorwash.sim.combat.arsenal import Flight
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.world.atmosphere import air_at

_SOLVING_STEP_S = 0.1
_CORRECTIONS = 3


class Sky(NamedTuple):
    wind_mps: Vec3
    warmer_c: float


@kernel
def sky_of(player: Aircraft) -> Sky:
    """The day's steady wind, unless the player has switched wind off."""
    weather = player.weather
    return Sky(
        Vec3(weather.wind_east_mps, weather.wind_north_mps, 0.0) * player.switches.wind, weather.warmer_c
    )


@kernel
def direction_of(v: Vec3) -> Vec3:
    """As `unit`, but nothing for a vector of no length."""
    return v * (1.0 / at_least(length(v), 1e-9))


@kernel
def advance(
    flight: Flight, sky: Sky, position_m: Vec3, velocity_mps: Vec3, nose: Vec3, age_s: float, step_s: float
) -> tuple[Vec3, Vec3]:
    """A point mass with one drag coefficient at all speeds, under gravity and its motor's thrust.

    Drag is taken at the middle of the step, in a form that cannot overshoot however light the round.
    """
    burning = clamp((flight.burn_s - age_s) / step_s, 0.0, 1.0)
    push_mps = (nose * (flight.thrust_mps2 * burning) - Vec3(0.0, 0.0, GRAVITY_MPS2)) * (0.5 * step_s)
    density = air_at(position_m.z + 0.5 * step_s * velocity_mps.z, sky.warmer_c).density
    air_mps = velocity_mps + push_mps - sky.wind_mps
    slowing = flight.drag_m2_per_kg * density * length(air_mps) * step_s
    middle_mps = sky.wind_mps + air_mps * (1.0 / (1.0 + 0.5 * slowing))
    # The thrust of a motor that stops within the step comes early in it.
    early_m = nose * (flight.thrust_mps2 * burning * (1.0 - burning) * 0.5 * step_s * step_s)
    return position_m + middle_mps * step_s + early_m, sky.wind_mps + air_mps * (
        1.0 / (1.0 + slowing)
    ) + push_mps


@kernel
def solve_lay(
    flight: Flight, sky: Sky, muzzle_m: Vec3, carried_mps: Vec3, target_m: Vec3, target_mps: Vec3
) -> Vec3:
    """The direction that puts a round on a moving target: fly one, and aim off by its miss."""
    aim_m = target_m
    for _ in range(_CORRECTIONS):
        nose = direction_of(aim_m - muzzle_m)
        position_m, velocity_mps = muzzle_m, carried_mps + nose * flight.launch_mps
        miss_m = target_m - muzzle_m
        line = direction_of(miss_m)
        for step in range(math.ceil(flight.lifetime_s / _SOLVING_STEP_S)):
            age_s, before_m = step * _SOLVING_STEP_S, miss_m
            position_m, velocity_mps = advance(
                flight, sky, position_m, velocity_mps, nose, age_s, _SOLVING_STEP_S
            )
            miss_m = target_m + target_mps * (age_s + _SOLVING_STEP_S) - position_m
            if dot(miss_m, line) <= 0.0:
                miss_m += (before_m - miss_m) * (
                    dot(miss_m, line) / at_least(dot(before_m - miss_m, line), 1e-9) * -1.0
                )
                break
        aim_m += miss_m - line * dot(miss_m, line)
    return direction_of(aim_m - muzzle_m)
