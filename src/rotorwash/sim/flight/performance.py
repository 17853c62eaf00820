"""Quick estimates of what an aircraft can do, by the energy method, for pilots and instruments."""

import math

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, square
from rotorwash.base.units import GRAVITY_MPS2
from rotorwash.sim.flight import blades
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.body import body_mass_kg, gross_mass_kg
from rotorwash.sim.state.aircraft import Aircraft


@kernel
def weight_n(aircraft: Aircraft) -> float:
    return gross_mass_kg(aircraft) * GRAVITY_MPS2


@kernel
def share_on_the_gear(aircraft: Aircraft) -> float:
    return aircraft.sensed.gear_load_n / (body_mass_kg(aircraft) * GRAVITY_MPS2)


@kernel
def power_limit_w(airframe: Airframe, aircraft: Aircraft) -> float:
    return at_most(aircraft.sensed.power_available_w, airframe.drive.transmission_limit_w)


@kernel
def hover_inflow_mps(airframe: Airframe, thrust_n: float, density: float) -> float:
    return airframe.first.shared_wake * math.sqrt(thrust_n / (2.0 * density * _lifting_area_m2(airframe)))


@kernel
def rotor_power_w(airframe: Airframe, thrust_n: float, density: float, airspeed_mps: float) -> float:
    """Induced and profile power of the lifting rotors, out of ground effect."""
    rotor = airframe.first
    tip_mps = rotor.speed_radps * rotor.radius_m
    mu2 = square(airspeed_mps / tip_mps)
    half_speed2 = 0.5 * square(airspeed_mps)
    hover2 = square(hover_inflow_mps(airframe, thrust_n, density))
    inflow_mps = math.sqrt(math.sqrt(square(half_speed2) + square(hover2)) - half_speed2)
    blade_n = density * _lifting_area_m2(airframe) * rotor.solidity * square(tip_mps)
    loading = thrust_n / blade_n
    excess = at_least(loading - blades.stall_onset(rotor.stall_loading, mu2), 0.0)
    profile_w = 0.125 * blade_n * tip_mps * blades.blade_drag(rotor.profile_drag, loading, excess, 0.0)
    return thrust_n * blades.induced_losses(rotor.induced_factor, mu2) * inflow_mps + profile_w * (
        1.0 + 4.65 * mu2
    )


@kernel
def drag_power_w(airframe: Airframe, density: float, airspeed_mps: float) -> float:
    return 0.5 * density * airframe.body.drag_area_m2.y * square(airspeed_mps) * airspeed_mps


@kernel
def hover_pitch_rad(airframe: Airframe, thrust_n: float, density: float) -> float:
    """The blade pitch that holds a hover out of ground effect."""
    rotor = airframe.first
    tip_mps = rotor.speed_radps * rotor.radius_m
    loading = thrust_n / (density * _lifting_area_m2(airframe) * rotor.solidity * square(tip_mps))
    inflow = rotor.induced_factor * hover_inflow_mps(airframe, thrust_n, density) / tip_mps
    return 6.0 * loading / rotor.lift_slope + 1.5 * inflow


@kernel
def _lifting_area_m2(airframe: Airframe) -> float:
    return airframe.first.area_m2 + airframe.second.lifts * airframe.second.area_m2
