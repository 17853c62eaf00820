"""The stability system: it flies the trimmed attitude with the cyclic and the pedals.

Attitude errors become rates, rate errors become angular accelerations, and the type's measured
response turns those into control movements. So the same gains serve every aircraft.
"""

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, blend, ramp, smooth_ramp, within
from rotorwash.base.trig import cos, sin, wrap_angle
from rotorwash.base.units import DEGREE, GRAVITY_MPS2, KNOT, TICK_S
from rotorwash.base.vector import Axes, Vec3, axes_of, dot, heading_of, length, pitch_of, quat, roll_of, vec
from rotorwash.sim.control.handling import Handling, level_roll_rad
from rotorwash.sim.flight.performance import share_on_the_gear
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.pilot import Pilot

_COORDINATED_FROM_MPS, _COORDINATED_AT_MPS = 30.0 * KNOT, 40.0 * KNOT
_ATTITUDE_PER_S = 2.2
_HEADING_PER_S = 1.5
_RATE_PER_S = 5.0
_LEARNING_PER_S2 = 5.0
_FASTEST_TILT_RADPS = 35.0 * DEGREE
_SIDESLIP_PER_S = 0.9
# A heading that cannot be held is given up, rather than chased through a whole turn.
_HEADING_SLACK_RAD = 12.0 * DEGREE
_GREATEST_SIDESLIP = 0.35
# On the ground the gear sets the attitude, and the system only leans gently toward the trim.
_GROUND_AUTHORITY = 0.12
_FORGETTING_PER_S = 1.0
_NOSE_FREE_BELOW = 0.06


@kernel
def coordination(aircraft: Aircraft) -> float:
    """From 0 at low airspeed, where a bank slides the aircraft, to 1 where it turns it."""
    return smooth_ramp(aircraft.sensed.air_mps.y, _COORDINATED_FROM_MPS, _COORDINATED_AT_MPS)


@kernel
def flying(aircraft: Aircraft) -> float:
    """From 0 with its weight on the gear to 1 when it is light on it."""
    return smooth_ramp(share_on_the_gear(aircraft), 0.6, 0.1)


@kernel
def stabilise(handling: Handling, pilot: Pilot, aircraft: Aircraft) -> None:
    light = flying(aircraft)
    wanted_radps = _wanted_rates(handling, pilot, aircraft, light)
    error_radps = wanted_radps - vec(aircraft.rates_radps)
    damping = vec(handling.damping_per_s)
    against_damping = Vec3(damping.x * wanted_radps.x, damping.y * wanted_radps.y, damping.z * wanted_radps.z)
    push = (error_radps * _RATE_PER_S + against_damping) * blend(_GROUND_AUTHORITY, 1.0, light)
    open_loop = _expected_controls(handling, aircraft)
    learnt = Vec3(pilot.stability.cyclic_forward, pilot.stability.cyclic_right, pilot.stability.pedal_right)
    asked = open_loop + learnt + _controls_for(handling, push)
    given = Vec3(within(asked.x, 1.0), within(asked.y, 1.0), within(asked.z, 1.0))
    controls = aircraft.controls
    controls.cyclic_forward, controls.cyclic_right, controls.pedal_right = given

    learnt += _controls_for(handling, error_radps * (_LEARNING_PER_S2 * TICK_S * light))
    # What a control at its stop cannot give is not saved up for later.
    learnt += (given - asked) * (_RATE_PER_S * TICK_S * 0.2)
    _remember(pilot, learnt * (1.0 - _FORGETTING_PER_S * TICK_S * (1.0 - light)))


@kernel
def take_over(handling: Handling, pilot: Pilot, aircraft: Aircraft) -> None:
    """Begin from the controls and the heading as they are, with no jump."""
    controls = aircraft.controls
    now = Vec3(controls.cyclic_forward, controls.cyclic_right, controls.pedal_right)
    _remember(pilot, now - _expected_controls(handling, aircraft))
    pilot.stability.heading_rad = heading_of(axes_of(quat(aircraft.attitude)))


