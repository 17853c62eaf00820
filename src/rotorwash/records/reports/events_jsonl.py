"""A flight's `events.jsonl`."""

import json
from collections.abc import Sequence

import msgspec

from rotorwash.content.missions.cast import Cargo, Person
from rotorwash.protocol.messages import NOBODY
from rotorwash.records.recording import Recording
from rotorwash.records.reports.tally import name_of

_NAMED = {"aircraft": "id", **{key: f"{key}_id" for key in ("entity", "by", "target", "speaker")}}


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
