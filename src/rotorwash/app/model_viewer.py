"""The scene of `rotorwash view`: the turntable with a caption, turned by the mouse and the keys."""

import logging
import time
from pathlib import Path

from panda3d.core import GraphicsWindow, KeyboardButton, MouseButton

from rotorwash.view.display import Display
from rotorwash.view.drawing.canvas import Canvas
from rotorwash.view.drawing.palette import MUTED
from rotorwash.view.drawing.text import Label
from rotorwash.view.scenes import Scene
from rotorwash.view.turntable.exhibit import Exhibit
from rotorwash.view.turntable.motion import Area
from rotorwash.view.turntable.turntable import Turntable

_log = logging.getLogger("rotorwash.view")

_KEYS = "Drag or arrows: orbit      Wheel or + −: zoom      R: reset      Esc: quit"
_ZOOMS = {"wheel_up": 1.15, "+": 1.15, "=": 1.15, "wheel_down": 1 / 1.15, "-": 1 / 1.15}
_KEY_RADPS, _DRAG_RAD = 1.3, 2.0
_SHORTEST_FRAME_S = 1.0 / 120.0


class Viewer(Scene):
    def __init__(self, display: Display, exhibit: Exhibit, title: str, detail: str) -> None:
        super().__init__(display)
        self.turntable = Turntable(display)
        self.turntable.area = Area(bottom=0.06, top=0.94)
        self.turntable.show(exhibit)
        self.is_done = False
        self._dragged_from: tuple[float, float] | None = None
        self._canvas = Canvas(display.output, 10)
        corner = self._canvas.anchored(-1.0, 1.0)
        Label(corner, (28.0, -36.0), 30.0, title, align="left", width=980.0)
        Label(corner, (28.0, -66.0), 16.0, detail, MUTED, "left", width=520.0)
        if isinstance(window := display.output, GraphicsWindow):
            Label(self._canvas.anchored(0.0, -1.0), (0.0, 16.0), 14.0, _KEYS, MUTED)
            self._listen(window)

    def change(self, elapsed_s: float) -> None:
        if not self.display.offscreen:
            self._steer(elapsed_s)
        self.turntable.advance(elapsed_s)
        self._canvas.fit()

    def _listen(self, window: GraphicsWindow) -> None:
        base, orbit = self.display.base, self.turntable.orbit
        window.close_request_event = "close-requested"
        for event in ("close-requested", "escape"):
            base.accept(event, setattr, [self, "is_done", True])
        for key, factor in _ZOOMS.items():
            for event in (key, f"{key}-repeat", f"shift-{key}"):
                base.accept(event, orbit.zoom, [factor])
        base.accept("r", orbit.reset)

    def _steer(self, elapsed_s: float) -> None:
        watcher, orbit, key = self.display.base.mouseWatcherNode, self.turntable.orbit, KeyboardButton
        right, left, up, down = map(watcher.is_button_down, (key.right(), key.left(), key.up(), key.down()))
        orbit.swing((right - left) * _KEY_RADPS * elapsed_s, (up - down) * _KEY_RADPS * elapsed_s)
        is_dragging = watcher.has_mouse() and watcher.is_button_down(MouseButton.one())
        place = (watcher.get_mouse_x(), watcher.get_mouse_y()) if is_dragging else None
        if place and (last := self._dragged_from):
            orbit.swing(_DRAG_RAD * (last[0] - place[0]), 0.5 * _DRAG_RAD * (last[1] - place[1]))
        self._dragged_from = place


def photograph(exhibit: Exhibit, title: str, detail: str, size_px: tuple[int, int], out: Path) -> None:
    with Display(size_px, offscreen=True) as display:
        Viewer(display, exhibit, title, detail).play_frame(0.0)
        display.save_screenshot(out)


def show(exhibit: Exhibit, title: str, detail: str, size_px: tuple[int, int]) -> None:
    """Returns when the window is closed."""
    with Display(size_px, title=f"Rotorwash: {title}") as display:
        viewer = Viewer(display, exhibit, title, detail)
        viewer.play_frame(0.0)
        _log.debug("ready")
        last_s = time.perf_counter()
        while not viewer.is_done:
            time.sleep(max(0.0, last_s + _SHORTEST_FRAME_S - time.perf_counter()))
            now_s = time.perf_counter()
            viewer.play_frame(now_s - last_s)
            last_s = now_s
