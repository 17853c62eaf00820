"""The 3D view of a scenario."""

import numpy as np

from rotorwash.base.units import TICK_S
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.battle import Gunnery
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.frame import Frame
from rotorwash.view.display import Display
from rotorwash.view.scene import patterns
from rotorwash.view.scene.airframe import bounding_radius_m
from rotorwash.view.scene.cameras import (
    CameraName,
    ChaseCamera,
    Viewpoint,
    cockpit_viewpoint,
    sensor_viewpoint,
)
from rotorwash.view.scene.daylight import Daylight, daylight_at
from rotorwash.view.scene.fittings import canopy_mesh
from rotorwash.view.scene.land import Land
from rotorwash.view.scene.mesh import sheet
from rotorwash.view.world3d.geometry import (
    filtering_for,
    mesh_node,
    never_cull,
    texture_of,
    triangles_node,
    without_mipmaps,
)
from rotorwash.view.world3d.helicopter import Helicopter
from rotorwash.view.world3d.landmarks import Landmarks
from rotorwash.view.world3d.layers import Layer, put_in
from rotorwash.view.world3d.shaders import Shaders, Uniform
from rotorwash.view.world3d.shadow import Shadow
from rotorwash.view.world3d.target import Target
from rotorwash.view.world3d.terrain import Terrain

_FARTHEST_GROUND_M = 100_000.0
_SUN_IN_THE_COCKPIT = 0.3


class World3D:
    """Fills the display, under its 2D layers. Call `update` before each frame is drawn.

    `fine` smooths edges and draws more distant detail. It is the default except in a window that is
    drawn in software.
    """

    def __init__(self, display: Display, scenario: Scenario, *, fine: bool | None = None) -> None:
        if fine is None:
            fine = display.offscreen or not display.in_software
        self._display, self._scenario = display, scenario
        self._shaders = shaders = Shaders(display.output.get_gsg())
        self._target = Target(display, shaders, samples=4 if fine else 0)
        scene = self._target.scene
        scene.set_shader(shaders.load("solid"))
        put_in(scene, Layer.SOLID)
        self._eye = Uniform(scene, "eye_m")

        daylight = daylight_at(scenario.mission.spec.time, scenario.theatre.manifest.latitude)
        self._land = Land(scenario.ground, daylight.toward_light, scenario.plan.pads)
        reach_m = min(scenario.mission.spec.weather.visibility_m, _FARTHEST_GROUND_M)
        self._set_scenery_inputs(daylight, reach_m, fine)
        radius_m = bounding_radius_m(scenario.aircraft, scenario.shape)
        self._shadow = Shadow(
            display, scene, scenario.ground, daylight.toward_light, radius_m, 512 if fine else 256
        )

        self._fixed = scene.attach_new_node("fixed to the ground")
        self._terrain = Terrain(self._fixed, shaders, scenario.ground, self._land, reach_m, fine)
        self._landmarks = Landmarks(self._fixed, shaders, scenario, self._land)
        self._add_sky()
        self._canopy = mesh_node(canopy_mesh())
        self._canopy.reparent_to(self._target.camera)
        self._canopy_sunlit = Uniform(self._canopy, "sunlit")
        self._helicopters = [self._new_helicopter()]
        self._shadow.casters.set_shader(shaders.load("silhouette"))
        self._helicopters[PLAYER].body.instance_to(self._shadow.casters)
        self._chase = ChaseCamera(scenario.aircraft, scenario.ground)

    def set_active(self, active: bool) -> None:
        """While it is not active it draws nothing, costs nothing and needs no updates."""
        self._target.set_active(active)
        self._shadow.set_active(active)

    def update(self, frame: Frame, blend: float, elapsed_s: float, camera: CameraName) -> Viewpoint:
        """Show this moment, `elapsed_s` of real time after the last. Returns the camera that sees it."""
        width, height = self._display.size
        time_s = frame.time_s + (blend - 1.0) * TICK_S
        poses = [frame.pose(row, blend) for row in range(len(frame.aircraft))]
        inside = camera != "chase"
        if camera == "sensor":
            gunnery = Gunnery._make(frame.battle.gunnery.item(PLAYER)) if len(frame.battle.gunnery) else None
            viewpoint = sensor_viewpoint(self._scenario.aircraft, poses[PLAYER], gunnery, width / height)
            self._canopy.hide()
        elif inside:
            viewpoint = cockpit_viewpoint(self._scenario.aircraft, poses[PLAYER], width / height)
            self._canopy_sunlit.set((_SUN_IN_THE_COCKPIT * self._land.sunlit(viewpoint.position_m), 0, 0, 0))
            self._canopy.show()
        else:
            viewpoint = self._chase.follow(poses[PLAYER], time_s, width / height)
            self._canopy.hide()

        eye_m = viewpoint.position_m
        self._target.aim(viewpoint)
        self._eye.set((*eye_m, 0.0))
        self._fixed.set_pos(*(eye_m * -1.0))
        self._terrain.update(eye_m, self._shadow.update(poses[PLAYER].position_m, viewpoint))
        self._landmarks.update(frame.readout(PLAYER), time_s)
        while len(self._helicopters) < len(poses):
            self._helicopters.append(self._new_helicopter())
        while len(self._helicopters) > len(poses):
            self._helicopters.pop().remove()
        for row, (helicopter, pose) in enumerate(zip(self._helicopters, poses, strict=True)):
            sunlit = self._land.sunlit(pose.position_m)
            helicopter.update(pose, frame.readout(row), eye_m, sunlit, elapsed_s, inside and row == PLAYER)
        return viewpoint

    def close(self) -> None:
        self._shadow.close()
        self._target.close()

    def _new_helicopter(self) -> Helicopter:
        return Helicopter(self._target.scene, self._shaders, self._scenario.aircraft, self._scenario.shape)

    def _set_scenery_inputs(self, daylight: Daylight, reach_m: float, fine: bool) -> None:
        filtering = filtering_for(fine=fine, in_software=self._display.in_software)
        self._target.scene.set_shader_inputs(
            toward_light=daylight.toward_light,
            **{f"{name}_colour": colour for name, colour in daylight.palette._asdict().items()},
            visibility_m=self._scenario.mission.spec.weather.visibility_m,
            reach_m=reach_m,
            lowest_m=self._land.lowest_m,
            land=texture_of(self._land.texels, tiles=False, filtering=filtering),
            countryside=texture_of(patterns.countryside(), tiles=True, filtering=filtering),
            close_detail=texture_of(
                patterns.close_detail(daylight.toward_light), tiles=True, filtering=filtering
            ),
            clouds=texture_of(patterns.clouds(), tiles=True, filtering=without_mipmaps()),
        )

    def _add_sky(self) -> None:
        # The rings crowd towards the horizon, where the colours change fastest.
        elevations = 0.5 * np.pi * np.concatenate([[-1.0, -0.3], np.linspace(0.0, 1.0, 19) ** 2])[:, None]
        bearings = np.linspace(0.0, 2.0 * np.pi, 49).round(12) % round(2.0 * np.pi, 12)
        level = np.cos(elevations)
        dome = np.broadcast_arrays(level * np.sin(bearings), level * np.cos(bearings), np.sin(elevations))
        sky = triangles_node(sheet(np.stack(dome, axis=-1)))
        sky.reparent_to(self._target.scene)
        sky.set_shader(self._shaders.load("sky"))
        never_cull(sky)
        put_in(sky, Layer.SKY)
