"""Frames a second in each view, while the autopilot flies first-light towards the ridge.

    python -m benchmarks.frame_rate                  # offscreen
    xvfb-run -s "-screen 0 1280x720x24" python -m benchmarks.frame_rate --window

With `--units 150`, the helicopter hovers over the battle of `benchmarks.combat` instead.

A frame is all that the game does for one: stepping and recording, setting the stage, and drawing.
Offscreen, each frame is also read back, or the driver would not have to finish it.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from panda3d.core import load_prc_file_data

from benchmarks.combat import battle
from rotorwash import CycleTarget, Simulation
from rotorwash.app.bindings import key_names
from rotorwash.app.sortie import Flight
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.scenario import Scenario, load_scenario
from rotorwash.view.display import Display
from rotorwash.view.preferences import Preferences, Quality
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage

FRAME_S = 1 / 20
WARM_UP_FRAMES = 10


def measure(display: Display, stage: Stage, flight: Flight | Simulation, sight: Sight, frames: int) -> str:
    walls_ms, pythons_ms, processors_ms = [], [], []
    for _ in range(WARM_UP_FRAMES + frames):
        wall_s, python_s, processor_s = time.perf_counter(), time.thread_time(), time.process_time()
        events = flight.step(round(FRAME_S * TICKS_PER_SECOND))
        frame = flight.frame()
        stage.follow(frame, events, FRAME_S)
        stage.show(frame, 0.5, FRAME_S, sight, coached=True)
        pythons_ms.append(1000 * (time.thread_time() - python_s))
        if display.offscreen:
            display.screenshot()
        else:
            display.base.graphics_engine.render_frame()
        walls_ms.append(1000 * (time.perf_counter() - wall_s))
        processors_ms.append(1000 * (time.process_time() - processor_s))
    wall_ms, python_ms, processor_ms = (
        statistics.mean(each[WARM_UP_FRAMES:]) for each in (walls_ms, pythons_ms, processors_ms)
    )
    slow_ms = statistics.quantiles(walls_ms[WARM_UP_FRAMES:], n=20)[-1]
    return f"{sight:<9}{1000 / wall_ms:9.1f}{wall_ms:9.1f}{slow_ms:9.1f}{python_ms:11.1f}{processor_ms:9.1f}"


def under_way(scenario: Scenario, stage: Stage) -> Flight:
    flight = Flight(scenario, seed=1)
    flight.toggle_autopilot()
    for _ in range(80):
        events = flight.step(TICKS_PER_SECOND)
        stage.follow(flight.frame(), events, 1.0)
    return flight


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--window", action="store_true", help="draw in a real window")
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--frames", type=int, default=200, help="for each view")
    parser.add_argument("--units", type=int, default=0, help="fight a battle of so many")
    options = parser.parse_args()

    load_prc_file_data("benchmark", "sync-video false")
    with tempfile.TemporaryDirectory() as folder:
        fight = battle(Path(folder), options.units) if options.units else None
    scenario = fight.scenario if fight else load_scenario("first-light")
    with Display(tuple(options.size), offscreen=not options.window) as display:
        stage = Stage(display, scenario, key_names(), Preferences(Quality.LOW))
        print(f"{display.output.get_gsg().get_driver_renderer()}, {display.size[0]}x{display.size[1]}")
        print("view      frames/s  mean ms   95% ms  Python ms   CPU ms")
        for sight in Sight:
            stage.restart()
            if fight:
                fight.step(0, [CycleTarget()])
            flight = fight or under_way(scenario, stage)
            print(measure(display, stage, flight, sight, options.frames))


if __name__ == "__main__":
    main()
