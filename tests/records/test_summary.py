from dataclasses import replace

import numpy as np
import pytest
from recordings import crash, short_flight

from rotorwash.base.units import FOOT, KNOT
from rotorwash.protocol.events import TouchedDown
from rotorwash.protocol.frame import Phase
from rotorwash.readings import clock
from rotorwash.records.history.track import Track
from rotorwash.records.reports.summary import key_figures, places


@pytest.mark.parametrize(("seconds", "text"), [(0, "0:00"), (59.9, "0:59"), (365, "6:05"), (3965, "1:06:05")])
def test_a_time_reads_as_on_a_stopwatch(seconds: float, text: str) -> None:
    assert clock(seconds) == text


def test_the_key_figures_are_those_of_a_small_known_track() -> None:
    values = {
        "realism": [0] * 5,
        "alive": [1, 1, 1, 1, 1],
        "phase": [Phase.ENROUTE] * 4 + [Phase.LANDED],
        "x_m": [0, 300, 600, 300, 0],
        "y_m": [0, 400, 800, 400, 0],
        "agl_m": np.array([50, 300, 200, 20, 0]) * FOOT,
        "airspeed_mps": np.array([0, 80, 95, 5, 0]) * KNOT,  # It hovers low on the way.
        "torque": [0.5, 0.91, 0.6, 0.4, 0.1],
        "power_w": [1e6] * 5,
        "fuel_kg": [800, 790, 775, 900, 890],  # Refuelled on the way.
    }
    columns = {name: np.array(each, np.float32)[:, None] for name, each in values.items()}
    landings = (TouchedDown(10, 0, 1.7), TouchedDown(20, 1, 2.9), TouchedDown(9600, 0, 0.3))
    flight = replace(short_flight(), ticks=9600, track=Track(np.arange(5) * 2400, columns), events=landings)
    assert {figure.label: figure.value for figure in key_figures(flight)} == {
        "Time": "1:20",
        "Distance": "1.1",
        "Top airspeed": "95",
        "Peak torque": "91",
        "Fuel burned": "77",
        "Lowest en route": "200",
        "Worst touchdown": "1.7",
    }


def test_a_wreck_is_the_first_place_to_get_a_label() -> None:
    wreck, *others = places(crash())
    assert (wreck.kind, wreck.x_m) == ("wreck", crash().track.columns["x_m"][-1, 0])
    assert [place.name for place in others] == ["Valley Field", "Hollow Camp", "Gap", "Saddle", "Creek"]
