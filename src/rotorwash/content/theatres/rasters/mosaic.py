"""Lays rasters on a theatre's grid, which follows the parallels and the meridians.

A raster in degrees keeps its own samples. Any other is resampled by cubics, at the size of its own cells.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.interpolate import RectBivariateSpline

from rotorwash.base.errors import InputError
from rotorwash.content.theatres.laid import SAMPLE_LIMIT, USUAL_SIZE_M, Laid, cut_short, require_size
from rotorwash.content.theatres.projection import Projection
from rotorwash.content.theatres.rasters.raster import Numbers, Raster, unwrapped
from rotorwash.content.theatres.srtm import LATITUDE_LIMIT
from rotorwash.content.theatres.voids import Grid, mark_voids

FINEST_M = 5.0

_KNOTS, _MARGIN, _STRIP_SAMPLES = 33, 8, 1_000_000
_ON_A_SAMPLE = 1e-3
# A hundredth of a millimetre.
_LEAST_STEP_DEG = 1e-10


class _Extent(NamedTuple):
    """Of the middles of the samples, in degrees."""

    west: float
    east: float
    south: float
    north: float

    def meet(self, other: "_Extent") -> "_Extent":
        return _Extent(*(pick(a, b) for pick, a, b in zip((max, min, max, min), self, other, strict=True)))

    @property
    def centre(self) -> Projection:
        return Projection(0.5 * (self.south + self.north), 0.5 * (self.west + self.east))

    @property
    def size_m(self) -> tuple[float, float]:
        east_m, north_m = self.centre.metres_per_degree
        return (self.east - self.west) * east_m, (self.north - self.south) * north_m


class _Survey(NamedTuple):
    raster: Raster
    extent: _Extent
    step: tuple[float, float]
    """Degrees east and north from one sample to the next, about."""


def lay_rasters(
    rasters: Sequence[Raster], centre: Projection | None, size_m: float | None, on_step: Callable[[str], None]
) -> Laid:
    """All of them, or else a square of them. Where they overlap, the finest wins."""
    near = (
        centre.longitude if centre else float(rasters[0].placement.to_degrees(np.zeros(1), np.zeros(1))[0][0])
    )
    surveys = sorted((_survey(each, near) for each in rasters), key=lambda each: each.step[1])
    if shrunk := next((each for each in surveys if not min(each.step) > _LEAST_STEP_DEG), None):
        raise shrunk.raster.source.error("by its own coordinates, its samples have no size")
    wanted = _wanted(_around(surveys), centre, size_m)
    surveys = [each for each in surveys if min(each.extent.meet(wanted).size_m) >= 0.0]
    if not surveys:
        raise InputError("", "--center", "it lies in a gap between the files that are given")
    extent = wanted.meet(_around(surveys))
    require_size(rasters[0].source, extent.size_m)
    if max(-extent.south, extent.north) > LATITUDE_LIMIT:
        raise surveys[0].raster.source.error(
            f"it lies past {LATITUDE_LIMIT}° of latitude, which is the limit"
        )
    warnings = [warning for each in surveys for warning in each.raster.warnings]
    if min(np.subtract(extent.size_m, wanted.size_m)) < -0.01 * max(wanted.size_m):
        warnings.append(cut_short(extent.size_m))

    finest, thinning = surveys[0], _thinning(surveys[0], extent)
    longitudes, latitudes = (
        _ticks(low, high, first, step * thinning)
        for low, high, first, step in zip(
            extent[::2], extent[1::2], finest.extent[::2], finest.step, strict=True
        )
    )
    if min(len(longitudes), len(latitudes)) < 2:
        raise InputError("", "--size-km", "the square holds fewer than 2 by 2 samples")
    heights_m = np.full((len(latitudes), len(longitudes)), np.nan, np.float32)
    is_covered = np.zeros(heights_m.shape, bool)
    for number, survey in enumerate(surveys, 1):
        on_step(f"Reading {survey.raster.source.name} ({number} of {len(surveys)})")
        step = max(int(finest.step[1] * thinning / survey.step[1] + _ON_A_SAMPLE), 1)
        _lay(survey, step, longitudes, latitudes, heights_m, is_covered)
    middle = Projection(float(latitudes[[0, -1]].mean()), math.remainder(longitudes[[0, -1]].mean(), 360.0))
    cell_x_m, cell_y_m = (
        metres * step * thinning for metres, step in zip(middle.metres_per_degree, finest.step, strict=True)
    )
    if thinning > 1:
        warnings.append(
            f"the data is finer than a theatre can be, so its samples are thinned to {cell_y_m:.3g} m apart"
        )
    names = [each.raster.source.name for each in surveys]
    kinds = " and ".join(dict.fromkeys(each.raster.kind for each in surveys))
    # Centimetres leave level water exactly level, and whole metres whole.
    return Laid(
        np.round(heights_m, 2), middle, (cell_x_m, cell_y_m), names, f"{kinds} format", warnings, is_covered
    )


def _survey(raster: Raster, near: float) -> _Survey:
    rows, columns = raster.shape
    lattice = np.meshgrid(np.linspace(0, columns - 1, _KNOTS), np.linspace(0, rows - 1, _KNOTS))
    longitudes, latitudes = raster.placement.to_degrees(*lattice)
    if not (np.isfinite(longitudes).all() and (np.abs(latitudes) <= 90.0).all()):
        raise raster.source.error("by its own coordinates, it is not on the Earth")
    middle = _KNOTS // 2
    if not raster.placement.is_in_degrees:
        longitudes = unwrapped(longitudes, longitudes[middle, middle])
    longitudes = longitudes + 360.0 * round((near - longitudes[middle, middle]) / 360.0)
    extent = _Extent(*map(float, (longitudes.min(), longitudes.max(), latitudes.min(), latitudes.max())))
    if raster.placement.is_in_degrees:
        return _Survey(
            raster,
            extent,
            ((extent.east - extent.west) / (columns - 1), (extent.north - extent.south) / (rows - 1)),
        )
    east_m, north_m = extent.centre.metres_per_degree
    places_m = longitudes * east_m + 1j * latitudes * north_m
    cell_m = (_KNOTS - 1) * min(
        abs(places_m[middle, middle + 1] - places_m[middle, middle]) / (columns - 1),
        abs(places_m[middle + 1, middle] - places_m[middle, middle]) / (rows - 1),
    )
    return _Survey(raster, extent, (float(cell_m / east_m), float(cell_m / north_m)))


def _around(surveys: list[_Survey]) -> _Extent:
    wests, easts, souths, norths = zip(*(each.extent for each in surveys), strict=True)
    return _Extent(min(wests), max(easts), min(souths), max(norths))


def _wanted(whole: _Extent, centre: Projection | None, size_m: float | None) -> _Extent:
    if centre is None and size_m is None:
        return whole
    latitude, longitude = centre = centre or whole.centre
    if not (whole.west <= longitude <= whole.east and whole.south <= latitude <= whole.north):
        covered = (
            f"latitude {whole.south:.4f} to {whole.north:.4f}, longitude {whole.west:.4f} to {whole.east:.4f}"
        )
        raise InputError(
            "", "--center", f"{latitude:g},{longitude:g} is outside the data, which covers {covered}"
        )
    across, up = (0.5 * (size_m or USUAL_SIZE_M) / metres for metres in centre.metres_per_degree)
    return _Extent(longitude - across, longitude + across, latitude - up, latitude + up)


def _thinning(finest: _Survey, extent: _Extent) -> int:
    samples = ((extent.east - extent.west) / finest.step[0] + 1) * (
        (extent.north - extent.south) / finest.step[1] + 1
    )
    cell_m = finest.step[1] * extent.centre.metres_per_degree[1]
    return math.ceil(max(math.sqrt(samples / SAMPLE_LIMIT), FINEST_M / cell_m - 0.01))


def _ticks(low: float, high: float, first: float, step: float) -> Numbers:
    """Those between the two that are a whole number of steps from the first."""
    start, end = (
        math.ceil((low - first) / step - _ON_A_SAMPLE),
        math.floor((high - first) / step + _ON_A_SAMPLE),
    )
    return first + step * np.arange(start, end + 1, dtype=np.float64)


def _lay(
    survey: _Survey,
    step: int,
    longitudes: Numbers,
    latitudes: Numbers,
    heights_m: Grid,
    is_covered: np.ndarray,
) -> None:
    """Into the voids that finer rasters have left."""
    raster, (west, east, south, north), (across, up) = survey
    columns = slice(*np.searchsorted(longitudes, (west - across, east + across)))
    first, end = np.searchsorted(latitudes, (south - up, north + up))
    if not len(longitudes := longitudes[columns]) or first == end:
        return
    # A projection bends so little that a few of its points give the rest.
    knots = [
        np.linspace(each[0], max(each[-1], each[0] + up), _KNOTS)
        for each in (latitudes[first:end], longitudes)
    ]
    places = raster.placement.to_samples(*np.meshgrid(knots[1], knots[0]))[::-1]
    window = [_span(each, size, step) for each, size in zip(places, raster.shape, strict=True)]
    if any(each.start >= each.stop for each in window):
        return
    samples = np.array(raster.read(*window))
    if fault := mark_voids(samples):
        raise raster.source.error(f"{fault}; are they in metres?")
    is_void = np.isnan(samples)
    is_aligned = raster.placement.is_in_degrees and all(
        np.allclose(each := (ticks - step // 2) / step, np.round(each), rtol=0.0, atol=_ON_A_SAMPLE)
        for ticks in raster.placement.to_samples(longitudes, latitudes[first:end])
    )
    lowest_m, highest_m = (0.0, 0.0) if is_void.all() else (np.nanmin(samples), np.nanmax(samples))
    curves = samples if is_aligned else _as_cubics(samples, is_void)
    splines = [RectBivariateSpline(knots[0], knots[1], each) for each in places]
    for row in range(first, end, count := max(_STRIP_SAMPLES // len(longitudes), 1)):
        strip = slice(row, min(row + count, end)), columns
        at = [spline(latitudes[strip[0]], longitudes) for spline in splines]
        is_inside = np.logical_and(
            *(
                np.abs(each - 0.5 * (size - 1)) <= 0.5 * size
                for each, size in zip(at, raster.shape, strict=True)
            )
        )
        at = [(each - part.start) / step for each, part in zip(at, window, strict=True)]
        laid_m = ndimage.map_coordinates(
            curves, at, order=0 if is_aligned else 3, mode="nearest", prefilter=False
        )
        is_known = is_inside & ~ndimage.map_coordinates(is_void, at, order=0, mode="nearest")
        np.copyto(
            heights_m[strip],
            np.clip(laid_m, lowest_m, highest_m),
            where=is_known & np.isnan(heights_m[strip]),
        )
        is_covered[strip] |= is_inside


def _span(places: Numbers, size: int, step: int) -> slice:
    first, end = (
        max(int(places.min() // step) - _MARGIN, 0),
        min(int(places.max() // step) + _MARGIN, size // step),
    )
    return slice(first * step + step // 2, end * step, step)


def _as_cubics(samples: Grid, is_void: np.ndarray) -> Grid:
    """A void first takes its nearest neighbour's height, or it would spoil the curves through the others."""
    if is_void.any():
        nearest = ndimage.distance_transform_edt(is_void, return_distances=False, return_indices=True)
        samples = np.nan_to_num(samples[tuple(nearest)])
    curves: Grid = ndimage.spline_filter(samples, output=np.float32, mode="nearest")
    return curves
