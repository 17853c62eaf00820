"""Draws one helicopter."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace
from panda3d.core import LQuaternionf, NodePath

from rotorwash.base.scalar import blend, ramp
from rotorwash.base.vector import Vec3
from rotorwash.content.models.rigging import Rig
from rotorwash.content.techref.aircraft import AircraftSpec
from rotorwash.content.techref.geometry import located, rotor_mounts
from rotorwash.content.techref.loadout import Store
from rotorwash.content.techref.shape import ShapeSpec
from rotorwash.protocol.frame import Pose, Readout
from rotorwash.view.scene.optics.viewpoint import Triple
from rotorwash.view.scene.shapes.airframe import airframe_mesh, plain_stabiliser, stabiliser_mesh
from rotorwash.view.scene.shapes.nav_lights import lamps_of
from rotorwash.view.scene.shapes.skin import skin_mesh
from rotorwash.view.scene.spin import phases_rad
from rotorwash.view.world3d.armament import Armament
from rotorwash.view.world3d.geometry import mesh_node
from rotorwash.view.world3d.models import lit_model
from rotorwash.view.world3d.nav_lights import Lamps
from rotorwash.view.world3d.rotors import Rotor
from rotorwash.view.world3d.shaders import Shaders, Uniform
from rotorwash.view.world3d.target import EYE_MASK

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
        rig: Rig | None = None,
        has_lamps: bool = False,
    ) -> None:
        """With a `livery`, that is its colour in place of its type's own. A `rig` replaces its near skin."""
        if livery:
            body, trim = ([round(255 * shade * level) for level in livery] for shade in (0.9, 0.7))
            shape = replace(shape, colours=replace(shape.colours, body=tuple(body), trim=tuple(trim)))
        self._place = parent.attach_new_node("helicopter")
        self.body = self._place.attach_new_node("body")
        """The whole aircraft, turned to its attitude but not moved to its place."""
        self._sunlit = Uniform(self.body, "sunlit")
        self._airframe = self.body.attach_new_node("airframe")
        near, far = _skins(aircraft, shape)
        self._near = lit_model(rig.body, self._airframe, shaders) if rig else near.copy_to(self._airframe)
        self._far = far.copy_to(self._airframe)
        self._far.hide()
        self.is_detailed = True
        self._look: tuple[float, int, bool] | None = None
        # The model's shader is not the stores'.
        self._fittings = self._airframe.attach_new_node("fittings")
        self.armament = Armament(self._fittings, stores)
        self._stabiliser_spec = None if rig else plain_stabiliser(aircraft, shape)
        if stabiliser := self._stabiliser_spec:
            self._stabiliser = mesh_node(stabiliser_mesh(stabiliser, shape))
            self._stabiliser.reparent_to(self._fittings)
            self._stabiliser.set_pos(*located(aircraft, stabiliser.centre))
            self._stabiliser.set_p(math.degrees(stabiliser.incidence_rad))
        mounts = rotor_mounts(aircraft)
        gearings = [mount.rotor.speed_radps / mounts[0].rotor.speed_radps for mount in mounts]
        rotors = zip(mounts, gearings, phases_rad(*mounts), rig.rotors if rig else (None, None), strict=True)
        self._rotors = [
            Rotor(self.body, shaders, mount, shape, gearing, phase_rad, rigged)
            for mount, gearing, phase_rad, rigged in rotors
            if rigged or not rig
        ]
        self.lamps = None
        if has_lamps:
            corners_m = rig.body.places_m() if rig else skin_mesh(aircraft, shape).triangles.reshape(-1, 3)
            self.lamps = Lamps(self._airframe, shaders, lamps_of(corners_m))

    def update(
        self, pose: Pose, readout: Readout, eye_m: Vec3, sunlit: float, elapsed_s: float, from_inside: bool
    ) -> None:
        self.move(pose.position_m, pose.attitude, eye_m)
        if self._look != (look := (sunlit, readout.alive, from_inside)):
            self._look = look
            self._place.show()
            self._sunlit.set((sunlit, 0.0, _WARM, 0.0) if readout.alive else (sunlit, 1.0, 0.3, 0.0))
            (self._airframe.hide if from_inside else self._airframe.show)(EYE_MASK)
        if self.is_detailed and (stabiliser := self._stabiliser_spec) and (schedule := stabiliser.schedule):
            share = ramp(readout.airspeed_mps, schedule.slow_mps, schedule.fast_mps)
            self._stabiliser.set_p(
                math.degrees(blend(schedule.slow_incidence_rad, stabiliser.incidence_rad, share))
            )
        for rotor in self._rotors:
            rotor.update(pose.rotor_angle_rad, readout, elapsed_s, from_inside, self.is_detailed)

    def move(self, place_m: Triple, attitude: Sequence[float], eye_m: Vec3) -> None:
        self._place.set_pos(place_m[0] - eye_m.x, place_m[1] - eye_m.y, place_m[2] - eye_m.z)
        self.body.set_quat(LQuaternionf(*attitude))

    def hide(self) -> None:
        """Until the next update."""
        self._place.hide()
        self._look = None

    def set_detailed(self, detailed: bool) -> None:
        if detailed != self.is_detailed:
            self.is_detailed = detailed
            for node in (self._near, self._fittings):
                (node.show if detailed else node.hide)()
            (self._far.hide if detailed else self._far.show)()


# A flight is mostly of one type, and its meshes take longer to make than all else about it.
@lru_cache(maxsize=16)
def _skins(aircraft: AircraftSpec, shape: ShapeSpec) -> "tuple[NodePath[Any], NodePath[Any]]":
    mesh = airframe_mesh(aircraft, shape)
    return mesh_node(mesh), mesh_node(mesh.coarsened(_FAR_GRAIN_M))
