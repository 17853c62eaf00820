"""Everything inside is SI. Multiply by one of these to get there, divide to get back."""

import math

TICKS_PER_SECOND = 120
TICK_S = 1.0 / TICKS_PER_SECOND
TICKS_PER_DECISION = 12
DECISION_S = TICKS_PER_DECISION * TICK_S
GRAVITY_MPS2 = 9.80665
# Not in `draws`, since the command line needs it without loading Numba.
GREATEST_SEED = 2**63 - 1

FOOT = 0.3048
INCH = 0.0254
NAUTICAL_MILE = 1852.0
KNOT = NAUTICAL_MILE / 3600.0
FOOT_PER_MINUTE = FOOT / 60.0
POUND = 0.45359237
HORSEPOWER = 550.0 * FOOT * POUND * GRAVITY_MPS2
DEGREE = math.pi / 180.0
RPM = math.pi / 30.0

# The suffixes that a key in a file may end with, listed under the suffix of its SI form.
SUFFIXES: dict[str, dict[str, float]] = {
    "m": {"m": 1.0, "km": 1000.0, "ft": FOOT, "in": INCH, "nmi": NAUTICAL_MILE},
    "m2": {"m2": 1.0, "ft2": FOOT * FOOT},
    "m3": {"m3": 1.0, "ft3": FOOT * FOOT * FOOT},
    "mps": {"mps": 1.0, "kt": KNOT, "kmh": 1.0 / 3.6, "mph": 0.44704, "fpm": FOOT_PER_MINUTE},
    "kg": {"kg": 1.0, "lb": POUND},
    "kgps": {"kgph": 1.0 / 3600.0, "lbph": POUND / 3600.0, "kgps": 1.0},
    "kgm2": {"kgm2": 1.0, "slugft2": POUND * GRAVITY_MPS2 * FOOT},
    "w": {"kw": 1000.0, "shp": HORSEPOWER, "hp": HORSEPOWER, "w": 1.0},
    "kgpm2": {"kgpm2": 1.0},
    "mps2": {"mps2": 1.0, "g": GRAVITY_MPS2},
    "rad": {"deg": DEGREE, "rad": 1.0, "mrad": 0.001},
    "radps": {"rpm": RPM, "degps": DEGREE, "radps": 1.0},
    "s": {"s": 1.0, "min": 60.0},
}


def spellings(si_name: str) -> dict[str, float]:
    """The keys that may stand for an SI name such as `height_m`, the usual one first, with their factors."""
    stem, _, suffix = si_name.rpartition("_")
    if not stem or suffix not in SUFFIXES:
        return {si_name: 1.0}
    return {f"{stem}_{unit}": factor for unit, factor in SUFFIXES[suffix].items()}


def si_name(key: str) -> str:
    """`height_ft` as `height_m`. A key with no unit stays as it is."""
    stem, _, suffix = key.rpartition("_")
    return next((f"{stem}_{si}" for si, units in SUFFIXES.items() if stem and suffix in units), key)
