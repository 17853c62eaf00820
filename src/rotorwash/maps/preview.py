"""A chart to look over before flying: a theatre, or a mission's route with the ground under it."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import Circle

from rotorwash.content.missions.places import Point
from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.scenery import Scenery
from rotorwash.content.theatres.ground import Ground, height_at
from rotorwash.content.theatres.theatre import Theatre
from rotorwash.maps.airfields import airfields_in, draw_airfields, name_place_m
from rotorwash.maps.consignments import draw_consignments
from rotorwash.maps.forces import (
    SIDE_INKS,
    draw_aims,
    draw_coverage,
    draw_forces,
    places_of_interest,
)
from rotorwash.maps.labels import HALO, INK, Label, write_labels
from rotorwash.maps.relief import Window, relief

_RELIEF_PX = 1300
_WASH = 0.72
"""A mission's relief is paler, so that what is drawn on it stands out."""
_PROFILE_POINTS = 600
_ROUTE = "#b0126b"
_MOST_NUMBERS = 30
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
        _draw_relief(axes, ground, window, theatre, theatre.manifest.title)
        labels = _airfield_labels(theatre, window)
        if mark_m:
            _mark(axes, mark_m, "o")
            labels.insert(0, Label(f"{height_at(ground, *mark_m):,.0f} m", mark_m))
        if labels:
            _write(figure, axes, labels)
        return _png(figure)


def mission_preview(scenario: Scenario) -> bytes:
    """A PNG of the routes, zones, forces and threats on the relief, above a section along the route."""
    window = Window.around(places_of_interest(scenario), 1.3, margin_m=1500.0)
    has_route = scenario.plan.length_m > 0.0
    with matplotlib.rc_context(_STYLE):
        figure = Figure((12, 11.2 if has_route else 9.8), layout=ConstrainedLayoutEngine(w_pad=0.2))
        chart, section = figure.subplots(2, height_ratios=(6, 1)) if has_route else (figure.subplots(), None)
        _draw_relief(
            chart,
            scenario.ground,
            window,
            scenario.theatre,
            scenario.mission.spec.title,
            scenario.scenery,
        )
        labels: list[Label] = []
        keys = draw_coverage(chart, scenario, window) + _draw_route(chart, scenario, labels)
        # An objective's long title would take the spots beside its targets, so it is placed last.
        aims: list[Label] = []
        keys += draw_aims(chart, scenario, aims) + draw_forces(chart, scenario, labels)
        keys += draw_consignments(chart, scenario, labels)
        figure.legend(handles=keys, loc="outside lower center", ncols=5, frameon=False, markerscale=0.8)
        if section:
            _draw_section(section, scenario)
        _write(figure, chart, labels + aims + _airfield_labels(scenario.theatre, window))
        return _png(figure)


def _draw_relief(
    axes: Axes, ground: Ground, window: Window, theatre: Theatre, title: str, scenery: Scenery | None = None
) -> None:
    pixel_m = max(window.width_m, window.height_m) / _RELIEF_PX
    size_px = (max(2, round(window.width_m / pixel_m)), max(2, round(window.height_m / pixel_m)))
    image, interval_m = relief(ground, window, size_px, scenery=scenery, theatre=theatre.manifest)
    draw_airfields(image, theatre.airfields, window)
    west, south, east, north = (each / 1000 for each in window)
    axes.imshow(np.asarray(image), extent=(west, east, south, north), alpha=_WASH if scenery else 1.0)
    axes.set(xlim=(west, east), ylim=(south, north), xlabel="x, km east", ylabel="y, km north")
    axes.locator_params(nbins=18, steps=[1, 2, 5, 10])
    axes.grid(color=INK, alpha=0.2)
    axes.set_title(title, fontsize=14, fontweight="bold")
    axes.set_title(f"contours every {interval_m:g} m", loc="right", fontsize=9)


def _airfield_labels(theatre: Theatre, window: Window) -> list[Label]:
    return [Label(each.name, name_place_m(each)) for each in airfields_in(theatre.airfields, window)]


def _draw_route(axes: Axes, scenario: Scenario, labels: list[Label]) -> list[Artist]:
    plan = scenario.plan
    line = axes.plot(
        *(np.array(plan.points_m) / 1000).T, color=_ROUTE, linewidth=2, path_effects=HALO, label="route"
    )
    for pad in plan.pads:
        _mark(
            axes, (pad.x_m, pad.y_m), "H" if pad.rearms else "s", SIDE_INKS[pad.side] if pad.side else _ROUTE
        )
        labels.append(Label(pad.name, (pad.x_m, pad.y_m)))
    for number, point in enumerate(plan.route[:-1], start=1):
        centre_km = (point.x_m / 1000, point.y_m / 1000)
        axes.add_patch(Circle(centre_km, point.radius_m / 1000, fill=False, color=_ROUTE))
        _mark(axes, point[1:3], "o")
        labels.append(Label(f"{number} {point.name}", point[1:3], _ROUTE))
    if scenario.mission.spec.player.airborne:
        _mark(axes, plan.points_m[0], "^")
        labels.append(Label("Start", plan.points_m[0]))
    return [*line] if plan.length_m else []


def _mark(axes: Axes, place_m: Point, marker: str, ink: str = _ROUTE) -> None:
    axes.plot(
        place_m[0] / 1000, place_m[1] / 1000, marker=marker, markersize=9, color=ink, markeredgecolor="white"
    )


def _write(figure: Figure, axes: Axes, labels: list[Label]) -> None:
    with _quietly():
        FigureCanvasAgg(figure)
        figure.draw_without_rendering()
        write_labels(axes, labels)


def _draw_section(axes: Axes, scenario: Scenario) -> None:
    points_m, reached_m = scenario.plan.points_m, scenario.plan.distances_m
    along_m = np.linspace(0.0, max(reached_m[-1], 1.0), _PROFILE_POINTS)
    xs_m, ys_m = (np.interp(along_m, reached_m, values) for values in zip(*points_m, strict=True))
    heights_m = [height_at(scenario.ground, x_m, y_m) for x_m, y_m in zip(xs_m, ys_m, strict=True)]
    floor_m, top_m = min(heights_m) - 50.0, max(heights_m) + 50.0
    axes.fill_between(along_m / 1000, heights_m, floor_m, facecolor="#b9b184", edgecolor="#54492c")
    for number, distance_m in enumerate(reached_m[1:-1][:_MOST_NUMBERS], start=1):
        axes.axvline(distance_m / 1000, color=_ROUTE, linewidth=1)
        axes.text(distance_m / 1000, top_m, str(number), color=_ROUTE, ha="center", va="bottom")
    axes.set(xlim=(0, along_m[-1] / 1000), ylim=(floor_m, top_m))
    axes.set(xlabel="km along the route", ylabel="ground, m")
    axes.spines[["top", "right"]].set_visible(False)


@contextmanager
def _quietly() -> Iterator[None]:
    with warnings.catch_warnings():
        # A letter that the font lacks is drawn as a box, which says so well enough.
        warnings.filterwarnings("ignore", message=".*(missing from|does not support).*")
        yield


def _png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    with _quietly():
        figure.savefig(buffer, format="png", dpi=120)
    return buffer.getvalue()
