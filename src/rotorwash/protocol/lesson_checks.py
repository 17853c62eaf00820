"""The readings that a lesson's checks go by, for the simulation that judges and the HUD that shows alike."""

from rotorwash.base.trig import wrap_angle
from rotorwash.content.missions.steps import Band
from rotorwash.protocol.frame import Readout


def reading_of(band: Band, now: Readout) -> float:
    """A heading is given within half a turn of the band's middle."""
    match band.gauge:
        case "heading_rad":
            middle = 0.5 * (band.low + band.high)
            return middle + wrap_angle(now.heading_rad - middle)
        case "height_m":
            return max(now.agl_m, 0.0)
        case "rotor":
            return now.rotor_speed
        case "lever":
            return now.collective - now.hover_collective
    reading: float = getattr(now, band.gauge)
    return reading


def is_within(band: Band, now: Readout) -> bool:
    return band.low <= reading_of(band, now) <= band.high
