"""Frames made by hand, for tests of what the views show."""

import numpy as np

from rotorwash.base.tables import dtype_of
from rotorwash.protocol.frame import Frame, Readout
from rotorwash.protocol.realism import PRESETS


def frame_with(**columns: float) -> Frame:
    """One live aircraft, level and heading north, with power and standard realism. The rest is zero."""
    rows = np.zeros(1, dtype_of(Readout))
    sound = {"alive": 1, "rotor_speed": 1.0, "torque_available": 1.1, "realism": PRESETS["standard"]}
    for name, value in {**sound, "attitude_w": 1.0, **columns}.items():
        rows[name] = value
    return Frame(0, rows, rows, "unfinished", "")
