"""`rotorwash shot`."""

from pathlib import Path
from typing import Annotated

import typer

from rotorwash.base.units import TICK_S
from rotorwash.cli import terminal
from rotorwash.cli.options import (
    Aircraft,
    Loadout,
    Mission,
    Realism,
    Seed,
    Size,
    finite,
    pixels,
    png_file,
    switches,
)
from rotorwash.view.sight import Sight


def command(
    mission: Mission,
    out: Annotated[Path, typer.Option(metavar="PNG", callback=png_file, help="The picture to write.")],
    at: Annotated[
        float, typer.Option(min=0, callback=finite, metavar="SECONDS", help="The moment, from the start.")
    ] = 0.0,
    view: Annotated[Sight, typer.Option(case_sensitive=False, help="What to see it from.")] = Sight.CHASE,
    size: Size = "1280x720",
    aircraft: Aircraft = None,
    loadout: Loadout = None,
    seed: Seed = 1,
    realism: Realism = "standard",
) -> None:
    """Render one moment of `run` to a picture, with the HUD. It needs no display."""
    size_px, chosen = pixels(size), switches(realism)

    from rotorwash.app.shot import take_shot
    from rotorwash.content.scenario import load_scenario

    scenario = load_scenario(mission, aircraft, loadout)
    with terminal.compiling():
        frame = take_shot(scenario, seed, chosen, at, view, size_px, out)
    if frame.time_s + TICK_S < at:
        terminal.warn(f"the mission ends at {frame.time_s:.1f} s, so the picture is of that moment")
    terminal.say(f"Wrote {out}")
