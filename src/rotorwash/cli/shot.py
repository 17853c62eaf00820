"""`rotorwash shot`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from rotorwash.base.errors import InputError, quoted
from rotorwash.base.units import DEGREE, TICK_S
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
from rotorwash.view.preferences import Quality
from rotorwash.view.sight import AHEAD, MOST_NOD_DEG, MOST_TURN_DEG, Gaze, Overlay, Sight


def command(
    mission: Mission,
    out: Annotated[Path, typer.Option(metavar="PNG", callback=png_file, help="The picture to write.")],
    at: Annotated[
        float, typer.Option(min=0, callback=finite, metavar="SECONDS", help="The moment, from the start.")
    ] = 0.0,
    view: Annotated[Sight, typer.Option(case_sensitive=False, help="What to see it from.")] = Sight.CHASE,
    size: Size = "1280x720",
    hud: Annotated[Overlay, typer.Option(case_sensitive=False, help="How much of the HUD.")] = Overlay.FULL,
    look: Annotated[
        str, typer.Option(metavar="RIGHT,UP", help="Turn the pilot's head or the chase camera, in degrees.")
    ] = "0,0",
    night_vision: Annotated[
        bool | None, typer.Option("--night-vision/--no-night-vision", help="By default, on in the dark.")
    ] = None,
    quality: Annotated[Quality, typer.Option(case_sensitive=False, help="How much detail.")] = Quality.HIGH,
    aircraft: Aircraft = None,
    loadout: Loadout = None,
    seed: Seed = 1,
    realism: Realism = "standard",
) -> None:
    """Render one moment of `run` to a picture. It needs no display."""
    size_px, gaze, chosen = pixels(size), _gaze(look, view), switches(realism)

    from rotorwash.app.shot import take_shot
    from rotorwash.content.scenario import load_scenario

    scenario = load_scenario(mission, aircraft, loadout)
    with terminal.compiling():
        frame = take_shot(scenario, seed, chosen, at, view, size_px, out, hud, gaze, night_vision, quality)
    if frame.time_s + TICK_S < at:
        terminal.warn(f"the mission ends at {frame.time_s:.1f} s, so the picture is of that moment")
    terminal.say(f"Wrote {out}")


def _gaze(look: str, view: Sight) -> Gaze:
    most_deg = MOST_TURN_DEG if view is Sight.COCKPIT else 180.0
    found = re.fullmatch(r"\s*,\s*".join([r"([-+]?\d{1,9}(?:\.\d{1,9})?)"] * 2), look.strip())
    if not found or abs(float(found[1])) > most_deg or abs(float(found[2])) > MOST_NOD_DEG:
        wanted = f"degrees to the right, within {most_deg:g}, and up, within {MOST_NOD_DEG:g}, as in -60,10"
        raise InputError("", "--look", f"must be {wanted}, not {quoted(look)}")
    gaze = Gaze(float(found[1]) * DEGREE, float(found[2]) * DEGREE)
    if gaze != AHEAD and view not in (Sight.COCKPIT, Sight.CHASE):
        raise InputError("", "--look", f"turns only the cockpit and chase views, not {view}")
    return gaze
