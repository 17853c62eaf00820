"""How `run` and `replay` tell of a flight."""

from collections.abc import Mapping

from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from rotorwash.cli import terminal
from rotorwash.protocol.realism import described
from rotorwash.readings import clock
from rotorwash.records.recording import Recording
from rotorwash.records.reports import summary
from rotorwash.records.reports.deliveries import Lot, deliveries, lots
from rotorwash.records.reports.tally import Tally, tally

_WIDEST = 100
_FIGURE_COLUMNS = 40
_MOST_PILOTS, _MOST_LOTS = 8, 12
_FATE_STYLES = {"delivered": "green", "died": "red", "ruined": "red"}
_STANDINGS = {"met": ("met", "green"), "failed": ("failed", "red"), "open": ("not met", "yellow")}
_VERDICT_STYLES = {"success": "bold green", "failure": "bold red", "unfinished": "bold yellow"}


def as_json(recording: Recording) -> dict[str, object]:
    result = tally(recording)
    return {
        "outcome": recording.outcome,
        "reason": recording.reason,
        "seconds": recording.seconds,
        "ticks": recording.ticks,
        "digest": recording.digest,
        "mission": recording.scenario.mission.id,
        "aircraft": recording.scenario.aircraft_id,
        "seed": recording.seed,
        "realism": described(summary.realism_at_start(recording)),
        "physics_version": recording.physics_version,
        "score": result.score,
        "objectives": [each._asdict() for each in result.objectives],
        "pilots": [each._asdict() for each in result.pilots],
        "losses": [each._asdict() for each in result.losses],
        "carried": [each._asdict() for each in deliveries(recording)],
    }


def show(recording: Recording) -> None:
    """The map, the result and the key figures."""
    from rotorwash.cli.reports.text_map import text_map

    out, scenario = terminal.out, recording.scenario
    title, width = _one_line(scenario.mission.spec.title), min(out.width, _WIDEST)
    flown = f"  {_one_line(scenario.aircraft.name)}, seed {recording.seed}"
    if (realism := summary.realism(recording)) != "standard":
        flown += f", realism: {realism}"
    out.print(Text.assemble("\n", (title, "bold"), flown), width=width)
    result = tally(recording)
    for line in text_map(recording, result.spots, out, width):
        out.print(line, no_wrap=True, crop=True)
    verdict = (summary.VERDICTS[recording.outcome], _VERDICT_STYLES[recording.outcome])
    out.print(Text.assemble("\n", verdict, "  ", _one_line(summary.explanation(recording))), width=width)

    _show_objectives(result, width)
    _show_lots(lots(deliveries(recording)), width)
    _show_battle(result, width)

    cells = [
        Text.assemble(
            f"  {figure.label:<16}",
            (f"{figure.value} {figure.unit} ".ljust(9), "bold"),
            (figure.note.ljust(13), "dim"),
        )
        for figure in summary.key_figures(recording)
    ]
    abreast = max(1, width // _FIGURE_COLUMNS)
    for start in range(0, len(cells), abreast):
        row = Text("").join(cells[start : start + abreast])
        row.rstrip()
        out.print(row)
    out.print()


def _show_objectives(result: Tally, width: int) -> None:
    out = terminal.out
    if result.objectives:
        table = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
        for each in result.objectives:
            title = _one_line(each.title) + ("" if each.primary else " (secondary)")
            detail = f"  {_one_line(each.detail)}", "dim" if each.standing == "met" else ""
            table.add_row(Text(*_STANDINGS[each.standing]), Text.assemble((title, "bold"), detail))
        table.add_row("Score", Text(f"{result.score:,}", "bold"))
        out.print("", Padding.indent(table, 2), "", sep="\n", width=width)


def _show_lots(carried: list[Lot], width: int) -> None:
    if not carried:
        return
    table = terminal.table(
        Column("Carried", no_wrap=True),
        Column("Who or what", overflow="fold"),
        "State",
        "By",
        Column("Time", justify="right"),
    )
    # What went wrong is last in the list, and must not be what is cut.
    for lot in carried[-_MOST_LOTS:]:
        last = lot.last
        who = Text.assemble((_one_line(lot.name), "bold"), f" {_one_line(lot.words)}")
        time = "" if last.time_s is None else clock(last.time_s)
        table.add_row(
            Text(last.fate, _FATE_STYLES.get(last.fate, "yellow")),
            who,
            last.state,
            Text(_one_line(last.by)),
            time,
        )
    if more := carried[:-_MOST_LOTS]:
        table.add_row("", f"and {sum(lot.number for lot in more):,} more", style="dim")
    terminal.out.print(Padding.indent(table, 2), "", sep="\n", width=width)


def _show_battle(result: Tally, width: int) -> None:
    out = terminal.out
    if not any(pilot.shots for pilot in result.pilots) and not any(side.lost for side in result.losses):
        return
    counts = (Column(each, justify="right") for each in ("Shots", "Hits", "Kills", "Damage"))
    table = terminal.table("Pilot", "Aircraft", *counts, "At the end")
    for pilot in result.pilots[:_MOST_PILOTS]:
        figures = (f"{each:,}" for each in (pilot.shots, pilot.hits, pilot.kills))
        fate = Text(pilot.fate, "red" if pilot.is_lost else "")
        table.add_row(_one_line(pilot.callsign), pilot.aircraft, *figures, f"{1 - pilot.health:.0%}", fate)
    if more := result.pilots[_MOST_PILOTS:]:
        table.add_row(f"and {len(more):,} more", style="dim")
    out.print(Padding.indent(table, 2), width=width)
    losses = ", ".join(f"{side.lost:,} of {side.of:,} {side.side}" for side in result.losses)
    out.print(f"\n  Lost: {losses}\n")


def suggest(steps: Mapping[str, str]) -> None:
    """What to try next: each purpose with its command, which is never wrapped, so that it can be copied."""
    terminal.say("Next", "bold")
    width = max(map(len, steps))
    for purpose, typed in steps.items():
        line = Text.assemble(f"  {purpose:<{width}}  ", (terminal.printable(typed), "cyan"))
        terminal.out.print(line, soft_wrap=True)


def _one_line(text: str) -> str:
    return terminal.printable(" ".join(text.split()))
