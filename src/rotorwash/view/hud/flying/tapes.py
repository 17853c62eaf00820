"""The sliding scales: heading, airspeed, and radar height with the climb beside it."""

import math

from rotorwash.base.scalar import within
from rotorwash.protocol.frame import Readout
from rotorwash.readings import Unit, Units, compass
from rotorwash.view.advice.flying import indicated_mps
from rotorwash.view.drawing.canvas import Canvas, Node, group, move, reveal, stretch
from rotorwash.view.drawing.palette import (
    CAUTION,
    MOTION,
    MUTED,
    PANEL,
    ROUTE,
    SETTING,
    SOLID_PANEL,
    WHITE,
    faded,
)
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import Label

_TAPE_WIDTH, _TAPE_HEIGHT = 66.0, 196.0
_TAPE_TOP = 0.5 * _TAPE_HEIGHT


class HeadingTape:
    _WIDTH = 400.0
    _PER_DEGREE = 3.6

    def __init__(self, canvas: Canvas, node: Node) -> None:
        Sketch().box((0, 0), self._WIDTH, 36, PANEL, 8).attach(node)
        self._scale = group(canvas.opening(node, self._WIDTH - 8, 200, fade=24))
        ticks = Sketch()
        for degrees in range(-75, 76, 5):
            x = degrees * self._PER_DEGREE
            ticks.line([(x, -16), (x, -12 if degrees % 10 else -9)], MUTED, 1.2)
        ticks.attach(self._scale)
        self._names = {off: Label(self._scale, (off * self._PER_DEGREE, 4), 15) for off in range(-60, 61, 30)}
        Sketch().box((0, 4), 58, 26, faded(SOLID_PANEL, 1), 5).pointer((0, -17), 180, 8).attach(node)
        self._heading = Label(node, (2, 4), 20)
        self._nearest: int | None = None
        self._bug = Sketch(halo=True).pointer((0, -19), 0, 13, ROUTE).attach(node)

    def update(self, now: Readout, with_figure: bool) -> None:
        if with_figure:
            self._heading.set(compass(now.heading_rad))
        heading_deg = math.degrees(now.heading_rad)
        nearest = 30 * round(heading_deg / 30)
        move(self._scale, (nearest - heading_deg) * self._PER_DEGREE, 0.0)
        if nearest != self._nearest:
            self._nearest = nearest
            for off, name in self._names.items():
                degrees = (nearest + off) % 360
                name.set(f"{degrees:03d}" if degrees % 90 else "NESW"[degrees // 90])
        off_deg = math.remainder(math.degrees(now.waypoint_bearing_rad) - heading_deg, 360.0)
        move(self._bug, within(off_deg * self._PER_DEGREE, 0.5 * self._WIDTH - 10), 0.0)


class _Tape:
    """An endless upright scale from zero. Its few numbers are reused as they slide out of sight."""

    _NUMBERS, _PITCH = 5, 50.0

    def __init__(self, canvas: Canvas, node: Node, title: str, step: int, ticks_side: float) -> None:
        self._step, self._lowest = step, -1
        # The figure stays while a target is behind only the scale.
        node, front = (
            canvas.yielding(node, _TAPE_WIDTH, _TAPE_HEIGHT + 48),
            canvas.yielding(node, _TAPE_WIDTH, 12),
        )
        Sketch().box((0, 0), _TAPE_WIDTH, _TAPE_HEIGHT + 48, PANEL, 8).attach(node)
        self.opening = canvas.opening(node, 200, _TAPE_HEIGHT, fade=14)
        self._scale = group(self.opening)
        ticks, edge = Sketch(), ticks_side * (0.5 * _TAPE_WIDTH - 2)
        for half in range(2 * self._NUMBERS):
            y = 0.5 * half * self._PITCH
            ticks.line([(edge, y), (edge - ticks_side * (4 if half % 2 else 8), y)], MUTED, 1.2)
        ticks.attach(self._scale)
        self._numbers = [
            Label(self._scale, (-3 * ticks_side, row * self._PITCH), 14, colour=MUTED)
            for row in range(self._NUMBERS)
        ]
        window = Sketch().box((0, 0), _TAPE_WIDTH + 8, 36, faded(SOLID_PANEL, 1), 6)
        window.box((0, 0), _TAPE_WIDTH + 8, 36, MUTED, 6, outline=1.2).attach(front)
        self._figure = Label(front, (0, 0), 27)
        Label(node, (0, _TAPE_TOP + 11), 12, title, MUTED)
        self._unit = Label(node, (0, -_TAPE_TOP - 10), 13, colour=MUTED)

    def slide(self, value_si: float, unit: Unit) -> float:
        """Returns where zero is on the tape."""
        steps = max(0.0, value_si) / unit.si / self._step
        lowest = max(0, round(steps) - self._NUMBERS // 2)
        move(self._scale, 0.0, (lowest - steps) * self._PITCH)
        if lowest != self._lowest:
            self._lowest = lowest
            for row, number in enumerate(self._numbers):
                number.set(str((lowest + row) * self._step))
        return -steps * self._PITCH

    def write(self, value_si: float, unit: Unit) -> None:
        self._figure.set(unit.figure(max(0.0, value_si)))
        self._unit.set(unit.name)

    def reach(self, difference_si: float, unit: Unit) -> float:
        """How far up the tape a difference is. What is off the tape is held at its end."""
        return within(difference_si / unit.si / self._step * self._PITCH, _TAPE_TOP - 6)


class SpeedTape:
    def __init__(self, canvas: Canvas, node: Node) -> None:
        self._tape = _Tape(canvas, node, "AIRSPEED", 20, ticks_side=1)

    def move(self, now: Readout, units: Units) -> None:
        self._tape.slide(indicated_mps(now), units.speed)

    def write(self, now: Readout, units: Units) -> None:
        self._tape.write(indicated_mps(now), units.speed)


class HeightTape:
    def __init__(self, canvas: Canvas, node: Node) -> None:
        self._tape = _Tape(canvas, node, "RADAR", 50, ticks_side=-1)
        ground = Sketch().line([(-31, 0), (31, 0)], CAUTION, 2)
        ground.box((0, -0.5 * _TAPE_TOP), 62, _TAPE_TOP, faded(CAUTION, 0.3))
        self._ground = ground.attach(self._tape.opening)
        self._target = Sketch(halo=True).pointer((-0.5 * _TAPE_WIDTH - 3, 0), 90, 14, SETTING).attach(node)

    def move(self, now: Readout, units: Units) -> None:
        move(self._ground, 0.0, self._tape.slide(now.agl_m, units.height))
        if now.auto_hover:
            move(self._target, 0.0, self._tape.reach(now.hover_height_m - now.agl_m, units.height))

    def write(self, now: Readout, units: Units) -> None:
        self._tape.write(now.agl_m, units.height)
        reveal(self._target, now.auto_hover and now.torque_available)


class ClimbScale:
    """A bar from level flight, with a mark at the climb that clears the ground ahead."""

    _FULL_MPS = 12.0

    def __init__(self, node: Node) -> None:
        face = Sketch().box((0, 0), 54, _TAPE_HEIGHT + 48, PANEL, 8)
        # These are 200, 500, 1,000 and 2,000 feet a minute, and nearly 1, 2.5, 5 and 10 metres a second.
        for climb_mps in (1.016, 2.54, 5.08, 10.16):
            for y in (self._height(climb_mps), self._height(-climb_mps)):
                face.line([(-17, y), (-11, y)], MUTED, 1.2)
        face.line([(-19, 0), (8, 0)], WHITE, 1.5).attach(node)
        self._bar = Sketch().box((-3, 0.5), 8, 1, MOTION).attach(node)
        self._mark = (
            Sketch().line([(-9, 0), (6, 0)], CAUTION, 2).pointer((5, 0), 270, 13, CAUTION).attach(node)
        )
        Label(node, (0, _TAPE_TOP + 11), 12, "CLIMB", MUTED)
        self._figure = Label(node, (0, -_TAPE_TOP + 7), 16, colour=MOTION)
        self._unit = Label(node, (0, -_TAPE_TOP - 10), 13, colour=MUTED)

    def move(self, now: Readout, _units: Units) -> None:
        stretch(self._bar, 1.0, self._height(now.climb_mps))
        move(self._mark, 0.0, self._height(now.clearing_climb_mps))

    def write(self, now: Readout, units: Units) -> None:
        reveal(self._mark, not now.on_ground and now.clearing_climb_mps > -self._FULL_MPS)
        self._figure.set(units.climb.figure(now.climb_mps))
        self._unit.set(units.climb.name)

    def _height(self, climb_mps: float) -> float:
        """The scale opens out near zero, where a landing is judged."""
        return 78.0 * math.asinh(within(climb_mps, self._FULL_MPS) / 1.5) / math.asinh(self._FULL_MPS / 1.5)
