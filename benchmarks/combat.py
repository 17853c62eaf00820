"""How fast a battle runs.

Two armies face each other across Cumberland's broad valley, among its woods and villages, while a
helicopter hovers over them. Their rounds are made harmless, so that the fire never slackens.
"""

import math
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks import command_line
from rotorwash import SetAutoHover, Simulation
from rotorwash.content.scenery.survey import plants_within
from rotorwash.content.techref.catalogue import load_catalogue
from rotorwash.content.techref.entries import AUTHORITY

# Two hundred of these keep about 500 rounds in the air.
TYPES = ("technical", "bmp-2", "fuel-truck", "infantry", "truck", "t-72", "btr-70", "zu-23-site")
CENTRE_M = (5500.0, 1000.0)
UNITS = (200, 2000)
SECONDS, LEAD_IN_S = 60, 25
# A battle of any size has this much ground for each unit, and so about as much fire.
ROOM_M2 = 45_000.0


def harmless_records() -> str:
    catalogue = load_catalogue()
    text = f'format = 1\nauthority = "{AUTHORITY}"\n'
    text += "".join(f'[vehicle.{each}]\nbased_on = "{each}"\ntoughness = 1e6\n' for each in TYPES)
    text += "".join(
        f'[launcher.{each}]\nbased_on = "{each}"\nrounds = 100000\n'
        for each in ("dshk-launcher", "bmp-gun-launcher", "zu-23-launcher")
    )
    parts = catalogue.record("ah-64a-equipment").table["components"]
    text += '[equipment.ah-64a-equipment]\nbased_on = "ah-64a-equipment"\n'
    return text + "".join(f"components.{part}.toughness = 1e6\n" for part in parts)


def battle(folder: Path, units: int) -> Simulation:
    side_m, luck = math.sqrt(units * ROOM_M2), np.random.default_rng(1)
    x_m, y_m = CENTRE_M
    text = f"""format = 1
title = "Benchmark"
theatre = "cumberland"
catalogue = "./records.toml"
scenery.level_lakes = false
policy.skill = "novice"
route.land_at = "Home"
pads = [{{ name = "Home", x_m = 3700, y_m = 1700 }}]
player = {{ aircraft = "ah-64a", fuel = 0.5, airborne = {{ x_m = {x_m}, y_m = {y_m}, height_m = 900 }} }}
"""
    for index, (east, north) in enumerate(luck.uniform(-0.5, 0.5, (units, 2)) * side_m):
        side = ("friendly", "enemy")[index // len(TYPES) % 2]
        text += f'[[units]]\ntype = "{TYPES[index % len(TYPES)]}"\nside = "{side}"\n'
        text += f"x_m = {x_m + east:.0f}\ny_m = {y_m + north:.0f}\n"
        if index % 4 == 0:
            text += f'route = "Round {index}"\nbehaviour = "patrol"\n[[routes]]\nname = "Round {index}"\n'
            points = (f"{{ x_m = {x_m + east + 150 * way:.0f}, y_m = {y_m + north:.0f} }}" for way in (1, -1))
            text += f"waypoints = [{', '.join(points)}]\n"
    (folder / "records.toml").write_text(harmless_records())
    (folder / "battle.toml").write_text(text)
    sim = Simulation.load(folder / "battle.toml", ai_pilot=False)
    sim.step(120 * LEAD_IN_S, [SetAutoHover(True)])
    return sim


def measure(sim: Simulation) -> tuple[float, float]:
    """CPU seconds for each simulated one, and the mean number of rounds in flight."""
    spent_s, rounds = 0.0, []
    for _ in range(SECONDS):
        began = time.process_time()
        sim.step(120)
        spent_s += time.process_time() - began
        rounds.append(len(sim.frame().battle.rounds))
    return spent_s / SECONDS, float(np.mean(rounds))


def main() -> None:
    command_line(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        costs = []
        for units in UNITS:
            sim = battle(Path(folder), units)
            cost_s, rounds = measure(sim)
            half_m = 0.5 * math.sqrt(units * ROOM_M2) + 2500.0
            corners = (*(each - half_m for each in CENTRE_M), *(each + half_m for each in CENTRE_M))
            plants = len(plants_within(sim.scenario.scenery, *corners).x_m)
            print(f"{units} units, {plants:,} plants, {rounds:.0f} rounds: {1 / cost_s:.0f} × real time")
            costs.append(cost_s)
        print(f"Ten times the units cost {costs[1] / costs[0]:.1f} times as much")


if __name__ == "__main__":
    main()
