"""Shows frames for a program that flies by itself, and takes no keys."""

from collections import defaultdict
from typing import ClassVar, NamedTuple

from panda3d.core import GraphicsWindow
from PIL import Image

from rotorwash.base.errors import RotorwashError
from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.frame import Frame
from rotorwash.view.display import Display
from rotorwash.view.preferences import Preferences, Quality
from rotorwash.view.scenes import Scene
from rotorwash.view.sight import Overlay, Sight
from rotorwash.view.stage import Stage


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
            frame, sight, self._stage.target_m = self._moment
            self._stage.follow(frame, (), elapsed_s)
            self._stage.show(frame, 1.0, elapsed_s, sight)

    def leave(self) -> None:
        self._users -= 1
        if not self._users:
            self.display.close()
            Onlooker._open = None
