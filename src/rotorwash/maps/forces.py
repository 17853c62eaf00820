"""Draws a mission's zones, forces, objectives and threats on a chart whose axes are in kilometres."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch

from rotorwash.content.missions.cast import Flyer, Side, Unit
from rotorwash.content.missions.places import Point
from rotorwash.content.scenario import Scenario
from rotorwash.maps.consignments import consignments
from rotorwash.maps.coverage import ceilings_m, threats_among
from rotorwash.maps.labels import HALO, INK, Label
from rotorwash.maps.relief import Window

SIDE_INKS = {Side.FRIENDLY: "#1456c8", Side.ENEMY: "#b3120c", Side.NEUTRAL: "#4b5158"}

_OBJECTIVE_INK = "#ffd92e"
_SEEN_LOW, _SEEN_ON_ROUTE = (0.93, 0.1, 0.08, 0.42), (1.0, 0.55, 0.0, 0.33)
_LOW_M = 15.0
_COVERAGE_PX = 640


def places_of_interest(scenario: Scenario) -> Iterator[Point]:
    plan, cast = scenario.plan, scenario.cast
    yield from plan.points_m
    yield from ((each.x_m, each.y_m) for each in plan.pads)
    yield from (each[1:3] for each in plan.zones)
    yield from ((each.x_m, each.y_m) for each in cast.entities)
    yield from (place_m for _, _, place_m in consignments(scenario))
    yield from (each.place_m for each in scenario.objectives if each.place_m)
    yield from (point for track in scenario.layout.tracks for point in track)
    yield from (point[1:3] for flyer in cast.flyers for point in flyer.route)


def draw_coverage(axes: Axes, scenario: Scenario, window: Window) -> list[Artist]:
    """Each of these functions returns its entries for the legend."""
    if not (threats := threats_among(scenario.cast.units)):
        return []
    xs_m = np.linspace(window.west_m, window.east_m, _COVERAGE_PX)
    ys_m = np.linspace(window.south_m, window.north_m, round(_COVERAGE_PX * window.height_m / window.width_m))
    safe_below_m = ceilings_m(scenario.ground, threats, xs_m, ys_m)
    height_m = scenario.mission.spec.route.height_m
    colours = np.zeros((*safe_below_m.shape, 4))
    colours[safe_below_m < height_m] = _SEEN_ON_ROUTE
    colours[safe_below_m < _LOW_M] = _SEEN_LOW
    west, south, east, north = (each / 1000 for each in window)
    axes.imshow(colours, extent=(west, east, south, north), origin="lower", interpolation="bilinear")
    within_range = np.isfinite(safe_below_m)
    if within_range.any() and not within_range.all():
        axes.contour(
            xs_m / 1000, ys_m / 1000, within_range, [0.5], colors=SIDE_INKS[Side.ENEMY], linewidths=0.8
        )
    keys: list[Artist] = [Patch(color=_SEEN_LOW, linewidth=0, label=f"under fire at {_LOW_M:g} m")]
    if height_m > _LOW_M:
        keys.append(
            Patch(color=_SEEN_ON_ROUTE, linewidth=0, label=f"under fire at the route's {height_m:.0f} m")
        )
    return [*keys, Line2D([], [], color=SIDE_INKS[Side.ENEMY], linewidth=0.8, label="weapons' reach")]


def draw_aims(axes: Axes, scenario: Scenario, labels: list[Label]) -> list[Artist]:
    keys: list[Artist] = []
    for zone in scenario.plan.zones:
        axes.add_patch(Circle(_km(zone[1:3]), zone.radius_m / 1000, fill=False, color=INK, linestyle="--"))
        labels.append(Label(zone.name, (zone.x_m, zone.y_m + zone.radius_m)))
    if scenario.plan.zones:
        keys.append(Line2D([], [], color=INK, linestyle="--", linewidth=1, label="zone"))
    aims = [each for each in scenario.objectives if each.place_m]
    for objective in aims:
        assert objective.place_m
        labels.append(Label(f"★ {objective.title}", objective.place_m))
    if aims:
        places_km = np.array([each.place_m for each in aims]) / 1000
        keys += axes.plot(
            *places_km.T, "o", ms=21, mfc="none", mec=_OBJECTIVE_INK, mew=2.2, label="★ objective"
        )
    return keys


def draw_forces(axes: Axes, scenario: Scenario, labels: list[Label]) -> list[Artist]:
    cast = scenario.cast
    others = cast.entities[len(cast.flight) :]
    lines: dict[tuple[Point, ...], tuple[Side, str]] = {}
    for _, grouped in groupby(others, key=lambda each: each.written_at):
        group = list(grouped)
        first, last = group[0], group[-1]
        labels.append(Label(_name_of(group), (first.x_m, first.y_m), SIDE_INKS[first.side]))
        ahead = [point[1:3] for point in last.route] if isinstance(last, Flyer) else last.route_m
        lines[((last.x_m, last.y_m), *ahead)] = last.side, ":" if isinstance(last, Flyer) else "-"
    for line, (side, style) in lines.items():
        if len(set(line)) > 1:
            axes.plot(
                *(np.array(line) / 1000).T, style, color=SIDE_INKS[side], linewidth=1.5, path_effects=HALO
            )
            arrow = {"arrowstyle": "-|>", "color": SIDE_INKS[side], "linewidth": 0, "mutation_scale": 16}
            axes.annotate("", _km(line[-1]), _km(line[-2]), arrowprops=arrow).set_in_layout(False)
    kinds: dict[tuple[Side, str, str, bool], list[Point]] = {}
    for each in others:
        kinds.setdefault((each.side, *_symbol_of(each), each.reserve), []).append((each.x_m, each.y_m))
    keys: list[Artist] = []
    for (side, marker, kind, reserve), points_m in sorted(kinds.items()):
        face, edge = ("white", SIDE_INKS[side]) if reserve else (SIDE_INKS[side], "white")
        label = f"{side.name.lower()} {kind}{', in reserve' if reserve else ''}"
        keys += axes.plot(
            *(np.array(points_m) / 1000).T, marker, ms=6.5, mfc=face, mec=edge, mew=0.8, label=label
        )
    return keys


def _symbol_of(entity: Flyer | Unit) -> tuple[str, str]:
    if isinstance(entity, Flyer):
        return "^", "helicopter"
    return ("D", "unit") if entity.vehicle else ("s", "structure")


def _name_of(group: Iterable[Flyer | Unit]) -> str:
    members = list(group)
    if len(members) == 1:
        return members[0].name
    counts = Counter(
        each.name.rstrip("0123456789").strip() if " " in each.name else each.name for each in members
    )
    words = [f"{count} × {name}" if count > 1 else name for name, count in counts.most_common(3)]
    return ", ".join(words) + ", …" * (len(counts) > 3)


def _km(point_m: Point) -> Point:
    return point_m[0] / 1000, point_m[1] / 1000
