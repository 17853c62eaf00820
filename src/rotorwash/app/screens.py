"""What each card says."""

import math

from rotorwash.app.bindings import FLYING_KEY_LIST, KEY_LIST, REPLAY_KEY_LIST
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.frame import Caution, Frame
from rotorwash.protocol.realism import preset_name
from rotorwash.readings import Units, clock
from rotorwash.view.hud.cards import Card, Row
from rotorwash.view.hud.palette import CAUTION, MOTION, MUTED, SETTING, WARNING

_USUAL_COMPILE_S = 20.0
_AFTER_A_FLIGHT = ("{confirm} Fly again", "{left}{right} Aircraft", "{panel} Realism")
_STRANDED = Caution.NO_POWER | Caution.TAIL_ROTOR_LOST

KEYS = Card(
    "Paused",
    "Keys",
    keys=KEY_LIST,
    note="A tap moves the trim or the lever one small step, and holding moves it ever faster. "
    "Both stay where you leave them. In auto hover the lever keys step the height, and land from the "
    "lowest step; the yaw keys turn on the spot; nose and bank keys take over. A stick's trigger or a "
    "gamepad's A is force trim, and the next button is auto hover.",
    choices=("{help} Back",),
)
REPLAY_KEYS = KEYS._replace(keys=REPLAY_KEY_LIST, note="")
_LAYOUTS = {"tandem": "Tandem rotors", "coaxial": "Coaxial rotors", "intermeshing": "Intermeshing rotors"}


def paused(scenario: Scenario, replaying: bool) -> Card:
    panel = () if replaying else ("{panel} Realism",)
    choices = ("{pause} Go on", "{help} Keys", *panel, "{restart} Restart", "{quit} Quit")
    return Card(scenario.mission.spec.title, "Paused", choices=choices)


def briefing(scenario: Scenario, realism: int, units: Units, note: str = "", page: int = 0) -> Card:
    aircraft, fleet = scenario.aircraft, scenario.catalogue.ids("aircraft")
    layout = _LAYOUTS.get(aircraft.layout, "Main and tail rotor")
    about = f"{layout}, up to {units.mass.text(aircraft.mass.greatest_kg)} {{left}}{{right}}"
    number = f"Aircraft {fleet.index(scenario.aircraft_id) + 1} of {len(fleet)}"
    spec, plan = scenario.mission.spec, scenario.plan
    return Card(
        f"Briefing · {spec.player.callsign} · {spec.time:%H:%M}",
        spec.title,
        spec.briefing,
        facts=(
            ("Route", units.distance(plan.length_m)),
            ("Land at", plan.route[-1].name),
            ("Realism", (preset_name(realism) or "custom").capitalize()),
        ),
        rows=(Row(aircraft.name, about, MUTED, is_chosen=True, group=number),),
        note=note,
        keys=FLYING_KEY_LIST,
        choices=("{confirm} Fly", "{swap_view} 3D or map", "{panel} Realism", "{help} Keys", "{quit} Quit"),
        page=page,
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
    return Card(
        scenario.mission.spec.title,
        title,
        frame.reason[:1].upper() + frame.reason[1:],
        facts=(
            ("Time", clock(frame.time_s)),
            ("Waypoints", f"{now.waypoint + (frame.outcome == 'success')} of {len(scenario.plan.route)}"),
            ("Fuel left", units.mass.text(now.fuel_kg)),
        ),
        note=saved,
        choices=(*(("{confirm} Watch again",) if replaying else _AFTER_A_FLIGHT), "{quit} Quit"),
        accent=accent,
    )
