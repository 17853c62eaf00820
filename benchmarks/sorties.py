"""Whether a flight survives and wins: generated sorties, with the AI leading and seeded orders to wingmen.

The kinds take turns by seed. Each seed picks the sortie, the run's luck and the orders.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from generated import HARD_M, Report, fly_generated

from benchmarks import command_line
from rotorwash.base.errors import InputError
from rotorwash.base.files import write_file
from rotorwash.generate.kinds import KINDS
from rotorwash.generate.levels import LEVELS

ACTION_S = 180


def fly(arguments: argparse.Namespace, seed: int) -> Report:
    kind = arguments.kind[seed % len(arguments.kind)]
    return fly_generated(seed, kind, arguments.theatre, arguments.difficulty, not arguments.no_orders)


def figures(reports: list[Report]) -> dict[str, str]:
    counts = sum((Counter(each.counts) for each in reports), Counter())
    minutes = [each.seconds / 60 for each in reports if each.outcome == "success"]
    actions_s = [each.action_s for each in reports]
    return {
        "sorties": f"{len(reports)}",
        "won": f"{len(minutes) / len(reports):.0%}",
        "mid-air collisions": f"{counts['collisions']}",
        "least distance, m": f"{min(each.least_gap_m for each in reports):.1f}",
        f"sorties under {HARD_M:g} m": f"{sum(each.least_gap_m < HARD_M for each in reports)}",
        "undamaged, hit terrain": f"{counts['terrain strikes']}",
        "undamaged, harmed a load": f"{counts['loads damaged']}",
        "undamaged, ran dry": f"{counts['dry tanks']}",
        "aircraft lost": f"{counts['lost']}",
        "orders accepted": f"{counts['acknowledged']}",
        "  carried out": f"{counts['done'] / counts['acknowledged']:.1%}" if counts["acknowledged"] else "-",
        "  given up": f"{counts['stuck']}",
        "  lost with the aircraft": f"{counts['lost under orders']}",
        "  hung": f"{counts['hung']}",
        "orders refused": f"{counts['refused']}",
        "to the action, median s": f"{median(actions_s):.0f}",
        "  longest": f"{max(actions_s):.0f}",
        f"  within {ACTION_S} s": f"{sum(each <= ACTION_S for each in actions_s) / len(reports):.0%}",
        "a win, median minutes": f"{median(minutes):.1f}" if minutes else "-",
        "  shortest to longest": f"{min(minutes):.0f} to {max(minutes):.0f}" if minutes else "-",
    }


def print_table(reports: list[Report]) -> None:
    groups = {"all": reports} | {kind: [each for each in reports if each.kind == kind] for kind in KINDS}
    columns = {name: figures(group) for name, group in groups.items() if group}
    print(" " * 25 + "".join(f"{name:>13}" for name in columns))
    for row in columns["all"]:
        print(f"{row:25}" + "".join(f"{column[row]:>13}" for column in columns.values()))


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=[1, 200], help="the first and the last")
    parser.add_argument("--kind", nargs="+", choices=KINDS, default=list(KINDS), help="only these")
    parser.add_argument("--theatre", default="cumberland")
    parser.add_argument("--difficulty", choices=LEVELS, default="standard")
    parser.add_argument("--no-orders", action="store_true", help="fly as `rotorwash run` does")
    parser.add_argument("--workers", type=int, default=1, help="how many processes")
    parser.add_argument("--keep", type=Path, help="a folder for the file of each sortie that had a fault")
    arguments = parser.parse_args()
    seeds = range(arguments.seeds[0], arguments.seeds[-1] + 1)
    if not seeds or arguments.workers < 1:
        parser.error("there must be at least one seed and one worker")
    reports = []
    with ProcessPoolExecutor(arguments.workers) as pool:
        for report in (pool.map if arguments.workers > 1 else map)(partial(fly, arguments), seeds):
            reports.append(report)
            for fault in report.faults:
                print(f"{report.kind}, seed {report.seed}: {fault}", flush=True)
            if report.faults and arguments.keep:
                write_file(arguments.keep / f"{report.kind}-{report.seed}.toml", report.text)
    print_table(reports)


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(f"error: {error}")
