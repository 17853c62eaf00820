"""A picture of one moment of the autopilot's flight, as the window would show it."""

from pathlib import Path

from rotorwash.app.bindings import key_names
from rotorwash.base.units import TICK_S
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.frame import Frame
from rotorwash.records.recorder import opening_commands
from rotorwash.sim.simulation import TICKS_PER_DECISION, Simulation
from rotorwash.view.display import Display
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage


def take_shot(
    scenario: Scenario, seed: int, realism: int, tick: int, sight: Sight, size_px: tuple[int, int], path: Path
) -> Frame:
    """Returns the frame in the picture, which is the mission's last if that comes before `tick`."""
    with Display(size_px, offscreen=True) as display:
        stage, sim = Stage(display, scenario, key_names()), Simulation(scenario, seed)
        sim.step(0, opening_commands(realism))
        while sim.tick < tick and sim.outcome == "unfinished":
            ticks = min(TICKS_PER_DECISION, tick - sim.tick)
            events = sim.step(ticks)
            stage.follow(sim.frame(), events, ticks * TICK_S)
        frame = sim.frame()
        stage.show(frame, 1.0, 0.0, sight)
        display.save_screenshot(path)
    return frame
