"""A screen with a map in the room that its columns leave, which can be panned and zoomed."""

import math
from collections.abc import Sequence

from panda3d.core import Texture
from PIL import Image

from rotorwash.app.controls.bindings import Action
from rotorwash.app.controls.mouse import Click, Drag, Gesture, Hover, Wheel
from rotorwash.app.shell.inquiry import Inquiry
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.base.scalar import clamp
from rotorwash.content.editing.routing import on_the_map
from rotorwash.content.scenario import Scenario
from rotorwash.maps.airfields import draw_airfields
from rotorwash.maps.paper import PAPER
from rotorwash.maps.relief import Window, relief
from rotorwash.protocol.commands import Key
from rotorwash.view.drawing.canvas import Node, cleared, group
from rotorwash.view.drawing.sketch import Point, Sketch
from rotorwash.view.menus.art import texture_of
from rotorwash.view.menus.board import WALL
from rotorwash.view.menus.page import FOOT, HEAD, MARGIN, Place
from rotorwash.view.menus.plot import Plot, draw_plot
from rotorwash.view.tactical.chart import Chart

_BETWEEN, _ROUND_THE_PLOT = 14.0, 46.0
_ZOOM, _LEAST_UNIT_M, _LEAST_FITTED_UNIT_M = 1.4, 0.5, 3.0
_MOST_PIXELS, _WASH = 1_500_000, 0.45

_Sheet = tuple[Scenario, Window, tuple[int, int]]


