"""The 2D view of a scenario."""

from panda3d.core import GraphicsOutput

from rotorwash.content.scenario import Scenario
from rotorwash.maps.relief import CONTOURS_PER_INDEX, round_up
from rotorwash.protocol.frame import Frame
from rotorwash.protocol.messages import PLAYER
from rotorwash.readings import Units
from rotorwash.view.chore import chore_of
from rotorwash.view.drawing.canvas import LEAST_SIZE, Canvas, group, move, reveal, stretch
from rotorwash.view.drawing.palette import MUTED, PANEL, WHITE
from rotorwash.view.drawing.sketch import Point, Sketch
from rotorwash.view.drawing.text import Label
from rotorwash.view.hud.hud import Hud
from rotorwash.view.hud.layout import (
    COACH_Y,
    GRAPH_KEY_Y,
    LESSON_WIDTH,
    LESSON_Y,
    covered,
    covered_without_instruments,
)
from rotorwash.view.knowledge import Knowledge, Known
from rotorwash.view.lead import Lead
from rotorwash.view.preferences import Preferences
from rotorwash.view.scene.ground.paving import drawn_airfields
from rotorwash.view.seldom import Seldom, between_decisions
from rotorwash.view.sight import Overlay
from rotorwash.view.tactical.aeroplanes import AeroplaneSymbols
from rotorwash.view.tactical.airfields import AirfieldLayer
from rotorwash.view.tactical.carriage import Carriage
from rotorwash.view.tactical.chart import Chart, Name, Names, Room
from rotorwash.view.tactical.fire import Fire
from rotorwash.view.tactical.forces import Forces
from rotorwash.view.tactical.framing import Framing, Held
from rotorwash.view.tactical.ground import GroundLayer
from rotorwash.view.tactical.lettering import Lettering
from rotorwash.view.tactical.plans import Plans
from rotorwash.view.tactical.symbols import AircraftSymbol, RouteLayer, Trail, WingmanSymbol
from rotorwash.view.tactical.works import Works

# The least radius of the rotor on the screen. In a battle it would hide what is near.
_PLAYER_RADIUS, _BATTLE_RADIUS = 26.0, 15.0
_LOAD_IS_CLEAR_M, _AWAY_MPS = 10.0, 5.0
_ROOM_UNDER_THE_LEGEND = 256.0
_SEEN_THROUGH_TO_M = 0.25
_LEAST_GRID_UNITS = 90.0
# Closer than this a battle's units move too fast over the screen to be laid out only now and then.
_SELDOM_FROM_M = 2.0
_MOST_DRIFT = 10.0
_CONTOUR_RISE_PER_UNIT = 1.7


