"""A helicopter's meshes, from its record and its shape. They are in its own axes, with the nose at +Y."""

from collections.abc import Iterator

import numpy as np

from rotorwash.base.vector import length
from rotorwash.content.techref.aircraft import AircraftSpec, Stabiliser
from rotorwash.content.techref.geometry import RotorMount, gear_points, located, rotor_mounts
from rotorwash.content.techref.shape import ShapeSpec
from rotorwash.view.scene.shapes.mesh import (
    Floats,
    Mesh,
    bar,
    joined,
    loft,
    painted,
    slab,
    turned_solid,
    with_area,
)
from rotorwash.view.scene.shapes.skin import datum_of, from_drawing, paint_of, skin_mesh

CONING = 0.045
"""The rise of a turning lifting blade for each metre of its length."""
DROOP = -0.03
"""The same for one at rest."""


def airframe_mesh(aircraft: AircraftSpec, shape: ShapeSpec) -> Mesh:
    """All that does not move."""
    return joined([skin_mesh(aircraft, shape), *_gear(aircraft, shape), *_masts(aircraft, shape)])


def plain_stabiliser(aircraft: AircraftSpec, shape: ShapeSpec) -> Stabiliser | None:
    """The one to draw from the record, unless the shape has its own."""
    return None if shape.own_stabiliser else aircraft.stabiliser


def stabiliser_mesh(stabiliser: Stabiliser, shape: ShapeSpec) -> Mesh:
    """About its own centre."""
    tip_m, chord_m = 0.5 * stabiliser.span_m, stabiliser.area_m2 / stabiliser.span_m
    half = np.array([(0.0, 0.62, 0.0), (1.0, 0.3, 0.0), (1.0, -0.5, 0.0), (0.0, -0.58, 0.0)])
    outline = np.concatenate([half, half[2:0:-1] * (-1.0, 1.0, 1.0)]) * (tip_m, chord_m, 0.0)
    return painted(slab(outline, 0.1 * chord_m), paint_of(shape, "body"))


def shaft_matrix(mount: RotorMount) -> Floats:
    """From a rotor's own axes into the aircraft's, for row vectors."""
    return np.column_stack([[*mount.axes, mount.hub_m], (0.0, 0.0, 0.0, 1.0)])


def rotor_mesh(mount: RotorMount, shape: ShapeSpec, rise: float = CONING) -> Mesh:
    """The hub and the blades, about the hub with the shaft along +Z. The first blade lies along +X."""
    radius_m, chord_m = mount.rotor.radius_m, mount.rotor.chord_m
    rise *= mount.lifts

    def span(*stations: tuple[float, float]) -> Floats:
        aerofoil = np.array([(0.0, 0.3, 0.0), (0.0, 0.1, 0.05), (0.0, -0.7, 0.0), (0.0, 0.1, -0.05)])
        aerofoil *= (1.0, mount.spin * chord_m, chord_m)
        return loft(
            [aerofoil * width + np.multiply((1.0, 0.0, rise), radius_m * at) for at, width in stations]
        )

    grey = tuple(
        np.average([paint_of(shape, "dark"), paint_of(shape, "metal")], axis=0, weights=(2, 1)).tolist()
    )
    cuff = bar(np.outer((0.0, 0.15 * radius_m), (1.0, 0.0, rise)), 0.17 * chord_m)
    # A pitch link joins each blade's root to the swashplate, and a tail rotor's are too small to see.
    size_m = _hub_size_m(mount)
    link = bar(
        np.multiply([(1.0, 0.5, 0.0), (0.6, 0.3, -0.9)], (size_m, mount.spin * size_m, size_m)),
        0.06 * size_m,
        4,
    )
    blade = joined(
        [
            painted(link if mount.lifts else link[:0], paint_of(shape, "metal")),
            painted(cuff, paint_of(shape, "metal")),
            painted(span((0.13, 0.4), (0.2, 1.0), (0.95, 1.0)), grey),
            painted(span((0.95, 1.0), (1.0, 0.65)), paint_of(shape, "marking")),
        ]
    )
    hub = turned_solid([(0.6, -0.25), (0.75, 0.0), (0.6, 0.25), (0.25, 0.45)], 10) * size_m
    if mount.lifts:
        hub = np.concatenate([hub, turned_solid([(0.75, -0.98), (0.75, -0.86)], 10) * size_m])
    parts = [painted(hub, paint_of(shape, "dark"))]
    for angle in np.arange(mount.rotor.blades) * (2.0 * np.pi / mount.rotor.blades):
        turn = np.array(
            [(np.cos(angle), np.sin(angle), 0.0), (-np.sin(angle), np.cos(angle), 0.0), (0, 0, 1)]
        )
        parts.append(Mesh(blade.triangles @ turn, blade.paints))
    return joined(parts)


