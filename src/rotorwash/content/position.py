"""A place, as a file gives it."""

from rotorwash.content.schema import Latitude, Longitude, Name, Spec


class Position(Spec, frozen=True, kw_only=True):
    """Metres east and north of the theatre's centre, latitude and longitude, or a named place."""

    x_m: float | None = None
    y_m: float | None = None
    latitude: Latitude | None = None
    longitude: Longitude | None = None
    at: Name | None = None
    """A zone, a pad or a waypoint. Metres that are given with it count from there."""
