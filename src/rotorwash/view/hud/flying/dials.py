"""The round instruments: attitude with its trim, the drift cue for hovering, and the controls."""

import math

from rotorwash.base.scalar import within
from rotorwash.base.units import KNOT
from rotorwash.content.missions.plan import Plan
from rotorwash.protocol.frame import Readout
from rotorwash.protocol.realism import Realism
from rotorwash.readings import Units
from rotorwash.view.advice.flying import holds_attitude
from rotorwash.view.drawing.canvas import Canvas, Node, group, move, reveal, stretch
from rotorwash.view.drawing.palette import CAUTION, FAINT, MOTION, MUTED, PANEL, ROUTE, SETTING, WHITE, faded
from rotorwash.view.drawing.sketch import Sketch, polar
from rotorwash.view.drawing.text import Label

VELOCITY_AHEAD_S = 10.0
"""Every line of drift ends where the aircraft will be after this long."""
_RADIUS = 62.0
_SKY, _EARTH = (0.17, 0.42, 0.68, 0.95), (0.42, 0.29, 0.17, 0.95)
_CONCRETE = (0.2, 0.22, 0.25, 1.0)


def _caption(node: Node) -> Node:
    return group(node, 0.0, -_RADIUS - 14)


def _face(node: Node) -> None:
    Sketch().box((0, -11), 2 * _RADIUS + 16, 2 * _RADIUS + 38, PANEL, 8).attach(node)


class AttitudeDial:
    """The marks in the colour of settings show the pitch and the bank that the trim asks for."""

    _PER_DEGREE = 2.6

    def __init__(self, canvas: Canvas, node: Node) -> None:
        _face(node)
        self._bank = group(canvas.opening(node, 2 * _RADIUS, 2 * _RADIUS, _RADIUS))
        self._sky = Sketch().box((0, 0.5), 2 * _RADIUS, 1, _SKY).attach(group(self._bank, 0, _RADIUS))
        self._earth = Sketch().box((0, 0.5), 2 * _RADIUS, 1, _EARTH).attach(group(self._bank, 0, -_RADIUS))
        self._ladder = group(canvas.opening(self._bank, 2 * _RADIUS, 2 * _RADIUS - 22, _RADIUS - 11, fade=6))
        rungs = Sketch()
        for degrees in (each for each in range(-90, 91, 5) if each):
            half, y = 7 if degrees % 10 else 16, degrees * self._PER_DEGREE
            rungs.line([(-half, y), (half, y)], faded(WHITE, 0.85), 1.1)
        rungs.attach(self._ladder)
        self._numbers = group(self._ladder)
        self._nearest: int | None = None
        self._tens = {off: Label(self._numbers, (-28, off * self._PER_DEGREE), 11) for off in (-10, 0, 10)}
        self._horizon = Sketch().line([(-_RADIUS, 0), (_RADIUS, 0)], WHITE, 1.5).attach(self._bank)
        scale = Sketch().pointer((0, _RADIUS - 9), 180, 9)
        for degrees in (-45, -30, -20, -10, 10, 20, 30, 45):
            scale.line([polar(degrees, _RADIUS - 6), polar(degrees, _RADIUS)], WHITE, 1.2)
        scale.attach(self._bank)
        self._trim = group(self._bank)
        bugs = Sketch(halo=True).pointer((-41, 0), 90, 11, SETTING).pointer((41, 0), 270, 11, SETTING)
        bugs.attach(self._trim)
        wings = Sketch(halo=True).circle((0, 0), 2, CAUTION).pointer((0, _RADIUS - 11), 0, 8, CAUTION)
        for side in (-1, 1):
            wings.line([(38 * side, 0), (13 * side, 0), (13 * side, -5)], CAUTION, 2.6)
        wings.attach(node)
        Label(_caption(node), (-_RADIUS, 0), 12, "TRIM", MUTED, "left")
        self._setting = Label(_caption(node), (_RADIUS, 0), 14, "", SETTING, "right")

    def move(self, now: Readout, _units: Units) -> None:
        horizon = -math.degrees(now.pitch_rad) * self._PER_DEGREE
        self._bank.set_r(-math.degrees(now.roll_rad))
        move(self._ladder, 0.0, horizon)
        nearest = 10 * round(math.degrees(now.pitch_rad) / 10)
        if nearest != self._nearest:
            self._nearest = nearest
            move(self._numbers, 0.0, nearest * self._PER_DEGREE)
            for off, number in self._tens.items():
                number.set(str(abs(nearest + off) or ""))
        move(self._horizon, 0.0, horizon)
        stretch(self._sky, 1.0, within(horizon, _RADIUS) - _RADIUS)
        stretch(self._earth, 1.0, within(horizon, _RADIUS) + _RADIUS)
        wanted = math.degrees(now.hover_pitch_rad + now.trim_pitch_rad) * self._PER_DEGREE
        move(self._trim, 0.0, within(horizon + wanted, 0.6 * _RADIUS))
        self._trim.set_r(math.degrees(now.hover_roll_rad + now.trim_roll_rad))

    def write(self, now: Readout, _units: Units) -> None:
        reveal(self._trim, holds_attitude(now))
        self._setting.set(trim_text(now))


