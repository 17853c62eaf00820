"""Fills the debrief's template."""

import math
from typing import NamedTuple

import jinja2

from rotorwash.base.units import KNOT
from rotorwash.base.version import VERSION
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.events import Crashed, Event, Failed, MissionEnded, Refused
from rotorwash.readings import clock
from rotorwash.records import summary
from rotorwash.records.debrief.plots import plots
from rotorwash.records.debrief.track_map import track_map
from rotorwash.records.recording import Recording

_MOST_EVENTS = 600


class _Entry(NamedTuple):
    time: str
    text: str
    tone: str


def debrief_html(recording: Recording) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__.rpartition(".")[0], "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["percent"] = "{:.2f}%".format
    return templates.get_template("page.html").render(
        recording=recording,
        scenario=recording.scenario,
        mission=recording.scenario.mission.spec,
        verdict=summary.VERDICTS[recording.outcome],
        explanation=summary.explanation(recording),
        realism=summary.realism(recording),
        wind=_wind(recording),
        figures=summary.key_figures(recording),
        map=track_map(recording),
        plots=plots(recording) if recording.ticks else None,
        entries=_entries(recording),
        version=VERSION,
    )


def _wind(recording: Recording) -> str:
    # The first sample is from before the realism is set, which may switch the wind off.
    sample = min(1, len(recording.track.ticks) - 1)
    east_mps = recording.track.columns["steady_wind_east_mps"][sample, PLAYER]
    north_mps = recording.track.columns["steady_wind_north_mps"][sample, PLAYER]
    speed_kt = round(math.hypot(east_mps, north_mps) / KNOT)
    from_deg = round(math.degrees(math.atan2(-east_mps, -north_mps))) % 360
    return f"{speed_kt} kt from {from_deg:03}°" if speed_kt else "Calm"


def _entries(recording: Recording) -> list[_Entry]:
    player = recording.scenario.mission.spec.player
    entries = [_entry(event) for event in recording.events]
    if (left_out := len(entries) - _MOST_EVENTS) > 1:
        half = _MOST_EVENTS // 2
        entries[half:-half] = [_Entry("…", f"{left_out:,} more events are in events.jsonl", "quiet")]
    start = _Entry(clock(0), f"Started at {player.pad}" if player.pad else "Started in the air", "quiet")
    stop = _Entry(clock(recording.seconds), "Stopped before the mission was decided", "unfinished")
    return [start, *entries, *([stop] if recording.outcome == "unfinished" else [])]


def _entry(event: Event) -> _Entry:
    time = clock(event.time_s)
    match event:
        case MissionEnded():
            # Its reason heads the page, and after a crash is also the line before.
            return _Entry(time, summary.VERDICTS[event.outcome], event.outcome)
        case Crashed() | Failed():
            return _Entry(time, str(event), "failure")
    return _Entry(time, str(event), "quiet" if isinstance(event, Refused) else "")
