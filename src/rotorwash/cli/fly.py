"""`rotorwash fly`."""

from typing import Annotated

import typer

from rotorwash.base.errors import RotorwashError
from rotorwash.cli import desktop, terminal
from rotorwash.cli.options import Aircraft, Loadout, Mission, Realism, Seed, View, switches


def command(
    mission: Mission,
    view: Annotated[View | None, typer.Option(help="The view to begin in.", case_sensitive=False)] = None,
    aircraft: Aircraft = None,
    loadout: Loadout = None,
    seed: Seed = 1,
    realism: Realism = "standard",
) -> None:
    """Fly a mission in a window. F1 lists the keys."""
    from rotorwash.content.scenario import load_scenario

    chosen = switches(realism)
    scenario = load_scenario(mission, aircraft, loadout)
    if obstacle := desktop.why_no_window():
        instead = terminal.command_line("run", mission)
        raise RotorwashError(f"{obstacle}; `{instead}` needs none")

    from rotorwash.app.window import fly
    from rotorwash.career.assignment import Assignment

    fly(Assignment(scenario, seed, chosen), view.edition if view else None, terminal.say)
