"""A chart to look over before flying: a theatre, or a mission's route with the ground under it."""

import io
import warnings
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from matplotlib.patheffects import withStroke

from rotorwash.content.scenario import Scenario
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.content.theatres.theatre import Theatre
from rotorwash.maps.relief import Window, relief

_RELIEF_PX = 1100
_PROFILE_POINTS = 600
_MOST_LABELS = 30
_ROUTE = "#b0126b"
_INK = "#1d2329"
_HALO = [withStroke(linewidth=3, foreground="white")]
# A dollar sign in a title must not be taken for mathematics.
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 10,
    "axes.titlelocation": "left",
}


def theatre_preview(theatre: Theatre, ground: Ground, mark_m: tuple[float, float] | None = None) -> bytes:
    """A PNG with the axes that a mission's `x_km` and `y_km` are given in."""
    window = Window.whole(ground)
    with matplotlib.rc_context(_STYLE):
        shape = min(max(window.height_m / window.width_m, 0.4), 1.4)
        figure = Figure((10, 0.8 + 9 * shape), layout="constrained")
        axes = figure.subplots()
        _draw_relief(axes, ground, window, theatre.manifest.title)
        if mark_m:
            _mark(axes, *mark_m, "o", f"{height_at(ground, *mark_m):,.0f} m")
        return _png(figure)


def mission_preview(scenario: Scenario) -> bytes:
    """A PNG of the route on the relief, above a section along it."""
    plan = scenario.plan
    points_m = plan.points_m
    window = Window.around([*points_m, *((pad.x_m, pad.y_m) for pad in plan.pads)], 1.6, margin_m=1500.0)
    with matplotlib.rc_context(_STYLE):
        figure = Figure((11, 9.2), layout="constrained")
        chart, section = figure.subplots(2, height_ratios=(4, 1))
        _draw_relief(chart, scenario.ground, window, scenario.mission.spec.title)
        chart.plot(*(np.array(points_m) / 1000).T, color=_ROUTE, linewidth=2, path_effects=_HALO)
        for number, point in enumerate(plan.route[:-1], start=1):
            centre_km = (point.x_m / 1000, point.y_m / 1000)
            chart.add_patch(Circle(centre_km, point.radius_m / 1000, fill=False, color=_ROUTE))
            _mark(
                chart, point.x_m, point.y_m, "o", f"{number} {point.name}" if number <= _MOST_LABELS else ""
            )
        for number, pad in enumerate(plan.pads, start=1):
            _mark(chart, pad.x_m, pad.y_m, "s", pad.name if number <= _MOST_LABELS else "")
        if scenario.mission.spec.player.airborne:
            _mark(chart, *points_m[0], "^", "Start")
        _draw_section(section, scenario)
        return _png(figure)


def _draw_relief(axes: Axes, ground: Ground, window: Window, title: str) -> None:
    pixel_m = max(window.width_m, window.height_m) / _RELIEF_PX
    size_px = (max(2, round(window.width_m / pixel_m)), max(2, round(window.height_m / pixel_m)))
    image, interval_m = relief(ground, window, size_px)
    west, south, east, north = (each / 1000 for each in window)
    axes.imshow(np.asarray(image), extent=(west, east, south, north))
    axes.set(xlim=(west, east), ylim=(south, north), xlabel="x, km east", ylabel="y, km north")
    axes.grid(color=_INK, alpha=0.15)
    axes.set_title(title, fontsize=14, fontweight="bold")
    axes.set_title(f"contours every {interval_m:g} m", loc="right", fontsize=9)


def _mark(axes: Axes, x_m: float, y_m: float, marker: str, label: str) -> None:
    place_km = (x_m / 1000, y_m / 1000)
    axes.plot(*place_km, marker=marker, markersize=8, color=_ROUTE, markeredgecolor="white")
    text = axes.annotate(label, place_km, (0, 14), textcoords="offset points", ha="center", color=_INK)
    text.set(path_effects=_HALO, fontweight="bold", in_layout=False)


def _draw_section(axes: Axes, scenario: Scenario) -> None:
    points_m, reached_m = scenario.plan.points_m, scenario.plan.distances_m
    along_m = np.linspace(0.0, max(reached_m[-1], 1.0), _PROFILE_POINTS)
    xs_m, ys_m = (np.interp(along_m, reached_m, values) for values in zip(*points_m, strict=True))
    heights_m = [height_at(scenario.ground, x_m, y_m) for x_m, y_m in zip(xs_m, ys_m, strict=True)]
    floor_m, top_m = min(heights_m) - 50.0, max(heights_m) + 50.0
    axes.fill_between(along_m / 1000, heights_m, floor_m, facecolor="#b9b184", edgecolor="#54492c")
    for number, distance_m in enumerate(reached_m[1:-1][:_MOST_LABELS], start=1):
        axes.axvline(distance_m / 1000, color=_ROUTE, linewidth=1)
        axes.text(distance_m / 1000, top_m, str(number), color=_ROUTE, ha="center", va="bottom")
    axes.set(xlim=(0, along_m[-1] / 1000), ylim=(floor_m, top_m))
    axes.set(xlabel="km along the route", ylabel="ground, m")
    axes.spines[["top", "right"]].set_visible(False)


def _png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        # A letter that the font lacks is drawn as a box, which says so well enough.
        warnings.filterwarnings("ignore", message=".*(missing from|does not support).*")
        figure.savefig(buffer, format="png", dpi=120)
    return buffer.getvalue()
