"""The gyro's step, 30 times a second, after the aircraft has moved."""

import math

from rotorwash.base import draws
from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_least, at_most, clamp, ramp, toward
from rotorwash.base.units import KNOT
from rotorwash.base.vector import Vec3, length, store, vec
from rotorwash.protocol.feel import CHANNELS, STEPS_KEPT, GyroStatus
from rotorwash.sim.feel.springs import STEP_S, UP, impulse, step_body, step_eye, torque
from rotorwash.sim.feel.tuning import BALL_WITH_TRANSLATION, HINGE, NO_JOINT, Tuning
from rotorwash.sim.state.aircraft import Aircraft
from rotorwash.sim.state.effects import GYRO_NOT_FINITE, Effects, report
from rotorwash.sim.state.feel import Gyro, Spring

GREATEST_KICK = 1.3
JOINT_THRESHOLD = 1e-5
"""In metres or radians."""
_AHEAD = Vec3(0.0, 0.0, -1.0)
_LEAVES_ITS_WAKE_MPS, _WAKE_WIDTH_MPS = 20.0 * KNOT, 10.0 * KNOT
_DEEP_RING_SHARE, _DEEP_STALL = 0.2, 1.2


@kernel
def step_gyro(tuning: Tuning, gyro: Gyro, aircraft: Aircraft, effects: Effects) -> None:
    if aircraft.alive > 0.0:
        _buffet(tuning, gyro, aircraft)
        _feel_the_gear(tuning, gyro, aircraft)
    # Before the clamps, which would hide it.
    part = 0 if not _is_finite(gyro.eye) else 1 if not _is_finite(gyro.body) else 2
    if part < 2 or not math.isfinite(gyro.sway + gyro.heat):
        report(effects, aircraft, GYRO_NOT_FINITE, float(part), 0.0)
    step_power(tuning, gyro)
    step_sway(tuning, gyro)
    step_eye(tuning.eye, gyro.eye)
    step_body(tuning.body, gyro.body)
    if aircraft.alive > 0.0:
        write_joints(tuning, gyro, next_direction(gyro, aircraft) * tuning.sway_reach_rad)
    keep_recent(gyro)


@kernel
def step_power(tuning: Tuning, gyro: Gyro) -> None:
    if gyro.heat >= tuning.fatal_heat:
        gyro.is_burnt_out = 1
    gyro.heat = at_least(gyro.heat - tuning.cooling * STEP_S, 0.0)
    if gyro.is_burnt_out:
        gyro.status = GyroStatus.OVERHEATED.value
    elif not gyro.has_supply:
        gyro.status = GyroStatus.UNPOWERED.value
    else:
        gyro.status = GyroStatus.RUNNING.value if gyro.is_on else GyroStatus.OFF.value


@kernel
def step_sway(tuning: Tuning, gyro: Gyro) -> None:
    level = tuning.normal_sway if gyro.status == GyroStatus.RUNNING.value else tuning.damaged_sway
    moved = toward(gyro.sway, level + tuning.sway_bias, tuning.sway_rate * STEP_S)
    gyro.sway = clamp(moved, tuning.least_sway, tuning.greatest_sway)


@kernel
def write_joints(tuning: Tuning, gyro: Gyro, channel_rad: Vec3) -> None:
    """`channel_rad` is the sway joint's own motion. A hinge has only its x, which pitches the cockpit."""
    joints = gyro.joints
    sway_rad = (Vec3(channel_rad.x, 0.0, 0.0) if tuning.sway_joint == HINGE else channel_rad) * gyro.sway
    if tuning.sway_joint != NO_JOINT and _differs(sway_rad, vec(joints.sway_rad)):
        store(joints.sway_rad, sway_rad)
        joints.sway_writes += 1
    eye_m, tip_rad = vec(gyro.eye.place), vec(gyro.body.place)
    has_moved = _differs(eye_m, vec(joints.eye_m)) or _differs(tip_rad, vec(joints.tip_rad))
    if tuning.eye_joint == BALL_WITH_TRANSLATION and has_moved:
        store(joints.eye_m, eye_m)
        store(joints.tip_rad, tip_rad)
        joints.eye_writes += 1


@kernel
def keep_recent(gyro: Gyro) -> None:
    recent, joints, newest = gyro.recent, gyro.joints, (STEPS_KEPT - 1) * CHANNELS
    for index in range(newest):
        recent[index] = recent[index + CHANNELS]
    recent[newest], recent[newest + 1], recent[newest + 2] = vec(joints.eye_m)
    recent[newest + 3], recent[newest + 4], recent[newest + 5] = vec(joints.tip_rad)
    recent[newest + 6], recent[newest + 7], recent[newest + 8] = vec(joints.sway_rad)


@kernel
def next_direction(gyro: Gyro, aircraft: Aircraft) -> Vec3:
    """Three of the gyro's own draws, each from −1 to 1."""
    gyro.draws += 3
    return Vec3(
        draws.draw(aircraft.seed, draws.GYRO, aircraft.entity, gyro.draws),
        draws.draw(aircraft.seed, draws.GYRO, aircraft.entity, gyro.draws + 1),
        draws.draw(aircraft.seed, draws.GYRO, aircraft.entity, gyro.draws + 2),
    )


@kernel
def _buffet(tuning: Tuning, gyro: Gyro, aircraft: Aircraft) -> None:
    main, airspeed_mps = aircraft.first, length(vec(aircraft.sensed.air_mps))
    amount = tuning.rotor_buffet
    if aircraft.sensed.gear_load_n == 0.0:
        in_its_wake = ramp(abs(airspeed_mps - _LEAVES_ITS_WAKE_MPS), _WAKE_WIDTH_MPS, 0.0)
        in_its_ring = ramp(main.ring_mps / at_least(abs(main.inflow_mps), 1.0), 0.0, _DEEP_RING_SHARE)
        amount += tuning.translation_buffet * in_its_wake + tuning.ring_buffet * in_its_ring
        amount += tuning.stall_buffet * ramp(main.stall, 1.0, _DEEP_STALL)
    way = next_direction(gyro, aircraft)
    impulse(tuning, gyro, Vec3(0.4 * way.x, way.y, 0.2 * way.z), amount * aircraft.rotor_speed)


@kernel
def _feel_the_gear(tuning: Tuning, gyro: Gyro, aircraft: Aircraft) -> None:
    is_touching = aircraft.sensed.gear_load_n > 0.0
    if is_touching and gyro.sink_mps > 0.0:
        amount = at_most(tuning.touchdown * gyro.sink_mps, GREATEST_KICK)
        impulse(tuning, gyro, UP, amount)
        torque(tuning, gyro, _AHEAD, 0.5 * amount)
    gyro.sink_mps = 0.0 if is_touching else -aircraft.velocity_mps.z


@kernel
def _is_finite(spring: Spring) -> bool:
    total = vec(spring.force) + vec(spring.velocity) + vec(spring.place)
    return math.isfinite(total.x + total.y + total.z)


@kernel
def _differs(a: Vec3, b: Vec3) -> bool:
    return at_least(at_least(abs(a.x - b.x), abs(a.y - b.y)), abs(a.z - b.z)) > JOINT_THRESHOLD
