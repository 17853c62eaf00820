"""Every aircraft's readout, sampled through a flight."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.protocol.frame import Readout

POSE = ("x_m", "y_m", "z_m", "attitude_w", "attitude_x", "attitude_y", "attitude_z")
_FINE = (*POSE, "heading_rad", "rotor_angle_rad", "mass_kg", "fuel_kg", "agl_m")


class Track(NamedTuple):
    """Samples of every aircraft's `Readout`, the first at tick 0 and the last at the end."""

    ticks: NDArray[np.int64]
    columns: dict[str, NDArray[np.float32]]
    """By name, each with a row for a sample and a column for an aircraft."""
    absent: frozenset[str] = frozenset()
    """The columns that were added to `Readout` after it was recorded. They hold zeros."""

    @property
    def times_s(self) -> NDArray[np.float64]:
        return self.ticks / TICKS_PER_SECOND

    @property
    def aircraft_count(self) -> int:
        return int(self.columns["x_m"].shape[1])

    def of(self, aircraft: int) -> dict[str, NDArray[np.float64]]:
        return {name: column[:, aircraft].astype(np.float64) for name, column in self.columns.items()}


def sample_ticks(end_tick: int, interval_ticks: int) -> NDArray[np.int64]:
    return np.append(np.arange(0, end_tick, interval_ticks, dtype=np.int64), end_tick)


def rounded_columns(rows: NDArray[Any]) -> NDArray[np.float32]:
    """In single precision. A gauge keeps about five digits, since the rest would be a third of the file."""
    columns = np.array([rows[name] for name in Readout._fields], np.float32, order="C")
    for name, column in zip(Readout._fields, columns, strict=True):
        if rows.dtype[name].kind == "f" and name not in _FINE:
            bits = column.view(np.uint32)
            bits[...] = (bits + 0x80) & 0xFFFFFF00
    return columns
