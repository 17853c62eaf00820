"""Edits the flight's route on the map."""

import math
from collections.abc import Callable
from functools import partial
from typing import Literal

from rotorwash.app.controls.bindings import Action
from rotorwash.app.controls.mouse import Click, Drag, Gesture, Hover
from rotorwash.app.screens.planning.map_screen import MapScreen
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries.plots import briefed_plot, route_plot
from rotorwash.base.scalar import clamp
from rotorwash.base.units import FOOT, KNOT
from rotorwash.career.assignment import Assignment
from rotorwash.content.editing import routing
from rotorwash.content.editing.routing import Stop
from rotorwash.content.missions.terms import WAYPOINT_LIMIT
from rotorwash.protocol.commands import Key
from rotorwash.readings import Unit, clock
from rotorwash.view.drawing.palette import CAUTION, MUTED
from rotorwash.view.drawing.sketch import Point
from rotorwash.view.menus.controls import Button, Choice
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Fact, Gap, Heading, Text, Widget

_WIDTH = 320.0
_ARROWS: dict[Key | Action, Point] = {
    Action.UP: (0, 1),
    Action.DOWN: (0, -1),
    Action.LEFT: (-1, 0),
    Action.RIGHT: (1, 0),
}
# In units of the canvas, so that zooming in makes them finer.
_NUDGE, _PAN, _WITHIN_REACH, _KEPT_IN_SIGHT = 8.0, 30.0, 16.0, 30.0
_SLOWEST_MPS, _FASTEST_MPS, _LOWEST_M, _HIGHEST_M = 10 * KNOT, 200 * KNOT, 30 * FOOT, 3000.0
_MOUSE = "Click the map to add a waypoint, drag one to move it, and right-click to delete it."


