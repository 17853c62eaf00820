"""Frames made by hand, for tests of what the views show."""

import numpy as np

from rotorwash.base.tables import dtype_of
from rotorwash.protocol.frame import Frame, Readout


def frame_with(**columns: float) -> Frame:
    """One live aircraft, level and heading north. All that is not given is zero."""
    rows = np.zeros(1, dtype_of(Readout))
    for name, value in {"alive": 1, "attitude_w": 1.0, "rotor_speed": 1.0, **columns}.items():
        rows[name] = value
    return Frame(0, rows, rows, "unfinished", "")
