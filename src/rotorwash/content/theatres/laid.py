"""Elevation that has been laid on a theatre's grid, whatever format it came in, and the limits on that."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.content.theatres.archives import Source
from rotorwash.content.theatres.projection import Projection
from rotorwash.content.theatres.theatre import SIZE_LIMIT_M
from rotorwash.content.theatres.voids import Grid

USUAL_SIZE_M = 50_000.0
SAMPLE_LIMIT = 64_000_000
SMALLER = "choose a part with --center and --size-km"


class Laid(NamedTuple):
    heights_m: Grid
    """Row 0 is the south edge. A void is NaN."""
    centre: Projection
    cell_m: tuple[float, float]
    names: list[str]
    format: str
    warnings: list[str]
    is_covered: NDArray[np.bool_] | None = None
    """False where no file reaches, as in the corners round a grid that lies askew."""


def require_size(source: Source, size_m: tuple[float, float]) -> None:
    # A square of just the limit may round to a hair over it.
    if max(size_m) > SIZE_LIMIT_M + 1e-3:
        cause = f"the theatre would be {max(size_m) / 1000:,.0f} km across"
        raise source.error(f"{cause}, and the limit is {SIZE_LIMIT_M / 1000:g} km; {SMALLER}")


def cut_short(size_m: tuple[float, float]) -> str:
    return (
        f"the data ends inside the square, so it is cut to {size_m[0] / 1000:.1f} × {size_m[1] / 1000:.1f} km"
    )
