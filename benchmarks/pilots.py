"""How well each aircraft is flown by the autopilot, by auto hover, and by the tests' slow keyboard pilot."""

import numpy as np
from flying import FLEET, is_over, knots, now, start, watch
from keyboard_pilot import fly_by_keyboard

from benchmarks import command_line
from rotorwash import Fail, SetAutoHover, SetControls, Simulation
from rotorwash.protocol.events import TouchedDown

SEEDS = range(1, 21)
HOUR_S = 3600


def autopilot_wins(aircraft: str) -> int:
    wins = 0
    for seed in SEEDS:
        sim = Simulation.load("first-light", seed, aircraft=aircraft)
        while not is_over(sim):
            sim.step(600)
        wins += sim.outcome == "success"
    return wins


def keyboard_wins(aircraft: str) -> int:
    flights = (fly_by_keyboard(Simulation.load("first-light", seed, False, aircraft)) for seed in SEEDS)
    return sum(sim.outcome == "success" for sim in flights)


def auto_hover(aircraft: str) -> str:
    """From 10 kt at 10 m: the time to stay under 0.1 m/s, then wander and lever over the minute after 8 s."""
    rows = watch(start(aircraft, height_m=10, speed_kt=10), 68, [SetAutoHover(True)])
    settled_s = (np.flatnonzero(rows["ground_speed_mps"] > 0.1)[-1] + 2) / 10
    places = np.column_stack([rows[each][79:] for each in ("x_m", "y_m", "z_m")])
    wander_m = np.linalg.norm(places - places[0], axis=1).max()
    return f"{settled_s:.1f} s, {wander_m:.2f} m, {100 * np.ptp(rows['collective'][79:]):.2f}%"


def autorotation(aircraft: str) -> str:
    """From 300 m and 70 kt over flat ground: the sink and the speed at touchdown."""
    sim, events = start(aircraft, height_m=300, speed_kt=70, ai_pilot=True), []
    rows = watch(sim, 120, [Fail("all_engines")], is_over, events)
    if not rows["alive"][-1]:
        return sim.frame().reason
    sink_mps = max(each.sink_mps for each in events if isinstance(each, TouchedDown))
    return f"{sink_mps:.1f} m/s, {knots(rows['ground_speed_mps'][rows['on_ground'].argmax()]):.0f} kt"


def failures_survived_in_the_mountains(aircraft: str) -> int:
    """All power lost at twenty moments along first-light."""
    survived = 0
    for seed in SEEDS:
        sim = Simulation.load("first-light", seed, aircraft=aircraft)
        sim.step(120 * (25 + 13 * seed))
        survived += watch(sim, 120, [Fail("all_engines")], is_over)["alive"][-1]
    return survived


def random_hour(aircraft: str) -> str:
    """An hour of random controls through the whole simulation, begun again at 3 km after each crash."""
    sim, random = (
        start(aircraft, height_m=3000, speed_kt=40, weather="gust_kt = 10"),
        np.random.default_rng(1),
    )
    beginning, ticks = sim.dump_state(), 0
    while ticks < HOUR_S * 120:
        ticks += (held := int(random.integers(1, 240)))
        sim.step(held, [SetControls(random.random(), *random.uniform(-1, 1, 3))])
        if not np.isfinite(now(sim)).all():
            return "not finite"
        if not now(sim).alive:
            sim.load_state(beginning)
    return "finite"


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("aircraft", nargs="*", default=FLEET)
    fleet = parser.parse_args().aircraft
    trials = {
        "Autopilot": autopilot_wins,
        "Keyboard": keyboard_wins,
        "Auto hover": auto_hover,
        "Autorotation": autorotation,
        "In the mountains": failures_survived_in_the_mountains,
        "Random hour": random_hour,
    }
    print("| Aircraft |", " | ".join(trials), "|")
    for aircraft in fleet:
        print(
            f"| `{aircraft}` |",
            " | ".join(str(trial(aircraft)) for trial in trials.values()),
            "|",
            flush=True,
        )


if __name__ == "__main__":
    main()
