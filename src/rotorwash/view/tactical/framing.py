"""Which ground the map shows: it follows the player, holds the target, and closes in on a pad or on work."""

import math
from typing import NamedTuple

from rotorwash.base.scalar import blend, clamp, smooth_ramp
from rotorwash.content.scenario import Scenario
from rotorwash.maps.relief import Window
from rotorwash.view.drawing.sketch import Point
from rotorwash.view.knowledge import Knowledge, Known

# A span is the metres of ground from the bottom of the window to its top.
_CLOSEST_SPAN_M = 60.0
_LANDING_SPAN_M = 190.0
_WORKING_SPAN_M = 70.0
_FIGHTING_SPAN_M = 2000.0
_CRUISING_SPAN_M = 4800.0
_HOME_M = 1000.0
_ZOOM_STEP = 1.5
_ZOOM_LAG_S = 0.12
_LEAN, _LEAN_LAG_S = 0.42, 0.3


class Held(NamedTuple):
    """The zoom and the centre that the player has chosen. What is None is left to the view."""

    span_m: float | None = None
    centre_m: Point | None = None


class Framing:
    def __init__(self, scenario: Scenario) -> None:
        self._route, self._theatre = scenario.plan.route, Window.whole(scenario.ground)
        self._widest_m = max(
            1.1 * self._theatre.height_m, 0.7 * self._theatre.width_m, 2.0 * _CRUISING_SPAN_M
        )
        # With no route to follow, a crew that is parked at a busy airfield is there to watch it.
        field = scenario.traffic.field if scenario.traffic and len(self._route) == 1 else None
        self._watched = field and Window(*field.bounds_m)
        self.held = Held()
        self._span_m: float | None = None
        self._lean_m = (0.0, 0.0)

    def zoom(self, steps_in: int) -> None:
        span_m = (self.held.span_m or self._span_m or _CRUISING_SPAN_M) / _ZOOM_STEP**steps_in
        self.held = self.held._replace(span_m=clamp(span_m, _CLOSEST_SPAN_M, self._widest_m))

    def within(self, x_m: float, y_m: float) -> Point:
        west_m, south_m, east_m, north_m = self._theatre
        return clamp(x_m, west_m, east_m), clamp(y_m, south_m, north_m)

    def hold_at(self, x_m: float, y_m: float) -> Point:
        """Returns the centre, which stays within the theatre."""
        centre_m = self.within(x_m, y_m)
        self.held = Held(self.held.span_m or self._span_m, centre_m)
        return centre_m

    def update(
        self, known: Knowledge, here_m: Point, elapsed_s: float, work_m: float | None = None
    ) -> tuple[Point, float]:
        """The centre and the span. `work_m` is how far away the next work is."""
        is_working = work_m is not None and work_m < _HOME_M
        target = None if self.held.span_m or is_working else self._fought(known)
        wanted_m = self._own_span_m(known, here_m, target)
        if work_m is not None and not target:
            wanted_m = min(math.hypot(3.4 * work_m, _WORKING_SPAN_M), wanted_m)
        lean_m = ((target.place_m - known.here_m) * _LEAN)[:2] if target else (0.0, 0.0)
        if not (target or is_working or self.held.span_m) and (field := self._parked_at(known)):
            wanted_m = max(1.6 * field.height_m, 0.85 * field.width_m, _LANDING_SPAN_M)
            # The instruments cover more of the bottom than of the top.
            middle_m = (
                0.5 * (field.west_m + field.east_m),
                0.5 * (field.south_m + field.north_m) - 0.08 * wanted_m,
            )
            lean_m = middle_m[0] - here_m[0], middle_m[1] - here_m[1]
        wanted_m = self.held.span_m or wanted_m
        ratio = (self._span_m or wanted_m) / wanted_m
        lag = math.exp(-elapsed_s / _ZOOM_LAG_S) if abs(ratio - 1.0) > 1e-3 else 0.0
        self._span_m = span_m = wanted_m * ratio**lag

        east_m, north_m = lean_m
        # A still picture has no time in which to slide there.
        lag = math.exp(-elapsed_s / _LEAN_LAG_S) if elapsed_s else 0.0
        self._lean_m = east_m, north_m = (
            blend(east_m, self._lean_m[0], lag),
            blend(north_m, self._lean_m[1], lag),
        )
        # The widest zoom shows the whole theatre, wherever the aircraft is.
        whole = smooth_ramp(span_m, 0.5 * self._widest_m, self._widest_m)
        centre_m = blend(here_m[0] + east_m, 0.0, whole), blend(here_m[1] + north_m, 0.0, whole)
        return self.held.centre_m or centre_m, span_m

    def _parked_at(self, known: Knowledge) -> Window | None:
        if not (self._watched and known.now.on_ground):
            return None
        (west_m, south_m, east_m, north_m), (x_m, y_m, _) = self._watched, known.here_m
        is_there = max(west_m - x_m, x_m - east_m, south_m - y_m, y_m - north_m) < _HOME_M
        return self._watched if is_there else None

    def _fought(self, known: Knowledge) -> Known | None:
        """The target, unless the player has left it behind to come in and land."""
        target, pad = known.target if known else None, self._route[-1]
        is_home = math.dist(known.here_m[:2], (pad.x_m, pad.y_m)) < _HOME_M
        return target if target and (not is_home or (target.is_hostile and target.in_sight)) else None

    def _own_span_m(self, known: Knowledge, here_m: Point, target: Known | None) -> float:
        if target:
            # In steps, so that the ground does not creep as the range closes.
            holds_m = max(2.3 * math.dist(target.place_m[:2], here_m), _FIGHTING_SPAN_M)
            steps = math.ceil(math.log(holds_m / _CRUISING_SPAN_M, _ZOOM_STEP))
            return min(_CRUISING_SPAN_M * _ZOOM_STEP**steps, 0.5 * self._widest_m)
        # A sortie that has only just left its pad needs to see ahead.
        if known and known.now.waypoint < len(self._route) - 1 and not known.now.on_ground:
            return _CRUISING_SPAN_M
        pad = self._route[-1]
        return min(math.hypot(3.4 * math.dist((pad.x_m, pad.y_m), here_m), _LANDING_SPAN_M), _CRUISING_SPAN_M)
