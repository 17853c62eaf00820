"""Whether the shipped missions can be won, must be worked for, and reward masking."""

from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from statistics import mean
from typing import Literal, NamedTuple

from benchmarks import command_line
from rotorwash import Simulation
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.document import parse_document
from rotorwash.content.missions.mission import find_mission
from rotorwash.content.scenario import Scenario, load_scenario, scenario_from

MISSIONS = (
    "ridge-raid",
    "big-push",
    "needles-eye",
    "night-owl",
    "the-narrows",
    "little-bird",
    "dustoff",
    "heavy-lift",
    "air-assault",
)
MASKED = "ridge-raid"
HIGH_ROUTE = {"speed_kt": 90, "height_ft": 1500, "waypoints": [{"at": "Depot"}]}

Manner = Literal["led", "idle", "high"]


class Result(NamedTuple):
    is_won: bool
    minutes: float
    lost: int
    """Of the flight."""
    reason: str


def flown_high(scenario: Scenario) -> Scenario:
    document = scenario.mission.document
    changed = parse_document(document.file, document.text)
    changed.data["route"] = HIGH_ROUTE
    return scenario_from(find_mission(document.file), changed)


@cache
def _scenario(mission: str, is_high: bool) -> Scenario:
    return flown_high(load_scenario(mission)) if is_high else load_scenario(mission)


def fly(mission: str, seed: int, manner: Manner = "led") -> Result:
    sim = Simulation(_scenario(mission, manner == "high"), seed, ai_pilot=manner != "idle")
    if manner == "high":
        # Otherwise they would dive for the ridge as soon as they knew of the defences.
        sim._state.crews.tactics.uses_cover = False
    while sim.outcome == "unfinished":
        sim.step(TICKS_PER_SECOND)
    frame = sim.frame()
    lost = sum(not frame.readout(each).alive for each in sim.scenario.cast.flight)
    return Result(frame.outcome == "success", frame.time_s / 60.0, lost, frame.reason)


def wins(results: Iterable[Result]) -> int:
    return sum(each.is_won for each in results)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("missions", nargs="*", default=MISSIONS)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--workers", type=int, default=1, help="how many processes fly at once")
    arguments = parser.parse_args()
    count = arguments.seeds
    if min(count, arguments.workers) < 1:
        parser.error("--seeds and --workers must be at least 1")
    notes: list[str] = []
    with ProcessPoolExecutor(arguments.workers) as pool:

        def sweep(mission: str, manner: Manner) -> list[Result]:
            return list(pool.map(fly, [mission] * count, range(1, count + 1), [manner] * count))

        print(
            f"| Mission | AI wins of {count} | Minutes to win | Aircraft lost a sortie | Wins doing nothing |"
        )
        print("|---|--:|--:|--:|--:|")
        for mission in arguments.missions:
            led, idle = sweep(mission, "led"), sweep(mission, "idle")
            minutes = f"{mean(each.minutes for each in led if each.is_won):.1f}" if wins(led) else ""
            lost = sum(each.lost for each in led)
            print(
                f"| `{mission}` | {wins(led)} | {minutes} | {lost / count:.2f} | {wins(idle)} |", flush=True
            )
            notes += (
                f"{mission}, seed {seed}, lost after {each.minutes:.1f} minutes: {each.reason}"
                for seed, each in enumerate(led, 1)
                if not each.is_won
            )
            if mission == MASKED:
                high = sweep(mission, "high")
                notes.append(
                    f"{mission} loses {lost} aircraft behind the ridge. "
                    f"High and straight, it loses {sum(each.lost for each in high)} and wins {wins(high)}."
                )
    print("", *notes, sep="\n")


if __name__ == "__main__":
    main()
