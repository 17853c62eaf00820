"""The meshes of trees and bushes, and the simulation's own plants that are in view."""

import math
from functools import lru_cache
from itertools import starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rotorwash.content.scenery.rasters import cells_under
from rotorwash.content.scenery.scenery import PLOT_M, Scenery
from rotorwash.content.scenery.survey import plants_within
from rotorwash.content.techref.works import FoliageLook
from rotorwash.view.scene.ground.corridor import TILE_CELLS, tiles_in_view
from rotorwash.view.scene.ground.cover import TONE
from rotorwash.view.scene.ground.land import Land
from rotorwash.view.scene.ground.patterns import Texels
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.shapes.figures import Figure
from rotorwash.view.scene.shapes.mesh import Floats, bar, joined, painted, turned_solid

# Radii and heights, as shares of the crown's, from the top down. The first of each pair is for near by.
_PROFILES: dict[FoliageLook, tuple[list[tuple[float, float]], ...]] = {
    "broadleaf": ([(0.52, 0.92), (0.93, 0.66), (0.95, 0.34), (0.5, 0.05)], [(0.85, 0.78), (1.02, 0.2)]),
    "conifer": ([(0.4, 0.64), (0.22, 0.66), (0.72, 0.32), (0.48, 0.35), (1.0, 0.0)], [(1.05, 0.0)]),
    "bush": ([(0.72, 0.72), (1.0, -0.15)], [(0.8, 0.7), (1.0, -0.3)]),
}
_SIDES = (7, 5)
# A bush is far wider than tall, so close to it is a clump. Each lobe has its place, radius and height.
_CLUMP = ((0.42, 0.1, 0.58, 1.12), (-0.4, 0.32, 0.5, 0.85), (-0.2, -0.46, 0.5, 1.0))
_TRUNK = 0.06
_CELL_M = 2 * PLOT_M
_TILES_KEPT = 400


class Crown(NamedTuple):
    vertices: Floats
    """Its place, the way that it faces, and 1 for bark. Heights are shares of the crown's."""
    triangles: NDArray[np.int64]


def crown_of(look: FoliageLook, *, near: bool) -> Crown:
    """Vertices are shared, and each triangle is lit as its last one is. That makes facets at little cost."""
    if not (near and look == "bush"):
        return _crown(look, near, _SIDES[not near])
    vertices, triangles = _crown(look, near, _SIDES[1])
    lobes = [vertices * (r, r, tall, 1, 1, 1, 1) + (x, y, 0, 0, 0, 0, 0) for x, y, r, tall in _CLUMP]
    return Crown(
        np.concatenate(lobes),
        np.concatenate([triangles + each * len(vertices) for each in range(len(lobes))]),
    )


def _crown(look: FoliageLook, near: bool, sides: int) -> Crown:
    profile = _PROFILES[look][not near]
    luck = np.random.default_rng(3)
    rings = [np.array([(0.0, 0.0, 1.0)])]
    for index, (radius, height) in enumerate(profile):
        angles = (np.arange(sides) + 0.5 * index) * (math.tau / sides)
        radii, heights = radius * luck.uniform(0.9, 1.1, sides), height + luck.uniform(-0.04, 0.04, sides)
        rings.append(np.column_stack([radii * np.cos(angles), radii * np.sin(angles), heights]))
    here, ahead = 1 + np.arange(sides), 1 + (np.arange(sides) + 1) % sides
    faces = [np.column_stack([0 * here, here, ahead])]
    for upper in sides * np.arange(len(profile) - 1):
        faces.append(np.column_stack([ahead, here, here + sides]) + upper)
        faces.append(np.column_stack([here + sides, ahead + sides, ahead]) + upper)
    if near and look != "bush":
        rings.append(np.array([(0.0, 0.0, profile[-1][1])]))
        last = sides * (len(profile) - 1)
        faces.append(np.column_stack([ahead + last, here + last, np.full(sides, last + sides + 1)]))
    points, triangles = np.concatenate(rings), np.concatenate(faces)
    vertices = np.column_stack([points, points - (0.0, 0.0, 0.35), np.zeros(len(points))])
    if near:
        # Close to, each facet has a vertex of its own, and so its own light.
        first, second, third = points[triangles].transpose(1, 0, 2)
        own = vertices[triangles[:, 2]]
        normals = np.cross(second - first, third - first)
        own[:, 3:6] = own[:, 3:6] + normals / np.linalg.norm(normals, axis=1, keepdims=True)
        triangles[:, 2] = len(vertices) + np.arange(len(own))
        vertices = np.concatenate([vertices, own])
    if near and look != "bush":
        trunk = [(x, y, 0.0) for x, y in ((_TRUNK, 0.0), (0.0, _TRUNK), (-_TRUNK, 0.0), (0.0, -_TRUNK))]
        bark = [(x, y, -0.5, x, y, 0.0, 1.0) for x, y, _ in trunk] + [(0.0, 0.0, 0.9, 0.0, 0.0, 1.0, 1.0)]
        sides_of_trunk = np.array([(4, side, (side + 1) % 4) for side in range(4)]) + len(vertices)
        vertices, triangles = np.concatenate([vertices, bark]), np.concatenate([triangles, sides_of_trunk])
    return Crown(vertices, triangles)


