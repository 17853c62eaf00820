"""A flight's `track.csv`."""

import csv
import io
import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.protocol.frame import Phase
from rotorwash.protocol.traffic import AeroplaneSeen, TrafficPhase
from rotorwash.records.history.traffic import samples_of
from rotorwash.records.recording import Recording
from rotorwash.records.reports.tally import name_of

ROW_TICKS = TICKS_PER_SECOND // 5

_FORMULA_MARKS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


# A recording rounds the field's level.
_ALOFT_FROM_M = 0.001


class Row(NamedTuple):
    """The columns that follow `time_s`."""

    id: str
    role: str
    phase: str
    x_m: float
    y_m: float
    z_m: float
    agl_m: float
    heading_deg: float
    pitch_deg: float
    roll_deg: float
    speed_mps: float
    mass_kg: float
    alive: int

    def after_time(self) -> str:
        # Rounded first, so that 359.9996 is written as 0.
        heading_deg = round(self.heading_deg, 3) % 360.0
        return (
            f",{_cell(self.id)},{self.role},{self.phase},{self.x_m:z.3f},{self.y_m:z.3f},{self.z_m:z.3f},"
            f"{self.agl_m:z.3f},{heading_deg:.3f},{self.pitch_deg:z.3f},{self.roll_deg:z.3f},"
            f"{self.speed_mps:z.3f},{self.mass_kg:.2f},{self.alive:.0f}\n"
        )


HEADER = ",".join(("time_s", *Row._fields)) + "\n"


def time_cell(tick: int) -> str:
    return f"{tick / TICKS_PER_SECOND:.1f}"


def track_csv(recording: Recording) -> str:
    ticks = recording.track.ticks.tolist()
    by_sample: list[list[str]] = [[] for _ in ticks]
    for sample, row in chain(_helicopter_rows(recording), _aeroplane_rows(recording)):
        if ticks[sample] % ROW_TICKS == 0:
            by_sample[sample].append(time_cell(ticks[sample]) + row.after_time())
    return HEADER + "".join(chain.from_iterable(by_sample))


def _helicopter_rows(recording: Recording) -> Iterator[tuple[int, Row]]:
    phases = [each.name.lower() for each in Phase]
    for aircraft, flyer in enumerate(recording.scenario.cast.flyers):
        name, flown = name_of(recording, aircraft), recording.track.of(aircraft)
        columns = [
            *(flown[each] for each in ("phase", "x_m", "y_m", "z_m", "agl_m")),
            *(np.degrees(flown[each]) for each in ("heading_rad", "pitch_rad", "roll_rad")),
            *(flown[each] for each in ("ground_speed_mps", "mass_kg", "alive")),
        ]
        for sample, (phase, *figures) in enumerate(np.column_stack(columns).tolist()):
            yield sample, Row(name, flyer.role, phases[int(phase)], *figures)


def _aeroplane_rows(recording: Recording) -> Iterator[tuple[int, Row]]:
    if operation := recording.scenario.traffic:
        ground, level_m = recording.scenario.ground, operation.field.level_m
        for aeroplane, each in enumerate(recording.traffic.schedule):
            mass_kg = operation.kinds[each.type_id].mass_kg
            for sample, seen in samples_of(recording.traffic, aeroplane):
                yield sample, aeroplane_row(seen, each.callsign, mass_kg, ground, level_m)


def aeroplane_row(seen: AeroplaneSeen, callsign: str, mass_kg: float, ground: Ground, level_m: float) -> Row:
    is_aloft = seen.z_m > level_m + _ALOFT_FROM_M
    return Row(
        callsign,
        "traffic",
        TrafficPhase(seen.phase).name.lower(),
        seen.x_m,
        seen.y_m,
        seen.z_m,
        max(seen.z_m - height_at(ground, seen.x_m, seen.y_m), 0.0) if is_aloft else 0.0,
        math.degrees(seen.heading_rad),
        math.degrees(seen.pitch_rad),
        math.degrees(seen.roll_rad),
        seen.speed_mps,
        mass_kg,
        alive=1,
    )


@lru_cache(maxsize=256)
def _cell(name: str) -> str:
    text = io.StringIO()
    csv.writer(text).writerow([never_a_formula(name)])
    return text.getvalue().removesuffix("\r\n")


def never_a_formula(text: str) -> str:
    """A spreadsheet reads a cell that begins with an apostrophe as text."""
    return f"'{text}" if text.startswith(_FORMULA_MARKS) else text
