"""The cheapest ways across the land: for wheels, and for a helicopter that would rather not be seen."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from rotorwash.content.missions.places import Point, distance_m
from rotorwash.content.scenery.rasters import Numbers
from rotorwash.generate.land import Land, Mask

_MOVES = [(up, across) for up in (-1, 0, 1) for across in (-1, 0, 1) if up or across]
_STEEPEST_DRIVE = 0.55
_OFF_ROAD_M, _OFF_COURSE_M = 14.0, 160.0
_LOW_M = 25.0
# A straight leg is worth this much more exposure than the winding way that it replaces.
_STRAIGHTER = 1.04


class Ways:
    """From one place to everywhere. A toll is what a metre of a cell costs, and may be infinite."""

    def __init__(self, land: Land, origin: Point, tolls: Numbers, climb_toll: float) -> None:
        # The game imports this module as it opens, and SciPy would add much to the wait.
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import dijkstra

        self.land, self._tolls, self._climb_toll = land, tolls, climb_toll
        cells = np.arange(tolls.size).reshape(tolls.shape)
        around = np.pad(cells, 1, constant_values=-1)
        rows, columns = tolls.shape
        ends = np.array([around[1 + a : 1 + a + rows, 1 + b : 1 + b + columns].ravel() for a, b in _MOVES])
        lengths_m = np.array([[land.step_m * math.sqrt(a * a + b * b)] for a, b in _MOVES])
        toll, height_m = tolls.ravel(), land.height_m.ravel()
        # Whole numbers add up exactly, so the costs do not depend on the order of the search.
        fares = np.ceil(
            0.5 * (toll + toll[ends]) * lengths_m + climb_toll * np.abs(height_m - height_m[ends])
        )
        self._ends, self._fares = ends, np.where(ends >= 0, fares, np.inf)
        is_open = np.isfinite(self._fares)
        starts = np.broadcast_to(cells.ravel(), ends.shape)[is_open]
        graph = csr_array((fares[is_open], (starts, ends[is_open])), shape=(toll.size, toll.size))
        self.cost: Numbers = dijkstra(graph, indices=[land.cell(origin)]).reshape(tolls.shape)

    def cheapest(self, where: Mask, extra: Numbers | float = 0.0) -> int | None:
        costs = np.where(where, self.cost + extra, np.inf)
        return int(costs.argmin()) if np.isfinite(costs.min()) else None

    def cells_to(self, cell: int) -> list[int]:
        """From the origin on."""
        way, cost = [cell], self.cost.ravel()
        while cost[way[-1]] > 0.0:
            ends = self._ends[:, way[-1]]
            way.append(int(ends[(cost[ends] + self._fares[:, way[-1]]).argmin()]))
        return way[::-1]

    def legs_to(self, cell: int) -> list[Point]:
        """The ends of a few straight legs that cost little more than the way itself."""
        way, at = self.cells_to(cell), 0
        corners = [self.land.point(way[0])]
        while at < len(way) - 1:
            at = next(to for to in range(len(way) - 1, at, -1) if self._is_direct(way[at], way[to], to - at))
            corners.append(self.land.point(way[at]))
        return simplified(corners, _OFF_COURSE_M)[1:] if at else []

    def _is_direct(self, start: int, end: int, steps: int) -> bool:
        line = [self.land.point(start), self.land.point(end)]
        length_m = distance_m(*line)
        cells = [self.land.cell(along(line, length_m * each / steps)) for each in range(steps + 1)]
        climb_m = math.fsum(np.abs(np.diff(self.land.height_m.flat[cells])))
        cost = math.fsum(self._tolls.flat[cells]) / len(cells) * length_m + self._climb_toll * climb_m
        return steps <= 8 or bool(cost <= _STRAIGHTER * (self.cost.flat[end] - self.cost.flat[start]))


def driving(land: Land, origin: Point) -> Ways:
    """Roads are best, then fields. Nothing fords water or climbs a cliff."""
    tolls = 2.5 + 6.0 * land.wooded + 6.0 * land.built + 60.0 * land.slope * land.slope
    tolls[land.wet | (land.slope > _STEEPEST_DRIVE)] = np.inf
    tolls.flat[list(land.road_m)] = 1.0
    return Ways(land, origin, tolls, 10.0)


def track(land: Land, cells: Sequence[int]) -> list[Point]:
    """The line to drive: on the road where there is one, and elsewhere with its corners rounded."""
    line = [land.road_m.get(each) or land.point(each) for each in cells]
    for index in 2 * [at for at in range(1, len(cells) - 1) if cells[at] not in land.road_m]:
        (ax, ay), (bx, by), (cx, cy) = line[index - 1 : index + 2]
        line[index] = 0.25 * (ax + cx) + 0.5 * bx, 0.25 * (ay + cy) + 0.5 * by
    return simplified(line, _OFF_ROAD_M)


def flying(land: Land, origin: Point, threats: Iterable[tuple[Point, float]]) -> Ways:
    """Each threat is a place and a range. To be in its sight is dear, and the more so the nearer it is."""
    # A helicopter on a ridge stands against the sky, for those whom nobody has planned for too.
    tolls = 1.0 + np.clip(land.prominence_m / 50.0 + 0.5, 0.0, 2.0)
    for point, range_m in threats:
        nearness = np.maximum(1.0 - land.range_m(point) / (1.2 * range_m), 0.0)
        tolls += land.in_sight(point, 1.2 * range_m, _LOW_M) * (1.5 + 8.0 * nearness) + 2.0 * nearness
    return Ways(land, origin, tolls, 5.0)


def length_m(line: Sequence[Point]) -> float:
    return math.fsum(distance_m(*leg) for leg in pairwise(line))


def along(line: Sequence[Point], from_start_m: float) -> Point:
    for start, end in pairwise(line):
        if from_start_m < (leg_m := distance_m(start, end)):
            share = from_start_m / leg_m
            return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
        from_start_m -= leg_m
    return line[-1]


def simplified(line: list[Point], within_m: float) -> list[Point]:
    """Fewer points that stay this near to it, by Douglas and Peucker's method."""
    (ax, ay), (bx, by) = line[0], line[-1]
    areas = [abs((x - ax) * (by - ay) - (y - ay) * (bx - ax)) for x, y in line]
    if max(areas) <= within_m * distance_m(line[0], line[-1]):
        return [line[0], line[-1]]
    corner = areas.index(max(areas))
    return simplified(line[: corner + 1], within_m)[:-1] + simplified(line[corner:], within_m)
