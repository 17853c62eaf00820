"""An airfield in its place on a theatre, with whatever its file lacks derived."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rotorwash.base.trig import compass_angle
from rotorwash.base.units import DEGREE
from rotorwash.content.airfields.derived import derive_stands, derive_taxiways
from rotorwash.content.airfields.flat import Xy, gap_m, hull, toward
from rotorwash.content.airfields.network import Network, build_network
from rotorwash.content.airfields.parts import Helipad, Pavement, Runway, Stand, Taxiway
from rotorwash.content.airfields.spec import SPANS_M, AirfieldSpec, RunwaySpec, Spot
from rotorwash.content.theatres.projection import Projection

_SHOULDER_M, _RUNWAY_STRIP_M = 25.0, 45.0
_SOUNDINGS = 20
_ABOVE_THE_SEA_M = 1.0
_ROOM_TO_WAIT_M = 20.0


@dataclass(frozen=True, eq=False)
class Airfield:
    id: str
    spec: AirfieldSpec
    runways: tuple[Runway, ...]
    helipads: tuple[Helipad, ...]
    stands: tuple[Stand, ...]
    """The file's, and then any that are derived."""
    pavements: tuple[Pavement, ...]
    network: Network
    derived: tuple[str, ...]
    """Which of `taxiways` and `stands` had to be made up."""
    outline: tuple[Xy, ...]
    """Convex and clockwise. The ground inside it is level."""
    level_m: float

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def bounds_m(self) -> tuple[float, float, float, float]:
        """West, south, east and north."""
        xs_m, ys_m = zip(*self.outline, strict=True)
        return min(xs_m), min(ys_m), max(xs_m), max(ys_m)

    def beyond_m(self, x_m: NDArray[np.float64], y_m: NDArray[np.float64]) -> NDArray[np.float64]:
        """How far points are outside the outline, which is 0 inside it."""
        shape = np.broadcast_shapes(x_m.shape, y_m.shape)
        least_m2, is_outside = np.full(shape, np.inf), np.zeros(shape, bool)
        for start, end in pairwise((*self.outline, self.outline[0])):
            (east, north), length_m = (end - start).unit, (end - start).length
            along_m = (x_m - start.x) * east + (y_m - start.y) * north
            left_m = (y_m - start.y) * east - (x_m - start.x) * north
            past_m = along_m - np.clip(along_m, 0.0, length_m)
            least_m2, is_outside = (
                np.minimum(least_m2, past_m * past_m + left_m * left_m),
                is_outside | (left_m > 0.0),
            )
        return np.where(is_outside, np.sqrt(least_m2), 0.0)


def place_airfield(
    airfield_id: str,
    spec: AirfieldSpec,
    projection: Projection,
    height_m: Callable[[Xy], float],
    sea_m: float | None = None,
) -> Airfield:
    at = _placer(spec, projection)
    runways = tuple(_runway(each, at) for each in spec.runways)
    helipads = tuple(
        Helipad(each.name, at(each.at_m), each.heading_rad + spec.turned_rad, each.size_m)
        for each in spec.helipads
    )
    stands = [
        Stand(
            each.name,
            at(each.at_m),
            compass_angle(each.heading_rad + spec.turned_rad),
            0.0 if each.helicopters_only else SPANS_M[each.size],
        )
        for each in spec.stands
    ]
    taxiways = [
        Taxiway(start, end, each.name, each.one_way, SPANS_M[each.size])
        for each in spec.taxiways
        for start, end in pairwise(map(at, each.points_m))
    ]
    pavements = [
        Pavement(tuple(tuple(map(at, ring)) for ring in (each.outline_m, *each.holes_m)), each.surface)
        for each in spec.pavements
    ]
    network, derived = build_network(runways, taxiways, stands), list[str]()
    if runways and not _is_workable(network, runways):
        taxiways, derived = derive_taxiways(runways, stands), ["taxiways"]
        network = build_network(runways, taxiways, stands)
    if runways and not _is_workable(network, runways):
        more, apron = derive_stands(runways, stands)
        stands, pavements, derived = stands + more, [apron, *pavements], [*derived, "stands"]
        network = build_network(runways, taxiways, more)

    discs = [(end, 0.5 * each.width_m + _RUNWAY_STRIP_M) for each in runways for end in each.ends]
    discs += ((each.at, _SHOULDER_M + 0.7 * each.size_m) for each in helipads)
    discs += ((each.at, _SHOULDER_M + 0.5 * each.span_m) for each in stands)
    points = (
        *network.nodes,
        *(each.lead for each in network.links),
        *(point for each in pavements for point in each.rings[0]),
    )
    discs += ((each, _SHOULDER_M) for each in hull(points))
    discs = discs or [(at((0.0, 0.0)), _SHOULDER_M)]
    outline = hull(
        centre + toward(45.0 * DEGREE * turn) * radius_m for centre, radius_m in discs for turn in range(8)
    )
    soundings = [
        each.ends[0] + (each.ends[1] - each.ends[0]) * (n / _SOUNDINGS)
        for each in runways
        for n in range(_SOUNDINGS + 1)
    ]
    heights_m = sorted(map(height_m, soundings or [centre for centre, _ in discs]))
    level_m = heights_m[len(heights_m) // 2] if spec.elevation_m is None else spec.elevation_m
    level_m = level_m if sea_m is None else max(level_m, sea_m + _ABOVE_THE_SEA_M)
    parts = runways, helipads, tuple(stands), tuple(pavements), network
    return Airfield(airfield_id, spec, *parts, tuple(derived), tuple(outline), float(np.float32(level_m)))


def _is_workable(network: Network, runways: tuple[Runway, ...]) -> bool:
    """Some stand is far enough from the runways to wait on."""
    return any(
        all(
            gap_m(*runway.ends, point) > runway.hold_m + _ROOM_TO_WAIT_M
            for runway in runways
            for point in (link.stand.at, link.lead)
        )
        for link in network.links
    )


def _placer(spec: AirfieldSpec, projection: Projection) -> Callable[[Spot], Xy]:
    origin, stretch = Xy(spec.x_m or 0.0, spec.y_m or 0.0), 1.0
    if spec.latitude is not None and spec.longitude is not None:
        origin = Xy(*projection.to_metres(spec.latitude, spec.longitude))
        # A theatre's map is true only at its own latitude. The field is stretched as the terrain is.
        own = Projection(spec.latitude, spec.longitude)
        stretch = projection.metres_per_degree[0] / own.metres_per_degree[0]
    north = toward(spec.turned_rad) if spec.turned_rad else Xy(0.0, 1.0)

    def at(spot: Spot) -> Xy:
        turned = north.right * spot[0] + north * spot[1]
        return origin + Xy(turned.x * stretch, turned.y)

    return at


def _runway(spec: RunwaySpec, at: Callable[[Spot], Xy]) -> Runway:
    ends = at(spec.ends_m[0]), at(spec.ends_m[1])
    number = round((ends[1] - ends[0]).heading_rad / (10.0 * DEGREE))
    names = spec.names or (f"{(number - 1) % 36 + 1:02}", f"{(number + 17) % 36 + 1:02}")
    return Runway(ends, names, spec.width_m, spec.surface, spec.displaced_m)
