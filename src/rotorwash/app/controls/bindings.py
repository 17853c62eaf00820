"""What can be bound, and the usual bindings. A key is named for where it is on a US keyboard."""

from enum import StrEnum

from rotorwash.protocol.commands import Key


class Action(StrEnum):
    """What a key does, other than fly."""

    CENTRE_TRIM = "centre_trim"
    AUTOPILOT = "autopilot"
    AUTO_HOVER = "auto_hover"
    THROTTLE = "throttle"
    FORCE_TRIM = "force_trim"
    MOUSE_FLYING = "mouse_flying"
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
ARROWS = (Action.UP, Action.DOWN, Action.LEFT, Action.RIGHT)

Meaning = Key | Action
MEANINGS: tuple[Meaning, ...] = (*Key, *(each for each in Action if each not in (*ARROWS, Action.CONFIRM)))
"""Those that can be bound."""


def _in_menus(arrows: str, confirm: str, back: str) -> dict[str, Meaning]:
    return {**{arrows + each: each for each in ARROWS}, confirm: Action.CONFIRM, back: Action.PAUSE}


MENU_BUTTONS = {
    "keyboard": _in_menus("arrow_", "enter", "escape"),
    "gamepad": _in_menus("", "a", "b"),
    "stick": _in_menus("hat_", "button_1", "button_2"),
}
"""They are fixed, so that no binding can make the menus unusable. In flight they mean what is bound."""
PAD_STICK_ARROWS = {f"ls_{each}": each for each in ARROWS}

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
    ("Fly with the mouse, or not", {"`": Action.MOUSE_FLYING}),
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
    ("Pause", {"p": Action.PAUSE}),
    ("Realism, failures, hover gate", {"f2": Action.PANEL}),
    ("These keys", {"f1": Action.HELP}),
    ("Restart (twice in flight)", {"backspace": Action.RESTART}),
    ("Quit (twice in flight)", {"f10": Action.QUIT}),
    ("Reload the mission's file", {"f5": Action.RELOAD}),
    ("Quick save, quick load", {"f8": Action.QUICK_SAVE, "f9": Action.QUICK_LOAD}),
)
# The left hand flies, so the weapons are under the right.
_BATTLE_KEYS: dict[str, Key | Action] = {
    "enter": Action.FIRE,
    "arrow_left": Action.PREVIOUS_TARGET,
    "arrow_right": Action.NEXT_TARGET,
    "arrow_up": Action.PREVIOUS_WEAPON,
    "arrow_down": Action.NEXT_WEAPON,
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


# A gamepad goes back in the menus with one button, and pauses a flight with another.
_IN_FLIGHT: dict[Meaning, str] = {Action.PAUSE: "pause_in_flight"}


def _lines(table: _Table) -> tuple[str, ...]:
    return tuple(
        "".join(f"{{{_IN_FLIGHT.get(meaning, meaning)}}}" for meaning in keys.values()) + words
        for words, keys in table
    )


FLYING_KEY_LIST, VIEW_KEY_LIST, MAP_KEY_LIST, GAME_KEY_LIST = map(_lines, (_FLYING, _VIEWS, _MAP, _GAME))


def key_lines(*firsts: Meaning) -> tuple[str, ...]:
    """The lines of the lists above that begin with these."""
    lines = (*FLYING_KEY_LIST, *GAME_KEY_LIST, *WORK_KEY_LIST, *COMBAT_KEY_LIST, *COMMAND_KEY_LIST)
    return tuple(next(line for line in lines if line.startswith(f"{{{each}}}")) for each in firsts)


STICK_BUTTONS: dict[str, Meaning] = {
    "button_1": Action.FIRE,
    "button_2": Action.AUTO_HOVER,
    "button_3": Action.CENTRE_TRIM,
    "button_4": Action.SWAP_CAMERA,
    "button_5": Action.FORCE_TRIM,
    "button_6": Action.DISPENSE,
    "button_7": Action.SENSOR,
    "hat_left": Action.PREVIOUS_TARGET,
    "hat_right": Action.NEXT_TARGET,
    "hat_up": Action.PREVIOUS_WEAPON,
    "hat_down": Action.NEXT_WEAPON,
    "button_8": Action.NEXT_TARGET,
    "button_9": Action.NEXT_WEAPON,
    "button_10": Action.JETTISON,
    "button_11": Action.WORK,
    "button_12": Action.LOOK_DOWN,
}
# Alone they fly and fight. With LB they are for the crew and for time, and with LT for the views.
_PAD = {
    "a": (Action.FORCE_TRIM, Action.WORK, Action.ZOOM_IN),
    "b": (Action.AUTO_HOVER, Action.RELEASE, Action.ZOOM_OUT),
    "x": (Action.CENTRE_TRIM, Action.JOBS, Action.ZOOM_AUTO),
    "y": (Action.SWAP_CAMERA, Action.LOOK_DOWN, Action.NIGHT_VISION),
    "rb": (Action.DISPENSE, Action.JETTISON, Action.OVERLAY),
    "rt": (Action.FIRE, Action.DOOR_GUNS, Action.TARGET_CAMERA),
    "ls": (Action.SWAP_VIEW, Action.OBJECTIVES, Action.FLYBY),
    "rs": (Action.SENSOR, Action.RADIO_LOG, Action.HEAD_CENTRE),
    "back": (Action.ORDERS, Action.TOWER, Action.HELP),
    "start": (None, Action.QUICK_SAVE, Action.QUICK_LOAD),
    "up": (Action.PREVIOUS_WEAPON, Action.AUTOPILOT, Action.HEAD_UP),
    "down": (Action.NEXT_WEAPON, Action.THROTTLE, Action.HEAD_DOWN),
    "left": (Action.PREVIOUS_TARGET, Action.SLOWER, Action.HEAD_LEFT),
    "right": (Action.NEXT_TARGET, Action.FASTER, Action.HEAD_RIGHT),
}
PAD_BUTTONS: dict[str, Meaning] = {
    layer + button: action
    for button, actions in _PAD.items()
    for layer, action in zip(("", "lb+", "lt+"), actions, strict=True)
    if action
}
