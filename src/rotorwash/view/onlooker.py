"""Shows frames for a program that flies by itself, and takes no keys."""

import math
from collections import defaultdict
from typing import ClassVar, NamedTuple

import numpy as np
from panda3d.core import GraphicsWindow
from PIL import Image

from rotorwash.base.errors import RotorwashError
from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.frame import Frame
from rotorwash.view.display import Display
from rotorwash.view.drawing.canvas import Canvas, move, reveal
from rotorwash.view.drawing.palette import ROUTE
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.preferences import Preferences, Quality
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scenes import Scene
from rotorwash.view.sight import Overlay, Sight
from rotorwash.view.stage import Stage

_UNDER_THE_HUD, _MARGIN = 35, 22.0


class Moment(NamedTuple):
    frame: Frame
    sight: Sight
    target_m: Vec3 | None


class Onlooker(Scene):
    """A process can have only one display, so all who draw share it. Each must `leave` it."""

    _open: ClassVar["Onlooker | None"] = None

    def __init__(self, display: Display) -> None:
        super().__init__(display)
        self._users = 0
        self._stage: Stage | None = None
        self._moment: Moment | None = None
        self._mark = _TargetMark(Canvas(display.output, _UNDER_THE_HUD))
        self.is_dismissed = False
        """Its window has been closed. Left to itself, Panda3D would end the program."""
        if isinstance(display.output, GraphicsWindow):
            display.output.close_request_event = "close-requested"
            display.base.accept("close-requested", setattr, [self, "is_dismissed", True])

    @classmethod
    def shared(cls, size: tuple[int, int], *, offscreen: bool) -> "Onlooker":
        cls._open = cls._open or cls(Display(size, offscreen=offscreen))
        if cls._open.display.offscreen != offscreen:
            raise RotorwashError("one process cannot draw both in a window and to arrays at once")
        cls._open._users += 1
        return cls._open

    def look(self, scenario: Scenario, moment: Moment, elapsed_s: float) -> Image.Image | None:
        """Returns the picture, unless it is shown in a window."""
        if not self._stage:
            preferences = Preferences(Quality.LOW if self.display.in_software else None)
            self._stage = Stage(self.display, scenario, defaultdict(str), preferences)
            self._stage.overlay = Overlay.LIGHT
        elif self._stage.scenario is not scenario:
            self._stage.recast(scenario)
        elif self._moment and moment.frame.tick < self._moment.frame.tick:
            self._stage.restart()
        self._moment = moment
        if not self.display.offscreen:
            self.play_frame(elapsed_s)
            return None
        # With no time passing, the picture is never softened for speed.
        self.change(0.0)
        return self.display.screenshot()

    def change(self, elapsed_s: float) -> None:
        if self._stage and self._moment:
            frame, sight, target_m = self._moment
            self._stage.follow(frame, (), elapsed_s)
            self._stage.show(frame, 1.0, elapsed_s, sight)
            self._mark.update(target_m, self._stage.viewpoint)

    def leave(self) -> None:
        self._users -= 1
        if not self._users:
            self.display.close()
            Onlooker._open = None


class _TargetMark:
    """A ring on a point in the air. While that is out of sight, an arrow at the edge points the way."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        ring = Sketch(halo=True).circle((0, 0), 15, ROUTE, outline=3.0).circle((0, 0), 3, ROUTE)
        self._ring = ring.attach(canvas.root)
        self._arrow = Sketch(halo=True).line([(-13, -7), (0, 9), (13, -7)], ROUTE, 4.0).attach(canvas.root)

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
