"""The one table of keys. A key is named for where it is on a US keyboard, whatever is printed on it."""

from collections.abc import Callable, Collection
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
    GRAPH = "graph"
    SLOWER = "slower"
    FASTER = "faster"
    PAUSE = "pause"
    HELP = "help"
    PANEL = "panel"
    UP = "up"
    DOWN = "down"
    LOADOUT = "loadout"
    LEFT = "left"
    RIGHT = "right"
    CONFIRM = "confirm"
    RESTART = "restart"
    QUIT = "quit"
    RELOAD = "reload"
    QUICK_SAVE = "quick_save"
    QUICK_LOAD = "quick_load"
    FIRE = "fire"
    PREVIOUS_TARGET = "previous_target"
    NEXT_TARGET = "next_target"
    PREVIOUS_WEAPON = "previous_weapon"
    NEXT_WEAPON = "next_weapon"
    DISPENSE = "dispense"
    JETTISON = "jettison"
    DOOR_GUNS = "door_guns"
    SENSOR = "sensor"
    ORDERS = "orders"
    RADIO_LOG = "radio_log"
    TOWER = "tower"
    OBJECTIVES = "objectives"
    WORK = "work"
    JOBS = "jobs"
    RELEASE = "release"
    LOOK_DOWN = "look_down"
    HEAD_LEFT = "head_left"
    HEAD_RIGHT = "head_right"
    HEAD_UP = "head_up"
    HEAD_DOWN = "head_down"
    HEAD_CENTRE = "head_centre"
    FLYBY = "flyby"
    TARGET_CAMERA = "target_camera"
    OVERLAY = "overlay"
    NIGHT_VISION = "night_vision"
    ONE = "one"
    TWO = "two"
    THREE = "three"
    FOUR = "four"
    FIVE = "five"
    SIX = "six"
    SEVEN = "seven"
    EIGHT = "eight"
    NINE = "nine"


DIGITS = tuple(Action)[-9:]
IN_BATTLE = {
    Action.CONFIRM: Action.FIRE,
    Action.LEFT: Action.PREVIOUS_TARGET,
    Action.RIGHT: Action.NEXT_TARGET,
    Action.UP: Action.PREVIOUS_WEAPON,
    Action.DOWN: Action.NEXT_WEAPON,
}
"""The left hand flies, so the right hand's keys, which work the cards and the menu, also work the weapons."""


# Each row is a line of the list that the game shows.
_Table = tuple[tuple[str, dict[str, Key | Action]], ...]
_FLYING: _Table = (
    ("Nose down, nose up", {"w": Key.NOSE_DOWN, "s": Key.NOSE_UP}),
    ("Bank left, right", {"a": Key.BANK_LEFT, "d": Key.BANK_RIGHT}),
    ("Yaw left, right", {"q": Key.YAW_LEFT, "e": Key.YAW_RIGHT}),
    ("Lever up, down", {"r": Key.LEVER_UP, "f": Key.LEVER_DOWN}),
    ("Centre the trim", {"space": Action.CENTRE_TRIM}),
    ("Auto hover on or off", {"h": Action.AUTO_HOVER}),
    ("Autopilot on or off", {"z": Action.AUTOPILOT}),
    ("Close or open the throttle", {"k": Action.THROTTLE}),
    ("Force trim, with a stick", {"t": Action.FORCE_TRIM}),
)
_VIEWS: _Table = (
    ("Swap 3D and the map", {"tab": Action.SWAP_VIEW}),
    ("Swap cockpit and chase", {"c": Action.SWAP_CAMERA}),
    ("Fly-by camera", {"f6": Action.FLYBY}),
    ("Target camera", {"f7": Action.TARGET_CAMERA}),
    ("HUD full, light or off", {"f4": Action.OVERLAY}),
    ("Night vision on or off", {"'": Action.NIGHT_VISION}),
    ("Look left, right", {"[": Action.HEAD_LEFT, "]": Action.HEAD_RIGHT}),
    ("Look up, down", {"page_up": Action.HEAD_UP, "page_down": Action.HEAD_DOWN}),
    ("Look ahead again", {"\\": Action.HEAD_CENTRE}),
    ("Knots and feet, or metric", {"u": Action.UNITS}),
)
_MAP: _Table = (
    ("Zoom the map (or the wheel)", {"-": Action.ZOOM_OUT, "=": Action.ZOOM_IN}),
    ("Let the map zoom itself", {"0": Action.ZOOM_AUTO}),
    ("An airfield's graph, in 3D too", {"f3": Action.GRAPH}),
)
_GAME: _Table = (
    ("Time slower, faster", {",": Action.SLOWER, ".": Action.FASTER}),
    ("Pause", {"escape": Action.PAUSE, "p": Action.PAUSE}),
    ("Realism, failures, hover gate", {"f2": Action.PANEL}),
    ("Choose a line, or turn the page", {"arrow_up": Action.UP, "arrow_down": Action.DOWN}),
    ("Change it, or pick an aircraft", {"arrow_left": Action.LEFT, "arrow_right": Action.RIGHT}),
    ("These keys", {"f1": Action.HELP}),
    ("Start, go on, or begin again", {"enter": Action.CONFIRM}),
    ("Restart (twice in flight)", {"backspace": Action.RESTART}),
    ("Quit (twice in flight)", {"f10": Action.QUIT}),
    ("Reload the mission's file", {"f5": Action.RELOAD}),
    ("Quick save, quick load", {"f8": Action.QUICK_SAVE, "f9": Action.QUICK_LOAD}),
)
_BATTLE_KEYS: dict[str, Key | Action] = {
    "/": Action.DISPENSE,
    "j": Action.JETTISON,
    "i": Action.DOOR_GUNS,
    "n": Action.LOADOUT,
    "v": Action.SENSOR,
    "o": Action.ORDERS,
    "l": Action.RADIO_LOG,
    "m": Action.OBJECTIVES,
    ";": Action.TOWER,
    **{str(digit): action for digit, action in enumerate(DIGITS, 1)},
}
_WORK_KEYS: dict[str, Key | Action] = {
    "g": Action.WORK,
    "y": Action.JOBS,
    "x": Action.RELEASE,
    "b": Action.LOOK_DOWN,
}
WORK_KEY_LIST = (
    "{work}Start the job on offer, or stop",
    "{jobs}Choose another job",
    "{look_down}The view below, and back",
    "{release}Drop the load, if held",
)
COMBAT_KEY_LIST = (
    "{previous_target}{next_target}Previous, next target",
    "{previous_weapon}{next_weapon}Previous, next weapon",
    "{fire}Fire. Hold it for a gun",
    "{dispense}Flares and chaff",
    "{sensor}The sensor's picture",
    "{jettison}Jettison, if held for a second",
    "{door_guns}Door gunners hold fire, or not",
    "{loadout}Next loadout, before a flight",
)
COMMAND_KEY_LIST = (
    "{orders}The menu of orders",
    "{one} to {nine}Who, then what",
    "{one}{one}Flight, attack my target",
    "{objectives}Objectives",
    "{radio_log}Radio log",
    "{tower}Call the tower",
)
MOUSE_LIST = (
    "Click a contact to make it the target",
    "Right-click for orders to that place",
    "Drag to pan, and {zoom_auto} to come back",
    "Shift-click for the place as TOML",
)

