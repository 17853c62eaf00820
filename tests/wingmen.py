"""Flights with wingmen over made-up ground, and the means to watch them all."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from flying import start
from sorties import least_gap_m

from rotorwash import Simulation
from rotorwash.protocol.orders import Radio


class Flown(NamedTuple):
    rows: np.ndarray
    """By time and by aircraft, two a second."""
    events: list

    @property
    def least_gap_m(self) -> float:
        return min(map(least_gap_m, self.rows))

    def said(self, kind: str) -> list[int]:
        """Who said something of this kind, in order of their numbers."""
        return sorted(each.speaker for each in self.events if isinstance(each, Radio) and each.kind == kind)

    def heard(self, words: str) -> bool:
        return any(isinstance(each, Radio) and words in each.text for each in self.events)


def flight(*wingmen: str, more: str = "", **mission) -> Simulation:
    """Each wingman is the keys of its table. The AI leads."""
    tables = "".join(f"[[wingmen]]\n{each}\n" for each in wingmen)
    return start(ai_pilot=True, more=tables + more, **mission)


def fly(sim: Simulation, seconds: float, *commands, until: Callable[[Flown], bool] | None = None) -> Flown:
    rows, events = [], []
    for step in range(round(2 * seconds)):
        events += sim.step(60, () if step else commands)
        rows.append(sim.frame().aircraft)
        if until and until(Flown(rows[-1][None], events)):
            break
    return Flown(np.array(rows), events)


def answered(count: int) -> Callable[[Flown], bool]:
    return lambda flown: len(flown.said("done") + flown.said("stuck")) >= count


def range_m(rows: np.ndarray, point: tuple[float, float]) -> np.ndarray:
    return np.hypot(rows["x_m"] - point[0], rows["y_m"] - point[1])
