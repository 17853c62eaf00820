"""`rotorwash missions`."""

from pathlib import Path
from typing import Any

from rich.table import Column
from rich.text import Text

from rotorwash.base import folders
from rotorwash.base.errors import InputError
from rotorwash.cli import options, terminal
from rotorwash.cli.reports import summaries
from rotorwash.content import lookup
from rotorwash.content.missions.mission import installed_missions
from rotorwash.content.scenario import load_scenario


def command(as_json: options.Json = False) -> None:
    """List the shipped missions and your own."""
    by_id = installed_missions()
    missions = [_entry(path, by_id) for path in lookup.installed("missions", "*.toml")]
    if as_json:
        terminal.print_json(missions)
        return
    table = terminal.table(
        "Id", "Title", "Theatre", "Aircraft", "Difficulty", Column("Route", justify="right")
    )
    for mission in missions:
        name = Text(terminal.printable(mission["id"]), "bold")
        if mission["fault"]:
            table.add_row(name, Text("broken", "red"))
        else:
            theatre = terminal.printable(Path(mission["theatre"]).name)
            table.add_row(
                name,
                mission["title"],
                theatre,
                mission["aircraft"],
                mission["difficulty"],
                f"{mission['route_km']:.1f} km" if mission["route_km"] else "",
            )
    terminal.out.print(table)
    for mission in missions:
        if mission["fault"]:
            terminal.warn(mission["fault"])
    first = min(missions, key=lambda each: each.get("difficulty") != "easy")
    terminal.say(f"\nFly one with `{terminal.command_line('fly', first['id'])}`.", "dim")
    terminal.say(f"Your own go in {folders.home() / 'missions'}", "dim")


def _entry(path: Path, by_id: dict[str, Path]) -> dict[str, Any]:
    mission_id = path.stem.casefold()
    entry: dict[str, Any] = {"id": mission_id, "title": path.stem, "file": str(path), "fault": None}
    entry["shipped"] = path.is_relative_to(folders.SHIPPED)
    if by_id[mission_id] != path:
        return entry | {"fault": f"{path}: another mission has this id; rename the file"}
    try:
        return entry | summaries.of_mission(load_scenario(str(path)))
    except InputError as error:
        return entry | {"fault": str(error)}
