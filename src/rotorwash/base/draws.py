"""Random draws as hashes, so that one entity's luck never depends on another's."""

from rotorwash.base.kernel import kernel
from rotorwash.base.units import GREATEST_SEED as GREATEST_SEED

# Subsystems. A number never changes, because recordings depend on it.
WEATHER = 1
GUSTS = 2
SCENERY = 4
DISPERSION = 5
AIM = 6
DECOYS = 7
DAMAGE = 8
COVER = 9
TRIGGERS = 11
GENERATOR = 12
CRASHES = 13
TRAFFIC = 14
GYRO = 15
DRILLS = 16

_LOW_32_BITS = 0xFFFF_FFFF


@kernel
def _stir(bits: int) -> int:
    # The factors are under 2^31, so a product fits 64 signed bits and Python's integers agree.
    bits &= _LOW_32_BITS
    bits = ((bits ^ (bits >> 16)) * 0x21F0AAAD) & _LOW_32_BITS
    bits = ((bits ^ (bits >> 15)) * 0x735A2D97) & _LOW_32_BITS
    return bits ^ (bits >> 15)


@kernel
def draw(seed: int, subsystem: int, entity: int, counter: int) -> float:
    """A number spread evenly between −1 and 1."""
    bits = _stir(_stir(counter + 0x9E3779B9) ^ entity)
    bits = _stir(_stir(_stir(bits + subsystem) ^ seed) ^ (seed >> 32))
    return (bits + 0.5) * (2.0 / 4294967296.0) - 1.0
