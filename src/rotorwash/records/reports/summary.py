"""A flight in a few words, figures and places, for the terminal and the debrief alike."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

from rotorwash.base.units import FOOT, KNOT
from rotorwash.content.missions.cast import Side
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.events import RealismChanged, TouchedDown
from rotorwash.protocol.frame import Phase
from rotorwash.protocol.realism import PRESETS, Realism, described
from rotorwash.readings import AVIATION, clock
from rotorwash.records.recording import Recording
from rotorwash.records.reports.deliveries import Consigned
from rotorwash.records.reports.tally import Spot, name_of

VERDICTS = {"success": "Mission complete", "failure": "Mission failed", "unfinished": "Unfinished"}

_MOST_WAYPOINTS = 16
_MOVED_M = 50.0
_UNDER_WAY_MPS = 30.0 * KNOT


class KeyFigure(NamedTuple):
    label: str
    value: str
    unit: str
    note: str


class Place(NamedTuple):
    kind: Literal["pad", "waypoint", "aircraft", "wreck", "objective"]
    name: str
    x_m: float
    y_m: float


def realism_at_start(recording: Recording) -> int:
    """The track's first sample is from before the commands of tick 0, so this goes by the events."""
    changes = (each for each in recording.events if isinstance(each, RealismChanged) and each.tick == 0)
    return [PRESETS["standard"], *(each.switches for each in changes)][-1]


def realism(recording: Recording) -> str:
    is_changed = any(isinstance(each, RealismChanged) and each.tick > 0 for each in recording.events)
    return described(realism_at_start(recording)) + ("; changed in flight" if is_changed else "")


def explanation(recording: Recording) -> str:
    """A sentence that follows the verdict."""
    if recording.reason:
        return f"{recording.reason.removesuffix('.')}."
    if standings := [each.standing for each in recording.changes.objectives[-1][1]]:
        met = f"{standings.count('met')} of {len(standings)} objectives met"
        return f"Stopped at {clock(recording.seconds)}, with {met}."
    last = recording.track.columns
    goal = recording.scenario.plan.route[int(last["waypoint"][-1, PLAYER])]
    to_go = AVIATION.distance(float(last["waypoint_range_m"][-1, PLAYER]))
    return f"Stopped at {clock(recording.seconds)}, {to_go} from {goal.name}."


def key_figures(recording: Recording) -> list[KeyFigure]:
    """Of the player's aircraft, in the cockpit's units. One with no meaning in this flight is left out."""
    flown, scenario = recording.track.of(PLAYER), recording.scenario
    distance_m = np.hypot(np.diff(flown["x_m"]), np.diff(flown["y_m"])).sum()
    mean_speed_mps = distance_m / recording.seconds if recording.ticks else 0.0
    fuel_kg, time_limit_s = flown["fuel_kg"], scenario.mission.spec.time_limit_s
    # Only the falls count, as it may have been refuelled.
    burned_kg = np.maximum(fuel_kg[:-1] - fuel_kg[1:], 0.0).sum(dtype=np.float64)
    top_mps, top_w = flown["airspeed_mps"].max(), flown["power_w"].max()
    far, mass = AVIATION.far, AVIATION.mass._replace(step=1)
    figures = [
        KeyFigure("Time", clock(recording.seconds), "", f"limit {clock(time_limit_s)}"),
        KeyFigure("Distance", far.figure(distance_m), far.name, f"mean {mean_speed_mps / KNOT:.0f} kt"),
        KeyFigure("Top airspeed", f"{top_mps / KNOT:.0f}", "kt", f"{top_mps * 3.6:.0f} km/h"),
        KeyFigure("Peak torque", f"{100 * flown['torque'].max():.0f}", "%", f"{top_w / 1000:,.0f} kW"),
        KeyFigure("Fuel burned", mass.figure(burned_kg), mass.name, f"{mass.text(fuel_kg[-1])} left"),
    ]
    # A hover or a landing on the way is not a low pass.
    en_route = flown["agl_m"][(flown["phase"] == Phase.ENROUTE) & (flown["airspeed_mps"] > _UNDER_WAY_MPS)]
    # From the top of the first climb, or the lowest would only be where the take-off ended.
    if (sinking := np.flatnonzero(np.diff(en_route) <= 0.0)).size and flown["alive"][-1]:
        en_route = en_route[sinking[0] :]
        low_ft, usual_ft = en_route.min() / FOOT, np.median(en_route) / FOOT
        figures.append(KeyFigure("Lowest en route", f"{low_ft:,.0f}", "ft", f"median {usual_ft:,.0f}"))
    landings = (each for each in recording.events if isinstance(each, TouchedDown))
    if sinks_mps := [each.sink_mps for each in landings if each.aircraft == PLAYER]:
        is_forgiven = int(flown["realism"][-1]) & Realism.FORGIVING_LANDINGS
        limit = "forgiving" if is_forgiven else f"limit {scenario.aircraft.gear.sink_limit_mps:.2g} m/s"
        label = "Touchdown" if len(sinks_mps) == 1 else "Worst touchdown"
        figures.append(KeyFigure(label, f"{max(sinks_mps):.1f}", "m/s", limit))
    return figures


