"""Start-up time, speed and memory with no window. Run it on a quiet machine, on Linux or macOS."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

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


def command(*arguments: str, cache: str) -> tuple[float, float]:
    """Wall seconds from launch to exit, and the peak memory in MB."""
    began = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, "-m", "rotorwash", "run", "first-light", "--json", *arguments],
        env=os.environ | {"ROTORWASH_CACHE": cache},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"the run failed with status {status}")
    return time.perf_counter() - began, usage.ru_maxrss / (1024 if sys.platform == "linux" else 1024**2)


def times_real_time(is_recorded: bool) -> float:
    sim = Simulation.load("first-light")
    stepper = Recorder(sim) if is_recorded else sim
    stepper.step(24)
    began = time.perf_counter()
    while sim.outcome == "unfinished":
        stepper.step(24)
    return sim.tick / 120 / (time.perf_counter() - began)


def kernel_ns(height_m: float) -> float:
    """For each aircraft and tick, spread over the mountains in gusts."""
    model = build_model(load_scenario("first-light"))
    loaded = new_aircraft(6000.0, 800.0)
    loaded[0].weather.gust_mps = 2.0
    fleet = as_array(trim(model.airframe, loaded, Condition(0.0, 600.0)).fleet).repeat(FLEET_SIZE)
    for index, aircraft in enumerate(fleet):
        aircraft.entity = index
        aircraft.position_m.x, aircraft.position_m.y = 300.0 * (index % 64 - 32), 300.0 * (index // 64 - 32)
        aircraft.position_m.z = height_m + height_at(
            model.ground, aircraft.position_m.x, aircraft.position_m.y
        )
    scratch, effects, ticks = new_table(Surroundings, FLEET_SIZE), new_effects(0), 120
    began = time.perf_counter()
    for _ in range(ticks):
        fly(model.airframe, fleet, scratch, model.ground, effects)
    return 1e9 * (time.perf_counter() - began) / (ticks * FLEET_SIZE)


def main() -> None:
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as out:
        print(
            "Cold start, whole mission and its files: {:.1f} s, {:.0f} MB".format(
                *command("--out", out, cache=cache)
            )
        )
        print("Warm, the same: {:.1f} s, {:.0f} MB".format(*command("--out", out, cache=cache)))
        starts = [command("--seconds", "0.01", cache=cache)[0] for _ in range(REPEATS)]
        print(f"Warm, to the first tick and out again: {statistics.median(starts):.2f} s")
    for name, is_recorded in (("recorded", True), ("not recorded", False)):
        speed = statistics.median(times_real_time(is_recorded) for _ in range(REPEATS))
        print(f"first-light, {name}: {speed:,.0f} times real time")
    for name, height_m in (("100 m up", 100.0), ("10 m up, with gear and strike checks", 10.0)):
        cost_ns = statistics.median(kernel_ns(height_m) for _ in range(REPEATS))
        print(f"Flight kernel, {FLEET_SIZE:,} aircraft {name}: {cost_ns:.0f} ns an aircraft-tick")


if __name__ == "__main__":
    main()
