"""Reads a window's mouse as gestures. Places run from −1 to 1 across the window and up it."""

import math
from typing import Literal, NamedTuple

from panda3d.core import GraphicsWindow

from rotorwash.base.scalar import within
from rotorwash.view.display import Display
from rotorwash.view.hud.pointers import MOUSE_REACH

Button = Literal["left", "right", "shift"]

_EVENTS: dict[str, Button] = {"mouse1": "left", "mouse3": "right", "shift-mouse1": "shift"}
# A hand that is also flying does not click quite still.
_DRAG_PX = 6.0


class Click(NamedTuple):
    across: float
    up: float
    button: Button = "left"


class Drag(NamedTuple):
    """How far it has moved since the last."""

    across: float
    up: float


class Hover(NamedTuple):
    """Where it has moved to, with no button held."""

    across: float
    up: float


class Wheel(NamedTuple):
    across: float
    up: float
    steps: int
    """Away from the player."""


Gesture = Click | Drag | Hover | Wheel


class Mouse:
    def __init__(self, display: Display) -> None:
        assert isinstance(display.output, GraphicsWindow)
        self._display, self._window = display, display.output
        self._gestures: list[Gesture] = []
        self._held_at_px: tuple[float, float] | None = None
        self._is_dragging, self._last_px = False, self._pointer_px()
        for event, steps in (("wheel_up", 1), ("wheel_down", -1)):
            display.base.accept(event, self._turn, [steps])
        for event, button in _EVENTS.items():
            display.base.accept(event, self._press, [button])
        display.base.accept("mouse1-up", self._release)

    @property
    def has_clicked(self) -> bool:
        """Since the last `read`."""
        return any(isinstance(each, Click) for each in self._gestures)

    def read(self) -> list[Gesture]:
        """Those since the last call."""
        self._follow()
        if (here := self._pointer_px()) != self._last_px and not self._held_at_px:
            self._gestures.insert(0, Hover(*self._place(here)))
        gestures, self._gestures, self._last_px = self._gestures, [], here
        return gestures

    def places(self) -> tuple[float, float] | None:
        """As a stick's axes: right and down from the middle. There are none while it is dragging."""
        if self._held_at_px and self._is_dragging:
            return None
        (x, y), (width, height) = self._pointer_px(), self._display.size
        reach = 0.5 * height * MOUSE_REACH
        return within((x - 0.5 * width) / reach, 1.0), within((y - 0.5 * height) / reach, 1.0)

    def let_go(self) -> None:
        self._held_at_px = None

    def _pointer_px(self) -> tuple[float, float]:
        pointer = self._window.get_pointer(0)
        return pointer.get_x(), pointer.get_y()

    def _place(self, place_px: tuple[float, float]) -> tuple[float, float]:
        width, height = self._display.size
        return 2.0 * place_px[0] / width - 1.0, 1.0 - 2.0 * place_px[1] / height

    def _click(self, place_px: tuple[float, float], button: Button) -> None:
        self._gestures.append(Click(*self._place(place_px), button))

    def _turn(self, steps: int) -> None:
        self._gestures.append(Wheel(*self._place(self._pointer_px()), steps))

    def _press(self, button: Button) -> None:
        if button == "left":
            self._held_at_px, self._is_dragging = self._pointer_px(), False
        else:
            self._click(self._pointer_px(), button)

    def _release(self) -> None:
        self._follow()
        if self._held_at_px and not self._is_dragging:
            self._click(self._held_at_px, "left")
        self._held_at_px = None

    def _follow(self) -> None:
        if not (before := self._held_at_px):
            return
        here, (width, height) = self._pointer_px(), self._display.size
        self._is_dragging |= math.dist(before, here) > _DRAG_PX
        if self._is_dragging and here != before:
            self._gestures.append(
                Drag(2.0 * (here[0] - before[0]) / width, 2.0 * (before[1] - here[1]) / height)
            )
            self._held_at_px = here
