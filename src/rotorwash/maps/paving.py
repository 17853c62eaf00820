"""An airfield as flat, inked shapes, which the charts and both views all draw."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import mapbox_earcut
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from rotorwash.content.airfields.airfield import Airfield
from rotorwash.content.airfields.flat import Xy, toward
from rotorwash.content.airfields.network import NO_RUNWAY
from rotorwash.content.airfields.parts import Pavement
from rotorwash.content.airfields.spec import HARD_SURFACES
from rotorwash.maps.markings import (
    YELLOW_PAINT,
    Ink,
    Stripe,
    helipad_markings,
    runway_markings,
)

SURFACE_INKS: dict[str, Ink] = {
    "asphalt": (0.37, 0.37, 0.39),
    "concrete": (0.54, 0.54, 0.52),
    "grass": (0.4, 0.52, 0.28),
    "dirt": (0.58, 0.47, 0.33),
}
RUNWAY_INKS: dict[str, Ink] = {
    "asphalt": (0.27, 0.27, 0.29),
    "concrete": (0.45, 0.45, 0.44),
    "grass": (0.44, 0.58, 0.3),
    "dirt": (0.52, 0.4, 0.27),
}

_LINE_M = 0.35
_NARROWEST_M, _WIDEST_M = 7.5, 23.0
_SURVEY_PX, _SOUNDINGS = 1500, 7
_TURN = np.linspace(0.0, 2.0 * np.pi, 13)[:-1]


class Area(NamedTuple):
    triangles_m: NDArray[np.float64]
    """Indexed by triangle, corner and axis."""
    ink: Ink


class Paving(NamedTuple):
    """Each part lies over those before it."""

    ways: tuple[Stripe, ...]
    """Taxiways and stands that have no pavement under them."""
    areas: tuple[Area, ...]
    guides: tuple[Stripe, ...]
    """Centrelines, hold lines and stands' bars."""
    runways: tuple[Stripe, ...]
    """With the helipads."""
    markings: tuple[Stripe, ...]


@lru_cache(maxsize=16)
def paving_of(field: Airfield) -> Paving:
    # The main runway is drawn last, and the taxiways are made of the same.
    runways = sorted(field.runways, key=lambda each: (each.surface in HARD_SURFACES, each.length_m))
    surface = runways[-1].surface if runways else "concrete"
    widest_m = min(max(0.6 * runways[-1].width_m, _NARROWEST_M), _WIDEST_M) if runways else _NARROWEST_M
    ink, survey = SURFACE_INKS[surface], _Survey(field)
    lanes = [Stripe(*each, ink) for each in _lanes(field, widest_m)]
    ways = [each for each in lanes if not survey.is_paved(each)]
    # A disc fills the corner where two meet, which is where an aeroplane cuts it.
    corners = {point: each.width_m for each in ways for point in each[:2]}
    discs = [_disc(point, 0.5 * width_m) for point, width_m in corners.items()]
    ways += (each for each in _hardstands(field, ink) if not survey.is_paved(each))

    areas = [Area(np.concatenate(discs), ink)] if discs else []
    # A file lists its pavements from the top down.
    areas += (Area(triangulated(each), SURFACE_INKS[each.surface]) for each in reversed(field.pavements))
    strips = [Stripe(*each.ends, each.width_m, RUNWAY_INKS[each.surface]) for each in runways]
    markings = [stripe for each in runways for stripe in runway_markings(each)]
    for pad in field.helipads:
        reach = toward(pad.heading_rad) * (0.5 * pad.size_m)
        strips.append(Stripe(pad.at - reach, pad.at + reach, pad.size_m, RUNWAY_INKS["concrete"]))
        markings += helipad_markings(pad)
    guides = [each._replace(width_m=_LINE_M, ink=YELLOW_PAINT) for each in lanes if surface in HARD_SURFACES]
    guides += _bars(field, widest_m)
    return Paving(tuple(ways), tuple(areas), tuple(guides), tuple(strips), tuple(markings))


