"""When each caution and advisory is shown."""

import math

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least
from rotorwash.base.trig import cos, hypot, sin
from rotorwash.base.units import KNOT
from rotorwash.base.vector import axes_of, length, quat, vec
from rotorwash.content.theatres.ground import Ground, height_at, surface_at
from rotorwash.protocol.frame import Advisory, Caution
from rotorwash.sim.control.handling import Handling, level_power_w, overhead
from rotorwash.sim.control.manual import asked_attitude
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.gear import LIFT_OFF_TICKS, sink_limit_mps
from rotorwash.sim.flight.performance import drag_power_w, power_limit_w, rotor_power_w, weight_n
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.pilot import MANUAL, Pilot

_SAMPLE_SPACING_M = 25.0
_TERRAIN_S, _TERRAIN_FROM_MPS = 7.0, 25.0 * KNOT
_SINK_S, _SINK_SHARE = 3.5, 0.7
_LOW_ROTOR_SPEED, _HIGH_ROTOR_SPEED = 0.94, 1.1
_LOW_FUEL_SHARE = 0.1
_NOTICEABLE_TILT_RAD = 0.14
_RING_SHARE = 0.04
_STALL = 1.08
_SLOW_MPS = 40.0 * KNOT
_TRANSLATING_FROM_MPS, _TRANSLATING_TO_MPS = 14.0 * KNOT, 26.0 * KNOT
_RUNNING_MPS = 6.0 * KNOT
_LANDING_BELOW_M = 12.0
_STEEP_SLOPE = 0.21
_TIPPING_SINE = 0.17


@kernel
def _flag(flag: int, is_on: bool) -> int:
    return flag if is_on else 0


@kernel
def cautions(
    airframe: Airframe,
    handling: Handling,
    aircraft: Aircraft,
    pilot: Pilot,
    ground: Ground,
    skyline: Ground,
    agl_m: float,
) -> int:
    if aircraft.alive == 0.0:
        return 0
    is_manual = pilot.mode == MANUAL
    return (
        _of_the_ground(airframe, aircraft, ground, skyline, agl_m)
        | _of_the_rotors(airframe, aircraft)
        | _of_the_power(airframe, handling, aircraft)
        | _flag(Caution.TOO_STEEP.value, is_manual and _is_too_steep(airframe, handling, aircraft, pilot))
        | _flag(Caution.AVOIDING.value, pilot.avoidance.collective + pilot.avoidance.pitch_rad > 0.0)
    )


@kernel
def advisories(airframe: Airframe, aircraft: Aircraft, agl_m: float) -> int:
    if aircraft.alive == 0.0:
        return 0
    is_flying = aircraft.airborne_ticks >= LIFT_OFF_TICKS
    airspeed_mps = hypot(aircraft.sensed.air_mps.x, aircraft.sensed.air_mps.y)
    is_running = hypot(aircraft.velocity_mps.x, aircraft.velocity_mps.y) > _RUNNING_MPS
    is_arriving = not is_flying or (agl_m < 3.0 and aircraft.velocity_mps.z < 0.0)
    is_cushioned = agl_m < airframe.first.radius_m and airspeed_mps < _TRANSLATING_FROM_MPS
    is_translating = _TRANSLATING_FROM_MPS <= airspeed_mps < _TRANSLATING_TO_MPS
    is_unpowered = aircraft.torque_w < 0.02 * airframe.drive.transmission_limit_w
    return (
        _flag(Advisory.GROUND_EFFECT.value, is_flying and is_cushioned)
        | _flag(Advisory.TRANSLATIONAL_LIFT.value, is_flying and is_translating)
        | _flag(Advisory.AUTOROTATION.value, is_flying and is_unpowered)
        | _flag(Advisory.RUNNING_LANDING.value, is_running and is_arriving)
        | _flag(Advisory.THROTTLE_CLOSED.value, aircraft.throttle == 0.0)
    )


@kernel
def clearing_climb_mps(aircraft: Aircraft, skyline: Ground, gear_m: float, ahead_s: float) -> float:
    """The least climb that passes above all that is to be crossed in that time."""
    position, velocity = aircraft.position_m, aircraft.velocity_mps
    samples = 1 + min(int(hypot(velocity.x, velocity.y) * ahead_s / _SAMPLE_SPACING_M), 200)
    climb_mps = -math.inf
    for sample in range(1, samples + 1):
        after_s = ahead_s * sample / samples
        top_m = height_at(skyline, position.x + velocity.x * after_s, position.y + velocity.y * after_s)
        climb_mps = at_least(climb_mps, (top_m - gear_m) / after_s)
    return climb_mps


