"""The hooks and the slings, as the kernel reads them."""

import math
from typing import NamedTuple

from rotorwash.base.tables import Table, new_table
from rotorwash.base.units import GRAVITY_MPS2
from rotorwash.base.vector import StoredVec3, store
from rotorwash.content.missions.cast import Cast
from rotorwash.content.techref.geometry import gear_points, located

# A sling holds this many times the weight that its hook is rated for.
_PROOF_FACTOR = 4.0
_WIDEST_TRAIL_SLOPE, _FASTEST_MPS = 0.4, 41.0
# Tuned in auto hover, for slings of 5 to 30 m.
_BY_OFFSET_PER_S, _BY_SPEED, _SETTLING = 0.45, 0.3, 0.25


class Hook:
    place_m: StoredVec3
    over_gear_m: float
    parts_n: float
    """The pull at which the sling gives way."""


class Sling:
    """With the load that it holds."""

    length_m: float
    mass_kg: float
    height_m: float
    drag_m2: float
    harmless_mps: float
    ruinous_mps: float
    # The gains with which the holds follow its swing, by its offset and by its speed.
    following_per_s2: float
    following_per_s: float
    settling_per_s: float
    """How soon an offset is taken to be a steady trail."""


class Rigging(NamedTuple):
    hooks: Table[Hook]
    """A row for each aircraft, whether or not it has one."""
    slings: Table[Sling]


def rig_out(cast: Cast) -> Rigging:
    hooks, slings = new_table(Hook, len(cast.flyers)), new_table(Sling, len(cast.cargo))
    for row, flyer in zip(hooks, cast.flyers, strict=True):
        if hook := flyer.equipment.hook:
            store(row.place_m, located(flyer.aircraft, hook.place))
            row.over_gear_m = row.place_m.z - min(each.z for each in gear_points(flyer.aircraft))
            row.parts_n = _PROOF_FACTOR * hook.greatest_kg * GRAVITY_MPS2
    for sling, cargo in zip(slings, cast.cargo, strict=True):
        kind = cargo.kind
        sling.length_m, sling.mass_kg, sling.height_m = cargo.sling_m, cargo.mass_kg, kind.height_m
        sling.drag_m2, sling.harmless_mps = kind.drag_area_m2, kind.harmless_mps
        sling.ruinous_mps = max(kind.ruinous_mps, kind.harmless_mps + 0.1)
        swing_radps = math.sqrt(GRAVITY_MPS2 / sling.length_m)
        sling.following_per_s2, sling.following_per_s = (
            _BY_OFFSET_PER_S * swing_radps,
            _BY_SPEED * swing_radps,
        )
        sling.settling_per_s = _SETTLING * swing_radps
    return Rigging(hooks, slings)


def fastest_mps(sling: Sling, density: float) -> float:
    """The airspeed at which the load trails about 22° behind the hook, or else 80 kt."""
    most_drag_n = _WIDEST_TRAIL_SLOPE * sling.mass_kg * GRAVITY_MPS2
    return min(math.sqrt(2.0 * most_drag_n / (density * max(sling.drag_m2, 1e-3))), _FASTEST_MPS)
