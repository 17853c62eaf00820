"""Draws one helicopter."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec.structs import replace
from panda3d.core import LMatrix4f, LQuaternionf, LVector3f, NodePath

from rotorwash.base.vector import Vec3
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.geometry import RotorMount, located, rotor_mounts
from rotorwash.content.techref.loadout import Store
from rotorwash.content.techref.shape import ShapeSpec
from rotorwash.protocol.battle import Station
from rotorwash.protocol.frame import Pose, Readout
from rotorwash.view.scene.airframe import CONING, airframe_mesh, plain_stabiliser, rotor_mesh, stabiliser_mesh
from rotorwash.view.scene.fittings import disc_triangles
from rotorwash.view.scene.spin import Spin, phases_rad
from rotorwash.view.scene.stores import is_in_shape, rounds_shown, store_mesh
from rotorwash.view.world3d.geometry import mesh_node, triangles_node
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders, Uniform
from rotorwash.view.world3d.target import EYE_MASK

_DROOP = -1.2
_WARM = 0.85
_FAR_GRAIN_M = 0.55


class Helicopter:
    def __init__(
        self,
        parent: "NodePath[Any]",
        shaders: Shaders,
        aircraft: AircraftSpec,
        shape: ShapeSpec,
        stores: tuple[Store, ...] = (),
        livery: tuple[float, float, float] | None = None,
    ) -> None:
        """With a `livery`, that is its colour in place of its type's own."""
        if livery:
            body, trim = ([round(255 * shade * level) for level in livery] for shade in (0.9, 0.7))
            shape = replace(shape, colours=replace(shape.colours, body=tuple(body), trim=tuple(trim)))
        self._place = parent.attach_new_node("helicopter")
        self.body = self._place.attach_new_node("body")
        """The whole aircraft, turned to its attitude but not moved to its place."""
        self._sunlit = Uniform(self.body, "sunlit")
        self._airframe = self.body.attach_new_node("airframe")
        self._near, self._far = (each.copy_to(self._airframe) for each in _skins(aircraft, shape))
        self._far.hide()
        self._detailed = True
        self._stores = stores
        self._hung: dict[int, tuple[int, NodePath[Any]]] = {}
        self._weapons: dict[int, int] = {}
        for index, store in enumerate(stores):
            self._hang(index, rounds_shown(store, store.chain.launcher.rounds))
        self._stabiliser_spec = plain_stabiliser(aircraft, shape)
        if stabiliser := self._stabiliser_spec:
            self._stabiliser = mesh_node(stabiliser_mesh(stabiliser, shape))
            self._stabiliser.reparent_to(self._near)
            self._stabiliser.set_pos(*located(aircraft, stabiliser.centre))
            self._stabiliser.set_p(math.degrees(stabiliser.incidence_rad))
        mounts = rotor_mounts(aircraft)
        self._rotors = [
            _Rotor(self.body, shaders, mount, shape, mounts[0].rotor.speed_radps, phase_rad)
            for mount, phase_rad in zip(mounts, phases_rad(*mounts), strict=True)
        ]

    def update(
        self, pose: Pose, readout: Readout, eye_m: Vec3, sunlit: float, elapsed_s: float, from_inside: bool
    ) -> None:
        self._place.show()
        self._place.set_pos(*(pose.position_m - eye_m))
        self.body.set_quat(LQuaternionf(*pose.attitude))
        self._sunlit.set((sunlit, 0.0, _WARM, 0.0) if readout.alive else (sunlit, 1.0, 0.3, 0.0))
        (self._airframe.hide if from_inside else self._airframe.show)(EYE_MASK)
        if self._detailed and (stabiliser := self._stabiliser_spec) and (schedule := stabiliser.schedule):
            speeds_mps = (schedule.slow_mps, schedule.fast_mps)
            incidences_rad = (schedule.slow_incidence_rad, stabiliser.incidence_rad)
            self._stabiliser.set_p(math.degrees(np.interp(readout.airspeed_mps, speeds_mps, incidences_rad)))
        for rotor in self._rotors:
            rotor.update(pose.rotor_angle_rad, readout, elapsed_s, from_inside, self._detailed)

    def hide(self) -> None:
        """Until the next update."""
        self._place.hide()

    def set_detailed(self, detailed: bool) -> None:
        if detailed != self._detailed:
            self._detailed = detailed
            (self._near.show if detailed else self._near.hide)()
            (self._far.hide if detailed else self._far.show)()

    def arm(self, stations: Iterable[Station]) -> None:
        for station in stations:
            self._weapons[station.store] = station.weapon
            shown = rounds_shown(self._stores[station.store], station.rounds)
            self._hang(station.store, shown if station.fitted else None)

    def muzzles_m(self, weapon: int) -> list[Vec3]:
        """From its origin but in the world's axes: where this weapon of the cast's hangs, if it is a gun."""
        stores = (self._stores[index] for index, each in self._weapons.items() if each == weapon)
        guns = (store.place_m for store in stores if store.chain.launcher.look == "gun")
        return [Vec3(*self.body.get_quat().xform(LVector3f(*place_m))) for place_m in guns]

    def _hang(self, index: int, shown: int | None) -> None:
        """With None the store is gone."""
        if index in self._hung:
            if self._hung[index][0] == shown:
                return
            self._hung.pop(index)[1].remove_node()
        if shown is not None and not is_in_shape(store := self._stores[index]):
            self._hung[index] = shown, _store_node(store, shown).copy_to(self._near)


