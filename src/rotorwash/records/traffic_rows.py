"""An aeroplane's row of `track.csv`."""

import math

from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.protocol.traffic import AeroplaneSeen, TrafficPhase

_PHASES = [each.name.lower() for each in TrafficPhase]
# A recording rounds the field's level.
_ALOFT_FROM_M = 0.001


def row_after_time(seen: AeroplaneSeen, callsign: str, mass_kg: float, ground: Ground, level_m: float) -> str:
    is_aloft = seen.z_m > level_m + _ALOFT_FROM_M
    agl_m = max(seen.z_m - height_at(ground, seen.x_m, seen.y_m), 0.0) if is_aloft else 0.0
    heading_deg = round(math.degrees(seen.heading_rad), 3) % 360.0
    return (
        f",{callsign},traffic,{_PHASES[seen.phase]},{seen.x_m:z.3f},{seen.y_m:z.3f},{seen.z_m:z.3f},"
        f"{agl_m:.3f},{heading_deg:.3f},{math.degrees(seen.pitch_rad):z.3f},{math.degrees(seen.roll_rad):z.3f},"
        f"{seen.speed_mps:.3f},{mass_kg:.2f},1\n"
    )
