"""What every screen has, and how keys and the mouse work its page."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rotorwash.app.controls.axes import Axes
from rotorwash.app.controls.bindings import Action
from rotorwash.app.controls.kits import Kit
from rotorwash.app.controls.mouse import Click, Gesture, Hover, Wheel
from rotorwash.protocol.commands import Key
from rotorwash.view.hud.cards import Card
from rotorwash.view.menus.controls import Field
from rotorwash.view.menus.page import Cursor, Layout, Page
from rotorwash.view.turntable.motion import Area

if TYPE_CHECKING:
    from rotorwash.app.shell.shell import Shell

_STEPS: dict[Key | Action, int] = {Action.UP: -1, Action.DOWN: 1, Action.LEFT: -1, Action.RIGHT: 1}


class Screen:
    """The shell keeps a stack of them. Only the top one is shown, and hears the keys."""

    fills_the_window = False
    """Then the hall is not drawn while it is on top."""
    exhibit_area = Area(0.34, 0.98, 0.1, 0.86)
    """Where in the window the hall's aircraft stands, clear of the columns."""

    def __init__(self, shell: "Shell") -> None:
        self.shell, self.cursor = shell, Cursor()

    def page(self) -> Page | None:
        """It is asked for in every frame, so it must be quick."""
        return None

    def card(self) -> Card | None:
        return None

    def enter(self) -> None:
        """It has come to the top, for the first time or again."""

    def leave(self) -> None:
        """It is no longer on top."""

    def close(self) -> None:
        """It has been taken off the stack."""

    def advance(self, elapsed_s: float) -> None:
        pass

    def back(self) -> None:
        self.shell.pop()

    def press(self, meaning: Key | Action) -> None:
        layout = self._layout()
        chosen = layout and layout.chosen
        match meaning:
            case Action.PAUSE:
                self.back()
            case Action.UP | Action.DOWN if layout:
                layout.move(_STEPS[meaning])
            case Action.LEFT | Action.RIGHT if layout and chosen:
                if not chosen.turn(_STEPS[meaning]):
                    layout.cross(_STEPS[meaning])
            case Action.CONFIRM if layout and isinstance(chosen, Field):
                layout.move(1)
            case Action.CONFIRM if chosen:
                chosen.confirm()

    def release(self, meaning: Key | Action) -> None:
        pass

    def hold_stick(self, axes: Axes | None, elapsed_s: float) -> None:
        """Where a stick or a gamepad stands in this frame, if there is one."""

    def hear(self, kit: Kit, button: str) -> bool:
        """Returns whether it took the button as it is, whatever that is bound to."""
        return False

    def field(self) -> Field | None:
        """The one that has the cursor."""
        layout = self._layout()
        return layout.chosen if layout and isinstance(layout.chosen, Field) else None

    def type(self, letter: str) -> bool:
        """Returns whether it took the letter, whose key then means nothing else."""
        if (field := self.field()) and (letter.isprintable() or letter == "\b"):
            field.type(letter)
            return True
        return False

    def point(self, gesture: Gesture) -> None:
        layout = self._layout()
        if not layout or not isinstance(gesture, Click | Hover | Wheel):
            self.point_behind(gesture)
            return
        x, y = self.shell.board.place_of(gesture.across, gesture.up)
        if isinstance(gesture, Wheel) and layout.scroll(x, y, -gesture.steps):
            return
        if found := layout.row_at(x, y):
            self.cursor.at, (left, top, width, height) = found
            if isinstance(gesture, Click) and gesture.button == "left" and layout.chosen:
                layout.chosen.click((x - left) / width, (top - y) / height)
        elif isinstance(gesture, Click) and self.shell.board.is_on_back(x, y):
            self.back()
        elif not layout.covers(x, y):
            self.point_behind(gesture)

    def point_behind(self, gesture: Gesture) -> None:
        """What the mouse does beside the columns."""

    def opens(self, screen: Callable[["Shell"], "Screen"]) -> Callable[[], None]:
        """For a button."""
        return lambda: self.shell.push(screen(self.shell))

    def _layout(self) -> Layout | None:
        return self.shell.board.lay_out(page, self.cursor) if (page := self.page()) else None
