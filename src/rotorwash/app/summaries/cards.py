"""What each card says."""

from collections.abc import Sequence

from rotorwash.app.controls.bindings import (
    COMBAT_KEY_LIST,
    COMMAND_KEY_LIST,
    FLYING_KEY_LIST,
    GAME_KEY_LIST,
    MAP_KEY_LIST,
    MOUSE_LIST,
    VIEW_KEY_LIST,
    WORK_KEY_LIST,
    Action,
    key_lines,
)
from rotorwash.app.summaries.results import objective_entries
from rotorwash.app.summaries.wording import capitalised, in_units
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.frame import Frame
from rotorwash.readings import Units, clock
from rotorwash.sim.instruments.reader import is_stranded
from rotorwash.view.advice.chatter import Line
from rotorwash.view.drawing.palette import CAUTION, MOTION, SETTING, WARNING, Colour
from rotorwash.view.hud.cards import Card, Leaf

_MOST_OBJECTIVES = 14


_VIEWS = Leaf(
    "Views",
    (*VIEW_KEY_LIST, *key_lines(Action.SENSOR, Action.LOOK_DOWN)),
    "Drag with the mouse to look round the cockpit. In the chase view the same keys and the mouse take the "
    "camera round the aircraft. A camera's key also leaves it.",
)
KEYS = Card(
    "Paused",
    "Keys",
    leaves=(
        Leaf(
            "Flying",
            FLYING_KEY_LIST,
            "A tap moves the trim or the lever one small step, and holding moves it ever faster. "
            "Both stay where you leave them. In auto hover the lever keys step the height, and land from the "
            "lowest step; the yaw keys turn on the spot; nose and bank keys take over. With a stick or "
            "the mouse, force trim makes its present place the trim.",
        ),
        _VIEWS,
        Leaf(
            "Combat",
            COMBAT_KEY_LIST,
            "Every key and button can be changed under Settings, Controls.",
        ),
        Leaf(
            "Orders and work",
            (*COMMAND_KEY_LIST, *WORK_KEY_LIST),
            "An order can be sent to any place on the map: click it, or move a cross there with the arrows.",
        ),
        Leaf("Map", (*MAP_KEY_LIST, *MOUSE_LIST)),
        Leaf("Game", GAME_KEY_LIST),
    ),
    choices=("{up}{down} Turn the page", "{help} Back"),
)
_TRANSPORT = (
    "{confirm}Pause or play",
    "{left}{right}Five seconds, or hold to scrub",
    "{up}{down}Last event, next event",
    "{slower}{faster}Slow motion, fast forward",
    "{restart}Back to the start",
    "{autopilot}Take the controls",
    "{pause}The menu, and all the events",
)
REPLAY_KEYS = KEYS._replace(
    leaves=(
        Leaf(
            "Replay",
            (*_TRANSPORT, *key_lines(Action.OBJECTIVES, Action.RADIO_LOG)),
            "Click or drag on the timeline to go to any moment.",
        ),
        _VIEWS,
        Leaf("Map", (*MAP_KEY_LIST, *MOUSE_LIST[2:])),
    )
)


def objectives(scenario: Scenario, frame: Frame, units: Units) -> Card:
    """The briefing again, beside how its objectives stand."""
    spec = scenario.mission.spec
    facts = (("Time left", clock(max(spec.time_limit_s - frame.time_s, 0.0))), ("Score", f"{frame.score:,}"))
    aside = objective_entries(scenario, frame.objectives, _MOST_OBJECTIVES)
    return Card(
        "Paused",
        spec.title,
        in_units(spec.briefing, units),
        facts,
        choices=("{objectives} Back",),
        aside=aside,
    )


def radio_log(log: Sequence[Line], overheard: Sequence[Line] = ()) -> Card:
    """The airfield's calls come after the flight's own, which they would bury if they were mixed."""
    own, tower = (
        "\n".join(f"{clock(line.time_s)}   {line.text}" for line in reversed(each))
        for each in (log, overheard)
    )
    body = (
        "\n\n".join(filter(None, (own, tower and f"Ground and tower\n{tower}")))
        or "Nothing has been said yet."
    )
    return Card("Paused · the latest first", "Radio log", body, choices=("{radio_log} Back",))


def ending(scenario: Scenario, frame: Frame, in_a_campaign: bool) -> Card:
    title, accent = verdict(scenario, frame)
    choices = ("{confirm} Debrief", "{restart} Fly again", "{quit} Quit")
    reason = capitalised(frame.reason)
    if is_a_failed_lesson(scenario, frame):
        choices = ("{confirm} Try again", "{pause} Debrief", "{quit} Quit")
    if in_a_campaign and frame.outcome == "failure":
        reason += "\n\nThe debrief makes this final, even the death of your own pilot."
    return Card(scenario.mission.spec.title, title, reason, choices=choices, accent=accent)


def is_a_failed_lesson(scenario: Scenario, frame: Frame) -> bool:
    return bool(scenario.steps) and frame.outcome == "failure"


def verdict(scenario: Scenario, frame: Frame) -> tuple[str, Colour]:
    now = frame.readout()
    if not now.alive and frame.reason.casefold().startswith("shot down"):
        return "Shot down", WARNING
    if frame.outcome == "failure" and now.alive and is_stranded(now):
        return "Down safely", CAUTION
    won, lost = ("Lesson passed", "Not passed") if scenario.steps else ("Mission complete", "Mission failed")
    return {
        "success": (won, MOTION),
        "failure": (lost if now.alive else "Crashed", WARNING),
        "unfinished": ("Broken off", SETTING),
    }[frame.outcome]
