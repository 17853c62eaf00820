"""How the aircraft is being flown, which decides what a control does and so what to advise."""

from rotorwash.protocol.frame import Advisory, Caution, Readout
from rotorwash.protocol.realism import Realism


def holds_attitude(now: Readout) -> bool:
    """Without the stability system the keys move the cyclic itself, and the trim is no attitude."""
    return bool(now.realism & Realism.STABILITY.value or now.autopilot or now.auto_hover)


def is_unpowered(now: Readout) -> bool:
    return bool(now.cautions & Caution.NO_POWER or now.advisories & Advisory.THROTTLE_CLOSED)
