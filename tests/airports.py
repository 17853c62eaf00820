"""Runs an airfield's traffic alone, and checks all that must hold of it."""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

import numpy as np

from rotorwash.base.units import TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.content.airfields.alone import on_a_plain
from rotorwash.content.airfields.aptdat import import_airport
from rotorwash.content.airfields.flat import Xy, crossing, gap_m, toward
from rotorwash.content.airfields.traffic import TrafficSpec, operation_of
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.content.theatres.ground import build_ground
from rotorwash.content.theatres.theatre import Theatre
from rotorwash.protocol.traffic import Cleared, TrafficPhase, TripEnded
from rotorwash.sim.airfield.airport import Airport

USING = (TrafficPhase.LINEUP_AND_WAIT, TrafficPhase.TAKEOFF_ROLL, TrafficPhase.TOUCHDOWN)
ROW_TICKS = 2 * TICKS_PER_DECISION


def open_airport(theatre: Theatre, wind_from_deg: float = 90.0, seed: int = 1, **settings) -> Airport:
    """In a wind of 4 m/s, over the bare ground."""
    operation = operation_of(TrafficSpec(**{"mode": "cycle"} | settings), theatre, load_catalogue())
    return Airport(operation, build_ground(theatre), toward(math.radians(wind_from_deg)) * -4.0, seed)


def from_file(path: Path, icao: str | None = None) -> Theatre:
    return on_a_plain(import_airport(path, icao), path)


@dataclass
class Watched:
    trips: list[int]
    calls: Counter = field(default_factory=Counter)
    least_gap_m: float = math.inf
    """Between discs that hold two aeroplanes, wherever they are within 20 m in height."""
    least_air_gap_m: float = math.inf
    slip_deg: float = 0.0
    line_up_deg: float = 0.0
    turn_degps: float = 0.0
    jump_m: float = 0.0
    """The most by which a move differs from what the speed accounts for."""
    shared_runways: int = 0
    longest_trip_gap_s: float = 0.0

    @property
    def faults(self) -> list[str]:
        checks = {
            "contact": self.least_gap_m > 0.0,
            "a near miss in the air": self.least_air_gap_m > 150.0,
            "two on a runway": not self.shared_runways,
            "sliding": self.slip_deg < 10.0,
            "a crooked line-up": self.line_up_deg < 1.0,
            "a jump": self.turn_degps <= 30.0 + 1e-6 and self.jump_m < 0.5,
            "an aeroplane with no trip": min(self.trips, default=0) > 0,
        }
        return [name for name, is_sound in checks.items() if not is_sound]


def watch(airport: Airport, seconds: float) -> Watched:
    state, field_, flights = airport.new_state(), airport.field, airport.flights
    found, last, ended_s = Watched([0] * len(flights)), {}, [0.0] * len(flights)
    radii_m = np.array(
        [0.5 * max(each.trips[0].kind.span_m, each.trips[0].kind.length_m) for each in flights]
    )
    meeting = [
        [one is other or bool(crossing(*one.ends, *other.ends)) for other in field_.runways]
        for one in field_.runways
    ]
    for tick in range(TICKS_PER_DECISION, round(seconds * TICKS_PER_SECOND) + 1, TICKS_PER_DECISION):
        for event in airport.decide(state, tick):
            if isinstance(event, Cleared):
                found.calls[event.call] += 1
            elif isinstance(event, TripEnded):
                found.trips[event.aeroplane] += 1
                found.longest_trip_gap_s = max(
                    found.longest_trip_gap_s, event.time_s - ended_s[event.aeroplane]
                )
                ended_s[event.aeroplane] = event.time_s
        if tick % ROW_TICKS:
            continue
        poses = {n: each.pose for n, each in enumerate(state.aeroplanes) if each.pose}
        for number, pose in poses.items():
            if (before := last.get(number)) and before is not pose:
                _check_step(found, before, pose, flights[number].trips[0].end.way.heading_rad)
        last = poses
        if len(poses) > 1 and tick % (2 * ROW_TICKS) == 0:
            _check_gaps(found, poses, radii_m)
            on = [
                (index, pose.phase in USING)
                for pose in poses.values()
                if pose.height_m < 5.0 and pose.phase != TrafficPhase.PARKED
                for index in [
                    n
                    for n, each in enumerate(field_.runways)
                    if gap_m(*each.ends, Xy(pose.x_m, pose.y_m)) < 0.5 * each.width_m
                ][:1]
            ]
            found.shared_runways += any(
                a == b or (meeting[a][b] and first and second)
                for (a, first), (b, second) in combinations(on, 2)
            )
    found.longest_trip_gap_s = max([found.longest_trip_gap_s, *(seconds - each for each in ended_s)])
    return found


def _off_deg(first_rad: float, second_rad: float) -> float:
    return abs(math.degrees(math.remainder(first_rad - second_rad, math.tau)))


def _check_step(found: Watched, before, pose, runway_rad: float) -> None:
    east_m, north_m, step_s = pose.x_m - before.x_m, pose.y_m - before.y_m, ROW_TICKS / TICKS_PER_SECOND
    moved_m = math.hypot(east_m, north_m)
    found.jump_m = max(found.jump_m, abs(moved_m - 0.5 * (pose.speed_mps + before.speed_mps) * step_s))
    found.turn_degps = max(found.turn_degps, _off_deg(pose.heading_rad, before.heading_rad) / step_s)
    if moved_m > 0.01 and not pose.height_m and TrafficPhase.PUSHBACK not in (pose.phase, before.phase):
        found.slip_deg = max(
            found.slip_deg,
            *(_off_deg(each.heading_rad, math.atan2(east_m, north_m)) for each in (before, pose)),
        )
    if (before.phase, pose.phase) == (TrafficPhase.LINEUP_AND_WAIT, TrafficPhase.TAKEOFF_ROLL):
        found.line_up_deg = max(found.line_up_deg, _off_deg(before.heading_rad, runway_rad))


def _check_gaps(found: Watched, poses: dict, radii_m: np.ndarray) -> None:
    places_m, radii_m = (
        np.array([(each.x_m, each.y_m, each.height_m) for each in poses.values()]),
        radii_m[list(poses)],
    )
    apart_m = places_m[:, None] - places_m
    level_m = np.hypot(apart_m[..., 0], apart_m[..., 1]) + np.diag([np.inf] * len(poses))
    gaps_m = np.where(np.abs(apart_m[..., 2]) < 20.0, level_m - radii_m - radii_m[:, None], np.inf)
    found.least_gap_m = min(found.least_gap_m, gaps_m.min())
    if (is_up := places_m[:, 2] > 1.0).sum() > 1:
        found.least_air_gap_m = min(
            found.least_air_gap_m, np.hypot(level_m, apart_m[..., 2])[np.ix_(is_up, is_up)].min()
        )
