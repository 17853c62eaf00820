"""What a user may set for each aircraft of a drill, and the checks on it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured
from numpy.typing import ArrayLike, NDArray

from rotorwash.base.errors import quoted, suggestion
from rotorwash.base.tables import Table, as_array, dtype_of
from rotorwash.base.trig import PI, TURN
from rotorwash.sim.drills.missions import Drill
from rotorwash.sim.drills.records import DELAYS, Setup

NOISE = "sensor_noise"
_SPREADS = {name.replace("_spread", ""): name for name in dtype_of(Setup).names or () if "_spread" in name}
_FARTHEST_M, _HIGHEST_M, _FASTEST_MPS, _STRONGEST_WIND_MPS = 3000.0, 3000.0, 80.0, 30.0
_NOISIEST, _LARGEST = 1e4, 1e9

Bounds = dict[str, tuple[ArrayLike, ArrayLike]]


def usual_setup(drill: Drill, mass_kg: float) -> dict[str, ArrayLike]:
    return {
        "start_m": drill.start_m,
        "start_spread_m": 5.0,
        "velocity_spread_mps": 1.0,
        "heading_spread_rad": 0.25 * PI,
        "target_m": drill.target_m,
        "mass_kg": mass_kg,
        "mass_spread_kg": 0.08 * mass_kg,
        "wind_spread_mps": 3.0,
        "gust_mps": 1.0,
    }


def setup_bounds(lowest_m: float, lightest_kg: float, heaviest_kg: float) -> Bounds:
    far = _FARTHEST_M
    return {
        "start_m": ((-far, -far, lowest_m), (far, far, _HIGHEST_M)),
        "target_m": ((-far, -far, 0.0), (far, far, _HIGHEST_M)),
        "velocity_mps": (-_FASTEST_MPS, _FASTEST_MPS),
        "heading_rad": (-TURN, TURN),
        "mass_kg": (lightest_kg, heaviest_kg),
        "wind_mps": (-_STRONGEST_WIND_MPS, _STRONGEST_WIND_MPS),
        "gust_mps": (0.0, _STRONGEST_WIND_MPS),
        "action_delay": (0, DELAYS - 1),
    }


def change_setups(
    setups: Table[Setup], noise: NDArray[np.float32], changes: Mapping[str, ArrayLike], bounds: Bounds
) -> None:
    """A figure that is given without its spread gets none. After an error nothing has changed."""
    table, names = as_array(setups).copy(), (*(dtype_of(Setup).names or ()), NOISE)
    deviations = noise.copy()
    unspread = {_SPREADS[name]: 0.0 for name in changes if name in _SPREADS}
    for name, value in (unspread | dict(changes)).items():
        if name not in names:
            raise TypeError(f"there is no option {quoted(name)}{suggestion(name, names)}")
        target = deviations if name == NOISE else _numbers(table, name)
        target[...] = _fitted(name, value, target)
    for name, (low, high) in bounds.items():
        middle, spread = _numbers(table, name), _numbers(table, _SPREADS[name]) if name in _SPREADS else 0
        if np.any(middle - spread < np.asarray(low)) or np.any(middle + spread > np.asarray(high)):
            limits = f"from {np.asarray(low).round(2).tolist()} to {np.asarray(high).round(2).tolist()}"
            raise ValueError(f"{name}{', with its spread,' * (name in _SPREADS)} must be {limits}")
    as_array(setups)[...], noise[...] = table, deviations


def _numbers(table: NDArray[Any], name: str) -> NDArray[Any]:
    """A writable view, with a row for each aircraft."""
    return structured_to_unstructured(table[name]) if table[name].dtype.names else table[name]


def _fitted(name: str, value: ArrayLike, target: NDArray[Any]) -> NDArray[np.float64]:
    try:
        numbers = np.broadcast_to(np.asarray(value, np.float64), target.shape)
    except (TypeError, ValueError):
        each = f"one for all, {target.shape[1:]} for all, or {target.shape}" if target.ndim > 1 else ""
        raise ValueError(f"{name} must be numbers: {each or f'one for all, or {target.shape}'}") from None
    if not np.isfinite(numbers).all():
        raise ValueError(f"{name} must be finite")
    if np.abs(numbers).max() > (largest := _NOISIEST if name == NOISE else _LARGEST):
        raise ValueError(f"{name} must be no larger than {largest:,.0f}")
    if (name == NOISE or name in _SPREADS.values()) and (numbers < 0.0).any():
        raise ValueError(f"{name} must not be negative")
    if target.dtype.kind == "i" and (numbers != numbers.round()).any():
        raise ValueError(f"{name} must be whole")
    return numbers
