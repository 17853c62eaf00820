"""Chooses where the 3D view is seen from, and draws the cockpit when that is from inside."""

from functools import cached_property

from panda3d.core import NodePath

from rotorwash.base.vector import Vec3
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.battle import Gunnery
from rotorwash.protocol.commands import PLAYER
from rotorwash.protocol.frame import Frame, Pose
from rotorwash.view.scene.ground.land import Land
from rotorwash.view.scene.optics.axes import nested
from rotorwash.view.scene.optics.cameras import (
    CameraName,
    below_viewpoint,
    cockpit_viewpoint,
    seat_of,
    sensor_viewpoint,
)
from rotorwash.view.scene.optics.head import head_motion
from rotorwash.view.scene.optics.viewpoint import Viewpoint
from rotorwash.view.scene.optics.watchers import ChaseCamera, FlybyCamera, framed_size_m, target_viewpoint
from rotorwash.view.scene.slings import chase_room_m, line_place, point_m
from rotorwash.view.sight import AHEAD
from rotorwash.view.world3d.cockpit import DrawnCockpit
from rotorwash.view.world3d.shaders import Shaders

_CONTROLS_SHOW_FROM_DEG = 3.0


class Outlook:
    """Set its attributes before an update."""

    def __init__(self, camera: NodePath, shaders: Shaders, scenario: Scenario, land: Land) -> None:
        self._scenario, self._land = scenario, land
        self._chase = ChaseCamera(scenario.aircraft, scenario.ground)
        self._flyby = FlybyCamera(scenario.aircraft, scenario.ground)
        self._size_m = framed_size_m(scenario.aircraft)
        self.inside = camera.get_parent().attach_new_node("seen from the pilot's seat")
        self._camera: CameraName | None = None
        self.gaze, self.shake = AHEAD, 1.0
        self.watched_m = Vec3(0.0, 0.0, 0.0)
        """What the target camera faces."""

    @cached_property
    def cockpit(self) -> DrawnCockpit:
        return DrawnCockpit(self.inside, self._scenario.cast.flyers[PLAYER])

    def update(
        self,
        camera: CameraName,
        frame: Frame,
        blend: float,
        pose: Pose,
        gunnery: Gunnery | None,
        time_s: float,
        aspect: float,
    ) -> Viewpoint:
        scenario = self._scenario
        if camera != self._camera:
            self._camera = camera
            (self.inside.show if camera == "cockpit" else self.inside.hide)()
        match camera:
            case "cockpit":
                return self._from_the_seat(frame, blend, pose, aspect)
            case "sensor":
                return sensor_viewpoint(scenario.aircraft, pose, gunnery, aspect)
            case "below":
                flyer, rigs = scenario.cast.flyers[PLAYER], frame.work.rigs
                place = line_place(flyer, rigs[PLAYER]) if rigs else None
                hook_m = point_m(flyer, pose, place) if place else pose.position_m
                return below_viewpoint(pose, hook_m, scenario.ground, aspect)
            case "flyby":
                now = frame.readout()
                return self._flyby.follow(
                    pose, Vec3(now.east_mps, now.north_mps, now.climb_mps), time_s, aspect
                )
            case "target":
                return target_viewpoint(pose, self.watched_m, self._size_m, scenario.ground, aspect)
            case "chase":
                return self._chase.follow(pose, time_s, aspect, *chase_room_m(frame), self.gaze)

    def _from_the_seat(self, frame: Frame, blend: float, pose: Pose, aspect: float) -> Viewpoint:
        aircraft, motion = self._scenario.aircraft, head_motion(frame, blend, self.shake)
        seat_m, body = seat = seat_of(aircraft, pose)
        viewpoint = cockpit_viewpoint(aircraft, seat, aspect, self.gaze, motion)
        self.cockpit.place(
            seat_m - viewpoint.position_m, nested(body, motion.rattle), self._land.sunlit(seat_m)
        )
        # A narrow window sees further down.
        self.cockpit.update(frame, aspect > 1.3 and self.gaze.is_within(_CONTROLS_SHOW_FROM_DEG))
        return viewpoint
