"""Latitude and longitude to metres east and north of a theatre's centre, and back.

The map is equirectangular about the centre, so a grid in degrees stays a grid and keeps its samples.
East-west distances drift by about tan(latitude) × 0.016% for each kilometre north or south of the centre.
"""

import math
from typing import NamedTuple

from rotorwash.base.trig import cos, sin
from rotorwash.base.units import DEGREE

# WGS 84.
_EQUATORIAL_RADIUS_M = 6_378_137.0
_ECCENTRICITY_SQUARED = 0.00669437999014


class Projection(NamedTuple):
    latitude: float
    longitude: float

    @property
    def metres_per_degree(self) -> tuple[float, float]:
        """Eastward and northward, at the centre."""
        sine = sin(self.latitude * DEGREE)
        flattening = 1.0 - _ECCENTRICITY_SQUARED * sine * sine
        across_m = _EQUATORIAL_RADIUS_M / math.sqrt(flattening) * DEGREE
        # At a pole a degree of longitude has no length, and there are airfields beside one.
        east_m = max(across_m * cos(self.latitude * DEGREE), 1.0)
        return east_m, across_m * (1.0 - _ECCENTRICITY_SQUARED) / flattening

    def to_metres(self, latitude: float, longitude: float) -> tuple[float, float]:
        east_m, north_m = self.metres_per_degree
        east_deg, north_deg = math.remainder(longitude - self.longitude, 360.0), latitude - self.latitude
        return east_deg * east_m, north_deg * north_m

    def to_degrees(self, x_m: float, y_m: float) -> tuple[float, float]:
        east_m, north_m = self.metres_per_degree
        return self.latitude + y_m / north_m, math.remainder(self.longitude + x_m / east_m, 360.0)
