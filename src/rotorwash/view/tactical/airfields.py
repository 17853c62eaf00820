"""The map's airfields, and their graphs. Each is drawn when it first comes into view."""

from collections.abc import Iterable, Iterator

from rotorwash.content.airfields.airfield import Airfield
from rotorwash.maps.airfields import name_place_m
from rotorwash.maps.markings import WHITE_PAINT, YELLOW_PAINT, Stripe
from rotorwash.maps.paving import paving_of
from rotorwash.protocol.traffic import Scheduled, Traffic
from rotorwash.view.drawing.canvas import Node, cleared, group, reveal
from rotorwash.view.drawing.palette import MUTED, WHITE, faded
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.tactical.chart import Chart, Name
from rotorwash.view.taxi_graph import Stroke, graph_of, reservations_of

# In metres to a unit of the canvas.
_PAINTED_BELOW_M, _STANDS_NAMED_BELOW_M, _RUNWAYS_NAMED_BELOW_M = 3.2, 1.1, 12.0
_EDGED_ABOVE_M = 1.5
_INSTRUMENTS = 90.0


class AirfieldLayer:
    def __init__(self, land: Node, over: Node, field: Airfield) -> None:
        """Both nodes are measured in metres, and the graph goes on `over`."""
        self._field, self._bounds_m, self._name_place_m = field, field.bounds_m, name_place_m(field)
        self._node, self._graph = group(land), group(over)
        self._fixed, self._reserved = group(self._graph), group(self._graph)
        self._edges = group(self._node)
        self._paint: list[Node] = []
        self._schedule: tuple[Scheduled, ...] | None = None
        self._reservations: list[Stroke] = []

    def update(self, chart: Chart, traffic: Traffic, with_graph: bool) -> list[Name]:
        west_m, south_m, east_m, north_m = self._bounds_m
        x_m, y_m = chart.centre_m
        is_seen = chart.shows(chart.place(min(max(x_m, west_m), east_m), min(max(y_m, south_m), north_m)))
        if is_seen and not self._paint:
            self._draw()
        reveal(self._node, is_seen)
        for node in self._paint:
            reveal(node, chart.unit_m < _PAINTED_BELOW_M)
        reveal(self._edges, chart.unit_m > _EDGED_ABOVE_M)
        reveal(self._graph, with_graph)
        if with_graph:
            self._draw_graph(traffic)
        return [each for each in self._names(chart) if chart.shows(each.place, -20.0)] if is_seen else []

    def _draw(self) -> None:
        paving = paving_of(self._field)
        ground = _sketch_of(paving.ways, 0.5)
        for triangles_m, ink in paving.areas:
            ground.triangles(triangles_m.tolist(), (*ink, 1.0))
        ground.attach(self._node)
        self._paint.append(_sketch_of(paving.guides, 0.3).attach(self._node))
        # From afar a dark runway is lost among the woods, unless it has a pale edge.
        edges = (each._replace(ink=WHITE_PAINT) for each in paving.runways)
        self._edges = _sketch_of(edges, 3.2).attach(self._node)
        _sketch_of(paving.runways, 1.2).attach(self._node)
        self._paint.append(_sketch_of(paving.markings, 0.0).attach(self._node))

    def _draw_graph(self, traffic: Traffic) -> None:
        if traffic.schedule != self._schedule:
            self._schedule = traffic.schedule
            _diagram(graph_of(self._field, traffic), halo=True).attach(cleared(self._fixed))
        reservations = list(reservations_of(traffic, 0.0)) if traffic.airfield == self._field.id else []
        if reservations != self._reservations:
            self._reservations = reservations
            _diagram(reservations, halo=False).attach(cleared(self._reserved))

    def _names(self, chart: Chart) -> Iterator[Name]:
        field = self._field
        # On its edge, wherever that is clear of the instruments.
        edge = (chart.place(*each) for each in (self._name_place_m, *field.outline))
        if place := next((each for each in edge if chart.shows(each, -_INSTRUMENTS)), None):
            yield Name(field.name, place, 2.0, WHITE)
        if _PAINTED_BELOW_M / 3.0 < chart.unit_m < _RUNWAYS_NAMED_BELOW_M:
            for runway in field.runways:
                for end, name in zip(runway.ends, runway.names, strict=True):
                    yield Name(name, chart.place(*end), 4.0 + 0.5 * runway.width_m / chart.unit_m, MUTED, 13)
        if chart.unit_m < _STANDS_NAMED_BELOW_M:
            places = [(name, chart.place(*at)) for name, at, *_ in (*field.helipads, *field.stands)]
            for name, place in sorted(places, key=lambda each: abs(complex(*each[1]))):
                yield Name(name, place, 3.0, (*YELLOW_PAINT, 1.0), 14)


def _sketch_of(stripes: Iterable[Stripe], pen: float) -> Sketch:
    sketch = Sketch()
    for start, end, width_m, ink in stripes:
        sketch.strip(start, end, width_m, (*ink, 1.0), pen)
    return sketch


def _diagram(strokes: Iterable[Stroke], halo: bool) -> Sketch:
    sketch = Sketch(halo)
    for start_m, end_m, colour, width in strokes:
        sketch.line([start_m[:2], end_m[:2]], faded(colour, 1.0), width)
    return sketch
