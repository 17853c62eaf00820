"""The 2D view of a scenario."""

import math
from typing import NamedTuple

from panda3d.core import GraphicsOutput

from rotorwash.base.scalar import blend as between
from rotorwash.base.scalar import clamp, smooth_ramp
from rotorwash.content.scenario import Scenario
from rotorwash.maps.relief import Window, round_up
from rotorwash.protocol.frame import Frame
from rotorwash.protocol.messages import PLAYER
from rotorwash.readings import Units
from rotorwash.view.hud.canvas import LEAST_SIZE, Canvas, group, move, stretch
from rotorwash.view.hud.layout import covered
from rotorwash.view.hud.palette import MUTED, PANEL, WHITE
from rotorwash.view.hud.sketch import Point, Sketch
from rotorwash.view.hud.text import Label
from rotorwash.view.knowledge import Knowledge, Known
from rotorwash.view.tactical.chart import Chart, Names
from rotorwash.view.tactical.fire import Fire
from rotorwash.view.tactical.forces import Forces
from rotorwash.view.tactical.ground import GroundLayer
from rotorwash.view.tactical.plans import Plans
from rotorwash.view.tactical.symbols import AircraftSymbol, RouteLayer, Trail, WingmanSymbol
from rotorwash.view.tactical.works import Works

# A span is the metres of ground from the bottom of the window to its top.
_CLOSEST_SPAN_M = 60.0
_LANDING_SPAN_M = 190.0
_CRUISING_SPAN_M = 4800.0
_FIGHTING_SPAN_M = 2000.0
_HOME_M = 1000.0
# The least radius of the rotor on the screen. In a battle it would hide what is near.
_PLAYER_RADIUS, _BATTLE_RADIUS = 26.0, 15.0
_ZOOM_STEP = 1.5
_ZOOM_LAG_S = 0.12
_LEAN, _LEAN_LAG_S = 0.42, 0.3
_LEAST_GRID_UNITS = 90.0
_CONTOUR_RISE_PER_UNIT = 1.7


class Held(NamedTuple):
    """The zoom and the centre that the player has chosen. What is None is left to the view."""

    span_m: float | None = None
    centre_m: Point | None = None


