"""The map's aeroplanes: at their true size where that can be seen, and no smaller than a symbol."""

import math

from rotorwash.content.techref.aeroplanes import AeroplaneSpec
from rotorwash.protocol.traffic import Traffic, TrafficPhase
from rotorwash.view.drawing.canvas import Node, group, move, reveal
from rotorwash.view.drawing.palette import MUTED, WHITE
from rotorwash.view.drawing.sketch import Point, Sketch
from rotorwash.view.scene.shapes.aeroplanes import aeroplane_planform
from rotorwash.view.tactical.chart import Chart, Name
from rotorwash.view.traffic import aeroplanes_at

_PHASES = {
    TrafficPhase.PARKED: "parked",
    TrafficPhase.PUSHBACK: "pushback",
    TrafficPhase.TAXI: "taxi",
    TrafficPhase.HOLDING_SHORT: "holding short",
    TrafficPhase.LINEUP_AND_WAIT: "lining up",
    TrafficPhase.TAKEOFF_ROLL: "take-off",
    TrafficPhase.CLIMB_OUT: "climbing",
    TrafficPhase.APPROACH: "approach",
    TrafficPhase.GO_AROUND: "going around",
    TrafficPhase.TOUCHDOWN: "landing",
    TrafficPhase.RUNWAY_EXIT: "vacating",
    TrafficPhase.TAXI_TO_STAND: "taxi to stand",
}
_LEAST_RADIUS, _LEAST_PARKED_RADIUS = 8.0, 4.0
# In metres to a unit of the canvas. From farther off, the names would hide the airfield.
_PARKED_NAMED_BELOW_M, _TAXIING_NAMED_BELOW_M = 0.6, 5.0
_ALOFT = (TrafficPhase.CLIMB_OUT, TrafficPhase.APPROACH, TrafficPhase.GO_AROUND)
_ON_THE_RUNWAY = (TrafficPhase.TAKEOFF_ROLL, TrafficPhase.TOUCHDOWN)


class AeroplaneSymbols:
    def __init__(self, node: Node, kinds: dict[str, AeroplaneSpec]) -> None:
        self._node, self._kinds = node, kinds
        self._symbols: dict[tuple[int, str], Node] = {}
        self.marks: list[tuple[Point, float]] = []

    def update(self, traffic: Traffic, blend: float, chart: Chart) -> list[Name]:
        shown, names, self.marks = set(), [], []
        for plane in sorted(aeroplanes_at(traffic, blend), key=lambda each: -each.speed_mps):
            flight, is_parked = traffic.schedule[plane.aeroplane], plane.phase == TrafficPhase.PARKED
            kind, place = self._kinds[flight.type_id], chart.place(plane.x_m, plane.y_m)
            radius_m = 0.5 * max(kind.span_m, kind.length_m)
            radius = max(radius_m / chart.unit_m, _LEAST_PARKED_RADIUS if is_parked else _LEAST_RADIUS)
            if not chart.shows(place, radius):
                continue
            shown.add(key := (plane.aeroplane, flight.type_id))
            if key not in self._symbols:
                self._symbols[key] = self._draw(kind)
            symbol, colour = self._symbols[key], MUTED if is_parked else WHITE
            move(symbol, *place)
            symbol.set_r(math.degrees(plane.heading_rad))
            symbol.set_scale(radius / radius_m)
            symbol.set_color_scale(*colour[:3], plane.presence)
            self.marks.append((place, 0.8 * radius))
            named_below_m = _PARKED_NAMED_BELOW_M if is_parked else _TAXIING_NAMED_BELOW_M
            if chart.unit_m < named_below_m or plane.phase in _ALOFT + _ON_THE_RUNWAY:
                names.append(Name(f"{flight.callsign} · {_PHASES[plane.phase]}", place, radius, colour, 13))
        for key, symbol in self._symbols.items():
            reveal(symbol, key in shown)
        return names

    def _draw(self, kind: AeroplaneSpec) -> Node:
        sketch = Sketch(halo=True)
        for outline_m in aeroplane_planform(kind):
            sketch.polygon(outline_m)
        return sketch.attach(group(self._node))
