"""The map's rounds, smoke trails and bursts: only those that the player's side knows of."""

from collections import deque

from rotorwash.base.units import TICK_S
from rotorwash.content.missions.cast import Cast, Side
from rotorwash.protocol.battle import Burst, Round, RoundKind, Struck
from rotorwash.protocol.frame import Frame
from rotorwash.view.hud.canvas import Node, cleared
from rotorwash.view.hud.palette import MUTED, WARNING, WHITE, faded
from rotorwash.view.hud.sketch import Point, Sketch
from rotorwash.view.tactical.chart import Chart

_OUR_FIRE, _FLAME, _SPRAY = (1.0, 0.95, 0.55, 1.0), (1.0, 0.62, 0.15, 1.0), (0.8, 0.92, 1.0, 1.0)
_STREAK_S, _BURST_S = 0.07, 1.6
_PUFF_EVERY_S, _PUFFS = 0.25, 14
_MOST_ROUNDS = 200


class Fire:
    def __init__(self, node: Node, cast: Cast) -> None:
        self._node, self._cast = node, cast
        self._trails: dict[int, deque[tuple[float, Point]]] = {}

    def update(self, frame: Frame, chart: Chart) -> None:
        rounds, bursts, sketch = frame.battle.rounds, frame.battle.bursts, Sketch()
        trails, self._trails = self._trails, {}
        # The few that leave a trail are never those that are left out.
        shown = sorted(map(Round._make, rounds[rounds["known"] > 0].tolist()), key=lambda each: -each.kind)
        for shot in shown[:_MOST_ROUNDS]:
            is_ours = self._cast.entities[shot.shooter].side is Side.FRIENDLY
            colour, place = _OUR_FIRE if is_ours else WARNING, chart.place(shot.x_m, shot.y_m)
            if shot.kind in (RoundKind.ROCKET, RoundKind.MISSILE):
                self._smoke(sketch, shot, trails.get(shot.id) or deque(maxlen=_PUFFS), chart)
                is_missile = shot.kind == RoundKind.MISSILE
                sketch.circle(place, 4.2 if is_missile else 2.4, colour).circle(place, 1.6, WHITE)
            elif shot.kind in (RoundKind.FLARE, RoundKind.CHAFF):
                sketch.circle(place, 2.2, _FLAME if shot.kind == RoundKind.FLARE else MUTED)
            elif chart.shows(place):
                back_s = min(_STREAK_S, shot.age_s)
                tail = chart.place(shot.x_m - shot.east_mps * back_s, shot.y_m - shot.north_mps * back_s)
                sketch.line([tail, place], colour, 1.8 if shot.kind == RoundKind.TRACER else 0.9)
        for burst in map(Burst._make, bursts[bursts["known"] > 0].tolist()):
            spent = (frame.tick - burst.tick) * TICK_S / _BURST_S
            if 0.0 <= spent < 1.0 and chart.shows(place := chart.place(burst.x_m, burst.y_m)):
                least = min(2.0 + burst.radius_m, 11.0)
                radius = max(burst.radius_m / chart.unit_m, least) * (0.5 + 0.7 * spent**0.5)
                colour = _SPRAY if burst.struck == Struck.WATER else _FLAME
                sketch.circle(place, radius, faded(colour, 0.85 * (1.0 - spent)))
        sketch.attach(cleared(self._node))

    def _smoke(self, sketch: Sketch, shot: Round, puffs: deque[tuple[float, Point]], chart: Chart) -> None:
        if not puffs or shot.age_s - puffs[-1][0] >= _PUFF_EVERY_S:
            puffs.append((shot.age_s, (shot.x_m, shot.y_m)))
        self._trails[shot.id] = puffs
        points = [*(chart.place(*place_m) for _, place_m in puffs), chart.place(shot.x_m, shot.y_m)]
        for back in range(1, len(points)):
            sketch.line(
                [points[-back - 1], points[-back]], faded(WHITE, 0.85 * (1.0 - back / (_PUFFS + 2))), 2.0
            )
