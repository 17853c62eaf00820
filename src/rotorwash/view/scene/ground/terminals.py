"""An airfield's terminal, tower and hangars. They are only drawn, so they keep out of everything's way."""

import math
from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from rotorwash.content.airfields.airfield import Airfield
from rotorwash.content.airfields.flat import Xy, toward
from rotorwash.content.airfields.parts import Stand
from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.survey import buildings_of
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.content.techref.works import StructureSpec
from rotorwash.maps.markings import Stripe
from rotorwash.maps.paving import Paving
from rotorwash.view.scene.shapes.buildings import WINDOW, structure_figure
from rotorwash.view.scene.shapes.figures import Figure
from rotorwash.view.scene.shapes.mesh import Floats, block, joined, livery, painted

_TERMINAL_M = 84.0, 20.0
_MOST_HANGARS, _MOST_STANDS = 6, 24
_STEP_M, _FARTHEST_M, _PAST_THE_OUTLINE_M = 4.0, 260.0, 38.0
_MOST_PIXELS = 2000
# How wide a berth each gets.
_WING_M, _RUNWAY_M, _PAD_M, _UNIT_M, _NEIGHBOUR_M = 32.0, 70.0, 45.0, 120.0, 14.0

Disc = tuple[float, float, float]


class Site(NamedTuple):
    figure: Figure
    at: Xy
    heading_rad: float
    size_m: tuple[float, float, float]


def kept_clear(scenario: Scenario) -> list[Disc]:
    """Round the mission's pads, units and real structures."""
    structures = buildings_of(scenario.scenery, scenario.catalogue)
    return [
        *((each.x_m, each.y_m, each.radius_m + _PAD_M) for each in scenario.plan.pads),
        *((each.x_m, each.y_m, _UNIT_M) for each in scenario.cast.units),
        *((each.x_m, each.y_m, each.spec.length_m + _NEIGHBOUR_M) for each in structures),
    ]


def sites_on(field: Airfield, paving: Paving, clear: Sequence[Disc]) -> list[Site]:
    """Each is on the nearest free ground ahead of a stand, or behind it. The widest stands choose first."""
    plan, sites = _Plan(field, paving, clear), []
    stands = sorted(field.stands, key=lambda each: -each.span_m)[:_MOST_STANDS]
    for figure, size_m, count in _wanted():
        places = (found for stand in stands if (found := plan.claim(stand, size_m)))
        sites += [Site(figure, *place, size_m) for place in islice(places, count)]
    return sites


def _wanted() -> list[tuple[Figure, tuple[float, float, float], int]]:
    specs = (load_catalogue().record(each).spec(StructureSpec) for each in ("control-tower", "hangar"))
    tower, hangar = (
        (structure_figure(each, holed=False), (each.width_m, each.length_m, each.height_m)) for each in specs
    )
    return [(_terminal_figure(), (*_TERMINAL_M, 11.0), 1), (*tower, 1), (*hangar, _MOST_HANGARS)]


def _terminal_figure() -> Figure:
    """Two glazed storeys under a wide, flat roof."""
    x, y = (0.5 * each for each in _TERMINAL_M)
    wall = (0.88, 0.86, 0.8, 0.0)

    def tier(inset_m: float, low_m: float, high_m: float, share: float = 1.0) -> Floats:
        return block((inset_m - share * x, share * x - inset_m), (inset_m - y, y - inset_m), (low_m, high_m))

    piers = [
        painted(block((at - 0.4, at + 0.4), (1.0 - y, y - 1.0), (0.0, 7.0)), wall)
        for at in np.linspace(1.5 - x, x - 1.5, 11)
    ]
    return Figure(
        joined(
            [
                *(painted(tier(1.2, *levels_m), wall) for levels_m in ((-8.0, 0.8), (3.2, 4.2))),
                painted(tier(1.5, 0.8, 7.0), (0.2, 0.36, 0.46, WINDOW[3])),
                painted(tier(0.0, 7.0, 7.8), livery(1.3)),
                painted(tier(4.0, 7.8, 10.4, 0.4), (0.2, 0.36, 0.46, WINDOW[3])),
                painted(tier(2.5, 10.4, 11.0, 0.4), wall),
                *piers,
            ]
        )
    )


class _Plan:
    """A picture of the ground that is taken."""

    def __init__(self, field: Airfield, paving: Paving, clear: Sequence[Disc]) -> None:
        west_m, south_m, east_m, north_m = field.bounds_m
        self._field, self._corner_m = field, np.array([west_m, south_m]) - _FARTHEST_M
        extent_m = np.array([east_m, north_m]) + _FARTHEST_M - self._corner_m
        self._pixel_m = max(2.0, extent_m.max() / _MOST_PIXELS)
        width, height = (extent_m // self._pixel_m + 1).astype(int).tolist()
        self._picture = Image.new("1", (width, height))
        self._pen = ImageDraw.Draw(self._picture)
        for triangle_m in chain.from_iterable(each.triangles_m for each in paving.areas):
            self._pen.polygon(self._pixels(triangle_m), 1)
        approaches = tuple(
            Stripe(each.ends[0] - each.way * _FARTHEST_M, each.ends[1] + each.way * _FARTHEST_M, each.width_m)
            for each in field.runways
        )
        for stripes, berth_m in (
            (paving.ways + paving.guides, _WING_M),
            (paving.runways + approaches, _RUNWAY_M),
        ):
            for stripe in stripes:
                wide = round((stripe.width_m + 2.0 * berth_m) / self._pixel_m)
                self._pen.line(self._pixels(np.array(stripe[:2])), 1, wide)
        stands = ((*each.at, max(0.6 * each.span_m, _WING_M)) for each in field.stands)
        for x_m, y_m, radius_m in chain(clear, stands):
            self._pen.ellipse(self._pixels(np.add((x_m, y_m), [[-radius_m], [radius_m]])), 1)

    def claim(self, stand: Stand, size_m: tuple[float, float, float]) -> tuple[Xy, float] | None:
        """The middle and the heading of a place for a building, if there is one."""
        across, along = (np.linspace(-0.5, 0.5, 2 + int(each_m / 7.0)) for each_m in size_m[:2])
        shares = np.stack(np.meshgrid(across, along), axis=-1).reshape(-1, 2)
        for heading_rad in (stand.heading_rad, stand.heading_rad + math.pi):
            way = toward(heading_rad)
            axes = np.array([way.right, way])
            middles_m = np.add(stand.at, np.outer(np.arange(_WING_M, _FARTHEST_M, _STEP_M), way))
            points_m = middles_m[:, None] + shares * size_m[:2] @ axes
            is_inside = self._field.beyond_m(points_m[..., 0], points_m[..., 1]) < _PAST_THE_OUTLINE_M
            is_allowed = is_inside.all(axis=1)
            for middle_m, footprint_m in zip(middles_m[is_allowed], points_m[is_allowed], strict=True):
                if not any(map(self._picture.getpixel, self._pixels(footprint_m))):
                    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
                    yard_m = corners * (0.5 * np.array(size_m[:2]) + _NEIGHBOUR_M) @ axes
                    self._pen.polygon(self._pixels(middle_m + yard_m), 1)
                    return Xy(*middle_m.tolist()), heading_rad
        return None

    def _pixels(self, points_m: Floats) -> list[tuple[int, int]]:
        return list(map(tuple, ((points_m - self._corner_m) // self._pixel_m).astype(int).tolist()))
