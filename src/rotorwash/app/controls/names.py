"""What prompts call each key and button."""

from collections.abc import Callable

from rotorwash.app.controls.axes import Duty
from rotorwash.app.controls.bindings import MEANINGS, MENU_BUTTONS, Meaning
from rotorwash.app.controls.kits import Kit, usual_kit
from rotorwash.protocol.commands import Key

PrintedOn = Callable[[str], str]
"""What the player's own keyboard has on the key at a position."""

UNBOUND = "none"

_WAYS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_KEYS = {
    **{f"arrow_{way}": sign for way, sign in _WAYS.items()},
    **{
        f"{side}{key}": f"{side.upper()} {name}"
        for side in "lr"
        for key, name in (("shift", "Shift"), ("control", "Ctrl"), ("alt", "Alt"))
    },
    "escape": "Esc",
    "page_up": "PgUp",
    "page_down": "PgDn",
    "caps_lock": "Caps",
}
_PAD_AXES = ("LS←", "LS→"), ("LS↑", "LS↓"), ("RS←", "RS→"), ("RS↑", "RS↓")
_ENDS = {
    Duty.PITCH: (Key.NOSE_UP, Key.NOSE_DOWN),
    Duty.ROLL: (Key.BANK_LEFT, Key.BANK_RIGHT),
    Duty.PEDALS: (Key.YAW_LEFT, Key.YAW_RIGHT),
    Duty.SPRUNG_LEVER: (Key.LEVER_DOWN, Key.LEVER_UP),
}


def name_of(kit: Kit, button: str, printed_on: PrintedOn = str) -> str:
    if kit.kind == "keyboard":
        # Every layout prints the digits on their keys, though some type them only with Shift.
        printed = printed_on(button) if len(button) == 1 and not button.isdigit() else button
        # The capital of ß is two letters.
        return _KEYS.get(button, printed if printed == "ß" else printed.capitalize())
    if kit.kind == "gamepad":
        return "+".join(
            _WAYS.get(each, each.capitalize() if len(each) > 2 else each.upper())
            for each in button.split("+")
        )
    part, _, which = button.partition("_")
    return f"{'Btn' if part == 'button' else part.capitalize()} {_WAYS.get(which, which)}"


def axis_name(kit: Kit, number: int) -> str:
    if kit.kind == "gamepad" and number <= len(_PAD_AXES):
        return f"{'Left' if number < 3 else 'Right'} stick {'←→' if number % 2 else '↑↓'}"
    return ("Sideways", "Up and down")[number != 1] if kit.kind == "mouse" else f"Axis {number}"


def key_names(
    printed_on: PrintedOn = str, keyboard: Kit | None = None, in_hand: Kit | None = None
) -> dict[str, str]:
    """A name for each meaning: its button on the device `in_hand` if it has one, and otherwise its key."""
    names = dict.fromkeys(map(str, MEANINGS), UNBOUND) | {"pause_in_flight": "Esc"}
    for kit in (keyboard or usual_kit("keyboard"), *([in_hand] if in_hand else [])):
        buttons: list[tuple[str, Meaning]] = [*reversed(kit.buttons.items()), *MENU_BUTTONS[kit.kind].items()]
        if kit.kind == "gamepad":
            names["pause_in_flight"] = "Start"
            for duty, axis in kit.axes.items():
                if duty in _ENDS and axis.axis <= len(_PAD_AXES):
                    ends = _PAD_AXES[axis.axis - 1][:: -1 if axis.inverted else 1]
                    names |= dict(zip(map(str, _ENDS[duty]), ends, strict=True))
        names |= {str(meaning): name_of(kit, button, printed_on) for button, meaning in buttons}
    return names
