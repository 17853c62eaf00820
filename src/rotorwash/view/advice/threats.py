"""What to say of the gravest threat. Each `{action}` stands for its key."""

from rotorwash.protocol.battle import Seeker, ThreatLevel
from rotorwash.protocol.combat import o_clock
from rotorwash.view.advice.cautions import Alert
from rotorwash.view.drawing.palette import CAUTION, WARNING
from rotorwash.view.drawing.text import literal
from rotorwash.view.knowledge import Knowledge

# No decoy draws off a wire or a laser.
_AGAINST: dict[int, str] = {
    Seeker.INFRARED: "{dispense} flares, and get down",
    Seeker.RADAR: "{dispense} chaff, and get down",
}


def threat_alert(known: Knowledge) -> Alert | None:
    """Of the gravest threat. It is named only if the player's side has found it."""
    if not known.threats or not known.now.alive or known.threats[0].level == ThreatLevel.SEARCHING:
        return None
    threat = known.threats[0]
    where = o_clock(threat.bearing_rad - known.now.heading_rad)
    if threat.level == ThreatLevel.MISSILE:
        return Alert(f"MISSILE  {where}", _AGAINST.get(threat.seeker, "get behind cover, now"), WARNING)
    who = known.find(threat.entity)
    words = f"{literal(who.name[:32])}, {where}" if who else f"from {where}"
    if threat.level == ThreatLevel.FIRING:
        return Alert("UNDER FIRE", words, WARNING)
    return Alert("TRACKED", words, CAUTION)