class Route(MapScreen):
    """`keep` is given the new assignment as the screen is left."""

    def __init__(self, shell: Shell, assignment: Assignment, keep: Callable[[Assignment], object]) -> None:
        super().__init__(shell)
        self._assignment, self._keep, self._choices = assignment, keep, assignment.chosen
        self._issued, self._briefed = self._choices.issued, briefed_plot(assignment.scenario)
        self._authors = routing.stops_of(self._issued)
        self._undone: tuple[Stop, ...] | None = None
        """While the arrows move a waypoint: the route to go back to."""
        self._is_panning = False
        self._drags: Literal["map", "waypoint"] | None = None
        """Settled as a drag begins, since a waypoint may slide under that place later."""
        self._span_m = 0.0
        self._show(self._choices.stops, 0)
        self.show_land(self._issued, self.plot)

    def page(self) -> Page:
        scenario, stop, units = self._assignment.scenario, self.stops[self.index], self.shell.units
        legs_m, is_landing = routing.legs_m(scenario, self.stops), self.index == len(self.stops) - 1
        time_s, limit_s = routing.flying_time_s(scenario, self.stops), scenario.mission.spec.time_limit_s
        free, leg = (
            not stop.fixed_by,
            f"Of the leg to it, which is {units.distance(legs_m[self.index])} long.",
        )
        which = "Landing" if is_landing else f"{self.index + 1} of {len(self.stops) - 1}"
        widgets: list[Widget] = [
            Choice("Waypoint", which, self._choose, note=_MOUSE),
            Heading(stop.name),
            Choice("Speed", units.speed.text(stop.speed_mps), self._step_speed, note=leg),
            Choice(
                "Height", units.height.text(stop.height_m), self._step_height, note=f"Above the ground. {leg}"
            ),
            Button("Move it", self._pick_up if free else None, note=stop.fixed_by or _MOUSE),
            Button("Delete it", self._delete if free else None, note=stop.fixed_by or _MOUSE),
            Button("Add one before it", self._add_midway if self._has_room else None, note=_MOUSE),
            Heading("The whole route"),
            Fact("Distance", units.distance(math.fsum(legs_m))),
            Fact("Time", f"{clock(time_s)} of {clock(limit_s)}", CAUTION if time_s > limit_s else MUTED),
            Choice("Zoom", units.distance(self._span_m), self.zoom, note="The height of the map."),
            Button("Pan the map", partial(setattr, self, "_is_panning", True)),
            Button(
                "Reset", self._reset if self.stops != self._authors else None, note="To the mission's own."
            ),
            Text(f"It stays here. {stop.fixed_by}", CAUTION, 14) if stop.fixed_by else Gap(0),
        ]
        hints: tuple[str, ...] = ("{left}{right} Change", "{confirm} Choose", "{pause} Done")
        if self._undone is not None:
            hints = ("{left}{right}{up}{down} Move", "{confirm} Put it down", "{pause} Put it back")
        elif self._is_panning:
            hints = ("{left}{right}{up}{down} Pan", "{pause} Stop")
        return Page(f"Briefing · {scenario.mission.spec.title}", "Route", [Column(widgets, _WIDTH)], hints)

    def advance(self, elapsed_s: float) -> None:
        chart = self.chart
        self._span_m = 2.0 * chart.half_height * chart.unit_m
        super().advance(elapsed_s)

    def back(self) -> None:
        if self._undone is not None:
            self._show(self._undone, self.index)
        if self._undone is not None or self._is_panning:
            self._undone, self._is_panning = None, False
        elif self.shell.attempt("This route cannot be flown", self._hand_back):
            super().back()

    def press(self, meaning: Key | Action) -> None:
        chart, way = self.chart, _ARROWS.get(meaning)
        if way and self._undone is not None:
            self._shift(_NUDGE * way[0], _NUDGE * way[1])
            self._keep_in_sight()
        elif way and self._is_panning:
            self.look_at(chart.ground_m(_PAN * way[0], _PAN * way[1]), chart.unit_m)
        elif meaning is Action.CONFIRM and (self._undone is not None or self._is_panning):
            self._undone, self._is_panning = None, False
        else:
            super().press(meaning)

    def point(self, gesture: Gesture) -> None:
        if isinstance(gesture, Click):
            self._undone, self._is_panning = None, False
        if isinstance(gesture, Click | Hover):
            self._drags = None
        super().point(gesture)

    def point_behind(self, gesture: Gesture) -> None:
        at = self.on_the_chart(self.pointer)
        under = self._stop_at(at) if at else None
        if isinstance(gesture, Drag) and self._drags is None:
            self._show(self.stops, self.index if under is None else under)
            self._drags = "map" if under is None or self.stops[under].fixed_by else "waypoint"
        if isinstance(gesture, Drag) and self._drags == "waypoint":
            self._shift(*self.shell.board.place_of(gesture.across, gesture.up))
        elif isinstance(gesture, Click) and under is not None:
            self._show(self.stops, under)
            if gesture.button == "right" and not self.stops[under].fixed_by:
                self._delete()
        elif isinstance(gesture, Click) and at and gesture.button == "left" and self._has_room:
            place_m = self.chart.ground_m(*at)
            self._add(routing.nearest_leg(self._issued, self.stops, place_m), place_m)
        else:
            super().point_behind(gesture)

    @property
    def _has_room(self) -> bool:
        return len(self.stops) <= WAYPOINT_LIMIT

    def _hand_back(self) -> None:
        if self.stops != self._choices.stops:
            self._keep(self._assignment.choosing(self._choices._replace(stops=self.stops)))

    def _show(self, stops: tuple[Stop, ...], index: int) -> None:
        if self.land:
            # Or the map would fit itself afresh, and slide away under the mouse.
            self.look_at(*self.chart[:2])
        self.stops, self.index = stops, min(index, len(stops) - 1)
        self.plot = route_plot(self._issued, stops, self.index).over(self._briefed)

    def _replace(self, stop: Stop) -> None:
        self._show((*self.stops[: self.index], stop, *self.stops[self.index + 1 :]), self.index)

    def _stop_at(self, at: Point) -> int | None:
        """Of two in one place, the one that is chosen."""
        chart = self.chart
        gaps = [math.dist(at, chart.place(*each.place_m)) for each in self.stops]
        nearest = min(range(len(gaps)), key=lambda index: (gaps[index], index != self.index))
        return nearest if gaps[nearest] <= _WITHIN_REACH else None

    def _choose(self, step: int) -> None:
        self._show(self.stops, (self.index + step) % len(self.stops))
        self._keep_in_sight()

    def _keep_in_sight(self) -> None:
        chart, place_m = self.chart, self.stops[self.index].place_m
        if not chart.shows(chart.place(*place_m), -_KEPT_IN_SIGHT):
            self.look_at(place_m, chart.unit_m)

    def _pick_up(self) -> None:
        self._undone = self.stops

    def _shift(self, x: float, y: float) -> None:
        (x_m, y_m), unit_m = self.stops[self.index].place_m, self.chart.unit_m
        self._replace(
            routing.moved(self._issued, self.stops, self.index, (x_m + x * unit_m, y_m + y * unit_m))
        )

    def _add(self, before: int, place_m: Point) -> None:
        stop = routing.new_stop(self._issued, self.stops, before, place_m)
        self._show((*self.stops[:before], stop, *self.stops[before:]), before)

    def _add_midway(self) -> None:
        self._pick_up()
        ends_m = [self._issued.plan.points_m[0], *(each.place_m for each in self.stops)]
        (west_m, south_m), (east_m, north_m) = ends_m[self.index : self.index + 2]
        self._add(self.index, (0.5 * (west_m + east_m), 0.5 * (south_m + north_m)))
        self._keep_in_sight()

    def _delete(self) -> None:
        self._show((*self.stops[: self.index], *self.stops[self.index + 1 :]), self.index)

    def _reset(self) -> None:
        self._show(self._authors, 0)
        self.press(Action.ZOOM_AUTO)

    def _step_speed(self, step: int) -> None:
        stop, fastest_mps = self.stops[self.index], self._assignment.scenario.aircraft.never_exceed_mps
        speed_mps = _stepped(stop.speed_mps, self.shell.units.speed, 5, step)
        self._replace(stop._replace(speed_mps=clamp(speed_mps, _SLOWEST_MPS, min(fastest_mps, _FASTEST_MPS))))

    def _step_height(self, step: int) -> None:
        stop, unit = self.stops[self.index], self.shell.units.height
        figure = stop.height_m / unit.si + step
        height_m = _stepped(stop.height_m, unit, 10 if figure < 200 else 50 if figure < 1000 else 200, step)
        self._replace(stop._replace(height_m=clamp(height_m, _LOWEST_M, _HIGHEST_M)))


def _stepped(value_si: float, unit: Unit, size: int, step: int) -> float:
    """To the next round figure that way."""
    steps = round(value_si / unit.si / size, 6)
    return (math.floor(steps) + 1 if step > 0 else math.ceil(steps) - 1) * size * unit.si
