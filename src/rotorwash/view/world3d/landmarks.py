"""Draws the mission's pads with their windsocks, and a beam of light over the next waypoint."""

import math
from typing import Any

import numpy as np
from panda3d.core import NodePath, PandaNode

from rotorwash.base.units import KNOT
from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import Scenario
from rotorwash.content.theatres.ground import height_at
from rotorwash.protocol.frame import Readout
from rotorwash.view.scene.action import directions
from rotorwash.view.scene.effects import lights
from rotorwash.view.scene.ground.land import Land
from rotorwash.view.scene.optics.glance import Glance
from rotorwash.view.scene.shapes import pads
from rotorwash.view.scene.shapes.mesh import joined, sheet
from rotorwash.view.world3d.geometry import mesh_node, never_cull, triangles_node
from rotorwash.view.world3d.instances import lamp_instances
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders, Uniform

_APRON_PROUD_M = 0.02
_PAD_HALO_M = 0.7
_SOCK_RIGHT_RAD = 0.3
_SOCK_SEEN_M = 1500.0
"""For a lens whose focal length is 1."""
_FULL_SOCK_MPS = 15.0 * KNOT


class Landmarks:
    def __init__(
        self, parent: "NodePath[Any]", shaders: Shaders, scenario: Scenario, land: Land, is_dim: bool
    ) -> None:
        ground = scenario.ground
        self._sock: NodePath[PandaNode] = NodePath("windsock")
        mesh_node(pads.windsock_mesh()).reparent_to(self._sock)
        apron_shader = shaders.load("apron")
        # The first thing that the pilot should see from the cockpit is the wind.
        heading_rad = scenario.mission.spec.player.heading_rad
        self._pads_m = [
            Vec3(pad.x_m, pad.y_m, height_at(ground, pad.x_m, pad.y_m)) for pad in scenario.plan.pads
        ]
        for pad, centre_m in zip(scenario.plan.pads, self._pads_m, strict=True):
            path = parent.attach_new_node("pad")
            path.set_pos(*centre_m)
            path.set_shader_input("sunlit", (land.sunlit(centre_m), 0.0, 0.0, 0.0))

            radius_m = pads.apron_radius_m(pad.radius_m)
            apron = triangles_node(pads.disc_triangles(1.0, 8))
            apron.reparent_to(path)
            apron.set_z(_APRON_PROUD_M)
            apron.set_h(-math.degrees(heading_rad))
            apron.set_scale(radius_m)
            apron.set_shader(apron_shader)
            # An airfield's paving writes no depth, so a pad on one shows only by being drawn after it.
            at_m = np.array(pad.x_m), np.array(pad.y_m)
            is_on_a_field = any(each.beyond_m(*at_m) < radius_m for each in scenario.theatre.airfields)
            put_in(apron, *((Layer.PAVING, 9) if is_on_a_field else (Layer.SOLID, 1)))

            out_m = pad.radius_m + 12.0
            foot_m = Vec3(
                out_m * math.sin(heading_rad + _SOCK_RIGHT_RAD),
                out_m * math.cos(heading_rad + _SOCK_RIGHT_RAD),
                0.0,
            )
            pole = pads.windsock_pole_mesh().moved(foot_m)
            mesh_node(joined([pads.boundary_mesh(pad.radius_m), pole])).reparent_to(path)
            swivel = path.attach_new_node("swivel")
            swivel.set_pos(foot_m.x, foot_m.y, pads.WINDSOCK_POLE_M)
            self._sock.instance_to(swivel)

        if is_dim:
            self._light_pads(parent, shaders, scenario)
        self._beams = [
            (point.x_m, point.y_m, height_at(ground, point.x_m, point.y_m), point.height_m)
            for point in scenario.plan.route
        ]
        beam = triangles_node(sheet([[(-1, 0, 0), (1, 0, 0)], [(-1, 0, 1), (1, 0, 1)]]))
        beam.reparent_to(parent)
        beam.set_shader(shaders.load("beam"))
        never_cull(beam)
        put_in(beam, Layer.TRANSLUCENT)
        self._beam_path, self._beam = beam, Uniform(beam, "beam")
        self._guide: tuple[bool, int] | None = None
        self._is_by_a_sock = True

    def _light_pads(self, parent: "NodePath[Any]", shaders: Shaders, scenario: Scenario) -> None:
        corners = directions(
            scenario.mission.spec.player.heading_rad + (np.arange(8) + 0.5) * math.tau / 8, 0.0
        )
        rings_m = [
            np.add(
                centre_m + Vec3(0.0, 0.0, 0.2),
                corners * pads.apron_radius_m(pad.radius_m),
            )
            for pad, centre_m in zip(scenario.plan.pads, self._pads_m, strict=True)
        ]
        rows = lights.lamps(np.reshape(rings_m, (-1, 3)), _PAD_HALO_M, lights.GREEN)
        for switches in ((), ("POOL",)):
            lamp_instances(parent, shaders, *switches).show(rows)

    def survey(self, glance: Glance) -> None:
        eye_m, _, focal_length, _ = glance.viewpoint
        self._is_by_a_sock = any(
            math.dist(each, eye_m) < _SOCK_SEEN_M * focal_length for each in self._pads_m
        )

    def update(self, player: Readout, time_s: float, *, guiding: bool) -> None:
        if self._guide != (guide := (guiding, player.waypoint)):
            self._guide = guide
            (self._beam_path.show if guiding else self._beam_path.hide)()
            self._beam.set(self._beams[min(max(player.waypoint, 0), len(self._beams) - 1)])
        if not self._is_by_a_sock:
            return
        filled = min(1.0, math.hypot(player.wind_east_mps, player.wind_north_mps) / _FULL_SOCK_MPS)
        flutter_deg = filled * (2.5 * math.sin(7.0 * time_s) + 1.5 * math.sin(11.3 * time_s))
        downwind_deg = math.degrees(math.atan2(player.wind_east_mps, player.wind_north_mps))
        self._sock.set_hpr(flutter_deg - downwind_deg, -80.0 * (1.0 - filled) ** 1.5, 0.0)
