"""A picture of one moment of the autopilot's flight, as the window would show it."""

from pathlib import Path

from rotorwash.app.controls.names import key_names
from rotorwash.base.units import TICK_S
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import Frame
from rotorwash.records.unattended import fly_by_autopilot
from rotorwash.sim.simulation import Simulation
from rotorwash.view.display import Display
from rotorwash.view.preferences import Preferences, Quality
from rotorwash.view.sight import AHEAD, Gaze, Overlay, Sight
from rotorwash.view.stage import Stage

_WATCHED_S = 15.0


def take_shot(
    scenario: Scenario,
    seed: int,
    realism: int,
    at_s: float,
    sight: Sight,
    size_px: tuple[int, int],
    path: Path,
    overlay: Overlay = Overlay.FULL,
    gaze: Gaze = AHEAD,
    night_vision: bool | None = None,
    quality: Quality = Quality.HIGH,
) -> Frame:
    """Returns the frame in the picture, which is the mission's last if that comes before `at_s`."""
    with Display(size_px, offscreen=True) as display:
        stage = Stage(display, scenario, key_names(), Preferences(quality))
        stage.overlay, stage.gaze, stage.night_vision = overlay, gaze, night_vision

        def follow(sim: Simulation, events: list[Event], ticks: int) -> None:
            stage.follow(frame := sim.frame(), events, ticks * TICK_S)
            # Smoke and fireballs are the view's own memory, so it must have watched the last moments.
            # The map keeps its names clear of the panels that the HUD had in the frame before.
            if at_s - _WATCHED_S < frame.time_s < at_s:
                stage.show(frame, 1.0, 0.0, sight)

        frame = fly_by_autopilot(scenario, seed, realism, at_s, follow).sim.frame()
        stage.show(frame, 1.0, 0.0, sight)
        display.save_screenshot(path)
    return frame
