"""How much more an aircraft could lift."""

from rotorwash.base.kernel import entry
from rotorwash.base.scalar import at_least, at_most
from rotorwash.base.tables import Table
from rotorwash.base.units import GRAVITY_MPS2
from rotorwash.sim.control.handling import Handling
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.body import gross_mass_kg
from rotorwash.sim.flight.drivetrain import power_available_w
from rotorwash.sim.flight.performance import rotor_power_w
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.world.atmosphere import air_at

RESERVE_CLIMB_MPS = 1.2
_HEAVIEST_KG, _HALVINGS = 262_144.0, 18


@entry
def lift_margin_kg(
    airframes: Table[Airframe],
    handlings: Table[Handling],
    fleet: Table[Aircraft],
    index: int,
    altitude_m: float,
) -> float:
    """What it could add, and still climb from a hover out of ground effect at that altitude."""
    airframe, aircraft = airframes[index], fleet[index]
    air = air_at(altitude_m, aircraft.weather.warmer_c)
    engines_w = aircraft.engines_running * power_available_w(airframe.drive, air)
    limit_w, whole = (
        at_most(engines_w, airframe.drive.transmission_limit_w),
        at_least(aircraft.first.driven, 0.1),
    )
    mass_kg, step_kg = 0.0, 0.5 * _HEAVIEST_KG
    for _ in range(_HALVINGS):
        weight_n = (mass_kg + step_kg) * GRAVITY_MPS2
        hover_w = (
            handlings[index].hover_overhead
            * whole
            * rotor_power_w(airframe, weight_n / whole, air.density, 0.0)
        )
        mass_kg += step_kg if hover_w + weight_n * RESERVE_CLIMB_MPS <= limit_w else 0.0
        step_kg *= 0.5
    return mass_kg - gross_mass_kg(aircraft)
