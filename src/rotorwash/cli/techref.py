"""`rotorwash techref`."""

from collections import Counter
from typing import Annotated

import typer
from rich.table import Column
from rich.text import Text

from rotorwash.cli import options, summaries, terminal
from rotorwash.content import lookup
from rotorwash.content.techref.catalogue import AUTHORITY, Record, find_aircraft, load_catalogue
from rotorwash.content.techref.figures import Figure, Status

app = typer.Typer()

_STYLES = {Status.SOURCE_FACT: "green", Status.SIMULATION_BASELINE: "", Status.PENDING: "yellow"}
_LONGEST_VALUE = 24


@app.command("list")
def list_records(as_json: options.Json = False) -> None:
    """List the records."""
    records = _all_records()
    if as_json:
        terminal.print_json([summaries.of_record(record) for record in records])
        return
    table = terminal.table("Id", "Kind", "Name", Column("Figures", justify="right"))
    for record in records:
        table.add_row(Text(record.id, "bold"), record.kind, record.name, str(len(record.figures)))
    terminal.out.print(table)


@app.command()
def show(
    reference: Annotated[str, typer.Argument(metavar="ID", help="A record's id, or an aircraft's file.")],
    as_json: options.Json = False,
) -> None:
    """Show each figure of a record, with its status and its source."""
    record = (
        find_aircraft(reference)[1]
        if lookup.looks_like_path(reference)
        else load_catalogue().record(reference)
    )
    if as_json:
        terminal.print_json(
            summaries.of_record(record) | {"figures": [each._asdict() for each in record.figures]}
        )
        return
    footnotes = list(
        dict.fromkeys(text for each in record.figures for text in (each.citation, each.note) if text)
    )
    terminal.say(f"{record.name} ({record.kind} {record.id})", "bold")
    terminal.say(f"{record.file}\n", "dim")
    table = terminal.table(
        "Figure", Column("Value", justify="right"), Column("Status", no_wrap=True), "Notes"
    )
    for figure in record.figures:
        marks = "".join(f"[{footnotes.index(text) + 1}]" for text in (figure.citation, figure.note) if text)
        table.add_row(figure.key, _value_of(figure), Text(figure.status, _STYLES[figure.status]), marks)
    terminal.out.print(table, "")
    for number, text in enumerate(footnotes, start=1):
        terminal.say(f"[{number}] {text}")


@app.command()
def audit(as_json: options.Json = False) -> None:
    """Count the figures by status, and list those that are unknown."""
    records = _all_records()
    figures = [(record, figure) for record in records for figure in record.figures]
    pending = [f"{record.id}: {figure.key}" for record, figure in figures if figure.status is Status.PENDING]
    unusable = [record.id for record in records if record.pending]
    totals = summaries.statuses(records)
    if as_json:
        details = {
            "records": [summaries.of_record(record) for record in records],
            "pending_figures": pending,
            "unusable_records": unusable,
            "citations": Counter(figure.citation for _, figure in figures if figure.citation),
        }
        terminal.print_json({"authority": AUTHORITY, **totals, **details})
        return
    terminal.say(f"Authority: {AUTHORITY}\n")
    table = terminal.table("Record", *(Column(status, justify="right") for status in Status))
    for record in records:
        table.add_row(record.id, *map(str, summaries.statuses([record]).values()))
    table.add_row("all", *map(str, totals.values()), style="bold")
    terminal.out.print(table)
    if pending:
        terminal.say("\n  ".join(["\nPending:", *pending]))
    if unusable:
        terminal.say(f"\nNot usable until their pending figures are given: {', '.join(unusable)}", "yellow")


def _all_records() -> list[Record]:
    return sorted(load_catalogue().records.values(), key=lambda record: (record.kind, record.id))


def _value_of(figure: Figure) -> str:
    text = "" if figure.value is None else str(figure.value)
    is_long_list = isinstance(figure.value, list) and len(text) > _LONGEST_VALUE
    return f"a list of {len(figure.value)}" if is_long_list else text
