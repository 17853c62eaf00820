"""Plays generated sorties with random commands, damage and weather, and checks what must always hold.

python -m benchmarks.soak 1 --hours 50     seeds from 1 on, until so much has been simulated
python -m benchmarks.soak 417 --log        one seed alone, with every command and event
"""

import sys
import time
from collections import Counter
from itertools import count

from benchmarks import command_line
from benchmarks.soak.sortie import Report, soak
from rotorwash.base.units import TICKS_PER_SECOND

_TICKS_PER_HOUR = 3600 * TICKS_PER_SECOND


def summary(reports: list[Report], processor_s: float) -> str:
    counts = sum((each.counts for each in reports), Counter())
    events = sum((each.events for each in reports), Counter())
    faults = Counter(fault.kind for each in reports for fault in each.faults)
    ticks = max(counts["ticks"], 1)
    rows = {
        "seeds": f"{reports[0].seed} to {reports[-1].seed}",
        "simulated hours": f"{ticks / _TICKS_PER_HOUR:.2f}",
        "with aircraft aloft": f"{counts['ticks aloft'] / ticks:.0%}",
        "processor seconds": f"{processor_s:.0f}",
        "sorties": f"{len(reports)}: {counts['outcome success']} won, {counts['outcome failure']} lost, "
        f"{counts['outcome unfinished']} left unfinished",
        "commands": f"{counts['commands']:,}, of which {counts['refused']:,} were refused",
        "blows dealt": f"{counts['blows']:,}",
        "restores": f"{counts['restores']:,}, flown beside the original for "
        f"{counts['ticks twinned'] / _TICKS_PER_HOUR:.2f} hours",
        "events": ", ".join(f"{name} {number:,}" for name, number in events.most_common()),
        "faults": ", ".join(f"{kind} {number}" for kind, number in faults.most_common()) or "none",
    }
    return "\n".join(f"{name:20} {value}" for name, value in rows.items())


def main() -> int:
    parser = command_line(__doc__)
    parser.add_argument("seed", type=int, help="the first")
    parser.add_argument("--hours", type=float, default=0.0, help="of simulated time; without it, one sortie")
    parser.add_argument("--log", action="store_true", help="print every command and event")
    parser.add_argument("--list", action="store_true", help="print how each sortie ended")
    arguments = parser.parse_args()
    reports, ticks = [], 0
    for seed in count(arguments.seed):
        reports.append(report := soak(seed, is_logging=arguments.log))
        if arguments.list:
            print(f"seed {seed} ({report.title}): {report.ending}", flush=True)
        for fault in report.faults:
            print(
                f"seed {seed} ({report.title}), {fault.time_s:.0f} s, {fault.kind}: {fault.words}", flush=True
            )
        # A fault at the very start must not keep it going for ever.
        ticks += max(report.counts["ticks"], 60 * TICKS_PER_SECOND * bool(report.faults))
        if ticks >= arguments.hours * _TICKS_PER_HOUR:
            break
    print(summary(reports, time.process_time()))
    return int(any(each.faults for each in reports))


if __name__ == "__main__":
    sys.exit(main())
