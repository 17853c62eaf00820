"""The 3D view of a scenario."""

from rotorwash.base.units import TICK_S
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.frame import Frame
from rotorwash.view.display import Display
from rotorwash.view.scene.cameras import CameraName, ChaseCamera, Viewpoint, cockpit_viewpoint
from rotorwash.view.world3d.shaders import Shaders
from rotorwash.view.world3d.target import Target


class World3D:
    """Fills the display, under its 2D layers. Call `update` before each frame is drawn.

    `fine` smooths edges and draws more distant detail. It is the default except in a window that is
    drawn in software.
    """

    def __init__(self, display: Display, scenario: Scenario, *, fine: bool | None = None) -> None:
        if fine is None:
            fine = display.offscreen or not display.in_software
        self._display = display
        self._scenario = scenario
        self._target = Target(display, Shaders(display.output.get_gsg()), samples=4 if fine else 0)
        self._target.buffer.set_clear_color_active(True)
        self._target.buffer.set_clear_color((0.45, 0.6, 0.75, 1.0))
        self._chase = ChaseCamera(scenario.aircraft, scenario.ground)

    def set_active(self, active: bool) -> None:
        """While it is not active it draws nothing, costs nothing and needs no updates."""
        self._target.set_active(active)

    def update(self, frame: Frame, blend: float, elapsed_s: float, camera: CameraName) -> Viewpoint:
        """Show this moment, `elapsed_s` of real time after the last. Returns the camera that sees it."""
        width, height = self._display.size
        pose = frame.pose(blend=blend)
        if camera == "cockpit":
            viewpoint = cockpit_viewpoint(self._scenario.aircraft, pose, width / height)
        else:
            viewpoint = self._chase.follow(pose, frame.time_s + (blend - 1.0) * TICK_S, width / height)
        self._target.aim(viewpoint)
        return viewpoint

    def close(self) -> None:
        self._target.close()
