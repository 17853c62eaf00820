"""Draws a mission's people, cargo and hospitals on a chart whose axes are in kilometres."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from rotorwash.content.missions.cast import Person
from rotorwash.content.missions.places import Point
from rotorwash.content.scenario import Scenario
from rotorwash.maps.labels import Label

_INK, _WOUNDED_INK = "#0b6b3a", "#d4145a"
# By its name in the legend: the marker, its face and its edge. Each is drawn over those before it.
_SYMBOLS = {
    "cargo": ("s", "#ffb000", "black"),
    "people": ("o", _INK, "white"),
    "wounded": ("o", _WOUNDED_INK, "white"),
    "missing": ("X", "white", _INK),
    "hospital": ("P", _WOUNDED_INK, "white"),
}


def draw_consignments(axes: Axes, scenario: Scenario, labels: list[Label]) -> list[Artist]:
    """Returns its entries for the legend."""
    places: dict[str, list[Point]] = {kind: [] for kind in _SYMBOLS}
    for kind, words, place_m in consignments(scenario):
        places.get(kind, []).append(place_m)
        labels += [Label(words, place_m, _WOUNDED_INK if kind == "wounded" else _INK)] * bool(words)
    keys: list[Artist] = []
    for kind, (marker, face, edge) in _SYMBOLS.items():
        if places[kind]:
            places_km = np.array(places[kind]) / 1000
            keys += axes.plot(*places_km.T, marker, ms=9, mfc=face, mec=edge, mew=1, label=kind, zorder=4)
    return keys


def consignments(scenario: Scenario) -> Iterator[tuple[str, str, Point]]:
    """The kind, the label and the place of each. Hospitals matter only where there are people."""
    cast = scenario.cast
    passengers = [each for each in cast.people if not each.is_crew]
    yield from (("hospital", "", pad[1:3]) for pad in scenario.plan.pads if pad.is_hospital and passengers)
    yield from (
        ("cargo", f"{each.name}, {each.mass_kg:,.0f} kg", (each.x_m, each.y_m)) for each in cast.cargo
    )
    for _, grouped in groupby(passengers, key=lambda each: each.written_at):
        first, *rest = grouped
        words = f"{1 + len(rest)} × {first.party}" if rest else first.party
        words += f", {first.lasts_s / 60:.0f} min" if first.lasts_s else ""
        start = cast.flyers[first.aboard] if first.aboard >= 0 else first
        yield _kind_of(first), words + " aboard" * (first.aboard >= 0), (start.x_m, start.y_m)


def _kind_of(person: Person) -> str:
    if person.aboard >= 0:
        # The aircraft's own symbol stands for them.
        return "aboard"
    return "missing" if person.is_missing else "wounded" if person.injury else "people"
