"""The holds: they fly a demanded course, speed and climb with the attitude trim and the lever."""

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, blend, clamp, ramp, smooth_ramp, toward, within
from rotorwash.base.trig import atan2, bearing, cos, hypot, sin, wrap_angle
from rotorwash.base.units import DEGREE, GRAVITY_MPS2, TICK_S
from rotorwash.base.vector import Vec3, axes_of, dot, heading_of, pitch_of, quat, roll_of, store, vec
from rotorwash.sim.control.handling import Handling, level_roll_rad
from rotorwash.sim.control.stability import coordination, flying
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.performance import power_limit_w
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.pilot import Demand, Pilot

TURNING_MPS2 = 4.5
_SPEEDING_MPS2 = 1.7
_BRAKING_MPS2 = 2.2
_SLIDING_MPS2 = 2.0
_SPEED_PER_S = 0.6
_COURSE_PER_S = 0.4
_SPENT_TILT_S = 1.5
_TRIM_RADPS = 15.0 * DEGREE
_GREATEST_TILT_RAD = 30.0 * DEGREE
_HEADING_PER_S = 0.7
_PEDAL_TURN_RADPS = 18.0 * DEGREE

_CLIMB_PER_S = 0.7
_HEAVE_PER_S = 2.5
_RISING_MPS2, _DROPPING_MPS2 = 2.0, 1.2
_LEVER_UP_PER_S, _LEVER_DOWN_PER_S = 0.2, 0.08
_SETTLING_PER_S = 0.12
# The lever stays between these shares of the power limit: no over-torque, and no autorotation.
_MOST_POWER, _LEAST_POWER = 0.97, 0.14
_POWER_PER_S = 0.6


@kernel
def hold_demand(airframe: Airframe, handling: Handling, pilot: Pilot, aircraft: Aircraft) -> None:
    velocity_mps = vec(aircraft.velocity_mps)
    acceleration = (velocity_mps - vec(pilot.holds.last_velocity_mps)) * (1.0 / TICK_S)
    store(pilot.holds.last_velocity_mps, velocity_mps)
    _hold_course(handling, pilot, aircraft, acceleration)
    _hold_climb(airframe, handling, pilot, aircraft, acceleration.z)


def begin_holding(pilot: Pilot, aircraft: Aircraft) -> None:
    """Until the autopilot's first decision, carry on as now."""
    east_mps, north_mps, climb_mps = vec(aircraft.velocity_mps)
    heading_rad = heading_of(axes_of(quat(aircraft.attitude)))
    pilot.demand = Demand(bearing(east_mps, north_mps), hypot(east_mps, north_mps), climb_mps, heading_rad, 0)
    store(pilot.holds.last_velocity_mps, vec(aircraft.velocity_mps))
    pilot.holds.spent_pitch_rad = within(pilot.trim.pitch_rad, 6.0 * DEGREE)
    pilot.holds.spent_roll_rad = 0.0


