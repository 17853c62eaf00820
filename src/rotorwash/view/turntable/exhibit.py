"""What can stand on the turntable: an aircraft with its stores, or any model."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rotorwash.content.models.model import Floats, Material, Model, Piece
from rotorwash.content.models.rigging import rig_of
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.catalogue import Catalogue
from rotorwash.content.techref.geometry import RotorMount, gear_points, rotor_mounts
from rotorwash.content.techref.loadout import Store
from rotorwash.content.techref.shape import ShapeSpec
from rotorwash.view.scene.shapes.airframe import DROOP, rotor_mesh, shaft_matrix, still_mesh
from rotorwash.view.scene.shapes.mesh import Mesh
from rotorwash.view.scene.shapes.stores import is_in_shape, rounds_shown, store_mesh
from rotorwash.view.scene.spin import phases_rad

_IDLE_RADPS = 0.12


class Turning(NamedTuple):
    blades: Model
    """About +Z."""
    shaft: Floats
    phase_rad: float
    rate_radps: float


class Exhibit(NamedTuple):
    """In metres, with its nose along +Y."""

    still: tuple[Model, ...]
    rotors: tuple[Turning, ...] = ()
    pitch_rad: float = 0.0
    """How far its nose is up when it stands on all of its gear."""

    @property
    def triangles(self) -> int:
        return sum(model.triangles for model in (*self.still, *(rotor.blades for rotor in self.rotors)))

    def places_m(self) -> Floats:
        """Its corners, and the rim that each rotor sweeps."""
        found = [model.places_m() for model in self.still]
        angles = np.linspace(0.0, 2.0 * np.pi, 72, endpoint=False)
        for rotor in self.rotors:
            corners_m = rotor.blades.places_m()
            radii_m = np.linalg.norm(corners_m[:, :2], axis=1)
            rim_m = radii_m.max() * np.column_stack([np.cos(angles), np.sin(angles), 0.0 * angles])
            rim_m[:, 2] = corners_m[radii_m.argmax(), 2]
            found.append(np.concatenate([corners_m, rim_m]) @ rotor.shaft[:3, :3] + rotor.shaft[3, :3])
        return np.concatenate(found)

    def size_m(self) -> tuple[float, float, float]:
        x, y, z = np.ptp(self.places_m(), axis=0).tolist()
        return x, y, z


def aircraft_exhibit(
    catalogue: Catalogue, aircraft: AircraftSpec, stores: tuple[Store, ...] = (), *, plain: bool = False
) -> Exhibit:
    """A bad model raises `InputError`. With `plain`, the shape's own parts are shown in its place."""
    shape = catalogue.record(aircraft.shape, "shape").spec(ShapeSpec)
    rig, mounts = None if plain else rig_of(catalogue, aircraft), rotor_mounts(aircraft)
    rotors = []
    for slot, (mount, phase_rad) in enumerate(zip(mounts, phases_rad(*mounts), strict=True)):
        rate_radps = mount.spin * _IDLE_RADPS * mount.rotor.speed_radps / mounts[0].rotor.speed_radps
        if rig is None:
            rotors.append(
                Turning(_blades(mount, shape), shaft_matrix(mount), mount.spin * phase_rad, rate_radps)
            )
        elif rigged := rig.rotors[slot]:
            rotors.append(Turning(rigged.blades, rigged.shaft, 0.0, rate_radps))
    hung = (_store(store) for store in stores if not is_in_shape(store))
    if rig:
        return Exhibit((rig.body, *hung), tuple(rotors))
    _, front_m, _, rear_m = gear_points(aircraft)
    pitch_rad = math.atan2(rear_m.z - front_m.z, front_m.y - rear_m.y)
    return Exhibit((_airframe(aircraft, shape), *hung), tuple(rotors), pitch_rad)


@lru_cache(maxsize=16)
def _airframe(aircraft: AircraftSpec, shape: ShapeSpec) -> Model:
    return _as_model(still_mesh(aircraft, shape))


@lru_cache(maxsize=32)
def _blades(mount: RotorMount, shape: ShapeSpec) -> Model:
    return _as_model(rotor_mesh(mount, shape, DROOP))


@lru_cache(maxsize=64)
def _store(store: Store) -> Model:
    return _as_model(store_mesh(store, rounds_shown(store, store.chain.launcher.rounds)))


def _as_model(mesh: Mesh) -> Model:
    count, paints = 3 * len(mesh.triangles), np.repeat(mesh.paints, 3, axis=0)
    piece = Piece(
        mesh.triangles.reshape(-1, 3),
        np.repeat(mesh.normals(), 3, axis=0),
        np.column_stack([paints[:, :3], np.ones(count)]),
        paints[:, 3],
        np.zeros((count, 4)),
        np.arange(count, dtype=np.uint32).reshape(-1, 3),
        Material(two_sided=True),
    )
    return Model((piece,))
