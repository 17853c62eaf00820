"""Blade-element theory for rigid, linearly twisted blades in uniform inflow, integrated in closed form.

`mu2` is the square of the advance ratio, pitch is at three quarters of the radius, `inflow` is through
the plane of no feathering over the tip speed, and loading is the thrust coefficient over the solidity.
The integrals leave out reverse flow, which matters above an advance ratio of about 0.5.
"""

import math

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, square

# These hold for every rotor. They are fitted to the power of the UH-60A and the AH-1S.
_DRAG_WITH_LOADING = 0.32
_STALL_WITH_SPEED = 7.0
_STALL_DRAG = 13.5
_INDUCED_WITH_SPEED = 3.4
_CRITICAL_MACH = 0.79
_MACH_DRAG = 0.4
# Past the onset of stall, the loading can rise by no more than this.
_STALL_RESERVE = 0.1


@kernel
def unstalled_loading(
    lift_slope: float, pitch_rad: float, twist_rad: float, mu2: float, inflow: float
) -> float:
    return 0.5 * lift_slope * (pitch_rad * (1.0 / 3.0 + 0.5 * mu2) - 0.125 * twist_rad * mu2 - 0.5 * inflow)


@kernel
def stall_onset(hover_stall_loading: float, mu2: float) -> float:
    """The loading at which the retreating blade begins to stall."""
    return hover_stall_loading / (1.0 + _STALL_WITH_SPEED * mu2)


@kernel
def loading_past_stall(unstalled: float, onset: float) -> float:
    """The blades give less and less of what is asked of them beyond the onset."""
    asked = at_least(abs(unstalled) - onset, 0.0)
    return asked * _STALL_RESERVE / (asked + _STALL_RESERVE)


@kernel
def blade_drag(profile_drag: float, loading: float, excess: float, advancing_mach: float) -> float:
    """The mean drag coefficient of the blades."""
    stall = _STALL_DRAG * square(excess)
    shocks = _MACH_DRAG * square(at_least(advancing_mach - _CRITICAL_MACH, 0.0))
    return profile_drag + _DRAG_WITH_LOADING * square(loading) + stall + shocks


@kernel
def induced_losses(hover_factor: float, mu2: float) -> float:
    """Induced power over the ideal. The lift is spread less evenly as speed rises."""
    return hover_factor + _INDUCED_WITH_SPEED * mu2


@kernel
def coning_rad(lock: float, pitch_rad: float, twist_rad: float, mu2: float, inflow: float) -> float:
    lift = 0.125 * pitch_rad * (1.0 + mu2) + twist_rad * (1.0 / 160.0 - mu2 * (1.0 / 96.0))
    return lock * (lift - inflow * (1.0 / 6.0))


@kernel
def blowback(pitch_rad: float, mu2: float, inflow: float) -> float:
    """The tilt of the disc away from its motion, for each unit of advance ratio."""
    return (8.0 / 3.0 * pitch_rad - 2.0 * inflow) / (1.0 - 0.5 * mu2)


@kernel
def sideways_flap(coning: float, mu2: float, induced: float, through: float) -> float:
    """The tilt toward the advancing side, for each unit of advance ratio.

    It comes from coning, and from the stronger inflow at the back of the disc (Coleman's wake skew).
    """
    skew = induced / (math.sqrt(mu2 + through * through) + abs(through) + 0.01)
    return (4.0 / 3.0 * coning + skew) / (1.0 + 0.5 * mu2)
