"""Wind: a steady part that weakens near the ground, and seeded gusts."""

from rotorwash.base import draws
from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least
from rotorwash.base.trig import cos, hypot, sin
from rotorwash.base.units import TICK_S
from rotorwash.base.vector import Vec3, store, vec
from rotorwash.content.missions.spec import Weather as WeatherSpec
from rotorwash.sim.state.aircraft import Aircraft, Weather

_TICKS_BETWEEN_GUSTS = 150
_GUST_RISE_S = 1.2
# A goal is held for about one rise time, so it must overshoot for the gusts to reach their size.
_GUST_OVERSHOOT = 1.3
_VERTICAL_GUST_SHARE = 0.35
_SURFACE_WIND_SHARE = 0.55
_BOUNDARY_LAYER_M = 15.0


def set_weather(weather: Weather, spec: WeatherSpec, seed: int) -> None:
    """The day's weather, which the seed picks within the mission's bounds."""
    from_rad = spec.wind_from_rad + spec.wind_varies_rad * draws.draw(seed, draws.WEATHER, 0, 0)
    speed_mps = max(0.0, spec.wind_mps + spec.wind_varies_mps * draws.draw(seed, draws.WEATHER, 0, 1))
    weather.wind_east_mps = -speed_mps * sin(from_rad)
    weather.wind_north_mps = -speed_mps * cos(from_rad)
    weather.gust_mps = spec.gust_mps
    weather.warmer_c = spec.warmer_c


@kernel
def advance_gusts(aircraft: Aircraft) -> None:
    weather = aircraft.weather
    if aircraft.age_ticks % _TICKS_BETWEEN_GUSTS == 0:
        store(weather.gust_goal, _next_gust(aircraft))
    gust = vec(weather.gust)
    store(weather.gust, gust + (vec(weather.gust_goal) - gust) * (TICK_S / _GUST_RISE_S))


@kernel
def _next_gust(aircraft: Aircraft) -> Vec3:
    """Drawn along and across the wind, so that turning the whole scene turns the gusts with it."""
    weather, seed, entity = aircraft.weather, aircraft.seed, aircraft.entity
    counter = 3 * (aircraft.age_ticks // _TICKS_BETWEEN_GUSTS)
    along = draws.draw(seed, draws.GUSTS, entity, counter)
    across = draws.draw(seed, draws.GUSTS, entity, counter + 1)
    up = draws.draw(seed, draws.GUSTS, entity, counter + 2) * _VERTICAL_GUST_SHARE
    speed_mps = hypot(weather.wind_east_mps, weather.wind_north_mps)
    east = weather.wind_east_mps / speed_mps if speed_mps > 0.0 else 1.0
    north = weather.wind_north_mps / speed_mps if speed_mps > 0.0 else 0.0
    gust = Vec3(along * east + across * north, along * north - across * east, up)
    return gust * (weather.gust_mps * _GUST_OVERSHOOT)


@kernel
def wind_at(aircraft: Aircraft, height_m: float) -> Vec3:
    """At a height above the ground, where the air cannot move up or down."""
    weather, height_m = aircraft.weather, at_least(height_m, 0.0)
    aloft = height_m / (height_m + _BOUNDARY_LAYER_M)
    share = _SURFACE_WIND_SHARE + (1.0 - _SURFACE_WIND_SHARE) * aloft
    return (
        Vec3(
            (weather.wind_east_mps + weather.gust.x) * share,
            (weather.wind_north_mps + weather.gust.y) * share,
            weather.gust.z * aloft,
        )
        * aircraft.switches.wind
    )