@kernel
def _hold_course(handling: Handling, pilot: Pilot, aircraft: Aircraft, acceleration: Vec3) -> None:
    axes = axes_of(quat(aircraft.attitude))
    heading_rad, light = heading_of(axes), flying(aircraft)
    ahead = Vec3(sin(heading_rad), cos(heading_rad), 0.0)
    aside = Vec3(ahead.y, -ahead.x, 0.0)
    holds, trim = pilot.holds, pilot.trim

    # The tilt that is not showing up as acceleration is being spent on drag, in any wind and at any speed.
    spent_pitch_rad = (
        pitch_of(axes) - handling.hover_pitch_rad + atan2(dot(acceleration, ahead), GRAVITY_MPS2)
    )
    bank_rad = roll_of(axes) - level_roll_rad(handling, aircraft.sensed.air_mps.y)
    spent_roll_rad = bank_rad - atan2(dot(acceleration, aside), GRAVITY_MPS2)
    learning = TICK_S / _SPENT_TILT_S if aircraft.airborne_ticks > 0 else 0.0
    holds.spent_pitch_rad = blend(holds.spent_pitch_rad, spent_pitch_rad, learning)
    holds.spent_roll_rad = blend(holds.spent_roll_rad, spent_roll_rad, learning)

    wanted = _wanted_acceleration(pilot, aircraft)
    forward_mps2 = clamp(dot(wanted, ahead), -_BRAKING_MPS2, _SPEEDING_MPS2)
    pitch_rad = holds.spent_pitch_rad - atan2(forward_mps2, GRAVITY_MPS2)
    roll_rad = holds.spent_roll_rad + atan2(dot(wanted, aside), GRAVITY_MPS2)
    trim.pitch_rad = toward(
        trim.pitch_rad, within(pitch_rad, _GREATEST_TILT_RAD) * light, _TRIM_RADPS * TICK_S
    )
    trim.roll_rad = toward(trim.roll_rad, within(roll_rad, _GREATEST_TILT_RAD) * light, _TRIM_RADPS * TICK_S)

    trim.turning = coordination(aircraft)
    pedal_turn = within(
        _HEADING_PER_S * wrap_angle(pilot.demand.heading_rad - heading_rad), _PEDAL_TURN_RADPS
    )
    trim.yaw_radps = toward(
        trim.yaw_radps, pedal_turn * (1.0 - trim.turning) * light, _PEDAL_TURN_RADPS * TICK_S
    )


@kernel
def _wanted_acceleration(pilot: Pilot, aircraft: Aircraft) -> Vec3:
    """At low speed it slides straight to the demanded velocity. At speed it keeps its pace and turns."""
    demand = pilot.demand
    east_mps, north_mps = aircraft.velocity_mps.x, aircraft.velocity_mps.y
    wanted_mps = Vec3(sin(demand.course_rad), cos(demand.course_rad), 0.0) * demand.speed_mps
    sliding = (wanted_mps - Vec3(east_mps, north_mps, 0.0)) * _SPEED_PER_S
    sliding *= _SLIDING_MPS2 / at_least(hypot(sliding.x, sliding.y), _SLIDING_MPS2)

    speed_mps = at_least(hypot(east_mps, north_mps), 1.0)
    along = Vec3(east_mps, north_mps, 0.0) * (1.0 / speed_mps)
    off_course_rad = wrap_angle(demand.course_rad - bearing(east_mps, north_mps))
    pace_mps2 = clamp(_SPEED_PER_S * (demand.speed_mps - speed_mps), -_BRAKING_MPS2, _SPEEDING_MPS2)
    turn_mps2 = within(_COURSE_PER_S * speed_mps * off_course_rad, TURNING_MPS2)
    turning = along * pace_mps2 + Vec3(along.y, -along.x, 0.0) * turn_mps2
    return sliding + (turning - sliding) * smooth_ramp(speed_mps, 10.0, 20.0)


@kernel
def _hold_climb(
    airframe: Airframe, handling: Handling, pilot: Pilot, aircraft: Aircraft, rising_mps2: float
) -> None:
    controls = aircraft.controls
    if pilot.demand.settle:
        controls.collective = at_least(controls.collective - _SETTLING_PER_S * TICK_S, 0.0)
        return
    wanted_mps2 = clamp(
        _CLIMB_PER_S * (pilot.demand.climb_mps - aircraft.velocity_mps.z), -_DROPPING_MPS2, _RISING_MPS2
    )
    lever_per_s = _HEAVE_PER_S * (wanted_mps2 - rising_mps2) / handling.heave_mps2
    power = aircraft.torque_w / at_least(power_limit_w(airframe, aircraft), 1.0)
    droop = ramp(aircraft.rotor_speed, 0.98, 0.9)
    lever_per_s = at_least(lever_per_s, at_most(_POWER_PER_S * (_LEAST_POWER - power), 0.0))
    lever_per_s = at_most(lever_per_s, _POWER_PER_S * (_MOST_POWER - power) - _LEVER_DOWN_PER_S * droop)
    lever_per_s = clamp(lever_per_s, -_LEVER_DOWN_PER_S, _LEVER_UP_PER_S)
    controls.collective = clamp(controls.collective + lever_per_s * TICK_S, 0.0, 1.0)
