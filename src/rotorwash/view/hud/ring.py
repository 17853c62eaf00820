"""A ring on a point in the air, such as the target of an environment's task."""

import math

import numpy as np

from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import Scenario
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.frame import Readout
from rotorwash.view.drawing.canvas import Canvas, move, reveal
from rotorwash.view.drawing.palette import ROUTE
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.scene.optics.viewpoint import Viewpoint

_MARGIN = 22.0


def ringed_m(scenario: Scenario, now: Readout) -> Vec3 | None:
    """Over the point of the route that is next, if the mission rings it."""
    if now.waypoint >= len(heights_m := scenario.mission.spec.route.rings_m):
        return None
    point = scenario.plan.route[now.waypoint]
    return Vec3(
        point.x_m, point.y_m, height_at(scenario.ground, point.x_m, point.y_m) + heights_m[now.waypoint]
    )


class Ring:
    """While its point is out of sight, an arrow at the edge points the way."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        ring = Sketch(halo=True).circle((0, 0), 15, ROUTE, outline=3.0).circle((0, 0), 3, ROUTE)
        self._ring = ring.attach(canvas.root)
        self._arrow = Sketch(halo=True).line([(-13, -7), (0, 9), (13, -7)], ROUTE, 4.0).attach(canvas.root)

    def set_active(self, is_active: bool) -> None:
        self._canvas.set_active(is_active)

    def close(self) -> None:
        self._canvas.close()

    def update(self, target_m: Vec3 | None, viewpoint: Viewpoint | None) -> None:
        canvas = self._canvas
        canvas.set_active(bool(target_m and viewpoint))
        if not (target_m and viewpoint):
            return
        canvas.fit()
        right, ahead, up = np.array(viewpoint.axes) @ np.subtract(target_m, viewpoint.position_m)
        x, y = np.array([right, up]) * viewpoint.focal_length * canvas.half_height / max(ahead, 1e-6)
        beyond = max(abs(x) / (canvas.half_width - _MARGIN), abs(y) / (canvas.half_height - _MARGIN), 1.0)
        reveal(self._ring, beyond == 1.0)
        reveal(self._arrow, beyond > 1.0)
        for mark in (self._ring, self._arrow):
            move(mark, x / beyond, y / beyond)
        self._arrow.set_r(math.degrees(math.atan2(x, y)))
