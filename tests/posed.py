"""Frames with an aircraft placed by hand, for tests of the views that need no flight."""

import math

import numpy as np

from rotorwash.base.tables import dtype_of
from rotorwash.base.vector import attitude_from
from rotorwash.content.scenario import Scenario
from rotorwash.content.techref.geometry import gear_points
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.frame import Frame, Readout


def posed(
    scenario: Scenario,
    x_m: float,
    y_m: float,
    agl_m: float,
    heading_deg: float = 0.0,
    pitch_deg: float = 0.0,
    roll_deg: float = 0.0,
    tick: int = 0,
    **columns: float,
) -> Frame:
    angles = [math.radians(each) for each in (heading_deg, pitch_deg, roll_deg)]
    z_m = height_at(scenario.ground, x_m, y_m) + agl_m - gear_points(scenario.aircraft)[0].z
    values = {"alive": 1, "rotor_speed": 1.0, "x_m": x_m, "y_m": y_m, "z_m": z_m, "agl_m": agl_m}
    values |= zip(("heading_rad", "pitch_rad", "roll_rad"), angles, strict=True)
    values |= zip((f"attitude_{part}" for part in "wxyz"), attitude_from(*angles), strict=True)
    rows = np.zeros(1, dtype_of(Readout))
    for name, value in (values | columns).items():
        rows[name] = value
    return Frame(tick, rows, rows.copy(), "unfinished", "")
