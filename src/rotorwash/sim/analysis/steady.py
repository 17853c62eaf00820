"""Steady flight at a given gross mass."""

from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.trim import Condition, Trimmed, new_aircraft, trim


def steady(
    airframe: Airframe, mass_kg: float, condition: Condition, cg_aft_m: float = 0.0, warmer_c: float = 0.0
) -> Trimmed:
    """Raises `TrimError` where no steady flight exists, whatever the power."""
    # The engines run only while there is fuel, so half the mass is counted as fuel.
    loaded = new_aircraft(0.5 * mass_kg, 0.5 * mass_kg)
    loaded[0].centre_m.y, loaded[0].weather.warmer_c = -cg_aft_m, warmer_c
    return trim(airframe, loaded, condition)
