"""Frames a second in each view, while the autopilot flies first-light towards the ridge.

    python benchmarks/frame_rate.py                  # offscreen
    xvfb-run -s "-screen 0 1280x720x24" python benchmarks/frame_rate.py --window

A frame is all that the game does for one: stepping and recording, setting the stage, and drawing.
Offscreen, each frame is also read back, or the driver would not have to finish it.
"""

import argparse
import statistics
import time

from panda3d.core import load_prc_file_data

from rotorwash.app.bindings import key_names
from rotorwash.app.sortie import Flight
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.scenario import load_scenario
from rotorwash.view.display import Display
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage

FRAME_S = 1 / 20
WARM_UP_FRAMES = 10


def measure(display: Display, stage: Stage, flight: Flight, sight: Sight, frames: int) -> str:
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
            display.draw()
        walls_ms.append(1000 * (time.perf_counter() - wall_s))
        processors_ms.append(1000 * (time.process_time() - processor_s))
    wall_ms, python_ms, processor_ms = (
        statistics.mean(each[WARM_UP_FRAMES:]) for each in (walls_ms, pythons_ms, processors_ms)
    )
    slow_ms = statistics.quantiles(walls_ms[WARM_UP_FRAMES:], n=20)[-1]
    return f"{sight:<9}{1000 / wall_ms:9.1f}{wall_ms:9.1f}{slow_ms:9.1f}{python_ms:11.1f}{processor_ms:9.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--window", action="store_true", help="draw in a real window")
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--frames", type=int, default=200, help="for each view")
    options = parser.parse_args()

    load_prc_file_data("benchmark", "sync-video false")
    scenario = load_scenario("first-light")
    with Display(tuple(options.size), offscreen=not options.window) as display:
        stage = Stage(display, scenario, key_names(), fine=not display.in_software)
        print(f"{display.output.get_gsg().get_driver_renderer()}, {display.size[0]}x{display.size[1]}")
        print("view      frames/s  mean ms   95% ms  Python ms   CPU ms")
        for sight in Sight:
            flight = Flight(scenario, seed=1)
            flight.toggle_autopilot()
            stage.restart()
            for _ in range(80):
                events = flight.step(TICKS_PER_SECOND)
                stage.follow(flight.frame(), events, 1.0)
            print(measure(display, stage, flight, sight, options.frames))


if __name__ == "__main__":
    main()
