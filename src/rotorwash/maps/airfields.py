"""Draws airfields on a picture of the relief."""

from collections.abc import Iterable, Iterator

import font_source_sans_pro
from PIL import Image, ImageDraw, ImageFont

from rotorwash.content.airfields.airfield import Airfield
from rotorwash.maps.markings import WHITE_PAINT, Ink, Stripe
from rotorwash.maps.paving import corners_of, paving_of
from rotorwash.maps.relief import Window

_FINER = 3
"""Shapes are drawn this much larger and then reduced, which smooths their edges."""
_MARKED_BELOW_M = 2.5
_LEAST_RUNWAY_PX, _LEAST_WAY_PX, _LEAST_PAINT_PX = 3.0, 1.0, 0.3
_NAME_PX = 19


def draw_airfields(image: Image.Image, fields: Iterable[Airfield], window: Window) -> None:
    """However small the scale, a runway is wide enough to see."""
    pixel_m, size_px = window.width_m / image.width, (_FINER * image.width, _FINER * image.height)
    if not (seen := list(airfields_in(fields, window))):
        return
    layer = Image.new("RGBA", size_px)
    pen = ImageDraw.Draw(layer)

    def fill(points_m: Iterable[Iterable[float]], ink: Ink) -> None:
        colour = tuple(round(255 * each) for each in ink)
        pen.polygon([window.pixel(x_m, y_m, size_px) for x_m, y_m in points_m], colour)

    def stroke(stripes: Iterable[Stripe], least_px: float) -> None:
        for each in stripes:
            fill(corners_of(each._replace(width_m=max(each.width_m, least_px * pixel_m))), each.ink)

    for paving in map(paving_of, seen):
        stroke(paving.ways, _LEAST_WAY_PX)
        for area in paving.areas:
            for triangle_m in area.triangles_m.tolist():
                fill(triangle_m, area.ink)
        stroke(paving.guides if pixel_m < _MARKED_BELOW_M else (), _LEAST_PAINT_PX)
        # A dark runway is lost among the woods, unless it has a pale edge.
        for each in paving.runways:
            width_m = max(each.width_m, _LEAST_RUNWAY_PX * pixel_m) + 2.0 * pixel_m
            fill(corners_of(each._replace(width_m=width_m)), WHITE_PAINT)
        stroke(paving.runways, _LEAST_RUNWAY_PX)
        stroke(paving.markings if pixel_m < _MARKED_BELOW_M else (), _LEAST_PAINT_PX)
    layer = layer.reduce(_FINER)
    image.paste(layer, mask=layer)


def name_airfields(image: Image.Image, fields: Iterable[Airfield], window: Window) -> None:
    """For a picture that has no labels of its own to lay out."""
    font = ImageFont.truetype(font_source_sans_pro.font_files_ttf["SourceSansProSemibold"], _NAME_PX)
    for field in airfields_in(fields, window):
        name = " ".join(field.name.split())
        (x, y), half = window.pixel(*name_place_m(field, -1.0), image.size), 0.5 * font.getlength(name) + 6.0
        place = (
            min(max(x, half), image.width - half),
            min(max(y + _NAME_PX, _NAME_PX), image.height - _NAME_PX),
        )
        ImageDraw.Draw(image).text(place, name, "#1d2329", font, "mm", stroke_width=2, stroke_fill="white")


def airfields_in(fields: Iterable[Airfield], window: Window) -> Iterator[Airfield]:
    for field in fields:
        west_m, south_m, east_m, north_m = field.bounds_m
        is_across = west_m < window.east_m and east_m > window.west_m
        if is_across and south_m < window.north_m and north_m > window.south_m:
            yield field


def name_place_m(field: Airfield, north: float = 1.0) -> tuple[float, float]:
    """On its northern edge, or with −1 on its southern, so that a name beyond it hides no runway."""
    west_m, _, east_m, _ = field.bounds_m
    return max(field.outline, key=lambda each: north * each.y - 0.5 * abs(each.x - 0.5 * (west_m + east_m)))
