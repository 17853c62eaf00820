"""The debrief's plots of height, speed and power against time."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.units import FOOT, KNOT
from rotorwash.content.theatres.ground import height_at
from rotorwash.maps.relief import round_up
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.events import Crashed, Failed, WaypointReached
from rotorwash.readings import clock
from rotorwash.records.debrief.drawing import Label, Room, polyline, room_for
from rotorwash.records.recording import Recording

Values = NDArray[np.float64]

_BUCKETS = 600
_TIME_STEPS_S = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)
_LONGEST_LABEL = 16
_GOVERNED_WITHIN = 0.05


class Line(NamedTuple):
    name: str
    style: str
    """Its class in the style sheet. A `terrain` is filled beneath."""
    points: str


class Graduation(NamedTuple):
    text: str
    at: float


class Plot(NamedTuple):
    title: str
    unit: str
    graduations: list[Graduation]
    lines: list[Line]


class Moment(NamedTuple):
    text: str
    at: float
    room: Room


class Plots(NamedTuple):
    plots: list[Plot]
    times: list[Graduation]
    moments: list[Moment]


def plots(recording: Recording) -> Plots:
    """The recording must last at least a tick."""
    flown, scenario = recording.track.of(PLAYER), recording.scenario
    across = 100 * recording.track.ticks / recording.ticks
    places_m = zip(flown["x_m"].tolist(), flown["y_m"].tolist(), strict=True)
    terrain_m = np.array([height_at(scenario.ground, x_m, y_m) for x_m, y_m in places_m])
    limit_w = np.full_like(across, scenario.aircraft.powerplant.transmission_limit_w)
    heights = {("Terrain", "terrain"): terrain_m, ("Aircraft", "flown"): terrain_m + flown["agl_m"]}
    speeds = {
        ("Over the ground", "other"): flown["ground_speed_mps"],
        ("Airspeed", "flown"): flown["airspeed_mps"],
    }
    powers = {("Transmission limit", "limit"): limit_w, ("Engines", "flown"): flown["power_w"]}
    # A governed rotor's speed is a flat line, and gets no plot.
    is_alive = flown["alive"] > 0
    rotor = {("Rotor", "flown"): flown["rotor_speed"][is_alive]}
    has_strayed = (np.abs(flown["rotor_speed"][is_alive] - 1.0) > _GOVERNED_WITHIN).any()
    return Plots(
        [
            _plot("Height", "ft above sea level", FOOT, across, heights, from_zero=False),
            _plot("Speed", "kt", KNOT, across, speeds, from_zero=True),
            _plot("Power", "kW", 1000.0, across, powers, from_zero=True),
            *(
                [_plot("Rotor speed", "%", 0.01, across[is_alive], rotor, from_zero=False)]
                if has_strayed
                else []
            ),
        ],
        _times(recording.seconds),
        _moments(recording),
    )


def _plot(
    title: str,
    unit: str,
    unit_si: float,
    across: Values,
    series: dict[tuple[str, str], Values],
    from_zero: bool,
) -> Plot:
    everything = np.concatenate(list(series.values())) / unit_si
    least, most = 0.0 if from_zero else float(everything.min()), float(everything.max())
    span = max(most - least, 10.0)
    step = round_up(span / 6)
    low, high = least - (0.0 if from_zero else 0.1 * span), least + 1.08 * span
    marked = np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step
    graduations = [Graduation(f"{value:,.0f}", 100 * (high - value) / (high - low)) for value in marked]
    lines = []
    for (name, style), values in series.items():
        kept = _outline(values)
        lines.append(
            Line(name, style, polyline(across[kept], 100 * (high - values[kept] / unit_si) / (high - low)))
        )
    return Plot(title, unit, graduations, lines)


def _outline(values: Values) -> list[int]:
    """Which samples to draw: the least and the greatest of each short stretch, so that no peak is lost."""
    size = math.ceil(len(values) / _BUCKETS)
    kept = {0, len(values) - 1}
    for start in range(0, len(values), size):
        stretch = values[start : start + size]
        kept |= {start + int(stretch.argmin()), start + int(stretch.argmax())}
    return sorted(kept)


def _times(seconds: float) -> list[Graduation]:
    fitting = (step_s for step_s in _TIME_STEPS_S if seconds / step_s < 7)
    step_s = next(fitting, 3600 * math.ceil(seconds / (6 * 3600)))
    return [Graduation(clock(each), 100 * each / seconds) for each in range(0, int(seconds) + 1, step_s)]


def _name(event: WaypointReached | Failed | Crashed) -> str:
    if isinstance(event, WaypointReached):
        return event.name[:_LONGEST_LABEL]
    return "Failure" if isinstance(event, Failed) else "Crash"


def _moments(recording: Recording) -> list[Moment]:
    labels = [
        Label(_name(event), at, 0.0)
        for event in recording.events
        if isinstance(event, WaypointReached | Failed | Crashed) and event.aircraft == PLAYER
        for at in [100 * event.tick / recording.ticks]
    ]
    rooms = room_for(labels, 1.0)
    return [
        Moment(label.text, label.x, room) for label, room in zip(labels, rooms, strict=True) if room != "none"
    ]
