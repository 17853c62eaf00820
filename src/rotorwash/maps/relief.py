"""Shaded relief with contours, north up, for any window of a ground."""

import math
from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from rotorwash.base.tables import as_array
from rotorwash.content.scenery.scenery import HEDGE, WATER, WOODS, Cover, Scenery
from rotorwash.content.scenery.survey import roads_of
from rotorwash.content.theatres.ground import Ground
from rotorwash.content.theatres.theatre import Manifest

Grid = NDArray[np.float32]

CONTOUR_INK = (0.27, 0.20, 0.12)
CONTOURS_PER_INDEX = 5
"""Every fifth contour is drawn heavier."""
WOODS_TINT = (0.66, 0.84, 0.66)
"""Woods darken the relief by these shares, so that the hills under them still show."""
WATER_INK = (0.33, 0.55, 0.76)
BUILDING_INK = (0.12, 0.1, 0.1)
ROAD_INKS = {False: (0.78, 0.7, 0.55), True: (0.88, 0.86, 0.8)}
"""By whether it is paved."""

# From the lowest ground to the highest. They are muted, so that bright symbols stand out on all of them.
_TINTS = np.array(
    [
        (0.33, 0.49, 0.38),
        (0.45, 0.58, 0.40),
        (0.61, 0.65, 0.45),
        (0.73, 0.69, 0.50),
        (0.77, 0.67, 0.53),
        (0.86, 0.81, 0.73),
    ]
)
_ARID_TINTS = np.array(
    [
        (0.68, 0.61, 0.45),
        (0.68, 0.55, 0.38),
        (0.65, 0.48, 0.34),
        (0.7, 0.53, 0.4),
        (0.76, 0.62, 0.49),
        (0.83, 0.74, 0.62),
    ]
)
_SUNLIT = np.array((0.30, 0.27, 0.17), np.float32)
_SHADED = np.array((0.80, 0.72, 0.52), np.float32)
# Lit from anywhere but the top left, hills read as hollows.
_TOWARDS_LIGHT = (-0.5, 0.5, math.sqrt(0.5))
_EXAGGERATION = 1.5
_LEAST_RELIEF_M = 200.0
_CONTOUR_GAP_PX = 6.0
_OPEN = 128
_AWASH_M = 0.3


class Window(NamedTuple):
    """A rectangle of ground."""

    west_m: float
    south_m: float
    east_m: float
    north_m: float

    @classmethod
    def whole(cls, ground: Ground) -> Self:
        rows, columns = ground.heights_m.shape
        east_m = ground.west_m + (columns - 1) * ground.cell_x_m
        return cls(ground.west_m, ground.south_m, east_m, ground.south_m + (rows - 1) * ground.cell_y_m)

    @classmethod
    def around(cls, points_m: Iterable[tuple[float, float]], aspect: float, margin_m: float = 500.0) -> Self:
        """The smallest window, `aspect` times as wide as it is high, with a margin round every point."""
        xs_m, ys_m = zip(*points_m, strict=True)
        x_m, y_m = 0.5 * (min(xs_m) + max(xs_m)), 0.5 * (min(ys_m) + max(ys_m))
        half_m = max(max(xs_m) - x_m + margin_m, (max(ys_m) - y_m + margin_m) * aspect)
        return cls(x_m - half_m, y_m - half_m / aspect, x_m + half_m, y_m + half_m / aspect)

    @property
    def width_m(self) -> float:
        return self.east_m - self.west_m

    @property
    def height_m(self) -> float:
        return self.north_m - self.south_m

    def pixel(self, x_m: float, y_m: float, size_px: tuple[int, int]) -> tuple[float, float]:
        """Where a point is in a picture of this window, from its top left corner."""
        across, down = (x_m - self.west_m) / self.width_m, (self.north_m - y_m) / self.height_m
        return across * size_px[0], down * size_px[1]


class Relief(NamedTuple):
    image: Image.Image
    contour_interval_m: float


