"""The one table of keys. A key is named for where it is on a US keyboard, whatever is printed on it."""

from collections.abc import Callable
from enum import StrEnum

from rotorwash.protocol.commands import Key


class Action(StrEnum):
    """What a key does, other than fly."""

    CENTRE_TRIM = "centre_trim"
    AUTOPILOT = "autopilot"
    AUTO_HOVER = "auto_hover"
    THROTTLE = "throttle"
    FORCE_TRIM = "force_trim"
    SWAP_VIEW = "swap_view"
    SWAP_CAMERA = "swap_camera"
    ZOOM_OUT = "zoom_out"
    ZOOM_IN = "zoom_in"
    ZOOM_AUTO = "zoom_auto"
    UNITS = "units"
    SLOWER = "slower"
    FASTER = "faster"
    PAUSE = "pause"
    HELP = "help"
    PANEL = "panel"
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    CONFIRM = "confirm"
    RESTART = "restart"
    QUIT = "quit"


# Each row is a line of the list that the game shows.
_TABLE: tuple[tuple[str, dict[str, Key | Action]], ...] = (
    ("Nose down, nose up", {"w": Key.NOSE_DOWN, "s": Key.NOSE_UP}),
    ("Bank left, right", {"a": Key.BANK_LEFT, "d": Key.BANK_RIGHT}),
    ("Yaw left, right", {"q": Key.YAW_LEFT, "e": Key.YAW_RIGHT}),
    ("Lever up, down", {"r": Key.LEVER_UP, "f": Key.LEVER_DOWN}),
    ("Centre the trim", {"space": Action.CENTRE_TRIM}),
    ("Auto hover on or off", {"h": Action.AUTO_HOVER}),
    ("Autopilot on or off", {"z": Action.AUTOPILOT}),
    ("Close or open the throttle", {"k": Action.THROTTLE}),
    ("Force trim, with a stick", {"t": Action.FORCE_TRIM}),
    ("Swap 3D and the map", {"tab": Action.SWAP_VIEW}),
    ("Swap cockpit and chase", {"c": Action.SWAP_CAMERA}),
    ("Zoom the map (or the wheel)", {"-": Action.ZOOM_OUT, "=": Action.ZOOM_IN}),
    ("Let the map zoom itself", {"0": Action.ZOOM_AUTO}),
    ("Knots and feet, or metric", {"u": Action.UNITS}),
    ("Time slower, faster", {",": Action.SLOWER, ".": Action.FASTER}),
    ("Pause", {"escape": Action.PAUSE, "p": Action.PAUSE}),
    ("Realism and failures", {"f2": Action.PANEL}),
    ("Choose a line, or turn the page", {"arrow_up": Action.UP, "arrow_down": Action.DOWN}),
    ("Change it, or pick an aircraft", {"arrow_left": Action.LEFT, "arrow_right": Action.RIGHT}),
    ("These keys", {"f1": Action.HELP}),
    ("Start, go on, or begin again", {"enter": Action.CONFIRM}),
    ("Restart (twice in flight)", {"backspace": Action.RESTART}),
    ("Quit (twice in flight)", {"f10": Action.QUIT}),
)

BINDINGS = {position: meaning for _, keys in _TABLE for position, meaning in keys.items()}
WHEEL = {"wheel_up": Action.ZOOM_IN, "wheel_down": Action.ZOOM_OUT}
KEY_LIST = tuple(
    "".join(f"{{{meaning}}}" for meaning in dict.fromkeys(keys.values())) + words for words, keys in _TABLE
)
FLYING_KEY_LIST = KEY_LIST[:8]
_IDLE_IN_A_REPLAY = {
    *Key,
    *(Action.CENTRE_TRIM, Action.AUTO_HOVER, Action.AUTOPILOT, Action.THROTTLE, Action.FORCE_TRIM),
    *(Action.PANEL, Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT),
}
REPLAY_KEY_LIST = tuple(
    line
    for line, (_, keys) in zip(KEY_LIST, _TABLE, strict=True)
    if _IDLE_IN_A_REPLAY.isdisjoint(keys.values())
)
# A stick's trigger and its next buttons, or a gamepad's A, B, X and Y.
BUTTONS = (Action.FORCE_TRIM, Action.AUTO_HOVER, Action.CENTRE_TRIM, Action.SWAP_CAMERA)

_PRINTED = {"Escape": "Esc", "Arrow_up": "↑", "Arrow_down": "↓", "Arrow_left": "←", "Arrow_right": "→"}


def key_names(printed_on: Callable[[str], str] = str) -> dict[str, str]:
    """The name of the first key for each meaning. `printed_on` knows the player's own keyboard."""
    names = {
        str(meaning): printed_on(position).capitalize() for position, meaning in reversed(BINDINGS.items())
    }
    return {meaning: _PRINTED.get(name, name) for meaning, name in names.items()}
