"""Chooses where the 3D view is seen from, and draws the cockpit when that is from inside."""

from panda3d.core import NodePath

from rotorwash.content.scenario import Scenario
from rotorwash.protocol.battle import Gunnery
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.frame import Frame, Pose
from rotorwash.view.scene.cameras import (
    CameraName,
    ChaseCamera,
    Viewpoint,
    below_viewpoint,
    cockpit_viewpoint,
    sensor_viewpoint,
)
from rotorwash.view.scene.fittings import canopy_mesh
from rotorwash.view.scene.land import Land
from rotorwash.view.scene.slings import chase_room_m, line_place, point_m
from rotorwash.view.world3d.geometry import mesh_node
from rotorwash.view.world3d.shaders import Shaders, Uniform

_SUN_IN_THE_COCKPIT = 0.3


class Outlook:
    def __init__(self, camera: NodePath, shaders: Shaders, scenario: Scenario, land: Land) -> None:
        self._scenario, self._land = scenario, land
        self._canopy = mesh_node(canopy_mesh())
        self._canopy.reparent_to(camera)
        self._canopy_sunlit = Uniform(self._canopy, "sunlit")
        self._chase = ChaseCamera(scenario.aircraft, scenario.ground)

    def update(
        self,
        camera: CameraName,
        frame: Frame,
        blend: float,
        gunnery: Gunnery | None,
        time_s: float,
        aspect: float,
    ) -> Viewpoint:
        viewpoint = self._viewpoint(camera, frame, frame.pose(PLAYER, blend), gunnery, time_s, aspect)
        self._canopy_sunlit.set(
            (_SUN_IN_THE_COCKPIT * self._land.sunlit(viewpoint.position_m), 0.0, 0.0, 0.0)
        )
        (self._canopy.show if camera == "cockpit" else self._canopy.hide)()
        return viewpoint

    def _viewpoint(
        self,
        camera: CameraName,
        frame: Frame,
        pose: Pose,
        gunnery: Gunnery | None,
        time_s: float,
        aspect: float,
    ) -> Viewpoint:
        if camera == "sensor":
            return sensor_viewpoint(self._scenario.aircraft, pose, gunnery, aspect)
        if camera == "cockpit":
            return cockpit_viewpoint(self._scenario.aircraft, pose, aspect)
        if camera == "below":
            flyer, rigs = self._scenario.cast.flyers[PLAYER], frame.work.rigs
            place = line_place(flyer, rigs[PLAYER]) if rigs else None
            hook_m = point_m(flyer, pose, place) if place else pose.position_m
            return below_viewpoint(pose, hook_m, self._scenario.ground, aspect)
        return self._chase.follow(pose, time_s, aspect, *chase_room_m(frame))
