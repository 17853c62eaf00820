"""Whether wingmen can be trusted: seeded sorties of mixed flights of five, under random orders.

Each is flown in Cumberland's mountains and woods, in wind, with the AI in the player's seat and no enemy.
"""

from collections import Counter
from pathlib import Path

import numpy as np
from sorties import Sortie, fly_sortie

from benchmarks import command_line


def plot(sortie: Sortie, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(16, 9), layout="constrained")
    axes = figure.subplot_mosaic("ab;ac;ad")
    rows, seconds = np.array(sortie.rows), 0.5 * np.arange(len(sortie.rows))
    for each, flyer in enumerate(sortie.sim.scenario.cast.flyers):
        axes["a"].plot(
            rows["x_m"][:, each], rows["y_m"][:, each], linewidth=1, label=f"{each + 1} {flyer.aircraft_id}"
        )
        axes["b"].plot(seconds, rows["agl_m"][:, each], linewidth=1)
        axes["c"].plot(seconds, rows["ground_speed_mps"][:, each], linewidth=1)
    axes["d"].plot(seconds, np.minimum(sortie.gaps_m, 200.0), color="black", linewidth=1)
    axes["a"].set(aspect="equal", xlabel="x, m", ylabel="y, m")
    axes["a"].legend()
    axes["b"].set(ylabel="height, m")
    axes["c"].set(ylabel="ground speed, m/s")
    axes["d"].set(ylabel="least separation, m", xlabel="seconds", ylim=(0, 205))
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=[1, 200], help="the first and the last")
    parser.add_argument("--plot", type=Path, help="a folder for a picture of each sortie's tracks")
    parser.add_argument(
        "--overloaded", type=float, default=0.0, help="the share of wingmen too heavy to hover"
    )
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    least_m, seeds = np.inf, range(arguments.seeds[0], arguments.seeds[-1] + 1)
    for seed in seeds:
        sortie = fly_sortie(seed, overloaded=arguments.overloaded)
        counts += sortie.counts
        least_m = min(least_m, *sortie.gaps_m)
        for fault in sortie.faults:
            print(f"seed {seed}: {fault}", flush=True)
        if arguments.plot:
            arguments.plot.mkdir(parents=True, exist_ok=True)
            plot(sortie, arguments.plot / f"{seed}.png")
    print(f"{len(seeds)} sorties, {counts['seconds'] / 3600:.1f} hours; least separation {least_m:.1f} m")
    for name in ("collisions", "terrain strikes", "dry tanks", "hung", "acknowledged", "refused", "stuck"):
        print(f"{name}: {counts[name]}")
    print(f"carried out: {counts['done'] / max(counts['acknowledged'], 1):.1%}")
    print(f"routes finished by the leader: {counts['finished']}")


if __name__ == "__main__":
    main()
