"""The cost of building Cumberland's scenery, and of a sight line and a round's step through it."""

import math
import time

import numba
import numpy as np

from benchmarks import command_line
from rotorwash.base.kernel import OPTIONS
from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import load_scenario
from rotorwash.content.scenery.scenery import WOODS
from rotorwash.content.theatres.ground import build_ground, heights_at
from rotorwash.sim.world.sight import foliage_between
from rotorwash.sim.world.sweep import first_obstacle
from rotorwash.sim.world.trace import AIR
from rotorwash.sim.world.world import World, new_wear

LINES = 200_000
# The length of a line, and the heights of its ends above the ground.
CASES = {
    "Sight over 5 km, from 60 m to 2 m": (5000.0, 60.0, 2.0),
    "Sight over 5 km, from 300 m to 2 m": (5000.0, 300.0, 2.0),
    "A round's 60 m step at 300 m": (60.0, 300.0, 300.0),
    "A round's 60 m step among the trees": (60.0, 15.0, 10.0),
}


@numba.njit(**OPTIONS)
def count_open(world, lines, is_step):
    count = 0
    for line in lines:
        start, end = Vec3(line[0], line[1], line[2]), Vec3(line[3], line[4], line[5])
        if is_step:
            count += first_obstacle(world, start, end, -1).struck == AIR
        else:
            count += foliage_between(world, start, end, -1) < math.inf
    return count


def main() -> None:
    command_line(__doc__).parse_args()
    scenario = load_scenario("first-light")
    began = time.process_time()
    scenery = scenario.scenery
    built = time.process_time()
    build_ground(scenario.theatre)
    print(f"Built in {built - began:.2f} s, of which the bare ground is {time.process_time() - built:.2f} s")
    print(f"{np.count_nonzero(scenery.cover.kinds == WOODS):,} trees, {len(scenery.structures)} structures")
    world, luck = World(scenery, new_wear(scenario)), np.random.default_rng(1)
    for name, (length_m, *heights_m) in CASES.items():
        first_m, bearings = luck.uniform(-4000.0, 4000.0, (2, LINES)), luck.uniform(0.0, math.tau, LINES)
        ends_m = first_m, first_m + length_m * np.array([np.sin(bearings), np.cos(bearings)])
        ends = zip(ends_m, heights_m, strict=True)
        lines = np.vstack([(*at, heights_at(scenery.ground, *at) + up_m) for at, up_m in ends]).T.copy()
        count_open(world, lines[:1], length_m < 100.0)
        began = time.process_time()
        share = count_open(world, lines, length_m < 100.0) / LINES
        print(f"{name}: {(time.process_time() - began) / LINES * 1e9:,.0f} ns, {share:.0%} not blocked")


if __name__ == "__main__":
    main()
