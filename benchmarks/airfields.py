"""Whether traffic stays apart and keeps moving at every airport of some apt.dat files, and its speed."""

import time
from pathlib import Path

from airports import from_file, open_airport, watch

from benchmarks import command_line
from rotorwash.content.airfields.aptindex import airports_in
from rotorwash.content.theatres.archives import Source
from rotorwash.content.theatres.ground import build_ground
from rotorwash.records.traffic_alone import run_alone

AIRCRAFT, LONG_HOURS = 20, 8


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument(
        "--long", default="LSZH,KEYW,LOWI", help=f"those to run for {LONG_HOURS} hours, not one"
    )
    parser.add_argument("--seed", type=int, default=1, help="it picks the wind too")
    arguments = parser.parse_args()
    print(
        "| Airport | Hours | Aircraft | Trips | Fewest for one | Longest between, min | Go-arounds ", end=""
    )
    print("| Least gap, m | In the air, m | Slip, ° | Line-up, ° | Times real time | Faults |")
    print("|---|" + "--:|" * 11 + "---|")
    for path, icao in ((file, each.id) for file in arguments.files for each in airports_in(Source(file))):
        theatre = from_file(path, icao)
        if not theatre.airfields[0].runways:
            continue
        hours = LONG_HOURS if icao in arguments.long.split(",") else 1
        began = time.process_time()
        airport = open_airport(theatre, 137.0 * arguments.seed, arguments.seed, aircraft=AIRCRAFT)
        speed = ""
        if hours > 1:
            run_alone(airport, build_ground(theatre), 3600.0, None)
            speed = f"{3600.0 / (time.process_time() - began):.0f}"
        seen = watch(airport, 3600.0 * hours)
        print(
            f"| {icao} | {hours} | {len(seen.trips)} | {sum(seen.trips)} | {min(seen.trips, default=0)} "
            f"| {seen.longest_trip_gap_s / 60:.0f} | {seen.calls['go_around']} | {seen.least_gap_m:.1f} "
            f"| {seen.least_air_gap_m:.0f} | {seen.slip_deg:.1f} | {seen.line_up_deg:.2f} | {speed} "
            f"| {', '.join(seen.faults) or 'none'} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
