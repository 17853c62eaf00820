"""Asks for the key or the button for one thing, and what to do if that is taken."""

import math
from functools import partial

from rotorwash.app.controls.bindings import Meaning
from rotorwash.app.controls.kits import Kit
from rotorwash.app.controls.labels import label_of
from rotorwash.app.controls.names import name_of
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.view.drawing.palette import CAUTION, MUTED, SETTING
from rotorwash.view.menus.controls import Button
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Gap, Text, Widget

# A stick has no button that is sure to be free for going back.
_WAITS_S = 8.0


class Rebinding(Screen):
    def __init__(self, shell: Shell, kit: Kit, meaning: Meaning) -> None:
        super().__init__(shell)
        self._kit, self._meaning, self._left_s = kit, meaning, _WAITS_S
        self._taken: str | None = None
        """The button that was pressed, while the player is asked what to do about it."""

    def page(self) -> Page:
        label = label_of(self._meaning)
        if self._taken:
            return Page(
                "That is taken", label, [Column(self._choices(self._taken), 620, "centre")], accent=CAUTION
            )
        kind = self._kit.kind
        wanted = "a key" if kind == "keyboard" else f"a button on {self.shell.controls.title_of(self._kit)}"
        more = " Hold LB or LT with it, if you like." if kind == "gamepad" else ""
        widgets = (
            Gap(),
            Text(f"Press {wanted}.{more}", SETTING, 22),
            Text(
                f"It has {self._had() or 'none'} now. This gives up in {math.ceil(self._left_s)} s.",
                MUTED,
            ),
            Gap(),
        )
        return Page("Controls", label, [Column(widgets, 620, "centre")], ("{pause_in_flight} Back",))

    def advance(self, elapsed_s: float) -> None:
        self._left_s -= 0.0 if self._taken else min(elapsed_s, 0.25)
        if self._left_s <= 0.0:
            self.back()

    def hear(self, kit: Kit, button: str) -> bool:
        if self._taken or kit is not self._kit or button not in kit.bindable:
            return False
        if button in kit.buttons:
            self._taken = button
        else:
            self._bind(button)
        return True

    def _had(self) -> str:
        return " and ".join(map(self._named, self._kit.buttons_for(self._meaning)))

    def _named(self, button: str) -> str:
        return name_of(self._kit, button, self.shell.printed_on)

    def _choices(self, button: str) -> list[Widget]:
        other, name, had = label_of(self._kit.buttons[button]), self._named(button), self._had()
        if self._kit.buttons[button] is self._meaning:
            answers = [Button("Keep it", self.back, is_main=True), Button("Leave it with none", self._unbind)]
        else:
            swap = Button(
                "Swap them", partial(self._bind, button, swap=True), f"{other} gets {had}", is_main=True
            )
            take = Button("Take it", partial(self._bind, button), f"{other} loses it", is_main=not had)
            answers = [*([swap] if had else []), take, Button("Go back", self.back)]
        return [Gap(), Text(f"{name} is already “{other}”.", size=22), Gap(), *answers]

    def _bind(self, button: str, swap: bool = False) -> None:
        self._kit.bind(button, self._meaning, swap)
        self._done()

    def _unbind(self) -> None:
        self._kit.unbind(self._meaning)
        self._done()

    def _done(self) -> None:
        self.back()
        self.shell.keep_controls()
