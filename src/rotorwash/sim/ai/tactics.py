"""How an AI crew fights."""

from rotorwash.protocol.commands import Command
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import Readout
from rotorwash.sim.model import Model
from rotorwash.sim.state.crews import Crew
from rotorwash.sim.state.helms import Goal
from rotorwash.sim.state.state import State
from rotorwash.sim.state.tactics import Tactics


def new_tactics(model: Model) -> Tactics:
    return Tactics()


def fight(
    model: Model, state: State, aircraft: int, now: Readout, crew: Crew
) -> tuple[Goal | None, list[Command], list[Event]]:
    """At each of an AI pilot's decisions. A goal replaces the task's, which resumes when there is none.

    An ordered attack is `crew.task.duty == "attack"`, on `crew.task.target`. While `crew.need` is set, the
    aircraft is going home and should only defend itself.
    """
    return None, [], []