class TacticalView:
    """North is up. Its layers are given only what the player's side knows."""

    def __init__(self, output: GraphicsOutput, sort: int, scenario: Scenario, fire_ticks: int = 1) -> None:
        """Rounds and bursts are drawn anew once in `fire_ticks`, and slide with the ground between."""
        self._scenario, self._fire_due = scenario, between_decisions(fire_ticks)
        self.framing = Framing(scenario)
        self._canvas = Canvas(output, sort)
        self._chart = Chart((0.0, 0.0), 1.0, self._canvas.half_width, self._canvas.half_height)
        self._ground = GroundLayer(
            self._canvas, scenario.ground, scenario.scenery.cover, scenario.theatre.manifest.arid
        )
        # The land and the air are measured in metres, and the rest in units of the canvas.
        self._land, small_print, under, over, self._air, flight, carried, fire, names = (
            group(self._canvas.root) for _ in range(9)
        )
        paved = group(self._land)
        self._works, graphs = Works(self._land, scenario), group(self._land)
        self._airfields = [AirfieldLayer(paved, graphs, each) for each in drawn_airfields(scenario)]
        self._aeroplanes = AeroplaneSymbols(group(under), scenario.traffic.kinds if scenario.traffic else {})
        self.lettering, self._names_node = Lettering(small_print, scenario), names

        self._names_due, self._print_due = between_decisions(24), between_decisions(48)
        self._forces_due = Seldom(24, 20)
        self._arranged = self._named = self._chart
        """The charts on which the forces and the names were last laid out."""
        self.shows_graph, self.overlay = False, Overlay.FULL
        self._graduated: tuple[float, Units] | None = None
        self._route = RouteLayer(self._land, scenario.plan)
        self.trail = Trail(self._land)
        self.plans = Plans(self._land, under, scenario.plan)
        cast = scenario.cast
        self.forces, self._fire, self.names = (
            Forces(under, over, cast, scenario.objectives),
            Fire(fire, cast),
            Names(names),
        )
        self.marks: list[tuple[Point, float]] = []
        """The place and the radius of each symbol, which no name may cover."""
        self.carriage = Carriage(carried, scenario)
        self._player = AircraftSymbol(self._air, cast.flyers[PLAYER])
        self._wingmen = {index: WingmanSymbol(flight) for index in cast.flight if index != PLAYER}
        # In a battle the weapons take the legend's place.
        self._legend_places = self._canvas.anchored(0, -1, 0, 38), self._canvas.anchored(1, 1, -139, -180)
        self._legend_corner = self._canvas.anchored(1, -1, -139, 38)
        self._legend = legend = group(self._legend_places[0])
        Sketch().box((0, 0), 250, 48, PANEL, 8).attach(legend)
        bar = Sketch().line([(-0.5, 7), (-0.5, 1), (0.5, 1), (0.5, 7)], WHITE, 1.6)
        self._bar = bar.attach(legend)
        self._bar_length = Label(legend, (0, 12), 14)
        self._key = Label(legend, (0, -12), 13, colour=MUTED)

    def set_active(self, active: bool) -> None:
        self._canvas.set_active(active)

    def prefer(self, preferences: Preferences) -> None:
        self._canvas.suit(1.0, preferences.colour_blind)

    def close(self) -> None:
        self._canvas.close()

    def raise_floor(self, height: float) -> None:
        self._canvas.raise_floor(height)

    def restart(self) -> None:
        self.forget()
        self.zoom(None)

    def forget(self) -> None:
        self.trail.clear()
        self._works.witness.clear()

    def follow(self, known: Knowledge) -> None:
        """Keep up what the map remembers, while it is shown or not."""

        self.trail.extend(known.now)
        self._works.witness.follow(known)

    def pan(self, across: float, up: float) -> None:
        """Drag the ground by these shares of half the window. The map stays there until `zoom(None)`."""
        x, y = self._canvas.place_of(across, up)
        self._chart = self._chart._replace(centre_m=self.framing.hold_at(*self._chart.ground_m(-x, -y)))

    def at(self, across: float, up: float) -> tuple[Point, Known | None]:
        """The place at a point of the window, which runs from −1 to 1 each way, and what is shown there."""
        place = self._canvas.place_of(across, up)
        return self._chart.ground_m(*place), self.forces.at(place)

    def window_place(self, place_m: Point) -> Point:
        x, y = self._chart.place(*place_m)
        return x / self._canvas.half_width, y / self._canvas.half_height

    def zoom(self, steps_in: int | None) -> None:
        """Closer, or farther for a negative number. None gives the zoom and the centre back to the view."""
        if steps_in is None:
            self.framing.held = Held()
        else:
            self.framing.zoom(steps_in)

    def update(
        self, known: Knowledge, lead: Lead, blend: float, elapsed_s: float, units: Units, hud: Hud
    ) -> None:
        """The `hud` lies over it, and must have been updated first."""
        frame, work_height = known.frame, hud.work_height
        now, pose = known.now, frame.pose(blend=blend)
        x_m, y_m, _ = pose.position_m
        centre_m, span_m = self.framing.update(known, (x_m, y_m), elapsed_s, _work_m(frame, lead))
        unit_m = span_m / LEAST_SIZE[1]

        self._canvas.fit()
        self._chart = chart = Chart(centre_m, unit_m, self._canvas.half_width, self._canvas.half_height)
        for layer in (self._land, self._air):
            layer.set_scale(1.0 / unit_m)
            move(layer, *chart.place(0.0, 0.0))
        self.lettering.has_the_edges = is_bare = self.overlay is not Overlay.FULL and not work_height
        beside_the_instruments = self._legend_places[bool(known or frame.work.rigs)]
        self._legend.reparent_to(self._legend_corner if is_bare else beside_the_instruments)
        reveal(self._legend, work_height < _ROOM_UNDER_THE_LEGEND)
        if (unit_m, units) != self._graduated:
            self._graduated, self._intervals_m = (unit_m, units), self._graduate(unit_m, units)
        contour_m, grid_m = self._intervals_m
        self._ground.update(centre_m, unit_m, contour_m, grid_m, now)
        self._works.witness.follow(known)
        self._works.update(chart)
        self.trail.update(x_m, y_m)
        is_close = bool(frame.work.rigs) and unit_m < _SEEN_THROUGH_TO_M
        here, radius = (
            chart.place(x_m, y_m),
            _BATTLE_RADIUS * max(chart.symbol_scale, 0.75) if known else _PLAYER_RADIUS,
        )
        self._player.update(pose, now, unit_m, radius, 0.55 if is_close else 1.0)
        for index, symbol in self._wingmen.items():
            symbol.update(frame.pose(index, blend), frame.readout(index).alive, chart)
        self._fire.update(frame, chart, self._fire_due.is_due(frame.tick))

        is_stale = unit_m < _SELDOM_FROM_M or _has_moved(chart, self._arranged)
        if self._forces_due.is_due(frame.tick) or is_stale:
            self._arranged = chart
            self.forces.arrange(known, chart, here)
        self.forces.follow(known, chart, self._arranged, here)
        carried = self.carriage.update(frame, blend, chart, units)
        aeroplanes = self._aeroplanes.update(frame.traffic, blend, chart)
        if self._names_due.is_due(frame.tick) or is_stale:
            led_m = lead.objective_m
            route = self._route.update(chart, None if led_m else now.waypoint)
            plans = self.plans.update(
                frame, chart, (here, chart.place(*led_m)) if led_m else (), not is_close
            )
            fields = [
                name
                for each in self._airfields
                for name in each.update(chart, frame.traffic, self.shows_graph)
            ]
            first, enemies, others = self.forces.names(known)
            layers = self.forces, self.plans, self.carriage, self._aeroplanes
            self.marks = [mark for layer in layers for mark in layer.marks]
            self.marks += (*(each[1:3] for each in (*first, *route)), (here, radius))
            names = [
                *first,
                *carried,
                *route,
                *enemies,
                *plans,
                *fields[:1],
                *aeroplanes,
                *others,
                *fields[1:],
            ]
            room = self._name(names, bool(known), hud)
            if self._print_due.is_due(frame.tick) or _has_moved(chart, self.lettering.arranged):
                self.lettering.arrange(chart, room, grid_m, CONTOURS_PER_INDEX * contour_m, units.height.si)
        for node in (self._names_node, self.plans.node):
            move(node, *chart.shift_from(self._named))
        self.lettering.follow(chart)

    def _name(self, names: list[Name], in_battle: bool, hud: Hud) -> Room:
        """Returns the room that is left."""
        self._named = chart = self._chart
        halves = chart.half_width, chart.half_height
        if not self.lettering.has_the_edges:
            hidden = covered(*halves, len(self._wingmen), in_battle, hud.work_height)
        else:
            hidden = covered_without_instruments(*halves, in_battle and self.overlay is Overlay.LIGHT)
        hidden += [(0.0, chart.half_height + GRAPH_KEY_Y, 175.0, 12.0)] * self.shows_graph
        hidden += [(0.0, chart.half_height + COACH_Y, 260.0, 15.0)] * self._scenario.mission.spec.coaching
        lesson = (0.0, chart.half_height + LESSON_Y - 90.0, 0.5 * LESSON_WIDTH, 90.0)
        hidden += [lesson] * bool(self._scenario.steps)
        hidden += [
            (*self._canvas.place_of(*box[:2]), *self._canvas.place_of(*box[2:]))
            for box in hud.passing_words()
        ]
        room = Room(chart, [*hidden, *((x, y, size, size) for (x, y), size in self.marks)])
        self.names.update(names, room, hidden)
        return room

    def _graduate(self, unit_m: float, units: Units) -> tuple[float, float]:
        """Choose round intervals for the contours and the grid, and a round length for the scale bar."""
        height, length = units.height, units.distance_unit(1.5 * _LEAST_GRID_UNITS * unit_m)
        contour = round_up(max(1.0, _CONTOUR_RISE_PER_UNIT * unit_m) / height.si)
        grid_m, bar = round_up(_LEAST_GRID_UNITS * unit_m), round_up(_LEAST_GRID_UNITS * unit_m / length.si)
        stretch(self._bar, bar * length.si / unit_m, 1.0)
        self._bar_length.set(f"{bar:,g} {length.name}")
        square = f"{grid_m / 1000.0:g} km" if grid_m >= 1000.0 else f"{grid_m:g} m"
        self._key.set(f"grid {square} · contours {contour:g} {height.name}")
        return contour * height.si, grid_m


def _has_moved(chart: Chart, before: Chart | None) -> bool:
    """Whether what was laid out before can no longer just slide into place."""
    return not before or chart[1:] != before[1:] or max(map(abs, chart.shift_from(before))) > _MOST_DRIFT


def _work_m(frame: Frame, lead: Lead) -> float | None:
    """How far away the next work is. It is here while the crew is at it, or a load is still low."""
    if not (chore := chore_of(frame)):
        return None
    if chore.spot_m or chore.rig.job:
        return chore.range_m
    if chore.load and chore.load.agl_m < _LOAD_IS_CLEAR_M and lead.now.ground_speed_mps < _AWAY_MPS:
        return 0.0
    return lead.now.waypoint_range_m if lead.is_work else None
