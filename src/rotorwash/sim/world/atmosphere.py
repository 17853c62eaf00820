"""The International Standard Atmosphere's lowest layer, which ends at 11 km."""

from typing import NamedTuple

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import clamp

SEA_LEVEL_DENSITY = 1.225
SEA_LEVEL_K = 288.15
SEA_LEVEL_SOUND_MPS = 340.294
_LAPSE_K_PER_M = 0.0065
_EXPONENT = 5.25588


class Air(NamedTuple):
    density: float
    pressure: float
    """A share of that at sea level."""
    temperature_k: float


@kernel
def air_at(altitude_m: float, warmer_c: float) -> Air:
    cooling_k = _LAPSE_K_PER_M * clamp(altitude_m, -1000.0, 11_000.0)
    x = cooling_k * (1.0 / SEA_LEVEL_K)
    # (1 − x) to the exponent, by the binomial series. What is left out is under 1e-7.
    series = 1.0 - x * ((_EXPONENT - 5.0) / 6.0) * (1.0 - x * ((_EXPONENT - 6.0) / 7.0))
    series = 1.0 - x * ((_EXPONENT - 3.0) / 4.0) * (1.0 - x * ((_EXPONENT - 4.0) / 5.0) * series)
    series = 1.0 - x * ((_EXPONENT - 1.0) / 2.0) * (1.0 - x * ((_EXPONENT - 2.0) / 3.0) * series)
    pressure = 1.0 - x * _EXPONENT * series
    temperature_k = SEA_LEVEL_K - cooling_k + warmer_c
    return Air(SEA_LEVEL_DENSITY * SEA_LEVEL_K * pressure / temperature_k, pressure, temperature_k)
