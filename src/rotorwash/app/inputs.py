"""Reads a window's keyboard as presses and releases of what the keys mean."""

from typing import NamedTuple

from panda3d.core import ButtonThrower, GraphicsWindow

from rotorwash.app.bindings import BINDINGS, Action, key_names
from rotorwash.app.mouse import Mouse
from rotorwash.protocol.commands import Key
from rotorwash.view.display import Display


class Stroke(NamedTuple):
    meaning: Key | Action
    down: bool


class Inputs:
    def __init__(self, display: Display) -> None:
        assert isinstance(display.output, GraphicsWindow)
        self._window = display.output
        self._down: set[str] = set()
        self._strokes: list[Stroke] = []
        self._letters: list[str] = []
        self._focused = False
        self.lost_focus = False
        self.closed = False
        self.mouse = Mouse(display)
        base = display.base
        # Raw events name a key by its position, and ignore Shift and Caps Lock.
        for position in BINDINGS:
            base.accept(f"raw-{position}", self._key, [position, True])
            base.accept(f"raw-{position}-up", self._key, [position, False])
        thrower = base.dataRoot.find("**/buttons0").node()
        assert isinstance(thrower, ButtonThrower)
        thrower.set_keystroke_event("typed")
        base.accept("typed", self._type)
        self._window.close_request_event = "close-requested"
        base.accept("close-requested", self._close)
        base.finalizeExit = self._close  # type: ignore[method-assign]

    def key_names(self) -> dict[str, str]:
        layout = self._window.get_keyboard_map()

        def printed_on(position: str) -> str:
            if len(position) > 1:
                return position
            button = layout.get_mapped_button(position)
            return layout.get_mapped_button_label(position) or (button.name if button else position)

        return key_names(printed_on)

    def read(self) -> list[Stroke]:
        """The strokes since the last call. It also sets `lost_focus`."""
        properties = self._window.get_properties()
        focused = properties.get_foreground() and not properties.get_minimized()
        self.lost_focus, self._focused = self._focused and not focused, focused
        if self.lost_focus:
            self.mouse.let_go()
            # Their releases will go to another window.
            for position in sorted(self._down):
                self._key(position, False)
        strokes = self._strokes.copy()
        self._strokes.clear()
        return strokes

    def typed(self) -> list[str]:
        """The letters since the last call, as the player's own layout makes them."""
        letters, self._letters = self._letters, []
        return letters

    def _key(self, position: str, down: bool) -> None:
        # A key that is held repeats its press.
        if down != (position in self._down):
            self._down ^= {position}
            self._strokes.append(Stroke(BINDINGS[position], down))

    def _type(self, letter: str) -> None:
        self._letters.append(letter)

    def _close(self) -> None:
        self.closed = True
