"""What the screens for controls call each thing that can be bound."""

from rotorwash.app.controls.axes import Duty
from rotorwash.app.controls.bindings import DIGITS, MEANINGS, Action, Meaning
from rotorwash.protocol.commands import Key

_FIRSTS: dict[str, tuple[Meaning, ...]] = {
    "Flying": (
        *Key,
        *(Action.CENTRE_TRIM, Action.FORCE_TRIM, Action.AUTO_HOVER, Action.AUTOPILOT),
        *(Action.THROTTLE, Action.MOUSE_FLYING),
    ),
    "Combat": (
        *(Action.FIRE, Action.PREVIOUS_TARGET, Action.NEXT_TARGET, Action.PREVIOUS_WEAPON),
        *(Action.NEXT_WEAPON, Action.DISPENSE, Action.JETTISON, Action.DOOR_GUNS),
    ),
    "Work": (Action.WORK, Action.JOBS, Action.RELEASE),
    "Orders": (Action.ORDERS, Action.TOWER, *DIGITS),
    "Views": (
        *(Action.SWAP_VIEW, Action.SWAP_CAMERA, Action.SENSOR, Action.LOOK_DOWN, Action.FLYBY),
        *(Action.TARGET_CAMERA, Action.OVERLAY, Action.NIGHT_VISION, Action.HEAD_LEFT, Action.HEAD_RIGHT),
        *(Action.HEAD_UP, Action.HEAD_DOWN, Action.HEAD_CENTRE),
    ),
    "Map": (Action.ZOOM_IN, Action.ZOOM_OUT, Action.ZOOM_AUTO, Action.GRAPH),
}
GROUPS = _FIRSTS | {
    "Game": tuple(each for each in MEANINGS if not any(each in group for group in _FIRSTS.values()))
}

_LABELS: dict[Meaning, str] = {
    Action.THROTTLE: "Throttle on or off",
    Action.DISPENSE: "Flares and chaff",
    Action.DOOR_GUNS: "Door guns hold fire",
    Action.WORK: "Start or stop work",
    Action.JOBS: "Choose a job",
    Action.RELEASE: "Drop the load",
    Action.ORDERS: "Menu of orders",
    Action.TOWER: "Call the tower",
    Action.SWAP_VIEW: "3D or the map",
    Action.SWAP_CAMERA: "Cockpit or chase",
    Action.SENSOR: "Sensor's picture",
    Action.LOOK_DOWN: "View below",
    Action.FLYBY: "Fly-by camera",
    Action.OVERLAY: "HUD full, light, off",
    Action.HEAD_LEFT: "Look left",
    Action.HEAD_RIGHT: "Look right",
    Action.HEAD_UP: "Look up",
    Action.HEAD_DOWN: "Look down",
    Action.HEAD_CENTRE: "Look ahead",
    Action.ZOOM_AUTO: "Automatic zoom",
    Action.GRAPH: "Airfield graph",
    Action.SLOWER: "Time slower",
    Action.FASTER: "Time faster",
    Action.HELP: "List of keys",
    Action.PANEL: "Realism and failures",
    Action.LOADOUT: "Next loadout",
    Action.RELOAD: "Reload the mission",
    **{action: f"Order line {digit}" for digit, action in enumerate(DIGITS, 1)},
}
DUTIES = {
    Duty.PITCH: ("Pitch", "Push it forward, to put the nose down."),
    Duty.ROLL: ("Roll", "Move it to the right."),
    Duty.PEDALS: ("Pedals", "Press the right pedal, or twist or move it to the right."),
    Duty.LEVER: ("Lever", "Lower it before you begin, and now raise it or push it forward."),
    Duty.SPRUNG_LEVER: ("Sprung lever", "Move it the way that is to raise the lever."),
}
"""The name of each, and how to show the game its axis."""


def label_of(meaning: Meaning) -> str:
    return _LABELS.get(meaning, meaning.replace("_", " ").capitalize())
