"""A picture of one moment of the autopilot's flight, as the window would show it."""

from pathlib import Path

from rotorwash.app.bindings import key_names
from rotorwash.base.units import TICK_S
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.events import Event
from rotorwash.protocol.frame import Frame
from rotorwash.records.unattended import fly_by_autopilot
from rotorwash.sim.simulation import Simulation
from rotorwash.view.display import Display
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage


def take_shot(
    scenario: Scenario,
    seed: int,
    realism: int,
    at_s: float,
    sight: Sight,
    size_px: tuple[int, int],
    path: Path,
) -> Frame:
    """Returns the frame in the picture, which is the mission's last if that comes before `at_s`."""
    with Display(size_px, offscreen=True) as display:
        stage = Stage(display, scenario, key_names())

        def follow(sim: Simulation, events: list[Event], ticks: int) -> None:
            stage.follow(sim.frame(), events, ticks * TICK_S)

        frame = fly_by_autopilot(scenario, seed, realism, at_s, follow).sim.frame()
        stage.show(frame, 1.0, 0.0, sight)
        display.save_screenshot(path)
    return frame
