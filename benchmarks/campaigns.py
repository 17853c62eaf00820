"""Whether a campaign can be won: the AI plays whole ones, taking the most pressing offer each time.

The theatres take turns by seed.
"""

import sys
import time
from statistics import median

from benchmarks import command_line
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.career.campaign.founding import begin_campaign
from rotorwash.career.campaign.front import advance_m
from rotorwash.career.campaign.state import RESCUE
from rotorwash.career.campaign.unattended import play_campaign
from rotorwash.generate.levels import LEVELS
from rotorwash.protocol.combat import Fired, Spotted
from rotorwash.records.recording import Recording

COLUMNS = "Theatre|Seed|Sorties|Won|Rescues|Aircraft lost|Sites broken|Front, km|Ending|Processor, s"


def action_s(recording: Recording) -> float:
    """Until one of the flight sees an enemy, fires, or is fired on."""
    flight = set(recording.scenario.cast.flight)
    for event in recording.events:
        has_seen = isinstance(event, Spotted) and event.aircraft in flight
        if has_seen or (isinstance(event, Fired) and {event.entity, event.target} & flight):
            return event.tick / TICKS_PER_SECOND
    return recording.seconds


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=[1, 6], help="the first and the last")
    parser.add_argument("--theatre", nargs="+", default=["cumberland", "ochre-basin", "tamarind"])
    parser.add_argument("--difficulty", choices=LEVELS, default="standard")
    arguments = parser.parse_args()
    rows, wins, actions_s = [], [], []
    for seed in range(arguments.seeds[0], arguments.seeds[-1] + 1):
        theatre, began_s = arguments.theatre[(seed - 1) % len(arguments.theatre)], time.process_time()
        campaign = begin_campaign(theatre, arguments.difficulty, seed)
        for offer, recording, aftermath in play_campaign(campaign):
            campaign = aftermath.campaign
            if offer and recording:
                wins.append(recording.outcome == "success")
                actions_s.append(action_s(recording))
                told = f"{offer.order.kind}, {recording.seconds:.0f} s, in action at {actions_s[-1]:.0f} s"
                print(f"{theatre} {seed}: {told}. {recording.reason}.", *aftermath.news, file=sys.stderr)
        log = campaign.log
        rows.append(
            (
                theatre,
                seed,
                len(log),
                sum(each.result == "won" for each in log),
                sum(each.kind == RESCUE for each in log),
                sum(each.aircraft_lost for each in log),
                f"{sum(not each.is_held for each in campaign.sites)} of {len(campaign.sites)}",
                f"{advance_m(campaign) / 1000:+.1f}",
                campaign.ending,
                f"{time.process_time() - began_s:.0f}",
            )
        )
    for row in (COLUMNS.split("|"), ["---"] * len(rows[0]), *rows):
        print("|", " | ".join(map(str, row)), "|")
    soon = sum(each <= 180 for each in actions_s) / len(actions_s)
    print(f"\nWon {sum(wins)} of {len(wins)}. In action within three minutes: {soon:.0%}", end="; ")
    print(f"the median is {median(actions_s):.0f} s.")


if __name__ == "__main__":
    main()
