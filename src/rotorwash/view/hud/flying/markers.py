"""Marks that lie on the 3D world: the next waypoint, and the point that the aircraft is moving towards."""

import math

from rotorwash.base.vector import Vec3
from rotorwash.protocol.frame import Readout
from rotorwash.view.drawing.canvas import Canvas, Node, move, reveal
from rotorwash.view.drawing.palette import MOTION, ROUTE
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.scene.optics.viewpoint import Viewpoint

_LEAST_SPEED_MPS = 5.0
_LEAST_RANGE_M = 60.0


class Markers:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        pin = [(0, 0), (0, 14), (8, 23), (0, 32), (-8, 23), (0, 14)]
        self._waypoint = Sketch(halo=True).line(pin, ROUTE, 2.0).attach(canvas.root)
        path = Sketch(halo=True).circle((0, 0), 6, MOTION, outline=1.6).line([(0, 6), (0, 12)], MOTION, 1.6)
        for side in (-1, 1):
            path.line([(6 * side, 0), (17 * side, 0)], MOTION, 1.6)
        self._flight_path = path.attach(canvas.root)

    def update(self, now: Readout, viewpoint: Viewpoint | None, *, pinned: bool) -> None:
        waypoint = flight_path = None
        if viewpoint and pinned and now.waypoint_range_m > _LEAST_RANGE_M:
            x_m = now.x_m + now.waypoint_range_m * math.sin(now.waypoint_bearing_rad)
            y_m = now.y_m + now.waypoint_range_m * math.cos(now.waypoint_bearing_rad)
            waypoint = viewpoint.project(Vec3(x_m, y_m, now.z_m - now.waypoint_below_m))
        if viewpoint and now.alive and now.ground_speed_mps > _LEAST_SPEED_MPS:
            flight_path = viewpoint.project_direction(Vec3(now.east_mps, now.north_mps, now.climb_mps))
        self._place(self._waypoint, waypoint)
        self._place(self._flight_path, flight_path)

    def _place(self, mark: Node, on_screen: tuple[float, float] | None) -> None:
        reveal(mark, on_screen)
        if on_screen:
            move(mark, on_screen[0] * self._canvas.half_height, on_screen[1] * self._canvas.half_height)
