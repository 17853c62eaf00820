"""How the aircraft is being flown, which decides what a control does and so what to advise."""

import math

from rotorwash.base.scalar import blend
from rotorwash.protocol.frame import Advisory, Caution, Readout
from rotorwash.protocol.realism import Realism

_TRUE_FROM_MPS = 15.0


def holds_attitude(now: Readout) -> bool:
    """Without the stability system the keys move the cyclic itself, and the trim is no attitude."""
    return bool(now.realism & Realism.STABILITY.value or now.autopilot or now.auto_hover)


def is_unpowered(now: Readout) -> bool:
    return bool(now.cautions & Caution.NO_POWER or now.advisories & Advisory.THROTTLE_CLOSED)


def indicated_mps(now: Readout) -> float:
    """The airspeed as a pitot tube reads it: in a vertical climb or sink, the air goes past its mouth."""
    level_mps = math.sqrt(max(now.airspeed_mps**2 - now.climb_mps**2, 0.0))
    return (
        now.airspeed_mps
        if level_mps > _TRUE_FROM_MPS
        else blend(level_mps, now.airspeed_mps, level_mps / _TRUE_FROM_MPS)
    )
