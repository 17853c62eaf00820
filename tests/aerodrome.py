"""A mission with traffic at Saint Elise, and frames with an aeroplane placed by hand."""

import dataclasses
import math

from posed import posed

from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.traffic import AeroplaneSeen, Scheduled, Traffic, TrafficPhase

_MISSION = """
format = 1
title = "Apron"
theatre = "tamarind"
time = "12:00"
briefing = "Watch."
traffic = { mode = "cycle", aircraft = 2 }
pads = [{ name = "Pad", x_m = 3200, y_m = -6900, radius_m = 15 }]
player = { aircraft = "uh-60a", pad = "Pad" }
route = { land_at = "Pad", waypoints = [WAYPOINTS] }
scenery = { wooded = 0, settled = 0, hedged = 0 }
"""


def saint_elise(folder, waypoints='{ name = "Out", x_m = 3200, y_m = -4000 }'):
    (path := folder / "apron.toml").write_text(_MISSION.replace("WAYPOINTS", waypoints), "utf-8")
    return load_scenario(str(path))


def on_runway(scenario, along_m, right_m=0.0):
    runway = scenario.traffic.field.runways[0]
    return runway.ends[0] + runway.way * along_m + runway.way.right * right_m


def over_runway(scenario, along_m, agl_m, right_m=0.0, **plane):
    """Given any of its fields, an airliner stands 500 m down the runway."""
    field = scenario.traffic.field
    heading_rad, at = field.runways[0].way.heading_rad, on_runway(scenario, 500.0)
    approach_m = tuple((*on_runway(scenario, each), field.level_m + 1.0) for each in (-900.0, -400.0, 350.0))
    marks_m = on_runway(scenario, 400.0), on_runway(scenario, 560.0, 40.0)
    flight = Scheduled("Alder 1", "narrow-body", "1", "07", "07", approach_m, *marks_m)
    seen = AeroplaneSeen(0, TrafficPhase.TAXI, *at, field.level_m, heading_rad, 0.0, 0.0, 0.0, 1.0)
    frame = posed(scenario, *on_runway(scenario, along_m, right_m), agl_m, math.degrees(heading_rad))
    return dataclasses.replace(
        frame, traffic=Traffic(field.id, (flight,), (seen._replace(**plane),) if plane else ())
    )
