"""The 2D view of a scenario."""

import math

from panda3d.core import GraphicsOutput

from rotorwash.base.scalar import blend as between
from rotorwash.base.scalar import clamp, smooth_ramp
from rotorwash.content.scenario import Scenario
from rotorwash.maps.relief import Window, round_up
from rotorwash.protocol.frame import Frame
from rotorwash.readings import Units
from rotorwash.view.hud.canvas import LEAST_SIZE, Canvas, group, move, stretch
from rotorwash.view.hud.palette import MUTED, PANEL, WHITE
from rotorwash.view.hud.sketch import Sketch
from rotorwash.view.hud.text import Label
from rotorwash.view.tactical.ground import GroundLayer
from rotorwash.view.tactical.symbols import AircraftSymbol, RouteLayer, Trail, outline_picture

# A span is the metres of ground from the bottom of the window to its top.
_CLOSEST_SPAN_M = 60.0
_LANDING_SPAN_M = 190.0
_CRUISING_SPAN_M = 4800.0
_ZOOM_STEP = 1.5
_ZOOM_LAG_S = 0.12
_LEAST_GRID_UNITS = 90.0
_CONTOUR_RISE_PER_UNIT = 1.7


class TacticalView:
    """It follows the player, and closes in on the pad by itself until the player chooses a zoom."""

    def __init__(self, output: GraphicsOutput, sort: int, scenario: Scenario) -> None:
        self._scenario = scenario
        theatre = Window.whole(scenario.ground)
        self._widest_span_m = max(1.1 * theatre.height_m, 0.7 * theatre.width_m, 2.0 * _CRUISING_SPAN_M)
        self._chosen_span_m: float | None = None
        self._span_m: float | None = None
        self._canvas = Canvas(output, sort)
        self._ground = GroundLayer(self._canvas, scenario.ground)
        self._land = group(self._canvas.root)
        self._route = RouteLayer(self._land, scenario.plan)
        self.trail = Trail(self._land)
        self._outline = outline_picture(scenario)
        self._symbols: list[AircraftSymbol] = []
        legend = self._canvas.anchored(0, -1, 0, 38)
        Sketch().box((0, 0), 250, 48, PANEL, 8).attach(legend)
        bar = Sketch().line([(-0.5, 7), (-0.5, 1), (0.5, 1), (0.5, 7)], WHITE, 1.6)
        self._bar = bar.attach(legend)
        self._bar_length = Label(legend, (0, 12), 14)
        self._key = Label(legend, (0, -12), 13, colour=MUTED)

    def set_active(self, active: bool) -> None:
        self._canvas.set_active(active)

    def close(self) -> None:
        self._canvas.close()

    def zoom(self, steps_in: int | None) -> None:
        """Closer, or farther for a negative number. None gives the zoom back to the view."""
        if steps_in is None:
            self._chosen_span_m = None
            return
        span_m = (self._chosen_span_m or self._span_m or _CRUISING_SPAN_M) / _ZOOM_STEP**steps_in
        self._chosen_span_m = clamp(span_m, _CLOSEST_SPAN_M, self._widest_span_m)

    def update(self, frame: Frame, blend: float, elapsed_s: float, units: Units) -> None:
        now, (x_m, y_m, _) = frame.readout(), frame.pose(blend=blend).position_m
        pad = self._scenario.plan.route[-1]
        own_span_m = math.hypot(3.4 * math.hypot(pad.x_m - x_m, pad.y_m - y_m), _LANDING_SPAN_M)
        wanted_m = self._chosen_span_m or min(own_span_m, _CRUISING_SPAN_M)
        ratio = (self._span_m or wanted_m) / wanted_m
        lag = math.exp(-elapsed_s / _ZOOM_LAG_S) if abs(ratio - 1.0) > 1e-3 else 0.0
        self._span_m = wanted_m * ratio**lag
        # The widest zoom shows the whole theatre, wherever the aircraft is.
        whole = smooth_ramp(self._span_m, 0.5 * self._widest_span_m, self._widest_span_m)
        centre_m = (between(x_m, 0.0, whole), between(y_m, 0.0, whole))
        unit_m = self._span_m / LEAST_SIZE[1]

        self._canvas.fit()
        self._land.set_scale(1.0 / unit_m)
        move(self._land, -centre_m[0] / unit_m, -centre_m[1] / unit_m)
        self._ground.update(centre_m, unit_m, *self._graduate(unit_m, units), now)
        self._route.update(unit_m, now.waypoint)
        self.trail.update(x_m, y_m)
        while len(self._symbols) < len(frame.aircraft):
            self._symbols.append(AircraftSymbol(self._land, self._scenario, *self._outline))
        for index, symbol in enumerate(self._symbols):
            symbol.update(frame.pose(index, blend), frame.readout(index), unit_m)

    def _graduate(self, unit_m: float, units: Units) -> tuple[float, float]:
        """Choose round intervals for the contours and the grid, and say them on the scale bar."""
        height, length = units.height, units.distance_unit(1.5 * _LEAST_GRID_UNITS * unit_m)
        contour = round_up(max(1.0, _CONTOUR_RISE_PER_UNIT * unit_m) / height.si)
        grid = round_up(_LEAST_GRID_UNITS * unit_m / length.si)
        stretch(self._bar, grid * length.si / unit_m, 1.0)
        self._bar_length.set(f"{grid:,g} {length.name}")
        self._key.set(f"north up · contours {contour:g} {height.name}")
        return contour * height.si, grid * length.si
