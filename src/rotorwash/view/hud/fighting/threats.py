"""Who searches for, tracks or fires at the player: a nose-up dial, a line, and the missile warning."""

import math

from rotorwash.protocol.battle import Threat, ThreatLevel
from rotorwash.view.advice.threats import threat_alert
from rotorwash.view.drawing.canvas import Canvas, Node, cleared, group, move, reveal, stretch
from rotorwash.view.drawing.palette import CAUTION, FAINT, MUTED, PANEL, WARNING, WHITE, faded
from rotorwash.view.drawing.sketch import Sketch, polar
from rotorwash.view.drawing.text import KeyNames, Label
from rotorwash.view.hud.messages import Advice
from rotorwash.view.knowledge import Knowledge

_RADIUS, _INNER, _RIM_M = 32.0, 11.0, 6000.0
_MOST_SHOWN = 12
_BLINKS_PER_S = 2.5
_EDGE = 10.0
_WORDS = {
    ThreatLevel.SEARCHING: ("searching", MUTED),
    ThreatLevel.TRACKING: ("tracking", CAUTION),
    ThreatLevel.FIRING: ("firing", WARNING),
    ThreatLevel.MISSILE: ("inbound", WARNING),
}


class ThreatDisplay:
    """The nearer a threat, the nearer the middle. One whose range is unknown is on the rim."""

    def __init__(self, canvas: Canvas, dial: Node, keys: KeyNames) -> None:
        self._canvas, self._dial = canvas, dial
        face = Sketch().box((-35, 0), 146, 76, PANEL, 8)
        for radius in (_RADIUS, 0.5 * (_RADIUS + _INNER)):
            face.circle((0, 0), radius, FAINT, outline=1.2)
        face.pointer((0, 5), 0, 9, MUTED).attach(dial)
        self._blips = group(dial)
        Label(dial, (-98, 23), 12, "THREATS", MUTED, "left")
        self._count = Label(dial, (-98, 2), 18, align="left")
        self._caption = Label(dial, (-98, -21), 14, align="left")
        self._shown: list[tuple[int, int, int]] = []
        self._line = Advice(canvas.anchored(0, 1, 0, -79), keys, 14)
        self._banner = Advice(canvas.anchored(0, 1, 0, -114), keys, 26)
        self._frame = group(canvas.root)
        # Four thin strips, since one hollow box would cost a whole screen of pixels.
        self._edges = [Sketch().box((0, 0), 1, 1, WARNING).attach(self._frame) for _ in range(4)]

    def update(self, known: Knowledge) -> bool:
        """Returns whether the missile warning is up."""
        threats, alert = known.threats if known.now.alive else [], threat_alert(known)
        is_missile = bool(threats) and threats[0].level == ThreatLevel.MISSILE
        self._line.show(None if is_missile else alert)
        self._banner.show(alert if is_missile else None)
        reveal(self._frame, is_missile)
        reveal(self._dial, threats)
        if threats:
            self._plot(threats, known.now.heading_rad)
        return is_missile

    def flash(self, time_s: float) -> None:
        across, up = self._canvas.half_width, self._canvas.half_height
        self._frame.set_alpha_scale(0.65 + 0.35 * math.cos(math.tau * _BLINKS_PER_S * time_s))
        for edge, (x, y) in zip(self._edges, ((-1, 0), (1, 0), (0, -1), (0, 1)), strict=True):
            move(edge, x * across, y * up)
            stretch(edge, 2.0 * (_EDGE if x else across - _EDGE), 2.0 * (_EDGE if y else up))

    def _plot(self, threats: list[Threat], heading_rad: float) -> None:
        level = ThreatLevel(threats[0].level)
        words, colour = _WORDS[level]
        self._count.set(str(sum(each.level == level for each in threats)), colour)
        self._caption.set(words, colour)
        blips = [
            (each.level, 2 * round(0.5 * math.degrees(each.bearing_rad - heading_rad)), _reach(each.range_m))
            for each in threats[:_MOST_SHOWN]
        ]
        if blips == self._shown:
            return
        self._shown, sketch = blips, Sketch()
        for grade, off_deg, reach in reversed(blips):
            place, colour = polar(off_deg, reach), _WORDS[ThreatLevel(grade)][1]
            if grade == ThreatLevel.SEARCHING:
                sketch.circle(place, 4, colour, outline=1.6)
                continue
            sketch.line([polar(off_deg, 8), place], faded(colour, 0.7), 1.0 if colour is CAUTION else 2.4)
            if grade == ThreatLevel.MISSILE:
                sketch.circle(place, 9, WARNING).pointer(polar(off_deg, reach - 7), off_deg + 180, 12, WHITE)
            else:
                sketch.diamond(place, 6, colour, outline=1.8 * (grade == ThreatLevel.TRACKING))
        sketch.attach(cleared(self._blips))


def _reach(range_m: float) -> int:
    return round(_INNER + (_RADIUS - _INNER) * (math.sqrt(min(range_m / _RIM_M, 1.0)) or 1.0))
