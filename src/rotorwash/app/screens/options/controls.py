"""The bindings of one device at a time."""

from functools import partial

from rotorwash.app.controls.axes import Duty
from rotorwash.app.controls.bindings import Action, Meaning
from rotorwash.app.controls.kits import Kit
from rotorwash.app.controls.labels import DUTIES, GROUPS, label_of
from rotorwash.app.controls.names import UNBOUND, axis_name, name_of
from rotorwash.app.screens.options.rebinding import Rebinding
from rotorwash.app.screens.options.tuning import Tuning
from rotorwash.app.shell.dialogs import Question
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.view.drawing.palette import CAUTION, MUTED, SETTING
from rotorwash.view.menus.controls import Button
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Gap, Heading, Text, Widget
from rotorwash.view.turntable.motion import Area

_ABOUT = {
    "keyboard": "Keys are bound by their position. The arrows, Enter and Esc always work the menus.",
    "mouse": "Press {key} in flight. The pointer is then the cyclic, and the wheel the lever. A drag still "
    "looks round, and on the map the mouse clicks unless you press {key} there too.",
    "gamepad": "Hold LB or LT for two more sets of buttons. The pad, A and B always work the menus.",
    "stick": "The hat and buttons 1 and 2 always work the menus.",
}
_DUTIES = {"keyboard": (), "mouse": (Duty.PITCH, Duty.ROLL, Duty.PEDALS)}
_FIRST_COLUMN = 4


class ControlsScreen(Screen):
    exhibit_area = Area(0.02, 0.3, 0.08, 0.36)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._kit = shell.controls.keyboard

    def page(self) -> Page:
        controls, kit = self.shell.controls, self._kit
        kits = [controls.keyboard, controls.mouse, controls.gamepad, *controls.sticks]
        about = _ABOUT[kit.kind].format(key=self.shell.keys[Action.MOUSE_FLYING])
        left: list[Widget] = [Heading("Devices"), *map(self._device_row, kits)]
        if duties := _DUTIES.get(kit.kind, tuple(DUTIES)):
            left += Heading("Axes"), *map(self._axis_row, duties)
        left += Heading("This device"), Button("Reset to defaults", self._ask_to_reset)
        if kit.kind == "stick" and (twins := controls.twins_of(kit)):
            note = "If two sticks of one model have been taken for each other."
            left.append(Button("Swap with its twin", partial(self._swap, twins[0]), note=note))
        if kit.kind == "stick" and kit.places is None:
            left.append(Button("Forget it", self._ask_to_forget))
        columns = [Column((*left, Gap(6), Text(about, MUTED, 14), Gap(6)), 320)]
        if kit.bindable:
            groups = [[Heading(name), *map(self._button_row, meanings)] for name, meanings in GROUPS.items()]
            for part in (groups[:_FIRST_COLUMN], groups[_FIRST_COLUMN:]):
                columns.append(Column([row for group in part for row in group], 0))
        hints = ("{left}{right} Column", "{confirm} Change", "{pause} Back")
        return Page("Controls", controls.title_of(kit), columns, hints)

    def _device_row(self, kit: Kit) -> Button:
        is_away = kit.places is None and kit.kind in ("gamepad", "stick")
        state = "shown" if kit is self._kit else "unplugged" if is_away else ""
        colour = SETTING if kit is self._kit else MUTED
        return Button(self.shell.controls.title_of(kit), partial(self._show, kit), state, colour=colour)

    def _axis_row(self, duty: Duty) -> Button:
        axis = self._kit.axes.get(duty)
        return Button(
            DUTIES[duty][0],
            lambda: self.shell.push(Tuning(self.shell, self._kit, duty)),
            axis_name(self._kit, axis.axis) if axis else UNBOUND,
            colour=SETTING if axis else MUTED,
        )

    def _button_row(self, meaning: Meaning) -> Button:
        kit = self._kit
        names = [name_of(kit, each, self.shell.printed_on) for each in kit.buttons_for(meaning)]
        if meaning is Action.PAUSE:
            names += {"keyboard": ["Esc"], "gamepad": ["Start"]}.get(kit.kind, [])
        return Button(
            label_of(meaning),
            None if kit.places is None else lambda: self.shell.push(Rebinding(self.shell, kit, meaning)),
            ", ".join(names) or UNBOUND,
            colour=SETTING if names else CAUTION if kit.kind == "keyboard" else MUTED,
            note="Plug it in to change this." if kit.places is None else "",
        )

    def _show(self, kit: Kit) -> None:
        self._kit = kit

    def _ask_to_reset(self) -> None:
        def reset() -> None:
            self.shell.controls.reset(self._kit)
            self.shell.keep_controls()

        words = "All that you have changed on this device is lost. The other devices stay as they are."
        self.shell.push(Question(self.shell, f"Reset {self._kit.name}", words, "Reset it", reset))

    def _ask_to_forget(self) -> None:
        def forget() -> None:
            if self._kit.places is None:
                self.shell.controls.sticks.remove(self._kit)
            self._kit = self.shell.controls.keyboard
            self.shell.keep_controls()

        words = "Its bindings are lost. If it is plugged in again, it is taken for a new device."
        self.shell.push(Question(self.shell, f"Forget {self._kit.name}", words, "Forget it", forget))

    def _swap(self, twin: Kit) -> None:
        kit = self._kit
        kit.buttons, kit.axes, twin.buttons, twin.axes = twin.buttons, twin.axes, kit.buttons, kit.axes
        self.shell.keep_controls()