@kernel
def _of_the_ground(
    airframe: Airframe, aircraft: Aircraft, ground: Ground, skyline: Ground, agl_m: float
) -> int:
    position, velocity = aircraft.position_m, aircraft.velocity_mps
    is_fast = hypot(velocity.x, velocity.y) > _TERRAIN_FROM_MPS and agl_m > 0.0
    surface = surface_at(ground, position.x, position.y)
    is_closing = is_fast and velocity.z < clearing_climb_mps(
        aircraft, skyline, surface.height_m + agl_m, _TERRAIN_S
    )
    safe_sink_mps = at_least(_SINK_SHARE * sink_limit_mps(airframe.gear, aircraft), agl_m / _SINK_S)
    is_steep = hypot(surface.slope_x, surface.slope_y) > _STEEP_SLOPE
    is_tipping = abs(axes_of(quat(aircraft.attitude)).right.z) > _TIPPING_SINE
    return (
        _flag(Caution.TERRAIN.value, is_closing)
        | _flag(Caution.SINK_RATE.value, -velocity.z > safe_sink_mps)
        | _flag(Caution.STEEP_SLOPE.value, is_steep and not is_fast and agl_m < _LANDING_BELOW_M)
        | _flag(Caution.ROLLOVER.value, is_tipping and aircraft.airborne_ticks < LIFT_OFF_TICKS)
        | _flag(Caution.OFF_MAP.value, abs(position.x) > -ground.west_m or abs(position.y) > -ground.south_m)
    )


@kernel
def _of_the_rotors(airframe: Airframe, aircraft: Aircraft) -> int:
    main, second = aircraft.first, aircraft.second
    is_flying = aircraft.airborne_ticks >= LIFT_OFF_TICKS
    is_stalled = main.stall > _STALL or airframe.second.lifts * second.stall > _STALL
    return (
        _flag(Caution.LOW_ROTOR_SPEED.value, aircraft.rotor_speed < _LOW_ROTOR_SPEED)
        | _flag(Caution.HIGH_ROTOR_SPEED.value, aircraft.rotor_speed > _HIGH_ROTOR_SPEED)
        | _flag(Caution.VORTEX_RING.value, is_flying and main.ring_mps > _RING_SHARE * abs(main.inflow_mps))
        | _flag(Caution.BLADE_STALL.value, is_flying and is_stalled)
        | _flag(Caution.TAIL_ROTOR_LOST.value, second.driven == 0.0)
        | _flag(Caution.OVERSPEED.value, length(vec(aircraft.sensed.air_mps)) > airframe.never_exceed_mps)
    )


@kernel
def _of_the_power(airframe: Airframe, handling: Handling, aircraft: Aircraft) -> int:
    limit_w = power_limit_w(airframe, aircraft)
    is_slow = length(vec(aircraft.sensed.air_mps)) < _SLOW_MPS
    cannot_hover = is_slow and 0.0 < limit_w < level_power_w(airframe, handling, aircraft, 0.0)
    return (
        _flag(Caution.OVER_TORQUE.value, aircraft.torque_w > airframe.drive.transmission_limit_w)
        | _flag(Caution.ENGINE_OUT.value, 0.0 < aircraft.engines_running < 1.0)
        | _flag(Caution.NO_POWER.value, aircraft.engines_running == 0.0)
        | _flag(Caution.CANNOT_HOVER.value, cannot_hover)
        | _flag(Caution.LOW_FUEL.value, aircraft.fuel_kg < _LOW_FUEL_SHARE * airframe.fuel_capacity_kg)
    )


@kernel
def _is_too_steep(airframe: Airframe, handling: Handling, aircraft: Aircraft, pilot: Pilot) -> bool:
    """Whether holding height at the trimmed tilt would take more power than there is."""
    pitch_rad, roll_rad = asked_attitude(pilot)
    if not pilot.assists.stability:
        axes = axes_of(quat(aircraft.attitude))
        pitch_rad, roll_rad = axes.forward.z - handling.hover_pitch_rad, axes.right.z
    limit_w = power_limit_w(airframe, aircraft)
    if hypot(pitch_rad, roll_rad) < _NOTICEABLE_TILT_RAD or limit_w == 0.0:
        return False
    thrust_n = weight_n(aircraft) / (cos(pitch_rad) * cos(roll_rad))
    air_mps, density = aircraft.sensed.air_mps, aircraft.sensed.density
    speed_mps = hypot(air_mps.x, air_mps.y)
    pulling_w = thrust_n * -sin(pitch_rad) * air_mps.y
    if pitch_rad <= 0.0:
        pulling_w = at_least(pulling_w, drag_power_w(airframe, density, speed_mps))
    rotors_w = rotor_power_w(airframe, thrust_n, density, speed_mps)
    return overhead(handling, speed_mps) * (rotors_w + pulling_w) > limit_w
