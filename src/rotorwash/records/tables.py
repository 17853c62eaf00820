"""A flight as plain text for other programs: `track.csv` and `events.jsonl`."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

import msgspec
import numpy as np
from numpy.typing import NDArray

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.missions.cast import Cargo, Person
from rotorwash.protocol.frame import Phase
from rotorwash.protocol.messages import NOBODY
from rotorwash.records.recording import Recording
from rotorwash.records.tally import name_of
from rotorwash.records.traffic_history import samples_of
from rotorwash.records.traffic_rows import row_after_time

ROW_TICKS = TICKS_PER_SECOND // 5

_NAMED = {"aircraft": "id", **{key: f"{key}_id" for key in ("entity", "by", "target", "speaker")}}
_FORMULA_MARKS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def track_csv(recording: Recording) -> str:
    track = recording.track
    on_time = track.ticks % ROW_TICKS == 0
    values = {name: column[on_time].ravel().astype(np.float64) for name, column in track.columns.items()}
    aircraft, samples = range(track.aircraft_count), int(on_time.sum())
    phase_names = [phase.name.lower() for phase in Phase]
    columns = {
        "time_s": _fixed(track.times_s[on_time].repeat(len(aircraft)), 1),
        "id": [never_a_formula(name_of(recording, each)) for each in aircraft] * samples,
        "role": [flyer.role for flyer in recording.scenario.cast.flyers] * samples,
        "phase": [phase_names[phase] for phase in values["phase"].astype(int).tolist()],
        "x_m": _fixed(values["x_m"], 3),
        "y_m": _fixed(values["y_m"], 3),
        "z_m": _fixed(values["z_m"], 3),
        "agl_m": _fixed(values["agl_m"], 3),
        # Rounded first, so that 359.9996 is written as 0.
        "heading_deg": _fixed(np.degrees(values["heading_rad"]).round(3) % 360.0, 3),
        "pitch_deg": _fixed(np.degrees(values["pitch_rad"]), 3),
        "roll_deg": _fixed(np.degrees(values["roll_rad"]), 3),
        "speed_mps": _fixed(values["ground_speed_mps"], 3),
        "mass_kg": _fixed(values["mass_kg"], 2),
        "alive": _fixed(values["alive"], 0),
    }
    text = io.StringIO()
    writer, rows = csv.writer(text, lineterminator="\n"), zip(*columns.values(), strict=True)
    writer.writerow(columns)
    traffic = _traffic_rows(recording)
    for sample in np.flatnonzero(on_time).tolist():
        writer.writerows(islice(rows, len(aircraft)))
        text.writelines(traffic[sample])
    return text.getvalue()


def _traffic_rows(recording: Recording) -> dict[int, list[str]]:
    """By sample."""
    rows: dict[int, list[str]] = defaultdict(list)
    if operation := recording.scenario.traffic:
        times_s, ground = _fixed(recording.track.times_s, 1), recording.scenario.ground
        for aeroplane, each in enumerate(recording.traffic.schedule):
            name, mass_kg = _as_a_cell(each.callsign), operation.kinds[each.type_id].mass_kg
            for sample, seen in samples_of(recording.traffic, aeroplane):
                rest = row_after_time(seen, name, mass_kg, ground, operation.field.level_m)
                rows[sample].append(times_s[sample] + rest)
    return rows


def _as_a_cell(name: str) -> str:
    text = io.StringIO()
    csv.writer(text).writerow([never_a_formula(name)])
    return text.getvalue().rstrip()


def events_jsonl(recording: Recording) -> str:
    scenario = recording.scenario
    start = {
        "time_s": 0.0,
        "event": "mission_started",
        "tick": 0,
        "mission": scenario.mission.id,
        "aircraft_type": scenario.aircraft_id,
        "seed": recording.seed,
        "text": f"Mission started: {scenario.mission.spec.title}",
    }
    lines = [start]
    carried: dict[str, Sequence[Person | Cargo]] = {
        "person": scenario.cast.people,
        "load": scenario.cast.cargo,
    }
    for event in recording.events:
        # By way of msgspec's JSON, which has null for a NaN in a refused command.
        fields = msgspec.json.decode(msgspec.json.encode(event))
        who = {
            named: None if fields[key] == NOBODY else name_of(recording, fields[key])
            for key, named in _NAMED.items()
            if isinstance(fields.get(key), int)
        }
        who |= {f"{key}_id": cast[fields[key]].name for key, cast in carried.items() if key in fields}
        if "aeroplane" in fields:
            who["id"] = recording.traffic.schedule[fields["aeroplane"]].callsign
        lines.append({"time_s": round(event.time_s, 4), **fields, **who, "text": str(event)})
    return "".join(json.dumps(line) + "\n" for line in lines)


def never_a_formula(text: str) -> str:
    """A spreadsheet reads a cell that begins with an apostrophe as text."""
    return f"'{text}" if text.startswith(_FORMULA_MARKS) else text


def _fixed(values: NDArray[np.float64], decimals: int) -> list[str]:
    return [f"{value:z.{decimals}f}" for value in values.tolist()]
