"""`rotorwash pack`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.text import Text

from rotorwash.base.errors import InputError, quoted
from rotorwash.cli import options, terminal
from rotorwash.cli.check import all_faults, members_of
from rotorwash.cli.reports import summaries
from rotorwash.cli.trials import try_to_start
from rotorwash.content.lookup import installed_packs, packs_folder
from rotorwash.content.packs.pack import Pack, read_pack
from rotorwash.content.packs.shelf import build_pack, install_pack, remove_pack

app = typer.Typer()


@app.command()
def build(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="The folder with the pack.toml.")],
    out: Annotated[Path | None, typer.Option("--out", metavar="ZIP", help="Without it, ID.zip here.")] = None,
    as_json: options.Json = False,
) -> None:
    """Check a folder of missions, records, theatres and models, and make one zip of it."""
    if out and out.suffix.casefold() != ".zip":
        raise InputError("", "--out", f"must be a file name that ends in .zip, not {quoted(str(out))}")
    with _listing_faults(folder):
        pack, written = build_pack(folder, members_of(folder), out, try_to_start)
    hint = f"Others install it with `{terminal.command_line('pack', 'install', written.name)}`."
    _report(pack, written, f"Wrote {written}", hint, as_json)


@app.command()
def install(
    source: Annotated[Path, typer.Argument(metavar="PACK", help="A pack's zip, or its folder.")],
    replace: Annotated[bool, typer.Option("--replace", help="Replace the one that has its id.")] = False,
    as_json: options.Json = False,
) -> None:
    """Check a pack, and add what it holds to your own missions, catalogue and theatres."""
    with _listing_faults(source):
        pack, folder = install_pack(source, members_of(source), replace)
    hint = f"Fly one with `{terminal.command_line('fly', pack.missions[0])}`." if pack.missions else ""
    _report(pack, folder, f"Installed in {folder}", hint, as_json)


@app.command("list")
def list_packs(as_json: options.Json = False) -> None:
    """List the installed packs."""
    packs = [_entry(folder) for folder in installed_packs()]
    if as_json:
        terminal.print_json(packs)
        return
    if not packs:
        terminal.say(f"No packs are installed in {packs_folder()}")
        return
    table = terminal.table("Id", "Title", "Version", "Holds")
    for pack in packs:
        cells = ["broken"] if pack["fault"] else [pack["title"], pack["version"], summaries.holdings(pack)]
        table.add_row(*(Text(terminal.printable(each)) for each in (pack["id"], *cells)))
    terminal.out.print(table)
    for pack in packs:
        if pack["fault"]:
            terminal.warn(pack["fault"])


@app.command()
def remove(pack_id: Annotated[str, typer.Argument(metavar="ID", help="As `pack list` gives it.")]) -> None:
    """Delete an installed pack."""
    terminal.say(f"Removed {remove_pack(pack_id)}")


@contextmanager
def _listing_faults(source: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        terminal.error(all_faults(str(source), error))
        raise typer.Exit(terminal.BAD_INPUT) from None


def _entry(folder: Path) -> dict[str, Any]:
    try:
        return _summary(read_pack(folder), folder) | {"fault": None}
    except InputError as error:
        return {"id": folder.name, "title": folder.name, "path": str(folder), "fault": str(error)}


def _summary(pack: Pack, path: Path) -> dict[str, Any]:
    return summaries.of_pack(pack) | {"path": str(path)}


def _report(pack: Pack, path: Path, done: str, hint: str, as_json: bool) -> None:
    summary = _summary(pack, path)
    if as_json:
        terminal.print_json(summary)
        return
    terminal.say(f"{pack.spec.title}: {summaries.holdings(summary)}")
    terminal.say(done, "green")
    if hint:
        terminal.say(hint, "dim")