def triangulated(pavement: Pavement) -> NDArray[np.float64]:
    corners_m = np.array([point for ring in pavement.rings for point in ring], np.float64).reshape(-1, 2)
    ends = np.cumsum([len(ring) for ring in pavement.rings], dtype=np.uint32)
    return corners_m[mapbox_earcut.triangulate_float64(corners_m, ends)].reshape(-1, 3, 2)


def corners_of(stripe: Stripe) -> list[Xy]:
    aside = (stripe.end - stripe.start).unit.right * (0.5 * stripe.width_m)
    return [stripe.start - aside, stripe.start + aside, stripe.end + aside, stripe.end - aside]


def _lanes(field: Airfield, widest_m: float) -> Iterator[tuple[Xy, Xy, float]]:
    nodes = field.network.nodes
    lines = [
        (nodes[each.start], nodes[each.end], each.span_m)
        for each in field.network.edges
        if each.runway == NO_RUNWAY
    ]
    for stand, lead, joint, _ in field.network.links:
        lines += (stand.at, lead, stand.span_m), (lead, joint, stand.span_m)
    for start, end, span_m in lines:
        if start != end:
            yield start, end, min(max(0.5 * span_m, _NARROWEST_M), widest_m)


def _hardstands(field: Airfield, ink: Ink) -> Iterator[Stripe]:
    for stand in field.stands:
        size_m = stand.span_m or 14.0
        reach = toward(stand.heading_rad) * (0.5 * size_m)
        yield Stripe(stand.at - reach, stand.at + reach, size_m, ink)


def _bars(field: Airfield, width_m: float) -> Iterator[Stripe]:
    for at, way, _ in field.network.holds:
        # Two solid lines on the side that must stop, and two dashed ones toward the runway.
        dashes = [(step / 4.5 - 1.0, (step + 1) / 4.5 - 1.0) for step in range(0, 9, 2)]
        for row in range(4):
            middle, aside = at + way * (0.7 * row), way.right * (0.5 * width_m)
            for start, end in dashes if row > 1 else [(-1.0, 1.0)]:
                yield Stripe(middle + aside * start, middle + aside * end, _LINE_M, YELLOW_PAINT)
    for stand in field.stands:
        way, size_m = toward(stand.heading_rad), min(stand.span_m or 10.0, 40.0)
        nose, aside = stand.at + way * (0.3 * size_m), way.right * (0.1 * size_m)
        yield Stripe(stand.at, nose, _LINE_M, YELLOW_PAINT)
        yield Stripe(nose - aside, nose + aside, 1.5 * _LINE_M, YELLOW_PAINT)


def _disc(centre: Xy, radius_m: float) -> NDArray[np.float64]:
    rim_m = np.array(centre) + radius_m * np.column_stack([np.sin(_TURN), np.cos(_TURN)])
    return np.stack([np.broadcast_to(rim_m[0], rim_m[2:].shape), rim_m[1:-1], rim_m[2:]], axis=1)


class _Survey:
    """A coarse picture of where the file's own pavement and runways are."""

    def __init__(self, field: Airfield) -> None:
        west_m, south_m, east_m, north_m = field.bounds_m
        self._corner, self._scale = Xy(west_m, south_m), _SURVEY_PX / max(east_m - west_m, north_m - south_m)
        self._picture = Image.new("1", (_SURVEY_PX + 1, _SURVEY_PX + 1))
        pen = ImageDraw.Draw(self._picture)
        shapes = [each.tolist() for pavement in field.pavements for each in triangulated(pavement)]
        shapes += (corners_of(Stripe(*each.ends, each.width_m)) for each in field.runways)
        for shape in shapes:
            pen.polygon([self._pixel(Xy(*each)) for each in shape], 1)

    def is_paved(self, stripe: Stripe) -> bool:
        line = stripe.end - stripe.start
        points = (stripe.start + line * ((step + 0.5) / _SOUNDINGS) for step in range(_SOUNDINGS))
        return all(self._picture.getpixel(self._pixel(each)) for each in points)

    def _pixel(self, point: Xy) -> tuple[int, int]:
        x, y = (min(max(round(each), 0), _SURVEY_PX) for each in (point - self._corner) * self._scale)
        return x, y
