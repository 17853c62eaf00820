"""Turns one airport of an X-Plane `apt.dat` into an airfield of our own form."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, get_args

from rotorwash.base.errors import InputError, quoted
from rotorwash.base.reading import legible
from rotorwash.base.units import DEGREE, FOOT
from rotorwash.content.airfields import spec as form
from rotorwash.content.airfields.aptindex import Excerpt, find_airport
from rotorwash.content.airfields.flat import Xy, simplified
from rotorwash.content.airfields.spec import AirfieldSpec, Size, Spot, Surface
from rotorwash.content.document import parse_document
from rotorwash.content.schema import NAME_LIMIT
from rotorwash.content.theatres.projection import Projection

_SURFACES: dict[int, Surface] = {1: "asphalt", 2: "concrete", 3: "grass", 4: "dirt", 5: "dirt", 12: "dirt"}
_SURFACES |= {**dict.fromkeys(range(20, 39), "asphalt"), **dict.fromkeys(range(50, 58), "concrete")}
_WATER = 13
_SIZES_BY_CLASS: dict[str, Size] = {
    "heavy": "E",
    "all": "C",
    "jets": "C",
    "turboprops": "C",
    "fighters": "B",
    "props": "A",
}
_SIZES_BY_KIND: dict[str, Size] = {"runway": "F", **{f"taxiway_{each}": each for each in get_args(Size)}}
# Where a row has its first latitude.
_PLACED_AT = {"100": 9, "101": 4, "102": 2, "15": 1, "1300": 1, "1201": 1, "111": 1, "112": 1}
_CURVE_STEPS, _CURVE_WITHIN_M = 8, 0.3


class Airport(NamedTuple):
    id: str
    spec: AirfieldSpec
    text: str
    """The same, as a file."""
    elevation_m: float
    """As the file has it. A theatre goes by its own terrain."""
    warnings: list[str]


def import_airport(path: Path, code: str | None) -> Airport:
    return _Reader(find_airport(path, code)).airport()


class _Reader:
    def __init__(self, excerpt: Excerpt) -> None:
        self._excerpt, self._line = excerpt, 0
        self._rows = [(n, row) for n, line in enumerate(excerpt.lines) if (row := line.split())]
        self._runways: list[form.RunwaySpec] = []
        self._helipads: list[form.HelipadSpec] = []
        self._stands: list[dict[str, object]] = []
        self._nodes: dict[str, Spot] = {}
        self._edges: list[tuple[int, list[str]]] = []
        self._pavements: list[tuple[Surface | None, list[list[Xy]]]] = []
        self._ring: list[tuple[Xy, Xy]] | None = None
        self._warnings = [
            f"{excerpt.source.name} has no closing `99`; if it is cut short, part of the airport is missing"
        ] * excerpt.may_be_cut
        self._origin = self._middle()

    def airport(self) -> Airport:
        readers: dict[str, Callable[[list[str]], None]] = {
            "100": self._runway,
            "102": self._helipad,
            **dict.fromkeys(("15", "1300"), self._stand),
            "1301": self._stand_size,
            "1201": lambda row: self._nodes.update({self._word(row, 4): self._spot(row, 1)}),
            "1202": lambda row: self._edges.append((self._line, row)),
            **dict.fromkeys(("110", "120", "130"), self._begin_outline),
            **dict.fromkeys(("111", "112", "113", "114"), self._node),
        }
        for row in self._following(self._rows):
            if read := readers.get(row[0]):
                read(row)
        self._line, header = self._rows[0]
        spec = AirfieldSpec(
            format=form.FORMAT,
            name=_name(header[5:], header[4]),
            credit=f"From {_name([self._excerpt.source.name], 'a file')}, in X-Plane's apt.dat format.",
            latitude=self._origin.latitude,
            longitude=self._origin.longitude,
            runways=tuple(self._runways),
            helipads=tuple(self._helipads),
            stands=tuple(form.StandSpec(**each) for each in self._stands),  # type: ignore[arg-type]
            taxiways=self._taxiways(),
            pavements=tuple(
                form.PavementSpec(
                    outline_m=_spots(rings[0]), holes_m=tuple(map(_spots, rings[1:])), surface=surface
                )
                for surface, rings in self._pavements
                if surface and rings
            ),
        )
        # It is read back, so that what is used now is what a theatre will load.
        text = form.as_toml(spec)
        spec = form.airfield_from(
            parse_document(f"{self._excerpt.source.path} ({legible(header[4], 40)}, as converted)", text)
        )
        safe_id = re.sub(r"[^A-Z0-9_-]", "_", header[4].upper())[:40]
        return Airport(safe_id, spec, text, self._number(header, 1) * FOOT, self._warnings)

    def _following(self, rows: list[tuple[int, list[str]]]) -> Iterator[list[str]]:
        """It keeps the place, for an error to give."""
        for line, row in rows:
            if row[0] == "99":
                return
            self._line = line
            yield row

    def _error(self, cause: str) -> InputError:
        return self._excerpt.source.error(cause, f"line {self._excerpt.first_line + self._line:,}")

    def _word(self, row: list[str], index: int) -> str:
        if index >= len(row):
            raise self._error(f"this row of type {row[0]} has only {len(row)} fields; is the file cut short?")
        return row[index]

    def _number(self, row: list[str], index: int, limit: float = 1e6) -> float:
        try:
            if abs(value := float(self._word(row, index))) <= limit:
                return value
        except ValueError:
            pass
        raise self._error(
            f"field {index + 1} must be a number of up to {limit:,.0f}, not {quoted(row[index])}"
        )

    def _degrees(self, row: list[str], index: int) -> tuple[float, float]:
        return self._number(row, index, 90.0), self._number(row, index + 1, 180.0)

    def _middle(self) -> Projection:
        """Of its runways, or else of whatever it has."""
        for codes in (("100",), ("101", "102"), tuple(_PLACED_AT)):
            places = []
            for row in self._following(self._rows):
                if row[0] in codes:
                    places += [
                        self._degrees(row, _PLACED_AT[row[0]]),
                        *([self._degrees(row, 18)] if row[0] == "100" else []),
                    ]
            if places:
                first = Projection(*places[0])
                xs_m, ys_m = zip(*(first.to_metres(*each) for each in places), strict=True)
                middle = first.to_degrees(0.5 * (min(xs_m) + max(xs_m)), 0.5 * (min(ys_m) + max(ys_m)))
                return Projection(*(round(each, 6) for each in middle))
        self._line = 0
        raise self._error("this airport has no runway, helipad or stand; is the file cut short?")

    def _point(self, row: list[str], index: int) -> Xy:
        point = Xy(*self._origin.to_metres(*self._degrees(row, index)))
        if max(map(abs, point)) > form.REACH_LIMIT_M:
            raise self._error(
                f"this is {point.length / 1000:,.0f} km out; the limit is {form.REACH_LIMIT_M / 1000:g} km"
            )
        return point

    def _spot(self, row: list[str], index: int) -> Spot:
        return _spots([self._point(row, index)])[0]

    def _heading_rad(self, row: list[str], index: int) -> float:
        return self._number(row, index) % 360.0 * DEGREE

    def _runway(self, row: list[str]) -> None:
        self._word(row, 25)
        ends, names = (self._spot(row, 9), self._spot(row, 18)), (_name([row[8]], "1"), _name([row[17]], "2"))
        length_m, surface = math.dist(*ends), int(self._number(row, 2))
        if length_m < 2.0 * form.SHORTEST_RUNWAY_M or surface == _WATER:
            why = "water" if surface == _WATER else "too short"
            self._warnings.append(f"runway {'/'.join(names)} is left out, as it is {why}")
            return
        first_m, second_m = (
            min(max(self._number(row, each), 0.0), round(0.45 * length_m), 3000.0) for each in (11, 20)
        )
        width_m = min(max(self._number(row, 1), 3.0), 300.0)
        self._runways.append(
            form.RunwaySpec(
                ends_m=ends,
                names=names,
                width_m=width_m,
                surface=_SURFACES.get(surface, "asphalt"),
                displaced_m=(first_m, second_m),
            )
        )

    def _helipad(self, row: list[str]) -> None:
        size_m = min(max(self._number(row, 5), self._number(row, 6), 3.0), 300.0)
        self._helipads.append(
            form.HelipadSpec(
                name=_name(row[1:2], "H"),
                at_m=self._spot(row, 2),
                heading_rad=self._heading_rad(row, 4),
                size_m=size_m,
            )
        )

    def _stand(self, row: list[str]) -> None:
        classes, name = (self._word(row, 5).split("|"), row[6:]) if row[0] == "1300" else (["all"], row[4:])
        self._stands.append(
            {
                "name": _name(name, f"{len(self._stands) + 1}"),
                "at_m": self._spot(row, 1),
                "heading_rad": self._heading_rad(row, 3),
                "size": max(_SIZES_BY_CLASS.get(each, "A") for each in classes),
                "helicopters_only": classes == ["helos"],
            }
        )

    def _stand_size(self, row: list[str]) -> None:
        if self._stands and (size := self._word(row, 1).upper()) in get_args(Size):
            self._stands[-1]["size"] = size

    def _taxiways(self) -> tuple[form.TaxiwaySpec, ...]:
        taxiways, dangling = dict[form.TaxiwaySpec, None](), 0
        for row in self._following(self._edges):
            kind, ends = (
                self._word(row, 4),
                tuple(self._nodes[each] for each in row[1:3] if each in self._nodes),
            )
            dangling += len(ends) < 2
            if len(set(ends)) == 2:
                size = _SIZES_BY_KIND.get(kind, "E")
                name = "" if kind == "runway" else _name(row[5:], "")
                taxiways[
                    form.TaxiwaySpec(points_m=ends, name=name, one_way=row[3] == "oneway", size=size)
                ] = None
        if dangling:
            self._warnings.append(f"{dangling} taxi edges name a node that the file lacks, and are left out")
        return tuple(taxiways)

    def _begin_outline(self, row: list[str]) -> None:
        self._ring = [] if row[0] == "110" else None
        if row[0] == "110":
            self._pavements.append((_SURFACES.get(int(self._number(row, 1))), []))

    def _node(self, row: list[str]) -> None:
        if self._ring is None:
            return
        point = self._point(row, 1)
        self._ring.append((point, self._point(row, 3) if row[0] in ("112", "114") else point))
        if row[0] in ("113", "114"):
            ring, rings = _flattened(self._ring), self._pavements[-1][1]
            if len(ring) >= 3:
                rings.append(ring)
            elif not rings:
                self._pavements[-1] = None, rings
            self._ring = []


def _flattened(nodes: list[tuple[Xy, Xy]]) -> list[Xy]:
    """A node's control shapes the curve that leaves it, and its mirror image the one that arrives."""
    points: list[Xy] = []
    for (start, leaving), (end, onward) in zip(nodes, [*nodes[1:], nodes[0]], strict=True):
        controls = [start, *[leaving] * (leaving != start), *[end * 2.0 - onward] * (onward != end), end]
        curve = [start]
        for step in range(1, _CURVE_STEPS if len(controls) > 2 else 0):
            blends, share = controls, step / _CURVE_STEPS
            while len(blends) > 1:
                blends = [a + (b - a) * share for a, b in pairwise(blends)]
            curve += blends
        points += simplified([*curve, end], _CURVE_WITHIN_M)[:-1]
    return [
        each
        for each, before in zip(points, [points[-1], *points], strict=False)
        if (each - before).length > 0.1
    ]


def _spots(points: list[Xy]) -> tuple[Spot, ...]:
    return tuple((round(x_m, 1) + 0.0, round(y_m, 1) + 0.0) for x_m, y_m in points)


def _name(words: list[str], otherwise: str) -> str:
    return legible(" ".join(words), NAME_LIMIT) or otherwise
