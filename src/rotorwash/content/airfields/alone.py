"""A theatre for an airport that comes with no terrain."""

from pathlib import Path

import numpy as np

from rotorwash.content.airfields.aptdat import Airport
from rotorwash.content.airfields.spec import REACH_LIMIT_M
from rotorwash.content.theatres.cover import BARE
from rotorwash.content.theatres.heights import HIGHEST_M, LOWEST_M
from rotorwash.content.theatres.theatre import Manifest, Theatre

_CELL_M = 100.0
_ROOM_M = 4000.0


def on_a_plain(airport: Airport, file: Path) -> Theatre:
    """Bare and level, at the airport's own elevation."""
    spec = airport.spec
    places = [
        *(end for each in spec.runways for end in each.ends_m),
        *(each.at_m for each in spec.helipads),
        *(each.at_m for each in spec.stands),
    ]
    half_m = min(max((abs(axis) for each in places for axis in each), default=0.0), REACH_LIMIT_M) + _ROOM_M
    side = 2 * round(half_m / _CELL_M) + 1
    manifest = Manifest(
        title=spec.name,
        latitude=spec.latitude or 0.0,
        longitude=spec.longitude or 0.0,
        cell_x_m=_CELL_M,
        cell_y_m=_CELL_M,
        cover=BARE,
    )
    heights_m = np.full((side, side), min(max(airport.elevation_m, LOWEST_M), HIGHEST_M), np.float32)
    return Theatre("", manifest, heights_m).with_airfield(airport.id, spec, file)
