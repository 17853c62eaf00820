"""Guides the pilot over a job's spot: a dial seen from above, a height scale, and a ring on the 3D ground."""

import math
from itertools import pairwise

from rotorwash.base.scalar import clamp
from rotorwash.base.vector import Vec3
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.protocol.frame import HoverUnmet, Readout
from rotorwash.protocol.work import SLIDES_FROM_M
from rotorwash.readings import Units
from rotorwash.view.chore import Chore
from rotorwash.view.drawing.canvas import Canvas, Node, group, move, reveal, stretch
from rotorwash.view.drawing.palette import CARGO, CAUTION, FAINT, MOTION, MUTED, ROUTE, SETTING, WHITE, faded
from rotorwash.view.drawing.sketch import Point, Sketch, polar
from rotorwash.view.drawing.text import Label
from rotorwash.view.hud.flying.dials import VELOCITY_AHEAD_S
from rotorwash.view.scene.optics.viewpoint import Viewpoint

_RADIUS, _RIM_M, _FINE_M = 58.0, 200.0, 4.0
_SCALE_X, _SCALE_HEIGHT = 78.0, 104.0
_CONDITIONS = (
    ("SPOT", HoverUnmet.OFF_THE_SPOT),
    ("HEIGHT", HoverUnmet.TOO_HIGH | HoverUnmet.ON_THE_GROUND),
    ("DRIFT", HoverUnmet.DRIFTING),
    ("CLIMB", HoverUnmet.CHANGING_HEIGHT),
)


def _reach(distance_m: float) -> float:
    """The scale opens out near the centre, so that the last metre shows as well as the approach."""
    return _RADIUS * min(1.0, math.asinh(distance_m / _FINE_M) / math.asinh(_RIM_M / _FINE_M))


def dial_place(now: Readout, east_m: float, north_m: float) -> Point:
    """With the nose up."""
    off_deg = math.degrees(math.atan2(east_m, north_m) - now.heading_rad)
    return polar(off_deg, _reach(math.hypot(east_m, north_m)))


