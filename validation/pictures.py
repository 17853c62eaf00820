"""The validation page's plots."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from rotorwash.base.units import TICK_S
from validation.bench import FLEET, Comparison
from validation.dynamics import step_response

_COLUMNS = 3
# A control, then the motion that it is for: its title, its column and its scale.
_STEPS = (
    ("collective", "Collective up: climb, m/s", ("velocity_mps", "z"), 1.0),
    ("cyclic_forward", "Stick forward: pitch rate, °/s", ("rates_radps", "x"), math.degrees(1.0)),
    ("cyclic_right", "Stick right: roll rate, °/s", ("rates_radps", "y"), math.degrees(1.0)),
    ("pedal_right", "Pedal right: yaw rate, °/s", ("rates_radps", "z"), -math.degrees(1.0)),
    ("collective", "Collective up: yaw rate to the right, °/s", ("rates_radps", "z"), -math.degrees(1.0)),
)


def draw_comparisons(path: Path, comparisons: Sequence[Comparison]) -> None:
    """Dots are the data, with the Part 60 tolerance as a bar, and lines are the model."""
    rows = -(-len(comparisons) // _COLUMNS)
    figure = Figure(figsize=(12, 3.4 * rows), layout="constrained")
    for index, comparison in enumerate(comparisons, start=1):
        axes = figure.add_subplot(rows, _COLUMNS, index)
        for number, (label, x, data, model) in enumerate(comparison.series):
            bar = comparison.part_60 and comparison.part_60 * (
                np.abs(data) / 100 if comparison.unit == "%" else 1
            )
            axes.errorbar(
                x, data, bar, fmt="o", ms=3.5, elinewidth=1, color=f"C{number}", label=label or None
            )
            order = np.argsort(x)
            axes.plot(
                x[order], np.asarray(model)[order], "-" if len(x) > 1 else "_", ms=14, color=f"C{number}"
            )
        axes.set(title=comparison.title, xlabel=comparison.x_label, ylabel=comparison.y_label)
        axes.grid(alpha=0.3)
        if len(comparison.series) > 1:
            axes.legend(fontsize=8, frameon=False)
    figure.savefig(path, dpi=90)


def draw_steps(path: Path) -> None:
    figure = Figure(figsize=(12, 6.8), layout="constrained")
    *panels, last = figure.subplots(2, _COLUMNS).flat
    for aircraft in FLEET:
        for axes, (control, title, (part, axis), scale) in zip(panels, _STEPS, strict=True):
            values = scale * step_response(aircraft, control, 3.0)[part][axis]
            axes.plot(TICK_S * np.arange(len(values)), values, label=aircraft)
            axes.set(title=title, xlabel="Seconds")
        values = np.degrees(step_response(aircraft, "cyclic_forward", 20.0, 1e-4)["rates_radps"]["x"])
        last.plot(TICK_S * np.arange(len(values)), values)
    last.set(title="Stick forward 0.01%: pitch rate, °/s", xlabel="Seconds", ylim=(-0.5, 0.5))
    panels[0].legend(fontsize=8, frameon=False)
    for axes in figure.axes:
        axes.grid(alpha=0.3)
    figure.savefig(path, dpi=90)
