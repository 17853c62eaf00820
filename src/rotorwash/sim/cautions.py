"""When each caution is shown."""

import math

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least
from rotorwash.base.trig import cos, hypot, sin
from rotorwash.base.units import KNOT
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.protocol.frame import Caution
from rotorwash.sim.control.handling import Handling, overhead
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.performance import drag_power_w, power_limit_w, rotor_power_w, weight_n
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.pilot import KEYBOARD, Pilot

_SAMPLE_SPACING_M = 25.0
_TERRAIN_S, _TERRAIN_FROM_MPS = 7.0, 25.0 * KNOT
_SINK_S, _SINK_SHARE = 3.5, 0.7
_LOW_ROTOR_SPEED = 0.94
_LOW_FUEL_SHARE = 0.1
_NOTICEABLE_TILT_RAD = 0.14


@kernel
def cautions(
    airframe: Airframe, handling: Handling, aircraft: Aircraft, pilot: Pilot, ground: Ground, agl_m: float
) -> int:
    if aircraft.alive == 0.0:
        return 0
    position, velocity = aircraft.position_m, aircraft.velocity_mps
    is_fast = hypot(velocity.x, velocity.y) > _TERRAIN_FROM_MPS and agl_m > 0.0
    shown = 0
    if is_fast and velocity.z < clearing_climb_mps(aircraft, ground, agl_m, _TERRAIN_S):
        shown |= Caution.TERRAIN.value
    if aircraft.rotor_speed < _LOW_ROTOR_SPEED:
        shown |= Caution.LOW_ROTOR_SPEED.value
    if -velocity.z > at_least(_SINK_SHARE * airframe.gear.sink_limit_mps, agl_m / _SINK_S):
        shown |= Caution.SINK_RATE.value
    if aircraft.torque_w > airframe.drive.transmission_limit_w:
        shown |= Caution.OVER_TORQUE.value
    if pilot.mode == KEYBOARD and _is_too_steep(airframe, handling, aircraft, pilot):
        shown |= Caution.TOO_STEEP.value
    if aircraft.fuel_kg < _LOW_FUEL_SHARE * airframe.fuel_capacity_kg:
        shown |= Caution.LOW_FUEL.value
    if abs(position.x) > -ground.west_m or abs(position.y) > -ground.south_m:
        shown |= Caution.OFF_MAP.value
    return shown


@kernel
def clearing_climb_mps(aircraft: Aircraft, ground: Ground, agl_m: float, ahead_s: float) -> float:
    """The least climb that passes above all the ground to be crossed in that time."""
    position, velocity = aircraft.position_m, aircraft.velocity_mps
    gear_m = height_at(ground, position.x, position.y) + agl_m
    samples = 1 + min(int(hypot(velocity.x, velocity.y) * ahead_s / _SAMPLE_SPACING_M), 200)
    climb_mps = -math.inf
    for sample in range(1, samples + 1):
        after_s = ahead_s * sample / samples
        ground_m = height_at(ground, position.x + velocity.x * after_s, position.y + velocity.y * after_s)
        climb_mps = at_least(climb_mps, (ground_m - gear_m) / after_s)
    return climb_mps


@kernel
def _is_too_steep(airframe: Airframe, handling: Handling, aircraft: Aircraft, pilot: Pilot) -> bool:
    """Whether holding height at the trimmed tilt would take more power than there is."""
    pitch_rad, roll_rad = pilot.trim.pitch_rad, pilot.trim.roll_rad
    if hypot(pitch_rad, roll_rad) < _NOTICEABLE_TILT_RAD:
        return False
    thrust_n = weight_n(aircraft) / (cos(pitch_rad) * cos(roll_rad))
    air_mps, density = aircraft.sensed.air_mps, aircraft.sensed.density
    speed_mps = hypot(air_mps.x, air_mps.y)
    pulling_w = thrust_n * -sin(pitch_rad) * air_mps.y
    if pitch_rad <= 0.0:
        pulling_w = at_least(pulling_w, drag_power_w(airframe, density, speed_mps))
    needed_w = overhead(handling, speed_mps) * (
        rotor_power_w(airframe, thrust_n, density, speed_mps) + pulling_w
    )
    return needed_w > power_limit_w(airframe, aircraft)
