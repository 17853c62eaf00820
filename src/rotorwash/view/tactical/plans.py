"""What is meant to happen: zones, objectives, where wingmen are bound, and an order being drawn."""

from collections.abc import Sequence

from rotorwash.content.missions.plan import Plan
from rotorwash.protocol.frame import Frame
from rotorwash.protocol.messages import PLAYER
from rotorwash.view.drawing.canvas import Node, cleared, group
from rotorwash.view.drawing.palette import STANDING_COLOURS, WHITE, faded
from rotorwash.view.drawing.sketch import Point, Sketch, polar
from rotorwash.view.tactical.chart import Chart, Name
from rotorwash.view.tactical.forces import ring
from rotorwash.view.tactical.inks import BLACK, BLUE, MAGENTA, inked

_OBJECTIVE_RADIUS = 24.0
_OPEN = (0.8, 0.48, 0.0, 1.0)
_LEAST_NAMED_RADIUS = 12.0
_VERDICTS: dict[str, list[list[Point]]] = {
    "open": [],
    "met": [[(9, 17), (13, 12), (21, 23)]],
    "failed": [[(11, 12), (21, 22)], [(11, 22), (21, 12)]],
}
"""A tick or a cross, at the shoulder of an objective's mark."""


class Plans:
    """`land` is measured in metres, and `screen` in units of the canvas."""

    def __init__(self, land: Node, screen: Node, plan: Plan) -> None:
        self._zones, self.node = plan.zones, group(screen)
        outline = ring(faded(BLACK, 0.7), 1.3, dashed=True)
        for zone in self._zones:
            outline.attach(group(land, zone.x_m, zone.y_m)).set_scale(zone.radius_m)
        self.points_m: Sequence[Point] = ()
        """Those that the player has clicked."""
        self.marks: list[tuple[Point, float]] = []

    def update(
        self, frame: Frame, chart: Chart, way: Sequence[Point], has_objectives: bool = True
    ) -> list[Name]:
        """`way` is the line on the canvas from the player to the next objective.

        Close in on work, the objectives' marks would only hide the people and the loads that they are about.
        """
        sketch, names, self.marks = Sketch().line(way, MAGENTA, 2.2), [], []
        scale = chart.symbol_scale
        radius = _OBJECTIVE_RADIUS * scale
        for objective in frame.objectives if has_objectives else ():
            if objective.place_m and chart.shows(place := chart.place(*objective.place_m), 30.0):
                colour = STANDING_COLOURS[objective.standing]
                corners = [polar(degrees, radius, place) for degrees in range(30, 391, 60)]
                sketch.line(
                    corners,
                    _OPEN if objective.standing == "open" else inked(colour),
                    2.2 if objective.primary else 1.2,
                )
                for stroke in _VERDICTS[objective.standing]:
                    sketch.line(
                        [(place[0] + scale * x, place[1] + scale * y) for x, y in stroke], inked(colour), 2.4
                    )
                self.marks.append((place, radius))
                if objective.standing == "open":
                    names.append(Name(objective.title, place, radius, colour))
        for member in frame.flight:
            if member.points_m and member.aircraft != PLAYER:
                now = frame.readout(member.aircraft)
                points = [chart.place(*each) for each in ((now.x_m, now.y_m), *member.points_m)]
                sketch.line(points, BLUE, 1.2).circle(points[-1], 5, BLUE, outline=1.6)
        points = [chart.place(*each) for each in self.points_m]
        sketch.line(points, BLACK, 1.8)
        for place in points:
            sketch.circle(place, 4.5, BLACK)
        sketch.attach(cleared(self.node))
        for zone in self._zones:
            edge = chart.place(zone.x_m, zone.y_m + zone.radius_m)
            if zone.radius_m > _LEAST_NAMED_RADIUS * chart.unit_m and chart.shows(edge):
                names.append(Name(zone.name, edge, 0.0, faded(WHITE, 0.85), 13))
        return names
