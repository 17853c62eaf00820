"""The debrief's two lists: what happened, and what was said on the radio."""

from typing import NamedTuple

from rotorwash.content.missions.cast import Side
from rotorwash.protocol.combat import Casualty, ComponentDamaged, Destroyed, Fired, StoresChanged
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.events import Crashed, Event, Failed, MissionEnded, Refused
from rotorwash.protocol.objectives import ObjectiveChanged
from rotorwash.protocol.orders import Order, Radio, SetGroup
from rotorwash.protocol.scenery import StructureCollapsed
from rotorwash.protocol.traffic import RUNWAY_CALLS, Cleared, TrafficEvent
from rotorwash.protocol.work import (
    Alighted,
    Boarded,
    CrewDown,
    Died,
    Found,
    LoadDamaged,
    LoadHooked,
    LoadReleased,
    WorkChanged,
)
from rotorwash.readings import clock
from rotorwash.records.recording import Recording
from rotorwash.records.reports.summary import VERDICTS
from rotorwash.records.reports.tally import name_of

_MOST_ENTRIES, _MOST_TO_AEROPLANES = 600, 40
_TONES = {"open": "", "met": "success", "failed": "failure"}


class Entry(NamedTuple):
    time: str
    text: str
    tone: str
    speaker: str = ""


def happenings(recording: Recording) -> list[Entry]:
    """What tells the story. Single shots, hits and sightings are only counted."""
    player = recording.scenario.mission.spec.player
    told = [event for event in recording.events if not _call(event) and not isinstance(event, TrafficEvent)]
    entries = [entry for event in told if (entry := _entry(recording, event))]
    start = Entry(clock(0), f"Started at {player.pad}" if player.pad else "Started in the air", "quiet")
    ending = []
    if recording.outcome == "unfinished":
        ending.append(Entry(clock(recording.seconds), "Stopped before the mission was decided", "unfinished"))
    if lesser := len(told) - len(entries):
        left_out = "Shots, hits and other" if any(isinstance(each, Fired) for each in told) else "Other"
        ending.append(Entry("", f"{left_out} details in events.jsonl: {lesser:,}", "quiet"))
    return [start, *_shortened(entries), *ending]


def radio_log(recording: Recording) -> list[Entry]:
    """Of the calls to aeroplanes, only the latest that concern the runway are listed."""
    calls = [event for event in recording.events if isinstance(event, Cleared)]
    listed = set([each for each in calls if each.call in RUNWAY_CALLS][-_MOST_TO_AEROPLANES:])
    heard = (each for each in recording.events if not isinstance(each, Cleared) or each in listed)
    entries = _shortened([call for event in heard if (call := _call(event))])
    rest = len(calls) - len(listed)
    return entries + [Entry("", f"Other calls to aeroplanes in events.jsonl: {rest:,}", "quiet")] * bool(rest)


def _call(event: Event) -> Entry | None:
    match event:
        case Radio():
            tone = "failure" * (event.kind in ("refused", "stuck"))
            return Entry(clock(event.time_s), event.text, tone, event.callsign)
        case Cleared():
            station, _, words = event.text.partition(": ")
            return Entry(clock(event.time_s), words, "" if event.call == "go_around" else "quiet", station)
        case Refused(command=Order() | SetGroup()):
            return Entry(clock(event.time_s), str(event), "failure")
    return None


def _shortened(entries: list[Entry]) -> list[Entry]:
    if (left_out := len(entries) - _MOST_ENTRIES) > 1:
        half = _MOST_ENTRIES // 2
        entries[half:-half] = [Entry("…", f"{left_out:,} more events are in events.jsonl", "quiet")]
    return entries


def _entry(recording: Recording, event: Event) -> Entry | None:
    time, text, cast = clock(event.time_s), str(event), recording.scenario.cast
    match event:
        case MissionEnded():
            # Its reason heads the page, and after a crash is also the line before.
            return Entry(time, VERDICTS[event.outcome], event.outcome)
        case ObjectiveChanged():
            return Entry(time, text, _TONES[event.standing])
        case Destroyed():
            return Entry(time, text, "" if cast.entities[event.entity].side == Side.ENEMY else "failure")
        case StructureCollapsed() if any(each.structure == event.structure for each in cast.units):
            # It is told as destroyed.
            return None
        case StructureCollapsed() | Refused():
            return Entry(time, text, "quiet")
        case Died() | CrewDown() | LoadDamaged():
            return Entry(time, text, "failure")
        case Casualty() if event.entity < len(cast.flyers):
            return Entry(time, text, "failure") if cast.flyers[event.entity].side == Side.FRIENDLY else None
        case Found() | LoadHooked() | LoadReleased():
            return Entry(time, text, "")
        case Boarded() | Alighted():
            # A line each would bury the rest, and they have a table of their own.
            return None
        case WorkChanged() if event.stage in ("paused", "resumed"):
            return None
        case Crashed() | Failed() | WorkChanged() | ComponentDamaged() | StoresChanged():
            if cast.flyers[event.aircraft].side != Side.FRIENDLY:
                return None
            name = name_of(recording, event.aircraft)
            speaker = "" if event.aircraft == PLAYER or name in text else name
            return Entry(time, text, "failure" * isinstance(event, Crashed | Failed), speaker)
    is_own = getattr(event, "aircraft", None) == PLAYER and not hasattr(event, "entity")
    return Entry(time, text, "") if is_own else None
