"""The gyro's joints at each of its steps, so that a replay shakes as the flight did."""

from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Struct, ValidationError, msgpack
from numpy.typing import NDArray

from rotorwash.protocol.feel import CHANNELS, GYRO_TICKS, STEPS_KEPT, Feel, GyroStatus
from rotorwash.protocol.frame import Frame
from rotorwash.records.planes import from_planes, to_planes

# In metres or radians: about a tenth of a pixel.
_STEP = 2e-4
_FARTHEST_STEPS = round(1.0 / _STEP)


class JointHistory(NamedTuple):
    """A row for each step, from the one at tick 0."""

    joints: NDArray[np.int16]
    statuses: bytes

    def at(self, tick: int) -> Feel:
        step = tick // GYRO_TICKS
        rows = self.joints.take(range(step + 1 - STEPS_KEPT, step + 1), axis=0, mode="clip")
        return Feel(rows.astype(np.float64) * _STEP, GyroStatus(self.statuses[step]))


class JointLog:
    def __init__(self, past: JointHistory | None = None) -> None:
        self._joints = bytearray(past.joints.tobytes() if past else b"")
        self._statuses = bytearray(past.statuses if past else b"")

    @property
    def sampled(self) -> JointHistory:
        rows = np.frombuffer(bytes(self._joints), np.int16).reshape(-1, CHANNELS)
        return JointHistory(rows, bytes(self._statuses))

    def add(self, frame: Frame) -> None:
        joints, statuses = self._news(frame)
        self._joints += joints
        self._statuses += statuses

    def history(self, last: Frame) -> JointHistory:
        """So far. Adding can go on afterwards."""
        joints, statuses = self._news(last)
        rows = np.frombuffer(self._joints + joints, np.int16).reshape(-1, CHANNELS)
        return JointHistory(rows, bytes(self._statuses + statuses))

    def _news(self, frame: Frame) -> tuple[bytes, bytes]:
        steps = frame.tick // GYRO_TICKS + 1 - len(self._statuses)
        rows = np.rint(frame.feel.joints[STEPS_KEPT - steps :] / _STEP).astype(np.int16)
        return rows.tobytes(), bytes([frame.feel.status]) * steps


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
    if np.abs(joints.astype(np.int64)).max() > _FARTHEST_STEPS or max(stored.statuses) > max(GyroStatus):
        raise ValidationError("it holds a value that no gyro could have")
    return JointHistory(joints.astype(np.int16), stored.statuses)
