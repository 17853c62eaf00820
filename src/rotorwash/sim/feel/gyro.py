"""The gyro from outside: its start, its commands, its part of a frame, and its log of joints."""

import math

from rotorwash.base.tables import Table, as_array, new_table
from rotorwash.base.vector import Vec3, store, vec
from rotorwash.protocol.events import Event, Refused
from rotorwash.protocol.feel import CHANNELS, STEPS_KEPT, Feel, FeelCommand, GyroStatus, SetGyro
from rotorwash.sim.feel.kicks import gyro_log, written
from rotorwash.sim.feel.step import keep_recent, write_joints
from rotorwash.sim.feel.tuning import Tuning, midpoint
from rotorwash.sim.state.feel import Gyro
from rotorwash.sim.state.state import State


def new_gyro(tuning: Tuning) -> Table[Gyro]:
    """Running, and at rest. Only the player's seat is ever sat in, so there is one row."""
    table = new_table(Gyro, 1)
    gyro = table[0]
    gyro.is_on = gyro.has_supply = 1
    store(gyro.eye.place, midpoint(tuning.eye))
    store(gyro.body.place, midpoint(tuning.body))
    write_joints(tuning, gyro, Vec3(0.0, 0.0, 0.0))
    for _ in range(STEPS_KEPT):
        keep_recent(gyro)
    return table


def command_gyro(state: State, command: FeelCommand) -> list[Event]:
    if isinstance(command, SetGyro):
        state.gyro[0].is_on = int(bool(command.on))
    elif abs(command.yaw_rad) <= math.pi:
        state.gyro[0].head_yaw_rad = command.yaw_rad
    else:
        return [Refused(state.tick, command, f"yaw_rad must be from −π to π, not {command.yaw_rad}")]
    return []


def feel_of(state: State) -> Feel:
    row = as_array(state.gyro)[0]
    return Feel(row["recent"].reshape(STEPS_KEPT, CHANNELS).copy(), GyroStatus(row["status"]))


def joint_writes(state: State) -> tuple[int, int]:
    joints = state.gyro[0].joints
    return joints.eye_writes, joints.sway_writes


def log_joints(state: State, writes_before: tuple[int, int]) -> None:
    joints = state.gyro[0].joints
    if joints.eye_writes != writes_before[0]:
        eye, tip = written(vec(joints.eye_m)), written(vec(joints.tip_rad))
        gyro_log.debug("tick %d: eye joint %s m, %s rad", state.tick, eye, tip)
    if joints.sway_writes != writes_before[1]:
        gyro_log.debug("tick %d: sway joint %s rad", state.tick, written(vec(joints.sway_rad)))
