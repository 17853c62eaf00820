"""A person's lead of the missions that carry: the wingmen do only what they are ordered to.

The AI stands in for the person's hands. It flies the player's own jobs, and decides nothing.
"""

from collections.abc import Iterator

from rotorwash import Order, Simulation
from rotorwash.protocol.commands import Command
from rotorwash.sim.ai.carrying.planning import consign
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.instruments.reader import Readings
from rotorwash.sim.state.crews import Task

Script = Iterator[list[Command]]
"""The commands for each second."""


def lead_by_orders(sim: Simulation) -> None:
    sim._state.crews.tactics.leads = False
    script = SCRIPTS[sim.scenario.mission.id](sim)
    while sim.outcome == "unfinished":
        sim.step(120, next(script, []))


def _place(sim: Simulation, name: str) -> tuple[float, float]:
    plan = sim.scenario.plan
    return next((each.x_m, each.y_m) for each in (*plan.pads, *plan.zones, *plan.route) if each.name == name)


def _finish(sim: Simulation, aircraft: int) -> Script:
    while sim._state.crews.roster.crews[aircraft].task.is_owed:
        yield []


def _fly(sim: Simulation, duty: str, place: str | None = None) -> Script:
    seat, at = Seat(sim._model, sim._state, Readings(sim._model, sim._state), 0), place and _place(sim, place)
    task = Task(duty, [at]) if duty in ("go_to", "land") else consign(seat, duty, at)
    if isinstance(task, Task):
        task.is_owed = True
        seat.new_task(task)
    yield from _finish(sim, 0)


def _await(sim: Simulation, objective: int) -> Script:
    while sim._state.mission.standings[objective] != "met":
        yield []


def _heavy_lift(sim: Simulation) -> Script:
    yield from _fly(sim, "lift")
    yield [Order("lift", "2")]
    yield from _finish(sim, 1)
    yield [Order("deliver", "2")]
    yield from _fly(sim, "deliver")
    yield from ([] for _ in range(3))
    yield from _fly(sim, "lift")
    yield from _fly(sim, "deliver")
    yield from _fly(sim, "land", "Depot")


def _dustoff(sim: Simulation) -> Script:
    yield from _fly(sim, "hoist")
    yield from _fly(sim, "drop_off")


def _air_assault(sim: Simulation) -> Script:
    yield from _fly(sim, "go_to", "Release")
    for objective in (0, 3):
        while sim._state.mission.standings[objective] != "met":
            yield [Order("scout", "B", (_place(sim, "Overwatch"),))]
            yield from ([] for _ in range(150) if sim._state.mission.standings[objective] != "met")
        if objective == 0:
            yield [Order("drop_off", "A")]
            yield from _fly(sim, "rope_down")
            yield from _fly(sim, "go_to", "Release")
            yield from _await(sim, 2)
    yield from _fly(sim, "land", "Valley Strip")


SCRIPTS = {"heavy-lift": _heavy_lift, "dustoff": _dustoff, "air-assault": _air_assault}
