"""The confirmation of the player's own kills: a banner in every view, and in 3D a cross on the place."""

from collections.abc import Sequence

from rotorwash.view.advice.cautions import Alert, alerts_for
from rotorwash.view.advice.chatter import Kill
from rotorwash.view.drawing.canvas import Canvas, Node, group, move, reveal
from rotorwash.view.drawing.palette import MOTION
from rotorwash.view.drawing.sketch import Sketch, polar
from rotorwash.view.drawing.text import KeyNames, literal
from rotorwash.view.hud.messages import Advice
from rotorwash.view.knowledge import Knowledge
from rotorwash.view.scene.optics.viewpoint import Viewpoint

_SHOWN_S, _CLOSES_S = 3.5, 0.25
_UNDER_CAUTIONS = 62.0


class KillMarks:
    def __init__(self, canvas: Canvas, banner: Node, keys: KeyNames) -> None:
        self._canvas, self._row = canvas, group(banner)
        self._banner = Advice(self._row, keys, 18)
        cross = Sketch(halo=True)
        # Its middle is open, to leave the fireball in view.
        for degrees in range(45, 360, 90):
            cross.line([polar(degrees, 36.0), polar(degrees, 50.0)], MOTION, 3.0)
        self._cross, self._is_shown = cross.attach(canvas.root), True

    def update(self, known: Knowledge, kills: Sequence[Kill], viewpoint: Viewpoint | None) -> None:
        time_s = known.frame.time_s
        fresh = [each for each in kills if 0.0 <= time_s - each.time_s < _SHOWN_S]
        was_shown, self._is_shown = self._is_shown, bool(fresh)
        if not fresh:
            if was_shown:
                self._banner.show(None)
                self._cross.hide()
            return
        last, title = fresh[-1], "KILL" if len(fresh) == 1 else f"{len(fresh)} KILLS"
        self._banner.show(Alert(title, literal(last.name), MOTION))
        move(self._row, 0.0, -_UNDER_CAUTIONS if alerts_for(known.now) else 0.0)
        reveal(self._cross, seen := viewpoint.project(last.place_m) if viewpoint else None)
        if seen:
            move(self._cross, seen[0] * self._canvas.half_height, seen[1] * self._canvas.half_height)
            self._cross.set_scale(max(1.0, 2.0 - (time_s - last.time_s) / _CLOSES_S))
