"""Reads a window's keyboard and mouse, in order. Keys are named for their positions."""

from dataclasses import dataclass, field

from panda3d.core import ButtonThrower, GraphicsWindow

from rotorwash.app.controls.bindings import MENU_BUTTONS
from rotorwash.app.controls.kits import Kit, Touch
from rotorwash.app.controls.mouse import Gesture, Mouse
from rotorwash.view.display import Display


@dataclass
class Burst:
    """What was done to one field or screen. A click or a menu's key ends it, so a slow frame has several."""

    keys: list[Touch] = field(default_factory=list)
    letters: list[str] = field(default_factory=list)
    """As the player's own layout makes them."""
    gestures: list[Gesture] = field(default_factory=list)


class Inputs:
    def __init__(self, display: Display, keyboard: Kit) -> None:
        assert isinstance(display.output, GraphicsWindow)
        self._window, self._keyboard = display.output, keyboard
        self._layout = self._window.get_keyboard_map()
        self._down: set[str] = set()
        self._bursts = [Burst()]
        self._focused = False
        self.has_focus = True
        """A window that has never been told of the focus is taken to have it."""
        self.closed = False
        self.mouse = Mouse(display)
        base = display.base
        thrower = base.dataRoot.find("**/buttons0").node()
        assert isinstance(thrower, ButtonThrower)
        # Raw events name a key by its position, and ignore Shift and Caps Lock.
        thrower.set_raw_button_down_event("key-down")
        thrower.set_raw_button_up_event("key-up")
        thrower.set_keystroke_event("typed")
        base.accept("key-down", self._key, [True])
        base.accept("key-up", self._key, [False])
        base.accept("typed", self._type)
        self._window.close_request_event = "close-requested"
        base.accept("close-requested", self._close)
        base.finalizeExit = self._close  # type: ignore[method-assign]

    def printed_on(self, position: str) -> str:
        button = self._layout.get_mapped_button(position)
        return self._layout.get_mapped_button_label(position) or (button.name if button else position)

    def read(self) -> list[Burst]:
        """Those since the last call. It also sets `has_focus`."""
        properties = self._window.get_properties()
        focused = properties.get_foreground() and not properties.get_minimized()
        if focused != self._focused:
            self.has_focus = self._focused = focused
            # The layout may have been changed in another window.
            self._layout = self._window.get_keyboard_map()
            if not focused:
                self.mouse.let_go()
                self._down.clear()
        self._bursts[-1].gestures = self.mouse.read()
        bursts, self._bursts = self._bursts, [Burst()]
        return bursts

    def _burst(self) -> Burst:
        if self.mouse.has_clicked:
            self._bursts[-1].gestures = self.mouse.read()
            self._bursts.append(Burst())
        return self._bursts[-1]

    def _key(self, down: bool, position: str) -> None:
        # A key that is held repeats its press.
        if down != (position in self._down):
            self._down ^= {position}
            self._burst().keys.append(Touch(self._keyboard, position, down))
            if down and position in MENU_BUTTONS["keyboard"]:
                self._bursts.append(Burst())

    def _type(self, letter: str) -> None:
        self._burst().letters.append(letter)

    def _close(self) -> None:
        self.closed = True
