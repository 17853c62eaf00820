"""Where the aeroplanes are between two ticks, for both views."""

import math

from rotorwash.base.units import TICK_S
from rotorwash.protocol.traffic import AeroplaneSeen, Traffic, TrafficPhase


def aeroplanes_at(traffic: Traffic, blend: float) -> list[AeroplaneSeen]:
    """A frame has only the latest tick, so each is moved back along its way toward the one before."""
    moved = []
    for each in traffic.aeroplanes:
        back_m = (
            (1.0 - blend)
            * TICK_S
            * abs(each.speed_mps)
            * (-1.0 if each.phase == TrafficPhase.PUSHBACK else 1.0)
        )
        east, north = math.sin(each.heading_rad), math.cos(each.heading_rad)
        moved.append(each._replace(x_m=each.x_m - back_m * east, y_m=each.y_m - back_m * north))
    return moved
