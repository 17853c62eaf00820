"""Feeds damaged files to the readers, each under a cap on time and memory. It needs Linux.

A file must load and then work for a moment, or be refused with one clear message. Anything else is a finding.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks import command_line
from benchmarks.fuzz.cases import LOADED, REFUSED, run_cases
from benchmarks.fuzz.readers import READERS


def main() -> int:
    parser = command_line(__doc__)
    parser.add_argument(
        "readers", nargs="*", metavar="READER", help=f"Without any, all: {', '.join(READERS)}"
    )
    parser.add_argument("--cases", type=int, help="For each reader. Without it, as many as suit it.")
    parser.add_argument("--first", type=int, default=0, help="The number of the first case.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="Write the files of each finding here.")
    options = parser.parse_args()
    if unknown := set(options.readers) - set(READERS):
        parser.error(f"there is no reader {min(unknown)!r}")
    kinds, began_s = Counter[str](), time.process_time()
    print(
        f"{'Reader':12}{'Cases':>7}{'Loaded':>8}{'Refused':>9}{'Findings':>10}{'Slowest s':>11}{'All s':>7}"
    )
    with tempfile.TemporaryDirectory() as home:
        for name in options.readers or READERS:
            numbers = range(options.first, options.first + (options.cases or READERS[name].usual_cases))
            results = list(run_cases(name, numbers, options.seed, Path(home), options.keep))
            verdicts, spent_s = Counter(each.verdict for each in results), [each.spent_s for each in results]
            findings = [each for each in results if each.is_finding]
            counts = f"{len(results):7}{verdicts[LOADED]:8}{verdicts[REFUSED]:9}{len(findings):10}"
            print(f"{name:12}{counts}{max(spent_s):11.2f}{sum(spent_s):7.1f}", flush=True)
            for each in findings:
                kinds[each.verdict] += 1
                if kinds[each.verdict] == 1:
                    print(f"  {name} --seed {options.seed} --first {each.number} --cases 1: {each.verdict}")
                    print("".join(f"      {line}\n" for line in (each.changes, *each.details)), end="")
    print("".join(f"{count:5}  {kind}\n" for kind, count in kinds.most_common()), end="")
    print(
        f"Findings: {kinds.total()}, of {len(kinds)} kinds. Seeds took {time.process_time() - began_s:.0f} s."
    )
    return bool(kinds)


if __name__ == "__main__":
    sys.exit(main())
