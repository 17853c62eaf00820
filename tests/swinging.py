"""Experiments on a slung load, for the tests and for `benchmarks/lifting.py`."""

import math
from typing import NamedTuple

import numpy as np
from flying import now
from working import cargo, hang, load, site

from rotorwash import SetAutopilot, SetControls
from rotorwash.base.units import GRAVITY_MPS2
from rotorwash.base.vector import Vec3, store, vec
from rotorwash.sim.external.sling import STRETCH


def two_body_period_s(load_kg: float, aircraft_kg: float, sling_m: float) -> float:
    """Of small swings, with a constant upward force on the aircraft."""
    return math.tau * math.sqrt((1.0 + STRETCH) * sling_m / (GRAVITY_MPS2 * (1.0 + load_kg / aircraft_kg)))


def swing_period_s(mass_kg: float, sling_m: float, aircraft: str = "uh-60a") -> tuple[float, float]:
    """With the aircraft's own mass. The controls are frozen and the attitude held, so that it only slides."""
    sim = site(cargo(mass_kg=mass_kg, sling_m=sling_m), aircraft=aircraft, height_m=3.0, player=_LIGHT)
    hang(sim, sling_m + 60.0, 60.0)
    body, slung = sim._state.aircraft[0], sim._state.external.loads[0]
    attitude, controls = body.attitude.copy(), body.controls
    sim.step(
        0,
        [
            SetControls(
                controls.collective, controls.cyclic_forward, controls.cyclic_right, controls.pedal_right
            )
        ],
    )
    rest_m, aircraft_kg = slung.position_m.y - body.position_m.y, now(sim).mass_kg - mass_kg
    slung.velocity_mps.y += 0.5
    body.velocity_mps.y -= 0.5 * mass_kg / aircraft_kg
    offsets_m = []
    for _ in range(round(120 * 3.3 * two_body_period_s(mass_kg, aircraft_kg, sling_m))):
        sim.step(1)
        body.attitude = attitude
        store(body.rates_radps, Vec3(0.0, 0.0, 0.0))
        offsets_m.append(slung.position_m.y - body.position_m.y - rest_m)
    downward = np.nonzero((np.array(offsets_m[:-1]) > 0.0) & (np.array(offsets_m[1:]) <= 0.0))[0]
    return float(np.mean(np.diff(downward))) / 120.0, aircraft_kg


class Snatch(NamedTuple):
    peak_weights: float
    bound_weights: float
    """What an undamped spring on a fixed hook would reach, with a tenth to spare for the drag."""
    last_weights: float
    is_held: bool
    is_flying: bool


def snatch(
    mass_kg: float, sling_m: float, speed_kt: float, slack_m: float, aircraft: str = "uh-60a"
) -> Snatch:
    """The load is put so far up its sling, and let fall."""
    route = {"waypoints": [(0, 9500)], "route": f"speed_kt = {max(speed_kt, 30)}\nheight_m = 100"}
    sim = site(
        cargo(mass_kg=mass_kg, sling_m=sling_m), aircraft=aircraft, height_m=3.0, player=_LIGHT, **route
    )
    hang(sim, sling_m + 30.0, 5.0)
    if speed_kt:
        sim.step(120 * 60, [SetAutopilot(True)])
    body, slung = sim._state.aircraft[0], sim._state.external.loads[0]
    line_m = vec(body.position_m) - vec(slung.position_m)
    store(slung.position_m, vec(slung.position_m) + line_m * (slack_m / sling_m))
    tensions_n = []
    for _ in range(120 * 8):
        sim.step(1)
        tensions_n.append(float(slung.tension_n))
    weights = np.array(tensions_n) / (mass_kg * GRAVITY_MPS2)
    bound = 1.1 * (1.0 + math.sqrt(1.0 + 2.0 * 1.3 * slack_m / (STRETCH * sling_m)))
    fate = load(sim).aircraft == 0, bool(now(sim).alive)
    return Snatch(float(weights.max()), bound, float(weights[-120:].max()), *fate)


_LIGHT = 'fuel = 0.25\nloadout = "clean"'
