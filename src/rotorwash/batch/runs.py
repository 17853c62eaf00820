"""One run of a batch: what a worker is sent, and what it sends back."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct, msgpack

from rotorwash.base.errors import RotorwashError
from rotorwash.content.scenario import PackedScenario, Scenario, unpack_scenario
from rotorwash.records.recorder import opening_commands
from rotorwash.records.unattended import fly_to_the_end
from rotorwash.sim.simulation import PHYSICS_VERSION, Simulation

Count = Annotated[int, Meta(ge=0, le=10**9)]


class Job(Struct, frozen=True):
    """All that the runs of a batch share. It holds the mission, so a worker needs only the theatre."""

    scenario: PackedScenario
    realism: int
    seconds: float | None
    physics_version: int = PHYSICS_VERSION


class Run(Struct, frozen=True):
    seed: Annotated[int, Meta(ge=0)]
    outcome: Literal["success", "failure", "unfinished", "error"]
    """`error` is a run that could not be flown to its end, and its `reason` says why."""
    reason: str
    seconds: Annotated[float, Meta(ge=0, le=1e9)] = 0.0
    score: Annotated[int, Meta(ge=-(10**12), le=10**12)] = 0
    aircraft_lost: Count = 0
    """Of the player's flight."""
    kills: Count = 0
    digest: str = ""


def fly_one(job_data: bytes, seed: int) -> Run:
    """It ends as `rotorwash run` does, and so has the same digest."""
    job = msgpack.decode(job_data, type=Job)
    if job.physics_version != PHYSICS_VERSION:
        raise RotorwashError(
            f"the worker has physics version {PHYSICS_VERSION}, and not {job.physics_version}"
        )
    sim = Simulation(_scenario(job_data), seed)
    sim.step(0, opening_commands(job.realism))
    fly_to_the_end(sim, sim.step, job.seconds)
    frame, flight = sim.frame(), list(sim.scenario.cast.flight)
    is_at_war = len(frame.battle.entities) > 0
    alive = (frame.battle.entities if is_at_war else frame.aircraft)["alive"][flight]
    kills = int(frame.battle.entities["kills"][flight].sum()) if is_at_war else 0
    lost = len(flight) - int(alive.sum())
    return Run(seed, frame.outcome, frame.reason, frame.time_s, frame.score, lost, kills, sim.digest())


@lru_cache(maxsize=1)
def _scenario(job_data: bytes) -> Scenario:
    return unpack_scenario(msgpack.decode(job_data, type=Job).scenario, "the batch")