@kernel
def _remember(pilot: Pilot, learnt: Vec3) -> None:
    pilot.stability.cyclic_forward, pilot.stability.cyclic_right, pilot.stability.pedal_right = learnt


@kernel
def _controls_for(handling: Handling, turning_radps2: Vec3) -> Vec3:
    return Vec3(
        dot(vec(handling.forward_per_radps2), turning_radps2),
        dot(vec(handling.right_per_radps2), turning_radps2),
        dot(vec(handling.pedal_per_radps2), turning_radps2),
    )


@kernel
def _expected_controls(handling: Handling, aircraft: Aircraft) -> Vec3:
    """Those of a hover, with the lever's side effects and the engines' torque met in advance."""
    hover = handling.hover
    lever = aircraft.controls.collective - hover.collective
    cyclic = _controls_for(handling, vec(handling.collective_radps2) * -lever)
    pedal = blend(handling.unloaded_pedal, hover.pedal_right, aircraft.torque_w / handling.hover_torque_w)
    return Vec3(hover.cyclic_forward + cyclic.x, hover.cyclic_right + cyclic.y, pedal)


@kernel
def _wanted_rates(handling: Handling, pilot: Pilot, aircraft: Aircraft, light: float) -> Vec3:
    axes = axes_of(quat(aircraft.attitude))
    roll_rad = roll_of(axes)
    bank_rad = wrap_angle(roll_rad - level_roll_rad(handling, aircraft.sensed.air_mps.y))
    # The gear holds the nose where it is until nearly all the weight is off, and pulling at it only slides.
    free = ramp(share_on_the_gear(aircraft), _NOSE_FREE_BELOW, 0.0)
    pitch_error_rad = (handling.hover_pitch_rad - pitch_of(axes)) * free + pilot.trim.pitch_rad
    pitching = within(_ATTITUDE_PER_S * pitch_error_rad, _FASTEST_TILT_RADPS)
    rolling = within(_ATTITUDE_PER_S * (pilot.trim.roll_rad - bank_rad), _FASTEST_TILT_RADPS)
    turning = _wanted_turn_radps(pilot, aircraft, axes, bank_rad, light)
    # The rates of the three angles, about the body's axes. A turn to the right is about the world's down.
    sky = Vec3(axes.right.z, axes.forward.z, axes.up.z)
    return Vec3(pitching * cos(roll_rad), rolling, pitching * sin(roll_rad)) - sky * turning


@kernel
def _wanted_turn_radps(pilot: Pilot, aircraft: Aircraft, axes: Axes, bank_rad: float, light: float) -> float:
    air_mps = vec(aircraft.sensed.air_mps)
    airspeed_mps = at_least(length(air_mps), _COORDINATED_FROM_MPS)
    sideslip = air_mps.x / airspeed_mps
    bank_rad = within(bank_rad, 60.0 * DEGREE)
    coordinated = GRAVITY_MPS2 * sin(bank_rad) / (cos(bank_rad) * airspeed_mps) + _SIDESLIP_PER_S * sideslip
    # At speed, the pedals may not swing the nose any further from the wind.
    away = -sideslip if pilot.trim.yaw_radps > 0.0 else sideslip
    spent = coordination(aircraft) * ramp(away, 0.6 * _GREATEST_SIDESLIP, _GREATEST_SIDESLIP)
    asked = pilot.trim.yaw_radps * (1.0 - spent) + coordinated * pilot.trim.turning

    heading_rad = heading_of(axes)
    behind_rad = wrap_angle(pilot.stability.heading_rad + asked * TICK_S - heading_rad)
    letting_go = at_least(pilot.trim.turning, 1.0 - light)
    behind_rad = within(behind_rad, _HEADING_SLACK_RAD) * (1.0 - letting_go * _RATE_PER_S * TICK_S)
    pilot.stability.heading_rad = heading_rad + behind_rad
    return asked + _HEADING_PER_S * behind_rad
