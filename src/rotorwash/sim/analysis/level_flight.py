"""Level trim of an aircraft in the standard atmosphere, in the figures that `rotorwash trim` shows."""

from typing import NamedTuple

from rotorwash.base.scalar import clamp, within
from rotorwash.base.units import DEGREE, KNOT
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.sim.analysis.steady import steady
from rotorwash.sim.flight.assembly import assemble
from rotorwash.sim.flight.performance import power_limit_w
from rotorwash.sim.flight.trim import FREE_AIR_M, Condition, shortfall


class LevelTrim(NamedTuple):
    speed_kt: float
    engine_power_kw: float
    """Of all the engines, with the losses."""
    main_rotor_power_kw: float
    """Of both, where two rotors lift."""
    power_available_kw: float
    pitch_deg: float
    roll_deg: float
    collective: float
    cyclic_forward: float
    cyclic_right: float
    pedal_right: float
    within_limits: bool
    limit: str
    """Which one is passed, if any."""


def level_trim(
    spec: AircraftSpec,
    speed_kt: float,
    mass_kg: float,
    altitude_m: float,
    agl_m: float | None = None,
    cg_aft_m: float = 0.0,
) -> LevelTrim:
    """Raises `TrimError` where no steady flight exists, whatever the power."""
    airframe = assemble(spec)[0]
    condition = Condition(speed_kt * KNOT, altitude_m, agl_m=FREE_AIR_M if agl_m is None else agl_m)
    trimmed = steady(airframe, mass_kg, condition, cg_aft_m)
    aircraft, controls = trimmed.aircraft, trimmed.aircraft.controls
    limit = shortfall(airframe, aircraft)
    if not limit and mass_kg > spec.mass.greatest_kg:
        limit = f"its greatest mass is {spec.mass.greatest_kg:,.0f} kg"
    figures = (
        aircraft.torque_w / 1e3,
        (aircraft.first.power_w + airframe.second.lifts * aircraft.second.power_w) / 1e3,
        power_limit_w(airframe, aircraft) / 1e3,
        trimmed.pitch_rad / DEGREE,
        trimmed.roll_rad / DEGREE,
        clamp(controls.collective, 0.0, 1.0),
        within(controls.cyclic_forward, 1.0),
        within(controls.cyclic_right, 1.0),
        within(controls.pedal_right, 1.0),
    )
    return LevelTrim._make((speed_kt, *map(float, figures), not limit, limit))
