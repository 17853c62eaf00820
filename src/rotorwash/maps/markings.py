"""The paint on runways and helipads, as stripes. Sizes follow ICAO's, and shrink to suit a small runway."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rotorwash.content.airfields.flat import Xy, toward
from rotorwash.content.airfields.parts import Helipad, Runway
from rotorwash.content.airfields.spec import HARD_SURFACES

Ink = tuple[float, float, float]

WHITE_PAINT: Ink = (0.92, 0.92, 0.9)
YELLOW_PAINT: Ink = (0.93, 0.76, 0.16)

_FULL_WIDTH_M = 45.0
_DASH_M, _DASH_EVERY_M = 30.0, 50.0
_MARKER_EVERY_M = 60.0
# Each stroke is a run of points on a grid that is 2 wide and 6 high.
_GLYPHS = {
    "0": "00 20 26 06 00",
    "1": "05 16 10",
    "2": "05 06 26 24 01 00 20",
    "3": "06 26 14 23 20 00",
    "4": "16 02 22,24 20",
    "5": "26 06 04 24 20 00",
    "6": "16 04 00 20 23 03",
    "7": "06 26 10",
    "8": "00 20 26 06 00,03 23",
    "9": "10 22 26 06 03 23",
    "L": "06 00 20",
    "C": "25 26 06 00 20 21",
    "R": "00 06 26 23 03,13 20",
    "H": "00 06,20 26,03 23",
}


class Stripe(NamedTuple):
    start: Xy
    end: Xy
    width_m: float
    ink: Ink = WHITE_PAINT


class _Axes(NamedTuple):
    origin: Xy
    way: Xy

    def at(self, right_m: float, along_m: float) -> Xy:
        return self.origin + self.way.right * right_m + self.way * along_m

    def along(self, right_m: float, from_m: float, to_m: float, width_m: float) -> Stripe:
        return Stripe(self.at(right_m, from_m), self.at(right_m, to_m), width_m)

    def pair(self, out_m: float, from_m: float, to_m: float, width_m: float) -> list[Stripe]:
        return [self.along(side * out_m, from_m, to_m, width_m) for side in (-1, 1)]


def runway_markings(runway: Runway) -> Iterator[Stripe]:
    axes, length_m, half_m = _Axes(runway.ends[0], runway.way), runway.length_m, 0.5 * runway.width_m
    if runway.surface not in HARD_SURFACES:
        # Paint would not last, so boards mark the edges.
        count = max(1, round(length_m / _MARKER_EVERY_M))
        for step in range(count + 1):
            from_m = step * (length_m - 3.0) / count
            yield from axes.pair(half_m - 0.5, from_m, from_m + 3.0, 1.0)
        return
    scale = min(max(runway.width_m / _FULL_WIDTH_M, 0.3), 1.0)
    yield from axes.pair(half_m - 0.9 * scale, 0.0, length_m, 0.9 * scale)
    for end, way in enumerate((runway.way, runway.way * -1.0)):
        yield from _end_markings(
            runway, end, _Axes(runway.ends[end] + way * runway.displaced_m[end], way), scale
        )
    first_m, last_m = runway.displaced_m[0] + 105.0 * scale, length_m - runway.displaced_m[1] - 105.0 * scale
    count = int((last_m - first_m) / (_DASH_EVERY_M * scale))
    for step in range(count):
        middle_m, reach_m = first_m + (step + 0.5) * (last_m - first_m) / count, 0.5 * _DASH_M * scale
        yield axes.along(0.0, middle_m - reach_m, middle_m + reach_m, 0.9 * scale)


def _end_markings(runway: Runway, end: int, axes: _Axes, scale: float) -> Iterator[Stripe]:
    """The origin of `axes` is the threshold."""
    half_m, landing_m = 0.5 * runway.width_m, runway.length_m - sum(runway.displaced_m)
    yield Stripe(axes.at(-half_m, 0.9 * scale), axes.at(half_m, 0.9 * scale), 1.8 * scale)
    bars = max(2, round(runway.width_m / 7.5))
    pitch_m = (half_m - 2.0 * scale) / (bars + 0.25)
    for bar in range(bars):
        yield from axes.pair((bar + 0.85) * pitch_m, 6.0 * scale, 36.0 * scale, 0.52 * pitch_m)

    name, from_m = runway.names[end].upper(), 48.0 * scale
    # The letter of a parallel runway comes first, under the number.
    for row in filter(None, ("".join(filter(each, name)) for each in (str.isalpha, str.isdigit))):
        yield from _lettering(row, _Axes(axes.at(0.0, from_m), axes.way), 5.0 * scale, 17.0 * scale)
        from_m += 25.0 * scale

    aim_m = (
        150.0
        if landing_m < 800.0
        else 250.0
        if landing_m < 1200.0
        else 300.0
        if landing_m < 2400.0
        else 400.0
    )
    if landing_m > 3.0 * aim_m:
        yield from axes.pair(0.55 * half_m, aim_m, aim_m + 50.0 * scale, 0.32 * half_m)
    for zone_m in (150.0, 300.0, 600.0, 750.0) if landing_m > 1600.0 else ():
        if abs(zone_m - aim_m) > 60.0:
            yield from axes.pair(0.47 * half_m, zone_m, zone_m + 22.5, 3.0 * scale)

    # Arrows lead over the part before a displaced threshold.
    for step in range(int(runway.displaced_m[end] / (_DASH_EVERY_M * scale))):
        tip_m = -(15.0 + step * _DASH_EVERY_M) * scale
        yield axes.along(0.0, tip_m - _DASH_M * scale, tip_m, 0.9 * scale)
        for side in (-2.5, 2.5):
            yield Stripe(axes.at(side * scale, tip_m - 10.0 * scale), axes.at(0.0, tip_m), 0.9 * scale)


def helipad_markings(pad: Helipad) -> Iterator[Stripe]:
    axes, half_m, pen_m = _Axes(pad.at, toward(pad.heading_rad)), 0.45 * pad.size_m, 0.025 * pad.size_m
    yield from axes.pair(half_m, -half_m - 0.5 * pen_m, half_m + 0.5 * pen_m, pen_m)
    yield from _Axes(pad.at, axes.way.right).pair(half_m, -half_m, half_m, pen_m)
    yield from _lettering("H", _Axes(axes.at(0.0, -0.45 * half_m), axes.way), 0.6 * half_m, 0.9 * half_m)


def _lettering(text: str, axes: _Axes, width_m: float, height_m: float) -> Iterator[Stripe]:
    """Centred on the origin, and standing on it. A letter with no glyph is left out."""
    letters, pen_m = [each for each in text if each in _GLYPHS], 0.26 * width_m
    for index, letter in enumerate(letters):
        middle_m = (index - 0.5 * (len(letters) - 1)) * 1.8 * width_m
        for stroke in _GLYPHS[letter].split(","):
            points = (
                axes.at(middle_m + 0.5 * (int(x) - 1) * width_m, int(y) * height_m / 6.0)
                for x, y in map(tuple, stroke.split())
            )
            for start, end in pairwise(points):
                past = (end - start).unit * (0.5 * pen_m)
                yield Stripe(start - past, end + past, pen_m)
