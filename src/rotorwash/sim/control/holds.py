"""The holds: they fly a demanded course, speed and climb with the attitude trim and the lever."""

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, blend, clamp, ramp, smooth_ramp, toward, within
from rotorwash.base.trig import atan2, bearing, cos, hypot, sin, wrap_angle
from rotorwash.base.units import DEGREE, GRAVITY_MPS2, TICK_S
from rotorwash.base.vector import Vec3, axes_of, dot, heading_of, pitch_of, quat, roll_of, vec
from rotorwash.sim.control.gliding import glide_lever_per_s
from rotorwash.sim.control.handling import Handling, level_roll_rad
from rotorwash.sim.control.stability import coordination, flying
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.performance import power_limit_w
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.pilot import CUSHION, FLARE, FLY, GLIDE, SETTLE, Demand, Pilot

TURNING_MPS2 = 4.5
_SPEEDING_MPS2 = 1.7
_BRAKING_MPS2 = 2.2
_SLIDING_MPS2 = 2.2
_SLIDE_PER_S, _ATTITUDE_LAG_S = 1.1, 0.6
SPEED_PER_S = 0.6
_COURSE_PER_S = 0.4
_SPENT_TILT_S = 1.5
_TRIM_RADPS = 15.0 * DEGREE
_FLARING_RADPS = 35.0 * DEGREE
_GREATEST_TILT_RAD = 33.0 * DEGREE
_GREATEST_HASTE = 2.3
_HEADING_PER_S = 0.7
_PEDAL_TURN_RADPS = 18.0 * DEGREE

# A slow descent stays clear of the rotor's own wake.
SLOW_DESCENT_MPS, _TOUCHDOWN_MPS = 1.8, 0.45
_CLIMB_PER_S = 1.1
_HEAVE_PER_S = 4.0
_RISING_MPS2, _DROPPING_MPS2 = 2.0, 1.2
_LEVER_UP_PER_S, _LEVER_DOWN_PER_S = 0.2, 0.08
_SETTLING_PER_S = 0.12
# The lever stays between these shares of the power limit: no over-torque, and no autorotation.
_MOST_POWER, _LEAST_POWER = 0.97, 0.14
_POWER_PER_S = 0.6
_DROOP_PER_S = 0.25
_CARRYING_LAG_S = 0.4


@kernel
def hold_demand(
    airframe: Airframe,
    handling: Handling,
    pilot: Pilot,
    aircraft: Aircraft,
    acceleration: Vec3,
) -> None:
    task, trim, controls = pilot.demand.task, pilot.trim, aircraft.controls
    light = flying(aircraft)
    pitch_rad, roll_rad = _tilt_for_course(handling, pilot, aircraft, acceleration)
    step_rad = _TRIM_RADPS * _haste(pilot) * TICK_S
    if task in (FLARE, CUSHION):
        pitch_rad, step_rad = pilot.demand.pitch_rad, _FLARING_RADPS * TICK_S
    if task == GLIDE:
        pitch_rad = at_least(pitch_rad, pilot.demand.pitch_rad)
    if task == SETTLE:
        pitch_rad = roll_rad = 0.0
    trim.pitch_rad = toward(trim.pitch_rad, within(pitch_rad, _GREATEST_TILT_RAD) * light, step_rad)
    trim.roll_rad = toward(trim.roll_rad, within(roll_rad, _GREATEST_TILT_RAD) * light, step_rad)
    _hold_heading(pilot, aircraft, light)

    if task == FLY:
        lever_per_s = _lever_for_climb(airframe, handling, pilot, aircraft, acceleration.z)
    elif task == SETTLE:
        lever_per_s = -_SETTLING_PER_S
    else:
        lever_per_s = glide_lever_per_s(airframe, handling, pilot, aircraft, acceleration.z)
    for_the_load = _lever_for_the_load(handling, pilot, aircraft)
    lever = controls.collective + lever_per_s * TICK_S + (for_the_load if task == FLY else 0.0)
    controls.collective = clamp(lever, 0.0, 1.0)


@kernel
def _lever_for_the_load(handling: Handling, pilot: Pilot, aircraft: Aircraft) -> float:
    """It follows the sling's pull, so that taking up a load or losing it hardly moves the aircraft."""
    gain_n = (aircraft.slung.weight_n - pilot.holds.carried_n) * (TICK_S / _CARRYING_LAG_S)
    pilot.holds.carried_n += gain_n
    return gain_n / handling.lever_n


@kernel
def touchdown_mps(agl_m: float) -> float:
    return -at_most(SLOW_DESCENT_MPS, _TOUCHDOWN_MPS + 0.2 * agl_m)


def begin_holding(pilot: Pilot, aircraft: Aircraft) -> None:
    """Until the autopilot's first decision, carry on as now."""
    east_mps, north_mps, climb_mps = vec(aircraft.velocity_mps)
    heading_rad = heading_of(axes_of(quat(aircraft.attitude)))
    pilot.demand = Demand(
        bearing(east_mps, north_mps), hypot(east_mps, north_mps), climb_mps, heading_rad, FLY
    )
    pilot.holds.spent_pitch_rad = within(pilot.trim.pitch_rad, 6.0 * DEGREE)
    pilot.holds.spent_roll_rad, pilot.holds.carried_n = 0.0, aircraft.slung.weight_n


