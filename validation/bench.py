"""What every comparison needs: the data, trimmed aircraft, and a result with its errors."""

import csv
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import find_aircraft
from rotorwash.sim.flight.airframe import Airframe
from rotorwash.sim.flight.assembly import assemble

ROOT = Path(__file__).resolve().parent.parent
FLEET = ("uh-60a", "ah-1s", "ah-64a", "oh-6a", "ch-47d", "ka-32", "k-max")
USER_AIRCRAFT = str(ROOT / "examples" / "md-500e.toml")


class Series(NamedTuple):
    label: str
    x: Any
    data: Any
    model: Any


@dataclass(frozen=True)
class Comparison:
    title: str
    x_label: str
    y_label: str
    series: list[Series]
    unit: str = "%"
    """Of the errors. They are relative if it is a percentage, and otherwise plain differences."""
    part_60: float | None = None
    fitted: bool = False
    """Whether any coefficient was chosen with these data in view."""
    remark: str = ""

    @property
    def errors(self) -> NDArray[np.float64]:
        data = np.concatenate([each.data for each in self.series])
        model = np.concatenate([each.model for each in self.series])
        return np.abs(100.0 * (model / data - 1.0) if self.unit == "%" else model - data)


def read(name: str) -> dict[str, NDArray[Any]]:
    with (ROOT / "validation" / "data" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    table = {}
    for key, cells in zip(header, zip(*rows, strict=True), strict=True):
        try:
            table[key] = np.array(cells, float)
        except ValueError:
            table[key] = np.array(cells)
    return table


@cache
def spec_of(aircraft: str) -> AircraftSpec:
    return find_aircraft(aircraft)[1].spec(AircraftSpec)


@cache
def airframe_of(aircraft: str) -> Airframe:
    return assemble(spec_of(aircraft))[0]


def greatest(holds: Callable[[float], bool], low: float, high: float) -> float:
    """Where a test that holds at `low` stops holding."""
    for _ in range(11):
        middle = 0.5 * (low + high)
        low, high = (middle, high) if holds(middle) else (low, middle)
    return 0.5 * (low + high)
