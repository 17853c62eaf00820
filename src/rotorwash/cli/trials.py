"""Short trials of the simulation, which say so if it has to be compiled first."""

from typing import TYPE_CHECKING

from rotorwash.cli import terminal

if TYPE_CHECKING:
    from rotorwash.content.scenario import Scenario
    from rotorwash.content.techref.record import Record

_REHEARSAL_S = 0.2


def compile_for(scenario: "Scenario") -> None:
    """The compiler has its own spinner, so it does its work in a throwaway moment of flight."""
    from rotorwash.protocol.realism import PRESETS
    from rotorwash.records.unattended import fly_by_autopilot

    with terminal.compiling():
        fly_by_autopilot(scenario, 1, PRESETS["standard"], _REHEARSAL_S)


def try_to_start(scenario: "Scenario") -> None:
    """Only the simulation knows whether the aircraft can be balanced, hold its start, and do its work."""
    from rotorwash.sim.mission.survey import survey_work
    from rotorwash.sim.simulation import Simulation

    with terminal.compiling():
        Simulation(scenario)
        survey_work(scenario)


def try_to_fly(aircraft: "list[Record]") -> None:
    from rotorwash.sim.model import fit_out

    with terminal.compiling():
        for record in aircraft:
            fit_out(record)
