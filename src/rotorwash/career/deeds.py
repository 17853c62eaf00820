"""What each pilot of the flight did in a sortie, and what became of them, as its recording shows."""

from typing import Literal, NamedTuple, TypeGuard

import numpy as np

from rotorwash.base.vector import Vec3
from rotorwash.protocol.combat import Casualty
from rotorwash.protocol.events import Crashed
from rotorwash.protocol.work import Alighted, CrewDown, LoadReleased, PersonSeen
from rotorwash.records.history.battle import BattlePlayer
from rotorwash.records.history.work import WorkPlayer
from rotorwash.records.recording import Recording
from rotorwash.sim.flight.strikes import severity_mps

Fate = Literal["home", "picked up", "on the ground", "killed"]
"""`home` is with the aircraft, which is still whole."""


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
    cast, track = recording.scenario.cast, recording.track
    entities = BattlePlayer(recording.battle, track.ticks).at(recording.ticks).entities
    people = {
        each.person: each for each in WorkPlayer(recording.work, track.ticks).at(recording.ticks).people
    }
    lost = {each.aircraft for each in recording.events if isinstance(each, Crashed | CrewDown)}
    lost |= set(np.flatnonzero(track.columns["alive"][-1] == 0).tolist())
    deeds = []
    for index in cast.flight:
        flown, seat = track.of(index), _pilot_of(recording, index)
        is_aloft = (flown["on_ground"] == 0) & (flown["alive"] != 0)
        casualties = {each.text for each in recording.events if isinstance(each, Casualty)}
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