# A flight is mostly of one type, and its meshes take longer to make than all else about it.
@lru_cache(maxsize=16)
def _skins(aircraft: AircraftSpec, shape: ShapeSpec) -> "tuple[NodePath[Any], NodePath[Any]]":
    mesh = airframe_mesh(aircraft, shape)
    return mesh_node(mesh), mesh_node(mesh.coarsened(_FAR_GRAIN_M))


@lru_cache(maxsize=64)
def _store_node(store: Store, shown: int) -> "NodePath[Any]":
    return mesh_node(store_mesh(store, shown))


@lru_cache(maxsize=32)
def _blades_node(mount: RotorMount, shape: ShapeSpec) -> "NodePath[Any]":
    return mesh_node(rotor_mesh(mount, shape))


class _Rotor:
    def __init__(
        self,
        body: "NodePath[Any]",
        shaders: Shaders,
        mount: RotorMount,
        shape: ShapeSpec,
        main_speed_radps: float,
        phase_rad: float,
    ) -> None:
        rotor = mount.rotor
        self._mount = mount
        self._gearing = rotor.speed_radps / main_speed_radps
        self._spin = Spin(rotor.blades, phase_rad)
        shaft = body.attach_new_node("shaft")
        right, forward, up = mount.axes
        shaft.set_mat(LMatrix4f(*right, 0, *forward, 0, *up, 0, *mount.hub_m, 1))
        self._tilt = shaft.attach_new_node("tilt")
        self._turn = self._tilt.attach_new_node("turn")
        self._blades = _blades_node(mount, shape).copy_to(self._turn)
        self._disc = triangles_node(disc_triangles(1.02, 24, CONING if mount.lifts else 0.0))
        self._disc.reparent_to(self._turn)
        self._disc.set_scale(rotor.radius_m, mount.spin * rotor.radius_m, rotor.radius_m)
        self._disc.set_shader(shaders.load("disc"))
        self._disc.set_shader_inputs(
            blades=float(rotor.blades),
            blade_colour=tuple(level / 255.0 for level in shape.colours.dark),
            tip_colour=tuple(level / 255.0 for level in shape.colours.marking),
        )
        self._blur = Uniform(self._disc, "blur")
        put_in(self._disc, Layer.TRANSLUCENT, 1)

    def update(
        self, main_angle_rad: float, readout: Readout, elapsed_s: float, from_inside: bool, detailed: bool
    ) -> None:
        speed = min(1.0, readout.rotor_speed) if readout.alive else 0.0
        if readout.alive:
            self._spin.follow(main_angle_rad * self._gearing, elapsed_s)
        self._turn.set_h(math.degrees(self._mount.spin * self._spin.shown_rad))
        if self._mount.lifts:
            forward_rad, right_rad = speed * readout.disc_forward_rad, speed * readout.disc_right_rad
            self._tilt.set_hpr(0.0, -math.degrees(forward_rad), math.degrees(right_rad))
            self._blades.set_sz(1.0 if speed > 0.3 else _DROOP)
        self._blur.set((speed * speed * (0.6 if from_inside else 1.0 if detailed else 1.8), 0.0, 0.0, 0.0))
        # Hard blades that sweep across the whole screen would flicker, so the pilot sees only their blur.
        # From afar they are thinner than a pixel.
        (self._blades.hide if (from_inside or not detailed) and speed > 0.5 else self._blades.show)(EYE_MASK)
