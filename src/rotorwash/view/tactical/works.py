"""The map's roads, buildings and craters. The first two are drawn in tiles, made as they come into view."""

import math
from collections import defaultdict
from itertools import pairwise

from rotorwash.content.scenario import Scenario
from rotorwash.content.scenery.survey import Building, buildings_of
from rotorwash.maps.paper import ROAD_EDGE, ROADS
from rotorwash.maps.relief import BUILDING_INK
from rotorwash.protocol.scenery import Mark
from rotorwash.view.drawing.canvas import Node, cleared, group, reveal
from rotorwash.view.drawing.sketch import Point, Sketch, polar
from rotorwash.view.scene.ground.roads import drawn_roads
from rotorwash.view.tactical.chart import Chart
from rotorwash.view.tactical.witness import Witness

_TILE_M = 2500.0
_OVERHANG_M = 600.0
_ROAD_M = 5.0
_RUBBLE, _SCAR = (0.72, 0.68, 0.62, 1.0), (0.5, 0.17, 0.1, 1.0)
_CRATER = (0.2, 0.13, 0.08, 0.75)
_Tile = tuple[int, int]


class Works:
    def __init__(self, land: Node, scenario: Scenario) -> None:
        self._pitted, self._holder = group(land), group(land)
        self._roads: defaultdict[_Tile, list[tuple[Point, Point, bool]]] = defaultdict(list)
        self._buildings: defaultdict[_Tile, list[Building]] = defaultdict(list)
        for points_m, paved in drawn_roads(scenario):
            for start_m, end_m in _pieces(points_m):
                self._roads[_tile_of(*start_m)].append((start_m, end_m, paved))
        self._by_id = buildings_of(scenario.scenery, scenario.catalogue)
        for building in self._by_id:
            self._buildings[_tile_of(building.x_m, building.y_m)].append(building)
        self._tiles = {*self._roads, *self._buildings}
        self._nodes: dict[_Tile, Node] = {}
        self._in_view: tuple[_Tile, _Tile] | None = None
        self.witness = Witness(scenario.cast, self._by_id)
        self._craters: tuple[Mark, ...] = ()
        self._fallen: dict[int, bool] = {}
        """Of each that is harmed, whether it has collapsed."""

    def update(self, chart: Chart) -> None:
        if self.witness.fallen is not self._fallen:
            self._mend(self.witness.fallen)
        if self.witness.craters is not self._craters:
            self._dig(self.witness.craters)
        (x_m, y_m), unit_m = chart.centre_m, chart.unit_m
        across_m, up_m = chart.half_width * unit_m + _OVERHANG_M, chart.half_height * unit_m + _OVERHANG_M
        in_view = low, high = _tile_of(x_m - across_m, y_m - up_m), _tile_of(x_m + across_m, y_m + up_m)
        if in_view == self._in_view:
            return
        self._in_view = in_view
        for tile in self._tiles:
            is_seen = low[0] <= tile[0] <= high[0] and low[1] <= tile[1] <= high[1]
            if is_seen and tile not in self._nodes:
                self._nodes[tile] = self._draw(tile)
            if tile in self._nodes:
                reveal(self._nodes[tile], is_seen)

    def _mend(self, fallen: dict[int, bool]) -> None:
        """Forget the tiles in which a building has changed."""
        for structure, _ in fallen.items() ^ self._fallen.items():
            building = self._by_id[structure]
            if node := self._nodes.pop(_tile_of(building.x_m, building.y_m), None):
                node.remove_node()
                self._in_view = None
        self._fallen = fallen

    def _dig(self, craters: tuple[Mark, ...]) -> None:
        if craters != self._craters:
            sketch = Sketch()
            for x_m, y_m, _, radius_m, _ in craters:
                sketch.strip((x_m, y_m), (x_m, y_m), 2.0 * radius_m, _CRATER, 2.4, rounded=True)
            sketch.attach(cleared(self._pitted))
        self._craters = craters

    def _draw(self, tile: _Tile) -> Node:
        sketch = Sketch()
        for start_m, end_m, paved in self._roads[tile]:
            ink, pen = (ROAD_EDGE, 2.6) if paved else (ROADS[False], 0.3)
            sketch.strip(start_m, end_m, _ROAD_M, (*ink, 1.0), pen, rounded=True)
        for start_m, end_m, paved in self._roads[tile]:
            if paved:
                sketch.strip(start_m, end_m, _ROAD_M, (*ROADS[True], 1.0), 1.2, rounded=True)
        for building in self._buildings[tile]:
            spec, middle_m, heading_deg = (
                building.spec,
                (building.x_m, building.y_m),
                math.degrees(building.heading_rad),
            )
            ends_m = [polar(heading_deg, side * 0.5 * spec.length_m, middle_m) for side in (-1, 1)]
            fallen = self._fallen.get(building.id)
            colour = (*BUILDING_INK, 1.0) if fallen is None else _RUBBLE if fallen else _SCAR
            sketch.strip(ends_m[0], ends_m[1], spec.width_m, colour, 0.8)
            if fallen:
                for side in (-1, 1):
                    corners_m = [
                        polar(heading_deg + 90, way * side * 0.5 * spec.width_m, end)
                        for way, end in zip((-1, 1), ends_m, strict=True)
                    ]
                    sketch.line(corners_m, _SCAR, 1.2)
        return sketch.attach(self._holder)


def _tile_of(x_m: float, y_m: float) -> _Tile:
    return math.floor(x_m / _TILE_M), math.floor(y_m / _TILE_M)


def _pieces(points_m: tuple[Point, ...]) -> list[tuple[Point, Point]]:
    """None is so long that it reaches farther than the overhang from its own tile."""
    pieces: list[tuple[Point, Point]] = []
    for (x_m, y_m), end_m in pairwise(points_m):
        count = max(1, math.ceil(math.dist((x_m, y_m), end_m) / _OVERHANG_M))
        east_m, north_m = (end_m[0] - x_m) / count, (end_m[1] - y_m) / count
        pieces += pairwise((x_m + step * east_m, y_m + step * north_m) for step in range(count + 1))
    return pieces
