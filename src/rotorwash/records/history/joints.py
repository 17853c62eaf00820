"""The gyro's joints at each of its steps, so that a replay shakes as the flight did."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.protocol.feel import CHANNELS, GYRO_TICKS, STEPS_KEPT, Feel, GyroStatus
from rotorwash.protocol.frame import Frame

# In metres or radians: about a tenth of a pixel.
JOINT_STEP = 2e-4


class JointHistory(NamedTuple):
    """A row for each step, from the one at tick 0."""

    joints: NDArray[np.int16]
    statuses: bytes

    def at(self, tick: int) -> Feel:
        step = tick // GYRO_TICKS
        rows = self.joints.take(range(step + 1 - STEPS_KEPT, step + 1), axis=0, mode="clip")
        return Feel(rows.astype(np.float64) * JOINT_STEP, GyroStatus(self.statuses[step]))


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
        rows = np.rint(frame.feel.joints[STEPS_KEPT - steps :] / JOINT_STEP).astype(np.int16)
        return rows.tobytes(), bytes([frame.feel.status]) * steps
