"""What each pilot of the flight did in a sortie, and what became of them, as its recording shows."""

from typing import Literal, NamedTuple, TypeGuard

import numpy as np

from rotorwash.base.vector import Vec3
from rotorwash.content.missions.cast import Side
from rotorwash.content.missions.places import distance_m
from rotorwash.protocol.combat import Casualty
from rotorwash.protocol.events import Crashed
from rotorwash.protocol.frame import Frame
from rotorwash.protocol.work import Alighted, CrewDown, LoadReleased, PersonSeen
from rotorwash.records.playback import last_frame
from rotorwash.records.recording import Recording
from rotorwash.sim.flight.strikes import severity_mps
from rotorwash.sim.instruments.reader import is_stranded

Fate = Literal["home", "picked up", "on the ground", "killed"]
"""`home` is with the aircraft, which is not lost."""

WALK_M = 1000.0
"""From this near to a base, a crew walks in and its aircraft is fetched."""


class Deeds(NamedTuple):
    fate: Fate = "home"
    succeeded: bool = False
    airborne_s: int = 0
    kills: int = 0
    rescued: int = 0
    loads: int = 0
    health: float = 1.0
    """Of the aircraft."""
    is_wounded: bool = False
    is_flight_whole: bool = False
    """There were wingmen, and no aircraft was lost."""


def deeds_of(recording: Recording) -> list[Deeds]:
    """For each aircraft of the flight, the player's first."""
    cast, track, frame = recording.scenario.cast, recording.track, last_frame(recording)
    entities, lost = frame.battle.entities, lost_aircraft(recording, frame)
    people = {each.person: each for each in frame.work.people}
    casualties = {each.text for each in recording.events if isinstance(each, Casualty)}
    deeds = []
    for index in cast.flight:
        flown, seat = track.of(index), _pilot_of(recording, index)
        is_aloft = (flown["on_ground"] == 0) & (flown["alive"] != 0)
        name, seen = cast.people[seat].name if seat >= 0 else "", people.get(seat)
        is_killed = f"{name} is killed" in casualties
        deeds.append(
            Deeds(
                "killed" if is_killed else _fate(recording, index, seen, lost),
                recording.outcome == "success",
                round(float(np.diff(track.times_s)[is_aloft[1:]].sum())),
                int(entities["kills"][index]) if len(entities) else 0,
                _rescued(recording, index),
                len({each.load for each in recording.events if _is_delivery(each, index)}),
                float(entities["health"][index]) if len(entities) else 1.0,
                f"{name} is wounded" in casualties or bool(seen and seen.health == "wounded"),
                len(cast.flight) > 1 and lost.isdisjoint(cast.flight),
            )
        )
    return deeds


def lost_aircraft(recording: Recording, frame: Frame) -> set[int]:
    """Those that were wrecked or abandoned, or forced down whole too far from a friendly pad."""
    pads_m = [(each.x_m, each.y_m) for each in recording.scenario.plan.pads if each.side is Side.FRIENDLY]
    lost = {each.aircraft for each in recording.events if isinstance(each, Crashed | CrewDown)}
    for aircraft in range(len(recording.scenario.cast.flyers)):
        now = frame.readout(aircraft)
        is_afield = all(distance_m((now.x_m, now.y_m), each) > WALK_M for each in pads_m)
        if not now.alive or (is_stranded(now) and is_afield):
            lost.add(aircraft)
    return lost


def _pilot_of(recording: Recording, aircraft: int) -> int:
    people = enumerate(recording.scenario.cast.people)
    return next((number for number, each in people if each.is_crew and each.aboard == aircraft), -1)


def _fate(recording: Recording, aircraft: int, seen: PersonSeen | None, lost: set[int]) -> Fate:
    if seen:
        is_carried = seen.aircraft >= 0 and seen.aircraft not in lost
        is_out = seen.where == "safe" or is_carried or bool(seen.delivered_to)
        return "killed" if seen.health == "killed" else "picked up" if is_out else "on the ground"
    if aircraft not in lost:
        return "home"
    return "killed" if _was_fatal(recording, aircraft) else "on the ground"


def _was_fatal(recording: Recording, aircraft: int) -> bool:
    """The sortie ended before the crew could get out, so this goes by the speed of the blow."""
    crashes = (each for each in recording.events if isinstance(each, Crashed) and each.aircraft == aircraft)
    if not (crash := next(crashes, None)):
        return False
    before, flown = (
        max(int(np.searchsorted(recording.track.ticks, crash.tick)) - 1, 0),
        recording.track.of(aircraft),
    )
    speed_mps = severity_mps(
        Vec3(*(float(flown[each][before]) for each in ("east_mps", "north_mps", "climb_mps")))
    )
    return speed_mps >= recording.scenario.cast.flyers[aircraft].equipment.cabin.fatal_crash_mps


def _rescued(recording: Recording, aircraft: int) -> int:
    """The wounded, the missing and downed crews. Other passengers were in no danger."""
    people = recording.scenario.cast.people
    brought = (each for each in recording.events if isinstance(each, Alighted) and each.aircraft == aircraft)
    return len(
        {
            each.person
            for each in brought
            if each.place and each.health != "killed"
            if each.health == "wounded" or people[each.person].is_missing or people[each.person].is_crew
        }
    )


def _is_delivery(event: object, aircraft: int) -> TypeGuard[LoadReleased]:
    return isinstance(event, LoadReleased) and event.aircraft == aircraft and bool(event.place)
