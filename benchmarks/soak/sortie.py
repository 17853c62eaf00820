"""One seed's sortie, flown under the meddler and the checks."""

import traceback
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from benchmarks.soak.invariants import Ammunition, Cargo, Mass, People, not_finite
from benchmarks.soak.meddler import Blow, Meddler
from benchmarks.soak.missions import mission_for
from benchmarks.soak.progress import Headway, Orders
from benchmarks.soak.twin import Twin, carry_out
from rotorwash import Simulation
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.protocol.commands import Command
from rotorwash.protocol.events import Event, Refused

_LONGEST_STEP_S, _AUDITS_EVERY_S = 8.0, 20.0
_TWINS_EVERY_S, _TWIN_LIVES_S = 700.0, 25.0
_AFTERMATH_S = 30.0
_MOST_FAULTS = 5


class Fault(NamedTuple):
    kind: str
    time_s: float
    words: str


@dataclass
class Report:
    seed: int
    title: str = ""
    ending: str = ""
    counts: Counter[str] = field(default_factory=Counter)
    events: Counter[str] = field(default_factory=Counter)
    faults: list[Fault] = field(default_factory=list)


class Sortie:
    def __init__(self, sim: Simulation, report: Report, is_logging: bool = False) -> None:
        self.sim, self.report, self._is_logging = sim, report, is_logging
        self._dice, self._meddler = Random(f"soak {sim.seed}"), Meddler(sim, Random(f"meddler {sim.seed}"))
        self._checks = {
            "people": People(sim),
            "ammunition": Ammunition(sim),
            "cargo": Cargo(sim),
            "mass": Mass(sim),
            "order": Orders(sim),
            "headway": Headway(sim, self._meddler.until_s),
        }
        self.twin: Twin | None = None
        self._audit_s, self._twin_s = 0.0, self._dice.uniform(0.0, _TWINS_EVERY_S)

    @property
    def time_s(self) -> float:
        return self.sim.tick / TICKS_PER_SECOND

    def fly(self, longest_s: float) -> None:
        """Until a little after its outcome. With the lead taken from the AI, until the meddler stops."""
        end_s = longest_s
        for move in self._meddler.moves():
            deeds, ticks = move.deeds, round(move.seconds * TICKS_PER_SECOND)
            while deeds or ticks:
                some = min(ticks, self._dice.randint(1, round(_LONGEST_STEP_S * TICKS_PER_SECOND)))
                self.step(some, deeds)
                deeds, ticks = (), ticks - some
                is_abandoned = self.time_s > self._meddler.until_s and not self.sim._state.crews.tactics.leads
                if self.sim.outcome != "unfinished" or is_abandoned:
                    end_s = min(end_s, self.time_s + _AFTERMATH_S)
                if self.time_s >= end_s or len(self.report.faults) >= _MOST_FAULTS:
                    self.audit()
                    self.compare_twin()
                    self.report.counts[f"outcome {self.sim.outcome}"] += 1
                    self.report.ending = f"{self.time_s:.0f} s, {self.sim.frame().reason or 'unfinished'}"
                    return

    def step(self, ticks: int, deeds: Sequence[Command | Blow] = ()) -> None:
        sim, counts = self.sim, self.report.counts
        events = [event for deed in deeds for event in self._do(deed)]
        events += self._hear(sim.step(ticks))
        if self.twin:
            self.twin.follow(deeds, ticks, events)
        fleet = sim.frame().aircraft
        is_aloft = (fleet["alive"] > fleet["on_ground"]).any()
        counts.update(
            {"ticks": ticks, "ticks aloft": ticks * bool(is_aloft), "ticks twinned": ticks * bool(self.twin)}
        )
        if self.time_s >= self._audit_s:
            self._audit_s = self.time_s + _AUDITS_EVERY_S
            self.audit()
        # A blow that is still to be applied is no part of a snapshot.
        if self.time_s >= self._twin_s and ticks >= TICKS_PER_SECOND:
            self.compare_twin() if self.twin else self.restore_twin()

    def audit(self) -> None:
        odd = (*not_finite(self.sim._state, "state"), *not_finite(self.sim.frame(), "frame"))
        self._note("finite", (f"not a finite number: {each}" for each in odd))
        for kind, check in self._checks.items():
            self._note(kind, check.faults())

    def restore_twin(self) -> None:
        self.twin, self._twin_s = (
            Twin(self.sim, self._dice),
            self.time_s + self._dice.uniform(1.0, 2.0 * _TWIN_LIVES_S),
        )
        self.report.counts["restores"] += 1

    def compare_twin(self) -> None:
        self._note("twin", self.twin.faults() if self.twin else ())
        self.twin, self._twin_s = None, self.time_s + self._dice.expovariate(1.0 / _TWINS_EVERY_S)

    def _do(self, deed: Command | Blow) -> list[Event]:
        if self._is_logging:
            print(f"{self.time_s:8.2f} > {deed!r:.200}")
        # A digest costs as much as several commands.
        before = self.sim.digest() if self._dice.random() < 0.2 else ""
        events = self._hear(carry_out(self.sim, deed))
        is_refused = any(isinstance(each, Refused) for each in events)
        self.report.counts.update(
            {"blows" if isinstance(deed, Blow) else "commands": 1, "refused": is_refused}
        )
        if is_refused and before and before != self.sim.digest():
            self._note("refusal", [f"{deed!r:.200} was refused, and changed the state"])
        return events

    def _hear(self, events: list[Event]) -> list[Event]:
        for event in events:
            self.report.events[type(event).__name__] += 1
            words = str(event)
            if self._is_logging:
                print(f"{event.time_s:8.2f} {words!a:.200}")
            for check in self._checks.values():
                check.hear(event)
        return events

    def _note(self, kind: str, faults: Iterable[str]) -> None:
        self.report.faults += (Fault(kind, self.time_s, each) for each in faults)


def soak(seed: int, longest_s: float = float("inf"), is_logging: bool = False) -> Report:
    """A seed depends on no other, so one that has a fault can be flown again alone."""
    report = Report(seed)
    try:
        report.title, scenario = mission_for(seed)
        Sortie(Simulation(scenario, seed), report, is_logging).fly(longest_s)
    except Exception:
        time_s = report.counts["ticks"] / TICKS_PER_SECOND
        report.faults.append(Fault("exception", time_s, traceback.format_exc(limit=-2)))
    return report
