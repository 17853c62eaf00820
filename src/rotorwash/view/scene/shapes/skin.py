"""The mesh of a shape's own parts: its bodies with their panels, its plates and its struts."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rotorwash.base.vector import Vec3
from rotorwash.content.techref.aircraft import AircraftSpec, Place
from rotorwash.content.techref.geometry import located
from rotorwash.content.techref.shape import Body, Finish, Part, ShapeSpec
from rotorwash.view.scene.shapes.mesh import (
    Floats,
    Mesh,
    Paint,
    bar,
    inside_outline,
    joined,
    painted,
    sheet,
    slab,
    with_area,
)

_GLOSS: dict[Finish, float] = {"glass": 1.0, "metal": 0.3, "dark": 0.05}
_PAINT_GLOSS = 0.12
_FACETS_A_SIDE = 10
_WITHIN = 0.96
_THIN_M = 0.06
_PANEL_PROUD_M = 0.002
# A shape's own order of axes.
_STATION, _WATERLINE, _BUTTLINE = range(3)


@lru_cache(maxsize=16)
def skin_mesh(aircraft: AircraftSpec, shape: ShapeSpec) -> Mesh:
    """The shape's own parts, with no gear and no masts."""
    return joined(_parts(aircraft, shape))


def paint_of(shape: ShapeSpec, finish: Finish) -> Paint:
    red, green, blue = getattr(shape.colours, finish)
    return red / 255.0, green / 255.0, blue / 255.0, _GLOSS.get(finish, _PAINT_GLOSS)


def _parts(aircraft: AircraftSpec, shape: ShapeSpec) -> Iterator[Mesh]:
    drawn: list[tuple[Part, Mesh]] = [(body, _body(body, shape)) for body in shape.bodies]
    for plate in shape.plates:
        solid = slab(from_drawing(plate.corners_m), plate.thickness_m)
        drawn.append((plate, painted(solid, paint_of(shape, plate.finish))))
    for strut in shape.struts:
        solid = bar(from_drawing(strut.path_m), strut.radius_m, 8 if strut.radius_m > _THIN_M else 4)
        drawn.append((strut, painted(solid, paint_of(shape, strut.finish))))
    for part, mesh in drawn:
        shown = _unburied(mesh, [body for body in shape.bodies if body is not part], part.paired)
        yield (shown.with_mirror_image() if part.paired else shown).moved(datum_of(aircraft))


def _unburied(mesh: Mesh, bodies: list[Body], paired: bool) -> Mesh:
    """Without the triangles that lie wholly inside one of these bodies, and so can never be seen."""
    points = np.concatenate([mesh.triangles, 0.5 * (mesh.triangles + mesh.triangles[:, [1, 2, 0]])], axis=1)
    shown = np.ones(len(points), bool)
    for body in bodies:
        # What is paired must be buried on both sides.
        if body.paired or not (paired and body.buttline_m):
            shown &= ~_is_within(body, *np.moveaxis(points, -1, 0)).all(axis=1)
    return Mesh(mesh.triangles[shown], mesh.paints[shown])


def _is_within(body: Body, x: Floats, y: Floats, z: Floats) -> NDArray[np.bool]:
    """With a margin, since the facets of its skin fall inside its curves."""
    stations, *columns = np.array(sorted(body.sections_m)).T
    bottom, top, half_width = (np.interp(-y, stations, column) for column in columns)
    up = np.clip((2.0 * z - bottom - top) / (_WITHIN * np.abs(top - bottom) + 1e-9), -1.0, 1.0)
    power = 1.0 - 0.85 * body.squareness
    out = (1.0 - np.abs(up) ** (2.0 / power)) ** (0.5 * power) * (1.0 - np.maximum(0.0, body.taper * up))
    aside = np.abs(np.abs(x) - abs(body.buttline_m) if body.paired else x - body.buttline_m)
    within: NDArray[np.bool] = (aside < _WITHIN * half_width * out) & (stations[0] < -y) & (-y < stations[-1])
    return within


def datum_of(aircraft: AircraftSpec) -> Vec3:
    return located(aircraft, Place(station_m=0.0, waterline_m=0.0))


def from_drawing(points: ArrayLike) -> Floats:
    """Stations, waterlines and buttlines as x, y and z."""
    axes: Floats = np.asarray(points)[..., [_BUTTLINE, _STATION, _WATERLINE]] * (1.0, -1.0, 1.0)
    return axes


def _body(body: Body, shape: ShapeSpec) -> Mesh:
    layers = [painted(from_drawing(_right_skin(body, 0.0)), paint_of(shape, body.finish))]
    for number, panel in enumerate(body.panels, start=1):
        skin = _right_skin(body, number * _PANEL_PROUD_M)
        for outline, axes in (
            (panel.side_m, [_STATION, _WATERLINE]),
            (panel.top_m, [_STATION, _BUTTLINE]),
            (panel.front_m, [_BUTTLINE, _WATERLINE]),
        ):
            skin = inside_outline(skin, outline, axes) if outline else skin
        layers.append(painted(from_drawing(skin), paint_of(shape, panel.finish)))
    return joined(layers).with_mirror_image().moved((body.buttline_m, 0.0, 0.0))


def _right_skin(body: Body, proud_m: float) -> Floats:
    """Half of a body, swollen by `proud_m`, in the shape's own axes. Its sections are superellipses."""
    sections = np.array(sorted(body.sections_m, key=lambda section: section[0]))
    sections[[0, -1], 0] += (-proud_m, proud_m)
    station, bottom, top, half_width = sections.T[..., None]
    angles = np.linspace(-0.5 * np.pi, 0.5 * np.pi, _FACETS_A_SIDE + 1)
    power = 1.0 - 0.85 * body.squareness
    up = np.sign(angles) * np.abs(np.sin(angles)) ** power
    out = np.cos(angles).round(12) ** power * (1.0 - np.maximum(0.0, body.taper * up))
    waterline = 0.5 * (bottom + top) + (0.5 * np.abs(top - bottom) + proud_m) * up
    rings = np.stack(np.broadcast_arrays(station, waterline, (half_width + proud_m) * out), axis=-1)
    ends = rings[[0, -1]] * (1.0, 1.0, 0.0)
    return with_area(sheet(np.concatenate([ends[:1], rings, ends[1:]])))
