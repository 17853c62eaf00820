"""The autopilot's recorded flight of a mission, with nobody at the controls."""

from collections.abc import Callable

from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.events import Event
from rotorwash.records.recorder import Recorder, opening_commands
from rotorwash.records.tape import SAMPLE_TICKS
from rotorwash.sim.simulation import Simulation

Watcher = Callable[[Simulation, list[Event], int], None]
"""Is given the simulation after each step, with the step's events and its length in ticks."""


def fly_by_autopilot(
    scenario: Scenario, seed: int, realism: int, seconds: float | None = None, watcher: Watcher | None = None
) -> Recorder:
    recorder = Recorder(sim := Simulation(scenario, seed=seed, ai_pilot=True))
    recorder.step(0, opening_commands(realism))

    def step(ticks: int) -> None:
        events = recorder.step(ticks)
        if watcher:
            watcher(sim, events, ticks)

    fly_to_the_end(sim, step, seconds)
    return recorder


def fly_to_the_end(sim: Simulation, step: Callable[[int], object], seconds: float | None) -> None:
    """For `seconds`, or until the mission ends: on a row of the track, so that the last row shows how."""
    # The time limit decides every mission, so a second more is never reached.
    longest_s = sim.scenario.mission.spec.time_limit_s + 1.0
    last_tick = round((longest_s if seconds is None else min(seconds, longest_s)) * TICKS_PER_SECOND)
    while sim.tick < last_tick and sim.outcome == "unfinished":
        step(min(SAMPLE_TICKS, last_tick - sim.tick))
