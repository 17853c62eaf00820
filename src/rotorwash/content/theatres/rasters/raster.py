"""A grid of heights in any file, and where on the Earth its samples are."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.content.theatres.archives import Source
from rotorwash.content.theatres.projection import Projection
from rotorwash.content.theatres.voids import Grid

Numbers = NDArray[np.float64]
Mapping = Callable[[Numbers, Numbers], tuple[Numbers, Numbers]]


class Placement(NamedTuple):
    """Columns and rows count the samples' middles from 0, and row 0 is the file's first."""

    to_degrees: Mapping
    """From columns and rows to longitudes and latitudes."""
    to_samples: Mapping
    is_in_degrees: bool
    """Its rows and columns lie along the parallels and meridians, so a theatre can keep them."""


class Raster(NamedTuple):
    source: Source
    kind: str
    shape: tuple[int, int]
    placement: Placement
    read: Callable[[slice, slice], Grid]
    """Rows and columns, in metres, with NaN for a void. A step takes the middle of each whole block."""
    warnings: tuple[str, ...] = ()


def in_degrees(west: float, north: float, across: float, down: float) -> Placement:
    """By the middle of the first sample, and the steps east and south."""

    def to_samples(longitude: Numbers, latitude: Numbers) -> tuple[Numbers, Numbers]:
        # A grid may run nearly all the way round from its west edge.
        return (unwrapped(longitude, west + 179.0) - west) / across, (north - latitude) / down

    return Placement(lambda column, row: (west + column * across, north - row * down), to_samples, True)


def round_about(centre: Projection, shape: tuple[int, int], cell_x_m: float, cell_y_m: float) -> Placement:
    """For a grid in metres that does not say where it is."""
    east_m, north_m = centre.metres_per_degree
    across, down = cell_x_m / east_m, cell_y_m / north_m
    west, north = (
        centre.longitude - 0.5 * (shape[1] - 1) * across,
        centre.latitude + 0.5 * (shape[0] - 1) * down,
    )
    return in_degrees(west, north, across, down)


def unwrapped(longitude: Numbers, near: float) -> Numbers:
    turned: Numbers = longitude + 360.0 * np.round((near - longitude) / 360.0)
    return turned


def require_a_grid(source: Source, rows: int, columns: int, most: float = math.inf) -> None:
    if min(rows, columns) < 2:
        raise source.error(f"it is {columns} by {rows} samples, and must be at least 2 by 2")
    if rows * columns > most:
        raise source.error(f"it has {rows * columns:,} samples, and the limit for this format is {most:,}")