class MapScreen(Screen):
    """It shows `plot` over the ground of `land`."""

    fills_the_window = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.land: Scenario | None = None
        self.plot = Plot()
        self.pointer: Point = (0.0, 0.0)
        """Where the mouse last was on the canvas. A drag does not say where it began."""
        self._view: tuple[Point, float] | None = None
        """The centre and the scale, unless they are to fit the plot."""
        self._printer: Inquiry[_Sheet, Image.Image] = Inquiry(shell.background, _printed)
        self._printed: object = None
        self._reliefs: list[tuple[Window, Texture]] = []
        self._drawn: object = None
        self._node: Node | None = None

    def show_land(self, land: Scenario | None, plot: Plot) -> None:
        self.land, self.plot, self._view, self._reliefs, self._printed = land, plot, None, [], None

    def under_the_map(self) -> tuple[float, object]:
        """The height of what `draw_under` draws, and a value that changes when that does."""
        return 0.0, None

    def draw_under(self, node: Node, width: float) -> None:
        pass

    @property
    def place(self) -> Place:
        return self._room()[0]

    @property
    def chart(self) -> Chart:
        return self._chart_in(*self._room())

    def on_the_chart(self, point: Point) -> Point | None:
        """A point of the canvas, from the middle of the map, if it is on the map."""
        left, top, width, height = place = self.place
        return (point[0] - left - 0.5 * width, point[1] - top + 0.5 * height) if place.holds(*point) else None

    def look_at(self, centre_m: Point, unit_m: float) -> None:
        if self.land:
            widest_m = 2.5 * max(self.land.theatre.half_size_m) / self.place.height
            self._view = on_the_map(self.land, centre_m), clamp(unit_m, _LEAST_UNIT_M, max(widest_m, 10.0))

    def zoom(self, steps: int, about: Point = (0.0, 0.0)) -> None:
        before = self.chart
        self.look_at(before.centre_m, before.unit_m / _ZOOM**steps)
        (x_m, y_m), unit_m = before.ground_m(*about), self.chart.unit_m
        self.look_at((x_m - about[0] * unit_m, y_m - about[1] * unit_m), unit_m)

    def advance(self, elapsed_s: float) -> None:
        canvas, (place, clear) = self.shell.board.canvas, self._room()
        chart, units = self._chart_in(place, clear), self.shell.units
        self._print(chart)
        state = place, chart, self.plot, list(self._reliefs), units, self.under_the_map()
        if state == self._drawn:
            return
        self._drawn, self._node = state, cleared(self._node or group(self.shell.board.behind))
        Sketch().box((0, 0), 2 * canvas.half_width + 4, 2 * canvas.half_height + 4, WALL).attach(self._node)
        if self.land and (layout := self._layout()):
            plates = [each.plate for each in layout.columns]
            draw_plot(self._node, place, chart, self._reliefs, self.plot, units, plates)
        self.draw_under(group(self._node, place.left, place.top - place.height), place.width)

    def leave(self) -> None:
        if self._node:
            self._node.remove_node()
        self._node = self._drawn = None

    def press(self, meaning: Key | Action) -> None:
        match meaning:
            case Action.ZOOM_IN | Action.ZOOM_OUT:
                self.zoom(1 if meaning is Action.ZOOM_IN else -1)
            case Action.ZOOM_AUTO:
                self._view = None
            case _:
                super().press(meaning)

    def point(self, gesture: Gesture) -> None:
        if isinstance(gesture, Click | Hover | Wheel):
            self.pointer = self.shell.board.place_of(gesture.across, gesture.up)
        super().point(gesture)

    def point_behind(self, gesture: Gesture) -> None:
        if not (at := self.on_the_chart(self.pointer)):
            return
        if isinstance(gesture, Wheel):
            self.zoom(gesture.steps, at)
        elif isinstance(gesture, Drag):
            chart, (x, y) = self.chart, self.shell.board.place_of(gesture.across, gesture.up)
            self.look_at(chart.ground_m(-x, -y), chart.unit_m)

    def _room(self) -> tuple[Place, float]:
        """The map's place, and its width that is clear. It runs on under a short column on the right."""
        canvas, page, layout = self.shell.board.canvas, self.page(), self._layout()
        assert page and layout
        sides = list(
            zip((each.side for each in page.columns), (each.plate for each in layout.columns), strict=True)
        )
        reach, asides = canvas.half_width - MARGIN, [each for side, each in sides if side == "right"]
        left = max([-reach, *(each.left + each.width + _BETWEEN for side, each in sides if side == "left")])
        clear = max(min([reach, *(each.left - _BETWEEN for each in asides)]) - left, 3.0 * _ROUND_THE_PLOT)
        height = 2.0 * canvas.half_height - HEAD - FOOT - _BETWEEN - self.under_the_map()[0]
        runs_on = all(each.height < height - _ROUND_THE_PLOT for each in asides)
        return Place(
            left, canvas.half_height - HEAD, max(reach - left, clear) if runs_on else clear, height
        ), clear

    def _chart_in(self, place: Place, clear: float) -> Chart:
        half = 0.5 * place.width, 0.5 * place.height
        if self._view:
            return Chart(*self._view, *half)
        (x_m, y_m), unit_m = _fitted(self.plot.places_m or [(0.0, 0.0)], (0.5 * clear, half[1]))
        return Chart((x_m + 0.5 * (place.width - clear) * unit_m, y_m), unit_m, *half)

    def _print(self, chart: Chart) -> None:
        """The first relief, which has the whole plot, stays under the latest."""
        if not self.land:
            return
        across, up = 2.0 * chart.half_width, 2.0 * chart.half_height
        sharpest = self.shell.display.size[0] / (2.0 * self.shell.board.canvas.half_width)
        scale = min(sharpest, math.sqrt(_MOST_PIXELS / (across * up)))
        self._printer.ask((self.land, _window_of(chart), (math.ceil(scale * across), math.ceil(scale * up))))
        if (latest := self._printer.latest) and latest is not self._printed:
            self._printed, ((land, window, _), image) = latest, latest
            if land is self.land and isinstance(image, Image.Image):
                self._reliefs = [*self._reliefs[:1], (window, texture_of(image))]


def _fitted(places_m: Sequence[Point], half: Point) -> tuple[Point, float]:
    xs_m, ys_m = zip(*places_m, strict=True)
    spans_m = max(xs_m) - min(xs_m), max(ys_m) - min(ys_m)
    unit_m = max(0.5 * span_m / (each - _ROUND_THE_PLOT) for span_m, each in zip(spans_m, half, strict=True))
    return (min(xs_m) + 0.5 * spans_m[0], min(ys_m) + 0.5 * spans_m[1]), max(unit_m, _LEAST_FITTED_UNIT_M)


def _window_of(chart: Chart) -> Window:
    across, up = chart.half_width, chart.half_height
    return Window(*chart.ground_m(-across, -up), *chart.ground_m(across, up))


def _printed(sheet: _Sheet) -> Image.Image:
    """Pale, so that what is marked on it stands out."""
    land, window, size_px = sheet
    image = relief(land.ground, window, size_px, scenery=land.scenery, theatre=land.theatre.manifest).image
    draw_airfields(image, land.theatre.airfields, window)
    return Image.blend(image, Image.new("RGB", size_px, tuple(round(255 * each) for each in PAPER)), _WASH)
