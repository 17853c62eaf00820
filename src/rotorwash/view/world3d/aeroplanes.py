"""Draws an airfield's aeroplanes, and their shadows."""

from typing import Any

import numpy as np
from panda3d.core import ColorBlendAttrib, NodePath, TransparencyAttrib

from rotorwash.base.scalar import ramp
from rotorwash.content.airfields.traffic import Operation
from rotorwash.content.techref.aeroplanes import AeroplaneSpec
from rotorwash.protocol.traffic import AeroplaneSeen, Traffic, TrafficPhase
from rotorwash.view.scene.effects import lights
from rotorwash.view.scene.ground.land import Land
from rotorwash.view.scene.optics.axes import axes_at
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.shapes.aeroplanes import aeroplane_shape
from rotorwash.view.scene.shapes.mesh import Floats
from rotorwash.view.traffic import aeroplanes_at
from rotorwash.view.world3d.geometry import mesh_rows
from rotorwash.view.world3d.instances import Instances, lamp_instances
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders

_LIVERIES = (
    (0.75, 0.13, 0.13),
    (0.1, 0.27, 0.62),
    (0.95, 0.62, 0.1),
    (0.07, 0.48, 0.4),
    (0.42, 0.2, 0.55),
    (0.15, 0.58, 0.8),
)
# Slower than life, which at any frame rate would seem to stand still or to turn backward.
_PROPELLER_RADPS = 27.0
_GEAR_UP_M = 25.0, 70.0
_SHADOW_BELOW_M = 30.0
# Radii on the screen, in half its heights.
_SMALLEST, _SMALLEST_WITH_SHADOW = 0.001, 0.015
_HEIGHT = 13


class Aeroplanes:
    def __init__(
        self, scene: "NodePath[Any]", shaders: Shaders, operation: Operation, land: Land, is_dim: bool
    ) -> None:
        self._scene, self._shaders, self._land = scene, shaders, land
        self._kinds, self._level_m = operation.kinds, operation.field.level_m
        self._drawn: dict[str, tuple[Instances, Instances]] = {}
        self._lamps = lamp_instances(scene, shaders) if is_dim else None
        self._lamp_places_m: dict[AeroplaneSpec, Floats] = {}

    def update(self, traffic: Traffic, blend: float, time_s: float, viewpoint: Viewpoint) -> None:
        planes = aeroplanes_at(traffic, blend)
        for type_id in {each.type_id for each in traffic.schedule} - self._drawn.keys():
            self._drawn[type_id] = self._build(self._kinds[type_id])
        types = np.array([traffic.schedule[each.aeroplane].type_id for each in planes], str)
        kinds = [self._kinds[each] for each in types]
        rows = np.array([self._row(*each, time_s) for each in zip(planes, kinds, strict=True)]).reshape(
            -1, 16
        )
        rows[:, 12] = self._land.sunlit_at(rows[:, :3])
        sizes = viewpoint.sizes(rows[:, :3], np.array([max(each.span_m, each.length_m) for each in kinds]))
        casts = (sizes > _SMALLEST_WITH_SHADOW) & (rows[:, _HEIGHT] < _SHADOW_BELOW_M)
        for type_id, (bodies, shadows) in self._drawn.items():
            bodies.show(rows[(types == type_id) & (sizes > _SMALLEST)])
            shadows.show(rows[(types == type_id) & casts])

        if self._lamps:
            lit = (
                self._lamp_rows(plane, kind, time_s)
                for plane, kind, size in zip(planes, kinds, sizes, strict=True)
                if size > 0.0 and plane.phase >= TrafficPhase.PUSHBACK
            )
            self._lamps.show(np.concatenate([np.empty((0, 8)), *lit]))

    def _lamp_rows(self, plane: AeroplaneSeen, kind: AeroplaneSpec, time_s: float) -> Floats:
        axes = axes_at(plane.heading_rad, plane.pitch_rad, plane.roll_rad)
        places_m = self._lamp_places_m[kind] @ np.array(axes) + (plane.x_m, plane.y_m, plane.z_m)
        return lights.aeroplane_lamps(places_m, time_s + 0.37 * plane.aeroplane, plane.presence)

    def _row(self, plane: AeroplaneSeen, kind: AeroplaneSpec, time_s: float) -> tuple[float, ...]:
        height_m, is_running = plane.z_m - self._level_m, plane.phase > TrafficPhase.PUSHBACK
        is_climbing = plane.phase in (TrafficPhase.CLIMB_OUT, TrafficPhase.GO_AROUND)
        return (
            *(plane.x_m, plane.y_m, plane.z_m, plane.heading_rad, plane.pitch_rad, plane.roll_rad),
            is_running * (_PROPELLER_RADPS * time_s % (2.0 * np.pi)),
            is_climbing * ramp(height_m, *_GEAR_UP_M),
            *_LIVERIES[plane.aeroplane % len(_LIVERIES)],
            *(plane.presence, 0.0, height_m, 0.8 if is_running else 0.3, 0.3 * kind.height_m),
        )

    def _build(self, kind: AeroplaneSpec) -> tuple[Instances, Instances]:
        shape = aeroplane_shape(kind)
        self._lamp_places_m[kind] = lights.aeroplane_lamp_places_m(shape.body)
        parts = [(shape.body, (0.0, 0.0, 0.0, 0.0)), (shape.gear, (0.0, 0.0, 0.0, 2.0 * shape.retracts))]
        parts += ((mesh, (*hub, 1.0)) for hub, mesh in shape.propellers)
        vertices = np.concatenate(
            [
                np.hstack([mesh_rows(mesh), np.tile(joint, (3 * len(mesh.triangles), 1))])
                for mesh, joint in parts
            ]
        )
        bodies, shadows = (
            Instances(
                self._scene,
                self._shaders.load("aeroplane", *switches),
                {"vertex": 3, "facing": 3, "paint": 4, "joint": 4},
                vertices,
                np.arange(len(vertices)),
                ("place", "attitude", "livery", "state"),
            )
            for switches in ((), ("SHADOW",))
        )
        put_in(bodies.path, Layer.FIGURES, 1)
        bodies.path.set_transparency(TransparencyAttrib.M_alpha)
        put_in(shadows.path, Layer.STAINS, 2)
        # Taking the darker of the two leaves it even where the wing and the body overlap.
        shadows.path.set_attrib(
            ColorBlendAttrib.make(ColorBlendAttrib.M_min, ColorBlendAttrib.O_one, ColorBlendAttrib.O_one)
        )
        return bodies, shadows