BINDINGS = (
    {position: meaning for _, keys in _FLYING + _VIEWS + _MAP + _GAME for position, meaning in keys.items()}
    | _BATTLE_KEYS
    | _WORK_KEYS
)


def _lines(table: _Table, without: Collection[Action] = ()) -> tuple[str, ...]:
    return tuple(
        "".join(f"{{{meaning}}}" for meaning in dict.fromkeys(keys.values())) + words
        for words, keys in table
        if not any(meaning in without for meaning in keys.values())
    )


FLYING_KEY_LIST, VIEW_KEY_LIST, MAP_KEY_LIST, GAME_KEY_LIST = map(_lines, (_FLYING, _VIEWS, _MAP, _GAME))
REPLAY_KEY_LIST = _lines(_GAME, without=(Action.PANEL, Action.RELOAD, Action.LEFT, Action.QUICK_SAVE))
# By SDL's numbers, from 0. The first four are a stick's trigger and its next buttons, or A, B, X and Y.
_FLYING_BUTTONS = dict(
    enumerate((Action.FORCE_TRIM, Action.AUTO_HOVER, Action.CENTRE_TRIM, Action.SWAP_CAMERA))
)
STICK_BUTTONS = _FLYING_BUTTONS | {
    4: Action.FORCE_TRIM,
    5: Action.DISPENSE,
    6: Action.SENSOR,
    7: Action.NEXT_TARGET,
    8: Action.NEXT_WEAPON,
    9: Action.JETTISON,
    10: Action.WORK,
    11: Action.LOOK_DOWN,
}
ARMED_STICK_BUTTONS = STICK_BUTTONS | {0: Action.FIRE}
HAT = {(-1, 0): Action.LEFT, (1, 0): Action.RIGHT, (0, 1): Action.UP, (0, -1): Action.DOWN}
ARMED_PAD_BUTTONS = _FLYING_BUTTONS | {
    4: Action.JETTISON,
    6: Action.ORDERS,
    7: Action.SWAP_VIEW,
    8: Action.SENSOR,
    9: Action.DISPENSE,
    10: Action.FIRE,
    11: Action.UP,
    12: Action.DOWN,
    13: Action.LEFT,
    14: Action.RIGHT,
}
PAD_BUTTONS = ARMED_PAD_BUTTONS | {8: Action.LOOK_DOWN, 10: Action.WORK}

_PRINTED = {
    "Escape": "Esc",
    "Arrow_up": "↑",
    "Arrow_down": "↓",
    "Arrow_left": "←",
    "Arrow_right": "→",
    "Page_up": "PgUp",
    "Page_down": "PgDn",
}


def key_names(printed_on: Callable[[str], str] = str) -> dict[str, str]:
    """The name of the first key for each meaning. `printed_on` knows the player's own keyboard."""
    names = {
        str(meaning): printed_on(position).capitalize() for position, meaning in reversed(BINDINGS.items())
    }
    names |= {str(action): names[key] for key, action in IN_BATTLE.items()}
    return {meaning: _PRINTED.get(name, name) for meaning, name in names.items()}
