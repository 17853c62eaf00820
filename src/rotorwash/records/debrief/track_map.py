"""The debrief's map: relief, the planned route, the flown track and the places."""

import base64
import io
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rotorwash.content.missions.cast import Side
from rotorwash.maps.airfields import draw_airfields, name_airfields
from rotorwash.maps.relief import Window, relief, round_up
from rotorwash.records.debrief.drawing import Label, Room, polyline, room_for
from rotorwash.records.recording import Recording
from rotorwash.records.reports.deliveries import Lot
from rotorwash.records.reports.summary import extent, places, tracked
from rotorwash.records.reports.tally import Tally

_PIXELS = 1_200_000
_MOST_POINTS = 6000
_MOST_POINTS_OF_OTHERS = 20_000
_MOST_SPOTS = 1000
_PERCENT = (100, 100)
_MARGIN_SHARE, _LEAST_MARGIN_M = 0.11, 400.0
_LONGEST_LABEL = 24
_PINS = {"delivered": "delivered", "left": "left", "missing": "left", "died": "died", "ruined": "died"}
_ONE_PIN_PERCENT = 3.0


class Mark(NamedTuple):
    kind: str
    name: str
    x: float
    y: float
    label: str
    room: Room
    above: bool


class Dot(NamedTuple):
    """A mark with no label, of which there may be hundreds."""

    kind: str
    name: str
    x: float
    y: float


class Pin(NamedTuple):
    """A count of the people and loads that fared alike at one place."""

    kind: str
    name: str
    x: float
    y: float
    number: int


class Path(NamedTuple):
    kind: str
    name: str
    points: str


class TrackMap(NamedTuple):
    jpeg_base64: str
    size_px: tuple[int, int]
    route: str
    track: str
    others: list[Path]
    dots: list[Dot]
    marks: list[Mark]
    pins: list[Pin]
    scale_text: str
    scale_percent: float
    contour_interval_m: float


def track_map(recording: Recording, tally: Tally, lots: Sequence[Lot]) -> TrackMap:
    corners = extent(recording, [*tally.spots, *(lot.last for lot in lots)])
    width_m, height_m = np.ptp(corners, axis=0).tolist()
    margin_m = max(_MARGIN_SHARE * max(width_m, height_m), _LEAST_MARGIN_M)
    aspect = min(max((width_m + 2 * margin_m) / (height_m + 2 * margin_m), 1.4), 2.2)
    window = Window.around(corners, aspect, margin_m)
    size_px = (round(math.sqrt(_PIXELS * aspect)), round(math.sqrt(_PIXELS / aspect)))
    scenery = recording.scenario.scenery
    picture, jpeg = (
        relief(scenery.ground, window, size_px, scenery=scenery, theatre=recording.scenario.theatre.manifest),
        io.BytesIO(),
    )
    for draw in (draw_airfields, name_airfields):
        draw(picture.image, recording.scenario.theatre.airfields, window)
    picture.image.save(jpeg, "JPEG", quality=82)

    def line(points_m: list[tuple[float, float]]) -> str:
        return polyline(*zip(*(window.pixel(*point, _PERCENT) for point in points_m), strict=True))

    def flown(aircraft: int, most: int) -> str:
        columns = recording.track.columns
        kept = np.unique(np.linspace(0, len(recording.track.ticks) - 1, most).round().astype(int))
        return line(np.column_stack([columns[axis][kept, aircraft] for axis in ("x_m", "y_m")]).tolist())

    flyers, (player, *others) = recording.scenario.cast.flyers, tracked(recording)
    most = max(_MOST_POINTS_OF_OTHERS // max(len(others), 20), 2)
    # The dead are drawn last, and are the last to be left out.
    spots = sorted(tally.spots, key=lambda spot: (spot.destroyed, spot.side == Side.ENEMY))[-_MOST_SPOTS:]
    scale_m = round_up(window.width_m / 14)
    return TrackMap(
        jpeg_base64=base64.b64encode(jpeg.getvalue()).decode(),
        size_px=size_px,
        route=line(recording.scenario.plan.points_m),
        track=flown(player, _MOST_POINTS),
        others=[
            Path(flyers[each].side.name.lower(), flyers[each].name, flown(each, most)) for each in others
        ],
        dots=[Dot(each.kind, each.name, *window.pixel(each.x_m, each.y_m, _PERCENT)) for each in spots],
        marks=_marks(recording, window, aspect),
        pins=_pins(lots, window),
        scale_text=f"{scale_m / 1000:g} km" if scale_m >= 1000 else f"{scale_m:g} m",
        scale_percent=100 * scale_m / window.width_m,
        contour_interval_m=picture.contour_interval_m,
    )


def _pins(lots: Sequence[Lot], window: Window) -> list[Pin]:
    pins: list[Pin] = []
    for lot in lots:
        if kind := _PINS.get(lot.last.fate):
            name = f"{lot.name}: {lot.last.fate} {lot.words}".strip()
            new = Pin(kind, name, *window.pixel(lot.last.x_m, lot.last.y_m, _PERCENT), lot.number)
            for index, pin in enumerate(pins):
                if pin.kind == kind and math.hypot(pin.x - new.x, pin.y - new.y) < _ONE_PIN_PERCENT:
                    pins[index] = pin._replace(name=f"{pin.name}\n{name}", number=pin.number + new.number)
                    break
            else:
                pins.append(new)
    return pins


def _marks(recording: Recording, window: Window, aspect: float) -> list[Mark]:
    marks = []
    for place in places(recording):
        x, y = window.pixel(place.x_m, place.y_m, _PERCENT)
        if 0 <= x <= 100 and 0 <= y <= 100:
            name = place.name
            label = name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…"
            # Labels stand on the outer side of the route, and the aircraft's on the inner, clear of a pad's.
            above = (y < 50) != (place.kind in ("aircraft", "wreck"))
            marks.append(Mark(place.kind, name, x, y, label, "any", above))
    labels = [Label(mark.label, mark.x, mark.y + (-7 if mark.above else 7)) for mark in marks]
    return [mark._replace(room=room) for mark, room in zip(marks, room_for(labels, aspect), strict=True)]
