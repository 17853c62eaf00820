"""Marks of the player's own hand: the crosshair that picks a place, and the frame in which a mouse flies."""

from rotorwash.view.drawing.canvas import Canvas, group, move, reveal
from rotorwash.view.drawing.palette import INK, SETTING, WHITE
from rotorwash.view.drawing.sketch import Point, Sketch, polar
from rotorwash.view.hud.messages import Badge

MOUSE_REACH = 0.6
"""The share of half the window's height at which the mouse gives the whole cyclic."""
MOUSE_CATCH = 0.15
"""The share of that within which it takes hold."""


class Pointers:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas, middle = canvas, canvas.anchored(0, 0)
        cross = Sketch()
        for colour, pen in ((WHITE, 5.5), (INK, 2.2)):
            cross.circle((0, 0), 13, colour, outline=pen)
            for degrees in range(0, 360, 90):
                cross.line([polar(degrees, 6), polar(degrees, 24)], colour, pen)
        self._crosshair, self._mouse = cross.attach(middle), group(middle)
        frame = Sketch(halo=True).brackets((0, 0), 1.0, 1.0, 0.08, WHITE, 2.4)
        self._frame = frame.brackets((0, 0), MOUSE_CATCH, MOUSE_CATCH, 0.04, SETTING, 2.4).attach(self._mouse)
        self._words = Badge(group(self._mouse, 0, -62), 15)
        self._words.set("Bring the mouse to the middle to fly")
        self._is_idle = False
        self.show(None, None)

    def show(self, crosshair: Point | None, mouse_has_hold: bool | None) -> None:
        """`crosshair` runs from −1 to 1 each way. `mouse_has_hold` is None unless the mouse is to fly."""
        was_idle, self._is_idle = self._is_idle, crosshair is None and mouse_has_hold is None
        if was_idle and self._is_idle:
            return
        reveal(self._crosshair, crosshair)
        if crosshair:
            move(self._crosshair, *self._canvas.place_of(*crosshair))
        reveal(self._mouse, mouse_has_hold is not None)
        if mouse_has_hold is not None:
            self._frame.set_scale(MOUSE_REACH * self._canvas.half_height)
            reveal(self._words.node, not mouse_has_hold)