def relief(
    ground: Ground,
    window: Window,
    size_px: tuple[int, int],
    contours: bool = True,
    scenery: Scenery | None = None,
    theatre: Manifest | None = None,
) -> Relief:
    """An RGB picture of `size_px`, width then height. Past its edges the ground is mirrored, as in flight.

    With the `scenery`, it also has the woods, water, roads and buildings. The `theatre` gives its sea and
    its colours.
    """
    width_px, height_px = size_px
    step_x_m, step_y_m = window.width_m / width_px, window.height_m / height_px
    # One pixel more on each side, so that the edge pixels have true slopes.
    xs_m = window.west_m + (np.arange(-1, width_px + 1) + 0.5) * step_x_m
    ys_m = window.south_m + (np.arange(-1, height_px + 1) + 0.5) * step_y_m
    heights_m = _heights(ground, xs_m, ys_m)
    colours = shaded(heights_m, step_x_m, step_y_m, ground, bool(theatre and theatre.arid))
    rise_px_m = np.hypot(*np.gradient(heights_m))
    interval_m = round_up(max(1.0, float(rise_px_m.mean()) * _CONTOUR_GAP_PX))
    if contours:
        ink = np.maximum(
            0.26 * _lines(heights_m, rise_px_m, interval_m, 0.9),
            0.48 * _lines(heights_m, rise_px_m, interval_m * CONTOURS_PER_INDEX, 1.2),
        )
        colours += (np.array(CONTOUR_INK, np.float32) - colours) * ink[..., None]
    if theatre and not scenery and (sea_m := theatre.cover.sea_level_m) is not None:
        colours[heights_m <= sea_m + _AWASH_M] = WATER_INK
    north_up = colours[-2:0:-1, 1:-1]
    if scenery:
        _paint_cover(north_up, scenery.cover, window)
    image = Image.fromarray((north_up * 255.0 + 0.5).astype(np.uint8))
    if scenery:
        _draw_works(image, scenery, window)
    return Relief(image, interval_m)


