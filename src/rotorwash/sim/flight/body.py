"""The rigid body: its mass, and Newton's and Euler's equations."""

from rotorwash.base.kernel import kernel
from rotorwash.base.units import GRAVITY_MPS2
from rotorwash.base.vector import Axes, Vec3, cross, out_of, quat, store, store_quat, turned, vec
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.loads import Loads
from rotorwash.sim.state.aircraft import Aircraft


@kernel
def body_mass_kg(aircraft: Aircraft) -> float:
    """What moves with the airframe. A slung load is a body of its own, and weighs on it through the sling."""
    return aircraft.dry_mass_kg + aircraft.fuel_kg


@kernel
def gross_mass_kg(aircraft: Aircraft) -> float:
    """What the rotor must lift."""
    return body_mass_kg(aircraft) + aircraft.slung.mass_kg


@kernel
def integrate_body(airframe: Airframe, aircraft: Aircraft, axes: Axes, loads: Loads, step_s: float) -> None:
    """Semi-implicit Euler: the new velocities move the body."""
    mass_kg = body_mass_kg(aircraft)
    acceleration = out_of(axes, loads.force_n) * (1.0 / mass_kg) - Vec3(0.0, 0.0, GRAVITY_MPS2)
    velocity_mps = vec(aircraft.velocity_mps) + acceleration * step_s

    # Fuel and payload ride near the centre, so inertia grows half as fast as mass.
    heavier = 0.5 + mass_kg * (0.5 / airframe.inertia_at_kg)
    inertia, product = vec(airframe.inertia_kgm2), airframe.product_kgm2
    rates = vec(aircraft.rates_radps)
    momentum = Vec3(
        inertia.x * rates.x, inertia.y * rates.y + product * rates.z, product * rates.y + inertia.z * rates.z
    )
    moment = loads.moment_nm * (1.0 / heavier) - cross(rates, momentum)
    per_determinant = 1.0 / (inertia.y * inertia.z - product * product)
    turning = Vec3(
        moment.x * (1.0 / inertia.x),
        (inertia.z * moment.y - product * moment.z) * per_determinant,
        (inertia.y * moment.z - product * moment.y) * per_determinant,
    )
    rates += turning * step_s

    store(aircraft.velocity_mps, velocity_mps)
    store(aircraft.position_m, vec(aircraft.position_m) + velocity_mps * step_s)
    store(aircraft.rates_radps, rates)
    store_quat(aircraft.attitude, turned(quat(aircraft.attitude), rates * step_s))
