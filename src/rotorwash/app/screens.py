"""What each card says."""

import math
from collections.abc import Sequence

from rotorwash.app.bindings import (
    COMBAT_KEY_LIST,
    COMMAND_KEY_LIST,
    FLYING_KEY_LIST,
    GAME_KEY_LIST,
    MAP_KEY_LIST,
    MOUSE_LIST,
    REPLAY_KEY_LIST,
    VIEW_KEY_LIST,
    WORK_KEY_LIST,
)
from rotorwash.app.debriefing import (
    armament,
    carried_entries,
    fittings,
    flight_entries,
    loss_entries,
    objective_entries,
)
from rotorwash.base.errors import InputError, RotorwashError
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.frame import Caution, Frame
from rotorwash.protocol.messages import PLAYER
from rotorwash.protocol.objectives import ObjectiveStatus
from rotorwash.protocol.realism import preset_name
from rotorwash.readings import Units, clock
from rotorwash.view.hud.cards import Card, Entry, Leaf, Row
from rotorwash.view.hud.chatter import Line
from rotorwash.view.hud.palette import CAUTION, MOTION, MUTED, SETTING, WARNING
from rotorwash.view.hud.text import literal
from rotorwash.view.knowledge import Knowledge

_USUAL_COMPILE_S = 20.0
_AFTER_A_FLIGHT = ("{confirm} Fly again", "{left}{right} Aircraft", "{panel} Realism")
_STRANDED = Caution.NO_POWER | Caution.TAIL_ROTOR_LOST
_MOST_FAULTS, _MOST_OBJECTIVES = 50, 14


_VIEWS = Leaf(
    "Views",
    (*VIEW_KEY_LIST, COMBAT_KEY_LIST[4], WORK_KEY_LIST[2]),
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
            "lowest step; the yaw keys turn on the spot; nose and bank keys take over. A stick's trigger or "
            "a gamepad's A is force trim, and the next button is auto hover.",
        ),
        _VIEWS,
        Leaf(
            "Combat",
            COMBAT_KEY_LIST,
            "In an armed aircraft a stick's trigger fires, as a gamepad's right shoulder does, and the hat "
            "picks targets and weapons.",
        ),
        Leaf(
            "Orders and work",
            (*COMMAND_KEY_LIST, *WORK_KEY_LIST),
            "In an unarmed aircraft a gamepad's right shoulder starts and stops work.",
        ),
        Leaf("Map", (*MAP_KEY_LIST, *MOUSE_LIST)),
        Leaf("Game", GAME_KEY_LIST),
    ),
    choices=("{up}{down} Turn the page", "{help} Back"),
)
REPLAY_KEYS = KEYS._replace(
    leaves=(
        Leaf("Replay", (*REPLAY_KEY_LIST, *COMMAND_KEY_LIST[3:5])),
        _VIEWS,
        Leaf("Map", (*MAP_KEY_LIST, *MOUSE_LIST[2:])),
    )
)
_LAYOUTS = {"tandem": "Tandem rotors", "coaxial": "Coaxial rotors", "intermeshing": "Intermeshing rotors"}


def paused(scenario: Scenario, replaying: bool) -> Card:
    panel = () if replaying else ("{panel} Realism",)
    choices = ("{pause} Go on", "{help} Keys", *panel, "{restart} Restart", "{quit} Quit")
    return Card(scenario.mission.spec.title, "Paused", choices=choices)


