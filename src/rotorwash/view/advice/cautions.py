"""Which cautions to show, in what order, and what to do about each. `{action}` stands for its key."""

from typing import NamedTuple

from rotorwash.protocol.frame import Advisory, Caution, Readout
from rotorwash.view.advice.flying import is_unpowered
from rotorwash.view.drawing.palette import CAUTION, WARNING, Colour


class Alert(NamedTuple):
    name: str
    advice: str
    colour: Colour


FLARE_M = 33.0
"""With no power, the height from which the lever and the nose are worked for the touchdown."""

# The most urgent first. A cause comes before its symptoms.
_ALERTS = {
    Caution.ROLLOVER: Alert("ROLLOVER", "lever down, now", WARNING),
    Caution.TAIL_ROTOR_LOST: Alert("TAIL ROTOR LOST", "close the throttle with {throttle}", WARNING),
    Caution.NO_POWER: Alert("NO POWER", "lever down, and glide at 70 kt", WARNING),
    Caution.VORTEX_RING: Alert("VORTEX RING", "nose down or sideways, not more lever", WARNING),
    Caution.LOW_ROTOR_SPEED: Alert("LOW ROTOR SPEED", "lower the lever", WARNING),
    Caution.TERRAIN: Alert("TERRAIN", "climb, slow down or turn away", WARNING),
    Caution.SINK_RATE: Alert("SINK RATE", "raise the lever", WARNING),
    Caution.BLADE_STALL: Alert("BLADE STALL", "less lever, less bank, less speed", WARNING),
    Caution.HIGH_ROTOR_SPEED: Alert("HIGH ROTOR SPEED", "raise the lever a little", CAUTION),
    Caution.OVER_TORQUE: Alert("OVER-TORQUE", "ease the lever down", CAUTION),
    Caution.AVOIDING: Alert("PULLING UP", "collision avoidance is adding lever", CAUTION),
    Caution.OVERSPEED: Alert("OVERSPEED", "raise the nose", CAUTION),
    Caution.TOO_STEEP: Alert("TOO STEEP", "tilt less, or you will lose height", CAUTION),
    Caution.CANNOT_HOVER: Alert("CANNOT HOVER", "keep some speed, and land running", CAUTION),
    Caution.ENGINE_OUT: Alert("ENGINE OUT", "fly at 70 kt, with the torque under its mark", CAUTION),
    Caution.STEEP_SLOPE: Alert("STEEP SLOPE", "land on flatter ground", CAUTION),
    Caution.LOW_FUEL: Alert("LOW FUEL", "land soon", CAUTION),
    Caution.OFF_MAP: Alert("OFF THE MAP", "turn back to the pink mark", CAUTION),
}
_THROTTLE_CLOSED = Alert("THROTTLE CLOSED", "open it with {throttle}, or lever down and glide", CAUTION)
_CAUSES = Caution.NO_POWER | Caution.TAIL_ROTOR_LOST
_ASK_FOR_POWER = Caution.SINK_RATE | Caution.TERRAIN


def alerts_for(now: Readout) -> list[Alert]:
    """The most urgent first, without those whose advice would now do harm."""
    if not now.cautions and not now.advisories & Advisory.THROTTLE_CLOSED.value:
        return []
    lit, alerts = Caution(now.cautions), dict(_ALERTS)
    if lit & Caution.VORTEX_RING:
        lit &= ~_ASK_FOR_POWER
    if not is_unpowered(now):
        return [alert for flag, alert in alerts.items() if flag in lit]

    lit &= ~_ASK_FOR_POWER
    advice = _ALERTS[Caution.NO_POWER].advice
    if now.on_ground or now.agl_m < FLARE_M:
        # The rotor's speed is there to be gained in the flare and spent on the touchdown.
        lit &= ~(Caution.LOW_ROTOR_SPEED | Caution.HIGH_ROTOR_SPEED | Caution.BLADE_STALL)
        advice = "lever down" if now.on_ground else "flare, level, then cushion with the lever"
    for cause in _CAUSES:
        alerts[cause] = alerts[cause]._replace(advice=advice)
    by_choice = [] if lit & _CAUSES else [_THROTTLE_CLOSED]
    if by_choice and now.on_ground:
        by_choice = [_THROTTLE_CLOSED._replace(advice="open it with {throttle} to fly")]
    return [alert for flag, alert in alerts.items() if flag in lit] + by_choice
