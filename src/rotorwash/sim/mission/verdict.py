"""Decides the mission."""

from rotorwash.base.units import TICKS_PER_DECISION, TICKS_PER_SECOND
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.events import Outcome
from rotorwash.protocol.frame import Phase, Readout
from rotorwash.sim.instruments.reader import is_stranded
from rotorwash.sim.mission.progress import SETTLED_TICKS
from rotorwash.sim.state.mission import NEVER, MissionState

Verdict = tuple[Outcome, str]

_GRACE_TICKS = 5 * TICKS_PER_SECOND
"""A forced landing on the right spot needs this long to count as the landing."""


def judge_flight(scenario: Scenario, mission: MissionState, player: Readout) -> Verdict | None:
    """By what has become of the player. A mission with no objectives is won by landing at its end."""
    progress, pad = mission.progress[PLAYER], scenario.plan.route[-1].name
    if progress.crash or not player.alive:
        return "failure", progress.crash or "Shot down"
    if progress.settled_ticks >= SETTLED_TICKS and not scenario.objectives:
        return "success", f"Landed at {pad}, {player.waypoint_range_m:.1f} m from the mark"
    is_down = is_stranded(player)
    mission.stranded_ticks = mission.stranded_ticks + TICKS_PER_DECISION if is_down else 0
    if not is_down:
        return None
    is_parked = progress.phase == Phase.PARKED
    how = "Broken down on the ground" if is_parked else "Forced landing, with all aboard safe"
    if scenario.objectives:
        how = "Broken down on the ground" if is_parked else "Forced down"
        return (
            ("failure", f"{how}, with the mission not done")
            if mission.stranded_ticks >= _GRACE_TICKS
            else None
        )
    return None if progress.settled_ticks else ("failure", f"{how}, short of {pad}")


def judge_objectives(scenario: Scenario, mission: MissionState) -> Verdict | None:
    """One that is still hidden does not count, unless a trigger is on its way to add it."""
    primaries = [(each, index) for index, each in enumerate(scenario.objectives) if each.primary]
    for objective, index in primaries:
        if mission.standings[index] == "failed":
            return "failure", f"{objective.title}: {mission.tallies[index].detail}"
    standings = [mission.standings[index] for each, index in primaries if not each.lasts_to_the_end]
    if "met" not in standings or "open" in standings or is_more_coming(scenario, mission):
        return None
    steps = scenario.mission.spec.steps
    return "success", steps[-1].praise if steps else "Every primary objective is met"


def judge_time(scenario: Scenario, mission: MissionState, tick: int) -> Verdict | None:
    limit_s = scenario.mission.spec.time_limit_s
    if tick < limit_s * TICKS_PER_SECOND:
        return None
    pairs = zip(scenario.objectives, mission.standings, strict=True)
    left = [each for each, standing in pairs if each.primary and standing == "open"]
    if left and all(each.lasts_to_the_end for each in left):
        return "success", "Held out to the end"
    return "failure", f"Out of time: the limit is {limit_s / 60:g} minutes"


def is_more_coming(scenario: Scenario, mission: MissionState) -> bool:
    pairs = zip(scenario.triggers, mission.wires, strict=True)
    return any(trigger.bears_on_the_outcome and wire.due_tick != NEVER for trigger, wire in pairs)