def silhouette(aircraft: AircraftSpec, shape: ShapeSpec) -> tuple[Floats, Floats]:
    """The airframe from above, and its glass, as triangles of x (right) and y (forward) in metres."""
    mesh = still_mesh(aircraft, shape)
    flat, is_glass = mesh.triangles * (1.0, 1.0, 0.0), (mesh.paints == paint_of(shape, "glass")).all(axis=1)
    # Side windows would only fray the outline.
    faces_up = np.abs(mesh.normals()[:, 2]) > 0.4
    return with_area(flat)[..., :2], flat[is_glass & faces_up, :, :2]


def bounding_radius_m(aircraft: AircraftSpec, shape: ShapeSpec) -> float:
    """Of a sphere about the aircraft's origin that holds all of it, rotors included."""
    reaches_m = [length(mount.hub_m) + mount.rotor.radius_m for mount in rotor_mounts(aircraft)]
    return max(*reaches_m, float(np.linalg.norm(still_mesh(aircraft, shape).triangles, axis=-1).max()))


def still_mesh(aircraft: AircraftSpec, shape: ShapeSpec) -> Mesh:
    """The airframe with its stabiliser: all but the rotors."""
    meshes = [airframe_mesh(aircraft, shape)]
    if stabiliser := plain_stabiliser(aircraft, shape):
        meshes.append(stabiliser_mesh(stabiliser, shape).moved(located(aircraft, stabiliser.centre)))
    return joined(meshes)


def _hub_size_m(mount: RotorMount) -> float:
    """A head grows with the number of blades that it holds, as well as with their width."""
    return mount.rotor.chord_m * min(1.0, 0.2 + 0.2 * mount.rotor.blades)


def _gear(aircraft: AircraftSpec, shape: ShapeSpec) -> Iterator[Mesh]:
    # Drawn as it stands under a usual load, so that it rests on the ground and not in it.
    _, front, _, rear = np.array(gear_points(aircraft)) + np.array([0.0, 0.0, 0.75 * aircraft.gear.sag_m])
    if aircraft.gear.kind == "skids":
        yield painted(_skid(aircraft, shape, front, rear), paint_of(shape, "dark")).with_mirror_image()
        return
    legs = (shape.front_legs_m, shape.rear_legs_m)
    for foot, radius_m, tops in zip((front, rear), shape.wheel_radii_m, legs, strict=True):
        tyre = turned_solid([(0.75, -0.4), (1.0, -0.24), (1.0, 0.24), (0.75, 0.4)])
        rim = turned_solid([(0.45, -0.43), (0.45, 0.43)])
        flat = joined([painted(tyre, paint_of(shape, "dark")), painted(rim, paint_of(shape, "metal"))])
        axle = np.add(foot, (0.0, 0.0, radius_m))
        wheel = Mesh(flat.triangles[..., ::-1] * radius_m, flat.paints).moved(axle)
        yield wheel.with_mirror_image() if foot[0] else wheel
        # A leg comes down inboard of its wheel. With its mirror image, a single wheel's makes a fork.
        axle[0] = abs(axle[0] - 0.5 * radius_m)
        for top in from_drawing(tops) + datum_of(aircraft) if tops else [_belly(aircraft, shape, axle)]:
            yield painted(bar([axle, top], 0.2 * radius_m), paint_of(shape, "metal")).with_mirror_image()


def _skid(aircraft: AircraftSpec, shape: ShapeSpec, front: Floats, rear: Floats) -> Floats:
    radius_m = 0.015 * float(np.linalg.norm(front - rear))
    along, lift = front - rear, np.array([0.0, 0.0, radius_m])
    front, rear = front + lift, rear + lift
    tubes = [bar([rear - 0.1 * along, front + 0.1 * along, front + 0.22 * along + (0, 0, 0.16)], radius_m)]
    for foot in (front - 0.12 * along, rear + 0.2 * along):
        top = _belly(aircraft, shape, foot)
        tubes.append(bar([foot, foot + (top - foot) * (0.3, 0.3, 0.75), top], radius_m))
    return np.concatenate(tubes)


def _belly(aircraft: AircraftSpec, shape: ShapeSpec, under_m: Floats) -> Floats:
    """A point just inside the fuselage, low on its right side and as nearly abreast of another as can be."""
    datum_m = datum_of(aircraft)
    stations, *columns = np.array(sorted(shape.bodies[0].sections_m)).T
    station = np.clip(datum_m.y - under_m[1], stations[0], stations[-1])
    bottom, top, half_width = (np.interp(station, stations, column) for column in columns)
    point: Floats = from_drawing((station, bottom + 0.12 * (top - bottom), 0.35 * half_width)) + datum_m
    return point


def _masts(aircraft: AircraftSpec, shape: ShapeSpec) -> Iterator[Mesh]:
    for mount in rotor_mounts(aircraft):
        # Wherever a record puts a hub, its shaft reaches the airframe: down to the centre, or in to the fin.
        hub_m, up = mount.hub_m, mount.axes.up
        foot_m = hub_m - up * (hub_m.z / up.z if mount.lifts else hub_m.x / up.x)
        yield painted(bar([foot_m, hub_m], 0.26 * _hub_size_m(mount), 8), paint_of(shape, "metal"))
