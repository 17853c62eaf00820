"""The campaign's map: the relief, the front and its past, what is known of the enemy, and the sorties."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops

from rotorwash.base.scalar import clamp, within
from rotorwash.career.campaign.front import beyond_m, front_line
from rotorwash.career.campaign.state import Campaign, Result
from rotorwash.content.missions.places import Point
from rotorwash.content.scenery.build import build_scenery
from rotorwash.content.scenery.layout import Layout
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.content.theatres.theatre import Theatre, load_theatre
from rotorwash.maps.relief import Window, relief
from rotorwash.readings import Units
from rotorwash.view.drawing.canvas import Node
from rotorwash.view.drawing.palette import (
    CAUTION,
    FRIEND,
    INK,
    MOTION,
    MUTED,
    ROUTE,
    SIDE_COLOURS,
    WARNING,
    WHITE,
    Colour,
    faded,
    pale,
)
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import Label
from rotorwash.view.menus.art import draw_texture, texture_of
from rotorwash.view.menus.plot import scale_bar

RESULT_COLOURS: dict[Result, Colour] = {
    "won": MOTION,
    "lost": WARNING,
    "broken off": CAUTION,
    "not flown": MUTED,
}

_ENEMY = SIDE_COLOURS[1]
_PICTURE_PX, _WASH_PX = (2000, 1000), (500, 250)
_KEY = 30.0
_DIMMED, _THEIRS, _TAKEN = (0.74, 0.77, 0.78), (0.95, 0.63, 0.6), (0.8, 0.92, 1.0)


class Sheet(NamedTuple):
    """The ground round a campaign, wider than any window needs."""

    window: Window
    picture: Image.Image
    edge_m: float
    """How far the theatre reaches to the east and the west."""


class Pin(NamedTuple):
    """A sortie on offer."""

    letter: str
    route_m: tuple[Point, ...]
    place_m: Point


def sheet_for(campaign: Campaign) -> Sheet:
    """It is slow the first time, so it is for another thread."""
    theatre, margin_m = load_theatre(campaign.theatre), 0.3 * campaign.reach_m
    places = [each.point for each in (campaign.home, *campaign.sites, *campaign.log, *campaign.downed)]
    square = Window.around(places, 1.0, margin_m)
    west_m, south_m, east_m, north_m = (round(each, -2) for each in square)
    half_m = 0.5 * (north_m - south_m)
    middle_m = 0.5 * (west_m + east_m), within(south_m + half_m, max(theatre.half_size_m[1] - half_m, 0.0))
    south_m, north_m = middle_m[1] - half_m, middle_m[1] + half_m
    window = Window(middle_m[0] - 2 * half_m, south_m, middle_m[0] + 2 * half_m, north_m)
    ground = _relief(theatre, window)
    x_m, y_m = np.meshgrid(
        np.linspace(window.west_m, window.east_m, _WASH_PX[0]), np.linspace(north_m, south_m, _WASH_PX[1])
    )
    wash = np.where((beyond_m(campaign, x_m, y_m, 0) > 0.0)[..., None], _TAKEN, _DIMMED)
    wash[beyond_m(campaign, x_m, y_m) > 0.0] = _THEIRS
    wash[(np.abs(x_m) > theatre.half_size_m[0]) | (np.abs(y_m) > theatre.half_size_m[1])] *= 0.3
    smooth = Image.fromarray((255 * wash).astype(np.uint8)).resize(_PICTURE_PX, Image.Resampling.BILINEAR)
    return Sheet(window, ImageChops.multiply(ground, smooth), theatre.half_size_m[0])


@lru_cache(maxsize=1)
def _relief(theatre: Theatre, window: Window) -> Image.Image:
    scenery = build_scenery(theatre, load_catalogue(), Layout())
    return relief(scenery.ground, window, _PICTURE_PX, False, scenery, theatre.manifest).image


def draw_map(
    campaign: Campaign,
    sheet: Sheet,
    pins: Sequence[Pin],
    chosen: str,
    units: Units,
    height: float,
    node: Node,
    width: float,
) -> None:
    """`chosen` is the letter of the offer whose route is shown."""
    chart = _Chart(node, sheet, width, height - _KEY)
    chart.front(campaign)
    chart.forces(campaign)
    chart.history(campaign)
    chart.offers(pins, chosen)
    chart.finish(campaign, units)
    _draw_key(node, width, 0.5 * _KEY - height - 3.0)


class _Chart:
    def __init__(self, node: Node, sheet: Sheet, width: float, height: float) -> None:
        window, self._node, self._sketch = sheet.window, node, Sketch(halo=True)
        self._centre, self._size = (0.5 * width, -0.5 * height - 4.0), (min(width, 2.0 * height), height)
        self._scale = height / window.height_m
        self._words: list[tuple[Point, float, str, Colour]] = []
        self._taken: list[tuple[float, float, float, float]] = []
        # It slides along the sheet, to show as little as it can of what lies beyond the theatre.
        half_m = 0.5 * self._size[0] / self._scale
        x_m = within(window.west_m + 0.5 * window.width_m, max(sheet.edge_m - half_m, 0.0))
        x_m = clamp(x_m, window.west_m + half_m, window.east_m - half_m)
        self._middle_m = x_m, window.south_m + 0.5 * window.height_m
        left, right = (
            round((x_m + each - window.west_m) / window.width_m * _PICTURE_PX[0])
            for each in (-half_m, half_m)
        )
        draw_texture(
            node, texture_of(sheet.picture.crop((left, 0, right, _PICTURE_PX[1]))), self._centre, *self._size
        )

    def front(self, campaign: Campaign) -> None:
        reach_m = 0.7 * self._size[0] / self._scale + campaign.reach_m
        earlier = Sketch()
        for sorties in range(len(campaign.log)):
            legs = self._legs(front_line(campaign, reach_m, sorties))
            for leg in legs if sorties else legs[::2]:
                earlier.line(leg, faded(WHITE, 0.2 if sorties else 0.9), 1.0 if sorties else 1.6)
        earlier.attach(self._node)
        for leg in self._legs(front_line(campaign, reach_m)):
            self._sketch.line(leg, _ENEMY, 3.0)

    def forces(self, campaign: Campaign) -> None:
        marks = Sketch()
        for troop in (each for each in campaign.troops if each.is_known and self._shows(each.point)):
            (_unit if troop.is_alive else _wreck)(marks, self._at(troop.point))
        for building in (each for each in campaign.buildings if each.damage and self._shows(each.point)):
            _ruin(marks, self._at(building.point))
        marks.attach(self._node)
        for site in campaign.sites:
            self._sketch.diamond(self._claim(site.point, 14), 15, _ENEMY if site.is_held else MUTED, 2)
            if not site.is_known:
                self._words.append((self._at(site.point), 15, "?", pale(_ENEMY)))
        self._sketch.box(self._claim(campaign.home.point, 9), 15, 15, FRIEND, 2)

    def history(self, campaign: Campaign) -> None:
        for number, each in enumerate(campaign.log, 1):
            if each.result != "not flown":
                spot = self._free_spot(self._at(each.point), 9, 9)
                self._sketch.circle(spot, 8, RESULT_COLOURS[each.result])
                self._words.append((spot, 12, str(number), INK))
        for crew in (campaign.downed[each] for each in campaign.waiting):
            self._sketch.pointer(self._claim(crew.point, 9), 180, 14, CAUTION)

    def offers(self, pins: Sequence[Pin], chosen: str) -> None:
        for pin in pins:
            if is_chosen := pin.letter == chosen:
                for leg in self._legs(_stepped([*pin.route_m, pin.place_m])):
                    self._sketch.line(leg, ROUTE, 2.0)
                if self._shows(pin.route_m[0]):
                    self._sketch.box(self._at(pin.route_m[0]), 9, 9, FRIEND, 2)
            spot = self._free_spot(self._at(pin.place_m), 12, 12)
            self._sketch.circle(spot, 11, ROUTE if is_chosen else INK).circle(spot, 11, ROUTE, 2)
            self._words.append((spot, 15, pin.letter, INK if is_chosen else WHITE))

    def finish(self, campaign: Campaign, units: Units) -> None:
        """The scale, and the names wherever there is room left for them."""
        left, bottom = self._centre[0] - 0.5 * self._size[0] + 14, self._centre[1] - 0.5 * self._size[1] + 14
        length, distance = scale_bar(1.0 / self._scale, units)
        self._sketch.line([(left, bottom + 4), (left, bottom), (left + length, bottom)], WHITE)
        self._sketch.line([(left + length, bottom), (left + length, bottom + 4)], WHITE).attach(self._node)
        Label(self._node, (left + 0.5 * length, bottom + 11), 13, distance, halo=True)
        for spot, size, text, colour in self._words:
            Label(self._node, spot, size, text, colour)
        self._name(campaign.home.point, [campaign.home.name], pale(FRIEND))
        for site in campaign.sites:
            what = site.what if site.is_known else "not scouted"
            self._name(site.point, [site.name, what if site.is_held else f"{what}, broken"], WHITE)

    def _name(self, place_m: Point, lines: Sequence[str], colour: Colour) -> None:
        x, y = self._free_spot(self._at(place_m), 3.3 * max(map(len, lines)), 7.5 * len(lines))
        for row, line in enumerate(lines):
            spot = x, y + 7.0 * (len(lines) - 1) - 14.0 * row
            Label(self._node, spot, 12 if row else 14, line, MUTED if row else colour, halo=True)

    def _free_spot(self, near: Point, half_width: float, half_height: float) -> Point:
        """On the place, or else beside it, where it covers nothing."""

        def is_free(x: float, y: float) -> bool:
            is_inside = abs(x - self._centre[0]) + half_width < 0.5 * self._size[0]
            is_inside &= abs(y - self._centre[1]) + half_height < 0.5 * self._size[1]
            return is_inside and all(
                abs(x - at_x) >= half_width + across or abs(y - at_y) >= half_height + up
                for at_x, at_y, across, up in self._taken
            )

        ways = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
        beside = (
            (near[0] + right * (half_width + gap), near[1] + up * (half_height + gap))
            for gap in (15.0, 36.0)
            for right, up in ways
        )
        spot = next((each for each in (near, *beside) if is_free(*each)), near)
        self._taken.append((*spot, half_width, half_height))
        return spot

    def _claim(self, place_m: Point, radius: float) -> Point:
        self._taken.append((*self._at(place_m), radius, radius))
        return self._at(place_m)

    def _at(self, place_m: Point) -> Point:
        east_m, north_m = place_m[0] - self._middle_m[0], place_m[1] - self._middle_m[1]
        return self._centre[0] + east_m * self._scale, self._centre[1] + north_m * self._scale

    def _shows(self, place_m: Point) -> bool:
        x, y = self._at(place_m)
        return abs(x - self._centre[0]) < 0.5 * self._size[0] - 1 and (
            abs(y - self._centre[1]) < 0.5 * self._size[1] - 1
        )

    def _legs(self, line_m: Iterable[Point]) -> list[list[Point]]:
        return [list(map(self._at, leg)) for leg in pairwise(line_m) if all(map(self._shows, leg))]


def _stepped(line_m: Sequence[Point]) -> list[Point]:
    """In short legs, so that one which leaves the map is drawn as far as its edge."""
    return [(x, y) for start, end in pairwise(line_m) for x, y in np.linspace(start, end, 12).tolist()]


def _unit(sketch: Sketch, at: Point) -> None:
    sketch.circle(at, 3.6, INK).circle(at, 2.6, _ENEMY)


def _wreck(sketch: Sketch, at: Point) -> None:
    for colour, pen in ((INK, 3.0), (WHITE, 1.1)):
        for lean in (-2.6, 2.6):
            sketch.line([(at[0] - 2.6, at[1] - lean), (at[0] + 2.6, at[1] + lean)], colour, pen)


def _ruin(sketch: Sketch, at: Point) -> None:
    sketch.box(at, 7, 7, INK).box(at, 4.5, 4.5, CAUTION)


def _draw_key(node: Node, width: float, y: float) -> None:
    sketch, x = Sketch(), 8.0
    for name, draw in (
        ("Front", lambda at: sketch.line([(at[0] - 7, y), (at[0] + 7, y)], _ENEMY, 3.0)),
        ("At the start", lambda at: [sketch.box((at[0] + dx, y), 3, 1.6, WHITE) for dx in (-6, 0, 6)]),
        ("Site", lambda at: sketch.diamond(at, 7, _ENEMY, 1.6)),
        ("Enemy", partial(_unit, sketch)),
        ("Wreck", partial(_wreck, sketch)),
        ("Ruin", partial(_ruin, sketch)),
        ("Crew", lambda at: sketch.pointer((at[0], y - 5), 180, 11, CAUTION)),
    ):
        draw((x, y))
        x += Label(node, (x + 12, y), 13, name, MUTED, "left").width + min(0.065 * width, 44.0)
    sketch.attach(node)