class TacticalView:
    """It follows the player, and closes in on the pad by itself until the player chooses a zoom."""

    def __init__(self, output: GraphicsOutput, sort: int, scenario: Scenario) -> None:
        self._scenario = scenario
        theatre = Window.whole(scenario.ground)
        self._widest_span_m = max(1.1 * theatre.height_m, 0.7 * theatre.width_m, 2.0 * _CRUISING_SPAN_M)
        self.held, self._lean_m = Held(), (0.0, 0.0)
        self._span_m: float | None = None
        self._canvas = Canvas(output, sort)
        self._chart = Chart((0.0, 0.0), 1.0, self._canvas.half_width, self._canvas.half_height)
        self._ground = GroundLayer(self._canvas, scenario.ground, scenario.scenery.cover)
        # The land and the air are measured in metres, and the rest in units of the canvas.
        self._land, under, over, self._air, flight, fire, names = (group(self._canvas.root) for _ in range(7))
        self._works = Works(self._land, scenario)
        self._route = RouteLayer(self._land, scenario.plan)
        self.trail = Trail(self._land)
        self.plans = Plans(self._land, under, scenario.plan)
        cast = scenario.cast
        self.forces, self._fire, self.names = Forces(under, over, cast), Fire(fire, cast), Names(names)
        self._player = AircraftSymbol(self._air, cast.flyers[PLAYER])
        self._wingmen = {index: WingmanSymbol(flight) for index in cast.flight if index != PLAYER}
        # In a battle the weapons take the legend's place.
        self._legend_places = self._canvas.anchored(0, -1, 0, 38), self._canvas.anchored(1, 1, -139, -180)
        self._legend = legend = group(self._legend_places[0])
        Sketch().box((0, 0), 250, 48, PANEL, 8).attach(legend)
        bar = Sketch().line([(-0.5, 7), (-0.5, 1), (0.5, 1), (0.5, 7)], WHITE, 1.6)
        self._bar = bar.attach(legend)
        self._bar_length = Label(legend, (0, 12), 14)
        self._key = Label(legend, (0, -12), 13, colour=MUTED)

    def set_active(self, active: bool) -> None:
        self._canvas.set_active(active)

    def close(self) -> None:
        self._canvas.close()

    def restart(self) -> None:
        self.trail.clear()
        self.zoom(None)

    def pan(self, across: float, up: float) -> None:
        """Drag the ground by these shares of half the window. The map stays there until `zoom(None)`."""
        x, y = self._canvas.place_of(across, up)
        x_m, y_m = self._chart.ground_m(-x, -y)
        west_m, south_m, east_m, north_m = Window.whole(self._scenario.ground)
        centre_m = clamp(x_m, west_m, east_m), clamp(y_m, south_m, north_m)
        self._chart = self._chart._replace(centre_m=centre_m)
        self.held = Held(self.held.span_m or self._span_m, centre_m)

    def at(self, across: float, up: float) -> tuple[Point, Known | None]:
        """The place at a point of the window, which runs from −1 to 1 each way, and what is shown there."""
        place = self._canvas.place_of(across, up)
        return self._chart.ground_m(*place), self.forces.at(place)

    def zoom(self, steps_in: int | None) -> None:
        """Closer, or farther for a negative number. None gives the zoom and the centre back to the view."""
        if steps_in is None:
            self.held = Held()
            return
        span_m = (self.held.span_m or self._span_m or _CRUISING_SPAN_M) / _ZOOM_STEP**steps_in
        self.held = self.held._replace(span_m=clamp(span_m, _CLOSEST_SPAN_M, self._widest_span_m))

    def update(self, frame: Frame, blend: float, elapsed_s: float, units: Units) -> None:
        known = Knowledge(self._scenario.cast, frame)
        now, (x_m, y_m, _) = known.now, frame.pose(blend=blend).position_m
        wanted_m = self.held.span_m or self._own_span_m(known, x_m, y_m)
        ratio = (self._span_m or wanted_m) / wanted_m
        lag = math.exp(-elapsed_s / _ZOOM_LAG_S) if abs(ratio - 1.0) > 1e-3 else 0.0
        self._span_m = wanted_m * ratio**lag
        # The widest zoom shows the whole theatre, wherever the aircraft is.
        whole = smooth_ramp(self._span_m, 0.5 * self._widest_span_m, self._widest_span_m)
        east_m, north_m = self._lean(known, elapsed_s)
        centre_m = self.held.centre_m or (
            between(x_m + east_m, 0.0, whole),
            between(y_m + north_m, 0.0, whole),
        )
        unit_m = self._span_m / LEAST_SIZE[1]

        self._canvas.fit()
        self._chart = chart = Chart(centre_m, unit_m, self._canvas.half_width, self._canvas.half_height)
        for layer in (self._land, self._air):
            layer.set_scale(1.0 / unit_m)
            move(layer, *chart.place(0.0, 0.0))
        self._legend.reparent_to(self._legend_places[bool(known)])
        self._ground.update(centre_m, unit_m, *self._graduate(unit_m, units), now)
        self._works.update(frame.scenery, chart)
        self.trail.update(x_m, y_m)
        self._mark(known, blend, chart.place(x_m, y_m))

    def _fought(self, known: Knowledge) -> Known | None:
        """The target, unless the player has left it behind to come in and land."""
        target, pad = known.target if known else None, self._scenario.plan.route[-1]
        is_home = math.dist(known.here_m[:2], (pad.x_m, pad.y_m)) < _HOME_M
        return target if target and (not is_home or (target.is_hostile and target.in_sight)) else None

    def _lean(self, known: Knowledge, elapsed_s: float) -> Point:
        """The centre slides part of the way to the target, unless the player has chosen the zoom."""
        target = None if self.held.span_m else self._fought(known)
        east_m, north_m, _ = (target.place_m - known.here_m) * _LEAN if target else (0.0, 0.0, 0.0)
        lag = (
            math.exp(-elapsed_s / _LEAN_LAG_S)
            if elapsed_s and math.dist(self._lean_m, (east_m, north_m)) > 1.0
            else 0.0
        )
        self._lean_m = between(east_m, self._lean_m[0], lag), between(north_m, self._lean_m[1], lag)
        return self._lean_m

    def _own_span_m(self, known: Knowledge, x_m: float, y_m: float) -> float:
        """Close for the landing, and in a fight wide enough to hold the target."""
        if target := self._fought(known):
            # In steps, so that the ground does not creep as the range closes.
            holds_m = max(2.3 * math.dist(target.place_m[:2], (x_m, y_m)), _FIGHTING_SPAN_M)
            steps = math.ceil(math.log(holds_m / _CRUISING_SPAN_M, _ZOOM_STEP))
            return min(_CRUISING_SPAN_M * _ZOOM_STEP**steps, 0.5 * self._widest_span_m)
        plan, now = self._scenario.plan, known.now
        if known and now.waypoint < len(plan.route) - 1 and not now.on_ground:
            return _CRUISING_SPAN_M
        pad = plan.route[-1]
        landing_m = math.hypot(3.4 * math.hypot(pad.x_m - x_m, pad.y_m - y_m), _LANDING_SPAN_M)
        return min(landing_m, _CRUISING_SPAN_M)

    def _mark(self, known: Knowledge, blend: float, here: Point) -> None:
        frame, chart = known.frame, self._chart
        radius = _BATTLE_RADIUS if known else _PLAYER_RADIUS
        self._player.update(frame.pose(PLAYER, blend), known.now, chart.unit_m, radius)
        for index, symbol in self._wingmen.items():
            symbol.update(frame.pose(index, blend), frame.readout(index).alive, chart)
        self.forces.update(known, chart, here)
        self._fire.update(frame, chart)
        route, plans = self._route.update(chart, known.now.waypoint), self.plans.update(frame, chart)
        first, rest = self.forces.names(known)
        self.names.update(
            [*first, *route, *plans, *rest],
            [*self.forces.marks, (here, 0.6 * radius)],
            covered(chart.half_width, chart.half_height, len(self._wingmen), bool(known)),
        )

    def _graduate(self, unit_m: float, units: Units) -> tuple[float, float]:
        """Choose round intervals for the contours and the grid, and say them on the scale bar."""
        height, length = units.height, units.distance_unit(1.5 * _LEAST_GRID_UNITS * unit_m)
        contour = round_up(max(1.0, _CONTOUR_RISE_PER_UNIT * unit_m) / height.si)
        grid = round_up(_LEAST_GRID_UNITS * unit_m / length.si)
        stretch(self._bar, grid * length.si / unit_m, 1.0)
        self._bar_length.set(f"{grid:,g} {length.name}")
        self._key.set(f"north up · contours {contour:g} {height.name}")
        return contour * height.si, grid * length.si
