"""Meshes of flat, coloured triangles, and the few solids that everything is made from."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Span = tuple[float, float]
Paint = tuple[float, float, float, float]
"""Red, green and blue as on a screen, and gloss, each from 0 to 1."""


class Mesh(NamedTuple):
    """Both sides of every triangle are drawn, so the order of its corners does not matter."""

    triangles: Floats
    """Indexed by triangle, corner and axis."""
    paints: Floats
    """A `Paint` for each triangle."""

    def moved(self, offset: ArrayLike) -> "Mesh":
        return Mesh(self.triangles + np.asarray(offset), self.paints)

    def with_mirror_image(self) -> "Mesh":
        """With a copy on the other side of x = 0."""
        return joined([self, Mesh(self.triangles * (-1.0, 1.0, 1.0), self.paints)])

    def scaled(self, factors: ArrayLike) -> "Mesh":
        return Mesh(self.triangles * np.asarray(factors), self.paints)

    def turned(self, heading_rad: float) -> "Mesh":
        """About Z, as a compass turns."""
        sine, cosine = np.sin(heading_rad), np.cos(heading_rad)
        return Mesh(
            self.triangles @ np.array([(cosine, -sine, 0), (sine, cosine, 0), (0, 0, 1)]), self.paints
        )

    def coarsened(self, grain: float) -> "Mesh":
        """For seeing from afar: corners within a `grain` of each other merge, and most triangles go."""
        corners = self.triangles.reshape(-1, 3)
        keys = np.floor(corners / grain).astype(np.int64) @ (1, 1 << 20, 1 << 40)
        _, cluster, counts = np.unique(keys, return_inverse=True, return_counts=True)
        middles = np.stack([np.bincount(cluster, axis) for axis in corners.T], axis=1) / counts[:, None]
        faces = np.sort(cluster.reshape(-1, 3), axis=1)
        _, kept = np.unique(faces @ (1, 1 << 20, 1 << 40), return_index=True)
        kept = kept[(np.diff(faces[kept], axis=1) > 0).all(axis=1)]
        return Mesh(middles[faces[kept]], self.paints[kept])

    def normals(self) -> Floats:
        first, second, third = self.triangles.transpose(1, 0, 2)
        return _unit(np.cross(second - first, third - first))


def livery(shade: float = 1.0) -> Paint:
    """A paint that takes its colour from each copy of the mesh. A negative gloss marks it."""
    return shade, shade, shade, -1.0


def painted(triangles: Floats, paint: Paint) -> Mesh:
    return Mesh(triangles, np.tile(paint, (len(triangles), 1)))


def joined(meshes: Iterable[Mesh]) -> Mesh:
    return Mesh(*(np.concatenate(each) for each in zip(*meshes, strict=True)))


def sheet(grid: ArrayLike) -> Floats:
    """The triangles over rows of points."""
    points = np.asarray(grid, float)
    a, b, c, d = points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]
    return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)


def loft(rings: ArrayLike) -> Floats:
    """A closed skin over rings of points."""
    points = np.asarray(rings, float)
    first, last = (np.broadcast_to(ring.mean(axis=0), (1, *ring.shape)) for ring in points[[0, -1]])
    capped = np.concatenate([first, points, last])
    return with_area(sheet(np.concatenate([capped, capped[:, :1]], axis=1)))


def block(
    across: Span, along: Span, up: Span, top_across: Span | None = None, top_along: Span | None = None
) -> Floats:
    """A box, whose top may differ from its bottom."""
    bottom, top = (
        np.array([(x[0], y[0], z), (x[1], y[0], z), (x[1], y[1], z), (x[0], y[1], z)], float)
        for x, y, z in ((across, along, up[0]), (top_across or across, top_along or along, up[1]))
    )
    faces = [sheet([ring[:2], ring[:1:-1]]) for ring in (bottom, top)]
    return with_area(np.concatenate([sheet(np.stack([bottom, top])[:, [0, 1, 2, 3, 0]]), *faces]))


def turned_solid(profile: list[tuple[float, float]], sides: int = 14) -> Floats:
    """Radii and heights, turned about Z."""
    angles = np.arange(sides) * (2.0 * np.pi / sides)
    ring = np.stack([np.cos(angles), np.sin(angles), np.ones(sides)], axis=1)
    return loft([ring * (radius, radius, height) for radius, height in profile])


def bar(path: ArrayLike, radius: float, sides: int = 6) -> Floats:
    """A round bar through the points of a path."""
    points = np.asarray(path, float)
    angles = (np.arange(sides)[:, None] + 0.5) * (2.0 * np.pi / sides)
    pieces = []
    for start, end in pairwise(points):
        along = _unit(end - start)
        across = _unit(np.cross(along, np.eye(3)[np.abs(along).argmin()]))
        ring = radius * (np.cos(angles) * across + np.sin(angles) * np.cross(along, across))
        pieces.append(loft([start + ring, end + ring]))
    return np.concatenate(pieces)


def slab(corners: ArrayLike, thickness: float) -> Floats:
    """A plate that thins to a sharp edge."""
    edge = np.asarray(corners, float)
    spokes = edge - edge.mean(axis=0)
    half = 0.5 * thickness * _unit(np.cross(spokes, np.roll(spokes, -1, axis=0)).sum(axis=0))
    face = edge - 0.25 * spokes
    return loft([face - half, edge, face + half])


def inside_outline(triangles: Floats, outline: Sequence[tuple[float, float]], axes: list[int]) -> Floats:
    """The parts of the triangles whose coordinates on two axes are within a convex outline."""
    hull = _convex_hull(outline)
    if len(hull) < 3:
        return triangles[:0]
    for (x0, y0), (x1, y1) in zip(hull, hull[1:] + hull[:1], strict=True):
        depth = (triangles[..., axes] - (x0, y0)) @ (y0 - y1, x1 - x0)
        triangles = _where_positive(triangles, depth)
    return with_area(triangles)


def with_area(triangles: Floats) -> Floats:
    doubled = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    kept: Floats = triangles[np.linalg.norm(doubled, axis=1) > 1e-9]
    return kept


def _where_positive(triangles: Floats, depth: Floats) -> Floats:
    """Cut triangles along the line where `depth`, which is given at their corners, is zero."""
    order = np.argsort(-depth, axis=1)
    depth = np.take_along_axis(depth, order, axis=1)
    triangles = np.take_along_axis(triangles, order[..., None], axis=1)
    corners_in = (depth > 0.0).sum(axis=1)

    def crossing(which: NDArray[np.bool], inner: int, outer: int) -> Floats:
        share = depth[which, inner] / (depth[which, inner] - depth[which, outer])
        start = triangles[which, inner]
        point: Floats = start + (triangles[which, outer] - start) * share[:, None]
        return point

    one, two = corners_in == 1, corners_in == 2
    pieces = [
        (triangles[one, 0], crossing(one, 0, 1), crossing(one, 0, 2)),
        (triangles[two, 0], triangles[two, 1], crossing(two, 1, 2)),
        (triangles[two, 0], crossing(two, 1, 2), crossing(two, 0, 2)),
    ]
    return np.concatenate([triangles[corners_in == 3], *(np.stack(piece, axis=1) for piece in pieces)])


def _convex_hull(points: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    """Anticlockwise, by Andrew's monotone chain. SciPy's takes longer to import than the scene to build."""

    def chain(ordered: list[tuple[float, float]]) -> list[tuple[float, float]]:
        kept: list[tuple[float, float]] = []
        for x, y in ordered:
            while len(kept) > 1:
                (x0, y0), (x1, y1) = kept[-2:]
                if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    return chain(sorted(points)) + chain(sorted(points, reverse=True))


def _unit(vectors: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-12)
