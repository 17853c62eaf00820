"""What each card says."""

import math
from itertools import pairwise

from rotorwash.app.bindings import FLYING_KEY_LIST, KEY_LIST
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.frame import Frame
from rotorwash.view.hud.cards import Card
from rotorwash.view.hud.palette import MOTION, SETTING, WARNING
from rotorwash.view.hud.units import Units, minutes

_USUAL_COMPILE_S = 20.0

KEYS = Card(
    "Paused",
    "Keys",
    keys=KEY_LIST,
    note="A tap moves the trim or the lever one small step, and holding moves it ever faster. "
    "Both stay where you leave them.",
    choices=("{help} Back",),
)
PAUSED = Card("", "Paused", choices=("{pause} Go on", "{help} Keys", "{restart} Restart", "{quit} Quit"))


def briefing(scenario: Scenario, units: Units) -> Card:
    spec, plan = scenario.mission.spec, scenario.plan
    points = [(plan.start_x_m, plan.start_y_m), *((each.x_m, each.y_m) for each in plan.route)]
    return Card(
        f"Briefing · {spec.player.callsign} · {spec.time:%H:%M}",
        spec.title,
        spec.briefing,
        facts=(
            ("Aircraft", scenario.aircraft.name),
            ("Route", units.distance(math.fsum(math.dist(*leg) for leg in pairwise(points)))),
            ("Land at", plan.route[-1].name),
        ),
        keys=FLYING_KEY_LIST,
        choices=("{confirm} Fly", "{swap_view} 3D or map", "{help} All keys", "{quit} Quit"),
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
    return Card(
        scenario.mission.spec.title,
        title,
        frame.reason[:1].upper() + frame.reason[1:],
        facts=(
            ("Time", minutes(frame.time_s)),
            ("Waypoints", f"{now.waypoint + (frame.outcome == 'success')} of {len(scenario.plan.route)}"),
            ("Fuel left", units.mass.text(now.fuel_kg)),
        ),
        note=saved,
        choices=("{confirm} Watch again" if replaying else "{confirm} Fly again", "{quit} Quit"),
        accent=accent,
    )
