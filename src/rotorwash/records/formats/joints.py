"""How the gyro's joints are stored, and checked as they are read."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct, ValidationError, msgpack
from numpy.typing import NDArray

from rotorwash.protocol.feel import CHANNELS, GYRO_TICKS, GyroStatus
from rotorwash.records.formats.planes import from_planes, to_planes
from rotorwash.records.history.joints import JOINT_STEP, JointHistory

_FARTHEST_STEPS = round(1.0 / JOINT_STEP)


class _Stored(Struct, frozen=True):
    channels: Annotated[list[bytes], Meta(min_length=CHANNELS, max_length=CHANNELS)]
    statuses: bytes


def encode_joints(history: JointHistory) -> bytes:
    channels = [to_planes(each.astype(np.int32)) for each in history.joints.T]
    return msgpack.encode(_Stored(channels, history.statuses))


def decode_joints(data: bytes, ticks: int) -> JointHistory:
    stored, steps = msgpack.decode(data, type=_Stored), ticks // GYRO_TICKS + 1
    if len(stored.statuses) != steps or any(len(each) != 4 * steps for each in stored.channels):
        raise ValidationError(f"it must hold the flight's {steps:,} steps")
    joints = np.column_stack([from_planes(each) for each in stored.channels])
    check_joints(joints, stored.statuses)
    return JointHistory(joints.astype(np.int16), stored.statuses)


def check_joints(joints: NDArray[Any], statuses: bytes) -> None:
    farthest = max(int(joints.max()), -int(joints.min()))
    if farthest > _FARTHEST_STEPS or np.frombuffer(statuses, np.uint8).max() > max(GyroStatus):
        raise ValidationError("it holds a value that no gyro could have")
