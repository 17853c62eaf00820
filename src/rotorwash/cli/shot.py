"""`rotorwash shot`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from rotorwash.base.errors import InputError, quoted
from rotorwash.base.units import TICK_S
from rotorwash.cli import terminal
from rotorwash.cli.options import Aircraft, Loadout, Mission, Realism, Seed, finite, png_file, switches
from rotorwash.view.sight import Sight

_SMALLEST_PX, _LARGEST_PX = 64, 4096


def command(
    mission: Mission,
    out: Annotated[Path, typer.Option(metavar="PNG", callback=png_file, help="The picture to write.")],
    at: Annotated[
        float, typer.Option(min=0, callback=finite, metavar="SECONDS", help="The moment, from the start.")
    ] = 0.0,
    view: Annotated[Sight, typer.Option(case_sensitive=False, help="What to see it from.")] = Sight.CHASE,
    size: Annotated[str, typer.Option(metavar="WxH", help="In pixels.")] = "1280x720",
    aircraft: Aircraft = None,
    loadout: Loadout = None,
    seed: Seed = 1,
    realism: Realism = "standard",
) -> None:
    """Render one moment of `run` to a picture, with the HUD. It needs no display."""
    size_px, chosen = _pixels(size), switches(realism)

    from rotorwash.app.shot import take_shot
    from rotorwash.content.scenario import load_scenario

    scenario = load_scenario(mission, aircraft, loadout)
    with terminal.compiling():
        frame = take_shot(scenario, seed, chosen, at, view, size_px, out)
    if frame.time_s + TICK_S < at:
        terminal.warn(f"the mission ends at {frame.time_s:.1f} s, so the picture is of that moment")
    terminal.say(f"Wrote {out}")


def _pixels(size: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", size.strip())
    if not found or not all(_SMALLEST_PX <= int(side) <= _LARGEST_PX for side in found.groups()):
        wanted = f"a width and a height of {_SMALLEST_PX} to {_LARGEST_PX} pixels, as in 1280x720"
        raise InputError("", "--size", f"must be {wanted}, not {quoted(size)}")
    return int(found[1]), int(found[2])
