"""What is drawn over the sensor's picture: crosshairs, band, range, and where the sight points."""

import math

from rotorwash.base.scalar import within
from rotorwash.base.vector import Vec3
from rotorwash.readings import Units
from rotorwash.view.drawing.canvas import Node, group, move
from rotorwash.view.drawing.palette import SETTING, WHITE, faded
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import Label
from rotorwash.view.knowledge import Knowledge

_BANDS = ("DAYLIGHT", "THERMAL", "RADAR")
_HALF_WIDTH, _HALF_HEIGHT = 200.0, 135.0
_SCALE_HALF, _SCALE_DEG = 60.0, 120.0


class Reticle:
    """The picture does not turn with the aircraft, so a scale shows the sight's bearing from the nose."""

    def __init__(self, node: Node) -> None:
        self.node, top = node, _HALF_HEIGHT - 16.0
        hairs = Sketch(halo=True).brackets((0, 0), _HALF_WIDTH, _HALF_HEIGHT, 26, faded(WHITE, 0.8), 1.4)
        for side in (-1, 1):
            hairs.line([(18 * side, 0), (130 * side, 0)], WHITE, 1.2)
            hairs.line([(0, 18 * side), (0, 42 * side)], WHITE, 1.2)
        hairs.line([(-_SCALE_HALF, top), (_SCALE_HALF, top)], WHITE, 1.2).line([(0, top), (0, top + 7)])
        hairs.attach(node)
        self._bearing = group(node)
        Sketch(halo=True).pointer((0, top - 2), 0, 9, SETTING).attach(self._bearing)
        self._off = Label(self._bearing, (0, top - 20), 14, halo=True)
        self._band = Label(node, (10 - _HALF_WIDTH, top), 15, align="left", halo=True)
        self._range = Label(node, (_HALF_WIDTH - 10, top), 15, align="right", halo=True)

    def update(self, known: Knowledge, units: Units) -> None:
        if not known:
            return
        own = known.gunnery
        self._band.set(_BANDS[own.band])
        self._range.set(units.height._replace(step=10).text(own.range_m) if known.target else "no target")
        off_deg = math.degrees(known.off_the_nose_rad(Vec3(own.sight_x_m, own.sight_y_m, own.sight_z_m)))
        move(self._bearing, within(off_deg / _SCALE_DEG, 1.0) * _SCALE_HALF, 0.0)
        side = "right" if off_deg > 0.0 else "left"
        self._off.set(f"{abs(off_deg):.0f}° {side}" if abs(off_deg) >= 0.5 else "ahead")