def places(recording: Recording) -> list[Place]:
    """What a map marks, in the order in which they deserve a label."""
    plan, flown = recording.scenario.plan, recording.track.of(PLAYER)
    x_m, y_m, goal = float(flown["x_m"][-1]), float(flown["y_m"][-1]), plan.route[-1]
    in_use = {(plan.start_x_m, plan.start_y_m), (goal.x_m, goal.y_m)}
    pads = [Place("pad", pad.name, pad.x_m, pad.y_m) for pad in plan.pads]
    marked = [pad for pad in pads if (pad.x_m, pad.y_m) in in_use]
    if not flown["alive"][-1]:
        marked.insert(0, Place("wreck", "Crash", x_m, y_m))
    elif recording.outcome != "success" and recording.ticks:
        marked.append(Place("aircraft", recording.scenario.mission.spec.player.callsign, x_m, y_m))
    columns = recording.track.columns
    for index, flyer in enumerate(recording.scenario.cast.flyers):
        if index != PLAYER and flyer.side == Side.FRIENDLY and not columns["alive"][-1, index]:
            place_m = (float(columns[axis][-1, index]) for axis in ("x_m", "y_m"))
            marked.append(Place("wreck", name_of(recording, index), *place_m))
    objectives = recording.changes.objectives[-1][1]
    taken = {(place.x_m, place.y_m) for place in marked}
    marked += (
        Place("objective", each.title, *each.place_m)
        for each in objectives
        if each.place_m and each.place_m not in taken
    )
    # Of a long route only some are marked, or they would hide the track.
    waypoints = plan.route[: -1 : math.ceil(len(plan.route) / _MOST_WAYPOINTS)]
    marked += (Place("waypoint", point.name, point.x_m, point.y_m) for point in waypoints)
    return marked + [pad for pad in pads if (pad.x_m, pad.y_m) not in in_use]


def tracked(recording: Recording) -> list[int]:
    """The aircraft that a map follows: the player's, and each other that went anywhere."""
    reach_m = np.hypot(*(np.ptp(recording.track.columns[axis], axis=0) for axis in ("x_m", "y_m")))
    return [index for index, each in enumerate(reach_m.tolist()) if index == PLAYER or each > _MOVED_M]


def extent(recording: Recording, spots: Iterable[Spot | Consigned] = ()) -> list[tuple[float, float]]:
    """The south-west and north-east corners of the route, of all that was flown, and of these spots."""
    columns, aircraft = recording.track.columns, tracked(recording)
    flown = np.column_stack([columns[axis][:, aircraft].ravel() for axis in ("x_m", "y_m")])
    others = [*recording.scenario.plan.points_m, *((spot.x_m, spot.y_m) for spot in spots)]
    others += (each.place_m for each in recording.changes.objectives[-1][1] if each.place_m)
    points = np.vstack([flown, others])
    return [(x_m, y_m) for x_m, y_m in (points.min(axis=0).tolist(), points.max(axis=0).tolist())]