def trim_text(now: Readout) -> str:
    if not holds_attitude(now):
        return "not held"
    pitch_deg, roll_deg = (
        round(math.degrees(now.trim_pitch_rad), 1),
        round(math.degrees(now.trim_roll_rad), 1),
    )
    parts = [
        f"{arrows[degrees > 0]}{abs(degrees):.1f}°"
        for degrees, arrows in ((pitch_deg, "↓↑"), (roll_deg, "←→"))
        if degrees
    ]
    return " ".join(parts) or "centred"


class DriftDial:
    """Seen from above with the nose up: a line for the motion over the ground, and the pad when it is near.

    Keeping the end of the line on the pad brings the aircraft to rest over it.
    """

    _RIM_MPS = 20 * KNOT

    _PAD_IN_SIGHT_M = 600.0

    def __init__(self, node: Node, plan: Plan) -> None:
        self._last_waypoint = len(plan.route) - 1
        _face(node)
        face = Sketch()
        for speed_mps in (5 * KNOT, self._RIM_MPS):
            face.circle((0, 0), self._reach(speed_mps), FAINT, outline=1.2)
        face.line([(-_RADIUS, 0), (_RADIUS, 0)], FAINT, 1).line([(0, -_RADIUS), (0, _RADIUS)], FAINT, 1)
        face.pointer((0, _RADIUS), 0, 8, MUTED).attach(node)
        self._pad = pad_symbol(10).attach(node)
        self._arm = group(node)
        self._line = Sketch().line([(0, 0), (0, 1)], MOTION, 2.4).attach(self._arm)
        self._tip = Sketch().circle((0, 0), 4, MOTION).attach(self._arm)
        Label(_caption(node), (-_RADIUS, 0), 12, "GROUND", MUTED, "left")
        self._speed = Label(_caption(node), (_RADIUS, 0), 14, "", MOTION, "right")

    def move(self, now: Readout, _units: Units) -> None:
        reach = self._reach(now.ground_speed_mps)
        self._arm.set_r(math.degrees(math.atan2(now.drift_right_mps, now.drift_forward_mps)))
        stretch(self._line, 1.0, reach)
        move(self._tip, 0.0, reach)
        has_pad = now.waypoint == self._last_waypoint and now.waypoint_range_m < self._PAD_IN_SIGHT_M
        reveal(self._pad, has_pad)
        if has_pad:
            off_deg = math.degrees(now.waypoint_bearing_rad - now.heading_rad)
            move(self._pad, *polar(off_deg, self._reach(now.waypoint_range_m / VELOCITY_AHEAD_S)))

    def write(self, now: Readout, units: Units) -> None:
        self._speed.set(units.speed.text(now.ground_speed_mps))

    def _reach(self, speed_mps: float) -> float:
        """The scale opens out near the centre, so that a drift of one knot shows."""
        return _RADIUS * min(1.0, math.asinh(speed_mps / 2.0) / math.asinh(self._RIM_MPS / 2.0))


class ControlsDial:
    """Where the cyclic and the pedals stand. It shows only while the pilot works one of them unaided."""

    _REACH, _CYCLIC_Y, _PEDALS_Y = 32.0, 4.0, -44.0
    _ASSISTS = int(Realism.STABILITY | Realism.TORQUE_COMPENSATION)

    def __init__(self, node: Node) -> None:
        self._node, reach, y = node, self._REACH, self._CYCLIC_Y
        face = Sketch().box((0, 0), 84, 118, PANEL, 8).box((0, y), 2 * reach, 2 * reach, FAINT, 4, 1.2)
        face.line([(-reach, y), (reach, y)], FAINT, 1).line([(0, y - reach), (0, y + reach)], FAINT, 1)
        face.box((0, self._PEDALS_Y), 2 * reach, 5, FAINT)
        face.line([(0, self._PEDALS_Y - 6), (0, self._PEDALS_Y + 6)], MUTED, 1).attach(node)
        Label(node, (0, 47), 12, "CONTROLS", MUTED)
        self._cyclic = Sketch().circle((0, 0), 4.5).attach(node)
        self._pedals = Sketch().box((0, 0), 5, 14, WHITE, 2).attach(node)

    @classmethod
    def is_shown(cls, now: Readout) -> bool:
        return now.realism & cls._ASSISTS != cls._ASSISTS

    def move(self, now: Readout, _units: Units) -> None:
        if not self.is_shown(now):
            return
        move(self._cyclic, self._REACH * now.cyclic_right, self._CYCLIC_Y + self._REACH * now.cyclic_forward)
        move(self._pedals, self._REACH * now.pedal_right, self._PEDALS_Y)

    def write(self, now: Readout, _units: Units) -> None:
        reveal(self._node, is_shown := self.is_shown(now))
        if not is_shown:
            return
        self._cyclic.set_color_scale(MUTED if now.realism & Realism.STABILITY else SETTING)
        self._pedals.set_color_scale(MUTED if now.realism & Realism.TORQUE_COMPENSATION else SETTING)


def pad_symbol(radius: float) -> Sketch:
    symbol = Sketch().circle((0, 0), radius, _CONCRETE).circle((0, 0), radius, ROUTE, outline=2)
    for x, width, height in ((-0.3, 0.15, 1.0), (0.3, 0.15, 1.0), (0.0, 0.6, 0.15)):
        symbol.box((x * radius, 0), width * radius, height * radius, MUTED)
    return symbol