def briefing(
    scenario: Scenario,
    realism: int,
    units: Units,
    note: str = "",
    objectives: tuple[ObjectiveStatus, ...] = (),
) -> Card:
    aircraft, fleet = scenario.aircraft, scenario.catalogue.ids("aircraft")
    layout = _LAYOUTS.get(aircraft.layout, "Main and tail rotor")
    about = f"{layout}, up to {units.mass.text(aircraft.mass.greatest_kg)} {{left}}{{right}}"
    number = f"Aircraft {fleet.index(scenario.aircraft_id) + 1} of {len(fleet)}"
    spec, plan = scenario.mission.spec, scenario.plan
    rows = [Row(aircraft.name, about, MUTED, is_chosen=True, group=number)]
    player = scenario.cast.flyers[PLAYER]
    stores = armament(player)
    if stores or player.equipment.loadouts:
        rows.append(Row("Weapons", f"{literal(stores) or 'None'} {{loadout}}", MUTED, is_chosen=False))
    keys = (
        (*FLYING_KEY_LIST[:4], *COMBAT_KEY_LIST[:4]) if player.profile.pilots_stores else FLYING_KEY_LIST[:8]
    )
    if any(each.people or each.loads for each in scenario.objectives):
        carries = fittings(player, units)
        rows.append(Row("Carries", carries or "Nothing", MUTED if carries else CAUTION, is_chosen=False))
        keys = (*FLYING_KEY_LIST[:6], *WORK_KEY_LIST)
    return Card(
        f"Briefing · {spec.player.callsign} · {spec.time:%H:%M}",
        spec.title,
        spec.briefing,
        facts=(
            *([("Route", units.distance(plan.length_m))] if plan.length_m else []),
            ("Land at", plan.route[-1].name),
            ("Realism", (preset_name(realism) or "custom").capitalize()),
        ),
        rows=tuple(rows),
        note=note,
        keys=keys,
        choices=("{confirm} Fly", "{swap_view} 3D or map", "{panel} Realism", "{help} Keys", "{quit} Quit"),
        aside=(*objective_entries(objectives), *flight_entries(scenario.cast)),
    )


def objectives(scenario: Scenario, frame: Frame) -> Card:
    """The briefing again, beside how its objectives stand."""
    spec = scenario.mission.spec
    facts = (("Time left", clock(max(spec.time_limit_s - frame.time_s, 0.0))), ("Score", f"{frame.score:,}"))
    route = Entry(f"Fly the route, and land at {scenario.plan.route[-1].name}", "", CAUTION, "Objective")
    aside = objective_entries(frame.objectives, _MOST_OBJECTIVES) or (route,)
    return Card("Paused", spec.title, spec.briefing, facts, choices=("{objectives} Back",), aside=aside)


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


def faulty(error: RotorwashError) -> Card:
    faults = error.faults[:_MOST_FAULTS] if isinstance(error, InputError) else (error,)
    return Card(
        "Nothing has changed",
        "The mission was not reloaded",
        "\n\n".join(map(str, faults)),
        choices=("{reload} Try again", "{pause} Go on as it was"),
        accent=WARNING,
    )


def loading(card: Card, waited_s: float, compiling: bool) -> Card:
    """The same card while the flight is made ready. The compiler tells no progress, so the bar is a guess."""
    waited_s = math.floor(2.0 * waited_s) / 2.0
    words = (
        f"Compiling the flight model, on the first run only… {waited_s:.0f} s" if compiling else "Loading…"
    )
    return card._replace(choices=(words,), progress=1.0 - math.exp(-2.0 * waited_s / _USUAL_COMPILE_S))


def ending(scenario: Scenario, frame: Frame, units: Units, saved: str, replaying: bool) -> Card:
    now = frame.readout()
    title, accent = {
        "success": ("Mission complete", MOTION),
        "failure": ("Mission failed" if now.alive else "Crashed", WARNING),
        "unfinished": ("End of the recording", SETTING),
    }[frame.outcome]
    if frame.outcome == "failure" and now.alive and now.on_ground and now.cautions & _STRANDED:
        title, accent = "Down safely", CAUTION
    if not now.alive and frame.reason.casefold().startswith("shot down"):
        title = "Shot down"
    known, count = Knowledge(scenario.cast, frame), len(scenario.plan.route)
    results = [("Waypoints", f"{now.waypoint + (frame.outcome == 'success')} of {count}")]
    if frame.objectives:
        results = [("Score", f"{frame.score:,}")]
    if known:
        own = known.own(PLAYER)
        results.append(("Your kills", f"{own.kills}, with {own.shots:,} fired"))
    return Card(
        scenario.mission.spec.title,
        title,
        frame.reason[:1].upper() + frame.reason[1:],
        facts=(
            ("Time", clock(frame.time_s)),
            *results,
            ("Fuel left", units.mass.text(now.fuel_kg)),
        ),
        note=saved,
        choices=(*(("{confirm} Watch again",) if replaying else _AFTER_A_FLIGHT), "{quit} Quit"),
        accent=accent,
        aside=(
            *objective_entries(frame.objectives),
            *carried_entries(scenario.cast, frame.work, units),
            *(loss_entries(known) if known else ()),
        ),
    )