def cover_levels(kinds: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """One grey scale that can be blended: 0 for water, a half for open ground and 255 for woods."""
    levels = np.full(256, _OPEN, np.uint8)
    levels[[WATER, HEDGE, WOODS]] = 0, 200, 255
    return levels.take(kinds)


def _paint_cover(north_up: Grid, cover: Cover, window: Window) -> None:
    height_px, width_px = north_up.shape[:2]
    rows = len(cover.kinds)
    left, right = ((x_m - cover.west_m) / cover.cell_m for x_m in (window.west_m, window.east_m))
    top, bottom = (rows - (y_m - cover.south_m) / cover.cell_m for y_m in (window.north_m, window.south_m))
    levels = Image.fromarray(cover_levels(cover.kinds[::-1])).transform(
        (2 * width_px, 2 * height_px),
        Image.Transform.EXTENT,
        (left, top, right, bottom),
        Image.Resampling.BILINEAR,
        fillcolor=_OPEN,
    )
    share = (np.asarray(levels.reduce(2), np.float32)[..., None] - _OPEN) / _OPEN
    north_up *= 1.0 + (np.array(WOODS_TINT, np.float32) - 1.0) * np.maximum(share, 0.0)
    north_up += (np.array(WATER_INK, np.float32) - north_up) * np.maximum(-share, 0.0)


def _draw_works(image: Image.Image, scenery: Scenery, window: Window) -> None:
    """Each ink goes through a mask of twice the size, which smooths its edges."""
    size_px = (2 * image.width, 2 * image.height)
    masks = {ink: Image.new("L", size_px) for ink in (*ROAD_INKS.values(), BUILDING_INK)}
    for points_m, paved in roads_of(scenery):
        points = [window.pixel(*each, size_px) for each in points_m]
        ImageDraw.Draw(masks[ROAD_INKS[paved]]).line(points, 255, 3 if paved else 2, "curve")
    pen = ImageDraw.Draw(masks[BUILDING_INK])
    boxes = as_array(scenery.structures)[
        ["x_m", "y_m", "along_x", "along_y", "half_length_m", "half_width_m"]
    ]
    for x_m, y_m, east, north, length_m, width_m in boxes.tolist():
        corners_m = (
            (
                x_m + along * length_m * east + across * width_m * north,
                y_m + along * length_m * north - across * width_m * east,
            )
            for along, across in ((1, 1), (1, -1), (-1, -1), (-1, 1))
        )
        pen.polygon([window.pixel(*each, size_px) for each in corners_m], 255)
    for (red, green, blue), mask in masks.items():
        image.paste((round(255 * red), round(255 * green), round(255 * blue)), mask=mask.reduce(2))


def shaded(heights_m: Grid, step_x_m: float, step_y_m: float, ground: Ground, is_arid: bool = False) -> Grid:
    """Red, green and blue, from 0 to 1, for each of a grid of heights whose row 0 is south."""
    colours = tinted(heights_m, ground, _ARID_TINTS if is_arid else _TINTS)
    brighter, darker = lighting(heights_m, step_x_m, step_y_m)
    for band in range(3):
        colours[..., band] *= 1.0 - darker * _SHADED[band]
        colours[..., band] += brighter * _SUNLIT[band] * 1.6
    return np.clip(colours, 0.0, 1.0, out=colours)


def tinted(heights_m: Grid, ground: Ground, tints: NDArray[np.floating]) -> Grid:
    """The `tints` run from the lowest of the whole of `ground` to its highest."""
    lowest_m = float(ground.heights_m.min())
    span_m = max(float(ground.heights_m.max()) - lowest_m, _LEAST_RELIEF_M)
    stops = np.linspace(0.0, 1023.0, len(tints))
    ramp = np.stack([np.interp(np.arange(1024), stops, band) for band in tints.T], 1).astype(np.float32)
    colours: Grid = ramp.take(((heights_m - lowest_m) * (1023.0 / span_m)).astype(np.intp), 0, mode="clip")
    return colours


def lighting(heights_m: Grid, step_x_m: float, step_y_m: float) -> tuple[Grid, Grid]:
    """How much brighter than level ground each place is, and how much darker."""
    slope_y, slope_x = np.gradient(heights_m * _EXAGGERATION, step_y_m, step_x_m)
    east, north, up = _TOWARDS_LIGHT
    light = (up - slope_x * east - slope_y * north) / np.sqrt(1.0 + slope_x * slope_x + slope_y * slope_y)
    return np.maximum(light - up, 0.0), np.clip(up - light, 0.0, 0.85)


def round_up(least: float) -> float:
    """The first of …, 1, 2, 5, 10, 20, … that is at least `least`: for contours, grids and scale bars."""
    decade = 10.0 ** math.floor(math.log10(least))
    return next(step * decade for step in (1, 2, 5, 10) if step * decade >= least)


def _heights(ground: Ground, xs_m: NDArray[np.floating], ys_m: NDArray[np.floating]) -> Grid:
    """A cubic B-spline over the ground's samples, whose slopes show no facets at any enlargement."""
    rows, columns = ground.heights_m.shape
    across = _spline((xs_m - ground.west_m) / ground.cell_x_m, columns)
    up = _spline((ys_m - ground.south_m) / ground.cell_y_m, rows)
    strips = np.sum([ground.heights_m[index] * weight[:, None] for index, weight in up], axis=0)
    heights_m: Grid = np.sum([strips[:, index] * weight for index, weight in across], axis=0)
    return heights_m.astype(np.float32)


def _spline(places: NDArray[np.floating], count: int) -> list[tuple[NDArray[np.intp], NDArray[np.floating]]]:
    first = np.floor(places)
    t, s = places - first, 1.0 - (places - first)
    weights = (s**3 / 6, 2 / 3 - t * t + t**3 / 2, 2 / 3 - s * s + s**3 / 2, t**3 / 6)
    period = 2 * count - 2
    folded = [(first.astype(np.intp) + offset) % period for offset in (-1, 0, 1, 2)]
    return [
        (np.minimum(index, period - index), weight) for index, weight in zip(folded, weights, strict=True)
    ]


def _lines(heights_m: Grid, rise_px_m: Grid, interval_m: float, width_px: float) -> Grid:
    """How much of each pixel a contour covers. Level ground has none, even at a contour's own height."""
    off_m = np.abs(heights_m - np.round(heights_m / interval_m) * interval_m)
    cover = np.clip(0.5 + 0.5 * width_px - off_m / np.maximum(rise_px_m, 1e-6), 0.0, 1.0)
    return np.where(rise_px_m > 1e-3, cover, 0.0).astype(np.float32)
