"""JSBSim's AH-1S and ours, in turn in one run, and the ratios of their speeds. It needs the `bench` extra.

A speed is simulated aircraft-seconds for each second of the processor. Each row is the median of several
rounds, and is compared with JSBSim round by round, since a shared machine's pace wanders. It needs Linux.
"""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np

import rotorwash.envs  # noqa: F401
from benchmarks import command_line
from rotorwash import Simulation
from rotorwash.base.extras import MissingExtraError

RATE = 120
AIRCRAFT = "ah-1s"
Speed = Callable[[], float]

_MEMORY = f"""
import gymnasium, numpy, rotorwash.envs
envs = gymnasium.make_vec("rotorwash/Hover-v0", num_envs=4096, aircraft="{AIRCRAFT}")
envs.reset(seed=1)
for _ in range(50):
    envs.step(numpy.zeros((4096, 4)))
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def jsbsim_speed() -> Speed:
    """Its own stability system flies it in a hover. No script runs, and nothing is read or written."""
    os.environ["JSBSIM_DEBUG"] = "0"
    try:
        import jsbsim
    except ImportError:
        raise SystemExit(str(MissingExtraError("bench", "This benchmark"))) from None
    fdm = jsbsim.FGFDMExec(None)
    fdm.disable_input()
    fdm.disable_output()
    fdm.load_model("ah1s")
    fdm.set_dt(1 / RATE)
    fdm.load_ic("reset00", True)
    fdm.run_ic()
    fdm["fcs/adj/collective-profile"], fdm["fcs/adj/center-sensitivity"] = 0.0, 1.0
    fdm["propulsion/tank[0]/contents-lbs"] = fdm["propulsion/tank[1]/contents-lbs"] = 0.0
    fdm["ap/afcs/psi-trim-rad"], fdm["ap/afcs/manual/phi-trim-rad"] = np.pi, -0.049
    hover = {"collective": 0.615, "elevator": -0.16, "aileron": 0.19, "rudder": 0.39}
    for tick in range(50 * RATE):
        fdm["fcs/rpm-governor-active-norm"] = min(tick / (5 * RATE), 1.0)
        share = min(max(tick / (10 * RATE) - 1.0, 0.0), 1.0)
        for control, place in hover.items():
            fdm[f"fcs/{control}-cmd-norm"] = share * place
        for channel in ("yaw", "pitch", "roll"):
            fdm[f"ap/afcs/{channel}-channel-active-norm"] = share
        fdm.run()

    def speed() -> float:
        run, began_s = fdm.run, time.process_time()
        for _ in range(200 * RATE):
            run()
        taken_s = time.process_time() - began_s
        if not (fdm["position/h-agl-ft"] > 30.0 and abs(fdm["attitude/phi-rad"]) < 0.5):
            raise SystemExit("JSBSim's helicopter is no longer flying")
        return 200.0 / taken_s

    return speed


def vector_speed(task: str, count: int, clock: Callable[[], float] = time.process_time, **options) -> Speed:
    """With noisy actions, so that episodes end and begin again all the while."""
    envs = gymnasium.make_vec(f"rotorwash/{task}-v0", num_envs=count, aircraft=AIRCRAFT, **options)
    envs.reset(seed=1)
    noise = np.random.default_rng(1).standard_normal((8, count, 4))
    actions, steps = (envs.trim_action + 0.2 * noise).astype(np.float32), max(250_000 // count, 8)

    def speed() -> float:
        began_s = clock()
        for step in range(steps):
            envs.step(actions[step % len(actions)])
        return steps * count * 0.1 / (clock() - began_s)

    return speed


def side_by_side_speed() -> Speed:
    """Of two vectors on two threads that never wait for each other: the most that the cores give."""
    first, second = (vector_speed("Hover", 4096, time.perf_counter) for _ in range(2))

    def speed() -> float:
        with ThreadPoolExecutor(1) as pool:
            other = pool.submit(second)
            return 2.0 * min(first(), other.result())

    return speed


def single_speed() -> Speed:
    env = gymnasium.make("rotorwash/Hover-v0", aircraft=AIRCRAFT)
    env.reset(seed=1)
    noise = np.random.default_rng(1).standard_normal((10_000, 4))
    actions = list((env.unwrapped.trim_action + 0.2 * noise).astype(np.float32))

    def speed() -> float:
        began_s = time.process_time()
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return len(actions) * 0.1 / (time.process_time() - began_s)

    return speed


def mission_speed() -> float:
    """The whole of it, with no recording."""
    sim, began_s = Simulation.load("big-push"), time.process_time()
    while sim.outcome == "unfinished":
        sim.step(10 * RATE)
    return sim.tick / RATE / (time.process_time() - began_s)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    theirs = jsbsim_speed()
    Simulation.load("big-push").step(120 * RATE)
    ours = {
        "Hover-v0, 4,096": vector_speed("Hover", 4096),
        "  by wall time": vector_speed("Hover", 4096, time.perf_counter),
        "  on two threads, by wall time": vector_speed("Hover", 4096, time.perf_counter, threads=2),
        "  two vectors side by side": side_by_side_speed(),
        "  with raw controls": vector_speed("Hover", 4096, controls="raw"),
        "Hover-v0, 40,960": vector_speed("Hover", 40_960),
        **{
            f"{task}-v0, 4,096": vector_speed(task, 4096)
            for task in ("Waypoints", "Land", "Autorotate", "SlingLoad")
        },
        "One Hover-v0, through gymnasium.make": single_speed(),
        "big-push, in mission-seconds": mission_speed,
    }
    speeds = {name: [] for name in ("JSBSim", *ours)}
    for _ in range(rounds):
        for name, speed in {"JSBSim": theirs, **ours}.items():
            speeds[name].append(speed())

    def ratio(name: str, other: str) -> float:
        return statistics.median(np.divide(speeds[name], speeds[other]))

    print(f"{'':40}{'speed':>10}{'ns a tick':>12}{'× JSBSim':>10}")
    for name, each in speeds.items():
        middle = statistics.median(each)
        print(f"{name:40}{middle:10,.0f}{1e9 / RATE / middle:12,.0f}{ratio(name, 'JSBSim'):10.2f}")
    print(f"Two threads over one: {ratio('  on two threads, by wall time', '  by wall time'):.2f}")
    print(f"Side by side over one: {ratio('  two vectors side by side', '  by wall time'):.2f}")
    print(f"Time for each, 40,960 over 4,096: {ratio('Hover-v0, 4,096', 'Hover-v0, 40,960'):.2f}")
    peak_kib = int(subprocess.check_output([sys.executable, "-c", _MEMORY]))
    print(f"Peak memory of a process with 4,096: {peak_kib * 1024 / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
