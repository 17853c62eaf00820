"""Draws one rotor: its blades, and their blur."""

import math
from functools import lru_cache
from typing import Any

from panda3d.core import NodePath

from rotorwash.content.models.rigging import RiggedRotor
from rotorwash.content.techref.geometry import RotorMount
from rotorwash.content.techref.shape import ShapeSpec
from rotorwash.protocol.frame import Readout
from rotorwash.view.scene.shapes.airframe import CONING, DROOP, rotor_mesh, shaft_matrix
from rotorwash.view.scene.shapes.pads import disc_triangles
from rotorwash.view.scene.spin import Spin
from rotorwash.view.world3d.geometry import mesh_node, triangles_node
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.models import lit_model, matrix_of
from rotorwash.view.world3d.shaders import Shaders, Uniform
from rotorwash.view.world3d.target import EYE_MASK


class Rotor:
    def __init__(
        self,
        body: "NodePath[Any]",
        shaders: Shaders,
        mount: RotorMount,
        shape: ShapeSpec,
        gearing: float,
        phase_rad: float,
        rigged: RiggedRotor | None,
    ) -> None:
        """`rigged` is a model's own rotor, which is drawn where the model has it."""
        self._mount, self._gearing = mount, gearing
        self._spin = Spin(mount.rotor.blades, 0.0 if rigged else phase_rad)
        shaft = body.attach_new_node("shaft")
        shaft.set_mat(matrix_of(rigged.shaft if rigged else shaft_matrix(mount)))
        self._tilt = shaft.attach_new_node("tilt")
        self._turn = self._tilt.attach_new_node("turn")
        self._blades = self._turn.attach_new_node("blades")
        self._bends = None if rigged else [_blades_node(mount, shape, rise) for rise in (DROOP, CONING)]
        if rigged:
            lit_model(rigged.blades, self._blades, shaders)
        disc = triangles_node(disc_triangles(1.02, 24, CONING if mount.lifts and not rigged else 0.0))
        disc.reparent_to(self._turn)
        radius_m = rigged.radius_m if rigged else mount.rotor.radius_m
        disc.set_scale(radius_m, mount.spin * radius_m, radius_m)
        disc.set_shader(shaders.load("disc"))
        disc.set_shader_inputs(
            blades=float(mount.rotor.blades),
            blade_colour=tuple(level / 255.0 for level in shape.colours.dark),
            tip_colour=tuple(level / 255.0 for level in shape.colours.marking),
        )
        self._blur = Uniform(disc, "blur")
        put_in(disc, Layer.TRANSLUCENT, 1)
        self._look = (-1.0, False, False)
        self._is_coned: bool | None = None

    def update(
        self, main_angle_rad: float, readout: Readout, elapsed_s: float, from_inside: bool, detailed: bool
    ) -> None:
        speed = round(min(1.0, readout.rotor_speed), 2) if readout.alive else 0.0
        if readout.alive:
            self._spin.follow(main_angle_rad * self._gearing, elapsed_s)
        self._turn.set_h(math.degrees(self._mount.spin * self._spin.shown_rad))
        if self._mount.lifts and detailed:
            forward_rad, right_rad = speed * readout.disc_forward_rad, speed * readout.disc_right_rad
            self._tilt.set_hpr(0.0, -math.degrees(forward_rad), math.degrees(right_rad))
        if self._look != (look := (speed, from_inside, detailed)):
            self._look = look
            self._restyle(*look)

    def _restyle(self, speed: float, from_inside: bool, detailed: bool) -> None:
        if self._bends and self._is_coned != (is_coned := speed > 0.3):
            self._is_coned = is_coned
            self._blades.get_children().detach()
            self._bends[is_coned].copy_to(self._blades)
        self._blur.set((speed * speed * (0.6 if from_inside else 1.0 if detailed else 1.8), 0.0, 0.0, 0.0))
        # Hard blades that sweep across the whole screen would flicker, so the pilot sees only their blur.
        # From afar they are thinner than a pixel.
        (self._blades.hide if (from_inside or not detailed) and speed > 0.5 else self._blades.show)(EYE_MASK)


@lru_cache(maxsize=64)
def _blades_node(mount: RotorMount, shape: ShapeSpec, rise: float) -> "NodePath[Any]":
    return mesh_node(rotor_mesh(mount, shape, rise))