class HoverGuide:
    """Keeping the green dot on the pink cross brings the aircraft to rest with the cross in the middle."""

    HEIGHT = 124.0

    def __init__(self, node: Node) -> None:
        face = Sketch().circle((0, 0), _RADIUS, FAINT, outline=1.2).pointer((0, _RADIUS), 0, 8, MUTED)
        face.line([(-_RADIUS, 0), (_RADIUS, 0)], FAINT, 1).line([(0, -_RADIUS), (0, _RADIUS)], FAINT, 1)
        for degrees in range(0, 360, 15):
            face.line(
                [polar(degrees + each, _reach(SLIDES_FROM_M)) for each in (0, 7)], faded(SETTING, 0.7), 1.2
            )
        face.attach(node)
        self._near_enough = Sketch().circle((0, 0), 1.0, faded(MOTION, 0.25)).attach(node)
        self._load = Sketch().box((0, 0), 9, 9, CARGO, 1).attach(node)
        cross = Sketch().line([(-8, 0), (8, 0)], ROUTE, 2.6).line([(0, -8), (0, 8)], ROUTE, 2.6)
        self._spot = cross.attach(node)
        self._arm = Sketch().line([(0, 0), (0, 1)], MOTION, 2.2).attach(node)
        self._tip = Sketch().circle((0, 0), 3.5, MOTION).attach(node)
        self._range = Label(node, (-116, -50), 14, "", ROUTE, "left")
        self._conditions = [
            Label(node, (-116, 48 - 19 * row), 12, name, align="left")
            for row, (name, _) in enumerate(_CONDITIONS)
        ]
        self._scale = scale = group(node, _SCALE_X, -0.5 * _SCALE_HEIGHT)
        half = 0.5 * _SCALE_HEIGHT
        bar = (
            Sketch().box((0, half), 7, _SCALE_HEIGHT, FAINT).box((0, 0.5 * half), 7, half, faded(MOTION, 0.6))
        )
        bar.line([(-6, half), (6, half)], MOTION, 1.6).attach(scale)
        self._ceiling = Label(scale, (9, half), 12, "", MOTION, "left")
        self._load_height = Sketch().box((0, 4), 9, 8, CARGO, 1).attach(scale)
        self._set_height = Sketch().line([(-7, 0), (7, 0)], SETTING, 2.6).attach(scale)
        self._height = Sketch().pointer((-4, 0), 90, 11).attach(scale)

    def update(self, chore: Chore, now: Readout, units: Units) -> None:
        rig, load, spot_m = chore.rig, chore.load, chore.spot_m
        reveal(self._spot, spot_m)
        reveal(self._near_enough, spot_m and chore.is_hovered)
        self._range.set(units.distance(chore.range_m) if spot_m else "")
        if spot_m:
            move(self._spot, *dial_place(now, spot_m[0] - now.x_m, spot_m[1] - now.y_m))
            self._near_enough.set_scale(max(_reach(rig.reach_m), 1.0))
        x, y = dial_place(now, VELOCITY_AHEAD_S * now.east_mps, VELOCITY_AHEAD_S * now.north_mps)
        move(self._tip, x, y)
        self._arm.set_r(math.degrees(math.atan2(x, y)))
        stretch(self._arm, 1.0, math.hypot(x, y))
        for label, (name, flags) in zip(self._conditions, _CONDITIONS, strict=True):
            sign, colour = ("×", CAUTION) if chore.lacks(flags) else ("✓", MOTION)
            label.set(*((f"{name} {sign}", colour) if chore.is_hovered else (name, FAINT)))

        def raise_to(mark: Node, height_m: float) -> None:
            move(mark, 0.0, _SCALE_HEIGHT * clamp(0.5 * height_m / max(rig.gate_m, 1.0), 0.0, 1.0))

        self._ceiling.set(units.height.text(rig.gate_m))
        raise_to(self._height, now.agl_m)
        reveal(self._set_height, now.auto_hover)
        raise_to(self._set_height, now.hover_height_m)
        for mark in (self._load, self._load_height):
            reveal(mark, load)
        if load:
            move(self._load, *dial_place(now, load.x_m - now.x_m, load.y_m - now.y_m))
            raise_to(self._load_height, load.agl_m)


class SpotRing:
    """The spot on the ground of the 3D view, and the point that the aircraft is over."""

    _LEAST_M, _PLUMB_BELOW_M = 4.0, 80.0

    def __init__(self, canvas: Canvas, ground: Ground) -> None:
        self._canvas, self._ground, self._node = canvas, ground, group(canvas.root)
        self._drawn: Node | None = None

    def update(self, chore: Chore | None, now: Readout, viewpoint: Viewpoint | None) -> None:
        if self._drawn:
            self._drawn.remove_node()
            self._drawn = None
        if not (viewpoint and chore and chore.spot_m and chore.rig.job) or now.on_ground:
            return
        sketch, radius_m = Sketch(), max(chore.rig.reach_m, self._LEAST_M)
        colour = MOTION if chore.is_hovered and not chore.lacks(HoverUnmet.OFF_THE_SPOT) else ROUTE
        rim = [self._seen(viewpoint, polar(degrees, radius_m, chore.spot_m)) for degrees in range(0, 361, 12)]
        for start, end in pairwise(rim):
            if start and end:
                sketch.line([start, end], colour, 1.8)
        if now.agl_m < self._PLUMB_BELOW_M and (under := self._seen(viewpoint, (now.x_m, now.y_m))):
            sketch.brackets(under, 9, 9, 5, faded(WHITE, 0.85), 1.4)
        self._drawn = sketch.attach(self._node)

    def _seen(self, viewpoint: Viewpoint, place_m: Point) -> Point | None:
        found = viewpoint.project(Vec3(*place_m, height_at(self._ground, *place_m)))
        if not found or max(map(abs, found)) > 6.0:
            return None
        return found[0] * self._canvas.half_height, found[1] * self._canvas.half_height
