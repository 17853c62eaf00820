"""What a mission file may say."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta

from rotorwash.base.units import DEGREE, FOOT, KNOT
from rotorwash.content.position import Position
from rotorwash.content.schema import Name, Share, Spec, Text

FORMAT = 1

Part = Literal["engine", "all_engines", "tail_rotor"]
Reference = Annotated[str, Meta(min_length=1, max_length=1000)]
Direction = Annotated[float, Meta(ge=-360 * DEGREE, le=360 * DEGREE)]
WindSpeed = Annotated[float, Meta(ge=0, le=60 * KNOT)]
RouteSpeed = Annotated[float, Meta(ge=10 * KNOT, le=200 * KNOT)]
RouteHeight = Annotated[float, Meta(ge=30 * FOOT, le=3000)]


class PadSpec(Position, frozen=True, kw_only=True):
    name: Name
    radius_m: Annotated[float, Meta(ge=5, le=300)] = 20.0


class WaypointSpec(Position, frozen=True, kw_only=True):
    name: Name
    radius_m: Annotated[float, Meta(ge=20, le=5000)] = 250.0
    speed_mps: RouteSpeed | None = None
    height_m: RouteHeight | None = None


class AirStart(Position, frozen=True, kw_only=True):
    height_m: Annotated[float, Meta(ge=1, le=6000)]
    airspeed_mps: Annotated[float, Meta(ge=0, le=200 * KNOT)] = 0.0


class Weather(Spec, frozen=True, kw_only=True):
    wind_from_rad: Direction = 0.0
    wind_mps: WindSpeed = 0.0
    gust_mps: WindSpeed = 0.0
    # The seed picks the day's wind within these bounds of the figures above.
    wind_varies_rad: Annotated[float, Meta(ge=0, le=180 * DEGREE)] = 0.0
    wind_varies_mps: WindSpeed = 0.0
    warmer_c: Annotated[float, Meta(ge=-60, le=45)] = 0.0
    """Than the standard atmosphere."""
    visibility_m: Annotated[float, Meta(ge=200, le=200_000)] = 45_000.0


class Failure(Spec, frozen=True, kw_only=True):
    part: Part
    at_s: Annotated[float, Meta(ge=0, le=6 * 3600)]


class Player(Spec, frozen=True, kw_only=True):
    callsign: Name = "Lead"
    aircraft: Reference
    pad: Name | None = None
    airborne: AirStart | None = None
    heading_rad: Direction = 0.0
    fuel: Share = 0.75
    crew: Annotated[int, Meta(ge=0, le=60)] | None = None
    payload_kg: Annotated[float, Meta(ge=0, le=100_000)] = 0.0
    failures: Annotated[tuple[Failure, ...], Meta(max_length=20)] = ()


class Route(Spec, frozen=True, kw_only=True):
    speed_mps: RouteSpeed = 80 * KNOT
    height_m: RouteHeight = 250 * FOOT
    waypoints: Annotated[tuple[WaypointSpec, ...], Meta(max_length=500)] = ()
    land_at: Name


class MissionSpec(Spec, frozen=True, kw_only=True):
    format: int
    title: Name
    theatre: Reference
    briefing: Text = ""
    time: datetime.time = datetime.time(10, 0)
    """Local solar time."""
    time_limit_s: Annotated[float, Meta(ge=1, le=6 * 3600)] = 3600.0
    coaching: bool = False
    weather: Weather = Weather()
    pads: Annotated[tuple[PadSpec, ...], Meta(min_length=1, max_length=200)]
    player: Player
    route: Route
