"""Flies five helicopters round a circuit for hours, recorded and autosaved as the game does it.

It prints the resident memory every ten simulated minutes, and then what the recorder added to a frame.
There is an airfield's traffic, an enemy patrol and a radio call each minute. It needs Linux's /proc.
"""

import math
import os
import tempfile
import time
from array import array
from pathlib import Path

import numpy as np

from benchmarks import command_line
from rotorwash.app.play.saver import Saver
from rotorwash.app.play.sortie import Flight
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.career.assignment import Assignment
from rotorwash.content.editing.from_tables import built
from rotorwash.protocol.commands import MoveStick
from rotorwash.records.recorder import Recorder
from rotorwash.records.tape import SAMPLE_TICKS
from rotorwash.sim.simulation import Simulation

_CORNERS_KM = ((3, 2), (9, 2), (9, -6), (3, -6))
_STICK_TICKS = TICKS_PER_SECOND // 60
REPORT_S = 600

MISSION = {
    "theatre": "cumberland",
    "time_limit_min": 360,
    "traffic": {"mode": "cycle"},
    "pads": [{"name": "Base", "kind": "base", "x_km": 3.7, "y_km": 1.7}],
    "player": {"aircraft": "uh-60a", "pad": "Base", "fuel": 1.0},
    "wingmen": [{}] * 4,
    "route": {
        "land_at": "Base",
        "height_ft": 500,
        "waypoints": [{"x_km": x, "y_km": y} for x, y in _CORNERS_KM] * 20,
    },
    "routes": [{"name": "Beat", "waypoints": [{"x_km": 9, "y_km": -5}, {"x_km": 7.5, "y_km": -3.2}]}],
    "units": [{"type": "truck", "count": 12, "route": "Beat", "behaviour": "patrol"}],
    "triggers": [{"when": {"every_s": 60}, "then": {"radio": "Radio check."}}],
}


class TimedRecorder(Recorder):
    """It notes the processor time of each sample, which is all that it adds to a frame but a few µs."""

    def __init__(self, sim: Simulation) -> None:
        self.sample_ms = array("f")
        super().__init__(sim)

    def _sample(self) -> None:
        began = time.thread_time()
        super()._sample()
        self.sample_ms.append(1000 * (time.thread_time() - began))


def resident_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def fly(flight: Flight, saver: Saver, ticks: int, with_stick: bool) -> None:
    """The stick trembles about its middle, which leaves the autopilot flying."""
    stride = _STICK_TICKS if with_stick else SAMPLE_TICKS
    for _ in range(ticks // stride):
        if with_stick:
            phase = 0.01 * flight.recorder.sim.tick
            flight.send(MoveStick(0.01 * math.sin(phase), 0.01 * math.cos(1.3 * phase)))
        flight.step(stride)
        saver.fly(stride / TICKS_PER_SECOND)
        for _, error in saver.results():
            if error:
                raise error


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--minutes", type=int, default=120)
    parser.add_argument("--stick", action="store_true", help="also send 60 commands a second")
    options = parser.parse_args()
    recorder = TimedRecorder(Simulation(scenario := built(MISSION)))
    with tempfile.TemporaryDirectory() as folder:
        saver = Saver(Path(folder), Assignment(scenario), flight := Flight.resumed(recorder, ()))
        print("Minutes  Resident, MB  Autosave, MB  Flying")
        for minutes in range(10, options.minutes + 1, 10):
            fly(flight, saver, REPORT_S * TICKS_PER_SECOND, options.stick)
            saver.save("timer")
            fleet = flight.frame().aircraft
            flying = ((fleet["alive"] > 0) & (fleet["ground_speed_mps"] > 10.0)).sum()
            saved_mb = saver.autosave.stat().st_size / 1e6
            print(f"{minutes:7}{resident_mb():14.1f}{saved_mb:14.1f}{flying:8}", flush=True)
        saver.close()
    median, high, highest = np.percentile(recorder.sample_ms[1:], [50, 99, 99.9])
    print(f"A sample: median {median:.2f} ms, 99th percentile {high:.2f} ms, 99.9th {highest:.2f} ms")


if __name__ == "__main__":
    main()
