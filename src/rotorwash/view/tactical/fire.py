"""The map's rounds, smoke trails and bursts: only those that the player's side knows of."""

from collections import deque
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.units import TICK_S
from rotorwash.content.missions.cast import Cast, Side
from rotorwash.protocol.battle import Round, RoundKind, Struck
from rotorwash.protocol.frame import Frame
from rotorwash.view.drawing.canvas import Node, cleared, move
from rotorwash.view.drawing.palette import WHITE, faded
from rotorwash.view.drawing.sketch import Array, Point, Sketch
from rotorwash.view.tactical.chart import Chart
from rotorwash.view.tactical.inks import RED

_OUR_FIRE, _FLAME, _SPRAY = (0.05, 0.3, 0.8, 1.0), (1.0, 0.45, 0.05, 1.0), (0.3, 0.55, 0.8, 1.0)
_SMOKE = (0.35, 0.36, 0.4, 1.0)
_STREAK_S, _BURST_S = 0.07, 1.6
_PUFF_EVERY_S, _PUFFS = 0.25, 14
_TRAIL_INKS = [faded(_SMOKE, 0.85 * (1.0 - back / (_PUFFS + 2))) for back in range(1, _PUFFS + 1)]
_MOST_ROUNDS = 200


class Fire:
    def __init__(self, node: Node, cast: Cast) -> None:
        self._node = node
        self._drawn_on: Chart | None = None
        self._inks = np.array([_OUR_FIRE if each.side is Side.FRIENDLY else RED for each in cast.entities])
        self._trails: dict[int, deque[tuple[float, Point]]] = {}

    def update(self, frame: Frame, chart: Chart, is_due: bool) -> None:
        if is_due or not self._drawn_on or chart.unit_m != self._drawn_on.unit_m:
            self._drawn_on = chart
            self._draw(frame, chart)
        move(self._node, *chart.shift_from(self._drawn_on))

    def _draw(self, frame: Frame, chart: Chart) -> None:
        rounds, bursts, sketch = frame.battle.rounds, frame.battle.bursts, Sketch()
        trails, self._trails = self._trails, {}
        if len(rounds):
            is_known, is_shot = rounds["known"] > 0, rounds["kind"] <= RoundKind.TRACER.value
            for index in (is_known & ~is_shot).nonzero()[0][:_MOST_ROUNDS].tolist():
                self._dot(sketch, Round._make(rounds.item(index)), trails, chart)
            if len(shots := (is_known & is_shot).nonzero()[0]):
                self._streaks(sketch, rounds.take(shots), chart)
        if len(bursts):
            spent = (frame.tick - bursts["tick"]) * (TICK_S / _BURST_S)
            if len(fresh := ((bursts["known"] > 0) & (spent >= 0.0) & (spent < 1.0)).nonzero()[0]):
                _flashes(sketch, bursts.take(fresh), spent[fresh], chart)
        sketch.attach(cleared(self._node))

    def _dot(
        self, sketch: Sketch, shot: Round, trails: dict[int, deque[tuple[float, Point]]], chart: Chart
    ) -> None:
        place = chart.place(shot.x_m, shot.y_m)
        if shot.kind in (RoundKind.ROCKET, RoundKind.MISSILE):
            self._smoke(sketch, shot, trails.get(shot.id) or deque(maxlen=_PUFFS), chart)
            radius, ink = (
                4.2 if shot.kind == RoundKind.MISSILE else 2.4,
                tuple(self._inks[shot.shooter].tolist()),
            )
            sketch.circle(place, radius, ink).circle(place, 1.6, WHITE)
        else:
            sketch.circle(place, 2.2, _FLAME if shot.kind == RoundKind.FLARE else _SMOKE)

    def _streaks(self, sketch: Sketch, shots: NDArray[Any], chart: Chart) -> None:
        x_m, y_m, back_s = shots["x_m"], shots["y_m"], np.minimum(shots["age_s"], _STREAK_S)
        ends_m = np.array([x_m - shots["east_mps"] * back_s, y_m - shots["north_mps"] * back_s, x_m, y_m]).T
        radii = np.where(shots["kind"] == RoundKind.TRACER.value, 0.9, 0.45)
        sketch.dashes(_placed(ends_m, chart), radii, self._inks[shots["shooter"]])

    def _smoke(self, sketch: Sketch, shot: Round, puffs: deque[tuple[float, Point]], chart: Chart) -> None:
        if not puffs or shot.age_s - puffs[-1][0] >= _PUFF_EVERY_S:
            puffs.append((shot.age_s, (shot.x_m, shot.y_m)))
        self._trails[shot.id] = puffs
        (east_m, north_m), unit_m = chart.centre_m, chart.unit_m
        places_m = [(shot.x_m, shot.y_m), *[place_m for _, place_m in reversed(puffs)]]
        points = [((x_m - east_m) / unit_m, (y_m - north_m) / unit_m) for x_m, y_m in places_m]
        sketch.shaded_line(points, _TRAIL_INKS, 2.0)


def _flashes(sketch: Sketch, bursts: NDArray[Any], spent: Array, chart: Chart) -> None:
    x_m, y_m, radius_m = bursts["x_m"], bursts["y_m"], bursts["radius_m"]
    radii = np.maximum(radius_m / chart.unit_m, np.minimum(2.0 + radius_m, 11.0)) * (
        0.5 + 0.7 * np.sqrt(spent)
    )
    inks = np.where((bursts["struck"] == Struck.WATER.value)[:, None], _SPRAY, _FLAME)
    inks[:, 3] = 0.85 * (1.0 - spent)
    sketch.dashes(_placed(np.array([x_m, y_m, x_m, y_m]).T, chart), radii, inks)


def _placed(ends_m: Array, chart: Chart) -> Array:
    return (ends_m - (*chart.centre_m, *chart.centre_m)) / chart.unit_m
