"""Engines, governor, rotor speed and fuel."""

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, clamp, square
from rotorwash.sim.flight.airframe import Drive
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.effects import OUT_OF_FUEL, TRANSMISSION_FAILED, Effects, report
from rotorwash.sim.world.atmosphere import SEA_LEVEL_K, Air

_GOVERNOR_PER_S = 1.3
# A free turbine keeps its power as the rotor droops, down to about this speed, and then only its torque.
_FULL_POWER_DOWN_TO = 0.9
_SLOWEST_ROTOR = 0.05


@kernel
def power_available_w(drive: Drive, air: Air) -> float:
    """A turbine's power goes with the pressure, and falls as the air warms."""
    warmer_k = air.temperature_k - SEA_LEVEL_K
    # In the cold it is held back by its speed and not its temperature, and gains only half as much.
    return drive.power_w * air.pressure * (1.0 - drive.heat_lapse * at_least(warmer_k, 0.5 * warmer_k))


@kernel
def fuel_flow_kgps(drive: Drive, engines_running: float, power_w: float, air: Air) -> float:
    return engines_running * drive.idle_flow_kgps * air.pressure + drive.flow_kg_per_j * power_w


@kernel
def speeding_up(drive: Drive, aircraft: Aircraft) -> float:
    """The rotor's gain in speed each second, as a share of the governed speed."""
    return (aircraft.torque_w - _load_w(drive, aircraft)) * (drive.efficiency / drive.momentum_j)


@kernel
def advance_drivetrain(drive: Drive, aircraft: Aircraft, air: Air, step_s: float) -> None:
    running = aircraft.engines_running
    available_w = running * aircraft.throttle * at_least(power_available_w(drive, air), 0.0)
    speed = aircraft.rotor_speed
    wanted_w = _load_w(drive, aircraft) + (1.0 - speed) * (_GOVERNOR_PER_S * drive.momentum_j)
    # The freewheel lets the rotor outrun the engines, so their torque is never negative.
    allowed_w = clamp(wanted_w, 0.0, available_w / at_least(speed, _FULL_POWER_DOWN_TO))
    flow_kgps = fuel_flow_kgps(drive, running, aircraft.torque_w * speed, air)
    aircraft.rotor_speed = at_least(speed + step_s * speeding_up(drive, aircraft), _SLOWEST_ROTOR)
    aircraft.torque_w += (allowed_w - aircraft.torque_w) * (step_s * (1.0 / drive.response_s))
    aircraft.fuel_kg = at_least(aircraft.fuel_kg - step_s * (flow_kgps + aircraft.leak_kgps), 0.0)
    aircraft.sensed.power_available_w = available_w
    over = at_least(aircraft.torque_w * (1.0 / drive.transmission_limit_w) - 1.0, 0.0)
    aircraft.transmission_wear += step_s * square(over) * drive.wear_per_s


@kernel
def check_drivetrain(aircraft: Aircraft, effects: Effects) -> None:
    if aircraft.engines_running > 0.0 and (aircraft.fuel_kg == 0.0 or aircraft.transmission_wear >= 1.0):
        aircraft.engines_running = 0.0
        report(effects, aircraft, OUT_OF_FUEL if aircraft.fuel_kg == 0.0 else TRANSMISSION_FAILED, 0.0, 0.0)


def stop_engines(aircraft: Aircraft, fitted: int, count: int) -> int:
    """Returns how many are still running."""
    left = max(round(aircraft.engines_running * fitted) - count, 0)
    aircraft.engines_running = left / fitted
    return left


@kernel
def _load_w(drive: Drive, aircraft: Aircraft) -> float:
    """The torque that would hold the rotor's speed, in the units of `Aircraft.torque_w`."""
    rotors_w = (aircraft.first.power_w + aircraft.second.power_w) / aircraft.rotor_speed
    return (rotors_w + drive.accessories_w * aircraft.rotor_speed) * (1.0 / drive.efficiency)
