"""An airfield's traffic by itself, with no helicopter: its run, and its `track.csv` and `events.jsonl`."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

import msgspec

from rotorwash.base.files import replacing
from rotorwash.base.units import TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.content.theatres.ground import Ground
from rotorwash.protocol.traffic import AeroplaneSeen, TrafficEvent
from rotorwash.records.folder import EVENTS, TRACK
from rotorwash.records.reports.track_csv import HEADER, ROW_TICKS, aeroplane_row, time_cell
from rotorwash.sim.airfield.airport import Airport
from rotorwash.sim.state.traffic import NEVER, TrafficState

FILES = (TRACK, EVENTS)


def run_alone(
    airport: Airport,
    ground: Ground,
    seconds: float,
    folder: Path | None,
    on_minute: Callable[[int], None] = lambda _: None,
) -> tuple[float, list[TrafficEvent]]:
    """For so long, or until no aeroplane has a trip left. Returns how long it ran, and what happened."""
    state, events, tick = airport.new_state(), list[TrafficEvent](), 0
    with ExitStack() as files:
        track = folder and files.enter_context(
            files.enter_context(replacing(folder / TRACK)).open("w", encoding="utf-8", newline="")
        )
        rows = _Rows(airport, ground)
        if track:
            track.write(HEADER)
        while True:
            if tick % ROW_TICKS == 0:
                if track:
                    track.writelines(rows.at(state, tick))
                if tick + ROW_TICKS > seconds * TICKS_PER_SECOND or _is_over(state):
                    break
            tick += TICKS_PER_DECISION
            events += airport.decide(state, tick)
            if tick % (60 * TICKS_PER_SECOND) == 0:
                on_minute(tick // (60 * TICKS_PER_SECOND))
        if folder:
            files.enter_context(replacing(folder / EVENTS)).write_bytes(
                "".join(_line(airport, each) for each in events).encode()
            )
    return tick / TICKS_PER_SECOND, events


def _is_over(state: TrafficState) -> bool:
    return all(each.ready_tick == NEVER and each.pose == each.next_pose for each in state.aeroplanes)


def _line(airport: Airport, event: TrafficEvent) -> str:
    fields = {
        "time_s": round(event.time_s, 4),
        **msgspec.to_builtins(event),
        "id": airport.flights[event.aeroplane].callsign,
    }
    return json.dumps(fields) + "\n"


class _Rows:
    """Most aeroplanes stand still most of the time, so each one's last row is kept."""

    def __init__(self, airport: Airport, ground: Ground) -> None:
        self._airport, self._ground = airport, ground
        self._last: dict[int, tuple[object, str]] = {}

    def at(self, state: TrafficState, tick: int) -> Iterator[str]:
        time_s = time_cell(tick)
        for number, plane in enumerate(state.aeroplanes):
            if plane.pose:
                if self._last.get(number, (None,))[0] is not plane.pose:
                    self._last[number] = plane.pose, self._rest(self._airport.seen(state, number, tick))
                yield time_s + self._last[number][1]

    def _rest(self, seen: AeroplaneSeen) -> str:
        flight, level_m = self._airport.flights[seen.aeroplane], self._airport.field.level_m
        return aeroplane_row(
            seen, flight.callsign, flight.trips[0].kind.mass_kg, self._ground, level_m
        ).after_time()
