"""The air that a rotor draws through its disc."""

import math

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, ramp, smooth_ramp, square

# Momentum theory fails where a descending rotor meets its own wake. These bridge the gap, and are
# fitted to Castles and Gray (NACA TN 2474). Speeds are in units of the inflow in a hover.
_MIXING = 0.32
_RING_PEAK = 0.7
_RING_BEGINS, _RING_WORST, _RING_ENDS = 0.35, 1.5, 1.85
# Flying faster than this leaves the wake behind (Johnson, 2005).
_RING_OUTRUN = 0.95


@kernel
def ground_effect_factor(hub_height_m: float, diameter_m: float) -> float:
    """Induced power in a hover over level ground, as a share of that in free air (Hayden, 1976)."""
    # The fit has no data below a fifth of a diameter, and passes 1 above about two.
    height_m2 = square(at_least(hub_height_m, 0.2 * diameter_m))
    return at_most(height_m2 / (0.9926 * height_m2 + 0.03794 * diameter_m * diameter_m), 1.0)


@kernel
def wake_beneath(edgewise_m2ps2: float, inflow_mps: float) -> float:
    """From 1 in a hover toward 0 at speed, as the wake is blown back (Cheeseman and Bennett, 1955)."""
    down_m2ps2 = square(inflow_mps) + 1e-6
    return down_m2ps2 / (down_m2ps2 + edgewise_m2ps2)


@kernel
def in_own_wake(edgewise_squared: float) -> float:
    return at_least(1.0 - edgewise_squared * (1.0 / (_RING_OUTRUN * _RING_OUTRUN)), 0.0)


@kernel
def mass_flow(edgewise_squared: float, through: float) -> float:
    """The speed of the air at the disc (Glauert), kept from 0 by turbulent mixing in a descent."""
    nearness = at_least(1.0 - square(through if through > 0.0 else through * (1.0 / 1.5)), 0.0)
    mixing = _MIXING * square(nearness) * in_own_wake(edgewise_squared)
    return math.sqrt(edgewise_squared + square(through) + mixing)


@kernel
def ring_inflow(edgewise_squared: float, descent: float) -> float:
    """What a vortex ring adds. It grows faster than the descent does, so the sink feeds itself."""
    depth = ramp(descent, _RING_BEGINS, _RING_WORST) * smooth_ramp(descent, _RING_ENDS, _RING_WORST)
    return _RING_PEAK * depth * in_own_wake(edgewise_squared)
