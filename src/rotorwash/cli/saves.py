"""`rotorwash saves`."""

from typing import Annotated, Any

import typer
from rich.text import Text

from rotorwash.base import folders
from rotorwash.base.errors import InputError
from rotorwash.career.saves.folders import Shelved, copy_profile, find, survey, upgrade_all
from rotorwash.career.saves.store import EDITIONS
from rotorwash.cli import options, terminal
from rotorwash.cli.options import View

app = typer.Typer()

_WHICH = "Its id, or its pilot's name or callsign."
Only = Annotated[View | None, typer.Option("--edition", help="Look only in this one.", case_sensitive=False)]


@app.command("list")
def list_saves(edition: Only = None, as_json: options.Json = False) -> None:
    """List the profiles and the saved sorties of both editions."""
    found = _shelves(edition)
    if as_json:
        terminal.print_json([_summary(each) for each in found])
        return
    if not found:
        terminal.say(f"There are no saves in {folders.home() / 'saves'}")
        return
    table = terminal.table("Edition", "Id", "Pilot", "Rank", "Flown", "Saved sorties", "State")
    for each in found:
        pilot, states = each.profile and each.profile.pilot, {file.state for file in each.files}
        record = (pilot.rank, str(pilot.totals.sorties)) if pilot else ("", "")
        sorties = len([file for file in each.files if file.kind == "sortie"])
        state = ", ".join(sorted(states - {"current"})) or "current"
        name = each.name if pilot or each.is_guest else ""
        cells = (each.edition, each.folder.name, name, *record, str(sorties), state)
        table.add_row(*(Text(terminal.printable(cell)) for cell in cells))
    terminal.out.print(table)
    for fault in (file.fault for each in found for file in each.files if file.fault):
        terminal.warn(fault)


@app.command()
def upgrade(
    profile: Annotated[
        str | None, typer.Argument(metavar="[PROFILE]", help=f"{_WHICH} Without it, all.")
    ] = None,
    edition: Only = None,
) -> None:
    """Convert older saves to the current format, and keep each original beside it."""
    found = _shelves(edition)
    older = [each for each in ([find(found, profile)] if profile else found) if each.older]
    if not older:
        terminal.say("No save is of an older format.")
    failures: list[InputError] = []
    for each in older:
        try:
            kept, faults = upgrade_all(each)
        except InputError as error:
            kept, faults = [], [error]
        failures += faults
        for original in kept:
            terminal.say(f"Upgraded {original.with_suffix('')}; the original is {original.name}", "green")
    for failure in failures:
        terminal.error(str(failure))
    if failures:
        raise typer.Exit(terminal.BAD_INPUT)


@app.command()
def copy(
    profile: Annotated[str, typer.Argument(metavar="PROFILE", help=_WHICH)],
    edition: Only = None,
    to: Annotated[
        View | None, typer.Option(help="Without it, the other edition.", case_sensitive=False)
    ] = None,
) -> None:
    """Copy a profile and its saved sorties to the other edition. The copy goes its own way."""
    found = _shelves(edition)
    # After one copy the name fits two profiles, and the one that is not yet there is meant.
    elsewhere = [each for each in found if to and each.edition != to.edition]
    try:
        source = find(elsewhere, profile)
    except InputError:
        source = find(found, profile)
    target = to.edition if to else next(each for each in EDITIONS if each != source.edition)
    folder = copy_profile(source, target)
    terminal.say(f"Copied {source.name} to the {target.upper()} edition, as {folder.name}", "green")


def _shelves(only: View | None) -> list[Shelved]:
    return [each for edition in ([only.edition] if only else EDITIONS) for each in survey(edition)]


def _summary(found: Shelved) -> dict[str, Any]:
    pilot = found.profile and found.profile.pilot
    return {
        "edition": found.edition,
        "id": found.folder.name,
        "path": str(found.folder),
        "pilot": pilot and {key: getattr(pilot, key) for key in ("name", "callsign", "rank", "portrait_id")},
        "files": [
            {
                "name": each.path.name,
                "kind": each.kind,
                "format": each.version,
                "state": each.state,
                "fault": each.fault or None,
            }
            for each in found.files
        ],
    }
