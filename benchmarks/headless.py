"""Start-up time, speed and memory with no window, in processor time. It needs Linux or macOS."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

from benchmarks import command_line
from rotorwash import Simulation
from rotorwash.base.tables import as_array, new_table
from rotorwash.content.scenario import load_scenario
from rotorwash.content.theatres.ground import height_at
from rotorwash.records.recorder import Recorder
from rotorwash.sim.flight.loads import Surroundings
from rotorwash.sim.flight.step import fly
from rotorwash.sim.flight.trim import Condition, new_aircraft, trim
from rotorwash.sim.model import build_model
from rotorwash.sim.state.effects import new_effects

FLEET_SIZE = 4096
REPEATS = 5


class Cost(NamedTuple):
    processor_s: float
    peak_mb: float
    flown_s: float

    def __str__(self) -> str:
        return f"{self.processor_s:.1f} s, {self.peak_mb:.0f} MB"


def run(mission: str, *arguments: str, cache: str) -> Cost:
    """Of `rotorwash run`, from launch to exit."""
    with subprocess.Popen(
        [sys.executable, "-m", "rotorwash", "run", mission, "--json", *arguments],
        env=os.environ | {"ROTORWASH_CACHE": cache},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as child:
        report = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"the run failed with status {status}")
    peak_mb = usage.ru_maxrss / (1024 if sys.platform == "linux" else 1024**2)
    return Cost(usage.ru_utime + usage.ru_stime, peak_mb, json.loads(report)["seconds"])


def first_vector_step_s(cache: str) -> float:
    program = """
import gymnasium, rotorwash.envs, time
envs = gymnasium.make_vec("rotorwash/Hover-v0", num_envs=1)
envs.reset()
envs.step([[0, 0, 0, 0]])
print(time.process_time())
"""
    return float(
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"ROTORWASH_CACHE": cache})
    )


def times_real_time(mission: str, is_recorded: bool) -> float:
    sim = Simulation.load(mission)
    stepper = Recorder(sim) if is_recorded else sim
    stepper.step(24)
    began = time.process_time()
    while sim.outcome == "unfinished":
        stepper.step(24)
    return sim.tick / 120 / (time.process_time() - began)


def kernel_ns(height_m: float) -> float:
    """For each aircraft and tick, spread over the mountains in gusts."""
    model = build_model(load_scenario("first-light"))
    loaded = new_aircraft(6000.0, 800.0)
    loaded[0].weather.gust_mps = 2.0
    fleet = as_array(trim(model.airframes[0], loaded, Condition(0.0, 600.0)).fleet).repeat(FLEET_SIZE)
    for index, aircraft in enumerate(fleet):
        aircraft.entity = index
        aircraft.position_m.x, aircraft.position_m.y = 300.0 * (index % 64 - 32), 300.0 * (index // 64 - 32)
        aircraft.position_m.z = height_m + height_at(
            model.ground, aircraft.position_m.x, aircraft.position_m.y
        )
    scratch, effects, ticks = new_table(Surroundings, FLEET_SIZE), new_effects(0), 120
    began = time.process_time()
    for _ in range(ticks):
        fly(model.airframes[0], fleet, scratch, model.ground, effects)
    return 1e9 * (time.process_time() - began) / (ticks * FLEET_SIZE)


def main() -> None:
    command_line(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as out:
        print(
            f"Cold, to the first second of first-light: {run('first-light', '--seconds', '1', cache=cache)}"
        )
        print(f"Then to the first second of big-push: {run('big-push', '--seconds', '1', cache=cache)}")
        print(f"Then to a vector environment's first step: {first_vector_step_s(cache):.1f} s")
        starts = [run("first-light", "--seconds", "1", cache=cache) for _ in range(REPEATS)]
        print(f"Warm, to the first second of first-light: {statistics.median_low(starts)}")
        print(f"Warm, to a vector environment's first step: {first_vector_step_s(cache):.1f} s")
        for mission in ("first-light", "big-push"):
            cost = run(mission, "--out", out, cache=cache)
            speed = cost.flown_s / cost.processor_s
            print(f"Warm, all of {mission} and its files: {cost}, {speed:,.0f} times real time")
    for mission, repeats in (("first-light", REPEATS), ("big-push", 1)):
        for name, is_recorded in (("recorded", True), ("not recorded", False)):
            speed = statistics.median(times_real_time(mission, is_recorded) for _ in range(repeats))
            print(f"{mission}, {name}: {speed:,.0f} times real time")
    for name, height_m in (("100 m up", 100.0), ("10 m up, with gear and strike checks", 10.0)):
        cost_ns = statistics.median(kernel_ns(height_m) for _ in range(REPEATS))
        print(f"Flight kernel, {FLEET_SIZE:,} aircraft {name}: {cost_ns:.0f} ns an aircraft-tick")


if __name__ == "__main__":
    main()
