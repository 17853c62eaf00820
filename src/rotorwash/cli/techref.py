"""`rotorwash techref`."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Annotated, Any

import typer
from rich.table import Column
from rich.text import Text

from rotorwash.base.errors import InputError, quoted, suggestion
from rotorwash.cli import options, terminal
from rotorwash.cli.reports import summaries
from rotorwash.cli.reports.relations import relations, show_relations
from rotorwash.content import lookup
from rotorwash.content.techref.catalogue import find_aircraft, load_catalogue
from rotorwash.content.techref.entries import AUTHORITY
from rotorwash.content.techref.figures import Figure, Status
from rotorwash.content.techref.kinds import KINDS
from rotorwash.content.techref.record import Record

app = typer.Typer()

_STYLES = {Status.SOURCE_FACT: "green", Status.SIMULATION_BASELINE: "", Status.PENDING: "yellow"}
_LONGEST_VALUE = 24
# Nobody names these in a mission, so the overview only counts them.
_PARTS = dict.fromkeys(("launcher", "projectile", "missile", "warhead", "fuze"), "weapons")
_PARTS |= {"guidance": "missiles", "seeker": "missiles", "shape": "aircraft", "equipment": "aircraft"}


@app.command("list")
def list_records(
    kind: Annotated[
        str | None, typer.Argument(metavar="[KIND]", help="Only these, such as weapon or vehicle.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """List the records: the ids of every kind, or one kind in full."""
    chosen = None if kind is None else _kind_named(kind)
    records = [record for record in _all_records() if chosen in (None, record.kind)]
    if as_json:
        terminal.print_json([summaries.of_record(record) for record in records])
    elif chosen:
        table = terminal.table("Id", "Name", Column("Figures", justify="right"))
        for record in records:
            table.add_row(Text(record.id, "bold"), record.name, str(len(record.figures)))
        terminal.out.print(table)
    else:
        table = terminal.table("Kind", Column("Records", justify="right"), "Ids")
        for each, group in groupby(records, attrgetter("kind")):
            ids = [record.id for record in group]
            listed = Text("  ".join(ids)) if each not in _PARTS else Text(f"parts of {_PARTS[each]}", "dim")
            table.add_row(Text(each, "bold"), str(len(ids)), listed)
        terminal.out.print(table, "")
        terminal.say(f"One kind, with names: {terminal.command_line('techref', 'list', 'weapon')}")
        terminal.say(f"One record:           {terminal.command_line('techref', 'show', 'hellfire')}")


@app.command()
def show(
    reference: Annotated[str, typer.Argument(metavar="ID", help="A record's id, or an aircraft's file.")],
    as_json: options.Json = False,
) -> None:
    """Show each figure of a record, with its status and its source."""
    if lookup.looks_like_path(reference):
        catalogue, record = find_aircraft(reference)
    else:
        record = (catalogue := load_catalogue()).record(reference)
    if as_json:
        figures = [each._asdict() for each in record.figures]
        terminal.print_json(summaries.of_record(record) | {"figures": figures} | relations(catalogue, record))
        return
    footnotes = list(
        dict.fromkeys(text for each in record.figures for text in (each.citation, each.note) if text)
    )
    terminal.say(f"{record.name} ({record.kind} {record.id})", "bold")
    terminal.say(f"{record.file}\n", "dim")
    table = terminal.table(
        "Figure", Column("Value", justify="right"), Column("Status", no_wrap=True), "Notes"
    )
    for key, choice in _choices(record.table):
        table.add_row(key, choice)
    for figure in record.figures:
        marks = "".join(f"[{footnotes.index(text) + 1}]" for text in (figure.citation, figure.note) if text)
        table.add_row(figure.key, _value_of(figure), Text(figure.status, _STYLES[figure.status]), marks)
    terminal.out.print(table, "")
    for number, text in enumerate(footnotes, start=1):
        terminal.say(f"[{number}] {text}")
    show_relations(catalogue, record)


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
    table = terminal.table("Records", *(Column(status, justify="right") for status in Status))
    # Each aircraft has a row of its own, since they differ most in how well they are sourced.
    for name, group in groupby(records, lambda each: each.id if each.kind == "aircraft" else each.kind):
        table.add_row(name, *map(str, summaries.statuses(group).values()))
    table.add_row("all", *map(str, totals.values()), style="bold")
    terminal.out.print(table)
    if pending:
        terminal.say("\n  ".join(["\nPending:", *pending]))
    if unusable:
        terminal.say(f"\nNot usable until their pending figures are given: {', '.join(unusable)}", "yellow")


def _all_records() -> list[Record]:
    order = list(KINDS)
    return sorted(load_catalogue().records.values(), key=lambda each: (order.index(each.kind), each.id))


def _kind_named(name: str) -> str:
    for kind in KINDS:
        if name.strip().casefold() in (kind, f"{kind}s"):
            return kind
    raise InputError("", "", f"no kind of record is called {quoted(name)}{suggestion(name, KINDS)}")


def _choices(table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Its own keys that are words, and so have no status."""
    for key, value in table.items():
        words = value if isinstance(value, list) else [value]
        if (
            key != "name"
            and words
            and all(isinstance(each, str) and each != Status.PENDING for each in words)
        ):
            yield key, ", ".join(words)


def _value_of(figure: Figure) -> str:
    text = "" if figure.value is None else str(figure.value)
    is_long_list = isinstance(figure.value, list) and len(text) > _LONGEST_VALUE
    return f"a list of {len(figure.value)}" if is_long_list else text
