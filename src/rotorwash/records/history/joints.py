"""The gyro's joints at each of its steps, so that a replay shakes as the flight did."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.protocol.feel import GYRO_TICKS, STEPS_KEPT, Feel, GyroStatus
from rotorwash.protocol.frame import Frame

# In metres or radians: about a tenth of a pixel.
JOINT_STEP = 2e-4


class JointHistory(NamedTuple):
    """A row for each step."""

    joints: NDArray[np.int16]
    statuses: bytes

    def at(self, tick: int) -> Feel:
        step = tick // GYRO_TICKS
        rows = self.joints.take(range(step + 1 - STEPS_KEPT, step + 1), axis=0, mode="clip")
        return Feel(rows.astype(np.float64) * JOINT_STEP, GyroStatus(self.statuses[step]))


def latest_joints(frame: Frame, steps: int) -> tuple[bytes, bytes]:
    """So many of a `JointHistory`'s rows, and their statuses."""
    rows = np.rint(frame.feel.joints[STEPS_KEPT - steps :] / JOINT_STEP).astype(np.int16)
    return rows.tobytes(), bytes([frame.feel.status]) * steps