@kernel
def _haste(pilot: Pilot) -> float:
    return blend(1.0, _GREATEST_HASTE, pilot.demand.urgency)


@kernel
def _tilt_for_course(
    handling: Handling, pilot: Pilot, aircraft: Aircraft, acceleration: Vec3
) -> tuple[float, float]:
    axes = axes_of(quat(aircraft.attitude))
    heading_rad = heading_of(axes)
    ahead = Vec3(sin(heading_rad), cos(heading_rad), 0.0)
    aside = Vec3(ahead.y, -ahead.x, 0.0)
    holds = pilot.holds

    # The tilt that is not showing up as acceleration is being spent on drag, in any wind and at any speed.
    spent_pitch_rad = (
        pitch_of(axes) - handling.hover_pitch_rad + atan2(dot(acceleration, ahead), GRAVITY_MPS2)
    )
    bank_rad = roll_of(axes) - level_roll_rad(handling, aircraft.sensed.air_mps.y)
    spent_roll_rad = bank_rad - atan2(dot(acceleration, aside), GRAVITY_MPS2)
    learning = TICK_S / _SPENT_TILT_S if aircraft.airborne_ticks > 0 else 0.0
    holds.spent_pitch_rad = blend(holds.spent_pitch_rad, spent_pitch_rad, learning)
    holds.spent_roll_rad = blend(holds.spent_roll_rad, spent_roll_rad, learning)

    wanted = _wanted_acceleration(pilot, aircraft, acceleration) + vec(aircraft.slung.steadying_mps2)
    forward_mps2 = clamp(dot(wanted, ahead), -_BRAKING_MPS2 * _haste(pilot), _SPEEDING_MPS2 * _haste(pilot))
    return (
        holds.spent_pitch_rad - atan2(forward_mps2, GRAVITY_MPS2),
        holds.spent_roll_rad + atan2(dot(wanted, aside), GRAVITY_MPS2),
    )


@kernel
def _hold_heading(pilot: Pilot, aircraft: Aircraft, light: float) -> None:
    trim, heading_rad = pilot.trim, heading_of(axes_of(quat(aircraft.attitude)))
    trim.turning = coordination(aircraft)
    pedal_turn = within(
        _HEADING_PER_S * wrap_angle(pilot.demand.heading_rad - heading_rad), _PEDAL_TURN_RADPS
    )
    trim.yaw_radps = toward(
        trim.yaw_radps, pedal_turn * (1.0 - trim.turning) * light, _PEDAL_TURN_RADPS * TICK_S
    )


@kernel
def _wanted_acceleration(pilot: Pilot, aircraft: Aircraft, acceleration: Vec3) -> Vec3:
    """At low speed it slides straight to the demanded velocity. At speed it keeps its pace and turns."""
    demand, haste = pilot.demand, _haste(pilot)
    east_mps, north_mps = aircraft.velocity_mps.x, aircraft.velocity_mps.y
    wanted_mps = Vec3(sin(demand.course_rad), cos(demand.course_rad), 0.0) * demand.speed_mps
    # The attitude takes time to follow, so it steers by the velocity that is about to be.
    soon_mps = Vec3(east_mps, north_mps, 0.0) + Vec3(acceleration.x, acceleration.y, 0.0) * _ATTITUDE_LAG_S
    sliding = (wanted_mps - soon_mps) * _SLIDE_PER_S
    sliding *= _SLIDING_MPS2 * haste / at_least(hypot(sliding.x, sliding.y), _SLIDING_MPS2 * haste)

    speed_mps = at_least(hypot(east_mps, north_mps), 1.0)
    along = Vec3(east_mps, north_mps, 0.0) * (1.0 / speed_mps)
    off_course_rad = wrap_angle(demand.course_rad - bearing(east_mps, north_mps))
    pace_mps2 = clamp(SPEED_PER_S * (demand.speed_mps - speed_mps), -_BRAKING_MPS2, _SPEEDING_MPS2)
    turn_mps2 = within(_COURSE_PER_S * haste * speed_mps * off_course_rad, TURNING_MPS2 * at_most(haste, 1.4))
    turning = along * (pace_mps2 * haste) + Vec3(along.y, -along.x, 0.0) * turn_mps2
    return sliding + (turning - sliding) * smooth_ramp(speed_mps, 10.0, 20.0)


@kernel
def _lever_for_climb(
    airframe: Airframe, handling: Handling, pilot: Pilot, aircraft: Aircraft, rising_mps2: float
) -> float:
    wanted_mps2 = clamp(
        _CLIMB_PER_S * (pilot.demand.climb_mps - aircraft.velocity_mps.z),
        -_DROPPING_MPS2,
        _RISING_MPS2 * _haste(pilot),
    )
    lever_per_s = _HEAVE_PER_S * (wanted_mps2 - rising_mps2) / handling.heave_mps2
    power = aircraft.torque_w / at_least(power_limit_w(airframe, aircraft), 1.0)
    droop = ramp(aircraft.rotor_speed, 0.98, 0.9)
    lever_per_s = at_least(lever_per_s, at_most(_POWER_PER_S * (_LEAST_POWER - power), 0.0))
    lever_per_s = at_most(lever_per_s, _POWER_PER_S * (_MOST_POWER - power) - _DROOP_PER_S * droop)
    return clamp(lever_per_s, -_LEVER_DOWN_PER_S - _DROOP_PER_S * droop, _LEVER_UP_PER_S)
