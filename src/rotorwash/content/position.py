"""A place, as a file gives it."""

from rotorwash.content.schema import Latitude, Longitude, Spec


class Position(Spec, frozen=True, kw_only=True):
    """Metres east and north of the theatre's centre, or else latitude and longitude."""

    x_m: float | None = None
    y_m: float | None = None
    latitude: Latitude | None = None
    longitude: Longitude | None = None