def felled_figure() -> Figure:
    """A stump, and the rest lying beside it. It was a metre tall."""
    stump = turned_solid([(0.035, -0.05), (0.026, 0.06), (0.0, 0.1)], 5)
    boughs = [
        bar([(0.0, 0.45 + 0.08 * index, 0.02), (side * 0.15, 0.62 + 0.08 * index, 0.03 * index)], 0.009, 3)
        for index, side in enumerate((1, -1, 1, -1))
    ]
    log = np.concatenate([bar([(0.02, 0.07, 0.02), (0.0, 0.85, 0.02)], 0.022, 5), *boughs])
    return Figure(joined([painted(stump, (0.62, 0.5, 0.34, 0.0)), painted(log, (0.3, 0.23, 0.17, 0.0))]))


class Stand(NamedTuple):
    ids: NDArray[np.int64]
    species: NDArray[np.int64]
    rows: NDArray[np.float32]
    """For the shader `tree`: its foot and its turn; its radius, height, tone and sunlight."""


class Forest:
    """Finds the plants in view, a tile at a time, and keeps the tiles that it has lately needed."""

    def __init__(self, scenery: Scenery, cover: Texels, land: Land) -> None:
        self._scenery, self._cover, self._land = scenery, cover, land
        # A grid of its own, since a cell of the ground may be of any size.
        self._grid = scenery.ground._replace(cell_x_m=_CELL_M, cell_y_m=_CELL_M)
        self._tile = lru_cache(maxsize=_TILES_KEPT)(self._survey)
        self._tiles: set[tuple[int, ...]] = set()
        self._stand = self._survey(0, 0)

    def in_view(self, viewpoint: Viewpoint, range_m: float) -> Stand:
        """At least those, and roughly nearest first. It is the same object for as long as it will do."""
        grid, (x_m, y_m, _) = self._grid, viewpoint.position_m
        square = tiles_in_view(grid, viewpoint, range_m / _CELL_M).tolist()
        # Cut to a circle, they also come into view one at a time, and not a row in one frame.
        eye = (
            (x_m - grid.west_m) / _CELL_M - 0.5 * TILE_CELLS,
            (y_m - grid.south_m) / _CELL_M - 0.5 * TILE_CELLS,
        )
        reach = range_m / _CELL_M + 0.75 * TILE_CELLS
        tiles = [tuple(each) for each in square if math.dist(each, eye) < reach]
        if self._tiles != set(tiles):
            self._tiles = set(tiles)
            self._stand = Stand(*map(np.concatenate, zip(*starmap(self._tile, tiles), strict=True)))
        return self._stand

    def _survey(self, column: int, row: int) -> Stand:
        west_m, south_m = self._grid.west_m + column * _CELL_M, self._grid.south_m + row * _CELL_M
        side_m = TILE_CELLS * _CELL_M
        plants = plants_within(self._scenery, west_m, south_m, west_m + side_m, south_m + side_m)
        ids, species, east_m, north_m, up_m, heights_m, radii_m = plants
        quirks = (east_m * 7.31 + north_m * 3.17) % 1.0
        tones = self._cover[(*cells_under(self._scenery.cover, east_m, north_m), TONE)] / 255.0
        tones += 0.3 * (quirks - 0.5)
        sunlit = self._land.sunlit_at(np.column_stack([east_m, north_m, up_m + 0.5 * heights_m]))
        rows = np.column_stack([east_m, north_m, up_m, 50.0 * quirks, radii_m, heights_m, tones, sunlit])
        return Stand(ids, species, rows.astype(np.float32))
