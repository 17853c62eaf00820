"""Where the sun stands. The sensors and the views go by the same light."""

import datetime

from rotorwash.base.trig import cos, sin
from rotorwash.base.units import DEGREE
from rotorwash.base.vector import Vec3


def toward_sun(time: datetime.time, latitude_deg: float) -> Vec3:
    """At an equinox, and at a local solar time."""
    hour_angle = 15.0 * DEGREE * (time.hour + time.minute / 60.0 + time.second / 3600.0 - 12.0)
    latitude, noon = latitude_deg * DEGREE, cos(hour_angle)
    return Vec3(-sin(hour_angle), -sin(latitude) * noon, cos(latitude) * noon)
