"""A batch's results as a table and as a page."""

import csv
import io
import math
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import Any

import jinja2
import numpy as np
from matplotlib.figure import Figure
from msgspec.structs import astuple, replace

from rotorwash.base.version import VERSION
from rotorwash.batch.runs import Run
from rotorwash.content.scenario import Scenario
from rotorwash.readings import clock
from rotorwash.records.reports.track_csv import never_a_formula

_COLOURS = {"success": "#3fae6f", "failure": "#e0574a", "unfinished": "#6f9fce"}
_INK = "#7f8d98"
_MOST_ROWS = 1000
_Z = 1.96


def results_csv(runs: Sequence[Run]) -> str:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(Run.__struct_fields__)
    writer.writerows(astuple(replace(run, reason=never_a_formula(run.reason))) for run in runs)
    return text.getvalue()


def figures_of(runs: Sequence[Run]) -> dict[str, str]:
    flown = [each for each in runs if each.outcome != "error"]
    figures = {"Runs": f"{len(flown):,}"}
    if flown:
        wins = [each.seconds for each in flown if each.outcome == "success"]
        low, high = wilson_interval(len(wins), len(flown))
        figures["Won"] = f"{len(wins) / len(flown):.0%}"
        figures["95% interval"] = f"{low:.0%} to {high:.0%}"
        figures["Median time to win"] = clock(statistics.median(wins)) if wins else "none"
        figures["Mean score"] = f"{statistics.fmean(each.score for each in flown):,.0f}"
        figures["Aircraft lost a run"] = f"{statistics.fmean(each.aircraft_lost for each in flown):.2f}"
    return figures | ({"Not flown": f"{len(runs) - len(flown):,}"} if len(flown) < len(runs) else {})


def wilson_interval(wins: int, runs: int) -> tuple[float, float]:
    """Of the chance of a win, at 95%. Unlike the plain interval it is sound near 0 and 1."""
    middle, half = wins + 0.5 * _Z * _Z, _Z * math.sqrt(wins * (runs - wins) / runs + 0.25 * _Z * _Z)
    return max((middle - half) / (runs + _Z * _Z), 0.0), min((middle + half) / (runs + _Z * _Z), 1.0)


def summary_html(scenario: Scenario, runs: Sequence[Run]) -> str:
    loader = jinja2.ChoiceLoader(
        [jinja2.PackageLoader(each, ".") for each in ("rotorwash.batch", "rotorwash.records.debrief")]
    )
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    templates.filters["clock"] = clock
    flown = [each for each in runs if each.outcome != "error"]
    return templates.get_template("summary.html").render(
        scenario=scenario,
        figures=figures_of(runs),
        plots=_plots(flown) if flown else {},
        reasons=Counter((each.outcome, each.reason) for each in runs).most_common(12),
        runs=runs[:_MOST_ROWS],
        more=max(len(runs) - _MOST_ROWS, 0),
        version=VERSION,
    )


def _plots(runs: Sequence[Run]) -> dict[str, str]:
    """As SVG. Nothing that an author wrote is in them."""
    plots = {}
    for title, label, values in (
        ("Time", "minutes", [each.seconds / 60.0 for each in runs]),
        ("Score", "points", [float(each.score) for each in runs]),
    ):
        axes, outcomes = (
            _axes(label, "runs"),
            [each for each in _COLOURS if any(run.outcome == each for run in runs)],
        )
        groups = [
            [value for value, run in zip(values, runs, strict=True) if run.outcome == each]
            for each in outcomes
        ]
        axes.hist(
            groups, 16, stacked=True, rwidth=0.9, label=outcomes, color=[_COLOURS[each] for each in outcomes]
        )
        axes.yaxis.get_major_locator().set_params(integer=True)
        if title == "Score":
            axes.xaxis.get_major_locator().set_params(integer=True, min_n_ticks=1)
        axes.legend(frameon=False, labelcolor=_INK)
        plots[title] = _svg(axes)
    axes, wins = (
        _axes("runs, in the order of their seeds", "% won"),
        np.cumsum([each.outcome == "success" for each in runs]),
    )
    counts = np.unique(np.linspace(1, len(runs), 300).astype(int))
    low, high = 100.0 * np.array([wilson_interval(int(wins[each - 1]), each) for each in counts.tolist()]).T
    axes.fill_between(counts, low, high, color=_COLOURS["success"], alpha=0.2, linewidth=0)
    axes.plot(counts, 100.0 * wins[counts - 1] / counts, color=_COLOURS["success"])
    axes.set_ylim(-2, 102)
    axes.xaxis.get_major_locator().set_params(integer=True)
    return plots | {"Share won, and its 95% interval": _svg(axes)}


def _axes(across: str, up: str) -> Any:
    axes = Figure(figsize=(4.4, 2.9), layout="constrained").subplots()
    axes.set_xlabel(across, color=_INK)
    axes.set_ylabel(up, color=_INK)
    axes.tick_params(colors=_INK)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set_color(_INK)
    return axes


def _svg(axes: Any) -> str:
    axes.figure.savefig(
        text := io.StringIO(),
        format="svg",
        transparent=True,
        metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")),
    )
    return text.getvalue()[text.getvalue().index("<svg") :]
